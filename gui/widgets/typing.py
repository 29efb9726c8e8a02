"""Makes a text box commit its text before any other click or command takes effect."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QTextEdit, QWidget

from core.base.axis import Axis
from core.base.language import tr
from core.base.limits import RefusedError
from core.tables.parsing.options import AmbiguousError, ReadOptions
from core.tables.parsing.typed import typed_value
from gui.base.guard import guarded
from gui.widgets import dialogs

_Keys = QKeySequence.StandardKey


class LiveBox(QTextEdit):
    """A text box that commits every keystroke.

    It can therefore keep the focus during a command, or a click inside `surroundings`.
    """

    surroundings: QWidget


@guarded
class Typing(QObject):
    """A window's watcher, which ends the typing in a box when the user clicks elsewhere.

    Buttons and sliders take no focus, so the box itself would not notice a click on them.
    """

    clicked_away = Signal(QPoint)
    """Emitted with the screen position of a press that has just ended the typing."""

    def __init__(self, window: QWidget, home: QWidget) -> None:
        super().__init__(window)
        self._window, self.home = window, home
        self._box: QLineEdit | LiveBox | None = None
        self._conventions: dict[str, Any] = {}
        self._questions = 0
        self._app = QApplication.instance()
        assert isinstance(self._app, QApplication)
        self._app.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        """Filters events only while a box has the focus, since the filter sees every event of the app."""
        assert self._app is not None
        self._box = new if isinstance(new, QLineEdit | LiveBox) and new.window() is self._window else None
        (self._app.installEventFilter if self._box else self._app.removeEventFilter)(self)

    def finish(self) -> None:
        """Makes a one-line box commit its text, by moving the focus to `home`."""
        if isinstance(self._window.focusWidget(), QLineEdit):
            self.home.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        box = self._box
        if box is None:
            return False
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return not _is_for_the_box(event, box)
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            at = event.globalPosition().toPoint()
            own = box.surroundings if isinstance(box, LiveBox) else box
            if not QApplication.activePopupWidget() and not own.rect().contains(own.mapFromGlobal(at)):
                asked = self._questions
                self.home.setFocus()
                if asked != self._questions:
                    return True  # the button came up during the question, so the press would stick
                self.clicked_away.emit(at)
        return False

    def value(self, text: str, axis: Axis | None = None) -> float:
        """Returns the value of typed text, or raises RefusedError if it has none.

        It asks once how text such as 5,578 or 01/02/2026 is meant, and remembers the answer.
        """

        try:
            return typed_value(text, axis, replace(ReadOptions(), **self._conventions))
        except AmbiguousError as doubt:
            self._questions += 1
            if (answer := dialogs.ask(self._window, doubt.question, doubt.choices)) is None:
                raise RefusedError(tr("“{text}” was not taken.", text=text.strip())) from None
            self._conventions[doubt.option] = answer
            return self.value(text, axis)


def typed_in(widget: QWidget, text: str, axis: Axis | None = None) -> float:
    """Returns the value of typed text, by the conventions that the user has chosen in the widget's window."""
    while parent := widget.parentWidget():  # A dialog shares the conventions of the window that opened it.
        widget = parent
    typing = widget.findChild(Typing)
    assert typing is not None
    return typing.value(text, axis)


def give_up_focus(widget: QWidget) -> None:
    """Moves the focus out of a widget that is about to be hidden, since Qt would pass it on as Tab does."""
    window = widget.window()
    if (focused := window.focusWidget()) and widget.isAncestorOf(focused):
        typing = window.findChild(Typing)
        (typing.home if typing else window).setFocus()


def _is_for_the_box(event: QKeyEvent, box: QLineEdit | LiveBox) -> bool:
    """Says whether the text box gets a key.

    Qt gives a box Ctrl+E, Ctrl+D and others for editing, but the window's commands matter more.
    """
    if event.matches(_Keys.Undo) or event.matches(_Keys.Redo):
        if isinstance(box, LiveBox):
            return box.document().isUndoAvailable() if event.matches(_Keys.Undo) else box.document().isRedoAvailable()
        return box.isModified()
    held = event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier
    is_command = held == Qt.KeyboardModifier.ControlModifier and Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
    return not is_command or any(map(event.matches, (_Keys.Copy, _Keys.Cut, _Keys.Paste, _Keys.SelectAll)))
