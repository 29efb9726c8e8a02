"""Finding the header and the first row of data among titles, comments and units."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from core.base.limits import RefusedError
from core.tables.aligned import SPACE, WIDE_GAP
from core.tables.cells import (
    Cell,
    Row,
    column_kind,
    filled_width,
    is_comment,
    is_rule,
    is_value,
    kind_of,
    text_of,
    tidy,
)
from core.tables.numbers import number_readings
from core.tables.preamble import missing_codes, names_in_comment

_UNIT = re.compile(
    r"[(\[].*[)\]]|in \S+|(?:[kMGcdmµμunp]?(?:m|g|s|l|L|V|A|W|J|N|Pa|Hz|mol|M|Ω|Wh|B)|h|d|t|K|C|F|°.?|[%‰$€£¥-]"
    r"|(?i:min|sec|hr|yr|hour|day|week|month|year|second|minute|unit|point|pt|count|deg[cf]?|degree|percent|pct|lb"
    r"|(?:kilo|centi|milli)?(?:met(?:er|re)|gram)|volt|amp|dollar|euro"
    r"|newton|watt|joule|ohm|pascal|hertz|kelvin|celsius|deg [cf]|sequence|sample)s?"
    r"|(?i:ft|in|oz|mph|rpm|pp[mb]|bar|psi|atm|rad|usd|eur|gbp|kcal|a\.?u\.?|[ymd]+[-/.][ymd]+[-/.][ymd]+))"
    r"(?:[²³]|\^?-?\d)?(?:[/·*]\S+)?"
)
_COUNTER = re.compile(r"(?i)[xtni#]|id|no|nr|time|day|week|month|year|hour|trial|run|step|index|sample|number")
_ROWS_ABOVE_A_LATE_HEADER = 3


@dataclass(frozen=True)
class Layout:
    names: list[str] | None
    """None when there is no header. A column that the header leaves unnamed has an empty name."""
    width: int
    rows: list[Row]
    """The sample's rows of data."""
    has_comments: bool
    """False where # starts the labels of the data."""
    missing: tuple[str, ...]
    """The codes that the file says stand for no value."""
    stray_lines: tuple[int, ...] = ()
    """Lines above the header that look like data."""


def find_layout(sample: list[Row], separator: str | None) -> Layout:
    has_comments = not _labels_start_with_hash(sample)
    rows = [row for row in sample if not is_rule(row.cells) and not (has_comments and is_comment(row.cells))]
    full = [row for row in rows if sum(map(is_value, row.cells)) >= 2]
    full = full or [row for row in rows if any(map(is_value, row.cells))]
    if not full:
        raise RefusedError("The table has no rows of numbers.")
    width = Counter(len(row.cells) for row in full).most_common(1)[0][0]
    aligned = separator in (SPACE, WIDE_GAP)
    value_columns = _value_columns([row for row in full if len(row.cells) == width], aligned)
    anchor = next((row for row in full if len(row.cells) == width and not _words(row, value_columns)), full[0])
    above, below = rows[: rows.index(anchor)], rows[rows.index(anchor) :]

    # A % may also start a name, but not on line after line.
    percents = [row for row in above if text_of(row.cells[0]).startswith("%")]
    percents = percents if aligned or len(percents) > 1 else []
    above = [row for row in above if row not in percents]
    remarks = sorted([row for row in sample if row.line < anchor.line and is_comment(row.cells)] + percents)
    comments = [names_in_comment(row, aligned) for row in remarks]
    prose = [row for row in sample if row.line < anchor.line or filled_width(row.cells) == 1 or is_comment(row.cells)]
    missing = missing_codes(prose)
    # Split at spaces, any title has many cells; only its width tells it from a header.
    candidates = [row for row in above if not aligned or len(row.cells) in (width, width - 1)]
    header = _best_header(candidates, [row for row in comments[-2:] if len(row.cells) == width], value_columns, width)
    late = _late_header(below, value_columns, width, [*above, header] if header else [])
    header = late or header or _header_of_numbers(above, below)
    stray = [row for row in below if header and row.line < header.line]
    if header is None:
        first = next((row for row in above if _could_be_data(row, value_columns)), anchor)
        data = [row for row in rows if row.line >= first.line]
        return Layout(None, width, data, has_comments, missing)

    data = [row for row in rows if row.line > header.line and (row.line >= anchor.line or row not in percents)]
    upper = next((row for row in reversed(above) if row.line == header.line - 1), None)
    if (
        upper
        and _is_units(header, value_columns)
        and _filled(upper) >= _filled(header)
        and _is_header(upper, value_columns)
    ):
        header = upper
    while data[0] is not anchor and len(data) > 1 and _is_units(data[0], value_columns):
        del data[0]
    heading = {tuple(row.cells) for row in rows if row.line < data[0].line}
    data[1:] = [row for row in data[1:] if tuple(row.cells) not in heading]
    names = [tidy(cell) for cell in header.cells]
    if aligned and 2 * sum(len(row.cells) == width and row.cells[-1] == "" for row in data) > len(data):
        names += [""] * (width - len(names))  # a last column that few rows have
    elif separator and _lacks_row_name(names, [row for row in full if row.line >= data[0].line], separator):
        names.insert(0, "")
    return Layout(names, len(names), data, has_comments, missing, tuple(row.line for row in stray))


