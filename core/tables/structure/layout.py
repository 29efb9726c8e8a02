"""Finding the header and the first row of data among titles, comments and units."""

import re
from collections import Counter
from dataclasses import dataclass

from core.base.language import tr
from core.base.limits import RefusedError
from core.tables.parsing.cells import (
    SourceRow,
    column_kind,
    filled_width,
    is_comment,
    is_ruled_line,
    is_value,
    text_of,
    tidy,
)
from core.tables.parsing.options import NO_HEADER
from core.tables.parsing.suffixes import rows_without_suffixes
from core.tables.rows.aligned import SPACE, WIDE_GAP
from core.tables.structure.extra_headers import extra_header_rows
from core.tables.structure.headers import Header, Shape, find_header
from core.tables.structure.preamble import missing_codes, names_in_comment
from core.tables.structure.short_headers import fitted_names

_LINES_OFFERED = 50


@dataclass(frozen=True)
class Layout:
    header: Header
    names: list[str] | None
    """The columns' names, or None when there is no header. A column that the header passes over has an empty name."""
    width: int
    rows: list[SourceRow]
    """The sample's rows of data."""
    has_comments: bool
    """Whether lines that start with # are comments. They are not where the data's own labels start with it."""
    missing: tuple[str, ...]
    """The codes that the file says stand for no value."""
    top: list[SourceRow]
    """The rows around the start of the data, among which the user may choose another header."""
    set_aside: tuple[tuple[int, str], ...] = ()
    """The lines before the data that look like data, each with the reason why it is not."""


def find_layout(sample: list[SourceRow], separator: str | None, header_line: int | None = None) -> Layout:
    """Returns the layout of a table's first rows. `header_line` is the user's choice, if there is one."""
    as_written = {row.line: row for row in sample}
    sample = rows_without_suffixes(sample)
    has_comments = not _labels_start_with_hash(sample)
    aligned = separator in (SPACE, WIDE_GAP)
    rows = [row for row in sample if not is_ruled_line(row.cells) and not (has_comments and is_comment(row.cells))]
    rows = [row for row in rows if row.line > (header_line or 0)]
    full = [row for row in rows if sum(map(is_value, row.cells)) >= 2]
    full = full or [row for row in rows if any(map(is_value, row.cells))]
    if not full:
        raise RefusedError(
            tr("The table has no rows of numbers under line {line}.", line=header_line)
            if header_line
            else tr("The table has no rows of numbers.")
        )
    width = Counter(len(row.cells) for row in full).most_common(1)[0][0]
    shape = Shape(width, _value_columns([row for row in full if len(row.cells) == width], aligned))
    anchor = next((row for row in full if len(row.cells) == width and not shape.words(row)), full[0])
    above, below = rows[: rows.index(anchor)], rows[rows.index(anchor) :]

    # A % may also start a name, but not on line after line.
    percents = [row for row in above if text_of(row.cells[0]).startswith("%")]
    percents = percents if aligned or len(percents) > 1 else []
    above = [row for row in above if row not in percents]
    prose = [row for row in sample if row.line < anchor.line or filled_width(row.cells) == 1 or is_comment(row.cells)]
    missing = missing_codes(prose)
    place = sample.index(anchor)
    if header_line is None:
        remarks = sorted([row for row in sample[:place] if is_comment(row.cells)] + percents)
        comments = [names_in_comment(row, aligned) for row in remarks[-2:]]
        # Split at spaces, any title has many cells; only its width tells it from a header.
        candidates = [row for row in above if not aligned or len(row.cells) in (width, width - 1)]
        header = find_header(candidates, [row for row in comments if len(row.cells) == width], below, shape)
    else:
        header = Header(None if header_line == NO_HEADER else _chosen_header(as_written, header_line, aligned))
    near = {row.line for row in sample[max(place - _LINES_OFFERED, 0) : place + _LINES_OFFERED]}
    top = [row for row in as_written.values() if row.line in near or row.line == header.line]
    if header.row is None:
        first = next((row for row in above if _could_be_data(row, shape)), anchor)
        data = [as_written[row.line] for row in rows if row.line >= first.line]
        return Layout(header, None, width, data, has_comments, missing, top)

    line = header.row.line
    data = [row for row in rows if row.line > line and (row.line >= anchor.line or row not in percents)]
    extra = data[: extra_header_rows(header.row.cells, [row.cells for row in data[:-1]])]
    del data[: len(extra)]
    while data[0] is not anchor and len(data) > 1 and shape.is_units(data[0]):
        del data[0]
    heading = {tuple(row.cells) for row in sample if row.line < data[0].line}
    data[1:] = [row for row in data[1:] if tuple(row.cells) not in heading]
    names = [tidy(cell) for cell in (as_written[line] if header.row in sample else header.row).cells]
    if aligned and 2 * sum(len(row.cells) == width and row.cells[-1] == "" for row in data) > len(data):
        names += [""] * (width - len(names))  # The header need not name a last column that few rows have.
    elif separator:
        names = fitted_names(names, [row for row in full if row.line >= data[0].line], separator)
    set_aside = (
        *((row.line, tr("it stands above the header")) for row in below if row.line < line),
        *((row.line, tr("it describes the columns")) for row in extra if any(map(is_value, row.cells))),
    )
    return Layout(
        header, names, len(names), [as_written[row.line] for row in data], has_comments, missing, top, set_aside
    )


def _chosen_header(sample: dict[int, SourceRow], line: int, aligned: bool) -> SourceRow:
    row = sample.get(line)
    if row is None:
        raise RefusedError(
            tr("Line {line} cannot be the header, because it is blank or goes on from the line above.", line=line)
        )
    is_remark = is_comment(row.cells) or (aligned and text_of(row.cells[0]).startswith("%"))
    named = names_in_comment(row, aligned) if is_remark else row
    return named if named.cells else row


def _labels_start_with_hash(sample: list[SourceRow]) -> bool:
    firsts = [text_of(row.cells[0]) for row in sample if sum(map(is_value, row.cells)) >= 2]
    return 2 * sum(bool(re.match(r"#\w", first)) for first in firsts) > len(firsts) and not any(map(is_value, firsts))


def _value_columns(rows: list[SourceRow], aligned: bool) -> list[int]:
    columns = list(zip(*(row.cells for row in rows), strict=True))
    # The header of aligned text need not name a last column that few rows have.
    while aligned and len(columns) > 2 and 2 * columns[-1].count("") > len(rows):
        columns.pop()
    return [index for index, cells in enumerate(columns) if column_kind(cells) != "text"]


def _could_be_data(row: SourceRow, shape: Shape) -> bool:
    cells = shape.cells(row)
    # The user has ruled it out as a header.
    is_whole_row = filled_width(row.cells) == shape.width > 1 and shape.is_header(row)
    return is_whole_row or (
        len(row.cells) > 1 and (any(map(is_value, cells)) or (bool(cells) and not shape.words(row)))
    )
