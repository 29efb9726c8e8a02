"""The least-squares curve and the numbers that describe it as a whole."""

import math
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import EPSILON, Floats, Ints, exponent_of, norm
from core.base.language import tr, trn
from core.base.lazy import cached_property
from core.base.undefined import Undefined, Value, representable, short_of_one, squared
from core.fitting.basis import arnoldi, interpolate, pivots
from core.fitting.distributions import t_critical
from core.fitting.graded import NodalFit
from core.fitting.model import Model
from core.fitting.rows import DWARFED, Rows

_SMALLEST_STEP = 1e-11
"""A basis vector errs by about ε = 2e-16 over its step, so this leaves five digits: one more than the card shows."""
_FAR_STEP = 1e-6
"""Below this the basis has fewer than ten digits, too few to turn it into powers of x."""
_Y_ROUNDINGS = 4
"""How often y is rounded on its way to a residual.

It is rounded when it is read, has the level subtracted, is weighted and has its fit subtracted. Each term adds one
more.
"""
_X_ROUNDINGS = 4
"""An x is off by ε·|x| / 2, or ε·|x| / range in half-ranges, over which a curve rises by up to about 4 times its
spread for each degree."""
_MOST_X_LEVERAGE = 1e9
"""A cap on |x| / range in the bound on rounding.

Without it, x that agree in more than 9 digits, as timestamps do, would let residuals above 1e-6 of y's spread pass for
rounding. Those count as noise.
"""
_WORST_POINT = 4
"""Rounding may gather in one point, up to √n times the typical error; this is the margin on that."""
NO_SPARE_POINTS = Undefined(tr("The curve uses up every point, so none is left to measure the noise."))
NO_NOISE = Undefined(tr("Every point lies exactly on the curve, so there is no noise to compare with."))


@dataclass(frozen=True)
class NoFit(Undefined):
    workable_degree: int | None = None
    """The highest degree that these points do allow."""


def fit_rows(rows: Rows, model: Model) -> "Fit | NoFit":
    """Returns the fit of the model to these rows, which is computed once and then cached on them."""
    if model not in rows.memo:
        rows.memo[model] = _fit(rows, model)
    fit: Fit | NoFit = rows.memo[model]
    return fit


def fit_points(x: Floats, y: Floats, model: Model) -> "Fit | NoFit":
    return _fit(Rows.of(x, y), model)


def distinct_x(x: Floats, intercept: bool) -> int:
    """Returns how many coefficients these x can determine."""
    return _count_distinct(np.sort(x if intercept else x[x != 0]))


def _count_distinct(ordered: Floats) -> int:
    return int(np.count_nonzero(ordered[1:] != ordered[:-1])) + bool(len(ordered))


