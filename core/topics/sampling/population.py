"""These are the values of the whole population, which a sample's estimates are set beside."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from core.base.arrays import Floats, norm
from core.base.language import tr
from core.base.undefined import Undefined, Value, representable, squared
from core.document.truth import Truth
from core.fitting.fit import Fit, NoFit, fit_points, fit_rows
from core.fitting.model import Model
from core.fitting.rows import Rows
from core.fitting.simpson import spread_of
from core.fitting.terms import terms_of

_PANELS, _NODES = 64, 32


def _curve_only(truth: Truth) -> Truth:
    """Resets whatever cannot change the curve or its range, so that truths with one curve share cached results."""
    return replace(truth, sigma=0.0, noise="gaussian", seed=0, n=1, redraw_x=False)


@lru_cache(maxsize=4)
def _quadrature(truth: Truth) -> Rows:
    jump = [truth.parameters[2]] if truth.shape == "step" and truth.low < truth.parameters[2] < truth.high else []
    edges = np.unique(np.append(np.linspace(truth.low, truth.high, _PANELS + 1), jump))
    nodes, weights = np.polynomial.legendre.leggauss(_NODES)
    widths = np.diff(edges)[:, None]
    x, weight = (edges[:-1, None] + widths * (nodes + 1) / 2).ravel(), (widths * weights).ravel()
    return Rows(x, truth.mean(x), weight * (len(x) / weight.sum()), np.zeros(len(x)), len(x))


def population(truth: Truth) -> Rows:
    """Returns weighted points that stand for X uniform over its range, with Y = r(X). They are a quadrature rule."""
    return _quadrature(_curve_only(truth))


@dataclass(frozen=True)
class PopulationMoments:
    mean_x: Value
    mean_y: Value
    covariance: Value
    variance: Value
    ratio: Value


def moments_of(rows: Rows) -> PopulationMoments:
    """The covariance and the variance divide by n. In their ratio, the divisor cancels."""
    if not rows.n:
        return PopulationMoments(*[Undefined(tr("There are no points."))] * 5)
    spread = spread_of(rows)
    deviation, slope = spread.root_sxx / math.sqrt(rows.n), spread.slope
    covariance = (
        representable(slope * deviation * deviation) if isinstance(slope, float) else slope if deviation else 0.0
    )
    mean_x = 0.0 if abs(spread.mean_x) < 1e-14 * deviation else spread.mean_x
    mean_y = 0.0 if abs(spread.mean_y) < 1e-14 * np.abs(rows.y).max() else spread.mean_y
    return PopulationMoments(mean_x, mean_y, covariance, squared(deviation), slope)


@lru_cache(maxsize=4)
def population_moments(truth: Truth) -> PopulationMoments:
    return moments_of(population(truth))


@dataclass(frozen=True, eq=False)
class Target:
    """These are the values that a model's fitted coefficients aim at."""

    coefficients: dict[int, Value]
    holds_truth: bool
    """If the model cannot hold the truth, the coefficients are those of its best approximation."""
    best: Fit | NoFit


@lru_cache(maxsize=8)
def target_of(truth: Truth, model: Model) -> Target:
    return _target(_curve_only(truth), None if truth.redraw_x else truth.n, model)


@lru_cache(maxsize=8)
def _target(truth: Truth, fixed_n: int | None, model: Model) -> Target:
    best = fit_rows(_quadrature(truth), model)
    holds = isinstance(best, Fit) and best.root_rss <= 1e-10 * best.root_tss
    if truth.is_polynomial and not truth.origin:
        known = dict(enumerate(truth.parameters))
        powers = model.powers
        if not any(value for power, value in known.items() if power not in powers):
            return Target({power: known.get(power, 0.0) for power in powers}, True, best)
    if not holds and fixed_n is not None:
        x = np.linspace(truth.low, truth.high, min(fixed_n, 50_000))
        best = fit_points(x, truth.mean(x), model)
    if isinstance(best, NoFit):
        return Target(dict.fromkeys(model.powers, best), holds, best)
    return Target({term.power: term.estimate for term in terms_of(best)}, holds, best)


def noise_sum(truth: Truth, x: Floats, y: Floats) -> Value:
    """Returns Σε², the sum of the squared distances from the true curve."""
    return squared(norm(y - truth.mean(x)))
