"""Painting that cannot take the document down with it."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.theme import theme, tint

W = TypeVar("W")


def reporting_faults(paint: Callable[[W, QPaintEvent], None]) -> Callable[[W, QPaintEvent], None]:
    """An exception that leaves paintEvent stays pending while Qt paints on, and PySide then crashes."""

    @wraps(paint)
    def guarded(widget: W, event: QPaintEvent) -> None:
        try:
            paint(widget, event)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return guarded


class LiveWidget(QWidget):
    """Shows numbers that change on every frame. It fills its own background, so that no parent must repaint."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paint(self, painter: QPainter, area: QRect) -> None:
        raise NotImplementedError

    @reporting_faults
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(area := event.rect(), tint(theme().panel))
            self.paint(painter, area)
