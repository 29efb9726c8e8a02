"""The table's left margin: each row's number, or why the row is not in the fit."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QWidget

from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.drawing.text import lay_out_text
from gui.topics.data.model import STATES, PointsModel

_TEXT_SIZE = 0.85


@guarded
class Margin(QHeaderView):
    def __init__(self, points: PointsModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, parent)
        self._points = points
        self.setMinimumSectionSize(1)
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        # Qt's own hint would measure two thousand rows.
        measure = QFontMetrics(theme().font(_TEXT_SIZE)).horizontalAdvance
        widest = max(measure(word) for word, _ in STATES.values())
        return QSize(max(theme().px(56), widest + theme().px(6)), 0)

    def rows_in(self, top: int, bottom: int) -> range:
        last = self.logicalIndexAt(bottom)
        return range(max(self.logicalIndexAt(top), 0), self.count() if last < 0 else last + 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, height = theme(), self.defaultSectionSize()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), tint(colours.panel))
            painter.setFont(font := colours.font(_TEXT_SIZE))
            for row in self.rows_in(event.rect().top(), event.rect().bottom()):
                word = STATES[self._points.state(row)][0]
                text = lay_out_text(word or self._points.headerData(row, Qt.Orientation.Vertical), font)
                painter.setPen(tint(colours.ink if word else colours.grey))
                top = self.sectionViewportPosition(row) + (height - text.height) / 2
                text.draw(painter, self.width() - text.width - colours.px(5), top)
