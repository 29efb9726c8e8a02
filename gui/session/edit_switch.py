"""Whether the open document is being written or only used."""

from gui.base.preferences import preferences
from gui.session.session import Session
from gui.session.shared import Shared

_PREFERENCE = "editing"


class EditSwitch(Shared):
    """The switch that brings out the author's tools.

    A document opens with the switch as the user last set it, so an author keeps the tools and a student never meets
    them.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._restore()
        session.opened.connect(self._restore)

    def _restore(self) -> None:
        self._chosen = preferences().value(_PREFERENCE) == "on"

    @property
    def is_on(self) -> bool:
        """Says whether the tools are out. They always are in a worksheet's master, and never in a student's copy."""
        document = self.session.document
        return not document.issued and (self._chosen or any(scene.questions for scene in document.scenes))

    def turn(self, on: bool) -> None:
        if not self.session.document.issued:
            self._chosen = on
            if on:
                self.session.stop_working_through()
            preferences().setValue(_PREFERENCE, "on" if on else "off")
            self.session.request_refresh()

    def turn_off_for_this_document(self) -> None:
        self._chosen = False
        self.session.work_through()
