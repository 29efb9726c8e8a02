"""A made-up language for tests. It has three plural forms and no English letters, and is 40% longer than English."""

import re
from pathlib import Path
from string import ascii_letters

from babel.messages.catalog import Catalog

from scripts.messages.catalogue import compiled

_LETTERS = str.maketrans(ascii_letters, "àƀçðéƒĝĥîĵķĺɱñöþɋŕšţûʋŵχýžÀƁÇÐÉƑĜĤÎĴĶĹƜÑÖÞɊŔŠŢÛƲŴΧÝŽ")
_KEPT = re.compile(r"(\\\[.*?\\\]|\$\$.*?\$\$|\$.*?\$|\{[^{}]*\}|</?[a-z][^<>]*>|&[a-z]+;|\*\.\w+|\\[a-z]+)", re.DOTALL)
"""Formulas, placeholders, tags and file patterns, which a translator would leave alone too."""
_WORDS_IN_A_FORMULA = re.compile(r"(?<=\\text\{)[^{}]*")
_THOUSANDS_SEPARATOR = "\u202f"
_PLURAL_RULE = "nplurals=3; plural=(n == 1 ? 0 : n >= 2 && n <= 4 ? 1 : 2);"
PLURAL_MARKS = "ɐ", "ɘ", "ɨ"


def _longer(word: re.Match[str]) -> str:
    letters = word[0].translate(_LETTERS)
    # A word grows by half, rounded up, which with the spaces between words makes a text over 40% longer.
    return letters + letters.lower()[: (len(letters) + 1) // 2]


def made_up(text: str) -> str:
    parts = _KEPT.split(text)
    parts[::2] = [re.sub("[A-Za-z]+", _longer, part) for part in parts[::2]]
    parts[1::2] = [_WORDS_IN_A_FORMULA.sub(lambda found: made_up(found[0]), part) for part in parts[1::2]]
    return "".join(parts)


def write_made_up_language(template: Catalog, path: Path) -> None:
    catalogue = Catalog(locale="en", fuzzy=False)
    catalogue.mime_headers = [("Plural-Forms", _PLURAL_RULE)]
    for message in template:
        if message.pluralizable:
            one, many = map(made_up, message.id)
            text = tuple(mark + form for mark, form in zip(PLURAL_MARKS, (one, many, many), strict=True))
            catalogue.add(message.id, text, context=message.context)
        elif message.id == ",":
            catalogue.add(message.id, _THOUSANDS_SEPARATOR, context=message.context)
        elif message.id:
            catalogue.add(message.id, made_up(message.id), context=message.context)
    path.write_bytes(compiled(catalogue))
