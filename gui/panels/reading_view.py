"""The fit in words, at the top of the card."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QPainter, QResizeEvent

from core.base.bidi import words_of
from core.base.language import tr
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.drawing.text import flowed, lay_out_text
from gui.widgets.live import LiveWidget
from gui.widgets.speech import Readable
from gui.widgets.text import tooltip

_TIP = tr(
    "This describes the points. It does not say that x causes y. A miss is a point's height above or below the fit."
)
_LINE_PIXELS = 18
_SIZES = 1.0, 0.92, 0.84, 0.76


@guarded
class ReadingView(LiveWidget, Readable):
    """The text keeps the room that it has had, so that hiding the fit moves no control from under the pointer."""

    def __init__(self) -> None:
        super().__init__()
        self._sentences: Sequence[str] = ()
        self._steady, self._rows = False, 0
        self.setToolTip(tooltip(_TIP))

    def text(self) -> str:
        return " ".join(self._sentences)

    spoken_text = text

    @property
    def has_room(self) -> bool:
        return self._rows > 0

    def give_room_back(self) -> None:
        self._rows = 0

    def set_sentences(self, sentences: Sequence[str], steady: bool) -> None:
        """Shows the sentences. While `steady` is true, the text shrinks to fit instead of taking another line."""
        if (sentences, steady) != (self._sentences, self._steady):
            self._sentences, self._steady = sentences, steady
            self.refresh_speech()
            self.update()
        self._fit_height()

    def _lines(self, font: QFont, width: int) -> list[str]:
        """Returns the lines at that width. They break between sentences unless that takes more of them."""
        return min((flowed(each, font, width) for each in (list(self._sentences), words_of(self.text()))), key=len)

    def _rows_at(self, width: int) -> int:
        return self._rows if self._steady else max(self._rows, len(self._lines(theme().font(), width)))

    def height_at(self, width: int) -> int:
        return theme().px(_LINE_PIXELS) * self._rows_at(width)

    def _fit_height(self) -> None:
        self._rows = self._rows_at(self.width())
        self.setFixedHeight(self.height_at(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width() and self.text() and not self._steady:
            self.give_room_back()
        self._fit_height()

    def paint(self, painter: QPainter, area: QRect) -> None:
        for size in _SIZES:
            if len(lines := self._lines(font := theme().font(size), self.width())) <= self._rows:
                break
        painter.setFont(font)
        painter.setPen(tint(theme().ink))
        for number, line in enumerate(lines):
            lay_out_text(line, font).draw(painter, 0, number * theme().px(_LINE_PIXELS))
