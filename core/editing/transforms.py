"""Edits that change a whole axis. Each renames it, and frames the points anew."""

import math
from dataclasses import replace
from datetime import timedelta

import numpy as np

from core.base.arrays import Floats
from core.base.axis import Axis
from core.base.limits import RefusedError
from core.base.numbers import clock_step, counted, round_moment, rounded, show_coordinate, show_exactly
from core.document.scene import Scene
from core.document.view import Side
from core.editing.edits import change_points, with_view


def _with_values(scene: Scene, **columns: Floats) -> Scene:
    if not len(scene.points):
        raise RefusedError("There are no points to change yet.")
    # Pins, a guessed line and a true model belong to the old axes.
    return replace(with_view(change_points(scene, np.arange(len(scene.points)), **columns), None), settings={})


def swapped(scene: Scene) -> Scene:
    points = scene.points.all
    return replace(_with_values(scene, x=points.y, y=points.x), x_axis=scene.y_axis, y_axis=scene.x_axis)


def centre_for(mean: float, deviation: float, axis: Axis) -> float:
    """A round number or moment near the mean of x, given x's standard deviation. A round mean is its own centre."""
    if axis.epoch:
        try:
            return (round_moment(mean, axis.epoch, clock_step(deviation)) - axis.epoch) / timedelta(days=1)
        except OverflowError:
            raise RefusedError("The mean of x lies beyond the calendar.") from None
    if not deviation:
        return rounded(mean, 15)
    places = 1 - math.floor(math.log10(deviation))  # down to the deviation's second digit
    finer = round(mean, places + 1)
    return (finer if abs(finer - mean) <= 1e-12 * deviation + 4 * math.ulp(mean) else round(mean, places)) + 0.0


def centred(scene: Scene, centre: float) -> Scene:
    axis, x = scene.x_axis, scene.points.all.x
    if axis.epoch:
        name = f"Days since {show_coordinate(centre, axis)}"
    elif len(x) and not centre:
        raise RefusedError("x is centred already: its mean is about 0.")
    else:
        name = f"{axis.name} {'−' if centre > 0 else '+'} {show_exactly(abs(centre))}"
    return replace(_with_values(scene, x=x - centre), x_axis=Axis(name))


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
