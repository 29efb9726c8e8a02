"""One entry of the gallery, as a button with a picture."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton

from core.analysis.thumbnail import ThumbnailData
from core.base.bidi import words_of
from core.base.language import tr
from core.challenges.game import Challenge
from core.gallery import Entry
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.challenges.scores import best_score
from gui.drawing.surfaces import draw_box
from gui.drawing.text import flowed, lay_out_text
from gui.lectures.thumbnails import render_thumbnail

_PADDING, _PICTURE, _LINE = 10, 84, 17


@guarded
class Card(QAbstractButton):
    def __init__(self, entry: Entry) -> None:
        super().__init__()
        self.entry = entry
        self._picture: ThumbnailData | None = None
        self._image: QPixmap | None = None
        best = best_score(entry.content) if isinstance(entry.content, Challenge) else None
        self._score = "" if best is None else tr("Best score: {best}", best=best)
        self.setText(entry.title)
        self.setAccessibleDescription(f"{entry.sentence} {self._score}".strip())
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_picture(self, picture: ThumbnailData) -> None:
        self._picture, self._image = picture, None
        self.update()

    def _lines(self, width: int) -> list[tuple[str, bool]]:
        """Returns the lines of text at that width, and whether each belongs to the title."""
        colours = theme()
        return [
            (line, is_title)
            for text, is_title in ((self.entry.title, True), (self.entry.sentence, False), (self._score, False))
            for line in flowed(words_of(text), colours.font(bold=is_title), width - 2 * colours.px(_PADDING))
        ]

    def height_at(self, width: int) -> int:
        px = theme().px
        return px(_PICTURE) + 3 * px(_PADDING) + px(_LINE) * len(self._lines(width))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Hands every key to the gallery, since a button or the scrolling area would take the arrows."""
        self.window().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px, ratio = theme(), theme().px, self.devicePixelRatioF()
        padding, is_lit = px(_PADDING), self.hasFocus() or self.underMouse()
        place = QRect(padding, padding, self.width() - 2 * padding, px(_PICTURE))
        with QPainter(self) as painter:
            edge = QPen(tint(colours.accent if is_lit else colours.border), px(2.5) if self.hasFocus() else 1)
            draw_box(painter, self.rect().adjusted(1, 1, -1, -1), edge, tint(colours.paper), px(8))
            draw_box(painter, place, Qt.PenStyle.NoPen, tint(colours.ink, 0.04), px(5))
            if self._picture:
                if self._image is None or self._image.deviceIndependentSize().toSize() != place.size():
                    self._image = render_thumbnail(self._picture, place.size(), ratio)
                painter.drawPixmap(place.topLeft(), self._image)
            for number, (line, is_title) in enumerate(self._lines(self.width())):
                painter.setFont(font := colours.font(bold=is_title))
                painter.setPen(tint(colours.ink if is_title else colours.muted))
                lay_out_text(line, font).draw(painter, padding, place.bottom() + px(8) + number * px(_LINE))
