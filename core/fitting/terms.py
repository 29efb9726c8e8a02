"""A fit's coefficients in powers of x, with their standard errors, tests and intervals."""

import math
from dataclasses import dataclass, field
from decimal import Decimal, localcontext
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.arrays import Floats
from core.base.undefined import OUT_OF_RANGE, Undefined, Value, p_value, representable
from core.fitting.basis import powers_of
from core.fitting.distributions import t_critical, two_sided_p
from core.fitting.fit import NO_SPARE_POINTS, Fit
from core.fitting.graded import NodalFit

REFINE_UP_TO = 6_000
"""The most points × coefficients for which refinement is quick enough to follow every edit."""
_DIGITS = 75


def _decimals(values: Floats) -> NDArray[Any]:
    return np.array(list(map(Decimal, values.ravel().tolist()))).reshape(values.shape)


@dataclass(frozen=True)
class Term:
    power: int
    estimate: Value
    standard_error: Value
    df: int
    noiseless: Undefined | None
    error_per_sigma: Value = NO_SPARE_POINTS
    """The standard error if σ were known to be 1."""
    error_parts: Floats = field(default_factory=lambda: np.zeros(0), compare=False)
    """That error as independent parts. Two terms' covariance is σ² times the dot product of their parts."""

    @property
    def t(self) -> Value:
        if isinstance(self.estimate, Undefined):
            return self.estimate
        if isinstance(self.standard_error, Undefined):
            return self.standard_error
        return self.noiseless or representable(self.estimate / self.standard_error)

    @property
    def p(self) -> Value:
        t = self.t
        return t if isinstance(t, Undefined) else p_value(two_sided_p(t, self.df))

    def interval(self, level: float) -> tuple[float, float] | Undefined:
        return interval_of(self.estimate, self.standard_error, self.df, level)


def interval_of(estimate: Value, standard_error: Value, df: int, level: float) -> tuple[float, float] | Undefined:
    if isinstance(estimate, Undefined):
        return estimate
    if isinstance(standard_error, Undefined):
        return standard_error
    reach = t_critical(df, level) * standard_error
    furthest = representable(abs(estimate) + reach)
    return furthest if isinstance(furthest, Undefined) else (estimate - reach, estimate + reach)


def terms_of(fit: Fit, origin: float = 0.0, refine: bool = False) -> tuple[Term, ...]:
    """Returns the coefficients of rising powers of (x − origin).

    With no intercept, power 0 is included only if the origin is not 0.
    """
    key = ("terms", origin, refine)
    if key not in fit.rows.memo:
        with np.errstate(all="ignore"):
            fit.rows.memo[key] = _terms(fit, origin, refine and fit.n == len(fit.rows.x))
    terms: tuple[Term, ...] = fit.rows.memo[key]
    return terms


def slope_of(line: Fit) -> Term:
    return terms_of(line)[-1]


def _terms(fit: Fit, origin: float, refine: bool) -> tuple[Term, ...]:
    # Work in v = (x − origin) / 2ᵉ, which lies within ±1, and scale back last.
    exponent = max(math.frexp(max(abs(end - origin) for end in fit.reach))[1], fit.x_exponent)
    estimates, parts, doubt = (
        _from_heights(fit, fit.graded, origin, exponent, refine)
        if fit.graded
        else _from_effects(fit, origin, exponent, refine)
    )
    spreads = np.hypot.reduce(np.abs(parts), axis=1)
    doubt = np.minimum(doubt, 2 * fit.rounding * math.sqrt(fit.n) * spreads)

    # |v| ≤ 1, so dropping a term moves the curve by no more than its size.
    invisible = 2 * fit.rounding + 1e-11 * fit.root_tss / math.sqrt(fit.n)
    estimates[np.abs(estimates) <= np.minimum(doubt, invisible)] = 0.0
    if fit.root_explained == 0:
        estimates[:] = 0.0
        estimates[0] = fit.level if abs(fit.level) > fit.rounding else 0.0

    def unscaled(value: float, power: int) -> Value:
        try:
            return representable(math.ldexp(value, -power * exponent), nonzero=value != 0)
        except OverflowError:
            return OUT_OF_RANGE

    sigma = fit.sigma
    return tuple(
        Term(
            power,
            unscaled(estimates[power], power),
            sigma if isinstance(sigma, Undefined) else unscaled(sigma and sigma * spreads[power], power),
            fit.residual_df,
            fit.noiseless,
            unscaled(spreads[power], power),
            np.ldexp(parts[power], -power * exponent),
        )
        for power in range(not fit.model.intercept and origin == 0, fit.model.degree + 1)
    )


