"""The app's messages in the user's language, from gettext catalogues.

A process speaks one language. It is chosen before the other modules are imported, so their constants may call `tr` too.
"""

import os
import struct
from collections.abc import Iterable, Mapping
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from core.base.limits import RefusedError
from resources import ROOT

ENGLISH = "en"
SHIPPED_FOLDER = ROOT / "languages"
CATALOGUE_VARIABLE = "REGRESSION_LAB_CATALOGUE"
"""The environment variable that holds the path of the catalogue in use, so that a child process inherits it."""


def read_catalogue(path: Path) -> GNUTranslations:
    try:
        with path.open("rb") as file:
            return GNUTranslations(file)
    except (OSError, ValueError, LookupError, struct.error):
        raise RefusedError(tr("{file} is not a compiled translation (a .mo file).", file=path.name)) from None


@cache
def _catalogue() -> NullTranslations:
    if not (path := os.environ.get(CATALOGUE_VARIABLE)):
        return NullTranslations()
    with Path(path).open("rb") as file:
        return GNUTranslations(file)


def use_catalogue(path: Path | None) -> None:
    """Makes every later message come from that .mo file, or be in English if there is none."""
    if path:
        read_catalogue(path)  # A bad file is refused while the last language still works.
    os.environ[CATALOGUE_VARIABLE] = str(path.absolute()) if path else ""
    _catalogue.cache_clear()


def current_language() -> str:
    """Returns the code of the language in use, which is the name of its catalogue."""
    return Path(os.environ.get(CATALOGUE_VARIABLE) or ENGLISH).stem


def _filled(translation: str, english: str, values: Mapping[str, object]) -> str:
    if not values:
        return translation
    try:
        return translation.format_map(values)
    except (LookupError, ValueError, AttributeError, TypeError):
        # Anyone can add a catalogue, and a mistyped placeholder in it must not stop the app.
        return english.format_map(values)


def tr(message: str, /, **values: object) -> str:
    """Translates a message, and fills its named placeholders, as in `tr("Saved {file}.", file=name)`."""
    return _filled(_catalogue().gettext(message), message, values)


def trc(context: str, message: str, /, **values: object) -> str:
    """Translates a message whose meaning depends on a context, as "Fit" may be a noun or a verb."""
    return _filled(_catalogue().pgettext(context, message), message, values)


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translates a message in the plural form that the count calls for. The count fills the placeholder `{count}`."""
    english = singular if count == 1 else plural
    return _filled(_catalogue().ngettext(singular, plural, count), english, {"count": show_count(count), **values})


def tr_content(context: str, text: str) -> str:
    """Translates a text of a shipped document. Its braces hold live numbers, so nothing is filled in."""
    return _catalogue().pgettext(context, text)


def show_count(count: int) -> str:
    """Formats a whole number with the language's separator, since "2,000" means two where decimals take a comma."""
    return f"{count:,}".replace(",", trc("thousands separator; never a dot, which is the decimal mark", ","))


def listed(names: Iterable[str]) -> str:
    """Lists names as the language does, as in "a, b and c"."""
    *first, last = list(names) or [""]
    return trc("the end of a list", "{first} and {last}", first=", ".join(first), last=last) if first else last


def labelled(label: str, detail: str) -> str:
    """Puts a colon between two whole labels, as in "Ridge: slope"."""
    return tr("{label}: {detail}", label=label, detail=detail)
