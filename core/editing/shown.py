"""Adding and moving points by their places on the axes that are on show."""

import numpy as np
from numpy.typing import ArrayLike

from core.base.arrays import Floats, Ints, check_values
from core.base.bidi import isolated
from core.base.language import tr
from core.base.limits import RefusedError
from core.base.numbers import show_coordinate
from core.document.column import Column
from core.document.original import on_original_axes
from core.document.scene import Scene
from core.editing import edits


def on_scale(column: Column, values: ArrayLike) -> Floats:
    """Returns the values on the column's scale, and refuses a value that the scale does not take."""
    check_values(values)
    plotted = column.scale.forward(values)
    if (outside := np.isnan(plotted)).any():
        value = show_coordinate(float(np.asarray(values)[outside][0]), column.axis)
        raise RefusedError(
            tr(
                "{formula} has no value at {value}.",
                formula=isolated(column.scale.written_around(column.name)),
                value=value,
            )
        )
    return plotted


def add_point(scene: Scene, x: float, y: float, group: int) -> Scene:
    if not on_original_axes(scene):
        return edits.add_points(scene, x, y, group)
    on_scale(scene.data.column("x"), x)
    on_scale(scene.data.column("y"), y)
    return edits.add_rows(scene, np.array([x]), np.array([y]), group)


def move_points(scene: Scene, rows: Ints, x: ArrayLike, y: ArrayLike) -> Scene:
    if not on_original_axes(scene):
        return edits.change_points(scene, rows, x, y)
    table, cells = scene.data.table, {scene.data.roles.x: x, scene.data.roles.y: y}
    for index, values in cells.items():
        on_scale(table.columns[index], values)
    return edits.with_data(scene, table=table.written_together(scene.points.ids_at(rows), cells))
