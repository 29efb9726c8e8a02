"""The fit at a chosen x, in the columns' own units."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Curve, Floats
from core.base.axis import Axis
from core.base.bidi import isolated
from core.base.language import tr
from core.base.lazy import cached_property
from core.base.limits import MAX_VALUE
from core.base.numbers import show_coordinate, show_on_axis
from core.base.undefined import OUT_OF_RANGE, Undefined, Value
from core.document.data import Data
from core.document.options import X0
from core.document.places import place_of, with_place
from core.document.records import POSITIVE_ROOT
from core.document.scales import SignedScale
from core.document.scene import Scene
from core.fitting.fit import Fit, NoFit

Ends = tuple[Value, Value]
"""An interval's lower and upper ends. Either may be undefined alone."""
MEDIAN_NOTE = tr("Mapped back from its scale, the fit estimates the median of y, not the mean.")
_NO_WAY_BACK = Undefined(tr("No value in y's own units lies there on its scale."))
_BOTH_SIGNS = Undefined(tr("y has values of both signs, so its square does not say which sign to give."))


@dataclass(frozen=True)
class Prediction:
    x: float
    y: Value
    ends: Callable[[bool], Ends]
    """Gives the band for a new point, or else for the mean. It waits to be asked, since it may have to import scipy."""
    extrapolating: bool = False

    @cached_property
    def confidence_band(self) -> Ends:
        return self.ends(False)

    @cached_property
    def prediction_band(self) -> Ends:
        return self.ends(True)

    def shown(self, value: Value, axis: Axis, digits: int = 4) -> str:
        """Formats y or an interval's end, as finely as the confidence interval calls for."""
        low, high = self.confidence_band
        spread = low if isinstance(low, Undefined) else high if isinstance(high, Undefined) else high - low
        return show_on_axis(value, axis, spread, digits)


def predicted_at(scene: Scene) -> float | None:
    """Returns the x to predict at, in its column's own units, or None until the user has chosen one."""
    return place_of(scene, X0)


def with_prediction_at(scene: Scene, x: float | None) -> Scene:
    return X0.set(scene, ()) if x is None else with_place(scene, X0, x)


def estimates_median(scene: Scene) -> bool:
    """Says whether the fit estimates the median of y once it is mapped back to y's own units."""
    return scene.data.scale("y").kind != "none"


def band_mapped_back(scale: SignedScale, middle: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """Returns a band's lower and upper ends in the column's own units, with NaN where there is none."""
    if scale.kind != "reciprocal":
        return (
            (scale.inverse(high), scale.inverse(low)) if scale.sign < 0 else (scale.inverse(low), scale.inverse(high))
        )
    # The order turns over, and an end beyond the pole belongs to the other branch.
    side = np.sign(middle + scale.centre)
    lower, upper = (np.where(np.sign(end + scale.centre) == side, scale.inverse(end), np.nan) for end in (high, low))
    return lower, upper


def _on_x_scale(data: Data, x: float) -> Floats | Undefined:
    """Returns x on its scale, or the reason why it has no place there."""
    if np.isnan((at := data.scale("x").forward([x]))[0]):
        return Undefined(
            tr(
                "{formula} has no value at {value}.",
                formula=isolated(data.axes[0].name),
                value=show_coordinate(x, data.column("x").axis),
            )
        )
    return at


def _value(scale: SignedScale, own: Floats) -> Value:
    if scale.is_ambiguous:
        return _BOTH_SIGNS
    missing = _NO_WAY_BACK if scale.kind in ("sqrt", "square", "reciprocal") else OUT_OF_RANGE
    return float(own[0]) + 0.0 if math.isfinite(own[0]) else missing


def _mapped_back(scale: SignedScale, height: Floats) -> Value:
    return _value(scale, scale.inverse(height) if scale else height)


def in_own_units(curve: Curve, data: Data, x: float) -> Value:
    """Returns the height at x of a curve that was fitted on the scales. Both are in the columns' own units."""
    if isinstance(at := _on_x_scale(data, x), Undefined):
        return at
    return _mapped_back(data.signed_scale("y"), curve(at))


def band_to_fill(scale: SignedScale, middle: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """Returns a band in the column's own units. Where an end is undefined, it runs on as far as the scale does."""
    if scale.kind == "reciprocal":
        lower, upper = band_mapped_back(scale, middle, low, high)
        return np.nan_to_num(lower, nan=-MAX_VALUE), np.nan_to_num(upper, nan=MAX_VALUE)
    reach = scale.forward([-MAX_VALUE / 2, 0.0, 1e-300, math.sqrt(MAX_VALUE) / 2, MAX_VALUE / 2])
    least, most = np.nanmin(reach), np.nanmax(reach)
    return band_mapped_back(scale, middle, low.clip(least, most), high.clip(least, most))


def prediction_of(analysis: Analysis, x: float, fit: Fit | NoFit | None = None) -> Prediction:
    """Predicts from that fit, or else from the fit to all the points. The intervals are at the scene's level."""
    fit, data = fit or analysis.fit, analysis.scene.data
    at, scale = _on_x_scale(data, x), data.signed_scale("y")
    if POSITIVE_ROOT.of(analysis.scene):
        scale = replace(scale, sign=1.0)
    if not isinstance(fit, Fit):
        return Prediction(x, fit, lambda _: (fit, fit))
    if isinstance(at, Undefined):
        return Prediction(x, at, lambda _: (at, at))

    def ends(prediction: bool) -> Ends:
        band = fit.band(at, analysis.level, prediction)
        if isinstance(band, Undefined):
            return band, band
        low, high = band_mapped_back(scale, fit.curve(at), *band) if scale else band
        return _value(scale, low), _value(scale, high)

    y = _mapped_back(scale, fit.curve(at))
    return Prediction(x, y, ends, not fit.reach[0] <= at[0] <= fit.reach[1])
