"""A scene's table for Qt. It reads only the cells on screen, so its speed does not depend on their number."""

import math
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QWidget

from core.base.arrays import Ints
from core.base.bidi import isolated
from core.base.limits import RefusedError
from core.document.column import Column
from core.document.points import Block
from core.document.scene import Scene
from core.editing.cells import add_row, set_cell
from core.topics.data.rows import RowState, in_order_of, is_changed, sorted_ids, state_of
from gui.base.guard import guarded
from gui.base.worker import Worker
from gui.session.session import Session
from gui.widgets.text import tooltip
from gui.widgets.typing import typed_in

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_SORTED_AT_ONCE = 50_000

STATES = {
    RowState.FITTED: ("", ""),
    RowState.LEFT_OUT: ("left out", "This point is left out of the fit."),
    RowState.MISSING: ("missing", "This row has no x or no y."),
    RowState.FILTERED_OUT: ("filtered", "The filter takes this row away."),
    RowState.OUTSIDE_SCALE: ("off scale", "An axis's scale has no place for this row, as a logarithm has none for 0."),
}
"""A word for the margin, and a sentence."""


def roles_of(scene: Scene, index: int) -> list[str]:
    roles = scene.data.roles
    named = {"x": roles.x, "y": roles.y, "groups": roles.group if scene.grouped else None, "names": roles.label}
    return [name for name, column in named.items() if column == index]


