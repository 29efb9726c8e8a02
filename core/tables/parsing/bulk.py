"""Reading the commonest spellings a whole array at a time, with just the results of reading each cell alone.

Each function gives two rows of readings, with NaN in both for a cell that it leaves to be read alone.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.arrays import Flags, Floats
from core.tables.parsing.dates import ORIGIN
from core.tables.parsing.packed import Texts

_MOST_DIGITS = 19  # A 64-bit integer holds this many.
_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # A double holds these exactly.
_ISO_SHAPE = np.frombuffer(b"0000-00-00T00:00:00.000000", np.uint8)
_ISO_SIZES = (10, 16, 19, *range(21, 27))


def plain_numbers(texts: Texts) -> Floats:
    """Returns the readings of numbers such as -12, 1.5, 1,5 and 1.5e-3."""
    codes, sizes = _by_place(texts), np.strings.str_len(texts).astype(np.uint8)
    places = np.arange(len(codes), dtype=np.uint8)[:, None]
    digit, comma, power = codes - ord("0") < 10, codes == ord(","), codes | 32 == ord("e")
    minus = codes == ord("-")
    mark, sign = comma | (codes == ord(".")), minus | (codes == ord("+"))
    digits, marks, powers, mark_place = _count(digit), _count(mark), _count(power), _count(mark * places)
    marks_in_place, signs_in_place = _count(mark[:-1] & digit[1:]), sign[0] + _count(sign[1:] & power[:-1])
    powers_in_place = _count(power[1:] & digit[:-1] & (places[1:] > mark_place))
    plain = (digits + marks_in_place + signs_in_place + powers_in_place == sizes) & (marks <= 1) & (powers <= 1)
    plain &= (digit & (places + 1 == sizes)).any(axis=0)

    in_power = (places > _count(power * places)) & (powers > 0)
    figures = digit & ~in_power
    digits = _count(figures)
    whole, decimals = _whole_numbers(codes, figures), _count(figures & (places > mark_place)) * marks
    scale = decimals.astype(np.int64)
    if powers.any():
        exponent = np.minimum(_whole_numbers(codes, digit & in_power), 999).astype(np.int64)
        scale -= np.where((in_power & minus).any(axis=0), -exponent, exponent)
        scale[_count(in_power) > 4] = -1
    within = plain & (digits <= _MOST_DIGITS) & (scale >= 0) & (scale < len(_POWERS_OF_TEN))
    signs = 1 - 2 * minus[0].view(np.int8)
    values = np.where(within, _quotients(whole * within, _POWERS_OF_TEN.take(scale, mode="clip")) * signs, np.nan)
    has_comma = comma.any(axis=0)
    if (long := plain & np.isnan(values)).any():
        dotted = np.strings.replace(texts[long], b",", b".") if has_comma.any() else texts[long]
        values[long] = np.fromiter(map(float, dotted.tolist()), np.float64, len(dotted))

    # In 1.250 the mark may part thousands; in 0.250 and 1234.567 it cannot.
    leading_zero = (codes[0] == ord("0")) | (sign[0] & (codes[1:2] == ord("0")).any(axis=0))
    thousands = plain & (decimals == 3) & (powers == 0) & (digits > 3) & (digits <= 6) & ~leading_zero
    as_thousands = whole.astype(np.float64) * signs
    readings = np.empty((2, len(texts)))
    readings[:] = values
    for reading, has_other_mark in zip(readings, (has_comma, (marks == 1) & ~has_comma), strict=True):
        np.putmask(reading, has_other_mark, np.nan)
        np.putmask(reading, has_other_mark & thousands, as_thousands)
    return readings


def split_after_digits(texts: Texts) -> tuple[Texts, Texts]:
    """Returns the digits, signs and marks that each text starts with, and the rest of it."""
    tails = np.strings.lstrip(texts, b"0123456789+-.,")
    in_head = np.arange(texts.itemsize) < (np.strings.str_len(texts) - np.strings.str_len(tails))[:, None]
    return (texts.view(np.uint8).reshape(in_head.shape) * in_head).view(texts.dtype).ravel(), tails


def _whole_numbers(codes: NDArray[np.uint8], digit: Flags) -> NDArray[np.uint64]:
    whole, used = np.zeros(codes.shape[1], np.uint64), digit.any(axis=1)
    for factor, addend in zip(digit[used] * np.uint8(9) + 1, digit[used] * (codes[used] - ord("0")), strict=True):
        whole *= factor
        whole += addend
    return whole


def _quotients(whole: NDArray[np.uint64], divisor: Floats) -> Floats:
    """Returns correctly rounded quotients, or NaN where one is too near halfway between two doubles to tell."""
    high = whole.astype(np.float64)
    quotient = high / divisor
    if high.max() < 2**53:
        return quotient
    # The remainder comes from Dekker's exact product, and from what the conversion to a double dropped.
    (a, b), (c, d), product = _halves(quotient), _halves(divisor), quotient * divisor
    dropped = (whole - high.astype(np.uint64)).view(np.int64)
    correction = (high - product - (a * c - product + a * d + b * c + b * d) + dropped) / divisor
    rounded = quotient + correction * (1 - 1e-9)
    return np.where(rounded == quotient + correction * (1 + 1e-9), rounded, np.nan)


def _halves(values: Floats) -> tuple[Floats, Floats]:
    """Splits each value into two parts of 26 bits, whose products are exact."""
    stretched = values * (2**27 + 1)
    high = stretched - (stretched - values)
    return high, values - high


def iso_dates(texts: Texts) -> Floats:
    """Returns the readings of dates such as 2026-01-31, 2026-01-31 09:30 and 2026-01-31T09:30:00.25Z."""
    written, texts = np.strings.str_len(texts), np.strings.rstrip(texts, b"Z")
    codes, sizes = _by_place(texts)[: len(_ISO_SHAPE)], np.strings.str_len(texts)
    shape = _ISO_SHAPE[: len(codes), None]
    fits = np.where(shape == ord("0"), codes - ord("0") < 10, codes == shape) | ((shape == ord("T")) & (codes == 32))
    plain = (_count(fits) == sizes) & np.isin(sizes, _ISO_SIZES) & (codes[0] != ord("0"))
    plain &= written - sizes <= (sizes > _ISO_SIZES[0])  # One Z is allowed, and only after a time.
    readings = np.full((2, len(texts)), np.nan)
    try:
        readings[:, plain] = (texts[plain].astype("datetime64[us]") - np.datetime64(ORIGIN)).astype(np.int64)
    except ValueError:  # Some cell is out of range, such as 30 February or 24:00.
        readings[:] = np.nan
    return readings


def _by_place(texts: Texts) -> NDArray[np.uint8]:
    """Returns the bytes with a row for each position in a text, so that numpy works on all the texts at once."""
    return np.ascontiguousarray(texts.view(np.uint8).reshape(len(texts), texts.itemsize).T)


def _count(flags: Flags | NDArray[Any]) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = flags.view(np.uint8).sum(axis=0, dtype=np.uint8)
    return counts
