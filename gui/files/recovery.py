"""A copy of unsaved work, kept so that the next start can offer it back after a crash."""

import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer

from core.history import Step
from core.limits import RefusedError
from core.saving.writer import SUFFIX, save_document
from gui.session import Session
from gui.worker import Worker

_INTERVAL_MS = 1500


def recovery_folder() -> Path:
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(data) / "regression-lab" / "recovery"


def _lock_for(copy: Path) -> QLockFile:
    """Held while the copy's window lives. Qt takes a lock over only from a process that has ended."""
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock


def abandoned_copies() -> Iterator[Path]:
    """Newest first. Each is locked while the caller has it, so that two windows never offer the same."""
    copies: list[Path] = []
    with suppress(OSError):
        copies = sorted(recovery_folder().glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)
    for copy in copies:
        lock = _lock_for(copy)
        if lock.tryLock(0):
            try:
                yield copy
            finally:
                lock.unlock()


class Recovery(QObject):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.path = recovery_folder() / f"{uuid.uuid4().hex}{SUFFIX}"
        self._lock = _lock_for(self.path)
        self._copied: Step | None = None
        self._warned = False
        self.writer = Worker(self)
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self.keep_up)

    def start(self) -> None:
        with suppress(OSError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._lock.tryLock(0):
            self._timer.start()
        else:
            self._failed(RefusedError())

    def keep_up(self) -> None:
        session = self._session
        if self.writer.busy or not self._lock.isLocked():
            return
        if not session.unsaved:
            self._remove()
        elif session.revision is not self._copied:
            document, revision = session.kept_document, session.revision
            self.writer.start(
                lambda _: save_document(document, self.path), lambda _: setattr(self, "_copied", revision), self._failed
            )

    def copy_now(self) -> bool:
        """Whether the current work is safely on disk."""
        self.writer.wait()
        self.keep_up()
        self.writer.wait()
        return self._copied is self._session.revision

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, RefusedError):
            raise error
        if not self._warned:
            self._warned = True
            self._session.said.emit("Crash recovery is off, because your home folder cannot be written to. Save often.")

    def _remove(self) -> None:
        if self._copied is not None:
            self._copied = None
            with suppress(OSError):
                self.path.unlink()

    def stop(self) -> None:
        """The window is closing with the user's consent."""
        self._timer.stop()
        self.writer.wait()
        self._remove()
        self._lock.unlock()
