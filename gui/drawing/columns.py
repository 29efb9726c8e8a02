"""Measures a table's columns from their texts, so that words wrap where a language's are too long for one line."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QFont

from core.base.bidi import words_of
from gui.drawing.text import flowed, lay_out_text

_WORD = re.compile(r"[^\W\d_]{3}")
_EQUATION = re.compile(r"= [−\d]")
_BETWEEN_TERMS = re.compile(r"(?<=[⁰¹²³⁴⁵⁶⁷⁸⁹]) (?=[+−] \d)")
"""A polynomial may break after a power."""
MOST_LINES = 3


class Width(NamedTuple):
    """The room that a cell or a column needs."""

    wrapped: float
    whole: float
    """The room that it needs in one line."""

    def padded(self, padding: float) -> "Width":
        return Width(self.wrapped + padding, self.whole + padding)


def has_words(text: str) -> bool:
    return _WORD.search(text) is not None


def _may_wrap(text: str) -> bool:
    """A formula and an equation stay in one line."""
    return sum(map(has_words, text.split())) > 1 and not _EQUATION.search(text)


@lru_cache(maxsize=2048)
def width_of(text: str, font: QFont) -> Width:
    whole = lay_out_text(text, font).width
    if not _may_wrap(text):
        return Width(whole, whole)
    longest = max(lay_out_text(word, font).width for word in words_of(text))
    return Width(max(longest, whole / (MOST_LINES - 1)), whole)


def widest_of(widths: Iterable[Width]) -> Width:
    return Width(*map(max, zip(Width(0.0, 0.0), *widths, strict=True)))


def wrapped(text: str, font: QFont, room: float, most: int = MOST_LINES) -> list[str]:
    """Returns a cell's lines. The last may still be too long, and so may a text that cannot wrap."""
    if width_of(text, font).whole <= room:
        return [text]
    pieces = words_of(text) if _may_wrap(text) else _BETWEEN_TERMS.split(text)
    # A piece that is too long gets a line to itself, and is left whole for the table to deal with.
    lines = flowed(pieces, font, max(room, *(lay_out_text(each, font).width + 1 for each in pieces)))
    return [*lines[: most - 1], " ".join(lines[most - 1 :])] if len(lines) > most else lines


def narrowed(needs: Sequence[Width], room: float) -> list[float]:
    """Returns the columns' widths in one line or, if that is more than `room`, with the widest of them wrapped.

    If that is still too much, the widest give way further.
    """
    for floors in ([each.wrapped for each in needs], [0.0] * len(needs)):
        if sum(floors) <= room:
            break
        needs = [Width(0.0, each.wrapped) for each in needs]
    widths, cap = [each.whole for each in needs], max(each.whole for each in needs)
    while sum(widths) > room and cap > 1:
        cap *= 0.98
        widths = [max(min(each.whole, cap), floor) for each, floor in zip(needs, floors, strict=True)]
    return widths


def shared_out(needs: Sequence[Width], weights: Sequence[float], room: float) -> list[float]:
    """Shares the room by weight, except that a column with too little takes what the others can spare."""
    usual = [room * weight / sum(weights) for weight in weights]
    least = narrowed(needs, room)
    spare = [max(share - each, 0.0) for share, each in zip(usual, least, strict=True)]
    kept = (room - sum(least)) / (sum(spare) or 1.0)
    return [each + kept * extra for each, extra in zip(least, spare, strict=True)]
