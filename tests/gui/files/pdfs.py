"""Asking for a handout, and reading it."""

import pypdfium2
from PySide6.QtWidgets import QRadioButton


def choosing(layout):
    def choose(dialog):
        next(each for each in dialog.findChildren(QRadioButton) if layout in each.text()).click()
        dialog.accept()

    return choose


def texts_of(path, **bounds):
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        return [" ".join(page.get_textpage().get_text_bounded(**bounds).split()) for page in document]
