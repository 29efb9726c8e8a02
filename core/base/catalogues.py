"""The languages that can be chosen: those that ship with the app, and those that the user has added."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from core.base.language import ENGLISH, SHIPPED_FOLDER, listed, read_catalogue, tr
from core.base.limits import RefusedError

_ENGLISH_NAME = "English"  # not translated
LANGUAGE_NAME = "the name of your own language, such as Deutsch", _ENGLISH_NAME  # not translated
"""The context and the message by which a catalogue names its language."""


def added_folder() -> Path:
    return user_data_path("regression-lab", appauthor=False) / "languages"


def catalogues() -> dict[str, Path | None]:
    """Returns each language's catalogue by its code. English needs none, and an added one overrides a shipped one."""
    found = (path for folder in (SHIPPED_FOLDER, added_folder()) for path in sorted(folder.glob("*.mo")))
    return {ENGLISH: None, **{path.stem: path for path in found}}


def best_language(wanted: list[str]) -> str | None:
    """Returns the first of the wanted languages that the app has. "de-AT" falls back on "de"."""
    codes = {code.lower(): code for code in catalogues()}
    spellings = (each.lower().replace("-", "_") for each in wanted)
    return next((codes[code] for each in spellings for code in (each, each.partition("_")[0]) if code in codes), None)


def catalogue_named(name: str) -> Path | None:
    """Returns the catalogue that `--language` names, by its code or as the path of a .mo file."""
    if name.lower().endswith(".mo"):
        return Path(name)
    if code := best_language([name]):
        return catalogues()[code]
    raise RefusedError(
        tr("There is no language “{name}”. The languages are {codes}.", name=name, codes=listed(catalogues()))
    )


def language_name(catalogue: Path | None) -> str:
    """Returns a language's name for itself, which its catalogue gives as the translation of "English"."""
    if catalogue is None:
        return _ENGLISH_NAME
    name = read_catalogue(catalogue).pgettext(*LANGUAGE_NAME)
    return catalogue.stem if name == _ENGLISH_NAME else name


def add_catalogue(path: Path) -> str:
    """Copies a .mo file to the user's own languages, and returns the code that its header gives."""
    code = read_catalogue(path).info().get("language", "")
    if not re.fullmatch(r"[A-Za-z]{2,3}([_@-]\w{2,10}){0,2}", code) or code == ENGLISH:
        raise RefusedError(tr("This translation does not say which language it is in. Set that in its properties."))
    code, target = code.replace("-", "_"), added_folder()
    try:
        target.mkdir(parents=True, exist_ok=True)
        with suppress(shutil.SameFileError):
            shutil.copyfile(path, target / f"{code}.mo")
    except OSError:
        raise RefusedError(tr("{folder} cannot be written to.", folder=target)) from None
    return code
