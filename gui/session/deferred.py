"""A result that may be too slow for a frame. It then arrives later, and the one before stands in for it."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from core.base.progress import Progress, no_progress
from gui.base.worker import Worker
from gui.session.session import Session

T = TypeVar("T")


class Deferred(QObject, Generic[T]):
    arrived = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.worker = Worker(self)
        self._result: T | None = None
        self._key: Hashable = None
        self._started: Hashable = None
        self.stale = False
        session.scene_entered.connect(self._forget)

    def _forget(self) -> None:
        self.worker.cancel()
        self._result = self._key = None

    def get(self, key: Hashable, compute: Callable[[Progress], T], slow: bool) -> T | None:
        """Returns the result for `key` or, while that is being computed, the previous result or None.

        `compute` must touch no Qt object. If it is slow, it waits for a drag to end so as not to compete with it.
        """
        session = self._session
        # The job may have stopped being slow since it began. All callers must still get it in the same refresh.
        on_its_way = self.worker.busy and key == self._started
        if key != self._key and not slow and not on_its_way:
            self.worker.cancel()
            self._result, self._key = compute(no_progress), key
        elif slow and session.hold:
            self.worker.cancel()
        elif key != self._key and not on_its_way:
            self._started = key
            self.worker.start(compute, lambda result: self._arrived(key, result))
        self.stale = key != self._key or (slow and session.hold is not None)
        return self._result

    def _arrived(self, key: Hashable, result: T) -> None:
        self._result, self._key = result, key
        self.arrived.emit()
        self._session.request_refresh()
