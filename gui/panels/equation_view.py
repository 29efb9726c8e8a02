"""The equation, broken between its terms, with a line on anything that needs saying about it."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAccessible, QFont, QFontMetricsF, QPainter, QResizeEvent

from core.bidi import words_of
from gui.guard import guarded
from gui.plotting.type import set_text
from gui.theme import theme, tint
from gui.widgets.live import LiveWidget


def flowed(pieces: list[str], font: QFont, width: float) -> list[str]:
    if set_text(whole := " ".join(pieces), font).width <= width:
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


@guarded
class EquationView(LiveWidget):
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
        if QAccessible.isActive():
            self.setAccessibleDescription(f"{self.text()} {note}".strip())
        self._flow()

    def _flow(self) -> None:
        colours = theme()
        # Sized by length alone, so that it does not flicker between sizes as digits change.
        large = colours.font(1.4 if len(self._pieces) <= 2 else 1.08, bold=len(self._pieces) <= 2)
        small = colours.font(0.92 if self._pieces else 1.0)
        width = self.width()
        lines = [(line, large, False) for line in flowed(self._pieces, large, width)]
        lines += [(line, small, bool(self._pieces)) for line in flowed(words_of(self.note), small, width)]
        if lines != self._lines:
            self._lines = lines
            self.setMinimumHeight(int(sum(set_text("ŷ", font).height for _, font, _ in lines)))
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def paint(self, painter: QPainter, area: QRect) -> None:
        top = 0.0
        for text, font, muted in self._lines:
            if top > area.bottom():
                break
            painter.setFont(font)
            painter.setPen(tint(theme().muted if muted else theme().ink))
            set_text(text, font).draw(painter, 0, top)
            top += set_text("ŷ", font).height
