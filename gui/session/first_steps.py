"""The hints for a new user. Each gives way to the next once it has been followed, and does not come back."""

from core.base.language import tr
from core.document.options import SHOW_RESIDUALS
from core.document.view import Side
from gui.base.preferences import preferences
from gui.session.session import Session
from gui.session.shared import Shared

_TIPS = {
    "drag": tr("Try this: drag a point, and watch the line follow."),
    "add": tr("Try this: click an empty place to add a point."),
    "residuals": tr("Try this: tick Residuals to see each point's miss."),
    "gallery": tr("Next: open the Gallery for a first lesson."),
}
_GESTURES = {"drag": tr("Drag a point to move it."), "add": tr("Click to add a point.")}


class FirstSteps(Shared):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._followed = set(str(preferences().value("followed_hints", "")).split())
        self._look_again()
        session.scene_entered.connect(self._look_again)

    @property
    def tip(self) -> str:
        """The next thing to try. It is empty when none is left."""
        return self._first_of(_TIPS)

    @property
    def gesture_hint(self) -> str:
        """The next gesture to learn, unless the scene sets a task of its own.

        A student's copy has none, since its answers are marked on the data as issued.
        """
        scene = self.session.scene
        return "" if self.session.document.issued or scene.goal or scene.try_this else self._first_of(_GESTURES)

    def _first_of(self, hints: dict[str, str]) -> str:
        return next((text for key, text in hints.items() if key not in self._followed), "")

    def note_followed(self, key: str) -> None:
        if key not in self._followed:
            self._followed.add(key)
            preferences().setValue("followed_hints", " ".join(sorted(self._followed)))
            self.session.request_refresh()

    def _look_again(self) -> None:
        self._data = self.session.scene.data

    def refresh(self) -> None:
        """Notes what the user has done since the last refresh."""
        before, now = self._data, self.session.scene.data
        if now.table.rows > before.table.rows:
            self.note_followed("add")
        elif now.table.rows == before.table.rows and now.roles == before.roles:
            sides: tuple[Side, Side] = "x", "y"
            if any(now.column(side).cells is not before.column(side).cells for side in sides):
                self.note_followed("drag")
        if self.session.get(SHOW_RESIDUALS):
            self.note_followed("residuals")
        self._look_again()
