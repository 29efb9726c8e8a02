"""What text and workbooks have in common: rows that can be gone through again and again."""

from collections.abc import Iterator, Sequence
from itertools import compress, islice, zip_longest
from typing import NamedTuple, Protocol

import numpy as np

from core.base.arrays import Ints
from core.base.progress import Progress
from core.tables.parsing.cells import SourceCell, SourceRow, filled_width, is_comment
from core.tables.parsing.packed import PackedCells

MAX_COLUMNS = 16_384
SAMPLE_ROWS = 1_000
_SAMPLE_CELLS = 100_000


class RowBatch(NamedTuple):
    """Some rows, by column."""

    lines: Ints
    columns: dict[int, PackedCells]
    """A column that is blank in these rows may be absent."""
    misfits: dict[int, int]
    """Maps the line of each row that cannot be matched to the columns to its number of cells."""

    @staticmethod
    def of(
        lines: list[int], rows: list[list[SourceCell]], width: int, wanted: Sequence[int], aligned: bool = False
    ) -> "RowBatch":
        misfits = {}
        for line, cells in compress(zip(lines, rows, strict=True), map(width.__ne__, map(len, rows))):
            if aligned and not (len(cells) > width and is_comment(cells[width:])):
                misfits[line] = len(cells)
            elif not aligned and filled_width(cells) > width:
                misfits[line] = filled_width(cells)
        columns = list(islice(zip_longest(*rows, fillvalue=""), max(wanted) + 1))
        packed = {index: PackedCells.of(columns[index]) for index in wanted if index < len(columns)}
        return RowBatch(np.array(lines, np.intp), packed, misfits)


class RowSource(Protocol):
    @property
    def separator(self) -> str | None:
        """The text that separates the cells, or None for a workbook."""

    def rows(self) -> Iterator[SourceRow]:
        """Yields the rows that are not blank. Every source must provide it."""

    def blocks(self, first_line: int, width: int, wanted: Sequence[int], progress: Progress) -> Iterator[RowBatch]:
        """Yields the wanted columns of those rows, from that line on. `wanted` must include the first column."""


def sample_of(source: RowSource, most_rows: int = SAMPLE_ROWS, header_line: int = 0) -> list[SourceRow]:
    """Returns the first rows, from which the layout is judged.

    Comments and the lines above a header do not count towards `most_rows`.
    """
    sample: list[SourceRow] = []
    rows = cells = 0
    for row in source.rows():
        if row.line < header_line:
            if len(sample) < most_rows:
                sample.append(row)
            continue
        sample.append(row)
        rows += not is_comment(row.cells)
        cells += len(row.cells)
        if rows >= most_rows or cells >= _SAMPLE_CELLS:
            break
    return sample
