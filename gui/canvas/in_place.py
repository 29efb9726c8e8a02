"""A text box that opens over the words that it changes, and goes when the typing ends."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gui.base.guard import guarded
from gui.session.session import Session


@guarded
class InPlaceEditor(QLineEdit):
    """A text box that passes changed text to `take` on Enter or on losing the focus. Esc discards the text."""

    def __init__(self, over: QWidget, session: Session, name: str, text: str, take: Callable[[str], object]) -> None:
        super().__init__(text, over)
        self._over, self._take = over, take
        session.scene_entered.connect(self._drop)
        self.setAccessibleName(name)

    def open_at(self, middle: QPointF, width: int) -> None:
        self.resize(width, self.sizeHint().height())
        corner, room = middle.toPoint() - self.rect().center(), self._over.size() - self.size()
        self.move(max(min(corner.x(), room.width() - 1), 2), max(min(corner.y(), room.height() - 1), 2))
        self.show()
        self.selectAll()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
            self._over.setFocus()
        else:
            super().keyPressEvent(event)
            event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._finish()

    def _drop(self) -> None:
        self.setModified(False)
        self.deleteLater()

    def _finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._take(self.text())
        self.deleteLater()
