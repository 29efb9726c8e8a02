"""Array types and the few numeric helpers that every module needs."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.base.language import tr
from core.base.limits import MAX_VALUE, RefusedError

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Curve = Callable[[Floats], Floats]

EPSILON = 2.0**-52


def exponent_of(values: Floats) -> int:
    """Returns the exponent of the power of two that brings the values within ±1. Scaling by it is exact."""
    return math.frexp(float(np.abs(values).max(initial=0.0)))[1]


def norm(values: Floats) -> float:
    """Returns √Σv², even where the squares would overflow or underflow."""
    squares = float(np.vdot(values, values))
    if 1e-280 < squares < 1e280:
        return math.sqrt(squares)
    exponent = exponent_of(values)
    scaled = np.ldexp(values, -exponent)
    with np.errstate(over="ignore"):
        return float(np.ldexp(math.sqrt(scaled @ scaled), exponent))


def golden_ratio_sequence(count: int) -> Floats:
    """Returns fractions from 0 to 1 in golden-ratio steps, which cannot line up with a pattern in the data."""
    return np.asarray(np.arange(count) * 0.6180339887498949 % 1, np.float64)


def check_values(values: ArrayLike) -> None:
    """Raises RefusedError if any value is NaN or too large."""
    if not (np.abs(values) <= MAX_VALUE).all():
        raise RefusedError(tr("A value must be a number no larger than 1e100 in size."))


def sorted_unique(*ids: ArrayLike) -> Ints:
    """Returns the sorted union of the ids, without repeats.

    `np.unique` is avoided because it takes a second over a million whole numbers, and keeps other threads waiting.
    """
    ordered = np.sort(np.concatenate([np.asarray(each, np.int32).ravel() for each in ids]))
    once: Ints = ordered[np.diff(ordered, prepend=-1) != 0]
    return once


def among(ids: Ints, others: ArrayLike, invert: bool = False) -> Ints:
    """Returns the ids that are also in `others` (or, with `invert`, are not), in their own order."""
    return ids[np.isin(ids, np.asarray(others, ids.dtype), invert=invert, kind="table")]
