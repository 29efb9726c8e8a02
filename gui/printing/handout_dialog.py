"""Asking what a handout is to be printed on."""

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QDialog, QRadioButton, QVBoxLayout, QWidget

from core.base.language import tr
from gui.base.preferences import preferences
from gui.printing.handout import HandoutLayout
from gui.printing.pages import usual_paper
from gui.widgets import dialogs
from gui.widgets.layout import fill
from gui.widgets.text import Label

_LAYOUTS: dict[HandoutLayout, str] = {"a4": tr("&A4 pages"), "letter": tr("&Letter pages"), "slides": tr("&Slides")}
_REMEMBERED = "handout_layout"


def ask_layout(parent: QWidget, answers: bool) -> HandoutLayout | None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(tr("Handout with answers") if answers else tr("Handout without answers"))
    choices = {layout: QRadioButton(text) for layout, text in _LAYOUTS.items()}
    about = Label(
        tr(
            "Pages have each scene's text, figure, numbers and data, and room to write.\n"
            "Slides have the text, figure and numbers."
        ),
        "muted",
    )
    fill(QVBoxLayout(dialog), (*choices.values(), about, dialogs.ok_or_cancel(dialog, tr("Export…"))), 8, (16, 14))
    usual = choices.get(preferences().value(_REMEMBERED), choices[usual_paper(QLocale.system())])
    usual.setChecked(True)
    usual.setFocus()
    if not dialogs.run(dialog):
        return None
    chosen = next(layout for layout, choice in choices.items() if choice.isChecked())
    preferences().setValue(_REMEMBERED, chosen)
    return chosen
