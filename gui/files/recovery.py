"""A copy of unsaved work, kept so that the next start can offer it back after a crash."""

import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, NamedTuple

from PySide6.QtCore import QObject, QStandardPaths, QTimer

from core.base.language import tr
from core.base.limits import RefusedError
from core.base.progress import Progress
from core.document.scene import Look, Scene
from core.editing import scenes
from core.editing.history import Checkpoint
from core.saving import SUFFIX
from core.saving.atomic import remove_abandoned_drafts, write_atomically
from core.saving.file_state import FileState
from core.saving.in_use import InUseError, retry_while_locked
from core.saving.locks import try_lock
from core.saving.writer import save_document
from gui.base.worker import Worker
from gui.session.session import Session

_INTERVAL_MS = 1500


def recovery_folder() -> Path:
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(data) / "regression-lab" / "recovery"


def home_note(copy: Path) -> Path:
    """Returns the path of the note that says which file a recovery copy belongs to."""
    return copy.with_suffix(".home")


def _claim(copy: Path) -> BinaryIO | None:
    """Takes and returns the copy's lock, or returns None while a running window holds it."""
    path = copy.with_suffix(".lock")
    lock = path.open("ab")
    with suppress(FileNotFoundError):
        # Its last holder may have removed the file between our opening and our locking it.
        if try_lock(lock) and os.path.samestat(os.fstat(lock.fileno()), path.stat()):
            return lock
    lock.close()
    return None


def _release(copy: Path, lock: BinaryIO) -> None:
    lock.close()
    with suppress(OSError):
        if not copy.exists():
            home_note(copy).unlink(missing_ok=True)
            copy.with_suffix(".lock").unlink()


def _written_at(copy: Path) -> float:
    with suppress(OSError):
        return copy.stat().st_mtime
    return 0.0


def abandoned_copies() -> Iterator[Path]:
    """Yields the copies that crashed windows left, newest first.

    Each is locked while the caller has it, so that two windows never offer the same one.
    Whatever else a crash left in the folder is cleared on the way.
    """
    folder, copies = recovery_folder(), set()
    remove_abandoned_drafts(folder)
    with suppress(OSError):
        copies = {path.with_suffix(SUFFIX) for path in folder.iterdir() if path.suffix in (SUFFIX, ".lock")}
    for copy in sorted(copies, key=_written_at, reverse=True):
        lock = None
        with suppress(OSError):
            lock = _claim(copy)
        if lock:
            try:
                if copy.exists():
                    yield copy
            finally:
                _release(copy, lock)


class _Copied(NamedTuple):
    checkpoint: Checkpoint
    home: FileState
    played: list[Scene]


class Recovery(QObject):
    def __init__(self, session: Session, home: Callable[[], FileState], parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._home = session, home
        self.path = Path()
        self._lock: BinaryIO | None = None
        self._copied: _Copied | None = None
        self._warned = False
        self.writer = Worker(self)
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self.update_copy)

    def start(self) -> None:
        try:
            recovery_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            for _ in range(3):  # Another window that starts now may delete a new lock as a leftover.
                if not self._lock:
                    self.path = recovery_folder() / f"{uuid.uuid4().hex}{SUFFIX}"
                    self._lock = _claim(self.path)
        except OSError:
            pass
        if self._lock:
            self._timer.start()
        else:
            self._failed(RefusedError())

    @property
    def _played(self) -> list[Scene]:
        return [replace(scene, look=Look()) for scene in self._session.played_work]

    @property
    def _up_to_date(self) -> bool:
        copied = self._copied
        return (
            copied is not None
            and (copied.home, copied.played) == (self._home(), self._played)
            and not self._session.changed_since(copied.checkpoint)
        )

    def update_copy(self) -> None:
        """Starts to write a new copy if the work has changed, or removes the copy if nothing is unsaved."""
        session, home = self._session, self._home()
        if self.writer.busy or not self._lock:
            return
        if not session.holds_work:
            self._remove()
        elif not self._up_to_date:
            needs_note = self._copied is None or self._copied.home != home
            if needs_note:
                self._remove()  # a copy must never stand beside the note of another file
            document, copied = session.kept_document, _Copied(session.checkpoint, home, self._played)
            try:
                document = scenes.appended(document, *session.played_work)
            except RefusedError as refusal:
                session.notice.emit(tr("What you added while presenting would not survive a crash.") + f" {refusal}")

            def write(progress: Progress) -> None:
                if needs_note:
                    write_atomically(home_note(self.path), [home.encoded()])
                save_document(document, self.path, progress)

            self.writer.start(write, lambda _: setattr(self, "_copied", copied), self._failed)

    def copy_now(self) -> bool:
        """Writes the copy at once, and says whether the current work is safely on disk."""
        self.writer.wait()
        self.update_copy()
        self.writer.wait()
        return self._up_to_date

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, RefusedError):
            raise error
        if not (self._warned or isinstance(error, InUseError)):  # the next tick tries again
            self._warned = True
            self._session.notice.emit(
                tr("Crash recovery is off, because your home folder cannot be written to. Save often.")
            )

    def _remove(self) -> None:
        if self._copied is not None:
            self._copied = None
            with suppress(OSError):
                retry_while_locked(self.path.unlink)

    def stop(self) -> None:
        """Removes the copy and its lock. It is called when the window closes with the user's consent."""
        self._timer.stop()
        self.writer.wait()
        self._remove()
        if self._lock:
            _release(self.path, self._lock)
            self._lock = None
