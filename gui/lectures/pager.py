"""Back and Next, for working through the scenes."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QWidget

from core.base.language import tr, trc
from core.document.conceal import awaits_reveal
from gui.base.theme import theme
from gui.drawing.text import widest
from gui.session.edit_switch import EditSwitch
from gui.session.session import Session
from gui.widgets.layout import button, fill
from gui.widgets.text import CENTRE, Readout, tooltip

_NEXT, _SHOW_ANSWER, _FINISH = trc("button", "Next"), tr("Show answer"), trc("button", "Finish")


def _place(number: int, count: int) -> str:
    return trc("which scene is open", "{number} of {count}", number=number, count=count)


class Pager(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self.back = button(tr("Back"), actions["previous"].trigger, tr("Go back a step (Page Up)"))
        self.place = Readout(CENTRE, 58, muted=True)
        self.next = button(_NEXT, self._go_on)
        fill(QHBoxLayout(self), (self.back, self.place, self.next), 2)

    @property
    def _finishes(self) -> bool:
        """Says whether a lesson has been worked through to its end, from where the gallery is the way on."""
        session = self._session
        is_lesson = not session.document.issued and any(
            scene.question or scene.goal for scene in session.document.scenes
        )
        is_at_end = session.scene is session.document.scenes[-1] and not awaits_reveal(session.scene)
        return is_lesson and is_at_end and not EditSwitch.of(session).is_on

    def _go_on(self) -> None:
        self._actions["gallery" if self._finishes else "next"].trigger()

    def refresh(self) -> None:
        session, px = self._session, theme().px
        if self._finishes:
            text, tip = _FINISH, tr("Choose something else from the gallery (F7)")
        elif awaits_reveal(session.scene):
            text, tip = _SHOW_ANSWER, tr("Show this scene's answer (Page Down)")
        else:
            text, tip = _NEXT, tr("Go to the next scene (Page Down)")
        self.next.setText(text)
        self.next.setToolTip(tooltip(tip))
        self.next.setEnabled(self._finishes or self._actions["next"].isEnabled())
        self.next.setDefault(self.next.isEnabled())
        self.back.setEnabled(self._actions["previous"].isEnabled())
        count = len(session.document.scenes)
        self.place.set_text(_place(session.scene_index + 1, count))
        # Each is as wide as its longest text, so that Next stays under the pointer.
        self.place.setFixedWidth(max(px(58), widest(_place(count, count)) + px(4)))
        self.back.setFixedSize(max(px(64), widest(self.back.text()) + px(24)), px(30))
        self.next.setFixedSize(max(px(108), widest(_NEXT, _SHOW_ANSWER, _FINISH) + px(26)), px(30))
