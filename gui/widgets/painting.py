"""Painting that cannot take the document down with it."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from PySide6.QtGui import QPaintEvent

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
