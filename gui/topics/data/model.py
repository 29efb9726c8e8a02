"""The points as a Qt table. It reads only the rows on screen, so its speed does not depend on their number."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QWidget

from core.base.arrays import Ints
from core.base.limits import RefusedError
from core.base.numbers import show_coordinate
from core.document.points import Block
from core.document.scene import Scene
from core.editing import edits
from core.editing.groups import put_in_named_group
from gui.base.guard import guarded
from gui.session.session import Session
from gui.widgets.typing import typed_in

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
X, Y, GROUP = range(3)
_ROOT = QModelIndex()


@guarded
class PointsModel(QAbstractTableModel):
    """The last row is blank: typing both its numbers adds a point."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._view = session, parent
        self.scene = session.analysis.scene
        self._sorting: tuple[int, bool] | None = None
        self._order: Ints | None = None
        """The point's row for each table row, while sorted."""
        self._draft: dict[int, float] = {}
        self._read: dict[int, Block] = {}

    def follow(self, scene: Scene) -> bool:
        """Whether the rows were laid out anew."""
        old = self.scene
        reshaped = (len(old.points), old.grouped, old.id, old.x_axis, old.y_axis) != (
            *(len(scene.points), scene.grouped, scene.id, scene.x_axis, scene.y_axis),
        )
        self.forget()
        if reshaped:
            self.beginResetModel()
            self.scene = scene
            self._order = self._sorted()
            self.endResetModel()
        self.scene = scene
        return reshaped

    def start_afresh(self) -> None:
        """The order and a half-typed row belong to the scene that was left."""
        self.beginResetModel()
        self.scene, self._sorting, self._order, self._draft, self._read = (
            self._session.analysis.scene,
            None,
            None,
            {},
            {},
        )
        self.endResetModel()

    def forget(self) -> None:
        self._read = {}

    def _sorted(self) -> Ints | None:
        if self._sorting is None:
            return None
        column, falling = self._sorting
        points = self.scene.points.all
        order = np.argsort((points.x, points.y, points.group)[column], kind="stable" if column == GROUP else None)
        return order[::-1] if falling else order

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """Only the listing is sorted. Rows keep their place while they are edited."""
        self.beginResetModel()
        self._sorting = (column, order == Qt.SortOrder.DescendingOrder) if column >= 0 else None
        self._order, self._read = self._sorted(), {}
        self.endResetModel()
        self._session.request_refresh()

    def point_rows(self, table_rows: Ints) -> Ints:
        rows = table_rows[table_rows < len(self.scene.points)]
        return np.sort(rows if self._order is None else self._order[rows])

    def table_rows(self, point_rows: Ints) -> Ints:
        if self._order is None:
            return point_rows
        wanted = np.zeros(len(self._order), np.bool_)
        wanted[point_rows] = True
        return np.flatnonzero(wanted[self._order])

    def point(self, table_row: int) -> Block | None:
        # Qt may ask between an edit and the refresh that follows it.
        if (
            table_row >= len(self.scene.points)
            or self.scene.points.blocks != self._session.analysis.scene.points.blocks
        ):
            return None
        if table_row not in self._read:
            self._read[table_row] = self._session.points_now(
                np.array([table_row if self._order is None else self._order[table_row]])
            )
        return self._read[table_row]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.scene.points) + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else 2 + self.scene.grouped

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return (self.scene.x_axis.name, self.scene.y_axis.name, "Group")[section][:80]
        return str(section + 1) if section < len(self.scene.points) else "+"

    def flags(self, index: Index) -> Qt.ItemFlag:
        flag = Qt.ItemFlag
        editable = index.column() != GROUP or index.row() < len(self.scene.points)
        return flag.ItemIsEnabled | flag.ItemIsSelectable | (flag.ItemIsEditable if editable else flag.NoItemFlags)

    def text(self, table_row: int, column: int) -> str:
        point, scene = self.point(table_row), self.scene
        if column == GROUP:
            return scene.groups[point.group[0]].name if point else ""
        value = float((point.x, point.y)[column][0]) if point else self._draft.get(column)
        return "" if value is None else show_coordinate(value, (scene.x_axis, scene.y_axis)[column])

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role in (Role.DisplayRole, Role.EditRole, Role.AccessibleTextRole):
            return self.text(index.row(), index.column())
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        text, column, session = str(value), index.column(), self._session
        if text == self.text(index.row(), column):
            return False
        rows = self.point_rows(np.array([index.row()]))
        if column == GROUP:
            return bool(text.strip()) and session.edit(
                "Regroup point", lambda scene: put_in_named_group(scene, rows, text)
            )
        axis = (self.scene.x_axis, self.scene.y_axis)[column]
        try:
            number = typed_in(self._view, text, axis)
        except RefusedError as refusal:
            session.notice.emit(str(refusal))
            return False
        if len(rows):
            return session.edit(
                "Move point",
                lambda scene: edits.change_points(scene, rows, *((number, None) if column == X else (None, number))),
            )
        self._draft[column] = number
        if len(self._draft) < 2:
            return True
        draft, self._draft = self._draft, {}
        return session.edit(
            "Add point", lambda scene: edits.add_points(scene, draft[X], draft[Y], session.current_group)
        )
