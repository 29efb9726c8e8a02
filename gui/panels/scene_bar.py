"""The strip that names the scene and holds its caption, question and answer."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFontMetrics
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from core.base.bidi import isolated
from core.document.conceal import awaits_reveal
from gui.base.theme import theme
from gui.panels.toolbar import Tool
from gui.session.session import Session
from gui.widgets.controls import Choice, Tie
from gui.widgets.layout import column, fill, row
from gui.widgets.text import Label

_GAP = 12


class SceneSteps(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session = session
        self.chooser = Choice("Scene", Tie(lambda: session.scene_index, session.go_to), {})
        self.chooser.setMinimumContentsLength(22)
        self._next = actions["next"]
        fill(QHBoxLayout(self), (Tool(actions["previous"], " ← "), self.chooser, Tool(self._next, " → ")), spacing=3)

    def refresh(self) -> None:
        scenes = self._session.document.scenes
        self.chooser.offer(
            {index: f"{index + 1}/{len(scenes)}  {isolated(scene.name[:60])}" for index, scene in enumerate(scenes)}
        )
        self.chooser.sync()


class SceneBar(QWidget):
    """It is as tall as the document's longest scene needs, so that neither a step nor a reveal moves the canvas."""

    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session = session
        self.steps = SceneSteps(session, actions)
        self.caption, self.question = Label(wrap=True), Label(role="heading", wrap=True)
        self.answer = Label(role="answer", wrap=True)
        self._reveal = Tool(actions["reveal"], "Reveal")
        self._measured: object = None
        self._top = row((self.caption, 1), column(self.steps, None), spacing=_GAP)
        self._asked = row(
            (column(self.question, None), 2), (column(self.answer, None), 3), column(self._reveal, None), spacing=_GAP
        )
        fill(QVBoxLayout(self), (self._top, self._asked), 2, (_GAP, 4))

    def refresh(self) -> None:
        session, scenes = self._session, self._session.document.scenes
        scene, question = session.analysis.scene, session.analysis.scene.question
        several = len(scenes) > 1 and not session.presenting
        captions, questions = [each.caption for each in scenes], [each.question for each in scenes if each.question]
        self.setVisible(bool(several or any(captions) or questions))
        self._top.setVisible(several or any(captions))
        self._asked.setVisible(bool(questions))
        self.steps.setVisible(several)
        self.steps.refresh()
        self.caption.setText(scene.caption)
        self.question.setText(question.text if question else "")
        self.answer.setText(question.answer if question else "")
        self._reveal.setVisible(question is not None)
        self._reveal.setText("Reveal" if awaits_reveal(scene) else "Hide")
        if self._measured != (state := (captions, questions, several, self.window().size(), theme())):
            self._measured = state
            self._reveal.setFixedWidth(theme().px(64))
            room = self.window().width() - 2 * _GAP
            self._reserve(self.caption, captions, room - (self.steps.sizeHint().width() + _GAP) * several)
            room -= theme().px(64) + 2 * _GAP
            self._reserve(self.question, [each.text for each in questions], room * 2 // 5)
            self._reserve(self.answer, [each.answer for each in questions], room * 3 // 5)

    def _reserve(self, label: Label, texts: list[str], width: int) -> None:
        metrics = QFontMetrics(theme().font(bold=label is self.question))
        heights = (
            metrics.boundingRect(0, 0, width - 2, 0, Qt.TextFlag.TextWordWrap, text[:2000]).height() for text in texts
        )
        label.setFixedHeight(min(max(heights, default=0), self.window().height() // 5))
