"""Bringing part of a widget into sight."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from gui.base.theme import theme


def scroll_to(widget: QWidget, part: Callable[[], QRect]) -> None:
    """Scrolls part of a widget into sight, or the top of that part if it does not all fit.

    It waits for the layouts to run, since the widget may just have grown.
    """

    def scroll() -> None:
        area = widget
        while (around := area.parentWidget()) is not None:
            if isinstance(area := around, QScrollArea) and (content := area.widget()):
                for corner in (part().bottomLeft(), part().topLeft()):
                    area.ensureVisible(0, widget.mapTo(content, corner).y(), 0, theme().px(8))

    QTimer.singleShot(30, widget, scroll)
