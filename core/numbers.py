"""Numbers as people read them."""

import math
from datetime import timedelta
from functools import lru_cache

from core.document import Axis
from core.undefined import Undefined, Value

DASH = "—"
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def rounded(value: float, digits: int) -> float:
    """As `show` prints it: to so many significant digits, but never losing a whole number's digits."""
    return float(f"{value:.0f}" if 10**digits <= abs(value) < 1e7 else f"{value:.{digits - 1}e}")


@lru_cache(maxsize=4096)
def show(value: Value, digits: int = 4) -> str:
    """A value with a typographic minus and a power of ten where it needs one; a dash if undefined."""
    if isinstance(value, Undefined) or not math.isfinite(value):
        return DASH
    short = rounded(value, digits)
    mantissa, exponent = f"{short:.{digits - 1}e}".split("e")
    if -5 < int(exponent) < max(7, digits):
        text, power = f"{short + 0.0:.{max(0, digits - 1 - int(exponent))}f}", ""
    else:
        text, power = mantissa, f"×10{superscript(int(exponent))}"
    # Trailing zeros keep a moving number's width, but an exact 2.5 is not 2.500.
    if "." in text and abs(short - value) <= 1e-13 * abs(value):
        text = text.rstrip("0").rstrip(".")
    return text.replace("-", "−") + power


def show_exactly(value: float) -> str:
    return show(value, next(digits for digits in (15, 16, 17) if rounded(value, digits) == value))


def show_p(p: Value) -> str:
    return "< 0.0001" if isinstance(p, float) and p < 1e-4 else show(p, 2)


def show_interval(ends: tuple[float, float] | Undefined, digits: int = 3) -> str:
    """With more digits where it takes them to tell the ends apart."""
    if isinstance(ends, Undefined):
        return DASH
    low, high = ends
    while digits < 15 and low != high and rounded(low, digits - 1) == rounded(high, digits - 1):
        digits += 1
    return f"{show(low, digits)} to {show(high, digits)}"


def show_coordinate(value: float, axis: Axis) -> str:
    """A point's own number in full, or its date."""
    if axis.epoch is not None:
        try:
            moment = axis.epoch + timedelta(seconds=round(value * 86_400))
        except OverflowError:
            return show(value, 15)
        return moment.isoformat(" ").removesuffix(":00").removesuffix(" 00:00")
    return show(rounded(value, 15), 15)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
