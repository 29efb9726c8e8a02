"""What each point does to a fit: its residual, leverage and Cook's distance, and the fit without it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Flags, Floats, Ints, norm
from core.base.language import tr
from core.base.undefined import Undefined, Value, short_of_one, squared
from core.fitting.distributions import normal_quantiles
from core.fitting.fit import Fit, NoFit, fit_rows

NEARLY_PINNED = 1e-6
"""Where 1 − h is below this, e / (1 − h) has lost too many digits."""
LEVERAGE_ONE = Undefined(tr("A point has leverage 1: without it there is no fit to compare with."))


@dataclass(frozen=True, eq=False)
class Influence:
    """Each point's diagnostics. The arrays hold NaN where a value is undefined, and `why_undefined` says why."""

    residual: Floats
    leverage: Floats
    left_out_error: Floats
    """Each y minus its prediction by the fit to all the other points."""
    standardized: Floats
    cooks_distance: Floats
    noiseless: Undefined | None

    def why_undefined(self, row: int) -> Undefined:
        return LEVERAGE_ONE if np.isnan(self.left_out_error[row]) else self.noiseless or LEVERAGE_ONE

    @property
    def loocv_mse(self) -> Value:
        if not np.isfinite(self.left_out_error).all():
            return LEVERAGE_ONE
        return squared(norm(self.left_out_error) / math.sqrt(len(self.left_out_error)))


def influence_of(fit: Fit, x: Floats, y: Floats) -> Influence:
    """Returns the diagnostics of the points (x, y), which must be among those that were fitted."""
    residual = fit.residuals(x, y)
    leverage = fit.leverage(x)
    pinned = _alone_decides(fit, x)
    leverage[pinned] = 1.0
    room = np.where(pinned, np.nan, 1 - leverage)
    with np.errstate(all="ignore"):
        left_out = residual / room
        scaled = residual / np.sqrt(room)
        # Near leverage 1 both e and 1 − h are mostly rounding error, so take them from a refit.
        for row in np.flatnonzero(room < NEARLY_PINNED):
            others = fit_without(fit, x[row], y[row])
            if isinstance(others, Fit):
                here = slice(row, row + 1)
                room[row] = 1 / (1 + others.leverage(x[here])[0])
                left_out[row] = others.residuals(x[here], y[here])[0]
                scaled[row] = left_out[row] * math.sqrt(room[row])
                leverage[row] = short_of_one(1 - room[row])
        sigma = fit.sigma
        standardized = scaled / (sigma if isinstance(sigma, float) and sigma > 0 else np.nan)
        cooks = standardized**2 * leverage / (room * fit.model.terms)
    return Influence(residual, leverage, left_out, standardized, cooks, fit.noiseless)


def fit_without(fit: Fit, x: float, y: float) -> Fit | NoFit:
    """Returns the fit with one of its points taken away."""
    rows = fit.rows
    matches = np.flatnonzero((rows.x == x) & (rows.y == y) & (rows.count == 1))
    if not len(matches):
        return NoFit(tr("Among so many points, leaving this one out changes nothing that can be seen."))
    others = rows.take(np.arange(len(rows.x)) != matches[0])
    return fit_rows(replace(others, root_rss_inside=rows.root_rss_inside), fit.model)


def _alone_decides(fit: Fit, x: Floats) -> Flags:
    """Flags the points with leverage exactly 1: each is the only point at an x that the fit cannot do without."""
    if fit.distinct > fit.model.terms:
        return np.zeros(len(x), np.bool_)
    if fit.model.degree == 0:
        return np.full(len(x), fit.n == 1)
    values, place = np.unique(fit.rows.x, return_inverse=True)
    alone = values[np.bincount(place, fit.rows.count) == 1]
    return np.isin(x, alone if fit.model.intercept else alone[alone != 0])


def normal_scores(count: int, ranks: Ints | None = None) -> Floats:
    """Returns the expected ordered values of a standard normal sample, as R's `qqnorm` does. Ranks count from 0."""
    offset = 3 / 8 if count <= 10 else 1 / 2
    return normal_quantiles(((np.arange(count) if ranks is None else ranks) + 1 - offset) / (count + 1 - 2 * offset))
