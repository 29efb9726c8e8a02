"""Values that do not exist, each of which carries the reason why."""

import math
import sys
from dataclasses import dataclass

from core.base.language import tr


@dataclass(frozen=True)
class Undefined:
    reason: str


Value = float | Undefined

OUT_OF_RANGE = Undefined(tr("It is too large or too small for the computer's numbers."))
VANISHING_P = Undefined(tr("It is too small for the computer's numbers."))
"""A p-value that underflowed. It has no digits, but can still be shown as less than some bound."""


def representable(value: float, nonzero: bool = False) -> Value:
    """Returns the value, or OUT_OF_RANGE if it overflowed, or underflowed although it is known to be `nonzero`."""
    if not math.isfinite(value) or (nonzero and abs(value) < sys.float_info.min):
        return OUT_OF_RANGE
    return float(value) + 0.0


def p_value(tail: float) -> Value:
    return VANISHING_P if tail < sys.float_info.min else representable(tail)


def short_of_one(share: float) -> float:
    """Keeps a share below 1. It is for a share that is known to be imperfect, but may have rounded to 1."""
    return min(share, math.nextafter(1.0, 0.0))


def squared(root: float) -> Value:
    return representable(root * root, nonzero=root != 0)
