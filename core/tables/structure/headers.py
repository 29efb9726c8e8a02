"""Deciding which line is the header, or that only the user can say."""

import re
from typing import NamedTuple

from core.base.language import tr
from core.tables.parsing.cells import SourceCell, SourceRow, filled_width, is_value, kind_of, quoted, text_of, tidy
from core.tables.parsing.options import NO_HEADER, AmbiguousError
from core.tables.structure.extra_headers import MOST_EXTRA_ROWS, extra_header_rows
from core.tables.structure.number_headers import HeaderGuess, is_heading, judge_first_row, lies_among

_UNIT = re.compile(
    r"[(\[].*[)\]]|in \S+|(?:[kMGcdmµμunp]?(?:m|g|s|l|L|V|A|W|J|N|Pa|Hz|mol|M|Ω|Wh|B)|h|d|t|K|C|F|°.?|[%‰$€£¥-]"
    r"|(?i:min|sec|hr|yr|hour|day|week|month|year|second|minute|unit|point|pt|count|deg[cf]?|degree|percent|pct|lb"
    r"|(?:kilo|centi|milli)?(?:met(?:er|re)|gram)|volt|amp|dollar|euro"
    r"|newton|watt|joule|ohm|pascal|hertz|kelvin|celsius|deg [cf]|sequence|sample)s?"
    r"|(?i:ft|in|oz|mph|rpm|pp[mb]|bar|psi|atm|rad|usd|eur|gbp|kcal|a\.?u\.?|[ymd]+[-/.][ymd]+[-/.][ymd]+))"
    r"(?:[²³]|\^?-?\d)?(?:[/·*]\S+)?"
)
# A reading beyond an instrument's limit, or one with a flag after it.
_NEARLY_A_NUMBER = re.compile(r"[<>≤≥~≈]=? ?-?[.,]?\d[\d.,]*|-?\d+[.,]\d+(?: [a-z]{1,2}| ?\*+)")
_ROWS_ABOVE_A_LATE_HEADER = 3
_CELLS_SHOWN, _LONGEST_SHOWN = 20, 60


class Shape(NamedTuple):
    """What the rows of data have in common."""

    width: int
    value_columns: list[int]

    def cells(self, row: SourceRow) -> list[SourceCell]:
        """Returns the row's cells in the columns of values."""
        return [row.cells[index] for index in self.value_columns if index < len(row.cells)]

    def words(self, row: SourceRow) -> set[SourceCell]:
        """Returns the distinct texts that the row has where the data have values."""
        return {cell for cell in self.cells(row) if kind_of(cell) == "text"}

    def is_header(self, row: SourceRow) -> bool:
        # Over several columns, a lone first cell is a title, padded with separators by a spreadsheet.
        is_wide_enough = filled_width(row.cells) > 1 or self.width == 1
        return is_wide_enough and len(self.words(row)) > sum(map(is_value, self.cells(row)))

    def names_all(self, row: SourceRow) -> bool:
        """Says whether the row has a different name for every column."""
        return len(set(row.cells) - {""}) == self.width and len(self.words(row)) == len(self.value_columns)

    def is_units(self, row: SourceRow) -> bool:
        """Says whether the row gives units. An instrument may put its settings beside them, in columns of text."""
        texts = [text_of(cell) for cell in row.cells if cell != "" and not is_value(cell)]
        units = sum(bool(_UNIT.fullmatch(text)) for text in texts)
        return not any(map(is_value, self.cells(row))) and 2 * units >= len(texts)


class Header(NamedTuple):
    row: SourceRow | None
    rival: int | None = None
    """The other line that the header may be on, or NO_HEADER. It is None when there is no doubt."""

    @property
    def line(self) -> int:
        return NO_HEADER if self.row is None else self.row.line

    @property
    def doubt(self) -> AmbiguousError | None:
        if self.row is None or self.rival is None:
            return None
        line, cells = self.row.line, quoted(shown_row(self.row))
        question = tr("Line {line} may be the header or a row of data: {cells}. Which is it?", line=line, cells=cells)
        return AmbiguousError("header", question, tuple((each, _header_choice(each)) for each in (line, self.rival)))


def _header_choice(line: int) -> str:
    return tr("There is no header") if line == NO_HEADER else tr("The header is line {line}", line=line)


def shown_row(row: SourceRow) -> str:
    """Returns the row's first cells on one line."""
    return ", ".join([tidy(text_of(cell)[:_LONGEST_SHOWN]) for cell in row.cells if cell != ""][:_CELLS_SHOWN])


def find_header(above: list[SourceRow], comments: list[SourceRow], below: list[SourceRow], shape: Shape) -> Header:
    """Returns the likeliest header. `below` starts at the first row with no words in the columns of values."""
    worded = _header_of_words(above, comments, below, shape)
    numbered = _header_of_numbers(worded.row, above, below, shape)
    if numbered and numbered.rival is None:
        return numbered
    return _late_header(below, shape, [*above, worded.row] if worded.row else []) or numbered or worded


