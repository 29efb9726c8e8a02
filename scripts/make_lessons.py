"""Writes resources/lessons from scripts/lessons. Run it as `python -m scripts.make_lessons`."""

from core.document.scene import Document
from core.library.lessons import LESSONS
from core.saving.writer import save_document
from scripts.lessons import curve_fitting, least_squares, misleading_lines, other_fits, start_here


def lessons() -> list[Document]:
    modules = start_here, curve_fitting, least_squares, misleading_lines, other_fits
    return [Document.of(*each.scenes()) for each in modules]


if __name__ == "__main__":
    for document, path in zip(lessons(), LESSONS.values(), strict=True):
        path.parent.mkdir(exist_ok=True)
        save_document(document, path)
