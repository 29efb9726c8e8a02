"""The loss surface is RSS as a function of a curve's lowest coefficients, while the others stay where they are."""

import math
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, norm
from core.base.language import tr
from core.base.undefined import OUT_OF_RANGE, Undefined, Value, representable
from core.document.view import round_step, round_to_step
from core.fitting.model import Model
from core.fitting.rows import Rows
from core.fitting.simpson import spread_of
from core.topics.least_squares.own_curve import NO_POINTS, OwnCurve

_CIRCLE = np.exp(2j * np.pi * np.linspace(0, 1, 49))
_FAR = 2.5  # The mean of x is far from 0 when it is more than this many standard deviations away.


@dataclass(frozen=True, eq=False)
class Surface:
    """RSS(c) = floor² + |root · (c − best)|², over the coefficients of one or two powers of (x − origin)."""

    powers: tuple[int, ...]
    origin: float
    own: Floats
    best: Floats
    root: Floats
    floor: float
    reach: float
    """This is the data's own spread, which is a natural size for √(RSS − floor²)."""
    gradient: tuple[Value, ...]

    def contour(self, excess: float | Floats) -> Floats:
        """Returns the ellipse on which √(RSS − floor²) is `excess`, with a row for each coefficient.

        Given a column of values, it returns an ellipse for each.
        """
        (a, b), (_, d) = self.root.tolist()
        second = excess * _CIRCLE.imag / d
        return np.array([self.best[0] + (excess * _CIRCLE.real - b * second) / a, self.best[1] + second])

    @property
    def own_excess(self) -> float:
        return norm(self.root @ (self.own - self.best))

    def parabola(self, values: Floats) -> Floats:
        """Returns the RSS at those values of the only coefficient."""
        with np.errstate(over="ignore"):
            rss: Floats = np.hypot(self.floor, self.root[0, 0] * (values - self.best[0])) ** 2
        return rss

    def moved(self, curve: OwnCurve, to: tuple[float, ...]) -> OwnCurve:
        for power, now, wanted in zip(self.powers, self.own, to, strict=False):
            curve = curve.plus(wanted - now, power, self.origin)
        return curve


def surface_powers(model: Model) -> tuple[int, ...]:
    """Returns the powers of x whose coefficients are on the surface's axes."""
    return (0, 1) if model.terms > 1 and model.intercept else (0,) if model.intercept else (1,)


def surface_origin(model: Model, rows: Rows) -> float:
    """Returns the x at which the surface measures the curve's height.

    When x is far from 0 the contours would be a thin sliver, so the plot uses the line's height at the middle of the
    data instead of its intercept.
    """
    if not rows.n or surface_powers(model) != (0, 1):
        return 0.0
    spread = spread_of(rows)
    deviation = spread.root_sxx / math.sqrt(rows.n)
    is_far = 0 < _FAR * deviation < abs(spread.mean_x)
    return round_to_step(spread.mean_x, round_step(deviation / 2)) if is_far else 0.0


def surface_of(curve: OwnCurve, rows: Rows, origin: float) -> Surface | Undefined:
    model, powers = curve.model, surface_powers(curve.model)
    if not rows.n:
        return NO_POINTS
    spread, root_n = spread_of(rows), math.sqrt(rows.n)
    if powers == (0, 1) and not spread.root_sxx:
        return Undefined(tr("With a single x there is a whole valley of best lines, and no lowest point."))
    own = list(map(curve.coefficients(origin).get, powers))
    root_count = np.sqrt(rows.count)
    with np.errstate(all="ignore"):
        residual = root_count * (rows.y - curve.at(rows.x))
        design = np.array([root_count * (rows.x - origin) ** power for power in powers])
        if not design.any():
            return Undefined(tr("Every x is 0, so the slope changes nothing."))
        directions, root = np.linalg.qr(design.T)
        along = directions.T @ residual
        negligible = 1e-12 * norm(root_count * rows.y)
        along[np.abs(along) <= min(negligible, 1e-6 * norm(residual) + negligible / 100)] = 0.0
        if not (all(isinstance(value, float) for value in own) and np.isfinite(along).all() and root.diagonal().all()):
            return OUT_OF_RANGE
        best = np.array(own, np.float64) + np.linalg.solve(root, along)
        if not np.isfinite(best).all():
            return OUT_OF_RANGE
        gradient = tuple(representable(value) for value in -2 * root.T @ along)
    floor = math.hypot(norm(residual - directions @ along), rows.root_rss_inside)
    level = spread.mean_y if model.intercept else 0.0
    reach = math.hypot(norm(root_count * (rows.y - level)), rows.root_rss_inside) or root_n * (abs(level) or 1.0)
    return Surface(powers, origin, np.array(own, np.float64), best, root, floor, reach, gradient)
