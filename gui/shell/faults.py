"""The handler of unexpected exceptions, which shows a message and keeps the document."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from core.base.language import tr
from gui.session.session import Session
from gui.widgets import dialogs

MESSAGE = tr("Something went wrong in Regression Lab. Your document is as it was, and can be saved.")


class FaultReporter:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session
        self._seen: set[tuple[object, ...]] = set()

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        # A fault in painting comes back with every repaint, so each is told once.
        place = (kind, *((frame.filename, frame.lineno) for frame in traceback.extract_tb(trace)[-1:]))
        if place not in self._seen:
            self._seen.add(place)
            details = "".join(traceback.format_exception(kind, error, trace))
            print(details, file=sys.stderr)
            QTimer.singleShot(0, self._window, lambda: self._tell(details))

    def _tell(self, details: str) -> None:
        self._session.drop_preview()
        dialogs.tell(self._window, MESSAGE, details)
