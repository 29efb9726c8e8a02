"""What text and workbooks have in common: rows that can be gone through again and again."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from core.tables.cells import Row, is_comment
from core.tables.options import Progress, no_progress

MAX_COLUMNS = 16_384
_SAMPLE_ROWS = 1_000
_SAMPLE_CELLS = 100_000


class PlainFormat(NamedTuple):
    """What a row is expected to look like if numpy is to read it, many times faster than a cell at a time."""

    record: np.dtype[np.void]
    decimal_mark: str | None
    """None while it is unknown, so that only whole numbers will do."""


class PlainRows(NamedTuple):
    """Consecutive lines that numpy could read as they stand, a record each."""

    first_line: int
    records: NDArray[np.void]


class Source(Protocol):
    @property
    def separator(self) -> str | None:
        """None for a workbook."""

    def batches(
        self, first_line: int, progress: Progress, plain: PlainFormat | None = None
    ) -> Iterator[list[Row] | PlainRows]:
        """The rows that are not blank, from that line on. Those that fit `plain` may come as records."""


def sample_of(source: Source, most_rows: int = _SAMPLE_ROWS) -> list[Row]:
    """The first rows, from which the layout is judged. A long preamble of comments does not use them up."""
    sample: list[Row] = []
    rows = cells = 0
    for batch in source.batches(1, no_progress):
        assert isinstance(batch, list)
        for row in batch:
            sample.append(row)
            rows += not is_comment(row.cells)
            cells += len(row.cells)
            if rows >= most_rows or cells >= _SAMPLE_CELLS:
                return sample
    return sample
