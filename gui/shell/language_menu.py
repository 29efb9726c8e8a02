"""View > Language. A process speaks one language, so a change starts the app again."""

import os
import sys
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QMenu, QWidget

from core.base.catalogues import add_catalogue, catalogues, language_name
from core.base.language import current_language, tr
from core.base.limits import RefusedError
from gui.base.language import FOLLOW_SYSTEM, language_at_start, prefer_language, preferred_language
from gui.base.preferences import preferences
from gui.files.documents import Documents
from gui.files.waiting import refusals_shown
from gui.widgets import dialogs
from gui.widgets.menus import add_choice
from resources import ROOT


def fill_language_menu(window: QWidget, documents: Documents, menu: QMenu) -> None:
    names = {FOLLOW_SYSTEM: tr("Same as the system")}
    for code, path in catalogues().items():
        with suppress(RefusedError):
            names[code] = language_name(path)
    # The tick shows the choice, and not the language in use, because a choice may still wait for the next start.
    for code, name in names.items():
        add_choice(menu, name, code == preferred_language(), partial(_choose, window, documents, code))
    menu.addSeparator()
    menu.addAction(tr("Add a language…"), partial(_add, window, documents))


def _choose(window: QWidget, documents: Documents, code: str) -> None:
    prefer_language(code)
    if language_at_start() != current_language():
        _offer_restart(window, documents)


def _add(window: QWidget, documents: Documents) -> None:
    kinds = tr("Compiled translations ({pattern})", pattern="*.mo")
    if path := dialogs.file_to_open(window, tr("Add a language"), kinds):
        with refusals_shown(window, tr("The language was not added.")):
            prefer_language(add_catalogue(path))
            _offer_restart(window, documents)


def _offer_restart(window: QWidget, documents: Documents) -> None:
    question = tr("The language changes when Regression Lab starts again.")
    # Closing asks about any unsaved work, and may give the document a file.
    if dialogs.ask(window, question, [(True, tr("Restart now"))], tr("Later")) and window.close():
        preferences().sync()
        file = documents.home.path or documents.home.imported_from
        script = [] if getattr(sys, "frozen", False) else [str(ROOT.parent / "main.py")]
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # Otherwise a bundle takes the new process for its helper.
        QProcess.startDetached(sys.executable, [*script, str(file)] if file else script)
