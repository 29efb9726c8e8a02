"""Plain text, laid out once and drawn many times."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QStaticText, QTransform

_UNMOVED = QTransform()
_PLAIN = Qt.TextFormat.PlainText


class SetText(NamedTuple):
    text: QStaticText
    width: float
    height: float

    def draw(self, painter: QPainter, left: float, top: float) -> None:
        """The painter must have the font that the text was set in."""
        painter.drawStaticText(round(left), round(top), self.text)


@lru_cache(maxsize=4096)
def set_text(text: str, font: QFont, room: float = 1e9, keep_end: bool = False) -> SetText:
    """One line, cut short if it is wider than `room`. Names often differ only at the end, which can be kept."""
    static = QStaticText(text if text.isprintable() else " ".join(text.split()))
    static.setTextFormat(_PLAIN)
    static.prepare(_UNMOVED, font)
    size = static.size()
    if size.width() > room:
        cut = Qt.TextElideMode.ElideMiddle if keep_end else Qt.TextElideMode.ElideRight
        return set_text(QFontMetricsF(font).elidedText(static.text(), cut, room), font)
    return SetText(static, size.width(), size.height())
