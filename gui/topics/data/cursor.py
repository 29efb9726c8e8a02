"""Where Enter, Tab and the arrows take a table's cursor, as they do in a spreadsheet."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QItemSelectionModel, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QLineEdit, QStyledItemDelegate, QTableView

from gui.base.guard import guarded
from gui.topics.data.model import PointsModel

_Key = Qt.Key
ENTER_KEYS, TAB_KEYS = (_Key.Key_Return, _Key.Key_Enter), (_Key.Key_Tab, _Key.Key_Backtab)


@guarded
class Cursor(QStyledItemDelegate):
    """The cursor is the table's delegate, so that it sees the keys that are pressed in a cell's editor."""

    def __init__(self, table: QTableView, model: PointsModel, refresh: Callable[[], None]) -> None:
        super().__init__(table)
        self._table, self._model, self._refresh = table, model, refresh
        self._tabbed: tuple[tuple[int, int], int] | None = None
        """This holds the cell that a run of Tabs has reached, and the column in which the run began."""

    def put(self, row: int, place: int) -> None:
        cell = self._model.index(min(max(row, 0), self._model.rowCount() - 1), place)
        self._table.selectionModel().setCurrentIndex(cell, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._table.scrollTo(cell)

    def move(self, event: QKeyEvent, row: int, place: int) -> None:
        """Moves on from that cell. After a run of Tabs, Enter goes to the next row, where the run began."""
        key, width = event.key(), self._model.columnCount()
        start = self._tabbed[1] if self._tabbed and self._tabbed[0] == (row, place) else place
        backwards = key in (_Key.Key_Up, _Key.Key_Backtab) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        step = -1 if backwards else 1
        next_row = row if row == self._model.blank_row and not backwards else row + step
        self._tabbed = None
        # Tab passes over computed columns, where the next measurement would become a what-if.
        stops = [at for at in range(width) if not self._model.column(at).formula][::step] or [place]
        ahead = [at for at in stops if (at - place) * step > 0]
        if key == _Key.Key_Right:
            self.put(row, min(place + 1, width - 1))
        elif key not in TAB_KEYS:
            self.put(next_row, start if key in ENTER_KEYS and not backwards else place)
        elif ahead:
            self._tabbed = (row, ahead[0]), min(start, ahead[0])
            self.put(row, ahead[0])
        elif next_row >= 0:
            self.put(next_row, stops[0])

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(editor, QLineEdit) and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            is_past_the_end = editor.cursorPosition() == len(editor.text()) and not editor.hasSelectedText()
            leaves_right = event.key() == _Key.Key_Right and is_past_the_end and not event.modifiers()
            if leaves_right or event.key() in (*ENTER_KEYS, *TAB_KEYS, _Key.Key_Up, _Key.Key_Down):
                self._take(editor, event)
                return True
        return super().eventFilter(editor, event)

    def _take(self, editor: QLineEdit, event: QKeyEvent) -> None:
        """The cursor stays on a cell whose text is refused, so that what is typed next goes there."""
        cell, text = self._table.currentIndex(), editor.text()
        self.closeEditor.emit(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        self._table.setFocus()  # Qt does so only while the window is active, which it may not be after a question.
        if self._model.enter(cell.row(), cell.column(), text):
            self._refresh()
            self.move(event, cell.row(), cell.column())
