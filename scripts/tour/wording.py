"""Tells from a text alone whether it is still English, or has been cut short."""

import re
from functools import cache

from core.base.language import SHIPPED_FOLDER, read_catalogue
from scripts.messages.catalogue import read

_WORD = re.compile(r"[^\W\d_]{2,}")
_SAME_IN_EVERY_LANGUAGE = re.compile(
    r"""
    Regression\ Lab | regression-lab[\ a-z-]* | \S*[/\\]\S* | \S*\.[a-z]{1,6}\b | \{[^{}]*\} | \$[^$]*\$
    | \b(?:PNG|SVG|PDF|A4|UTF|cm|pi|ln|log(?:10)?|exp|sqrt|abs|sin|cos|tan|radians|xy|dx|dy|Deutsch|English|Español)\b
    | \b(?:AIC|BIC|SE|argmin|[RT]SS|Cov|Var|S_?x[xy]|xx|answer(?=\[))\b
    """,
    re.VERBOSE,
)
"""The app's name, paths, live numbers' keys, formulas, and the names of formats, functions, symbols and languages."""
_BEFORE_DOTS = re.compile(r"[^\s“„«(]+…")


@cache
def english_in(text):
    """Returns the English words in a text, given that the made-up language has no English letters."""
    text = _SAME_IN_EVERY_LANGUAGE.sub(" ", re.sub(r"&(?=\w)", "", text))
    return [word for word in _WORD.findall(text) if word.isascii()]


@cache
def _messages(catalogue):
    if catalogue:
        texts = read_catalogue(catalogue)._catalog.values()
    else:
        texts = (each.id[1] if each.pluralizable else each.id for each in read(SHIPPED_FOLDER / "messages.pot"))
    return {text.replace("&", "") for text in texts}


@cache
def _written_dots(catalogue):
    """Returns a pattern for each word or number that dots follow in some message."""
    words = {found for text in _messages(catalogue) if "…" in text for found in _BEFORE_DOTS.findall(text)}
    patterns = (r"\w+".join(map(re.escape, re.split(r"\{\w+\}", word))) for word in words)
    # Dots straight after a placeholder would match every word that is cut short, so there it is a number or axis.
    return [re.compile(r"(?<!\w)" + (r"(?:\d+|[xy])…" if each == r"\w+…" else each)) for each in patterns]


def is_elided(text, catalogue):
    """Says whether a text has dots that no message has, as those of "Save as…" are part of its message."""
    text = text.replace("&", "").partition("\t")[0]
    if (
        "…" not in text
        or text.strip() == "…"
        or text.endswith("x², …")
        or text.removesuffix("…") in _messages(catalogue)
    ):
        return False
    return not any(pattern.search(text) for pattern in _written_dots(catalogue))


def is_cut_from(text, names):
    """Says whether the dots in a text stand for a part of one of these names."""
    # The name may follow a number or a symbol, and a wrapped name may start on the line above.
    before = text.partition("…")[0].strip("\u2068\u2069 ")
    starts = before, before.partition(" ")[2], before[1:]
    return any(start in name for start in starts if len(start) > 1 for name in names)
