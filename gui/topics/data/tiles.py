"""A grid of small plots, one for each possible predictor. Only those on screen are painted."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QToolTip

from core.base.bidi import isolated
from core.base.language import labelled, tr, trn
from core.base.numbers import show_share, show_with_symbol
from core.base.undefined import Undefined
from core.topics.data.predictors import Predictor
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.drawing.markers import Marker, draw_markers
from gui.drawing.surfaces import draw_box
from gui.drawing.text import lay_out_text
from gui.widgets.live import LiveWidget
from gui.widgets.result_views import no_value
from gui.widgets.speech import Readable
from gui.widgets.text import tooltip

_NARROWEST, _LOWEST, _GAP = 150, 132, 6


def r_words(predictor: Predictor) -> str:
    return show_with_symbol("r", show_share(predictor.r))


@guarded
class Tiles(LiveWidget, Readable):
    def __init__(self, choose: Callable[[int], object]) -> None:
        super().__init__()
        self._choose = choose
        self.predictors: list[Predictor] = []
        self._current = 0
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_predictors(self, predictors: list[Predictor], current: int) -> None:
        self.predictors, self._current = predictors, current
        self._ask_for_room()
        self.refresh_speech()
        self.update()

    def spoken_text(self) -> str:
        return tr("Each column's correlation with y. Enter uses one as x.")

    def row_count(self) -> int:
        return len(self.predictors)

    def spoken_row(self, index: int) -> str:
        predictor = self.predictors[index]
        return labelled(
            predictor.name, no_value(r.reason) if isinstance(r := predictor.r, Undefined) else r_words(predictor)
        )

    def row_area(self, index: int) -> QRect:
        return self.box_of(index)

    def open_row(self, index: int) -> bool:
        self._choose(self.predictors[index].column)
        return True

    @property
    def _across(self) -> int:
        return max(1, self.width() // theme().px(_NARROWEST))

    @property
    def _down(self) -> int:
        return max(1, math.ceil(len(self.predictors) / self._across))

    @property
    def _high(self) -> int:
        """A few tiles grow into the room that there is, until they are square."""
        room = (self.height() - theme().px(_GAP)) // self._down
        return max(theme().px(_LOWEST), min(room, self.width() // self._across))

    def _ask_for_room(self) -> None:
        self.setMinimumHeight(self._down * theme().px(_LOWEST) + theme().px(_GAP))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._ask_for_room()

    def box_of(self, place: int) -> QRect:
        gap, high = theme().px(_GAP), self._high
        wide = (self.width() - gap) // self._across
        return QRect(gap + place % self._across * wide, gap + place // self._across * high, wide - gap, high - gap)

    def _places_in(self, area: QRect) -> range:
        first, last = (edge // self._high for edge in (area.top() - theme().px(_GAP), area.bottom()))
        return range(max(first, 0) * self._across, min((last + 1) * self._across, len(self.predictors)))

    def _at(self, spot: QPoint) -> Predictor | None:
        places = self._places_in(QRect(spot, spot))
        return next((self.predictors[place] for place in places if self.box_of(place).contains(spot)), None)

    def paint(self, painter: QPainter, area: QRect) -> None:
        for place in self._places_in(area):
            self._paint_tile(painter, self.predictors[place], self.box_of(place))

    def _paint_tile(self, painter: QPainter, predictor: Predictor, box: QRect) -> None:
        colours, is_current = theme(), predictor.column == self._current
        inset, line = colours.px(8), colours.px(18)
        edge = QPen(tint(colours.accent if is_current else colours.border), 2 if is_current else 1)
        draw_box(painter, box, edge, tint(colours.paper), colours.px(5))
        plot = box.adjusted(inset, 2 * line + inset, -inset, -inset)
        marker = Marker(colours.groups[0], size=5 if len(predictor.x) < 100 else 3, opacity=0.75)
        draw_markers(
            painter, plot.left() + predictor.x * plot.width(), plot.bottom() - predictor.y * plot.height(), marker
        )
        texts = (predictor.name[:200], True, colours.ink), (r_words(predictor), False, colours.muted)
        for index, (text, bold, colour) in enumerate(texts):
            painter.setFont(font := colours.font(0.92, bold))
            painter.setPen(tint(colour))
            lay_out_text(text, font, plot.width(), True).draw(
                painter, plot.left(), box.top() + inset / 2 + index * line
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (predictor := self._at(event.position().toPoint())):
            self._choose(predictor.column)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (predictor := self._at(event.pos())):
            r, name = predictor.r, isolated(predictor.name)
            if isinstance(r, Undefined):
                about = r.reason
            else:
                about = trn("Pearson's r, from {count} point.", "Pearson's r, from {count} points.", predictor.n)
            hint = tr("Click to use {column} as x.", column=name)
            QToolTip.showText(event.globalPos(), tooltip(f"{about}\n{hint}"), self)
            return True
        return super().event(event)
