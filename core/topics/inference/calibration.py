"""Reading x off the line, from readings of y."""

import math
from dataclasses import dataclass

import numpy as np

from core.analysis.analysis import Analysis
from core.analysis.prediction import Ends, band_mapped_back
from core.base.bidi import isolated
from core.base.language import tr
from core.base.numbers import show_coordinate
from core.base.undefined import OUT_OF_RANGE, Undefined, Value, representable
from core.document.scales import FUNCTIONS
from core.fitting.terms import interval_of
from core.topics.inference.settings import readings_of
from core.topics.inference.slope import line_of, pivot_of, slope_term

NO_READINGS = Undefined(tr("There is no reading yet."))
_LEVEL_LINE = Undefined(tr("The line is level, so y says nothing about x."))
_MAY_BE_LEVEL = Undefined(tr("The slope's own interval holds 0, so the readings do not pin x down."))
_NO_WAY_BACK = Undefined(tr("No value in x's own units lies there on its scale."))
_BOTH_SIGNS = Undefined(tr("x has values of both signs, so its square does not say which sign to give."))


@dataclass(frozen=True)
class Reading:
    """The x that the readings of y give. It is on the scales of the fit, which is where it is drawn."""

    y: Value
    """The readings' mean."""
    x: Value
    se: Value
    interval: tuple[float, float] | Undefined
    extrapolating: bool = False


def reading_of(analysis: Analysis) -> Reading:
    data, readings, line = analysis.scene.data, readings_of(analysis.scene), line_of(analysis)
    heights = data.scale("y").forward(readings)
    y: Value = float(heights.mean()) if readings else NO_READINGS
    if np.isnan(heights).any():
        outside = show_coordinate(readings[np.isnan(heights).argmax()], data.column("y").axis)
        y = Undefined(tr("{column} has no value at {reading}.", column=isolated(data.axes[1].name), reading=outside))

    def missing(why: Undefined) -> Reading:
        return Reading(y, why, why, why)

    slope = slope_term(analysis)
    if isinstance(line, Undefined):
        return missing(line)
    if isinstance(y, Undefined):
        return missing(y)
    if isinstance(slope.estimate, Undefined) or not slope.estimate:
        return missing(slope.estimate if isinstance(slope.estimate, Undefined) else _LEVEL_LINE)
    pivot_x, pivot_y = pivot_of(line)
    x = representable(pivot_x + (y - pivot_y) / slope.estimate)
    if isinstance(x, Undefined):
        return missing(x)
    se, spread = line.sigma, math.sqrt(1 / len(readings) + line.leverage(np.array([x]))[0])
    se = se if isinstance(se, Undefined) else representable(se / abs(slope.estimate) * spread)
    slopes = slope.interval(analysis.level)
    doubtful = isinstance(slopes, tuple) and slopes[0] <= 0 <= slopes[1]
    interval = _MAY_BE_LEVEL if doubtful else interval_of(x, se, line.residual_df, analysis.level)
    return Reading(y, x, se, interval, not line.reach[0] <= x <= line.reach[1])


@dataclass(frozen=True)
class Calibration:
    """The x that the readings of y give, in its column's own units."""

    x: Value
    se: Value
    interval: Ends
    notes: list[str]


def calibration_of(analysis: Analysis) -> Calibration:
    found, scale = reading_of(analysis), analysis.scene.data.signed_scale("x")
    ends: Ends = (found.interval,) * 2 if isinstance(found.interval, Undefined) else found.interval
    notes = []
    if found.extrapolating:
        notes.append(tr("This x lies outside the range of the points, where the line may not hold."))
    if not scale or isinstance(found.x, Undefined):
        return Calibration(found.x, found.se, ends, notes)
    if scale.is_ambiguous:
        return Calibration(_BOTH_SIGNS, _BOTH_SIGNS, (_BOTH_SIGNS, _BOTH_SIGNS), notes)

    def value(own: float) -> Value:
        return own if math.isfinite(own) else OUT_OF_RANGE if scale.kind in ("ln", "log10") else _NO_WAY_BACK

    x, se = scale.inverse([found.x]), found.se
    if isinstance(found.interval, tuple):
        low, high = band_mapped_back(scale, *np.array([[found.x], *zip(found.interval)]))
        ends = value(low.item()), value(high.item())
    if isinstance(se, float):
        with np.errstate(all="ignore"):
            se = value((se / np.abs(FUNCTIONS[scale.kind].derivative(x))).item())
    if scale.kind != "none":
        notes.append(tr("The standard error is carried back from x's scale to first order."))
    return Calibration(value(x.item()), se, ends, notes)
