"""Splitting regular lines of text into cells with numpy, many times faster than a line at a time."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from core.base.arrays import Ints
from core.tables.parsing.packed import LONGEST_PACKED, PackedCells
from core.tables.rows.aligned import CharacterRange
from core.tables.rows.source import RowBatch

_NEW_LINE, _QUOTE, _SPACE, _FIRST_LETTER = b'\n" A'


def split_evenly(
    chunk: bytes, first_line: int, separator: bytes, width: int, wanted: Sequence[int], places: Sequence[CharacterRange]
) -> RowBatch | None:
    """Returns the chunk's cells, or None if it is not regular.

    It is regular if each line is empty or one row, all rows have as many cells, and any quotes simply enclose a cell.
    """
    codes = np.frombuffer(chunk, np.uint8)
    line_ends = np.flatnonzero(codes == _NEW_LINE)
    line_starts = np.concatenate(([0], line_ends[:-1] + 1))
    lines = np.flatnonzero(line_ends > line_starts)
    if b"\0" in chunk or b"\x1a" in chunk or not len(lines):
        return None
    aligned = separator == b" "
    found = _words(chunk, codes) if aligned else _cells(chunk, codes, separator[0], line_ends[line_ends == line_starts])
    if found is None or len(found[0]) % len(lines):
        return None
    starts, ends = (edges.reshape(len(lines), -1) for edges in found)
    count = starts.shape[1]
    if (aligned and count != width) or not count or (ends[:, width:] > starts[:, width:]).any():
        return None
    if (starts[:, 0] < line_starts[lines]).any() or (ends[:, -1] > line_ends[lines]).any():
        return None
    if len(places) == count:
        early = starts[:, 1:] - line_starts[lines, None] < [start for start, _ in places[1:]]
        if (codes[starts[:, 1:][early]] >= _FIRST_LETTER).any():
            return None  # A word that starts before its column may be the end of a name.

    padded = chunk + bytes(LONGEST_PACKED)
    has_spaces = not aligned and b" " in chunk

    def column(index: int) -> PackedCells:
        cells = PackedCells.cut_from(padded, starts[:, index], ends[:, index] - starts[:, index])
        return replace(cells, texts=np.strings.strip(cells.texts)) if has_spaces else cells

    first = column(0)
    rows = np.flatnonzero(~first.filled)
    spans = zip(rows.tolist(), starts[rows, 0].tolist(), ends[rows, -1].tolist(), strict=True)
    if blank := [row for row, start, end in spans if not chunk[start:end].strip(separator + b' \t"')]:
        starts, ends, lines = np.delete(starts, blank, 0), np.delete(ends, blank, 0), np.delete(lines, blank)
        first = column(0)
    return RowBatch(
        first_line + lines, {index: column(index) if index else first for index in wanted if index < count}, {}
    )


def _words(chunk: bytes, codes: NDArray[np.uint8]) -> tuple[Ints, Ints] | None:
    if b'"' in chunk:
        return None
    edges = np.flatnonzero(np.diff(codes > _SPACE, prepend=False))
    return edges[::2], edges[1::2]


def _cells(chunk: bytes, codes: NDArray[np.uint8], separator: int, empty_lines: Ints) -> tuple[Ints, Ints] | None:
    has_quotes = b'"' in chunk
    parts = codes == separator
    if has_quotes:
        parts &= ~np.logical_xor.accumulate(codes == _QUOTE)
    ends = np.flatnonzero(parts | (codes == _NEW_LINE))
    starts = np.concatenate(([0], ends[:-1] + 1))
    if len(empty_lines):
        starts, ends = (np.delete(edges, np.searchsorted(ends, empty_lines)) for edges in (starts, ends))
    if not has_quotes:
        return starts, ends
    quoted = (codes[starts] == _QUOTE) & (codes[ends - 1] == _QUOTE) & (ends - starts > 1)
    return (starts + quoted, ends - quoted) if 2 * np.count_nonzero(quoted) == chunk.count(b'"') else None