def _fit(rows: Rows, model: Model) -> "Fit | NoFit":
    ordered = np.sort(rows.x if model.intercept else rows.x[rows.x != 0])
    available = _count_distinct(ordered)
    if available < model.terms:
        return _no_fit(rows.n, available, model)
    centre = float(ordered[len(ordered) // 2])
    if len(rows.x) < rows.n:  # Use the median point, since the median stand-in row could be a few far points.
        order = rows.x.argsort()
        centre = float(rows.x[order[rows.count[order].cumsum().searchsorted(rows.n / 2)]])
    resolved = _count_distinct(ordered - centre)
    if resolved >= model.terms:
        # The fit gets a copy of the rows, so that it and their memo do not keep each other alive.
        fit = Fit(replace(rows), model, centre, available)
        steps = fit.recurrence.diagonal()[1:].tolist()
        resolved = 1 + next((j for j, step in enumerate(steps) if step < _SMALLEST_STEP), len(steps))
        if resolved == model.terms:
            fit.solve()
            return _too_large(rows, model) if fit.graded and fit.graded.swamped else fit
    return NoFit(
        tr("Against the whole range of x, some values are too close together for this degree."),
        resolved - model.intercept,
    )


def _too_large(rows: Rows, model: Model) -> NoFit:
    lower = _fit(rows, replace(model, degree=model.degree - 1)) if model.terms > 1 else NoFit("")
    workable = lower.workable_degree if isinstance(lower, NoFit) else lower.model.degree
    return NoFit(tr("Some y are so large that their last digits would outweigh the other points."), workable)


def _points_needed(model: Model) -> str:
    if model.degree == 0:
        return tr("A constant needs 1 point.")
    if model.degree == 1 and model.intercept:
        return tr("A line needs 2 points with different x.")
    if model.degree == 1:
        return tr("A line needs 1 point with non-zero x.")
    if model.intercept:
        return trn(
            "Degree {degree} needs {count} point with different x.",
            "Degree {degree} needs {count} points with different x.",
            model.terms,
            degree=model.degree,
        )
    return trn(
        "Degree {degree} needs {count} point with different non-zero x.",
        "Degree {degree} needs {count} points with different non-zero x.",
        model.terms,
        degree=model.degree,
    )


def _points_given(n: int, available: int, intercept: bool) -> str:
    if n == 0:
        # Translators: this follows a sentence such as "A line needs 2 points with different x."
        return tr("There are none yet.")
    if n == available:
        # Translators: this counts points, after a sentence such as "A line needs 2 points with different x."
        return trn("There is {count}.", "There are {count}.", n)
    if intercept:
        # Translators: "These" are the points.
        return trn("These have {count} x value.", "These have {count} x values.", available)
    # Translators: "These" are the points.
    return trn("These have {count} non-zero x value.", "These have {count} non-zero x values.", available)


def _no_fit(n: int, available: int, model: Model) -> NoFit:
    reason = f"{_points_needed(model)} {_points_given(n, available, model.intercept)}"
    return NoFit(reason, available - model.intercept if available else None)


class Fit:
    """A least-squares fit, made by `fit_rows` or `fit_points`.

    Sums of squares are held as their square roots, which cannot overflow.
    """

    def __init__(self, rows: Rows, model: Model, centre: float, distinct: int) -> None:
        self.rows, self.model, self.centre, self.distinct = rows, model, centre, distinct
        self.n = rows.n
        self.residual_df = rows.n - model.terms
        self.x_exponent = math.frexp(max(abs(end - centre) for end in rows.reach))[1]
        self.u = np.ldexp((rows.x - centre) + rows.x_remainder, -self.x_exponent)
        self._root_count = np.sqrt(rows.count)
        # With no intercept every basis polynomial has a factor x.
        self.factor_exponent = 0 if model.intercept else exponent_of(rows.x)
        start = self._times_factor(self._root_count, rows.x + rows.x_remainder)
        self.basis, self.recurrence = arnoldi(self.u, start, model.terms)

    def solve(self) -> None:
        """Computes the curve and its sums of squares. Call it only once the basis has been found sound."""
        rows, model = self.rows, self.model
        anchor = rows.y[rows.count.argmax()]  # A row of next to no weight may lie far from the rest.
        self.level = float(anchor + (rows.y - anchor) @ rows.count / rows.n) if model.intercept else 0.0
        left = self._root_count * (rows.y - self.level)
        self.effects = np.zeros(model.terms)
        """The coordinates of y − level in the orthonormal basis."""
        for _ in range(2):
            step = self.basis @ left
            left -= step @ self.basis
            self.effects += step
        root_rss = math.hypot(norm(left), rows.root_rss_inside)
        self.rounding = self._rounding_error(math.hypot(root_rss, *self.effects.tolist()) / math.sqrt(self.n))
        """How far rounding alone can put a point from the curve."""
        negligible = self.rounding * math.sqrt(self.n)
        self.root_rss = root_rss if self.residual_df and root_rss > negligible else 0.0
        # Small y lose nothing if the curve misses them by far more, as it does the zeros among counts.
        lost = (
            rows.dwarfed is not None
            and np.median(np.abs(left / self._root_count)[rows.dwarfed]) < DWARFED * np.abs(rows.y).max()
        )
        far = model.degree and (lost or self.recurrence.diagonal().min() < _FAR_STEP)
        self.graded = self._graded() if far else None
        """A more exact curve and residuals than `effects` and `rounding` allow, or None if the data need none."""
        if self.graded and self.residual_df:
            self.root_rss = self.graded.root_rss
        explained = math.hypot(*self.effects[int(model.intercept) :])
        self.root_explained = explained if explained > negligible else 0.0
        self.root_tss = math.hypot(self.root_rss, self.root_explained)

    @property
    def reach(self) -> tuple[float, float]:
        """The least and greatest x of the points."""
        return self.rows.reach

    def _times_factor(self, values: Floats, x: Floats) -> Floats:
        return values if self.model.intercept else values * np.ldexp(x, -self.factor_exponent)

    def _rounding_error(self, y_spread: float) -> float:
        low, high = self.reach
        leverage = 0.0 if self.rows.x_extent.exact else min(max(-low, high) / (high - low), _MOST_X_LEVERAGE)
        roundings = _Y_ROUNDINGS + self.model.terms + _X_ROUNDINGS * self.model.degree * leverage
        return EPSILON * (abs(self.level) + y_spread * roundings)

    def _graded(self) -> NodalFit:
        x = self.rows.x
        x_size = 0.0 if self.rows.x_extent.exact else np.ldexp(np.abs(x), -self.x_exponent)
        moved = EPSILON * (np.abs(self.u) + x_size)
        return NodalFit(self.rows, self.u, self._factor(x + self.rows.x_remainder), self._pivots, moved)

    def _factor(self, x: Floats) -> Floats:
        return self._times_factor(np.ones(len(x)), x)

    def _u_at(self, x: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return np.ldexp(x - self.centre, -self.x_exponent)

    @cached_property
    def _pivots(self) -> Ints:
        return pivots(self.basis)

    @property
    def nodes(self) -> Floats:
        """One x for each coefficient, through which the curve can be interpolated without losing digits."""
        return self.rows.x[self._pivots]

    @cached_property
    def _nodes(self) -> tuple[Floats, Floats]:
        """The nodes in u, and the basis polynomials' values there."""
        rows = self._pivots
        weighted = self._times_factor(self._root_count[rows], self.nodes + self.rows.x_remainder[rows])
        return self.u[rows], self.basis[:, rows] / weighted

    def _evaluate(self, node_values: Floats, x: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return self._times_factor(interpolate(self._nodes[0], node_values, self._u_at(x)), x)

    def basis_at(self, x: Floats) -> Floats:
        """Returns the orthonormal polynomials at x, one per row. The first j of them span the fit with j terms."""
        return self._evaluate(self._nodes[1], x)

    def curve(self, x: Floats) -> Floats:
        """Returns ŷ at x, which is not finite where it overflows."""
        if self.root_explained == 0:
            return np.full(len(x), self.level)
        if self.graded:
            return self._evaluate((self.graded.y + self.graded.lift) / self.graded.factor, x)
        return self.level + self._evaluate(self.effects @ self._nodes[1], x)

    def at(self, x: float) -> Value:
        return representable(self.curve(np.array([x]))[0])

    def residuals(self, x: Floats, y: Floats) -> Floats:
        if self.graded:
            return self.graded.residuals(self._u_at(x), self._factor(x), y)
        residuals = (y - self.level) - self._evaluate(self.effects @ self._nodes[1], x)
        residuals[np.abs(residuals) <= self.rounding * (1 if self.root_rss else _WORST_POINT * math.sqrt(self.n))] = 0.0
        return residuals

    def leverage(self, x: Floats) -> Floats:
        """Returns Var(ŷ) / σ² at x."""
        pieces = (self.basis_at(x[start : start + 50_000]) for start in range(0, len(x) or 1, 50_000))
        with np.errstate(all="ignore"):
            return np.concatenate([(piece * piece).sum(axis=0) for piece in pieces])

    def band(self, x: Floats, level: float = 0.95, prediction: bool = False) -> tuple[Floats, Floats] | Undefined:
        """Returns the confidence interval of the mean at x or, with `prediction`, the interval for a new point."""
        if isinstance(self.sigma, Undefined):
            return self.sigma
        with np.errstate(all="ignore"):
            reach = t_critical(self.residual_df, level) * self.sigma * np.sqrt(self.leverage(x) + prediction)
            middle = self.curve(x)
            return middle - reach, middle + reach

    @property
    def rss(self) -> Value:
        return squared(self.root_rss)

    @property
    def explained(self) -> Value:
        return squared(self.root_explained)

    @property
    def tss(self) -> Value:
        return squared(self.root_tss)

    @property
    def sigma(self) -> Value:
        return self.root_rss / math.sqrt(self.residual_df) if self.residual_df else NO_SPARE_POINTS

    @property
    def sigma_mle(self) -> float:
        return self.root_rss / math.sqrt(self.n)

    @property
    def sigma2_unbiased(self) -> Value:
        return self.sigma if isinstance(self.sigma, Undefined) else squared(self.sigma)

    @property
    def sigma2_mle(self) -> Value:
        return squared(self.sigma_mle)

    def _share(self, share: float) -> float:
        return short_of_one(share) if self.root_rss else share

    @property
    def r_squared(self) -> Value:
        if self.root_tss == 0:
            return Undefined(tr("y does not vary, so there is nothing to explain."))
        return self._share((self.root_explained / self.root_tss) ** 2)

    @property
    def adjusted_r_squared(self) -> Value:
        if isinstance(self.r_squared, Undefined):
            return self.r_squared
        if not self.residual_df:
            return NO_SPARE_POINTS
        return self._share(
            1 - (self.root_rss / self.root_tss) ** 2 * (self.n - self.model.intercept) / self.residual_df
        )

    @property
    def r(self) -> Value:
        if self.model.degree != 1 or not self.model.intercept:
            return Undefined(tr("Pearson's r describes a straight line with an intercept."))
        if isinstance(self.r_squared, Undefined):
            return self.r_squared
        return math.copysign(self._share(self.root_explained / self.root_tss), self.effects[1]) + 0.0

    @property
    def noiseless(self) -> Undefined | None:
        """The reason why nothing can be measured against the noise, or None if there is noise."""
        return None if self.root_rss else NO_NOISE if self.residual_df else NO_SPARE_POINTS

    @property
    def log_likelihood(self) -> Value:
        return self.noiseless or -self.n * (math.log(self.root_rss) + math.log(2 * math.pi * math.e / self.n) / 2)

    def _criterion(self, penalty: float) -> Value:
        likelihood = self.log_likelihood
        return likelihood if isinstance(likelihood, Undefined) else penalty * (self.model.terms + 1) - 2 * likelihood

    @property
    def aic(self) -> Value:
        return self._criterion(2.0)

    @property
    def bic(self) -> Value:
        return self._criterion(math.log(self.n))

    @property
    def f_statistic(self) -> Value:
        if self.model.degree == 0:
            return Undefined(tr("A constant has no terms to test."))
        return self.noiseless or squared(
            self.root_explained / self.root_rss * math.sqrt(self.residual_df / self.model.degree)
        )
