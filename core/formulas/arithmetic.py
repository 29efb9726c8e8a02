"""Working a formula out for single numbers, and for arrays."""

import math
import operator
from collections.abc import Mapping

import numpy as np

from core.base.arrays import Floats
from core.base.language import tr
from core.base.limits import MAX_VALUE
from core.base.undefined import OUT_OF_RANGE, Undefined, Value, representable
from core.formulas.formula import Arithmetic, Formula

DIVIDES_BY_ZERO = Undefined(tr("The formula divides by zero."))
OUTSIDE_DOMAIN = Undefined(tr("The formula takes a logarithm, a root or a power that does not exist."))

FLOATS: Arithmetic = {
    "number": float,
    "negate": operator.neg,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "ln": math.log,
    "log10": math.log10,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "abs": abs,
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
    "radians": math.radians,
}


def evaluate_number(formula: Formula, values: Mapping[str, float]) -> Value:
    try:
        return representable(formula.evaluate({name: float(values[name]) for name in formula.names}, FLOATS))
    except ZeroDivisionError:
        return DIVIDES_BY_ZERO
    except OverflowError:
        return OUT_OF_RANGE
    except ValueError:
        return OUTSIDE_DOMAIN


def _blank_unless_finite(result: Floats, *operands: Floats) -> Floats:
    """Keeps a step from hiding a value that does not exist, as 1/∞, exp(−∞) and NaN⁰ would."""
    for operand in operands:
        if not (finite := np.isfinite(operand)).all():
            result = np.where(finite, result, np.nan)
    return result


_ARRAYS: Arithmetic = {
    **FLOATS,
    "number": np.float64,
    "/": lambda top, bottom: _blank_unless_finite(top / bottom, bottom),
    "^": lambda base, power: _blank_unless_finite(base**power, base, power),
    "exp": lambda power: _blank_unless_finite(np.exp(power), power),
    "ln": np.log,
    "log10": np.log10,
    "sqrt": np.sqrt,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "radians": np.radians,
}


def evaluate_arrays(formula: Formula, values: Mapping[str, Floats], length: int) -> Floats:
    """Returns a new array, which is NaN where an input is, or where the result does not exist or is too large."""
    with np.errstate(all="ignore"):
        result = np.add(formula.evaluate(values, _ARRAYS), 0.0, out=np.empty(length))  # Adding 0 turns −0 into 0.
        result[~(np.abs(result) <= MAX_VALUE)] = np.nan
    return result
