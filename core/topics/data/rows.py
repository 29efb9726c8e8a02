"""Which rows a table lists, in what order, and what has become of each."""

from enum import Enum, auto

import numpy as np

from core.base.arrays import Ints
from core.document.column import Column
from core.document.data import Data
from core.document.scene import Scene, fitted_flags
from core.document.table import Table
from core.document.words import differ

_MOST_SORTED_BYTES = 64_000_000


class RowState(Enum):
    FITTED = auto()
    LEFT_OUT = auto()
    MISSING = auto()
    FILTERED_OUT = auto()
    OUTSIDE_SCALE = auto()


def passing(data: Data, ids: Ints) -> Ints:
    """Returns those of the rising ids that the filter keeps."""
    for condition in data.where:
        ids = ids[condition.holds(data.table.columns[condition.column].cells.take(ids), ids >= data.table.given_rows)]
    return ids


def state_of(scene: Scene, row_id: int) -> RowState:
    """Says how a row that is not deleted stands, by the first reason that applies."""
    data, ids = scene.data, np.array([row_id], np.int32)
    if len(point := scene.points.with_ids(ids)):
        return RowState.FITTED if fitted_flags(point, scene)[0] else RowState.LEFT_OUT
    if not len(passing(data, ids)):
        return RowState.FILTERED_OUT
    if np.isnan(data.column("x").cells.at(row_id) + data.column("y").cells.at(row_id)):
        return RowState.MISSING
    return RowState.OUTSIDE_SCALE


def is_changed(column: Column, row_id: int) -> bool:
    if column.original is None:
        return False
    return bool(differ(column.cells.at(row_id), column.original.at(row_id))[0])


def in_order_of(table: Table, earlier: Ints) -> Ints:
    """Returns the table's rows: those of an earlier listing as they stood, and then any others."""
    ids = table.live_ids
    kept = earlier[np.isin(earlier, ids, kind="table")]
    return np.concatenate([kept, ids[~np.isin(ids, kept, kind="table")]])


def sorted_ids(table: Table, column: Column, falling: bool) -> Ints:
    """Text goes by the alphabet. Blank cells come last either way, and ties keep the table's order."""
    ids = table.live_ids
    keys = column.cells.take(ids)
    if column.kind == "text":
        # As bytes in numpy: Python's own sort would keep the window's thread waiting.
        longest = _MOST_SORTED_BYTES // max(len(column.labels.texts), 1)
        texts = np.array(
            [text.casefold().encode(errors="replace")[: min(longest, 200)] for text in column.labels.texts], "S"
        )
        ranks = np.full(len(texts) + 1, np.nan)
        ranks[texts.argsort(kind="stable")] = np.arange(len(texts))
        keys = ranks[np.nan_to_num(keys, nan=-1).astype(np.intp)]
    return ids[np.argsort(-keys if falling else keys, kind="stable")]
