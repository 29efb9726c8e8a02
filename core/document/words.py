"""Words in a column of values, such as "placebo" among doses.

A word's cell is a NaN whose spare bits hold the word's place in the column's labels, in the way that R marks its NA.
All arithmetic therefore takes it for a missing value, while copying, undoing and restoring cells keep the word.
"""

import numpy as np
from numpy.typing import ArrayLike

from core.base.arrays import Flags, Floats, Ints

_NAN_BITS = 0x7FF8 << 48
_SPARE_BITS = 0xFFFF_FFFF
_KEY_STEP = 2.0**340  # This is larger than any value, and its multiples are exact.


def word_cells(places: ArrayLike) -> Floats:
    """Returns the cells that stand for the words at these places. A place of -1 gives a blank."""
    return np.asarray(np.asarray(places, np.int64) + 1 + _NAN_BITS).view(np.float64)


def word_places(cells: ArrayLike) -> Ints:
    """Returns each cell's place among the words, or -1 for a value or a blank."""
    values = np.asarray(cells, np.float64)
    return np.where(np.isnan(values), values.view(np.int64) & _SPARE_BITS, 0) - 1


def has_words(cells: Floats) -> bool:
    return bool((word_places(cells[np.isnan(cells)]) >= 0).any())


def is_blank(cells: Floats) -> Flags:
    blank: Flags = np.isnan(as_keys(cells))
    return blank


def word_key(place: int) -> float:
    """Returns the number that stands for a word in a condition or a group's level, since a NaN equals nothing."""
    return (place + 1) * _KEY_STEP


def place_of_word(cell_or_key: float) -> int | None:
    """Returns the word's place in the column's labels, or None for a value or a blank."""
    if cell_or_key == cell_or_key:
        return int(cell_or_key / _KEY_STEP) - 1 if cell_or_key >= _KEY_STEP else None
    return place if (place := int(word_places(cell_or_key))) >= 0 else None


def as_keys(cells: Floats) -> Floats:
    """Returns the cells with each word replaced by its key, so that they can be compared for equality."""
    if not has_words(cells):
        return cells
    places = word_places(cells)
    return np.where(places >= 0, (places + 1) * _KEY_STEP, cells)


def cell_of_key(key: float) -> float:
    return key if (place := place_of_word(key)) is None else float(word_cells(place))


def differ(first: ArrayLike, second: ArrayLike) -> Flags:
    """Flags the cells that differ. Two blanks are equal, and so are two cells with the same word."""
    ours, theirs = (as_keys(np.atleast_1d(np.asarray(cells, np.float64))) for cells in (first, second))
    different: Flags = (ours != theirs) & ~(np.isnan(ours) & np.isnan(theirs))
    return different
