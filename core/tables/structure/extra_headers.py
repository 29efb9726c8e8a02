"""Rows under a header that say more about the columns, as gradebooks and survey tools write them."""

import re
from collections.abc import Sequence

from core.tables.parsing.cells import SourceCell, is_value, text_of, tidy

MOST_EXTRA_ROWS = 3
_ROWS_COMPARED = 20
_FULL_MARKS = re.compile(
    r"(?i)(?:(?:total )?(?:points|marks?) (?:possibles?|available)"
    r"|(?:possible|available|max\.?|maximum) (?:points|marks?|score|grade)"
    r"|(?:marked |points |marks )?out of|full marks|puntos posibles|pontos possíveis|punti possibili"
    r"|(?:mögliche|maximale) punkt(?:e|zahl)|mogelijke punten):?"
)
# These labels could also name a row of data.
_PERHAPS_FULL_MARKS = re.compile(r"(?i)(?:maximum|possible|(?:total )?(?:points|marks)|weight(?:s|ing)?):?")
_JSON = re.compile(r"""\{["'].*\}""")
_BETWEEN_WORDS = re.compile(r"[\W_]+")


def extra_header_rows(header: Sequence[SourceCell], below: Sequence[Sequence[SourceCell]]) -> int:
    """Returns how many of the rows under this header belong to it.

    They run to the last row that describes the columns, unless a row of data comes before that one.
    """
    count = 0
    for index, cells in enumerate(below[:MOST_EXTRA_ROWS]):
        if _gives_full_marks(cells, below[index + 1 : index + _ROWS_COMPARED]) or _names_columns_again(header, cells):
            count = index + 1
        elif any(map(is_value, cells)):
            break
    return count


def _gives_full_marks(cells: Sequence[SourceCell], later: Sequence[Sequence[SourceCell]]) -> bool:
    """Says whether the row gives each column's full marks, as in a gradebook.

    A doubtful label counts only if the row lacks something that every student has, such as an id.
    """
    label = next((tidy(cell) for cell in cells if cell != ""), "")
    lacks_a_cell = any(cell == "" and "" not in others for cell, *others in zip(cells, *later, strict=False) if others)
    return bool(_FULL_MARKS.fullmatch(label) or (lacks_a_cell and _PERHAPS_FULL_MARKS.fullmatch(label)))


def _names_columns_again(header: Sequence[SourceCell], cells: Sequence[SourceCell]) -> bool:
    """Says whether the row repeats the columns' names, either in JSON or spelt out for people."""
    if any(map(is_value, cells)):
        return False
    texts = list(map(text_of, cells))
    is_json = 2 * sum(bool(_JSON.fullmatch(text)) for text in texts) > len(texts) - texts.count("")
    return is_json or any(map(_is_spelt_out, map(text_of, header), texts))


def _is_spelt_out(name: str, text: str) -> bool:
    """Says whether the text is the name with spaces between its words, as "Start Date" is to "StartDate"."""
    if " " in name or " " not in text:
        return False
    return _BETWEEN_WORDS.sub("", name).casefold() == _BETWEEN_WORDS.sub("", text).casefold() != ""
