"""When Python frees cycles: only on the main thread, and all of them only while the user pauses."""

import gc
import threading
import time

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

_TICK_MS = 500
_ON_TIME_MS = 16  # as fine as Windows' timers are
_running: set[threading.Thread] = set()


def keep_for_good() -> None:
    """All that has been made so far, such as modules. Each full collection would take 100 ms to see that they live."""
    gc.freeze()
    resume_when_alone()


def hold_off_during(thread: threading.Thread) -> None:
    """Starts it. Python collects on whichever thread happens to allocate, and a Qt object freed there crashes."""
    gc.disable()
    thread.start()
    if not _running:
        QTimer.singleShot(200, _watch_threads)
    _running.add(thread)


def resume_when_alone() -> None:
    _running.intersection_update(threading.enumerate())
    if not _running:
        gc.enable()


def _watch_threads() -> None:
    """Also those that were cancelled, which no worker waits for."""
    resume_when_alone()
    if _running:
        QTimer.singleShot(200, _watch_threads)


class IdleCollector(QObject):
    """Takes over the full collections, which Python would make in the middle of a frame or a drag."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        young, middle, self._due_after = gc.get_threshold()
        gc.set_threshold(young, middle, 2**30)
        self._ticked = 0.0
        (timer := QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)).timeout.connect(self._tick)
        timer.start()

    def _tick(self) -> None:
        before, self._ticked = self._ticked, time.perf_counter()
        was_idle = abs(1000 * (self._ticked - before) - _TICK_MS) < _ON_TIME_MS  # or the tick would have had to wait
        if was_idle and gc.get_count()[2] > self._due_after and not QApplication.mouseButtons():
            gc.collect()
        elif not gc.isenabled():  # or garbage would pile up for as long as some worker is busy
            gc.collect(1)
