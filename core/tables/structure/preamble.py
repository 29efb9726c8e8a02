"""What the lines of prose around the data say: the names of the columns, and the codes for a missing value."""

import re

from core.tables.parsing.cells import SourceCell, SourceRow, text_of

_COMMENT_MARK = re.compile(r"^(?:#+|//|%+) *(?! |of )")
_INTRODUCTION = re.compile(r"(?i)(?:columns?|fields|variables):")
_PROSE = re.compile(r"=|:(?: |$)|\w{4}\.$|\b(?:the|of|from|by|for|with|and|are|is|was|were|at|on)\b")
_SENTENCE = re.compile(r"[A-Z][a-z]{2,}(?: [a-z]{3,})+")

_MISSING = r"(?:(?:missing|no[-_ ]?data|fill[-_ ]?value|not available|fehlwert|manquante)\w*)"  # not translated
# Other numbers beside the word are more often counts or years, as in "Missing: 0" and "missing for 2003".
_CODE = (
    r"(?<![\w.,-])(?:[-−]\d+(?:[.,]\d+)?(?:e[-+]?\d+)?|(?:99+|888+|777+)(?:[.,][09]+)?|\d[\d.]*e\+?[1-9]\d)(?![\w%])"
)
_CODES = rf"{_CODE}(?:(?:,| or| and)? {_CODE})*"
_LINK = r"(?:[:=(]|\b(?:as|by|with|to|is|are|values?|data|codes?|flag|indicator|marker))"
_MEANS = r"(?:[=:]|(?:means?|indicates?|denotes?|marks?|represents?|is|for)\b)"
_DECLARATIONS = (
    re.compile(rf"{_MISSING}(?:[^\d.;]{{0,50}}?{_LINK})?[ \"']*({_CODES})"),
    re.compile(rf"({_CODES})[ \"']*{_MEANS}[^\d.;]{{0,20}}{_MISSING}"),
    # With no word between them, the phrase must end there, since "999 missing values" is a count.
    re.compile(rf"({_CODES})[\"']? (?:(?:if|when|where) )?{_MISSING}(?= *(?:[).,;\]]|$))"),
    re.compile(rf"(?=[-−])({_CODES})[\"']? {_MISSING}"),
)
_LONGEST_LINE = 1000


def names_in_comment(row: SourceRow, aligned: bool) -> SourceRow:
    """Returns the comment as a row of names, which has no cells if the comment is prose."""
    first = _COMMENT_MARK.sub("", text_of(row.cells[0]))
    if not aligned:
        # As the name of a column, a lone # counts rows.
        return SourceRow(row.line, [first, *row.cells[1:]])
    words = [word for word in (first, *map(text_of, row.cells[1:])) if word]
    words = words[1:] if words and _INTRODUCTION.fullmatch(words[0]) else words
    text = " ".join(words)
    if ", " in text and ":" not in text:
        return SourceRow(row.line, list[SourceCell](text.split(", ")))
    is_prose = len(text.split()) == len(words) and (_PROSE.search(text) or _SENTENCE.fullmatch(text))
    return SourceRow(row.line, [] if is_prose or any(word.endswith(":") for word in words) else list[SourceCell](words))


def missing_codes(rows: list[SourceRow]) -> tuple[str, ...]:
    """Returns the codes that these lines declare to mean a missing value, as in "Missing: -999"."""
    lines = (" ".join(text_of(cell) for cell in row.cells if cell != "")[:_LONGEST_LINE].lower() for row in rows)
    lists = (found[1] for line in lines for pattern in _DECLARATIONS for found in pattern.finditer(line))
    return tuple(dict.fromkeys(code for codes in lists for code in re.findall(_CODE, codes)))
