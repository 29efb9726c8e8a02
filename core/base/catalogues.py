"""The languages that can be chosen: those that ship with the app, and those that the user has added."""

from pathlib import Path

from platformdirs import user_data_path

from core.base.language import ENGLISH, SHIPPED_FOLDER, listed, tr
from core.base.limits import RefusedError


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
