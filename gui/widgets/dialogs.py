"""Modal questions and messages. Their text is always plain."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QDir, QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QMessageBox, QWidget

from core.base.bidi import isolated
from core.base.language import tr, trc
from core.base.progress import CancelledError
from core.tables.parsing.options import AmbiguousError, ReadOptions
from gui.base.preferences import preferences
from gui.widgets.text import menu_text

T = TypeVar("T")

APP_NAME = "Regression Lab"  # not translated
_OPENED_KINDS = ";;".join(
    (
        tr(
            "Tables and documents ({patterns})",
            patterns="*.reglab *.csv *.tsv *.txt *.dat *.xlsx *.xlsm *.xlsb *.xls *.ods",
        ),
        tr("All files ({patterns})", patterns="*"),
    )
)
_CANCEL, _OK, _OPEN = tr("Cancel"), tr("OK"), trc("verb", "Open")


def run(dialog: QDialog) -> bool:
    """Shows a modal dialog, deletes it afterwards, and says whether it was accepted."""
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def run_over(window: QWidget, dialog: QDialog) -> bool:
    """Runs a dialog that covers the whole window, or the whole screen if the window does."""
    dialog.setGeometry(window.geometry())
    if window.isFullScreen():
        dialog.setWindowState(Qt.WindowState.WindowFullScreen)
    accepted = run(dialog)
    window.activateWindow()  # When a question closes together with the dialog, the keys may go to no window.
    return accepted


def _message(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle(APP_NAME)
    box.setIcon(icon)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def tell(parent: QWidget | None, text: str, details: str = "", warning: bool = True) -> None:
    box = _message(parent, QMessageBox.Icon.Warning if warning else QMessageBox.Icon.NoIcon, text)
    box.setDetailedText(details)
    run(box)


def ask(parent: QWidget, question: str, answers: Iterable[tuple[T, str]], way_out: str = _CANCEL) -> T | None:
    """Asks a question and returns the value of the chosen answer, or None if the user cancels.

    Each answer is a value and the text of its button. The first is the default.
    """
    box = _message(parent, QMessageBox.Icon.Question, question)
    buttons = {box.addButton(menu_text(text), QMessageBox.ButtonRole.AcceptRole): value for value, text in answers}
    box.setEscapeButton(box.addButton(way_out, QMessageBox.ButtonRole.RejectRole))
    box.setDefaultButton(next(iter(buttons)))
    run(box)
    return next((value for button, value in buttons.items() if button is box.clickedButton()), None)


def read_with_questions(parent: QWidget, read: Callable[[ReadOptions], T], options: ReadOptions) -> T:
    """Calls `read`, and asks the user about each ambiguity. Raises CancelledError if the user cancels."""

    while True:
        try:
            return read(options)
        except AmbiguousError as doubt:
            answer: Any = ask(parent, doubt.question, doubt.choices)
            if answer is None:
                raise CancelledError from None
            options = replace(options, **{doubt.option: answer})


def ok_or_cancel(dialog: QDialog, ok: str = _OK, accept: Callable[[], None] | None = None) -> QDialogButtonBox:
    buttons = QDialogButtonBox()
    buttons.addButton(ok, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
    buttons.addButton(_CANCEL, QDialogButtonBox.ButtonRole.RejectRole)
    buttons.accepted.connect(accept or dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def _choose(dialog: QFileDialog) -> Path | None:
    if not run(dialog) or not dialog.selectedFiles():
        return None
    path = Path(dialog.selectedFiles()[0])
    preferences().setValue("folder", str(path.parent))
    return path


def usual_folder() -> str:
    """Returns the folder that a file dialog starts in.

    It is never the working folder, which is the app's own when the app is started from an icon.
    """
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return next(filter(os.path.isdir, (str(preferences().value("folder", "")), documents)), QDir.homePath())


def file_to_open(parent: QWidget, title: str = _OPEN, kinds: str = _OPENED_KINDS) -> Path | None:
    dialog = QFileDialog(parent, title, usual_folder(), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _choose(dialog)


def folder_to_use(parent: QWidget, title: str) -> Path | None:
    dialog = QFileDialog(parent, title, usual_folder())
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return _choose(dialog)


def file_stem(title: str) -> str:
    """Returns the title without the signs that some system forbids in a file's name."""
    printable = "".join(char if char.isprintable() else " " for char in title[:80].replace(": ", " - "))
    return " ".join(re.sub(r'[<>:"/\\|?*]', " ", printable).split()).strip(". ~") or tr("Untitled")


def file_to_write(parent: QWidget, title: str, stem: str, suffix: str) -> Path | None:
    """Asks where to save. The path always has that suffix, so no other kind of file is overwritten by mistake."""
    dialog = QFileDialog(
        parent, title, usual_folder(), tr("{kind} files ({patterns})", kind=suffix[1:].upper(), patterns=f"*{suffix}")
    )
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(file_stem(stem) + suffix)
    path = _choose(dialog)
    if path is None or path.suffix.lower() == suffix.lower():
        return path
    path = path.with_name(path.name + suffix)
    return (
        path
        if not path.exists()
        or ask(parent, tr("{file} exists already. Replace it?", file=isolated(path.name)), [(True, tr("Replace"))])
        else None
    )
