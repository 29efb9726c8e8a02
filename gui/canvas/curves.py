"""Drawing a fitted curve, and saying when only some points are drawn."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Curve, Floats
from core.base.language import show_count, trn
from core.fitting.fit import Fit
from gui.drawing import lines
from gui.drawing.area import PlotArea
from gui.drawing.bent import BentSketch
from gui.drawing.budget import shapes_within_budget
from gui.drawing.sketch import Fill, Sketch, Stroke, draw_lines


class _Trace(NamedTuple):
    """A curve's segments in the pixels of that area."""

    area: PlotArea
    whole: Floats
    clipped: Floats


_traces: WeakKeyDictionary[Fit, dict[tuple[float, float], _Trace]] = WeakKeyDictionary()
"""Each fit's last trace over each range of x. They are kept, since a drag leaves most groups' fits as they are."""


def _places(fit: Fit, area: PlotArea, low: float, high: float) -> tuple[Floats, Floats | None]:
    """Returns the x at which to sample a fitted curve, and any that must be vertices."""
    x = area.across(low, high, step=1e9 if fit.model.degree <= 1 else 6.0 if fit.model.degree <= 3 else 2.0)
    if fit.model.degree <= 1 and len(x) and np.abs(area.py(fit.curve(x))).max() > 1e6:
        x = area.across(low, high)
    points = fit.rows.real_x if fit.model.degree > 3 and len(fit.rows.x) <= 200 else np.empty(0)
    return x, points if len(points) else None


def _trace(fit: Fit, area: PlotArea, low: float, high: float) -> _Trace:
    kept = _traces.setdefault(fit, {})
    if (trace := kept.get((low, high))) is None or trace.area != area:
        whole = lines.traced(fit.curve, *_places(fit, area, low, high), area)
        trace = kept[low, high] = _Trace(area, whole, lines.clipped(whole, area))
    return trace


def draw_fit(sketch: Sketch, fit: Fit, stroke: Stroke, low: float = -np.inf, high: float = np.inf) -> Floats:
    """Draws a fitted curve, and returns its segments in pixels, before clipping."""
    if isinstance(sketch, BentSketch):
        return sketch.curve(fit.curve, stroke, *_places(fit, sketch.area, low, high))
    trace = _trace(fit, sketch.area, low, high)
    draw_lines(sketch.painter, trace.clipped, stroke)
    return trace.whole


def draw_squares(sketch: Sketch, x: Floats, y: Floats, curve: Curve, colour: str, rising: bool | None = None) -> int:
    """Draws a square on each residual, for as many as a frame has time for. Returns how many it drew.

    The squares open to suit a curve that is `rising` or not. By default that is read from the curve.
    """
    area, on_curve = sketch.area, curve(x)
    rise = np.nan_to_num(area.py(on_curve) - area.py(y))
    drawn = shapes_within_budget(np.minimum(np.abs(rise), area.height) ** 2)
    x, y, on_curve, rise = x[drawn], y[drawn], on_curve[drawn], rise[drawn]
    # Each square opens away from the curve, so that the curve does not run through it.
    first, last = curve(np.array([sketch.view.left, sketch.view.right]))
    rising = last >= first if rising is None else rising
    far_side, few = x - (1.0 if rising else -1.0) * rise * area.pixel[0], len(drawn) < 60
    # The more the squares overlap, the fainter each is, so that they never merge into a blot.
    sides = np.minimum(np.abs(rise), area.height)
    largest = sides.max(initial=1.0)
    depth = np.square(sides).sum() / (largest * (area.width + largest))
    opacity = round(min(0.16 if few else 0.06, max(0.2 / max(depth, 1.0), 0.015)), 3)
    sketch.boxes(x, y, far_side, on_curve, Fill(colour, opacity), edge=0.55 if few else 0.0)
    return len(drawn)


def thinning_remark(sketch: Sketch, analysis: Analysis, drawn: int | None = None, brief: bool = False) -> None:
    """Notes in the plot's corner how many points an overlay was drawn for, if that is not all of them."""
    drawn = len(analysis.sample) if drawn is None else drawn
    if drawn < analysis.rows.n:
        total = analysis.rows.n
        if brief:
            remark = trn("{count} of {total} drawn", "{count} of {total} drawn", drawn, total=show_count(total))
        else:
            remark = trn(
                "Drawn for {drawn} of {count} point; the numbers use all",
                "Drawn for {drawn} of {count} points; the numbers use all",
                total,
                drawn=show_count(drawn),
            )
        sketch.labels.remark(remark)
