"""A scaled scene as it is shown on its original axes, in the columns' own units. The fit stays on the scales."""

from dataclasses import astuple

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.axis import Axis
from core.document.column import Column
from core.document.data import Data
from core.document.options import ORIGINAL_AXES, ORIGINAL_VIEW
from core.document.points import Block
from core.document.scales import Scale
from core.document.scene import Scene
from core.document.view import View


def is_scaled(scene: Scene) -> bool:
    return bool(scene.data.scale("x") or scene.data.scale("y"))


def on_original_axes(scene: Scene) -> bool:
    return ORIGINAL_AXES.of(scene) and is_scaled(scene)


def undone_scales(scene: Scene) -> tuple[Scale, Scale]:
    """From the axes on show to those of the fit."""
    return (scene.data.scale("x"), scene.data.scale("y")) if ORIGINAL_AXES.of(scene) else (Scale(), Scale())


def shown_axes(scene: Scene) -> tuple[Axis, Axis]:
    return (scene.data.column("x").axis, scene.data.column("y").axis) if ORIGINAL_AXES.of(scene) else scene.data.axes


def _own(column: Column, ids: Ints, plotted: Floats) -> Floats:
    if not column.scale:
        return plotted
    values = column.cells.take(ids)
    if (carried := column.scale.forward(values) != plotted).any():
        sign = np.where(values[carried] < 0, -1, 1) if column.scale.kind == "square" else 1
        values[carried] = sign * column.scale.inverse(plotted[carried])
    return values


def own_places(data: Data, points: Block) -> tuple[Floats, Floats]:
    """Of these data's points, also while they are carried."""
    if "own" not in points.memo:
        points.memo["own"] = _own(data.column("x"), points.ids, points.x), _own(data.column("y"), points.ids, points.y)
    places: tuple[Floats, Floats] = points.memo["own"]
    return places


def shown_places(scene: Scene, points: Block) -> tuple[Floats, Floats]:
    return own_places(scene.data, points) if on_original_axes(scene) else (points.x, points.y)


def _extremes(data: Data) -> Floats:
    """A row for x and one for y, with the least and the greatest of each block."""
    for block in data.points.blocks:
        if "own extremes" not in block.memo:
            block.memo["own extremes"] = [(values.min(), values.max()) for values in own_places(data, block)]
    return np.hstack([np.empty((2, 0)), *(block.memo["own extremes"] for block in data.points.blocks)])


def is_folded(scene: Scene) -> bool:
    """Whether a square hides the sign of some point, so that its place on the scale does not say where it is shown."""
    squared = [scale.kind == "square" for scale in undone_scales(scene)]
    return any(squared) and bool((_extremes(scene.data)[squared] < 0).any())


def _stored_view(scene: Scene) -> View | None:
    stored, roles = ORIGINAL_VIEW.of(scene), scene.data.roles
    view = View(*stored[2:]) if len(stored) == 6 and stored[:2] == (roles.x, roles.y) else None
    return view if view and view.drawable else None


def original_view(scene: Scene) -> View:
    return _stored_view(scene) or View.around(*_extremes(scene.data))


def with_original_view(scene: Scene, view: View) -> Scene:
    return ORIGINAL_VIEW.set(scene, tuple(map(float, (scene.data.roles.x, scene.data.roles.y, *astuple(view)))))


def with_view_fixed(scene: Scene) -> Scene:
    """So that the original axes, once framed, do not follow the points. It is this very scene if they are."""
    is_loose = on_original_axes(scene) and not _stored_view(scene)
    return with_original_view(scene, original_view(scene)) if is_loose else scene