@guarded
class PointsModel(QAbstractTableModel):
    """The last row is blank: typing its x and y adds a point."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._view = session, parent
        self._sorter = Worker(self)
        self._clear()

    def _clear(self) -> None:
        self._sorter.cancel()
        self.scene = Scene()
        self.columns: list[int] = []
        """The table's column at each place."""
        self.sorting: tuple[int, bool] | None = None
        """A place, and whether it falls."""
        self._ids: Ints = np.empty(0, np.int32)
        self._draft: dict[int, float | str] = {}
        self._forget()

    def start_afresh(self) -> None:
        """The order and a half-typed row belong to the scene that was left."""
        self.beginResetModel()
        self._clear()
        self.endResetModel()

    def _forget(self) -> None:
        self._points: dict[int, Block] = {}
        self._states: dict[int, RowState] = {}

    def follow(self, scene: Scene) -> bool:
        """Whether the rows were laid out anew."""
        old, new, columns = self.scene.data.table, scene.data.table, scene.data.shown_columns
        other_columns = (self.columns, len(old.columns)) != (columns, len(new.columns))
        reshaped = other_columns or (old.rows, old.deleted) != (new.rows, new.deleted)
        self._forget()
        if reshaped:
            self.beginResetModel()
        self.scene, self.columns = scene, columns
        if other_columns:
            self.sorting, self._draft = None, {}
        if reshaped:
            self._ids = self._listed()
            self.endResetModel()
        return reshaped

    def _listed(self) -> Ints:
        """A long table keeps its order until the new one arrives."""
        table = self.scene.data.table
        self._sorter.cancel()
        if not self.sorting:
            return table.live_ids
        order = partial(sorted_ids, table, self.column(self.sorting[0]), self.sorting[1])
        if table.rows <= _SORTED_AT_ONCE:
            return order()
        self._sorter.start(lambda _: order(), self._list)
        return in_order_of(table, self._ids)

    def _list(self, ids: Ints) -> None:
        self.beginResetModel()
        self._ids = ids
        self._forget()
        self.endResetModel()
        self._session.request_refresh()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """Only the listing is sorted. Rows keep their place while they are edited."""
        sorting = (column, order == Qt.SortOrder.DescendingOrder) if 0 <= column < len(self.columns) else None
        if sorting or self.sorting:
            self.sorting = sorting
            self._list(self._listed())

    def column(self, place: int) -> Column:
        return self.scene.data.table.columns[self.columns[place]]

    def place_of(self, index: int | None) -> int | None:
        return self.columns.index(index) if index is not None and index in self.columns else None

    def id_at(self, row: int) -> int | None:
        return int(self._ids[row]) if 0 <= row < len(self._ids) else None

    def point_ids(self, rows: Ints) -> Ints:
        """Of those of the rows that are points."""
        points = self.scene.points
        return points.ids_at(points.rows_of(np.sort(self._ids[rows[rows < len(self._ids)]])))

    def rows_of(self, ids: Ints) -> Ints:
        if not len(ids) or (not self.sorting and len(ids) < _SORTED_AT_ONCE):
            return self._ids.searchsorted(ids)
        return np.flatnonzero(np.isin(self._ids, ids, kind="table"))

    def rows_among(self, rows: range, ids: Ints) -> list[int]:
        """Those of a few rows that have one of some rising ids."""
        own = self._ids[rows.start : rows.stop]
        return [rows.start + int(at) for at in np.flatnonzero(ids.searchsorted(own) < ids.searchsorted(own, "right"))]

    def point(self, row: int) -> Block:
        """The row's point, or none."""
        if row not in self._points:
            self._points[row] = self.scene.points.with_ids(self._ids[row : row + 1])
        return self._points[row]

    def state(self, row: int) -> RowState:
        if row not in self._states:
            row_id = self.id_at(row)
            self._states[row] = RowState.FITTED if row_id is None else state_of(self.scene, row_id)
        return self._states[row]

    def is_changed(self, row: int, place: int) -> bool:
        row_id = self.id_at(row)
        return row_id is not None and is_changed(self.column(place), row_id)

    def text(self, row: int, place: int) -> str:
        column, index, roles = self.column(place), self.columns[place], self.scene.data.roles
        if (row_id := self.id_at(row)) is None:
            draft = self._draft.get(index, "")
            return draft if isinstance(draft, str) else column.text(draft)
        value = column.cells.at(row_id)
        hold = self._session.hold
        if hold and index in (roles.x, roles.y) and len(self.point(row)):
            point = hold.carried(self.point(row))
            plotted = point.x if index == roles.x else point.y
            if plotted[0] != column.scale.forward(value):
                carried = float(column.scale.inverse(plotted)[0])
                value = math.copysign(carried, value) if column.scale.kind == "square" else carried
        return column.text(value)

    def about(self, row: int, place: int) -> str:
        """Why a cell is grey or marked."""
        row_id, column = self.id_at(row), self.column(place)
        was = ""
        if row_id is not None and self.is_changed(row, place):
            is_added = row_id >= self.scene.data.table.given_rows
            given = isolated(column.text(column.as_given.at(row_id)) or "blank")
            was = "You added this row." if is_added else f"You changed this cell. It was {given}."
        return f"{STATES[self.state(row)][1]} {was}".strip()

    def heading(self, place: int) -> str:
        name, index, data = self.column(place).name[:80], self.columns[place], self.scene.data
        side = "x" if index == data.roles.x else "y" if index == data.roles.y else None
        is_plain = len(self.columns) < 3 or not data.table.tracks_changes or roles_of(self.scene, index) == [name]
        return name if is_plain or side is None else f"{side}: {isolated(name)}"

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._ids) + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            row_id = self.id_at(section)
            return None if role != Role.DisplayRole else "+" if row_id is None else str(row_id + 1)
        if section >= len(self.columns):
            return None
        if role == Role.TextAlignmentRole and self.column(section).kind == "text":
            return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        if role == Role.ToolTipRole:
            return tooltip(self.column(section).name)
        return self.heading(section) if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flag = Qt.ItemFlag
        if not index.isValid():
            return flag.NoItemFlags
        # A new row goes to the current group, as a click's point does.
        roles, column = self.scene.data.roles, self.columns[index.column()]
        editable = index.row() < len(self._ids) or column != roles.group or column in (roles.x, roles.y)
        return flag.ItemIsEnabled | flag.ItemIsSelectable | (flag.ItemIsEditable if editable else flag.NoItemFlags)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, place = index.row(), index.column()
        if role in (Role.DisplayRole, Role.EditRole, Role.AccessibleTextRole):
            return self.text(row, place)
        if role == Role.AccessibleDescriptionRole:
            return self.about(row, place)
        if role == Role.ToolTipRole and (tip := f"{self.text(row, place)}\n{self.about(row, place)}".strip()):
            return tooltip(tip)
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        text, session, column = str(value).strip(), self._session, self.column(index.column())
        if text == self.text(index.row(), index.column()):
            return False
        at, roles, row_id = self.columns[index.column()], self.scene.data.roles, self.id_at(index.row())
        try:
            cell = text if column.kind == "text" or not text else typed_in(self._view, text, column.axis)
        except RefusedError as refusal:
            session.notice.emit(str(refusal))
            return False
        if row_id is not None:
            label = "Move point" if at in (roles.x, roles.y) else "Change cell"
            return session.edit(label, lambda scene: set_cell(scene, row_id, at, cell))
        self._draft[at] = cell
        if "" in (self._draft.get(roles.x, ""), self._draft.get(roles.y, "")):
            return True
        draft, self._draft = self._draft, {}
        return session.edit("Add point", lambda scene: add_row(scene, draft, session.current_group))
