"""Numbers as people read them."""

import math
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache

from core.base.axis import Axis
from core.base.language import show_count, trc
from core.base.undefined import VANISHING_P, Undefined, Value

DASH = "—"
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_THOUSANDS_MARK = show_count(1000)[1:-3]
_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")
_NUMBER = rf"−?[0-9]+(?:{re.escape(_THOUSANDS_MARK)}[0-9]{{3}})*(?:\.[0-9]+)?(?:×10[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+)?"
_MOMENT = re.compile(r"\d{4}-(\d\d-\d\d (\d\d:\d\d:[\d.]+))")
_SURE_DIGITS = 15  # Every decimal of this length survives conversion to a double.
_DAY, _MICROSECOND = timedelta(days=1), timedelta(microseconds=1)
_CLOCK_STEPS = (_DAY, _DAY / 24, timedelta(minutes=1), *(10**power * _MICROSECOND for power in range(6, -1, -1)))


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def rounded(value: float, digits: int) -> float:
    """Rounds to so many significant digits as `show` does, which keeps all the whole digits of a value below 1e7."""
    return float(f"{value:.0f}" if 10**digits <= abs(value) < 1e7 else f"{value:.{digits - 1}e}")


@lru_cache(maxsize=4096)
def show(value: Value, digits: int = 4) -> str:
    """Formats a value with a typographic minus, and a power of ten if it needs one. An undefined value is a dash."""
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
    """Formats a value with enough digits to read back as the same double."""
    return show(value, next(digits for digits in (15, 16, 17) if rounded(value, digits) == value))


def digits_for(value: Value, spread: Value, fewest: int = 4) -> int:
    """Returns how many digits of a value reach down to the second digit of a spread.

    The spread may be its error or its distance from a neighbour. This keeps 1013.41 ± 0.05 from being shown as 1013.
    """
    if isinstance(value, Undefined) or isinstance(spread, Undefined):
        return fewest
    if not (0 < abs(value) < math.inf and 0 < abs(spread) < math.inf):
        return fewest
    return max(fewest, min(_SURE_DIGITS, _magnitude(value) - _magnitude(spread) + 2))


def _magnitude(value: float) -> int:
    """Returns the power of ten of the first digit. It rounds first, so that 0.0999… counts as 0.1."""
    return int(f"{value:.2e}".partition("e")[2])


def _to_place_of(error: float, *values: float) -> tuple[list[str], str] | None:
    """Rounds values to the error's second digit. Returns their texts, and any power of ten that they all share.

    It returns None if the error is too small to show beside them.
    """
    place = int(f"{error:.1e}".partition("e")[2]) - 1
    largest = max([place + 1, *(_magnitude(value) for value in values if value)])
    if largest - place >= _SURE_DIGITS:
        return None
    power = largest if place > 2 or not -5 < largest < 7 else 0
    short = (Decimal(value).quantize(Decimal(1).scaleb(place)).scaleb(-power) for value in values)
    texts = [f"{each or abs(each):f}".replace("-", "−") for each in short]
    return texts, f"×10{superscript(power)}" if power else ""


def show_to_error(value: Value, error: Value, digits: int = 4) -> str:
    """Formats a value down to the second digit of its error or, without an error, to so many digits."""
    if isinstance(value, Undefined) or isinstance(error, Undefined) or not error:
        return show(value, digits)
    found = _to_place_of(error, value)
    return found[0][0] + found[1] if found else show(value, _SURE_DIGITS)


def show_error(error: Value, _digits: int = 2) -> str:
    """Formats a standard error to two significant digits."""
    return show_to_error(error, error)


def show_with_error(value: float, error: Value, digits: int = 4) -> str:
    """Formats a value with its error, as in "9.85 ± 0.14" or "(3.45 ± 0.53)×10⁶"."""
    if isinstance(error, Undefined) or not error or not (found := _to_place_of(error, value, error)):
        return f"{show_to_error(value, error, digits)} ± {show_error(error)}"
    both, power = " ± ".join(found[0]), found[1]
    return f"({both}){power}" if power else both


def show_share(share: Value, digits: int = 3) -> str:
    """Formats a value that is bounded by ±1, such as R², r or leverage. Only an exact 1 is shown as 1."""
    if isinstance(share, Undefined) or not abs(share) < 1 or abs(rounded(share, digits)) < 1:
        return show(share, digits)
    most = min(2 * digits + 2, _SURE_DIGITS)
    if (needed := digits_for(0.9, 1 - abs(share), digits)) <= most:
        return show(share, needed)
    return f"{'> ' if share > 0 else '< −'}0.{'9' * (most - 2)}"


def show_with_symbol(symbol: str, shown: str) -> str:
    """Joins a symbol to its value, as in "r = 0.5". A bound brings its own sign, as in "r > 0.999999"."""
    return f"{symbol} {shown}" if shown.startswith(("<", ">")) else f"{symbol} = {shown}"


def show_percent(share: float) -> str:
    """Formats a share to a tenth of a percent, or more finely if that would round to 0% or 100%."""
    places = 1
    while 0 < share < 1 and round(100 * share, places) in (0, 100):
        places += 1
    return f"{share:.{places}%}"


def show_level(level: float) -> str:
    return f"{100 * level:.10g}%"


