"""Edits to single cells, in the columns' own units."""

from collections.abc import Mapping

import numpy as np

from core.base.arrays import check_values
from core.document.scene import Scene
from core.editing.columns import replotted
from core.editing.edits import add_rows
from core.editing.groups import with_label


def set_cell(scene: Scene, row_id: int, index: int, value: float | str) -> Scene:
    """An empty text makes any cell blank."""
    if not isinstance(value, str):
        check_values(value)
    elif value.strip():
        scene, value = with_label(scene, index, value)
    else:
        value = np.nan
    return replotted(scene, table=scene.data.table.written(index, np.array([row_id], np.int32), value))


def add_row(scene: Scene, cells: Mapping[int, float | str], group: int) -> Scene:
    """`cells` has x and y at least. Without a cell for the groups, the row joins that one."""
    roles, row_id = scene.data.roles, scene.data.table.rows
    scene = add_rows(scene, np.array([cells[roles.x]]), np.array([cells[roles.y]]), group)
    for index, value in cells.items():
        scene = set_cell(scene, row_id, index, value)
    return scene
