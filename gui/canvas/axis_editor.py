"""What a click on an axis does: rename it, or type its range."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.document.view import Side
from core.editing.columns import rename_column
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.plots.gesture import Gesture
from gui.session.session import Session
from gui.widgets.values_dialog import ask_values


class RenameAxis(Gesture):
    cursor = Qt.CursorShape.IBeamCursor
    hint = "Click to rename the axis."

    def __init__(self, canvas: QWidget, session: Session, side: Side, box: QRectF) -> None:
        self._canvas, self._session, self._side, self._box = canvas, session, side, box

    def click(self) -> None:
        editor = _NameEditor(self._canvas, self._session, self._side)
        editor.resize(theme().px(240), editor.sizeHint().height())
        corner = self._box.center().toPoint() - editor.rect().center()
        editor.move(max(corner.x(), 2), min(corner.y(), self._canvas.height() - editor.height() - 1))
        editor.show()
        editor.selectAll()
        editor.setFocus()


class SetRange(Gesture):
    cursor = Qt.CursorShape.PointingHandCursor
    hint = "Click to type this axis's range. The wheel zooms it alone."

    def __init__(self, canvas: QWidget, session: Session, side: Side) -> None:
        self._canvas, self._session, self._side = canvas, session, side

    def click(self) -> None:
        session, side = self._session, self._side
        axis = session.scene.x_axis if side == "x" else session.scene.y_axis
        ends = [replace(axis, name=name) for name in ("From", "To")]
        if typed := ask_values(self._canvas, f"Range of the {side} axis", ends, session.view.rounded_range(side)):
            view = session.view.with_range(side, min(typed), max(typed))
            if view.drawable:
                session.set_view(view)
            else:
                session.notice.emit("The range was not changed: its ends are too close together.")


@guarded
class _NameEditor(QLineEdit):
    def __init__(self, canvas: QWidget, session: Session, side: Side) -> None:
        super().__init__(session.scene.data.column(side).name, canvas)
        self._canvas, self._session, self._side = canvas, session, side
        session.scene_entered.connect(self._drop)
        self.setAccessibleName(f"Name of the {side} axis")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
            self._canvas.setFocus()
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
            index = getattr(self._session.scene.data.roles, self._side)
            self._session.edit("Rename axis", lambda scene: rename_column(scene, index, self.text()))
        self.deleteLater()
