"""Long work on a thread that touches only numpy, with progress and cancelling."""

import gc
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from core.base.progress import CancelledError, Progress

T = TypeVar("T")

_POLL_MS = 15
_running: set[threading.Thread] = set()


def _collect_when_alone() -> None:
    """Python frees cycles on whichever thread happens to allocate, and a Qt object freed off the main one crashes."""
    _running.intersection_update(threading.enumerate())
    if not _running:
        gc.enable()


def _watch_threads() -> None:
    """Also those that were cancelled, which no worker waits for."""
    _collect_when_alone()
    if _running:
        QTimer.singleShot(200, _watch_threads)


class _Run:
    def __init__(self, work: Callable[[Progress], Any], after: threading.Thread | None) -> None:
        self.share_done = 0.0
        self.cancelled = False
        self.result: Any = None
        self.error: Exception | None = None
        self.thread = threading.Thread(target=self._run, args=(work, after), daemon=True)
        gc.disable()
        self.thread.start()
        if not _running:
            QTimer.singleShot(200, _watch_threads)
        _running.add(self.thread)

    def _run(self, work: Callable[[Progress], Any], after: threading.Thread | None) -> None:
        try:
            if after:  # jobs that are slow to stop must not pile up, each with its memory
                after.join()
            self._report(0.0)
            self.result = work(self._report)
        except Exception as error:
            self.error = error

    def _report(self, share: float) -> None:
        if self.cancelled:
            raise CancelledError
        self.share_done = share


class Worker(QObject):
    """Runs one job at a time. Starting another drops the one before, whose result would be stale."""

    progressed = Signal(float)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: tuple[_Run, Callable[[Any], object], Callable[[Exception], object] | None] | None = None
        self._latest: threading.Thread | None = None
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._check)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """`done` and `failed` are called on the main thread."""
        self.cancel()
        self._job = (run := _Run(work, self._latest)), done, failed
        self._latest = run.thread
        self._poll.start()

    def cancel(self) -> None:
        if self._job:
            self._job[0].cancelled = True
            self._job = None
            self._poll.stop()

    def wait(self, seconds: float | None = None) -> None:
        """Block until the job has been delivered, or the time is up."""
        if self._job:
            self._job[0].thread.join(seconds)
            self._check()

    def finish(self, progress: Progress) -> None:
        """Block until the job has been delivered, reporting often. `progress` may raise to stop waiting."""
        while self._job:
            progress(self._job[0].share_done)
            self.wait(_POLL_MS / 1000)

    def _check(self) -> None:
        if self._job is None:
            return
        run, done, failed = self._job
        if run.thread.is_alive():
            self.progressed.emit(run.share_done)
            return
        self.cancel()
        _collect_when_alone()
        if run.error is None:
            done(run.result)
        elif failed:
            failed(run.error)
        else:
            raise run.error