def _change_of_variable(fit: Fit, origin: float, exponent: int, number: type[Any]) -> NDArray[Any]:
    """Returns a matrix whose column j holds the fit's uʲ (times x, if there is no intercept) in powers of v."""
    two = number(2)
    columns = np.full((fit.model.degree + 1, fit.model.terms), number(0))
    if fit.model.intercept:
        columns[0, 0] = number(1)
    else:
        columns[:2, 0] = number(origin) / two**fit.factor_exponent, two ** (exponent - fit.factor_exponent)
    if fit.model.terms > 1:
        shift, stretch = (number(origin) - number(fit.centre)) / two**fit.x_exponent, two ** (exponent - fit.x_exponent)
        for j in range(1, fit.model.terms):
            columns[:, j] = shift * columns[:, j - 1]
            columns[1:, j] += stretch * columns[:-1, j - 1]
    return columns


def _from_effects(fit: Fit, origin: float, exponent: int, refine: bool) -> tuple[Floats, Floats, Floats | float]:
    """Returns the coefficients in v, the parts of their errors over σ, and infinity as the bound on their rounding."""
    in_u = powers_of(fit.recurrence)
    in_v = _change_of_variable(fit, origin, exponent, float) @ in_u
    estimates = in_v @ fit.effects
    estimates[0] += fit.level
    if refine and np.isfinite(in_v).all():
        with localcontext(prec=_DIGITS):
            basis = _decimals(in_u)
            if (refined := _refined(fit, basis, basis @ _decimals(fit.effects), fit.level)) is not None:
                exact = _change_of_variable(fit, origin, exponent, Decimal) @ refined
                exact[0] += Decimal(fit.level)
                estimates = np.array(exact, dtype=np.float64)
    return estimates, in_v, math.inf


def _from_heights(
    fit: Fit, graded: NodalFit, origin: float, exponent: int, refine: bool
) -> tuple[Floats, Floats, Floats]:
    """Does as `_from_effects` for a graded fit, and bounds how far rounded heights could move each coefficient."""
    whitening = np.asarray(np.linalg.inv(np.linalg.cholesky(graded.gram)).T, np.float64)
    with localcontext(prec=2 * _DIGITS):  # y may span 100 powers of ten
        x = _decimals(fit.rows.x[graded.nodes]) + _decimals(fit.rows.x_remainder[graded.nodes])
        nodes = (x - Decimal(fit.centre)) * Decimal(2) ** -fit.x_exponent
        cardinal = np.empty((len(nodes), len(nodes)), object)
        for j, factor in enumerate(_decimals(graded.factor)):
            others = np.delete(nodes, j)
            product = np.array([1 / (factor * np.prod(nodes[j] - others))])
            for other in others:
                product = np.append(0, product) - other * np.append(product, 0)
            cardinal[:, j] = product
        in_u = cardinal @ (_decimals(graded.y) + _decimals(graded.lift))
        if refine and (refined := _refined(fit, cardinal @ _decimals(whitening), in_u, 0.0)) is not None:
            in_u = refined
        change = _change_of_variable(fit, origin, exponent, Decimal)
        estimates, in_v = np.array(change @ in_u, np.float64), np.array(change @ cardinal, np.float64)
    return estimates, in_v @ whitening, np.abs(in_v) @ graded.rounding


def _refined(fit: Fit, basis: NDArray[Any], coefficients: NDArray[Any], level: float) -> NDArray[Any] | None:
    """Refines the coefficients in decimals until they round to the exact answer. Returns None if that fails.

    The coefficients are those of y − level in powers of u, as are the columns of the orthonormal `basis`.
    """
    x, y = _decimals(fit.rows.x), _decimals(fit.rows.y) - Decimal(level)
    u = (x - Decimal(fit.centre)) * Decimal(2) ** -fit.x_exponent
    design = [np.full(fit.n, Decimal(1)) if fit.model.intercept else x * Decimal(2) ** -fit.factor_exponent]
    for _ in range(fit.model.terms - 1):
        design.append(design[-1] * u)
    powers, sizes = np.array(design), []
    for _ in range(2):
        step = basis.T @ (powers @ (y - coefficients @ powers))
        coefficients = coefficients + basis @ step
        sizes.append(max(abs(step)))
    return None if sizes[1] > sizes[0] / 100 + Decimal(fit.rounding) / 10**20 else coefficients
