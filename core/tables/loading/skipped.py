"""Which lines of a file are not points, whatever x and y have become since it was read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from core.base.arrays import Ints
from core.base.language import tr
from core.base.lazy import cached_property
from core.document.cells import Cells
from core.document.column import Column
from core.document.data import Data
from core.document.words import word_places
from core.tables.parsing.cells import quoted
from core.tables.structure.data_rows import Skipped


@dataclass(frozen=True, eq=False)
class _Reading:
    lines: Ints
    """Each row's line."""
    set_aside: list[Skipped]
    """Lines that are no rows of the table, such as totals."""


# These are keyed by a column's original cells, so any scene or undo step that still holds those can find them.
_readings: WeakKeyDictionary[Cells, _Reading] = WeakKeyDictionary()
_reasons: WeakKeyDictionary[Cells, dict[int, str]] = WeakKeyDictionary()


def remember_skipped(data: Data, lines: Ints, skipped: Sequence[Skipped]) -> None:
    """Remembers each row's line and why lines were skipped, so that SkippedRows can list them later."""
    listed = np.array([row.line for row in skipped], np.int64)
    rows = np.minimum(lines.searchsorted(listed), len(lines) - 1)
    is_row = lines[rows] == listed
    reading = _Reading(lines, [row for row, kept in zip(skipped, is_row.tolist(), strict=True) if not kept])
    _readings.update((column.cells, reading) for column in data.table.columns)
    x, y = data.column("x").cells, data.column("y").cells
    _reasons[x], _reasons[y] = {}, {}
    for place, row in zip(np.flatnonzero(is_row).tolist(), rows[is_row].tolist(), strict=True):
        _reasons[x if np.isnan(x.at(row)) else y][row] = skipped[place].reason


def _why_no_value(column: Column, word: int) -> str:
    if word < 0:
        return tr("{column} has no value", column=column.name)
    return tr("{column} has no value: {cell}", column=column.name, cell=quoted(column.labels.texts[word]))


class SkippedRows(Sequence[Skipped]):
    """The lines of a file that give no point with the present x and y.

    They are counted at once, but listed only when asked. There are none for a table that was not read since the app
    started.
    """

    def __init__(self, data: Data) -> None:
        self._data = data
        found = (_readings.get(column.as_given) for column in data.table.columns)
        self._reading = next(filter(None, found), None)

    def _missing(self, ids: Ints) -> Ints:
        data = self._data
        blank = np.isnan(data.column("x").cells.take(ids) + data.column("y").cells.take(ids))
        return ids[blank & np.isnan(data.table.deleted.take(ids))]

    def __len__(self) -> int:
        if self._reading is None:
            return 0
        added = np.arange(self._data.table.given_rows, self._data.table.rows)
        return len(self._reading.set_aside) + self._data.unplotted.incomplete - len(self._missing(added))

    @cached_property
    def _listed(self) -> list[Skipped]:
        if self._reading is None:
            return []
        ids, listed = self._missing(np.arange(self._data.table.given_rows)), list(self._reading.set_aside)
        lacks_x = np.isnan(self._data.column("x").cells.take(ids))
        for column, rows in ((self._data.column("x"), ids[lacks_x]), (self._data.column("y"), ids[~lacks_x])):
            known, words = _reasons.get(column.as_given, {}), word_places(column.cells.take(rows)).tolist()
            general = {place: _why_no_value(column, place) for place in set(words)}
            reasons = (known.get(row, general[place]) for row, place in zip(rows.tolist(), words, strict=True))
            listed += map(Skipped, self._reading.lines[rows].tolist(), reasons)
        return sorted(listed, key=lambda row: row.line)

    def __getitem__(self, index: Any) -> Any:
        return self._listed[index]
