"""Which side of the reveal is on show, and the buttons that mark an arrangement as one or the other."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from core.base.language import tr
from core.document.conceal import awaits_reveal
from core.document.reveal import is_staged
from core.editing.reveal_setup import RevealSetup, changed_by_reveal
from gui.base.guard import guarded
from gui.drawing.text import widest
from gui.session.session import Session
from gui.session.shared import Shared
from gui.widgets.layout import button
from gui.widgets.text import Label
from gui.widgets.wrapping import WrappingRow


class _SideWording(NamedTuple):
    action: str
    tip: str
    marked: str
    what_next: str
    """What to do once this side has been marked and the other has not."""
    prompt: str
    """The same in a few words, for the row above the question."""


_BEFORE = _SideWording(
    tr("Mark as before"),
    tr("Let the scene look before the reveal as it does now. The other side stays as it was."),
    tr("Marked as before."),
    tr("Now arrange the scene for after the reveal, and mark that."),
    tr("Now arrange it for after the reveal"),
)
_AFTER = _SideWording(
    tr("Mark as after"),
    tr("Let the scene look after the reveal as it does now. The other side stays as it was."),
    tr("Marked as after."),
    tr("Now arrange the scene for before the reveal, and mark that."),
    tr("Now arrange it for before the reveal"),
)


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
        session, side = self.session, _AFTER if after else _BEFORE
        session.marked_since_save.add(session.scene.id)
        if not session.edit(side.action, lambda scene: self.marking.mark(scene, after)):
            del self._markings[self._key]
        elif is_staged(session.scene):
            # Translators: {changes} is a list of labels, such as "model, pins".
            changes = tr("The reveal changes: {changes}.", changes=", ".join(changed_by_reveal(session.scene)))
            session.notice.emit(f"{side.marked} {changes}")
        else:
            session.notice.emit(f"{side.marked} {side.what_next}")


@guarded
class _SideLabel(Label):
    def minimumSizeHint(self) -> QSize:
        """Asks for room for either prompt, so that the buttons beside it stay where they are."""
        return QSize(widest(_BEFORE.prompt, _AFTER.prompt), 0)


class StagingRow(WrappingRow):
    def __init__(self, parent: QWidget, session: Session, actions: Mapping[str, QAction]) -> None:
        side = _SideLabel(role="muted", wrap=True)
        side.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        sides = (_BEFORE, actions["mark_before"]), (_AFTER, actions["mark_after"])
        marks = [button(wording.action, action.trigger, wording.tip, "link") for wording, action in sides]
        super().__init__((side, 1), *marks, spacing=8)
        self.setParent(parent)
        self._session, self._stager, self.side, self.marks = session, Stager.of(session), side, marks

    def refresh(self) -> None:
        scene, marking = self._session.scene, self._stager.marking
        if marking.waiting:
            text = (_AFTER if marking.marked_after else _BEFORE).prompt
        elif scene.question is None or awaits_reveal(scene):
            text = tr("Before the reveal")
        else:
            changes = ", ".join(changed_by_reveal(scene))
            text = tr("After the reveal: {changes}", changes=changes) if changes else tr("After the reveal")
        self.side.setText(text)
