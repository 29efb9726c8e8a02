"""Edits that change a whole axis. Each renames it, and frames the points anew."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.document import Axis, Scene
from core.edits import Side, change_points, with_view
from core.limits import RefusedError
from core.numbers import counted, show, show_coordinate


def _with_values(scene: Scene, **columns: Floats) -> Scene:
    if not len(scene.points):
        raise RefusedError("There are no points to change yet.")
    # Pins, a guessed line and a true model belong to the old axes.
    return replace(with_view(change_points(scene, np.arange(len(scene.points)), **columns), None), settings={})


def swapped(scene: Scene) -> Scene:
    points = scene.points.all
    return replace(_with_values(scene, x=points.y, y=points.x), x_axis=scene.y_axis, y_axis=scene.x_axis)


def centred(scene: Scene, mean: float) -> Scene:
    axis, x = scene.x_axis, scene.points.all.x
    if len(x) and abs(mean) <= 1e-15 * float(np.abs(x).max()):
        raise RefusedError("x is centred already: its mean is 0.")
    if axis.epoch:
        name = f"Days since {show_coordinate(mean, axis)}"
    else:
        name = f"{axis.name} {'−' if mean > 0 else '+'} {show(abs(mean), 6)}"
    return replace(_with_values(scene, x=x - mean), x_axis=Axis(name))


def logged(scene: Scene, side: Side) -> Scene:
    """The natural logarithm, as R's `log`."""
    axis = scene.x_axis if side == "x" else scene.y_axis
    values = scene.points.all.x if side == "x" else scene.points.all.y
    if axis.epoch:
        raise RefusedError(f"{side} holds dates, which have no logarithm.")
    if bad := int((values <= 0).sum()):
        has = "has" if bad == 1 else "have"
        raise RefusedError(f"A logarithm needs values above 0, but {counted(bad, 'point')} {has} {side} of 0 or less.")
    scene, renamed = _with_values(scene, **{side: np.log(values)}), Axis(f"ln({axis.name})")
    return replace(scene, x_axis=renamed) if side == "x" else replace(scene, y_axis=renamed)
