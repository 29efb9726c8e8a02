"""Which side of the reveal is on show, and the buttons that mark an arrangement as one or the other."""

from collections.abc import Mapping

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QWidget

from core.document.conceal import awaits_reveal
from core.document.reveal import is_staged
from core.editing.marking import Marking, changed_by_reveal
from gui.session.session import Session
from gui.widgets.layout import button, fill
from gui.widgets.text import Label

_SIDES = "before", "after"


class Stager(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self.marking = session, Marking(session.scene)
        session.scene_entered.connect(self._start_again)
        session.changed.connect(lambda: self.marking.follow(session.scene))

    @staticmethod
    def of(session: Session) -> "Stager":
        return session.findChild(Stager) or Stager(session)

    def _start_again(self) -> None:
        self.marking = Marking(self._session.scene)

    def mark(self, after: bool) -> None:
        session, side, opposite = self._session, _SIDES[after], _SIDES[not after]
        if not session.edit(f"Mark as {side}", lambda scene: self.marking.mark(scene, after)):
            self._start_again()
        elif is_staged(session.scene):
            session.notice.emit(f"Marked as {side}. The reveal changes: {', '.join(changed_by_reveal(session.scene))}.")
        else:
            session.notice.emit(f"Marked as {side}. Now arrange the scene for {opposite} the reveal, and mark that.")


class StagingRow(QWidget):
    def __init__(self, parent: QWidget, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__(parent)
        self._session, self._stager = session, Stager.of(session)
        self.side = Label(role="muted")
        self.side.setMinimumWidth(1)
        tip = "Let the scene look {} the reveal as it does now. The other side stays as it was."
        self.marks = [button(f"Mark as {s}", actions[f"mark_{s}"].trigger, tip.format(s), "link") for s in _SIDES]
        fill(QHBoxLayout(self), ((self.side, 1), *self.marks), spacing=8)

    def refresh(self) -> None:
        scene, marking = self._session.scene, self._stager.marking
        if marking.waiting:
            text = f"Now arrange the scene as it is {_SIDES[not marking.marked_after]} the reveal"
        elif scene.question is None or awaits_reveal(scene):
            text = "Before the reveal"
        else:
            changes = ", ".join(changed_by_reveal(scene))
            text = f"After the reveal, which changes: {changes}" if changes else "After the reveal"
        self.side.setText(text)
