"""Long work on a thread that touches only numpy, with progress and cancelling."""

import math
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from core.base.progress import CancelledError, Progress
from gui.base import garbage

T = TypeVar("T")

_POLL_MS, _GLANCE_SECONDS = 15, 0.005
_LATE_SECONDS, _LONGEST_PAUSE = 0.025, 0.2


class _Run:
    def __init__(self, work: Callable[[Progress], Any], after: threading.Thread | None) -> None:
        self.share_done = 0.0
        self.cancelled = False
        self.result: Any = None
        self.error: Exception | None = None
        self._may_go_on, self._unhindered_until = threading.Event(), 0.0
        self.thread = threading.Thread(target=self._run, args=(work, after), daemon=True)
        garbage.start_without_collector(self.thread)

    def let_run(self, seconds: float = _LATE_SECONDS) -> None:
        self._unhindered_until = time.perf_counter() + seconds
        self._may_go_on.set()

    def _run(self, work: Callable[[Progress], Any], after: threading.Thread | None) -> None:
        try:
            if after:  # Jobs that are slow to stop must not pile up, each with its memory.
                after.join()
            self._report(0.0)
            self.result = work(self._report)
        except Exception as error:
            if not self.cancelled:  # A cancelled job's traceback would keep all its memory until a full collection.
                self.error = error

    def _report(self, share: float) -> None:
        self._give_way()
        if self.cancelled:
            raise CancelledError
        self.share_done = share

    def _give_way(self) -> None:
        """Pauses until the window is free, since sharing the interpreter would make a long frame twice as long."""
        if time.perf_counter() > self._unhindered_until:
            self._may_go_on.clear()
            if time.perf_counter() > self._unhindered_until and not self._may_go_on.wait(_LONGEST_PAUSE):
                # No timer is running, as when the system suspends the app, so the job stops waiting for one.
                self._unhindered_until = math.inf


class Worker(QObject):
    """Runs one job at a time. Starting another drops the one before, whose result would be stale."""

    progressed = Signal(float)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: tuple[_Run, Callable[[Any], object], Callable[[Exception], object] | None] | None = None
        self._latest: threading.Thread | None = None
        self._poll = QTimer(self)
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
        """Runs `work` on a thread, and then calls `done` or `failed` on the main thread."""
        self.cancel()
        self._job = (run := _Run(work, self._latest)), done, failed
        self._latest = run.thread
        self._poll.start(0)  # The first poll lets the job begin.

    def cancel(self) -> None:
        if self._job:
            self._job[0].cancelled = True
            self._job[0].let_run(math.inf)
            self._job = None
            self._poll.stop()

    def wait(self, seconds: float | None = None) -> None:
        """Blocks until the job has been delivered, or the time is up."""
        if self._job:
            self._job[0].let_run(math.inf)
            self._job[0].thread.join(seconds)
            self._check()

    def finish(self, progress: Progress) -> None:
        """Blocks until the job has been delivered, reporting often. `progress` may raise to stop waiting."""
        while self._job:
            progress(self._job[0].share_done)
            self.wait(_GLANCE_SECONDS)

    def _check(self) -> None:
        if self._job is None:
            return
        run, done, failed = self._job
        if run.thread.is_alive():
            run.let_run()
            self._poll.start(_POLL_MS)
            self.progressed.emit(run.share_done)
            return
        self.cancel()
        garbage.resume_when_alone()
        if run.error is None:
            done(run.result)
        elif failed:
            failed(run.error)
        else:
            raise run.error
