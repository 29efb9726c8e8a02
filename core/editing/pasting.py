"""Adding pasted rows to a scene."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.axis import Axis
from core.base.language import tr
from core.base.limits import RefusedError
from core.document.origin import Demo, Entered, Typed
from core.document.scene import Scene
from core.editing.edits import add_rows, framed, with_data, with_new_table
from core.editing.groups import with_label, with_labelled_groups
from core.editing.measurements import edit_as_measurement, takes_measurements


def _on_axis(values: Floats, theirs: Axis, ours: Axis) -> Floats:
    if theirs.epoch and ours.epoch:
        return values + (theirs.epoch - ours.epoch).total_seconds() / 86_400
    if theirs.epoch:
        raise RefusedError(tr("The pasted cells hold dates, but “{column}” holds numbers.", column=ours.name))
    return values


def can_replace_table(scene: Scene) -> bool:
    """Says whether a new table can replace the scene's own with nothing lost."""
    table = scene.data.table
    has_own_groups = isinstance(table.origin, Entered | Typed) and scene.grouped
    # Deleting every point leaves the few rows that never were points.
    leftovers = table.live_rows
    is_emptied = leftovers == scene.data.unplotted.incomplete and 2 * leftovers <= table.rows
    has_formulas = any(column.formula for column in table.columns)
    return isinstance(table.origin, Demo) or (is_emptied and not has_own_groups and not has_formulas)


def filled_with(scene: Scene, pasted: Scene, has_header: bool) -> Scene:
    """Replaces the scene's table with the pasted one.

    Rows with no header take the names that the user gave the axes.
    """
    data = pasted.data
    if not has_header and takes_measurements(scene.data.table):
        columns = list(data.table.columns)
        columns[data.roles.x] = replace(data.column("x"), name=scene.data.column("x").name)
        columns[data.roles.y] = replace(data.column("y"), name=scene.data.column("y").name)
        data = replace(data, table=replace(data.table, columns=tuple(columns)))
    return framed(with_new_table(scene, data))


def with_pasted(scene: Scene, pasted: Scene, current_group: int) -> Scene:
    """Adds the pasted rows as if they were typed. A row that names a group joins it, and makes it if need be."""
    return edit_as_measurement(scene, lambda scene: _with_rows_of(scene, pasted, current_group))


def newest_points(scene: Scene, count: int) -> Ints:
    """Returns the ids of the points that were pasted last. Among typed measurements they come before the what-ifs."""
    table, ids = scene.data.table, scene.points.all.ids
    end = int(ids.searchsorted(table.given_rows)) if isinstance(table.origin, Typed) else len(ids)
    return ids[end - count : end]


def _with_rows_of(scene: Scene, pasted: Scene, current_group: int) -> Scene:
    points = pasted.points.all
    x = _on_axis(points.x, pasted.x_axis, scene.data.column("x").axis)
    y = _on_axis(points.y, pasted.y_axis, scene.data.column("y").axis)
    if not pasted.grouped:
        return add_rows(scene, x, y, current_group)
    (scene, index), cells = with_labelled_groups(scene), []
    for group in pasted.groups:
        scene, cell = with_label(scene, index, group.name)
        cells.append(cell)
    table = add_rows(scene, x, y, 0).data.table
    new = np.arange(scene.data.table.rows, table.rows)
    return with_data(scene, table=table.written(index, new, np.array(cells)[points.group]))
