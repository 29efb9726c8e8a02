"""What the parts of a window have in common, apart from the session itself."""

from typing import Self

from PySide6.QtCore import QObject

from gui.session.session import Session


class Shared(QObject):
    """The base of objects that a session has one of. `of` returns that one, and makes it on first use."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session

    @classmethod
    def of(cls, session: Session) -> Self:
        return session.findChild(cls) or cls(session)
