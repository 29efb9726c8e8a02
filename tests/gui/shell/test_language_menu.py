import pytest
from PySide6.QtCore import QLocale, QTranslator
from PySide6.QtWidgets import QMenu

from core.base import catalogues
from core.base.language import SHIPPED_FOLDER, use_catalogue
from gui.base import language
from gui.shell import language_menu


@pytest.fixture
def started(monkeypatch, tmp_path):
    """The arguments of each process that the window starts."""
    monkeypatch.setattr(catalogues, "added_folder", lambda: tmp_path / "added")
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("en_GB"))
    monkeypatch.setenv("PYINSTALLER_RESET_ENVIRONMENT", "")
    monkeypatch.setattr(language_menu.QProcess, "startDetached", lambda _, arguments: calls.append(arguments))
    calls = []
    return calls


def items(lab):
    language_menu.fill_language_menu(lab.window, lab.window.documents, menu := QMenu(lab.window))
    return menu.actions()


def choose(lab, text):
    next(action for action in items(lab) if action.text() == text).trigger()


def test_a_change_of_language_keeps_unsaved_work(lab, answers, started, tmp_path):
    lab.click((5, 8))
    answers.will("Restart now", "Cancel")
    choose(lab, "Deutsch")
    assert (started, lab.window.isVisible(), language.language_at_start()) == ([], True, "de")
    assert [action.text() for action in items(lab) if action.isChecked()] == ["Deutsch"]
    answers.will("Restart now", "Save", path := tmp_path / "mine.reglab")
    choose(lab, "Español")
    assert ([each[-1] for each in started], path.exists(), language.language_at_start()) == ([str(path)], True, "es")


def test_the_system_decides_until_the_user_does(lab, answers, started, monkeypatch):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("es_MX"))
    assert language.language_at_start() == "es"
    choose(lab, "English")
    assert language.language_at_start() == "en"
    answers.will("Later")
    choose(lab, "Same as the system")
    assert (language.language_at_start(), started) == ("es", [])


def test_a_file_that_is_not_compiled_adds_no_language(lab, answers, started):
    answers.will(SHIPPED_FOLDER / "de.po", "OK")
    choose(lab, "Add a language…")
    assert "not a compiled translation" in answers.seen[-1]
    assert language.language_at_start() == "en"


@pytest.mark.parametrize(("code", "cancel"), [("de", "Abbrechen"), ("es", "Cancelar")])
def test_qts_own_buttons_are_translated(qapp, code, cancel):
    use_catalogue(SHIPPED_FOLDER / f"{code}.mo")
    try:
        language.translate_qt(qapp)
        assert qapp.translate("QPlatformTheme", "Cancel") == cancel
    finally:
        use_catalogue(None)
        for translator in qapp.findChildren(QTranslator):
            qapp.removeTranslator(translator)
