"""Which side of the reveal is on show, and the buttons that mark an arrangement as one or the other."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QWidget

from core.document.conceal import awaits_reveal
from core.document.reveal import is_staged
from core.editing.reveal_setup import RevealSetup, changed_by_reveal
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.session.session import Session
from gui.session.shared import Shared
from gui.widgets.layout import button, fill
from gui.widgets.text import Readout, tooltip

_SIDES = "before", "after"
_WORDS = 230


class Stager(Shared):
    """The keeper of each scene's `RevealSetup`, which marks the open scene as before or after its reveal."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._markings: dict[tuple[int, bool], RevealSetup] = {}
        session.opened.connect(self._markings.clear)
        session.changed.connect(lambda: self.marking.follow(session.scene))

    @property
    def _key(self) -> tuple[int, bool]:
        return self.session.scene.id, self.session.presenting

    @property
    def marking(self) -> RevealSetup:
        """The open scene's marking. It survives a visit to another scene, and a rehearsal."""
        return self._markings.setdefault(self._key, RevealSetup(self.session.scene))

    def mark(self, after: bool) -> None:
        session, side, opposite = self.session, _SIDES[after], _SIDES[not after]
        session.marked_since_save.add(session.scene.id)
        if not session.edit(f"Mark as {side}", lambda scene: self.marking.mark(scene, after)):
            del self._markings[self._key]
        elif is_staged(session.scene):
            session.notice.emit(f"Marked as {side}. The reveal changes: {', '.join(changed_by_reveal(session.scene))}.")
        else:
            session.notice.emit(f"Marked as {side}. Now arrange the scene for {opposite} the reveal, and mark that.")


@guarded
class StagingRow(QWidget):
    def __init__(self, parent: QWidget, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__(parent)
        self._session, self._stager = session, Stager.of(session)
        self.side = Readout(muted=True)
        tip = "Let the scene look {} the reveal as it does now. The other side stays as it was."
        self.marks = [button(f"Mark as {s}", actions[f"mark_{s}"].trigger, tip.format(s), "link") for s in _SIDES]
        fill(QHBoxLayout(self), ((self.side, 1), *self.marks), spacing=8)

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(theme().px(_WORDS), 0)

    def refresh(self) -> None:
        scene, marking = self._session.scene, self._stager.marking
        if marking.waiting:
            text = f"Now arrange it for {_SIDES[not marking.marked_after]} the reveal"
        elif scene.question is None or awaits_reveal(scene):
            text = "Before the reveal"
        else:
            changes = ", ".join(changed_by_reveal(scene))
            text = f"After the reveal: {changes}" if changes else "After the reveal"
        self.side.set_text(text)
        self.side.setToolTip(tooltip(text))