def _labels_start_with_hash(sample: list[Row]) -> bool:
    firsts = [text_of(row.cells[0]) for row in sample if sum(map(is_value, row.cells)) >= 2]
    return 2 * sum(bool(re.match(r"#\w", first)) for first in firsts) > len(firsts) and not any(map(is_value, firsts))


def _value_columns(rows: list[Row], aligned: bool) -> list[int]:
    columns = list(zip(*(row.cells for row in rows), strict=True))
    # The header of aligned text need not name a last column that few rows have.
    while aligned and len(columns) > 2 and 2 * columns[-1].count("") > len(rows):
        columns.pop()
    return [index for index, cells in enumerate(columns) if column_kind(cells) != "text"]


def _cells_in(row: Row, columns: list[int]) -> list[Cell]:
    return [row.cells[index] for index in columns if index < len(row.cells)]


def _words(row: Row, value_columns: list[int]) -> set[Cell]:
    """The different texts that stand where the data have values."""
    return {cell for cell in _cells_in(row, value_columns) if kind_of(cell) == "text"}


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _is_header(row: Row, value_columns: list[int]) -> bool:
    cells = _cells_in(row, value_columns)
    return len(row.cells) > 1 and len(_words(row, value_columns)) > sum(map(is_value, cells))


def _best_header(rows: list[Row], comments: list[Row], value_columns: list[int], width: int) -> Row | None:
    """The row that names most columns of values; of equals, the lowest that is not a comment."""

    def rank(row: Row) -> tuple[int, bool, int]:
        # A header one cell short, as R writes it, may stand one place to the left of its columns.
        shifted = Row(row.line, ["", *row.cells]) if len(row.cells) == width - 1 else row
        # Where the first column has no name, it is the count of the others that matters.
        columns = value_columns[1:] if len(value_columns) > 2 and value_columns[0] == 0 else value_columns
        names = {cell for cell in _cells_in(shifted, columns) if cell != "" and not is_value(cell)}
        return len(names), row not in comments, row.line

    headers = [row for row in (*rows, *comments) if _is_header(row, value_columns)]
    # A lone first cell is a title, padded with separators by a spreadsheet.
    return max((row for row in headers if filled_width(row.cells) > 1), key=rank, default=None)


def _header_of_numbers(above: list[Row], below: list[Row]) -> Row | None:
    """A first row whose names are themselves numbers: pandas's 0, 1, 2, years, or the likes of wavelengths."""
    if above and len(above[-1].cells) == len(below[0].cells) and _are_years(above[-1]):
        return above[-1]
    if len(below) < 2:
        return None
    first, *others = below
    texts = [text_of(cell) for cell in first.cells]
    if len(texts) > 2 and texts == ["", *map(str, range(len(texts) - 1))]:
        return first
    has_label = not is_value(first.cells[0])
    years = _are_years(first) and not any(map(_are_years, others))
    return first if has_label and (years or _is_unlike_the_data(first, others)) else None


