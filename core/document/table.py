"""A table: its columns, the marks on its rows, and its origin."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.base.arrays import Floats, Ints
from core.base.language import show_count, tr
from core.base.lazy import cached_property
from core.base.limits import MAX_SCENE_POINTS, MAX_TABLE_COLUMNS, RefusedError
from core.document.absences import Absence
from core.document.cells import NO_CELLS, Cells
from core.document.column import Column
from core.document.computed import ComputedCells, formula_cells, with_cells_computed, with_names_following
from core.document.origin import Demo, Entered, Origin


@dataclass(frozen=True)
class Table:
    """Columns of cells, of which scenes share whatever they have not changed.

    A deleted row is only marked, so an id is never used again.
    """

    columns: tuple[Column, ...] = (Column("x"), Column("y"))
    given_rows: int = 0
    added_rows: int = 0
    origin: Origin = field(default_factory=Entered)
    deleted: Cells = NO_CELLS
    left_out: Cells = NO_CELLS
    """The marks of the rows that are left out of the fit. Like `deleted`, it holds 1 or a blank."""
    withheld: tuple[Absence | str, ...] = ()
    """What an export left behind. Format 2 saved phrases, and one that is not recognised stays as it is."""

    def __post_init__(self) -> None:
        # Doing this here means that no edit, however it is made, can leave a computed column behind its inputs.
        if any(column.formula or isinstance(column.cells, ComputedCells) for column in self.columns):
            object.__setattr__(self, "columns", with_cells_computed(self.columns, self.rows))

    @property
    def rows(self) -> int:
        """The number of rows, including the deleted ones."""
        return self.given_rows + self.added_rows

    @cached_property
    def live_rows(self) -> int:
        return self.rows - sum(int(np.count_nonzero(chunk == 1)) for chunk in self.deleted.chunks)

    @property
    def live_ids(self) -> Ints:
        return np.delete(np.arange(self.rows, dtype=np.int32), self.deleted.filled)

    @property
    def tracks_changes(self) -> bool:
        return not isinstance(self.origin, Entered | Demo)

    @cached_property
    def arrays(self) -> Mapping[int, Floats]:
        """Every chunk that the table keeps alive, keyed by its identity."""
        held = {cells for each in self.columns for cells in (each.cells, each.as_given, each.what_ifs)}
        held |= {self.deleted, self.left_out}
        return {id(chunk): chunk for cells in held for chunk in cells.chunks}

    def edited(self, **changes: Any) -> "Table":
        """Returns the table with those fields changed.

        The demo's points become the user's own at their first change.
        """
        if all(getattr(self, name) == value for name, value in changes.items()):
            return self
        return replace(self, origin=Entered() if isinstance(self.origin, Demo) else self.origin, **changes)

    def with_column(self, index: int, column: Column) -> "Table":
        """Puts the column in place of the one at that index, or after the last.

        Formulas, including its own, are read by the names that the columns have before this change.
        """
        if index >= MAX_TABLE_COLUMNS:
            raise RefusedError(
                tr(
                    "A table holds at most {limit} columns.",
                    limit=show_count(MAX_TABLE_COLUMNS),
                )
            )
        columns = (*self.columns[:index], column, *self.columns[index + 1 :])
        return self.edited(columns=with_names_following(self.columns, columns))

    def written(self, index: int, ids: Ints, values: ArrayLike) -> "Table":
        """Writes values to those rising ids of a column, and keeps the original cells if changes are tracked."""
        column = self.columns[index]
        if column.formula:
            return self._with_what_ifs(index, ids, values)
        if (cells := column.cells.written(ids, values)) is column.cells:
            return self
        original = column.as_given if self.tracks_changes else None
        return self.with_column(index, replace(column, cells=cells, original=original))

    def _with_what_ifs(self, index: int, ids: Ints, values: ArrayLike) -> "Table":
        """Writes over a computed column. A blank, or the formula's own value, gives a cell back to the formula."""
        column, own = self.columns[index], formula_cells(self.columns, index, self.rows).take(ids)
        what_ifs = column.what_ifs.written(ids, np.where(own == values, np.nan, values))
        return self.with_column(index, replace(column, what_ifs=what_ifs if len(what_ifs.filled) else NO_CELLS))

    def written_together(self, ids: Ints, values: Mapping[int, ArrayLike]) -> "Table":
        """Writes to several columns, so that each ends up with its values even if it is computed from another."""
        table = self
        for index in sorted(values, key=lambda index: (bool(self.columns[index].formula), index)):
            table = table.written(index, ids, values[index])
        return table

    def with_new_rows(self, number: int) -> tuple["Table", Ints]:
        """Returns the table with that many blank rows added, and their ids."""
        if self.live_rows + number > MAX_SCENE_POINTS or self.rows + number > 4 * MAX_SCENE_POINTS:
            raise RefusedError(tr("A scene holds at most {limit} points.", limit=show_count(MAX_SCENE_POINTS)))
        return self.edited(added_rows=self.added_rows + number), np.arange(
            self.rows, self.rows + number, dtype=np.int32
        )

    def unused_name(self, wanted: str) -> str:
        names = {column.name for column in self.columns}
        return next(name for n in count(1) if (name := wanted if n == 1 else f"{wanted} {n}") not in names)
