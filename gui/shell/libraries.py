"""Loads the slow libraries in the background once the window is on screen, so that no first use waits for them."""

from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from core.base.progress import Progress
from gui.base.garbage import freeze_objects
from gui.base.worker import Worker
from gui.drawing.formula import typeset

_DELAY_MS = 300


def _load(_: Progress) -> None:
    for library in ("scipy.special", "chardet"):
        import_module(library)
    typeset("x")
    import_module("scipy.optimize")


def preload_libraries(window: QObject) -> None:
    worker = Worker(window)
    QTimer.singleShot(_DELAY_MS, window, lambda: worker.start(_load, lambda _: freeze_objects()))
