"""What differs between keyboards: the name of the command key, and the letters on a layout that is not Latin."""

import sys

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication

from core.base.language import trc
from gui.base.guard import guarded

CTRL = trc("key", "Cmd") if sys.platform == "darwin" else trc("key", "Ctrl")
"""The name of the command key, for use in sentences. In a shortcut, Qt itself reads Ctrl as Cmd."""

_OTHER_SCRIPTS = range(0x370, 0x1E00)  # Greek, Cyrillic, Hebrew, Arabic, the Indic scripts, Thai and more
_PC_ROWS = {16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'", 44: "ZXCVBNM,./"}
_PC_KEYS = {code: key for first, row in _PC_ROWS.items() for code, key in enumerate(row, first)}
_MAC_KEYS = dict(enumerate("ASDFHGZXCV§BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM."))


def _on_a_us_keyboard(event: QKeyEvent) -> str | None:
    if sys.platform == "darwin":
        return _MAC_KEYS.get(event.nativeVirtualKey())
    return _PC_KEYS.get(event.nativeScanCode() - (0 if sys.platform == "win32" else 8))


@guarded
class LatinKeys(QObject):
    """An event filter that makes shortcuts work on a keyboard layout that is not Latin.

    It resends a key as the Latin key in the same place, which still types the original letter.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (
            isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _OTHER_SCRIPTS
        ):
            return False
        receiver = QApplication.activePopupWidget() or QApplication.focusWidget() or QApplication.activeWindow()
        if not (receiver and (key := _on_a_us_keyboard(event))):
            return False
        latin = QKeyEvent(event.type(), ord(key), event.modifiers(), event.text(), event.isAutoRepeat())
        QApplication.sendEvent(receiver, latin)
        return True
