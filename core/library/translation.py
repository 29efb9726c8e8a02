"""Translates the content that ships with the app, which is written once, in English, as ordinary documents.

A translation keeps the English names inside its keys, as in {group[Easy class].slope}. They are renamed here along with
the groups and columns themselves, so a translator cannot break them.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar, cast

from msgspec import structs

from core.base.language import tr_content
from core.base.markup import plain
from core.document.cells import Labels
from core.document.column import Column
from core.document.computed import with_names_following
from core.document.goal import Goal, Target
from core.document.keys import COLUMN_KINDS, owner_key, with_keys
from core.document.marks import Annotation, Pin
from core.document.origin import BuiltIn
from core.document.recipe import Group
from core.document.scene import Document, Question, Scene
from core.document.table import Table
from core.document.worksheet import SheetQuestion, Solution, Variation
from core.saving.loader import load_document

T = TypeVar("T")
Translate = Callable[[str, str], str]
"""Takes a context and an English text, and returns the translation."""

TEXT, NAME = "lesson", "data"
"""The catalogue's contexts for what an author wrote, and for the names of columns, groups and points."""
_TRANSLATED: dict[type, tuple[str, tuple[str, ...]]] = {
    Scene: (TEXT, ("name", "title", "caption", "try_this", "notes")),
    Question: (TEXT, ("text", "answer")),
    Goal: (TEXT, ("task", "response")),
    Target: (TEXT, ("hint",)),
    Pin: (TEXT, ("label",)),
    Annotation: (TEXT, ("text",)),
    SheetQuestion: (TEXT, ("text", "choices")),
    Solution: (TEXT, ("hint",)),
    Column: (NAME, ("name",)),
    Group: (NAME, ("name",)),
    Variation: (NAME, ("columns",)),
}
_NAME_IN_KEY = re.compile(rf"\b({'|'.join(('group', 'point', *COLUMN_KINDS))})\[([^\[\]]*)\]")
_WORD = re.compile("[A-Za-z][a-z]")


class _Translator:
    def __init__(self, translate: Translate) -> None:
        self._translate = translate
        # What two scenes or two sides of a reveal share must still be shared afterwards.
        self._done: dict[int, Any] = {}

    def _words(self, context: str, text: Any) -> Any:
        if isinstance(text, tuple):
            return tuple(self._words(context, each) for each in text)
        return self._translate(context, text) if _WORD.search(text) else text

    def _key(self, key: str) -> str:
        return _NAME_IN_KEY.sub(lambda found: owner_key(found[1], self._words(NAME, found[2])), key)

    def copy(self, value: Any) -> Any:
        if id(value) not in self._done:
            self._done[id(value)] = self._copy(value)
        return self._done[id(value)]

    def _copy(self, value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(self.copy, value))
        if isinstance(value, Mapping):
            return {self._key(key): each for key, each in value.items()}
        if isinstance(value, Labels) and value.texts:
            return Labels(self._words(NAME, value.texts))
        if isinstance(value, BuiltIn):
            return structs.replace(value, credit=self._words(TEXT, value.credit))
        if not is_dataclass(value) or isinstance(value, type):
            return value
        changes = {each.name: self.copy(getattr(value, each.name)) for each in fields(value) if each.init}
        context, names = _TRANSLATED.get(type(value), ("", ()))
        if isinstance(value, Scene) and value.title:
            names, changes["name"] = names[1:], plain(self._words(TEXT, value.title))
        changes |= {name: self._words(context, getattr(value, name)) for name in names}
        if isinstance(value, Table):
            changes["columns"] = with_names_following(value.columns, changes["columns"])
        copy = replace(value, **changes)
        return with_keys(copy, self._key) if isinstance(copy, Scene) else copy


def translated(content: T, translate: Translate = tr_content) -> T:
    """Returns a shipped document, or a tuple of scenes, in the language in use. No number in it changes."""
    return cast(T, _Translator(translate).copy(content))


def load_translated(path: Path) -> Document:
    return translated(load_document(path))