def _is_unlike_the_data(first: Row, others: list[Row]) -> bool:
    """Rising whole numbers under a label of their own, each far outside everything in its column."""
    names = [text_of(cell) for cell in first.cells[1:]]
    rows = [row for row in others if len(row.cells) == len(first.cells)]
    if len(names) < 2 or len(rows) < 3 or not all(name.isdecimal() and len(name) < 10 for name in names):
        return False
    numbers = list(map(int, names))
    if numbers != sorted(set(numbers)) or first.cells[0] in (row.cells[0] for row in rows):
        return False
    for index, number in enumerate(numbers, 1):
        readings = (number_readings(text_of(row.cells[index])) or () for row in rows)
        values = [value for both in readings for value in both if math.isfinite(value)]
        if not values or min(abs(number - value) for value in values) <= 1.5 * (max(values) - min(values)):
            return False
    return True


def _are_years(row: Row) -> bool:
    values = [text_of(cell) for cell in row.cells if is_value(cell)]
    years = all(re.fullmatch(r"(?:18|19|20)\d\d", value) for value in values)
    return bool(values) and years and all(earlier < later for earlier, later in pairwise(values))


def _late_header(rows: list[Row], value_columns: list[int], width: int, earlier: list[Row]) -> Row | None:
    """A full header just under a few lines of numbers, such as an instrument's settings."""
    for index, row in enumerate(rows[: _ROWS_ABOVE_A_LATE_HEADER + 1]):
        names_all = len(row.cells) == width and len(_words(row, value_columns)) == len(value_columns) > 1
        is_new = all(row.cells != other.cells for other in earlier)
        # To replace a header it must be a new one, after a blank line.
        stands_apart = not earlier or (row.line > rows[index - 1].line + 1 and is_new)
        if index and names_all and stands_apart and len(rows) > 2 * index + 1:
            return row
    return None


def _could_be_data(row: Row, value_columns: list[int]) -> bool:
    cells = _cells_in(row, value_columns)
    return len(row.cells) > 1 and (any(map(is_value, cells)) or (bool(cells) and not _words(row, value_columns)))


def _is_units(row: Row, value_columns: list[int]) -> bool:
    """An instrument may put its settings beside them, where the data have no values."""
    texts = [text_of(cell) for cell in row.cells if cell != "" and not is_value(cell)]
    return not any(map(is_value, _cells_in(row, value_columns))) and 2 * sum(
        bool(_UNIT.fullmatch(text)) for text in texts
    ) >= len(texts)


def _lacks_row_name(names: list[str], rows: list[Row], separator: str) -> bool:
    """Whether the header is one cell short because the rows start with their names, as R writes them."""
    if not rows or 2 * sum(len(row.cells) == len(names) + 1 for row in rows) <= len(rows):
        return False
    labels = [text_of(row.cells[0]) for row in rows]
    if len(set(labels)) < len(labels) or not any(filled_width(row.cells) > len(names) for row in rows):
        return False
    if not any(map(is_value, labels)):
        return True
    # 1,2,5 under x,y may as well be 1 and 2,5; only a decimal dot speaks against that.
    dotted = any("." in text_of(cell) for row in rows for cell in row.cells)
    if separator == "," and not dotted and all(text_of(row.cells[-1]).isdecimal() for row in rows):
        # Or else numbers that count the rows, where the first name is not that of a count.
        counted = labels[0] in ("0", "1") and labels == [str(int(labels[0]) + step) for step in range(len(labels))]
        split = any(re.match(r"0\d", text_of(cell)) for row in rows for cell in row.cells)
        return counted and not split and len(names) > 2 and not _COUNTER.fullmatch(names[0])
    return all(label.isdecimal() for label in labels)
