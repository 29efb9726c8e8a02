"""The strip that names the scene and holds its caption, question and answer."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from core.conceal import awaits_reveal
from gui.panels.toolbar import Tool
from gui.session import Session
from gui.widgets.controls import Choice, Tie
from gui.widgets.layout import fill, row
from gui.widgets.text import Label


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
            {index: f"{index + 1}/{len(scenes)}  {scene.name[:60]}" for index, scene in enumerate(scenes)}
        )
        self.chooser.sync()


class SceneBar(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session = session
        self.steps = SceneSteps(session, actions)
        self.caption, self.question = Label(wrap=True), Label(role="heading", wrap=True)
        self.answer = Label(role="answer", wrap=True)
        self._reveal = Tool(actions["reveal"], "Reveal")
        self._asked = row((self.question, 2), (self.answer, 3), self._reveal, spacing=10)
        self._top = row((self.caption, 1), self.steps, spacing=14)
        fill(QVBoxLayout(self), (self._top, self._asked), 3, (10, 4))

    def refresh(self) -> None:
        session = self._session
        scene, question = session.analysis.scene, session.analysis.scene.question
        several = len(session.document.scenes) > 1 and not session.presenting
        self.setVisible(bool(several or scene.caption or question))
        self._top.setVisible(bool(several or scene.caption))
        self.steps.setVisible(several)
        self.steps.refresh()
        self.caption.setText(scene.caption[:600])
        self._asked.setVisible(question is not None)
        if question:
            self.question.setText(question.text[:300])
            self.answer.setText(question.answer[:400])
            self._reveal.setText("Reveal" if awaits_reveal(scene) else "Hide")
