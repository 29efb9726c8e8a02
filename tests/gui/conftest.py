import pytest
from PySide6.QtCore import QLocale, QSettings
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox

from gui.base.preferences import preferences
from gui.files import recovery
from gui.widgets import dialogs, speech
from tests.gui.hearing import unnamed_controls
from tests.gui.windows import SIZE, KeptWindow, close_windows, open_window, windows_on_show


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


@pytest.fixture
def answers():
    answers = Answers()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dialogs, "run", answers.run)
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


@pytest.fixture
def _own_files(qapp, tmp_path):
    """Gives the test its own preferences and recovery files."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "preferences"))
    QLocale.setDefault(QLocale("en_US"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recovery, "recovery_folder", lambda: tmp_path / "recovery")
        yield


@pytest.fixture
def new_lab(_own_files, qtbot, answers):
    """A function that opens a new window."""
    labs = []

    def new_lab():
        labs.append(open_window())
        return labs[-1]

    yield new_lab
    close_windows(labs)


@pytest.fixture(scope="module")
def _kept():
    yield (kept := KeptWindow())
    kept.close()


def _shares_window(request):
    """A patch may have to be in place while the window is built, and must not live on in it."""
    used = set(request.fixturenames)
    return "reused_lab" in used or ("lab" in used and not used & {"monkeypatch", "new_lab"})


@pytest.fixture(autouse=True)
def _no_other_window(request, _kept):
    if not _shares_window(request):
        _kept.close()


@pytest.fixture
def lab(request, _kept, _own_files, qtbot, answers):
    """A window that is new, or has been checked to be as new."""
    if not _shares_window(request):
        yield request.getfixturevalue("new_lab")()
        return
    yield (lab := _kept.as_new())
    lab.settle()
    has_preferences = set(preferences().allKeys()) - {"followed_hints", "recent", "folder"}
    if has_preferences or QApplication.mouseButtons() or windows_on_show() != [lab.window]:
        _kept.close()


@pytest.fixture
def reused_lab(_kept, _own_files, qtbot, answers):
    """The window as the last test left it, which is quicker still for many tests that each show their own scenes."""
    lab = _kept.as_it_is()
    lab.window.resize(*SIZE)
    return lab