def show_p(p: Value) -> str:
    return "< 0.0001" if p is VANISHING_P or (isinstance(p, float) and p < 1e-4) else show_share(p, 2)


def show_range(low: str, high: str) -> str:
    """Joins two ends that are already formatted."""
    return trc("a range of numbers or dates", "{low} to {high}", low=low, high=high)


def without_thousands_marks(text: str) -> str:
    return text.replace(_THOUSANDS_MARK, "")


def show_interval(ends: tuple[float, float] | Undefined, digits: int = 3) -> str:
    if isinstance(ends, Undefined):
        return DASH
    return show_range(*(show(end, digits_for(end, width_of(ends), digits)) for end in ends))


def width_of(ends: tuple[float, float] | Undefined) -> Value:
    return ends if isinstance(ends, Undefined) else ends[1] - ends[0]


def show_coordinate(value: float, axis: Axis) -> str:
    """Formats a point's coordinate in full, as a number, date or time."""
    if axis.clock:
        return show_time(value)
    if axis.epoch is None:
        return show(rounded(value, _SURE_DIGITS), _SURE_DIGITS)
    # A count of days that spans decades no longer holds single microseconds.
    return _show_moment(value, axis.epoch, clock_step(100 * math.ulp(value)))


def show_on_axis(value: Value, axis: Axis, spread: Value, digits: int = 4) -> str:
    """Formats a number, date or time, as finely as the spread calls for."""
    if axis.clock and not isinstance(value, Undefined):
        places = 1 - _magnitude(spread) if isinstance(spread, float) and 0 < spread < math.inf else 3
        return show_time(round(value, max(0, places)))
    if isinstance(value, Undefined) or axis.epoch is None:
        return show(value, digits_for(value, spread, digits))
    if isinstance(spread, Undefined) or not spread:
        return show_coordinate(value, axis)
    return _show_moment(value, axis.epoch, clock_step(spread))


def show_point(value: float, axis: Axis, span: float) -> str:
    """Formats a coordinate in full if it could have been typed, and otherwise as finely as the axis's span needs.

    This avoids showing all 15 digits of a logarithm.
    """
    whole = show_coordinate(value, axis)
    typed = len(whole.partition(".")[2]) <= 3 if axis.epoch else rounded(value, 10) == rounded(value, _SURE_DIGITS)
    return whole if typed else show_on_axis(value, axis, span / 100)


def show_time(seconds: float) -> str:
    """Formats seconds as h:mm:ss, with any fraction. A value too large for a duration stays in seconds."""
    if not abs(seconds) < 3600e6:
        return show(seconds, _SURE_DIGITS)
    whole, _, fraction = f"{abs(seconds):.{min(9, _SURE_DIGITS - len(str(int(abs(seconds)))))}f}".partition(".")
    minutes, second = divmod(int(whole), 60)
    text = f"{minutes // 60}:{minutes % 60:02}:{second:02}{f'.{fraction}'.rstrip('0').rstrip('.')}"
    return f"−{text}" if seconds < 0 and text != "0:00:00" else text


def clock_step(spread_in_days: float) -> timedelta:
    """Returns the longest unit of time that fits into the spread at least five times."""
    return next((step for step in _CLOCK_STEPS if 5 * step / _DAY <= spread_in_days), _MICROSECOND)


def round_moment(days: float, epoch: datetime, step: timedelta) -> datetime:
    moment = epoch + days * _DAY + step / 2
    return moment - (moment - datetime.min) % step


def show_moment(moment: datetime) -> str:
    if moment.microsecond:
        return moment.isoformat(" ").removesuffix("000")
    return moment.isoformat(" ").removesuffix(":00").removesuffix(" 00:00")


def _show_moment(days: float, epoch: datetime, step: timedelta) -> str:
    try:
        return show_moment(round_moment(days, epoch, step))
    except OverflowError:
        return show(days, _SURE_DIGITS)


_RANGE = re.sub("@(low|high)", lambda end: f"(?P<{end[1]}>{_NUMBER})", re.escape(show_range("@low", "@high")))
_SHOWN = re.compile(f"(?P<label>.+ = |.*[<>] )?(?:(?P<only>{_NUMBER})|{_RANGE})")


def abridged(text: str) -> Iterator[str]:
    """Yields ever shorter ways to write a number, "name = number" or an interval, down to a bare ellipsis.

    Cutting a number short as one would a name could leave a different number. A time to the second drops its year, then
    its date. Any other text yields nothing.
    """
    if found := _MOMENT.fullmatch(text):
        yield from (f"…{part}" for part in found.groups())
    if not (found := _SHOWN.fullmatch(text)):
        return
    label, *numbers = (part or "" for part in found.group("label", "only", "low", "high"))
    values = [float(without_thousands_marks(each).replace("×10", "e").translate(_PLAIN)) for each in numbers if each]
    for digits in range(_SURE_DIGITS, 0, -1):
        short = [rounded(value, digits) for value in values]
        is_one = any(abs(value) < 1 == abs(each) for value, each in zip(values, short, strict=True))
        if not is_one and len(set(short)) == len(set(values)):
            texts = [show(value, digits) for value in values]
            shorter = label + (show_range(*texts) if len(texts) == 2 else texts[0])
            if len(shorter) < len(text):
                yield (text := shorter)
    yield f"{label}…"


HAT = "\u0302"
SIGMA_HAT = f"σ{HAT}"
