"""Opens and closes the tests' windows, and keeps one from test to test, since building it is most of a test's time."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import delete

from core.document.scene import Document
from core.library.examples import first_sample
from core.saving.file_state import FileState
from gui.session.first_steps import FirstSteps
from gui.shell.window import MainWindow
from scripts.driver import Driver

SIZE = 1280, 720


def open_window():
    window = MainWindow()
    window.resize(*SIZE)
    window.show()
    window.activateWindow()
    lab = Driver(window)
    lab.settle()
    return lab


def close_windows(labs):
    for lab in labs:
        lab.settle()
        lab.window.documents.recovery.stop()
        lab.window.hide()
        lab.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not windows_on_show(), "a window was left open"


def windows_on_show():
    return [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]


def _is_a_window(widget):
    return widget.isWindow() and widget.windowType() != Qt.WindowType.Popup


class KeptWindow:
    """A window that serves one test after another, for as long as it can be put back as it was when it was new."""

    def __init__(self):
        self.lab = None

    def as_it_is(self):
        if not self.lab:
            self.lab = open_window()
            self._when_new = self._state()
        return self.lab

    def as_new(self):
        if self.lab:
            self._start_again()
            if self._differences():
                self.close()
        return self.as_it_is()

    def close(self):
        lab, self.lab = self.lab, None
        if lab:
            close_windows([lab])

    def _start_again(self):
        lab, window = self.lab, self.lab.window
        if lab.session.presenting:
            window.presenter.toggle(full_screen=False)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        window.resize(*SIZE)
        QTest.mouseMove(window.windowHandle(), QPoint(SIZE[0] - 2, 2))  # Nothing there answers to the pointer.
        lab.canvas.setFocus()
        lab.canvas._focus_click_until = 0.0  # After a dialog, the next click would only focus the window.
        window.documents.home = FileState("")
        lab.session.open(Document.of(first_sample()))
        delete(FirstSteps.of(lab.session))  # It is made again from the test's own preferences.
        lab.settle()

    def _state(self):
        window = self.lab.window
        return {
            "pixels": window.screen().grabWindow(window.winId()).toImage(),
            "focus": QApplication.focusWidget(),
            "widgets": {each for each in window.findChildren(QWidget) if each.isVisible() or _is_a_window(each)},
            "commands": [(action.isEnabled(), action.isChecked()) for _, action in window.commands.made],
            "recovery": window.documents.recovery.path,
            "conventions": dict(window.typing._conventions),
        }

    def _differences(self):
        return [name for name, value in self._state().items() if value != self._when_new[name]]
