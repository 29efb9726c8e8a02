"""Which language the window starts in. This runs before the modules that hold messages are imported."""

from contextlib import suppress

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from core.base.catalogues import best_language, catalogues
from core.base.language import ENGLISH, current_language, use_catalogue
from core.base.limits import RefusedError
from gui.base.preferences import preferences

_PREFERENCE = "language"
FOLLOW_SYSTEM = ""


def preferred_language() -> str:
    return str(preferences().value(_PREFERENCE, FOLLOW_SYSTEM))


def prefer_language(code: str) -> None:
    preferences().setValue(_PREFERENCE, code)


def language_at_start() -> str:
    """Returns the code of the user's choice, or else of the first of the system's languages that the app has."""
    return best_language([preferred_language(), *QLocale.system().uiLanguages()]) or ENGLISH


def use_preferred_language() -> None:
    with suppress(RefusedError):  # If an added catalogue is damaged, the window must still open, in English.
        use_catalogue(catalogues()[language_at_start()])


def translate_qt(app: QCoreApplication) -> None:
    """Translates Qt's own dialogs, buttons and names of keys."""
    translator, folder = QTranslator(app), QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if current_language() != ENGLISH and translator.load(f"qtbase_{current_language()}", folder):
        app.installTranslator(translator)
