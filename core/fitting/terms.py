"""A fit's coefficients in powers of x, with their standard errors, tests and intervals."""

import math
from dataclasses import dataclass
from decimal import Decimal, localcontext
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats
from core.distributions import t_critical, two_sided_p
from core.fitting.basis import powers_of
from core.fitting.fit import Fit
from core.undefined import OUT_OF_RANGE, Undefined, Value, representable

REFINE_UP_TO = 6_000
"""The most points × coefficients for which refinement is quick enough to follow every edit."""


def _decimals(values: Floats) -> NDArray[Any]:
    return np.array(list(map(Decimal, values.ravel().tolist()))).reshape(values.shape)


@dataclass(frozen=True)
class Term:
    power: int
    estimate: Value
    standard_error: Value
    df: int
    noiseless: Undefined | None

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
        return t if isinstance(t, Undefined) else representable(two_sided_p(t, self.df), nonzero=True)

    @property
    def interval(self) -> tuple[float, float] | Undefined:
        return interval_of(self.estimate, self.standard_error, self.df)


def interval_of(estimate: Value, standard_error: Value, df: int) -> tuple[float, float] | Undefined:
    """The 95% confidence interval."""
    if isinstance(estimate, Undefined):
        return estimate
    if isinstance(standard_error, Undefined):
        return standard_error
    reach = t_critical(df) * standard_error
    furthest = representable(abs(estimate) + reach)
    return furthest if isinstance(furthest, Undefined) else (estimate - reach, estimate + reach)


def terms_of(fit: Fit, origin: float = 0.0, refine: bool = False) -> tuple[Term, ...]:
    """The curve in rising powers of (x − origin). With no intercept, power 0 is there only off the origin."""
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
    in_u = powers_of(fit.recurrence)
    change = _change_of_variable(fit, origin, exponent, float)
    in_v = change @ in_u
    estimates = in_v @ fit.effects
    estimates[0] += fit.level
    if refine and np.isfinite(in_v).all() and (refined := _refined(fit, in_u, origin, exponent)) is not None:
        estimates = refined
    spreads = np.hypot.reduce(np.abs(in_v), axis=1)

    # |v| ≤ 1, so dropping a term moves the curve by no more than its size.
    invisible = 2 * fit.rounding + 1e-11 * fit.root_tss / math.sqrt(fit.n)
    estimates[np.abs(estimates) <= np.minimum(2 * fit.rounding * math.sqrt(fit.n) * spreads, invisible)] = 0.0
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
        )
        for power in range(not fit.model.intercept and origin == 0, fit.model.degree + 1)
    )


def _change_of_variable(fit: Fit, origin: float, exponent: int, number: type[Any]) -> NDArray[Any]:
    """Column j holds the fit's uʲ (times its factor x, with no intercept) in powers of v."""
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


def _refined(fit: Fit, in_u: Floats, origin: float, exponent: int) -> Floats | None:
    """Iterative refinement with Xᵀe in 75 digits, which rounds to the exact answer. None if it does not converge."""
    with localcontext(prec=75):
        x, y = _decimals(fit.rows.x), _decimals(fit.rows.y) - Decimal(fit.level)
        u = (x - Decimal(fit.centre)) * Decimal(2) ** -fit.x_exponent
        design = [np.full(fit.n, Decimal(1)) if fit.model.intercept else x * Decimal(2) ** -fit.factor_exponent]
        for _ in range(fit.model.terms - 1):
            design.append(design[-1] * u)
        powers, basis = np.array(design), _decimals(in_u)
        coefficients = basis @ _decimals(fit.effects)
        sizes = []
        for _ in range(2):
            step = basis.T @ (powers @ (y - coefficients @ powers))
            coefficients += basis @ step
            sizes.append(max(abs(step)))
        if sizes[1] > sizes[0] / 100 + Decimal(fit.rounding) / 10**20:
            return None
        exact = _change_of_variable(fit, origin, exponent, Decimal) @ coefficients
        exact[0] += Decimal(fit.level)
        return np.array(exact, dtype=np.float64)
