"""How much memory a workbook's cells would take, added up before calamine is let at them.

calamine fills the whole rectangle around a sheet's cells and copies a text into each cell that uses it. When memory
runs out it ends the process, with no exception to catch.
"""

from core.limits import MAX_UNPACKED_BYTES, RefusedError

_CELL_BYTES = 32
_FREE_CELLS = 4_000_000
_CELLS_PER_WRITTEN_CELL = 8
TOO_LARGE = f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**9} GB."
DAMAGED = "The workbook is damaged, or is not an xlsx, xls or ods file."


class GridSize:
    def __init__(self) -> None:
        self.text_bytes = 0
        self._written = 0
        self._earlier_cells = 0
        self._rows = self._columns = 0

    def start_sheet(self) -> None:
        self._earlier_cells = self._cells
        self._rows = self._columns = 0

    def add_cell(self, row: int, column: int) -> None:
        """Both count from 1."""
        self._written += 1
        if row > self._rows:
            self._rows = row
        if column > self._columns:
            self._columns = column

    @property
    def _cells(self) -> int:
        return self._earlier_cells + self._rows * self._columns

    def check(self, finished: bool) -> None:
        too_large = self._cells * _CELL_BYTES + self.text_bytes > MAX_UNPACKED_BYTES
        sparse = self._cells > _FREE_CELLS + _CELLS_PER_WRITTEN_CELL * self._written
        if sparse and (finished or too_large):
            raise RefusedError(
                f"The workbook's cells are spread over {self._cells:,} places, nearly all empty or repeated, "
                "which is too large a grid. Delete the cells far from the table."
            )
        if too_large:
            raise RefusedError(TOO_LARGE)
