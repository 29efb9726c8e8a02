"""The equation, broken between its terms, with a line on anything that needs saying about it."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QPainter, QResizeEvent

from core.base.bidi import words_of
from core.base.language import tr
from core.base.spoken_symbols import as_sentences
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.drawing.text import flowed, lay_out_text
from gui.widgets.live import LiveWidget
from gui.widgets.speech import Readable

_SIZES_OF_A_LINE, _SIZES_OF_A_CURVE = (1.4, 1.25, 1.1, 1.0), (1.08, 1.0, 0.92, 0.84, 0.76)


@guarded
class EquationView(LiveWidget, Readable):
    def __init__(self) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self._second: list[str] = []
        self.note = ""
        self._lines: list[tuple[str, QFont, bool]] = []
        self._steady, self._rows, self._in_large, self._row_height = False, 1, 0, 0.0

    def text(self) -> str:
        return " ".join(self._pieces)

    def spoken_text(self) -> str:
        equation = tr("Equation: {equation}", equation=self.text()) if self._pieces else ""
        return as_sentences(equation, self.second, self.note)

    @property
    def second(self) -> str:
        return " ".join(self._second)

    def set_equation(self, pieces: list[str], second: list[str], note: str, steady: bool) -> None:
        """Shows an equation.

        `second` is the same fit written another way. While `steady` is true, the text shrinks to fit instead of taking
        another line.
        """
        self._pieces, self._second, self.note, self._steady = pieces, second, note, steady
        self.refresh_speech()
        self._flow()

    def _lines_at(self, width: int) -> tuple[list[tuple[str, QFont, bool]], int, float]:
        """Returns the lines at that width, how many of them are the equation's, and the height of each of those."""
        colours, is_line = theme(), len(self._pieces) <= 2
        sizes = _SIZES_OF_A_LINE if is_line else _SIZES_OF_A_CURVE
        most = self._rows if self._steady else 1 if is_line else len(self._pieces)
        for size in sizes:
            if len(main := flowed(self._pieces, font := colours.font(size, bold=is_line), width)) <= most:
                break
        small = colours.font(0.92 if self._pieces else 1.0)
        lines = [(line, font, False) for line in main]
        lines += [(line, colours.font(1.08), False) for line in flowed(self._second, colours.font(1.08), width)]
        lines += [(line, small, bool(self._pieces)) for line in flowed(words_of(self.note), small, width)]
        return lines, len(main), lay_out_text("ŷ", colours.font(sizes[0], bold=is_line)).height

    def height_at(self, width: int) -> int:
        lines, rows, row_height = self._lines_at(width)
        return int(rows * row_height + sum(lay_out_text("ŷ", font).height for _, font, _ in lines[rows:]))

    def _flow(self) -> None:
        lines, self._in_large, row_height = self._lines_at(self.width())
        if lines != self._lines:
            self._lines = lines
            self.update()
        if not self._steady:
            self._rows, self._row_height = self._in_large, row_height
            self.setFixedHeight(self.height_at(self.width()))

    def _height_of(self, index: int) -> float:
        return self._row_height if index < self._in_large else lay_out_text("ŷ", self._lines[index][1]).height

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def paint(self, painter: QPainter, area: QRect) -> None:
        top = 0.0
        for index, (text, font, muted) in enumerate(self._lines):
            if top > area.bottom():
                break
            painter.setFont(font)
            painter.setPen(tint(theme().muted if muted else theme().ink))
            line, height = lay_out_text(text, font), self._height_of(index)
            line.draw(painter, 0, top + (height - line.height) / 2)
            top += height
