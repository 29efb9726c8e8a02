"""A scatter plot in words. It tells what a glance would, and gives away no fitted line or correlation."""

import numpy as np

from core.base.arrays import Floats
from core.base.axis import Axis
from core.base.language import tr, trn
from core.base.numbers import show_on_axis, show_point

_STRIPS = 5
_FEWEST_FOR_STRIPS = 13


def _value(value: float, among: Floats, axis: Axis, exact: bool) -> str:
    span = float(among.max()) - float(among.min())
    return show_point(float(value), axis, span) if exact or not span else show_on_axis(float(value), axis, span / 10)


def outline(x: Floats, y: Floats, axes: tuple[Axis, Axis], exact: bool = True) -> list[str]:
    """Returns a sentence on the points' extent and, if they are many, one on each upright strip from left to right.

    Unless `exact`, the values are only as fine as an eye could read them off the axes.
    """
    if not len(x):
        return []

    def extent(across: Floats, up: Floats) -> dict[str, str]:
        left, right = (_value(each, x, axes[0], exact) for each in (across.min(), across.max()))
        low, middle, high = (_value(each, y, axes[1], exact) for each in np.quantile(up, (0, 0.5, 1), method="lower"))
        return {"left": left, "right": right, "low": low, "middle": middle, "high": high}

    lines = [tr("x runs from {left} to {right}, and y from {low} to {high}.", **extent(x, y))]
    if len(x) < _FEWEST_FOR_STRIPS:
        return lines
    shares = np.arange(1, _STRIPS) / _STRIPS
    strips = np.searchsorted((1 - shares) * x.min() + shares * x.max(), x, side="right")
    for strip in np.unique(strips):
        inside = strips == strip
        values = extent(x[inside], y[inside])
        if (count := int(inside.sum())) == 1:
            lines.append(tr("One point is at x {left}, y {low}.", **values))
        else:
            lines.append(
                trn(
                    "From x {left} to {right}, {count} point has y from {low} to {high}, around {middle}.",
                    "From x {left} to {right}, {count} points have y from {low} to {high}, around {middle}.",
                    count,
                    **values,
                )
            )
    return lines
