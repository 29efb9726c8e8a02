"""Students' names, from a table or from a plain list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from core.base.bidi import isolated
from core.base.limits import RefusedError
from core.tables.loading.reading import read_rows
from core.tables.parsing.cells import SourceRow, filled_width, is_ruled_line, is_value, quoted, tidy
from core.tables.parsing.options import NAMES_LISTED, NO_OPTIONS, ReadOptions, position_of
from core.tables.rows.delimited import DelimitedText
from core.tables.rows.source import RowSource
from core.tables.structure.extra_headers import extra_header_rows
from core.worksheets.variants import identity

MOST_STUDENTS = 10_000
LONGEST_NAME = 200
_ROWS_ABOVE_A_HEADER = 10
_NO_SEPARATOR = "\x1f"

# These are the headings of a whole name, with the preferred ones first.
_WHOLE = re.compile(r"(?i)((student|full|display)('?s)?[ _]?)?names?"), re.compile(r"(?i)(student|pupil|participant)s?")
_GIVEN = re.compile(r"(?i)(first|given|fore)[ _]?names?|first")
_FAMILY = re.compile(r"(?i)(last|family|sur)[ _]?names?|last")
_OTHER = re.compile(r"(?i)(student[ _]?)?(id( number)?|number|no\.?|e-?mail( address)?|user ?name|login)")


def _is_header(cells: Sequence[str]) -> bool:
    return any(pattern.fullmatch(cell) for cell in cells for pattern in (*_WHOLE, _GIVEN, _FAMILY, _OTHER))


@dataclass(frozen=True)
class ClassList:
    rows: dict[int, list[str]]
    """The rows by their line numbers, all padded to one width."""
    has_header: bool
    encoding: str | None = None
    """The legacy encoding that was assumed, if one was. Unlike Unicode, one such encoding can pass for another."""

    @property
    def columns(self) -> list[str]:
        """The columns' headings, or their first cells if there is no header."""
        return next(iter(self.rows.values()))

    @property
    def likely_columns(self) -> list[int]:
        """The column that holds the names, or two to join. The list is empty if the table leaves that open."""
        filled = [index for index in range(len(self.columns)) if any(row[index] for row in self.rows.values())]
        if len(filled) == 1:
            return filled
        given, family, *whole = (
            [index for index, heading in enumerate(self.columns) if pattern.fullmatch(heading)]
            for pattern in (_GIVEN, _FAMILY, *_WHOLE)
        )
        # Beside "First name" alone or "Surname" alone, "Name" is the other half.
        halves = (given or whole[0]) + (family or whole[0]) if given or family else []
        return halves if len(halves) == 2 else next((found for found in whole if len(found) == 1), [])

    def names(self, wanted: Sequence[str] = ()) -> list[str]:
        """Returns the names in the wanted columns, which are given by name or position. Several columns are joined."""
        columns = [position_of(each, self.columns, "column") for each in wanted] or self.likely_columns
        if not columns:
            listed = ", ".join(map(quoted, self.columns[:NAMES_LISTED]))
            raise RefusedError(f"Which column holds the names? Choose with --column, among {listed}.")
        is_named = any(identity(each) in map(identity, self.columns) and not each.isdecimal() for each in wanted)
        return self.names_in(columns, is_named)

    def names_in(self, columns: list[int], under_heading: bool = False) -> list[str]:
        found: dict[str, tuple[int, str]] = {}
        for line, row in islice(self.rows.items(), self.has_header or under_heading, None):
            name = " ".join(filter(None, (row[index] for index in columns)))
            if not 0 < len(name) <= LONGEST_NAME:
                fault = f"a name of more than {LONGEST_NAME} characters" if name else "no name"
                raise RefusedError(f"Line {line} of the class list has {fault}.")
            if (first := found.setdefault(identity(name), (line, name))[0]) != line:
                raise RefusedError(
                    f"“{isolated(name)}” is in the class list twice, on lines {first} and {line}. "
                    "Tell them apart, as with an initial or a student number."
                )
        if not 0 < len(found) <= MOST_STUDENTS:
            raise RefusedError(f"A class list holds from 1 to {MOST_STUDENTS:,} names.")
        return [name for _, name in found.values()]


def _is_content(row: SourceRow) -> bool:
    return not is_ruled_line(row.cells) and not tidy(row.cells[0]).startswith("# ")


def _read(source: RowSource) -> ClassList:
    rows = list(islice(filter(_is_content, source.rows()), MOST_STUDENTS + _ROWS_ABOVE_A_HEADER + 1))
    if not rows:
        raise RefusedError("The class list has no names.")
    texts = [list(map(tidy, row.cells[: filled_width(row.cells)])) for row in rows]
    width = max(map(len, texts))
    # A title may stand above a table's header, but in a plain list every line could be a student.
    tops = texts[: _ROWS_ABOVE_A_HEADER if width > 1 else 1]
    header = next((index for index, cells in enumerate(tops) if _is_header(cells)), None)
    if header and any(len(cells) >= len(texts[header]) for cells in texts[:header]):
        header = None
    padded = {row.line: cells + [""] * (width - len(cells)) for row, cells in zip(rows, texts, strict=True)}
    below = dict(islice(padded.items(), header, None))
    first, *others = below.values()
    extra = extra_header_rows(first, others) if width > 1 else 0
    for line in list(below)[1 : 1 + extra]:
        del below[line]
    others = others[extra:]
    over_values = (
        not is_value(top) and top and all(is_value(row[at]) for row in others) for at, top in enumerate(first)
    )
    has_header = header is not None or extra > 0 or (width > 1 and bool(others) and any(over_values))
    return ClassList(below, has_header)


def _is_plain(table: ClassList, text: bytes) -> bool:
    """Says whether the text is a plain list of names, whose separators only belong to the names.

    That is so if few lines have any, or if they are commas as in "Lee, Ann".
    """
    if table.has_header and any(table.columns[1:]):
        return False
    rows = table.rows.values()
    only_words = not any(is_value(cell) or "@" in cell for row in rows for cell in row)
    in_prose = only_words and b", " in text and not re.search(rb"[\t;|]|,\S", text)
    return in_prose or 2 * sum(any(row[1:]) for row in rows) <= len(rows)


def read_class_list(path: Path, options: ReadOptions = NO_OPTIONS) -> ClassList:
    source, encoding = read_rows(path, options)
    table = _read(source)
    if isinstance(source, DelimitedText) and _is_plain(table, source.data):
        table = _read(DelimitedText(source.data, _NO_SEPARATOR))
    return replace(table, encoding=encoding)
