"""Accessible interfaces of our own, for what Qt's cannot tell a screen reader."""

from typing import Any

from PySide6.QtCore import QLoggingCategory, QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QAccessibleWidget, QStatusBar, QWidget
from shiboken6 import isValid

from gui.base.guard import guarded

_RESEND_MS, _MOST_RESENDS = 500, 6


@guarded
class SpokenTexts(QAccessibleWidget):
    """An accessible interface with a role and texts of our choosing, which takes the place of a widget's own."""

    _alive: "list[SpokenTexts]" = []  # noqa: RUF012
    """Qt deletes an interface with its widget, so Python must not free it before."""

    def __init__(self, widget: QWidget, role: QAccessible.Role) -> None:
        super().__init__(widget, role)
        # Qt would warn at every move of a slider that has words in place of a number.
        QLoggingCategory.setFilterRules("qt.accessibility.atspi.warning=false")
        self.texts: dict[QAccessible.Text, str] = {}
        QAccessible.deleteAccessibleInterface(QAccessible.uniqueId(QAccessible.queryAccessibleInterface(widget)))
        QAccessible.registerAccessibleInterface(self)
        SpokenTexts._alive = [*filter(isValid, SpokenTexts._alive), self]

    def text(self, kind: QAccessible.Text) -> str:
        return self.texts.get(kind, "")


@guarded
class _Note(SpokenTexts):
    was_read = False

    def relations(self, *_: Any) -> list[Any]:
        """Orca asks for these only when it is about to speak the note, which shows that the note has arrived."""
        self.was_read = True
        return []


class Notifier(QObject):
    """Speaks through Orca, whose older versions ignore announcements but read a notification as it appears.

    The notification belongs to a status bar, so that Orca leaves out the word "notification". Neither is ever shown.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._bar = QStatusBar()
        self.widget = QWidget(self._bar)
        self._note = _Note(self.widget, QAccessible.Role.Notification)
        self._confirms, self._resends_left = False, 0
        self._check = QTimer(self, singleShot=True, interval=_RESEND_MS)
        self._check.timeout.connect(self.resend_if_lost)

    def send(self, message: str) -> None:
        self._confirms |= self._note.was_read
        self._note.texts[QAccessible.Text.Name], self._note.was_read = message, False
        self._resends_left = _MOST_RESENDS
        self._notify()

    def resend_if_lost(self) -> None:
        """Orca drops notifications while it is far behind. A reader that has never confirmed one gets no repeats."""
        if self._confirms and self._resends_left and not self._note.was_read:
            self._resends_left -= 1
            self._notify()

    def _notify(self) -> None:
        for change in (QAccessible.Event.NameChanged, QAccessible.Event.ObjectShow):
            QAccessible.updateAccessibility(QAccessibleEvent(self.widget, change))
        self._check.start()
