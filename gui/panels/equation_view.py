"""The equation, broken between its terms, with a line on anything that needs saying about it."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QAccessible, QFont, QPainter, QResizeEvent

from core.base.bidi import words_of
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.drawing.text import flowed, set_text
from gui.widgets.live import LiveWidget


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
