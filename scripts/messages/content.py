"""Finds the texts of the lessons, worksheets and examples."""

from collections.abc import Iterator

from core.document.scene import Document
from core.library.example_list import EXAMPLES
from core.library.lessons import LESSONS
from core.library.translation import NAME, TEXT, translated
from core.library.worksheets import WORKSHEETS
from core.saving.loader import load_document
from scripts.messages.source import EXAMPLES_FILE, PROJECT, Found

_NOTES = {
    TEXT: "Keep the words in {braces} in English, and keep the *stars* and the $formulas$.",
    NAME: "The name of a column, a group or a point.",
}


def _found_in(content: Document | tuple[object, ...], file: str) -> list[Found]:
    found = []

    def note(context: str, text: str) -> str:
        found.append(Found(file, text, context=context, note=_NOTES[context]))
        return text

    translated(content, note)
    return found


def content_messages() -> Iterator[Found]:
    for path in (*LESSONS.values(), *WORKSHEETS.values()):
        yield from _found_in(load_document(path), path.relative_to(PROJECT).as_posix())
    for example in EXAMPLES:
        yield from _found_in(example.build(), EXAMPLES_FILE)
