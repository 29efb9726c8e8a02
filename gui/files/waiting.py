"""Waiting for long work, with progress and Cancel."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from core.base.language import tr
from core.base.limits import RefusedError
from core.base.progress import CancelledError, Progress
from gui.base.worker import Worker
from gui.widgets import dialogs
from gui.widgets.text import Label

T = TypeVar("T")

_UNNOTICED_SECONDS, _QUICK_SECONDS = 0.01, 0.25


@contextmanager
def progress_shown(parent: QWidget, text: str) -> Iterator[Progress]:
    """Yields a function with which work on the main thread reports its progress.

    Each report lets the window respond, and raises CancelledError after Cancel.
    """
    started, dialog, busy = time.monotonic(), None, False

    def report(share: float) -> None:
        nonlocal dialog, busy
        if dialog is None:
            if (waited := time.monotonic() - started) < _UNNOTICED_SECONDS:
                return
            if waited < _QUICK_SECONDS:  # a dialog would only flash: the window paints, and input waits its turn
                if not busy:
                    busy = True
                    QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
                return
            dialog = QProgressDialog("", tr("Cancel"), 0, 101, parent)
            dialog.setLabel(Label(text))
            dialog.setWindowTitle(dialogs.APP_NAME)
            dialog.setWindowModality(Qt.WindowModality.WindowModal)
            dialog.show()
        dialog.setValue(max(dialog.value(), int(100 * share)))
        QApplication.processEvents()
        if dialog.wasCanceled() or dialog.isHidden():
            raise CancelledError

    try:
        yield report
    finally:
        if busy:
            QApplication.restoreOverrideCursor()
        if dialog:
            dialog.reset()
            dialog.deleteLater()


def wait_for(parent: QWidget, text: str, work: Callable[[Progress], T]) -> T:
    """Runs the work on a thread and returns its result.

    Its exceptions are raised here, and so is CancelledError if the user gives up.
    """
    results: list[T] = []
    errors: list[Exception] = []
    worker = Worker(parent)
    worker.start(work, results.append, errors.append)
    try:
        with progress_shown(parent, text) as progress:
            worker.finish(progress)
    finally:
        worker.cancel()
        worker.deleteLater()
    if errors:
        raise errors[0]
    return results[0]


@contextmanager
def refusals_shown(parent: QWidget, lead: str) -> Iterator[None]:
    """Catches a refusal and shows its message after `lead`. A cancelled operation ends without a message."""
    try:
        yield
    except RefusedError as refusal:
        dialogs.tell(parent, f"{lead}\n\n{refusal}")
    except CancelledError:
        pass
