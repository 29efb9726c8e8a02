"""A scaled scene as it is shown on its original axes, in the columns' own units. The fit stays on the scales."""

from dataclasses import astuple

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.axis import Axis
from core.document.data import Data
from core.document.options import ORIGINAL_AXES, ORIGINAL_VIEW, OWN_TICKS, SNAP
from core.document.points import Block
from core.document.scales import Scale, SignedScale
from core.document.scene import Scene
from core.document.view import Side, View

_MOST_FRAMED_BARS = 1_000


def is_scaled(scene: Scene) -> bool:
    return bool(scene.data.scale("x") or scene.data.scale("y"))


def on_original_axes(scene: Scene) -> bool:
    return ORIGINAL_AXES.of(scene) and is_scaled(scene)


def undone_scales(scene: Scene) -> tuple[SignedScale, SignedScale]:
    """Returns the scales that map the axes on show to those of the fit. They do nothing off the original axes."""
    if not ORIGINAL_AXES.of(scene):
        return SignedScale(), SignedScale()
    return scene.data.signed_scale("x"), scene.data.signed_scale("y")


def shown_axes(scene: Scene) -> tuple[Axis, Axis]:
    return (scene.data.column("x").axis, scene.data.column("y").axis) if ORIGINAL_AXES.of(scene) else scene.data.axes


def is_logged(scene: Scene, side: Side) -> bool:
    return scene.data.scale(side).kind in ("ln", "log10")


def ticked_axis(scene: Scene, side: Side) -> tuple[Axis, Scale]:
    """Returns the axis that the ticks are read on, and the scale that takes a reading to its place on the plot.

    Snapping needs an even grid, so the ticks show the logarithms while it is on.
    """
    if is_logged(scene, side) and OWN_TICKS.of(scene) and not (ORIGINAL_AXES.of(scene) or SNAP.of(scene)):
        return scene.data.column(side).axis, scene.data.scale(side)
    return shown_axes(scene)[side == "y"], Scale()


def _in_own_units(data: Data, side: Side, ids: Ints, plotted: Floats) -> Floats:
    if not (column := data.column(side)).scale:
        return plotted
    values = column.cells.take(ids)
    if (moved := column.scale.forward(values) != plotted).any():
        values[moved] = data.signed_scale(side).inverse_from(plotted[moved], values[moved])
    return values


def places_in_own_units(data: Data, points: Block) -> tuple[Floats, Floats]:
    """Returns x and y in the columns' own units for some of these data's points, even while they are dragged."""
    if "own" not in points.memo:
        points.memo["own"] = (
            _in_own_units(data, "x", points.ids, points.x),
            _in_own_units(data, "y", points.ids, points.y),
        )
    places: tuple[Floats, Floats] = points.memo["own"]
    return places


def shown_places(scene: Scene, points: Block) -> tuple[Floats, Floats]:
    return places_in_own_units(scene.data, points) if on_original_axes(scene) else (points.x, points.y)


def _extremes(data: Data) -> Floats:
    """Returns a row for x and one for y, which hold the least and the greatest value of each block."""
    for block in data.points.blocks:
        if "own_extremes" not in block.memo:
            block.memo["own_extremes"] = [(values.min(), values.max()) for values in places_in_own_units(data, block)]
    return np.hstack([np.empty((2, 0)), *(block.memo["own_extremes"] for block in data.points.blocks)])


def is_folded(scene: Scene) -> bool:
    """Says whether a squared column has both signs, so that a place on the scale does not say where it is shown."""
    return any(scale.is_ambiguous for scale in undone_scales(scene))


def _stored_view(scene: Scene) -> View | None:
    view = View(*stored) if len(stored := ORIGINAL_VIEW.of(scene)) == 4 else None
    return view if view and view.drawable else None


def _ends_of_bars(data: Data) -> Floats:
    """Returns a row of x and one of y for the ends of the error bars, unless there are too many to tell apart."""
    if data.roles.uncertainty is None or len(data.points) > _MOST_FRAMED_BARS:
        return np.empty((2, 0))
    points = data.points.all
    (x, y), reach = places_in_own_units(data, points), data.table.columns[data.roles.uncertainty].cells.take(points.ids)
    return np.hstack([np.array([x, y + sign * reach])[:, reach > 0] for sign in (-1, 1)])


def original_view(scene: Scene) -> View:
    return _stored_view(scene) or View.around(*np.hstack([_extremes(scene.data), _ends_of_bars(scene.data)]))


def with_original_view(scene: Scene, view: View) -> Scene:
    return ORIGINAL_VIEW.set(scene, tuple(map(float, astuple(view))))


def with_view_fixed(scene: Scene) -> Scene:
    """Stores the view of the original axes, so that it stops following the points.

    If there is nothing to store, it returns this same scene.
    """
    is_loose = on_original_axes(scene) and not _stored_view(scene)
    return with_original_view(scene, original_view(scene)) if is_loose else scene
