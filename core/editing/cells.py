"""Edits to a table's cells, in the columns' own units."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from core.base.arrays import Ints, check_values
from core.base.language import tr
from core.document.column import Column
from core.document.computed import inputs_of
from core.document.data import Data
from core.document.scene import Scene
from core.editing.columns import replotted
from core.editing.edits import add_rows, with_data
from core.editing.groups import with_label

CellEntry = float | str
"""What was typed in a cell: a value, or a text. An empty text makes any cell blank."""


def can_become_text(data: Data, index: int) -> bool:
    """Says whether a column of numbers is still empty, and nothing relies on its holding numbers."""
    columns, roles = data.table.columns, data.roles
    column, binned = columns[index], roles.group if data.bins else None
    numeric = (roles.x, roles.y, roles.uncertainty, roles.adjust, binned, *(each.column for each in data.where))
    return (
        column.kind == "number"
        and not (column.formula or column.labels.texts or index in numeric)
        and all(np.isnan(chunk).all() for chunk in (*column.cells.chunks, *column.as_given.chunks))
        and not any(index in inputs_of(columns, other).values() for other in range(len(columns)))
    )


def _set_cells(scene: Scene, ids: Ints, index: int, entries: Sequence[CellEntry]) -> Scene:
    """Writes the entries to one column. The ids may come in any order. Texts make an empty column a text column."""
    table, cells = scene.data.table, np.full(len(ids), np.nan)
    if any(entries) and all(isinstance(entry, str) for entry in entries) and can_become_text(scene.data, index):
        scene = with_data(scene, table=table.with_column(index, replace(table.columns[index], kind="text")))
    for place, entry in enumerate(entries):
        if not isinstance(entry, str):
            check_values(entry)
            cells[place] = entry
        elif entry.strip():
            scene, cells[place] = with_label(scene, index, entry)
    order = ids.argsort()
    return replotted(scene, table=scene.data.table.written(index, ids[order], cells[order]))


def set_block(
    scene: Scene, ids: Ints, columns: Sequence[int], block: Sequence[Sequence[CellEntry]], group: int
) -> Scene:
    """Writes the block's rows to the rows with these ids. Any further rows are added, and join the group."""
    if (extra := len(block) - len(ids)) > 0:
        first, blank = scene.data.table.rows, np.full(extra, np.nan)
        scene, ids = add_rows(scene, blank, blank, group), np.append(ids, np.arange(first, first + extra))
    for index, entries in zip(columns, zip(*block, strict=True), strict=True):
        scene = _set_cells(scene, ids, index, entries)
    return scene


def add_columns(scene: Scene, kinds: Iterable[Literal["number", "text"]]) -> Scene:
    """Adds an empty column of each kind."""
    table = scene.data.table
    for kind in kinds:
        place = len(table.columns)
        table = table.with_column(place, Column(table.unused_name(tr("Column {number}", number=place + 1)), kind=kind))
    return with_data(scene, table=table)


def clear_cells(scene: Scene, ranges: Iterable[tuple[Ints, Sequence[int]]]) -> Scene:
    """Blanks the cells in each range, which is a pair of rising row ids and column positions."""
    table = scene.data.table
    for ids, columns in ranges:
        for index in columns:
            table = table.written(index, ids, np.nan)
    return replotted(scene, table=table)


def delete_rows(scene: Scene, ids: Ints) -> Scene:
    """Deletes the rows with those rising ids, whether they are points or not."""
    table = scene.data.table
    return with_data(scene, table=table.edited(deleted=table.deleted.written(ids, 1.0)))
