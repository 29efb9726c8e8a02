"""The base of widgets that paint live numbers."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.base.guard import guarded
from gui.base.theme import theme, tint


@guarded
class LiveWidget(QWidget):
    """A widget for numbers that change on every frame. It fills its own background, so no parent must repaint."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paint(self, painter: QPainter, area: QRect) -> None:
        """Paints the part of the widget inside `area`. A subclass must override it."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(area := event.rect(), tint(theme().panel))
            self.paint(painter, area)
