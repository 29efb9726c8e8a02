from contextlib import contextmanager

import pytest
from PySide6.QtCore import QEvent, QLocale, QSettings
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox

from gui.base.garbage import freeze_objects
from gui.files import recovery
from gui.shell.window import MainWindow
from gui.widgets import dialogs, speech
from scripts.driver import Driver
from tests.gui.hearing import unnamed_controls


class Answers:
    """Stands in for the user at modal dialogs. One that was not expected fails the test."""

    def __init__(self):
        self.queue, self.seen = [], []

    def will(self, *answers):
        """Each is a button's text, a path to choose, or a function that works the dialog."""
        self.queue += answers

    def run(self, dialog):
        self.seen.append(dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle())
        assert self.queue, f"unexpected dialog: {self.seen[-1]}"
        answer = self.queue.pop(0)
        dialog.show()
        QApplication.processEvents()
        if isinstance(dialog, QMessageBox):
            next(button for button in dialog.buttons() if button.text().replace("&", "") == answer).click()
        elif isinstance(dialog, QFileDialog):
            dialog.selectedFiles = lambda: [str(answer)]
            QDialog.done(dialog, int(answer is not None))
        else:
            assert not unnamed_controls(dialog), dialog.windowTitle()
            answer(dialog)
        dialog.deleteLater()
        dialog.parentWidget().window().activateWindow()
        QApplication.processEvents()
        return dialog.result() == QDialog.DialogCode.Accepted


@pytest.fixture(scope="session", autouse=True)
def _frozen_modules():
    """As in the app, the garbage collector does not scan the loaded modules again and again."""
    freeze_objects()


@pytest.fixture
def answers(monkeypatch):
    answers = Answers()
    monkeypatch.setattr(dialogs, "run", answers.run)
    yield answers
    assert not answers.queue, "a dialog that was expected never came"


@pytest.fixture
def hear(qapp, monkeypatch):
    """Turns a screen reader on. The function returns what has been announced in a window since it was last called."""
    said = []
    monkeypatch.setattr(speech.Announcer, "send", lambda _self, _window, message: said.append(message))

    def hear(lab=None):
        if lab:
            lab.window.narrator.speak()
        speech.announcer().speak()
        heard, said[:] = " ".join(said), []
        return heard

    QAccessible.setActive(True)
    yield hear
    hear()
    QAccessible.setActive(False)


@contextmanager
def _windows(qapp, folder):
    """Gives a function that opens a window, whose preferences and recovery files are in that folder."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder / "preferences"))
    QLocale.setDefault(QLocale("en_US"))
    labs = []

    def open_window():
        window = MainWindow()
        window.resize(1280, 720)
        window.show()
        window.activateWindow()
        labs.append(Driver(window))
        labs[-1].settle()
        return labs[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recovery, "recovery_folder", lambda: folder / "recovery")
        yield open_window
        for lab in labs:
            lab.settle()
            lab.window.documents.recovery.stop()
            lab.window.hide()
            lab.window.deleteLater()
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [widget for widget in qapp.topLevelWidgets() if widget.isVisible()], "a window was left open"


@pytest.fixture
def new_lab(qapp, qtbot, answers, tmp_path, monkeypatch):
    with _windows(qapp, tmp_path) as open_window:
        yield open_window


@pytest.fixture
def lab(new_lab):
    return new_lab()


@pytest.fixture(scope="module")
def _module_lab(qapp, tmp_path_factory):
    with _windows(qapp, tmp_path_factory.mktemp("window")) as open_window:
        yield open_window()


@pytest.fixture
def reused_lab(_module_lab, qtbot, answers):
    """One window for all of a module's tests, which each show a document of their own. Building it is most of a
    short test's time."""
    _module_lab.window.resize(1280, 720)
    return _module_lab
