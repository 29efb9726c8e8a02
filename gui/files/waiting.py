"""Waiting for a long read or write, with progress and Cancel."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from core.limits import RefusedError
from gui import dialogs
from gui.widgets.text import Label
from gui.worker import CancelledError, Progress, Worker

T = TypeVar("T")

_QUICK_SECONDS = 0.25


def wait_for(parent: QWidget, text: str, work: Callable[[Progress], T]) -> T:
    """The work's result. Its exceptions are raised here, and CancelledError if the user gives up."""
    results: list[T] = []
    errors: list[Exception] = []
    worker = Worker(parent)
    worker.start(work, results.append, errors.append)
    worker.wait(_QUICK_SECONDS)
    if worker.busy:
        dialog, loop = QProgressDialog("", "Cancel", 0, 101, parent), QEventLoop()
        dialog.setLabel(Label(text))
        dialog.setWindowTitle(dialogs.APP_NAME)
        dialog.setWindowModality(Qt.WindowModality.WindowModal)
        worker.progressed.connect(lambda share: dialog.setValue(int(100 * share)) if worker.busy else None)
        worker.ended.connect(loop.quit)
        dialog.canceled.connect(worker.cancel)
        dialog.show()
        loop.exec()
        dialog.reset()
        dialog.deleteLater()
    worker.deleteLater()
    if not results:
        raise errors[0] if errors else CancelledError
    return results[0]


@contextmanager
def refusals_shown(parent: QWidget, lead: str) -> Iterator[None]:
    """Ends a file operation that was refused, with a message, or cancelled, without."""
    try:
        yield
    except RefusedError as refusal:
        dialogs.tell(parent, f"{lead}\n\n{refusal}")
    except CancelledError:
        pass
