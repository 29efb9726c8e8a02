"""The equation, broken between its terms, with a line on anything that needs saying about it."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gui.theme import theme, tint


def flowed(pieces: list[str], font: QFont, width: float) -> list[str]:
    metrics = QFontMetricsF(font)
    lines: list[str] = []
    for piece in pieces:
        if lines and metrics.horizontalAdvance(f"{lines[-1]} {piece}") <= width:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return [metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, width + 1) for line in lines]


class EquationView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self.note = ""
        self._lines: list[tuple[str, QFont, bool]] = []
        self.setAccessibleName("Equation")

    def text(self) -> str:
        return " ".join(self._pieces)

    def set_equation(self, pieces: list[str], note: str) -> None:
        self._pieces, self.note = pieces, note
        self.setAccessibleDescription(f"{self.text()} {note}".strip())
        self._flow()

    def _flow(self) -> None:
        colours = theme()
        # Sized by length alone, so that it does not flicker between sizes as digits change.
        large = colours.font(1.4 if len(self._pieces) <= 2 else 1.08, bold=len(self._pieces) <= 2)
        small = colours.font(0.92 if self._pieces else 1.0)
        width = self.width()
        lines = [(line, large, False) for line in flowed(self._pieces, large, width)]
        lines += [(line, small, bool(self._pieces)) for line in flowed(self.note.split(), small, width)]
        if lines != self._lines:
            self._lines = lines
            self.setMinimumHeight(int(sum(QFontMetricsF(font).height() for _, font, _ in lines)))
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            top = 0.0
            for text, font, muted in self._lines:
                metrics = QFontMetricsF(font)
                if top > event.rect().bottom():
                    break
                painter.setFont(font)
                painter.setPen(tint(theme().muted if muted else theme().ink))
                painter.drawText(QPointF(0, top + metrics.ascent()), text)
                top += metrics.height()
