"""Splitting text whose columns are separated by spaces. A row with too few or too many cells is read by position."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from core.tables.parsing.cells import is_comment, is_value, kind_of

SPACE = " "
WIDE_GAP = "  "
"""The separator of columns that are at least two spaces apart, and whose cells may hold single spaces."""

CharacterRange = tuple[int, int]

_QUOTED = r'"([^"]*)"(?!\S)'
_CLOCK = r"\d\d?:\d\d?[\d:.,Z+-]*(?!\S)(?: [AaPp][Mm]\b)?"
CELL_PATTERNS = {
    # A time stays with its date, and a unit in brackets with its name.
    SPACE: re.compile(
        rf"{_QUOTED}|((?:\w+[-/.]\w+[-/.]\w+ |\d+[A-Za-z]{{3}}\d+ )?{_CLOCK}"
        r"|\S+(?: [(\[][^\d\s][^\s)\]]{0,20}[)\]])?)"
    ),
    WIDE_GAP: re.compile(rf"{_QUOTED}|([^ \t]+(?: [^ \t]+)*)"),
}
_UNCLEAR = "?"


def column_spans(lines: Sequence[str], separator: str) -> tuple[CharacterRange, ...]:
    """Returns where each column starts and ends, or nothing unless the rows of values are padded to line up."""
    rows = [list(CELL_PATTERNS[separator].finditer(line.expandtabs())) for line in lines]
    rows = [row for row in rows if sum(is_value(cell[0]) for cell in row) >= 2 and not is_comment([row[0][0]])]
    if not any("  " in row[0].string for row in rows):
        return ()
    width = Counter(map(len, rows)).most_common(1)[0][0]
    usual = [row for row in rows if len(row) == width]
    spans, most = _lined_up(usual), max(map(_fullness, rows))
    # A row with blanks, or with a blank and a two-word name, can have the usual count of cells in the wrong columns.
    fullest = [row for row in rows if _fullness(row) == most]
    full = _lined_up(fullest)
    if len(full) > len(spans) and not any(_UNCLEAR in (_placed(row, full) or _UNCLEAR) for row in rows):
        usual, spans, width = fullest, full, len(full)
    if not spans:
        return ()
    # A column may be blank in most rows. But a long name that pushes its row's values aside makes no column.
    most_words = max(map(_word_count, usual))
    others = (cell for row in rows if len(row) > width and _word_count(row) <= most_words for cell in row)
    rare: list[CharacterRange] = []
    for start, end in sorted(cell.span() for cell in others if not _overlapped_columns(spans, *cell.span())):
        if rare and start < rare[-1][1]:
            start, end = rare[-1][0], max(end, rare.pop()[1])
        rare.append((start, end))
    return tuple(sorted(spans + rare))


def _lined_up(rows: list[list[re.Match[str]]]) -> list[CharacterRange]:
    columns = zip(*rows, strict=True)
    spans = [(min(cell.start() for cell in cells), max(cell.end() for cell in cells)) for cells in columns]
    return spans if all(left[1] <= right[0] for left, right in pairwise(spans)) else []


def cells_of(line: str, separator: str, spans: Sequence[CharacterRange]) -> list[str]:
    """Returns the line's cells, matched to the columns by position if they cannot be matched by their order."""
    found = list(CELL_PATTERNS[separator].finditer(line.expandtabs()))
    cells = [cell[1] or cell[2] or "" for cell in found]
    if len(cells) != len(spans):
        return (spans and _placed(found, spans)) or cells
    early = (cell[0] for cell, (start, _) in zip(found[1:], spans[1:], strict=True) if cell.end() <= start)
    is_shifted = any(kind_of(text) == "text" for text in early) and any(map(is_value, cells))
    return (is_shifted and _placed(found, spans)) or cells


def _placed(row: list[re.Match[str]], spans: Sequence[CharacterRange]) -> list[str] | None:
    """Returns a cell for each column, or None for a line that does not follow the columns, such as a title."""
    cells, values, neat = [""] * len(spans), 0, True
    for found in row:
        text, (start, end) = found[1] or found[2] or "", found.span()
        under = _overlapped_columns(spans, start, end)
        if start >= spans[-1][1] and values >= 2:
            if is_value(text) and "text" in map(kind_of, cells):
                return None  # a long name has pushed the values aside
            break  # The rest is a note beside the row.
        neat = neat and len(under) == 1 and not cells[under[0]]
        if is_value(text):
            values += 1
            if len(under) != 1:
                return None
            left, right = spans[under[0]]
            text = text if left == start or right == end or left < start < end < right else _UNCLEAR
        # A word between two columns carries on the one to its left.
        for index in under or [max(bisect_right(spans, (start, end)) - 1, 0)]:
            cells[index] = f"{cells[index]} {text}".lstrip()
    return cells if (values >= 2 or neat) and row and not is_comment([row[0].string.lstrip()]) else None


def _overlapped_columns(spans: Sequence[CharacterRange], start: int, end: int) -> range:
    first = bisect_right(spans, start, key=lambda span: span[1])
    return range(first, bisect_right(spans, end - 1, key=lambda span: span[0]))


def _word_count(row: list[re.Match[str]]) -> int:
    return sum(kind_of(cell[0]) == "text" for cell in row)


def _fullness(row: list[re.Match[str]]) -> tuple[int, int]:
    return len(row) - _word_count(row), -len(row)
