"""The masters that come with the app, in the user's language."""

from dataclasses import replace
from pathlib import Path

from core.document.scene import Document
from core.document.worksheet import Rewording
from core.library.translation import translated
from core.saving.loader import load_document


def load_shipped_master(path: Path) -> Document:
    """Returns the translated master with its questions' English words, by which it marks copies in any language."""
    english = load_document(path)
    document = translated(english)
    rewordings = tuple(
        Rewording(own.key, old, new)
        for (_, first), (_, own) in zip(english.questions, document.questions, strict=True)
        for old, new in zip((first.text, *first.choices), (own.text, *own.choices), strict=True)
        if old != new
    )
    return replace(document, master=document.master and replace(document.master, rewordings=rewordings))
