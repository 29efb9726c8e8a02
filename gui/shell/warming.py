"""What a first use would otherwise wait for, loaded once the window is on screen."""

from importlib import import_module

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from core.base.progress import Progress
from gui.base.garbage import keep_for_good
from gui.base.worker import Worker
from gui.drawing.formula import typeset
from gui.drawing.plot_view import make_a_spare_plot
from gui.topics import TOPICS

_PAUSE_MS, _STOCK_MS = 40, 200


def _load_libraries(_: Progress) -> None:
    for library in ("scipy.special", "chardet"):
        import_module(library)
    typeset("x")


def warm_up(window: QObject) -> None:
    """The app's own modules come one at a time between frames: two threads that import a package can deadlock."""
    worker = Worker(window)
    modules = [
        "core.tables.reading",
        "core.tables.scene",
        "gui.files.importing",
        "gui.files.handout_dialog",
        "gui.panels.worksheet.sheet",
        *(topic.module for topic in TOPICS),
    ]

    def load_next() -> None:
        if not QApplication.mouseButtons():
            import_module(modules.pop(0))
        if modules:
            QTimer.singleShot(_PAUSE_MS, window, load_next)
        else:
            worker.start(lambda _: import_module("scipy.optimize"), lambda _: keep_for_good())

    def stock_up() -> None:
        if not QApplication.mouseButtons():
            make_a_spare_plot()

    keep_for_good()
    (timer := QTimer(window, interval=_STOCK_MS)).timeout.connect(stock_up)
    timer.start()
    QTimer.singleShot(300, window, lambda: worker.start(_load_libraries, lambda _: load_next()))
