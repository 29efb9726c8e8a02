"""What the app tells a screen reader beyond Qt's own names and values."""

import sys
from functools import cache

from PySide6.QtCore import QLoggingCategory, QObject, QRect, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleEvent
from PySide6.QtWidgets import QAccessibleWidget, QApplication, QLabel, QStatusBar, QWidget
from shiboken6 import isValid

from core.base.spoken_symbols import as_sentences, in_words
from gui.base.guard import guarded

USES_AT_SPI = sys.platform not in ("win32", "darwin")
"""Whether screen readers here work through AT-SPI, as Orca does."""
_AFTER_FOCUS_MS = 60


def is_listening() -> bool:
    """Says whether a screen reader may be running. Work that only serves one is skipped otherwise."""
    return QAccessible.isActive()


class Readable:
    """A mixin for a widget that only shows text or numbers, but that Tab stops at so that it can be heard.

    `gui/widgets/reading.py` makes it a Tab stop, marks its focus and moves through its rows.
    """

    is_tab_stop = True
    """Whether Tab stops here. It need not if the text is spoken with a control beside it."""

    def spoken_text(self) -> str:
        """Returns what is said on arrival, which for a table is its title. A subclass must override it."""
        raise NotImplementedError

    def row_count(self) -> int | None:
        """Returns how many rows the arrow keys move through, or None for a text. A table overrides it."""
        return None

    def spoken_row(self, index: int) -> str:
        """Returns a row's name and values. A table must override it."""
        raise NotImplementedError

    def row_area(self, index: int) -> QRect | None:
        """Returns where a row is painted, or None to mark the whole widget. A table may override it."""
        return None

    def open_row(self, index: int) -> bool:
        """Does what Enter does on a row, and says whether there was anything to do. A table may override it."""
        return False

    def refresh_speech(self) -> None:
        """Brings the accessible name up to date. A widget calls this when what it shows has changed."""
        if is_listening():
            assert isinstance(self, QWidget)
            if (name := in_words(self.spoken_text())) != self.accessibleName():
                self.setAccessibleName(name)
            if self.row_count() is not None and self.accessibleDescription():
                self.setAccessibleDescription("")  # It held the row as it was on arrival.


@guarded
class SpokenTexts(QAccessibleWidget):
    """An accessible interface with a role and texts of our choosing, which takes the place of a widget's own."""

    _alive: "list[SpokenTexts]" = []  # noqa: RUF012
    """Qt deletes an interface with its widget, so Python must not free it before."""

    def __init__(self, widget: QWidget, role: QAccessible.Role) -> None:
        super().__init__(widget, role)
        self.texts: dict[QAccessible.Text, str] = {}
        QAccessible.deleteAccessibleInterface(QAccessible.uniqueId(QAccessible.queryAccessibleInterface(widget)))
        QAccessible.registerAccessibleInterface(self)
        SpokenTexts._alive = [*filter(isValid, SpokenTexts._alive), self]

    def text(self, kind: QAccessible.Text) -> str:
        return self.texts.get(kind, "")


class Announcer(QObject):
    """Gathers the messages of one action, and speaks them once each, after any move of the focus has been spoken."""

    def __init__(self) -> None:
        super().__init__(QApplication.instance())
        self._waiting: list[tuple[QWidget, str]] = []
        self._timer = QTimer(self, singleShot=True, interval=_AFTER_FOCUS_MS)
        self._timer.timeout.connect(self.speak)
        self._bar = QStatusBar()
        self._note = QWidget(self._bar)
        self.notification = SpokenTexts(self._note, QAccessible.Role.Notification)
        # Qt warns at every move of a slider that has words in place of a number.
        QLoggingCategory.setFilterRules("qt.accessibility.atspi.warning=false")

    def add(self, widget: QWidget, text: str) -> None:
        self._waiting.append((widget, text))
        if not self._timer.isActive():
            self._timer.start()

    def speak(self) -> None:
        waiting = [(widget, text) for widget, text in self._waiting if isValid(widget) and widget.isVisible()]
        self._waiting = []
        texts = dict.fromkeys(in_words(text) for _, text in waiting)
        focused = QApplication.focusWidget()
        # A screen reader speaks a change to the focused text by itself, unless that is a label.
        if isinstance(focused, Readable) and not isinstance(focused, QLabel):
            texts.pop(focused.accessibleName(), None)
        if message := as_sentences(*texts):
            self.send(waiting[-1][0].window(), message)

    def send(self, window: QWidget, message: str) -> None:
        if not USES_AT_SPI:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(window, message))
            return
        # Older Orcas ignore announcements, but speak a notification that says it has appeared. They leave out the
        # word "notification" if it belongs to a status bar. Neither widget is ever shown.
        self.notification.texts[QAccessible.Text.Name] = message
        for change in (QAccessible.Event.NameChanged, QAccessible.Event.ObjectShow):
            QAccessible.updateAccessibility(QAccessibleEvent(self._note, change))


@cache
def announcer() -> Announcer:
    return Announcer()


def announce(widget: QWidget, *texts: str) -> None:
    """Has a screen reader speak the texts, if one is running and the widget that they are about is on show."""
    if is_listening():
        for text in texts:
            announcer().add(widget, text)
