"""Gathering the cells of the wanted columns, within the limits."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Ints
from core.base.language import show_count, tr
from core.base.limits import MAX_SCENE_POINTS, MAX_TABLE_CELLS, MAX_TABLE_COLUMNS, RefusedError
from core.base.progress import Progress
from core.tables.parsing.packed import PackedCells
from core.tables.structure.table import SourceTable

TOO_MANY_ROWS = tr("The table has more rows than the limit of {limit} points.", limit=show_count(MAX_SCENE_POINTS))
_MOST_LINES = 3 * MAX_SCENE_POINTS  # This counts usable rows, skipped rows and comments.
_SHARE_OF_DATA = 0.9  # until the rows are sorted out, the others may be comments and totals


class TooWideError(RefusedError):
    """The table has too many columns or cells. Naming fewer columns in `ReadOptions.keep` avoids it."""


@dataclass(frozen=True, eq=False)
class CellGrid:
    """The cells, by column, of every row that is not blank from the start of the data on."""

    lines: Ints
    columns: dict[int, PackedCells]
    misfits: dict[int, int]


def check_width(columns: int, rows: float) -> None:
    if columns > MAX_TABLE_COLUMNS:
        raise TooWideError(
            tr("The table has more than {limit} columns. Choose which to keep.", limit=show_count(MAX_TABLE_COLUMNS))
        )
    if columns * rows > MAX_TABLE_CELLS:
        raise TooWideError(
            tr(
                "The table has more than {limit} cells. Choose which columns to keep.",
                limit=show_count(MAX_TABLE_CELLS),
            )
        )


def gather(table: SourceTable, needed: Collection[int], kept: Collection[int], progress: Progress) -> CellGrid:
    """Returns a grid with every needed column, and those of the kept ones that hold something."""
    check_width(sum(not table.columns[index].empty for index in kept), 0)
    pieces: dict[int, dict[int, PackedCells]] = defaultdict(dict)
    misfits: dict[int, int] = {}
    lines, count = [], 0
    wanted = sorted({0, *needed, *kept})
    for block in table.source.blocks(table.layout.rows[0].line, len(table.columns), wanted, progress):
        for index, cells in block.columns.items():
            if cells.filled.any():
                pieces[index][count] = cells
        lines.append(block.lines)
        misfits |= block.misfits
        count += len(block.lines)
        if count > _MOST_LINES:
            raise RefusedError(TOO_MANY_ROWS)
        check_width(len(pieces.keys() & kept), _SHARE_OF_DATA * count)
    columns = {index: PackedCells.joined(pieces.pop(index, {}), count) for index in sorted({0, *needed, *pieces})}
    return CellGrid(np.concatenate(lines), columns, misfits)
