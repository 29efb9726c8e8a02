"""Keeps Python's garbage collector on the main thread, because a Qt object that is freed on another crashes."""

import gc
import threading

from PySide6.QtCore import QTimer

_WATCH_MS = 200
_running: set[threading.Thread] = set()


def freeze_objects() -> None:
    """Exempts every existing object from collection, since scanning them takes a tenth of a second each time."""
    gc.freeze()
    resume_when_alone()


def start_without_collector(thread: threading.Thread) -> None:
    """Starts the thread, and turns automatic collection off, since that runs on whichever thread allocates."""
    gc.disable()
    thread.start()
    if not _running:
        QTimer.singleShot(_WATCH_MS, _watch_threads)
    _running.add(thread)


def resume_when_alone() -> None:
    """Turns automatic collection on again if all those threads have ended."""
    _running.intersection_update(threading.enumerate())
    if not _running:
        gc.enable()


def _watch_threads() -> None:
    """Polls until the threads end, since no worker waits for a cancelled one, and collects garbage meanwhile."""
    resume_when_alone()
    if _running:
        gc.collect(1)
        QTimer.singleShot(_WATCH_MS, _watch_threads)