def _header_of_words(above: list[SourceRow], comments: list[SourceRow], below: list[SourceRow], shape: Shape) -> Header:
    """Picks the row that names the most columns of values. Of equals it takes the lowest that is no comment."""

    def rank(row: SourceRow) -> tuple[int, bool, int]:
        # A header one cell short, as R writes it, may stand one place to the left of its columns.
        shifted = SourceRow(row.line, ["", *row.cells]) if len(row.cells) == shape.width - 1 else row
        # Where the first column has no name, it is the count of the others that matters.
        cells = shape.cells(shifted)
        cells = cells[1:] if len(shape.value_columns) > 2 and shape.value_columns[0] == 0 else cells
        return len({cell for cell in cells if cell != "" and not is_value(cell)}), row not in comments, row.line

    header = max(filter(shape.is_header, (*above, *comments)), key=rank, default=None)
    if header is None:
        return Header(None)
    # The best row may itself be an extra row of the header, a row of units, or data with words for its values.
    while upper := _header_over(header, above, below, shape):
        header = upper
    upper = next((row for row in above if row.line == header.line - 1), None)
    if upper and shape.names_all(upper) and _may_be_a_record(header, below, shape):
        return Header(header, upper.line)
    is_doubtful = _shares_words(header, below, shape) or all(
        _NEARLY_A_NUMBER.fullmatch(text_of(word)) for word in shape.words(header)
    )
    return Header(header, NO_HEADER if is_doubtful and header in above else None)


def _header_over(row: SourceRow, above: list[SourceRow], below: list[SourceRow], shape: Shape) -> SourceRow | None:
    """Returns the header that this row belongs under, if there is one."""
    rows = [each for each in above if each.line < row.line][-MOST_EXTRA_ROWS:]
    for place, upper in enumerate(rows):
        if not shape.is_header(upper) or _filled(upper) < _filled(row):
            continue
        under = [each.cells for each in (*rows[place + 1 :], row)]
        if extra_header_rows(upper.cells, under) == len(under):
            return upper
        is_next = upper.line == row.line - 1
        if is_next and (shape.is_units(row) or (shape.names_all(upper) and _resembles_data(row, below, shape))):
            return upper
    return None


def _filled(row: SourceRow) -> int:
    return len(row.cells) - row.cells.count("")


def _resembles_data(row: SourceRow, below: list[SourceRow], shape: Shape) -> bool:
    """Says whether a row with words in place of values has a number after all, or a cell that data rows have too."""
    if any(is_value(cell) or _NEARLY_A_NUMBER.fullmatch(text_of(cell)) for cell in shape.cells(row)):
        return True
    data = [other for other in below if any(map(is_value, shape.cells(other)))]
    return _shares_words(row, data, shape) or any(
        cell == theirs and kind_of(cell) == "text"
        for other in data
        for cell, theirs in zip(row.cells, other.cells, strict=False)
    )


def _shares_words(row: SourceRow, below: list[SourceRow], shape: Shape) -> bool:
    """Says whether a row of data has one of this row's words, such as "absent", in place of a value."""
    words = shape.words(row)
    return any(words & shape.words(other) for other in below if not shape.is_header(other) and other.cells != row.cells)


def _may_be_a_record(row: SourceRow, below: list[SourceRow], shape: Shape) -> bool:
    """Says whether the data have labels and the row has no heading over them, as in "Ann, absent, excused"."""
    pairs = enumerate(zip(row.cells, below[0].cells, strict=False))
    labels = [cell for index, (cell, theirs) in pairs if index not in shape.value_columns and theirs != ""]
    return len(row.cells) == shape.width and bool(labels) and not any(map(is_heading, labels))


def _header_of_numbers(
    worded: SourceRow | None, above: list[SourceRow], below: list[SourceRow], shape: Shape
) -> Header | None:
    """Returns a header whose names are numbers, if there may be one.

    A header of words rules that out, unless it names so few columns that it may be a title over the real one.
    """
    if worded and 2 * len(shape.words(worded)) > len(shape.value_columns):
        return None
    # A word over a column of values, as in "Time, 260, 280", has kept such a row out of `below`.
    last = above[-1:] if above and above[-1] is not worded and any(map(is_value, above[-1].cells)) else []
    for first, others in (*((row, below) for row in last), (below[0], below[1:])):
        verdict = judge_first_row(first, others)
        if verdict is HeaderGuess.HEADER:
            return Header(first)
        if verdict is HeaderGuess.DOUBT:
            return Header(first, worded.line if worded else NO_HEADER)
    return None


def _late_header(rows: list[SourceRow], shape: Shape, earlier: list[SourceRow]) -> Header | None:
    """Returns any full header that stands just under a few lines of numbers, such as an instrument's settings."""
    for index, row in enumerate(rows[: _ROWS_ABOVE_A_LATE_HEADER + 1]):
        names_all = len(row.cells) == shape.width and len(shape.words(row)) == len(shape.value_columns) > 1
        if not (index and names_all and len(rows) > 2 * index + 1) or _resembles_data(row, rows, shape):
            continue
        follows_a_blank = row.line > rows[index - 1].line + 1
        if not earlier:
            is_doubtful = not follows_a_blank and all(lies_among(each, rows[index + 1 :]) for each in rows[:index])
            return Header(row, NO_HEADER if is_doubtful else None)
        # To replace a header it must be a new one, after a blank line.
        if follows_a_blank and all(row.cells != other.cells for other in earlier):
            return Header(row)
    return None
