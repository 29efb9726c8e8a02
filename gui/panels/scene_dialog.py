"""Editing a scene's name, caption and question."""

from dataclasses import replace
from typing import Literal

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from core.document.conceal import hidden_until_reveal, with_revealed
from core.document.scene import Question, Scene
from gui.base.theme import theme
from gui.session.session import Session
from gui.widgets import dialogs
from gui.widgets.dialogs import ok_or_cancel

_HIDES: dict[Literal["text", "fit", "groups"], str] = {
    "text": "Only the answer's text",
    "fit": "The fit",
    "groups": "The groups",
}


def _text_box(name: str, text: str, hint: str) -> QPlainTextEdit:
    box = QPlainTextEdit(text)
    box.setAccessibleName(name)
    box.setPlaceholderText(hint)
    box.setTabChangesFocus(True)
    box.setFixedHeight(theme().px(72))
    return box


class SceneDialog(QDialog):
    def __init__(self, parent: QWidget, scene: Scene) -> None:
        super().__init__(parent)
        self.setWindowTitle("Scene")
        question = scene.question or Question("")
        self.name, self.question = QLineEdit(scene.name), QLineEdit(question.text)
        self.question.setPlaceholderText("Optional: what the class should think about first")
        self.caption = _text_box("Caption", scene.caption, "One idea, and one thing to try")
        self.answer = _text_box("Answer", question.answer, "Shown after the reveal")
        self.hides = QComboBox()
        self.hides.addItems(list(_HIDES.values()))
        self.hides.setCurrentIndex(0)
        form = QFormLayout(self)
        form.addRow("Name", self.name)
        form.addRow("Caption", self.caption)
        form.addRow("Question", self.question)
        form.addRow("Answer", self.answer)
        form.addRow("Hide until then", self.hides)
        form.addRow(ok_or_cancel(self))
        self.name.selectAll()
        self.resize(theme().px(560), self.sizeHint().height())

    def applied(self, scene: Scene) -> Scene:
        name, caption = " ".join(self.name.text().split()), " ".join(self.caption.toPlainText().split())
        text, answer = self.question.text().strip(), " ".join(self.answer.toPlainText().split())
        hides = list(_HIDES)[self.hides.currentIndex()]
        question = Question(text, answer) if text or answer or hides != "text" else None
        changed = replace(scene, name=name or scene.name, caption=caption, question=question)
        changed = with_revealed(changed, False)
        return changed if hides == "text" else hidden_until_reveal(changed, hides)


def describe_scene(session: Session, parent: QWidget) -> None:
    dialog = SceneDialog(parent, session.scene)
    if dialogs.run(dialog):
        session.edit("Edit scene", dialog.applied)
