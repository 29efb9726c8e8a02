"""What the app tells a screen reader beyond Qt's own names and values."""

import sys
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QAbstractEventDispatcher, QMetaObject, QObject, QRect, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication, QLabel, QWidget
from shiboken6 import isValid

from core.base.spoken_symbols import as_sentences, in_words
from gui.widgets.accessible import Notifier

USES_AT_SPI = sys.platform not in ("win32", "darwin")
"""Whether screen readers here work through AT-SPI, as Orca does."""
_CALM_MS, _LONGEST_WAIT_MS = 100, 2000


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


class _Message(NamedTuple):
    widget: QWidget
    text: str
    had_focus: bool

    @property
    def is_current(self) -> bool:
        """Says whether the widget is still on show, and the user has not moved on from it."""
        return isValid(self.widget) and self.widget.isVisible() and (self.widget.hasFocus() or not self.had_focus)


class Announcer(QObject):
    """Gathers the messages of one action, and speaks each once when the app has gone quiet.

    By then a screen reader has asked all that it wants about the action, and has spoken any move of the focus.
    """

    def __init__(self) -> None:
        super().__init__(QApplication.instance())
        self._waiting: list[_Message] = []
        self._watch: QMetaObject.Connection | None = None
        self._calm = QTimer(self, singleShot=True, interval=_CALM_MS)
        self._deadline = QTimer(self, singleShot=True, interval=_LONGEST_WAIT_MS)
        for timer in (self._calm, self._deadline):
            timer.timeout.connect(self.speak)
        self.notifier = Notifier(self)

    def add(self, widget: QWidget, texts: Iterable[str], replaces: bool) -> None:
        kept = [each for each in self._waiting if not (replaces and each.widget is widget)]
        self._waiting = [*kept, *(_Message(widget, text, widget.hasFocus()) for text in texts)]
        if self._watch is None:
            self._deadline.start()
            self._watch = QAbstractEventDispatcher.instance().aboutToBlock.connect(self._wait_for_calm)

    def _wait_for_calm(self) -> None:
        self._calm.start()

    def speak(self) -> None:
        if self._watch:
            QObject.disconnect(self._watch)
        self._watch = None
        self._calm.stop()
        self._deadline.stop()
        waiting, self._waiting = [each for each in self._waiting if each.is_current], []
        texts = dict.fromkeys(in_words(each.text) for each in waiting)
        focused = QApplication.focusWidget()
        # A screen reader speaks a change to the focused text by itself, unless that is a label.
        if isinstance(focused, Readable) and not isinstance(focused, QLabel):
            texts.pop(focused.accessibleName(), None)
        if message := as_sentences(*texts):
            self.send(waiting[-1].widget.window(), message)

    def send(self, window: QWidget, message: str) -> None:
        if USES_AT_SPI:
            self.notifier.send(message)
        else:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(window, message))


@cache
def announcer() -> Announcer:
    return Announcer()


def announce(widget: QWidget, *texts: str, replaces: bool = True) -> None:
    """Has a screen reader speak the texts, if one is running and the widget that they are about is on show.

    They usually replace whatever about that widget is still waiting, so that a held key speaks only where it ends.
    """
    if texts and is_listening():
        announcer().add(widget, texts, replaces)
