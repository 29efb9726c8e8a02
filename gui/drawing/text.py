"""Plain text, laid out once and drawn many times."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QStaticText, QTransform

from core.base.bidi import words_of
from gui.base.theme import theme

_UNMOVED = QTransform()
_PLAIN = Qt.TextFormat.PlainText


class LaidOutText(NamedTuple):
    """A line of text that has been laid out, with its size."""

    text: QStaticText
    width: float
    height: float

    def draw(self, painter: QPainter, left: float, top: float) -> None:
        """Draws the text. The painter must have the font that it was laid out in."""
        painter.drawStaticText(round(left), round(top), self.text)


@lru_cache(maxsize=4096)
def lay_out_text(text: str, font: QFont, room: float = 1e9, keep_end: bool = False) -> LaidOutText:
    """Lays out one line, and shortens it if it is wider than `room`.

    `keep_end` shortens it in the middle, since names often differ only at the end.
    """
    static = QStaticText(text if text.isprintable() else " ".join(text.split()))
    static.setTextFormat(_PLAIN)
    static.prepare(_UNMOVED, font)
    size = static.size()
    if size.width() > room:
        cut = Qt.TextElideMode.ElideMiddle if keep_end else Qt.TextElideMode.ElideRight
        return lay_out_text(QFontMetricsF(font).elidedText(static.text(), cut, room), font)
    return LaidOutText(static, size.width(), size.height())


def flowed(pieces: list[str], font: QFont, width: float) -> list[str]:
    """Joins the pieces with spaces, and returns them as lines that fit the width."""
    if lay_out_text(whole := " ".join(pieces), font).width <= width:
        return [whole] if whole else []
    metrics = QFontMetricsF(font)
    lines: list[str] = []
    used, space = width, metrics.horizontalAdvance(" ")
    # A term too wide for a line breaks at its spaces, since cutting it short would change its numbers.
    for piece in (
        part for each in pieces for part in (words_of(each) if metrics.horizontalAdvance(each) > width else [each])
    ):
        needed = metrics.horizontalAdvance(piece)
        if lines and used + space + needed <= width:
            lines[-1], used = f"{lines[-1]} {piece}", used + space + needed
        else:
            lines.append(piece if needed <= width else metrics.elidedText(piece, Qt.TextElideMode.ElideMiddle, width))
            used = needed
    return lines


def in_lines(text: str, font: QFont, width: float, most: int) -> list[str]:
    """Returns the text on at least one line and at most so many. Only what does not fit on those is cut."""
    lines = flowed(words_of(text), font, width) or [""]
    if len(lines) > most:
        rest = " ".join(lines[most - 1 :])
        lines[most - 1 :] = [QFontMetricsF(font).elidedText(rest, Qt.TextElideMode.ElideMiddle, width)]
    return lines


def widest(*texts: str) -> int:
    """Returns the width of the longest of the texts in the usual font, since that differs between languages."""
    return ceil(max(lay_out_text(text, theme().font()).width for text in texts))
