"""Edits to a scene's points, model and look. Each returns a new scene, or refuses with the reason."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.base.arrays import Floats, Ints, check_values
from core.base.language import tr
from core.base.limits import RefusedError
from core.document.cells import NO_CELLS
from core.document.computed import with_inputs
from core.document.data import Data
from core.document.marks import MOST_PINS, Marks, Pin
from core.document.options import ORIGINAL_VIEW
from core.document.origin import Entered, Typed
from core.document.recipe import GroupStyle, Roles
from core.document.scene import Scene
from core.document.table import Table
from core.document.view import Side, View
from core.fitting.fit import Fit
from core.fitting.model import Model


def with_data(scene: Scene, **changes: Any) -> Scene:
    data = replace(scene.data, **changes)
    return scene if data == scene.data else replace(scene, data=data)


def with_new_table(scene: Scene, data: Data) -> Scene:
    """Replaces the scene's data.

    The marks stay only if the axes mean what they did, and labels that were tied to the old points are dropped.
    """
    untied = tuple(each for each in scene.marks.annotations if each.point is None)
    marks = replace(scene.marks, annotations=untied) if data.axes == scene.data.axes else Marks()
    return replace(scene, data=data.in_place_of(scene.data), marks=marks, shelves=())


def _cells_for(data: Data, side: Side, ids: Ints, plotted: Floats) -> Floats:
    """Returns the cells that put those rows at these places on an axis, through the inverse of its scale."""
    check_values(plotted)
    scale = data.signed_scale(side)
    values = scale.inverse_from(plotted, data.column(side).cells.take(ids))
    if np.isnan(values).any():
        name = data.column(side).name
        if scale.is_ambiguous and not np.isnan(data.scale(side).inverse(plotted)).any():
            raise RefusedError(
                tr(
                    "{column} has values of both signs, so its square does not say which to give a new point. Add it "
                    "on the original axes, or type it in the table.",
                    column=name,
                )
            )
        raise RefusedError(tr("No value of {column} lies there on this scale.", column=name))
    return values


def _regrouped(data: Data, table: Table, ids: Ints, group: ArrayLike) -> Table:
    if data.roles.group is None or data.roles.group in (data.roles.x, data.roles.y):
        return table
    cells = np.array([data.grouping.cell_for(index) for index in range(len(data.groups))])
    return table.written(data.roles.group, ids, cells[np.asarray(group, np.intp)])


def add_points(scene: Scene, x: ArrayLike, y: ArrayLike, group: ArrayLike = 0) -> Scene:
    """Adds points at these places on the scales of the fit."""
    data = scene.data
    table, ids = data.table.with_new_rows(np.size(x))
    table = table.written(data.roles.x, ids, _cells_for(data, "x", ids, np.ravel(x).astype(np.float64)))
    table = table.written(data.roles.y, ids, _cells_for(data, "y", ids, np.ravel(y).astype(np.float64)))
    return with_data(scene, table=_regrouped(data, table, ids, group))


def add_rows(scene: Scene, x: Floats, y: Floats, group: ArrayLike) -> Scene:
    """Adds rows with these values in the columns' own units."""
    data = scene.data
    table, ids = data.table.with_new_rows(len(x))
    table = table.written(data.roles.x, ids, x).written(data.roles.y, ids, y)
    return with_data(scene, table=_regrouped(data, table, ids, group))


def change_points(
    scene: Scene,
    rows: Ints,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    group: int | None = None,
    included: bool | None = None,
) -> Scene:
    """Moves, regroups or leaves out the points at those rising positions.

    A coordinate is one value for them all, or one for each.
    """
    data, table, points = scene.data, scene.data.table, scene.points.take(rows)
    moves: tuple[tuple[Side, ArrayLike | None, Floats], ...] = ("x", x, points.x), ("y", y, points.y)
    cells: dict[int, Floats] = {}
    for side, wanted, now in moves:
        if wanted is not None:
            # A coordinate that stays must keep its cell: there and back through a scale is not exact.
            values = np.broadcast_to(np.asarray(wanted, np.float64), len(rows))
            own = cells[getattr(data.roles, side)] = data.column(side).cells.take(points.ids)
            own[values != now] = _cells_for(data, side, points.ids[values != now], values[values != now])
    table = table.written_together(points.ids, cells)
    if group is not None:
        if data.roles.group in (data.roles.x, data.roles.y):
            raise RefusedError(tr("These groups follow from the points' places. Move a point to change its group."))
        table = _regrouped(data, table, points.ids[points.group != group], group)
    if included is not None:
        table = table.edited(left_out=table.left_out.written(points.ids, np.nan if included else 1.0))
    return with_data(scene, table=table)


