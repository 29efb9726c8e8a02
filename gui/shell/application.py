"""The application object, which is where Finder sends the files to open."""

import ctypes
import platform
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from gui.base.guard import guarded
from gui.base.keys import LatinKeys

_M_ARENA_MAX = -8


class OpenRequests(QObject):
    """A queue of files to open.

    A file waits until the window has started, and while it is busy, a dialog is open or a mouse button is down.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: list[Path] = []
        self._open: Callable[[Path], None] | None = None
        self._timer = QTimer(self, interval=50)
        self._timer.timeout.connect(self._open_next)

    def serve(self, open_file: Callable[[Path], None]) -> None:
        self._open = open_file

    def add(self, path: Path) -> None:
        self._waiting.append(path)
        self._timer.start()

    def _open_next(self) -> None:
        if not self._waiting:
            self._timer.stop()
        elif self._open and not (
            QApplication.activeModalWidget() or QApplication.overrideCursor() or QApplication.mouseButtons()
        ):
            self._open(self._waiting.pop(0))


@guarded
class Application(QApplication):
    def __init__(self) -> None:
        if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
            # Otherwise glibc keeps what a worker has freed for that thread alone: 140 MB at a million points.
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
        # macOS also sends each argument as a file to open. Qt drops those that it was told of.
        super().__init__(["regression-lab", *sys.argv])
        self.requests = OpenRequests(self)
        LatinKeys(self)
        # A busy worker holds up a frame this long at each call into numpy or Qt. Windows cannot wait less than 1 ms.
        sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0002)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.requests.add(Path(event.file()))
            return True
        return super().event(event)
