"""Carrying the coefficients' errors through a formula, to first order.

The standard error is √(gᵀVg) for the gradient g. Far from x = 0 the covariance V is nearly singular, and that sum loses
its digits. So V is never formed: with V = σ²LLᵀ, the error is σ times the length of gᵀL.
"""

import math
import operator
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from core.base.arrays import EPSILON
from core.base.language import tr
from core.base.undefined import Undefined, Value, representable
from core.fitting.fit import Fit
from core.fitting.terms import Term
from core.formulas.arithmetic import FLOATS
from core.formulas.formula import FUNCTIONS, Arithmetic, Formula

LOST_DIGITS = Undefined(
    tr(
        "x is so far from 0 that this formula loses its digits. Use the centred coefficients, such as {key}.",
        key="centred.slope",
    )
)
_NOT_SMOOTH = Undefined(
    tr("The formula has a corner or is infinitely steep here, so no error can be carried through it.")
)
_MOST_ROUNDING = 1e-3
"""Rounding may reach this share of a standard error, whose first two digits are shown."""

Tracked = Any
"""A float, or a number of the `uncertainties` package, which knows its derivative by each coefficient."""


class FittedCoefficient(NamedTuple):
    fit: Fit
    term: Term
    known_sigma: float | None = None
    """In a weighted fit, this is the σ that the error bars claim."""


@cache
def _arithmetic() -> Arithmetic:
    from uncertainties import umath  # Most runs derive no number, so they do not wait for this import.

    functions = {name: getattr(umath, "log" if name == "ln" else name) for name in FUNCTIONS if name != "abs"}
    return {**FLOATS, **functions, "^": operator.pow, "abs": _absolute}


def _absolute(number: Tracked) -> Tracked:
    if isinstance(number, float):
        return abs(number)
    return number * (math.copysign(1.0, number.nominal_value) if number.nominal_value else math.nan)


def tracked(value: float, coefficient: FittedCoefficient) -> Tracked:
    from uncertainties import ufloat

    return ufloat(value, 1.0, tag=coefficient)  # Only its derivatives are read, so the 1 plays no part.


def carried_through(formula: Formula, inputs: Mapping[str, Tracked]) -> Tracked | Undefined:
    """Works out a formula that is known to have a value, keeping track of its derivatives."""
    try:
        result = formula.evaluate(inputs, _arithmetic())
        return result if all(map(math.isfinite, result.derivatives.values())) else _NOT_SMOOTH
    except (ArithmeticError, ValueError):
        return _NOT_SMOOTH


def _spreads(result: Tracked) -> list[tuple[FittedCoefficient, float]] | Undefined:
    """Returns a coefficient of each fit that the result uses, with the error that the fit would add if σ were 1."""
    parts: dict[Fit, list[tuple[FittedCoefficient, list[float]]]] = {}
    for variable, derivative in result.derivatives.items():
        coefficient: FittedCoefficient = variable.tag
        vector = [derivative * part for part in coefficient.term.error_parts.tolist()]
        parts.setdefault(coefficient.fit, []).append((coefficient, vector))
    spreads = []
    for of_fit in parts.values():
        vectors = [vector for _, vector in of_fit]
        spread = math.hypot(*map(sum, zip(*vectors, strict=True)))
        if EPSILON * sum(math.hypot(*vector) for vector in vectors) > _MOST_ROUNDING * spread:
            return LOST_DIGITS
        spreads.append((of_fit[0][0], spread))
    return spreads


def standard_errors(result: Tracked) -> tuple[Value, Value]:
    """Returns the error from the scatter, and the one from any error bars. Different fits count as independent."""
    if isinstance(spreads := _spreads(result), Undefined):
        return spreads, spreads
    known = representable(math.hypot(*((each.known_sigma or 0.0) * spread for each, spread in spreads)))
    errors = []
    for coefficient, spread in spreads:
        if isinstance(sigma := coefficient.fit.sigma, Undefined):
            return sigma, known
        errors.append(sigma * spread)
    error = math.hypot(*errors)
    rounding = EPSILON * sum(abs(slope * each.nominal_value) for each, slope in result.derivatives.items())
    if error and rounding > max(error / 100, abs(result.nominal_value) * _MOST_ROUNDING / 10):
        return LOST_DIGITS, LOST_DIGITS
    return representable(error), known