def delete_points(scene: Scene, rows: Ints) -> Scene:
    table = scene.data.table
    return with_data(scene, table=table.edited(deleted=table.deleted.written(scene.points.ids_at(rows), 1.0)))


def clear_points(scene: Scene) -> Scene:
    """Empties the table, which loses its credit and its truth, but keeps its axes, their inputs and the groups."""
    data, names = scene.data, tuple(group.name for group in scene.groups) if scene.grouped else ()
    if not data.table.live_rows:
        return scene
    empty = Data.of([], [], group_names=names)
    axes = [data.roles.x, data.roles.y]
    kept = with_inputs(data.table.columns, axes) if data.column("x").formula or data.column("y").formula else axes
    columns = [replace(data.table.columns[at], cells=NO_CELLS, original=None, what_ifs=NO_CELLS) for at in kept]
    origin = Entered() if kept is axes else Typed()
    table = Table((*columns, *empty.table.columns[2:]), origin=origin)
    empty = Data(table, Roles(kept.index(axes[0]), kept.index(axes[1]), len(kept) if names else None))
    styles = tuple(GroupStyle(empty.group_key(index), group) for index, group in enumerate(data.stored_groups))
    return with_new_table(scene, replace(empty, styles=styles))


def set_degree(scene: Scene, degree: int) -> Scene:
    return replace(scene, model=Model(degree, scene.model.intercept))


def with_marks(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, marks=replace(scene.marks, **changes))


def pin_of(fit: Fit, label: str = "") -> Pin:
    x = fit.nodes if fit.model.intercept else np.append(fit.nodes, 0.0)
    return Pin(tuple(x.tolist()), tuple(fit.curve(x).tolist()), label)


def with_pin(scene: Scene, fit: Fit) -> Scene:
    pins = scene.marks.pins
    if len(pins) >= MOST_PINS:
        raise RefusedError(tr("At most {limit} fits can be pinned. Clear the pins first.", limit=MOST_PINS))
    return with_marks(scene, pins=(*pins, pin_of(fit)))


def without_pins(scene: Scene) -> Scene:
    return with_marks(scene, pins=())


def with_view(scene: Scene, view: View | None) -> Scene:
    """Sets the view. The original axes forget theirs, and are framed anew."""
    scene = ORIGINAL_VIEW.cleared(scene)
    return replace(scene, look=replace(scene.look, view=view))


def with_topic(scene: Scene, topic: str) -> Scene:
    return replace(scene, look=replace(scene.look, topic=topic))


def with_topic_for_groups(scene: Scene) -> Scene:
    """Opens the topic that shows groups, if the scene has any."""
    return with_topic(scene, "simpson") if scene.grouped else scene


def framed(scene: Scene) -> Scene:
    return with_view(scene, scene.framing)


def all_in_view(scene: Scene) -> bool:
    view = scene.look.view
    return view is None or all(map(view.contains, *scene.extremes))


def kept_in_view(before: Scene, after: Scene) -> Scene:
    """Frames `after` anew if points have appeared outside a view that held them all. A user's close-up stays."""
    return framed(after) if all_in_view(before) and not all_in_view(after) else after


def reframed_after_typing(before: Scene, after: Scene) -> Scene:
    """Adjusts the view after a typed edit. It is framed around typed measurements whenever their range changes."""
    if not isinstance(after.data.table.origin, Typed) or not len(after.points):
        return kept_in_view(before, after)
    return framed(after) if after.framing != before.framing or not len(before.points) else after
