"""A menu of things to tick, which stays open for the next."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu

from gui.base.guard import guarded


@guarded
class TickMenu(QMenu):
    def _tick(self) -> bool:
        action = self.activeAction()
        if action and action.isEnabled():
            action.trigger()
        return bool(action)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not (self.actionAt(event.position().toPoint()) and self._tick()):
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (event.key() == Qt.Key.Key_Space and self._tick()):
            super().keyPressEvent(event)
