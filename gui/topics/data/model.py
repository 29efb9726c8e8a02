"""A scene's table for Qt. It reads only the cells on screen, so its speed does not depend on their number."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QWidget

from core.base.arrays import Ints
from core.base.bidi import isolated
from core.base.language import tr, trc
from core.base.limits import RefusedError
from core.base.numbers import rounded
from core.document.column import Column
from core.document.origin import Typed
from core.document.points import Block
from core.document.scene import Scene
from core.document.table import Table
from core.editing.cells import CellEntry, can_become_text, set_block
from core.editing.edits import reframed_after_typing
from core.editing.measurements import edit_as_measurement
from core.tables.parsing.notes import column_notes
from core.tables.parsing.options import AmbiguousError
from core.tables.parsing.typed import typed_value
from core.topics.data.formulas import formula_among
from core.topics.data.rows import RowState, in_order_of, is_changed, sorted_ids, state_of
from gui.base.guard import guarded
from gui.base.worker import Worker
from gui.session.session import Edit, Session
from gui.session.shown_columns import ShownColumns
from gui.widgets.text import tooltip
from gui.widgets.typing import typed_in

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_SORTED_AT_ONCE = 50_000
_COMPUTED_DIGITS = 7
_MOST_FOLLOWED = 3
"""Computed cells follow a drag of up to this many points. With more, they wait for its end."""

STATES = {
    RowState.FITTED: ("", ""),
    RowState.LEFT_OUT: (trc("beside a row; keep it short", "left out"), tr("This point is left out of the fit.")),
    RowState.MISSING: (trc("beside a row; keep it short", "missing"), tr("This row has no x or no y.")),
    RowState.FILTERED_OUT: (trc("beside a row; keep it short", "filtered"), tr("The filter takes this row away.")),
    RowState.OUTSIDE_SCALE: (
        trc("beside a row; keep it short", "off scale"),
        tr("An axis's scale has no place for this row, as a logarithm has none for 0."),
    ),
}
"""Each has a word for the margin, and a sentence for the tooltip."""


def roles_of(scene: Scene, index: int) -> list[str]:
    roles = scene.data.roles
    groups = roles.group if scene.grouped else None
    named = ("x", roles.x), ("y", roles.y), (tr("groups"), groups), (tr("names"), roles.label)
    return [name for name, column in named if column == index]


def is_readable(text: str, column: Column) -> bool:
    if column.kind == "text" or not text or text in column.labels.texts:
        return True
    try:
        typed_value(text, column.axis)
    except RefusedError as refusal:
        return isinstance(refusal, AmbiguousError)
    return True


def _shape(table: Table) -> object:
    """Returns all that decides which rows are listed, and where the blank one stands."""
    return table.given_rows, table.added_rows, table.deleted, isinstance(table.origin, Typed)


@guarded
class PointsModel(QAbstractTableModel):
    """One row is blank, and typing in it adds a row. It comes last, but for what-ifs among typed measurements."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._view = session, parent
        self._sorter = Worker(self)
        self._clear()

    def _clear(self) -> None:
        self._sorter.cancel()
        self.scene = Scene()
        self.columns: list[int] = []
        """This lists the table's column at each place."""
        self.sorting: tuple[int, bool] | None = None
        """The rows are sorted by the column at this place, in falling order if the flag is set."""
        self._set_ids(np.empty(0, np.int32))
        self._keeps_order = False
        self._forget()

    def start_afresh(self) -> None:
        """The order belongs to the scene that was left."""
        self.beginResetModel()
        self._clear()
        self.endResetModel()

    def _set_ids(self, ids: Ints) -> None:
        table = self.scene.data.table
        self._ids, self.blank_row = ids, len(ids)
        if isinstance(table.origin, Typed) and table.added_rows:
            is_what_if = ids >= table.given_rows
            self._ids = np.concatenate([ids[~is_what_if], ids[is_what_if]])
            self.blank_row -= int(np.count_nonzero(is_what_if))

    def _forget(self) -> None:
        self._points: dict[int, Block] = {}
        self._states: dict[int, RowState] = {}

    def follow(self, scene: Scene) -> bool:
        """Returns whether the rows were laid out anew."""
        old, new, columns = self.scene.data.table, scene.data.table, ShownColumns.of(self._session).indexes
        other_columns = (self.columns, len(old.columns)) != (columns, len(new.columns))
        reshaped = other_columns or _shape(old) != _shape(new)
        keeps_order, self._keeps_order = self._keeps_order and new.rows > old.rows, False
        self._forget()
        if reshaped:
            self.beginResetModel()
        self.scene, self.columns = scene, columns
        if other_columns:
            self.sorting = None
        if reshaped:
            self._set_ids(
                in_order_of(new, self._ids[: self.blank_row]) if self.sorting and keeps_order else self._listed()
            )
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
        self._set_ids(ids)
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

    def id_at(self, row: int) -> int | None:
        is_listed = 0 <= row <= len(self._ids) and row != self.blank_row
        return int(self._ids[row - (row > self.blank_row)]) if is_listed else None

    def ids_at(self, rows: Ints) -> Ints:
        """Returns the ids in the order of the rows, without the blank one."""
        rows = rows[(rows != self.blank_row) & (rows <= len(self._ids))]
        ids: Ints = self._ids[rows - (rows > self.blank_row)]
        return ids

    def point_ids(self, rows: Ints) -> Ints:
        """Returns the ids of those of the rows that are points."""
        points = self.scene.points
        return points.ids_at(points.rows_of(np.sort(self.ids_at(rows))))

    def rows_of(self, ids: Ints) -> Ints:
        if not len(ids) or (not self.sorting and len(ids) < _SORTED_AT_ONCE):
            places = self._ids.searchsorted(ids)
        else:
            places = np.flatnonzero(np.isin(self._ids, ids, kind="table"))
        places[places >= self.blank_row] += 1
        return places

    def rows_among(self, rows: range, ids: Ints) -> list[int]:
        """Returns those of a few rows whose id is among some rising ids."""
        listed = np.array([row for row in rows if self.id_at(row) is not None], np.intp)
        own = self.ids_at(listed)
        return [int(row) for row in listed[ids.searchsorted(own) < ids.searchsorted(own, "right")]]

    def point(self, row: int) -> Block:
        """Returns the row's point, if it has one."""
        if row not in self._points:
            self._points[row] = self.scene.points.with_ids(self.ids_at(np.array([row])))
        return self._points[row]

    def state(self, row: int) -> RowState:
        if row not in self._states:
            row_id = self.id_at(row)
            self._states[row] = RowState.FITTED if row_id is None else state_of(self.scene, row_id)
        return self._states[row]

    def is_changed(self, row: int, place: int) -> bool:
        row_id = self.id_at(row)
        return row_id is not None and is_changed(self.column(place), row_id)

    def text(self, row: int, place: int, brief: bool = False) -> str:
        """Returns a cell's text. If `brief`, a computed value is rounded, since it often has endless digits."""
        column, index, roles = self.column(place), self.columns[place], self.scene.data.roles
        if (row_id := self.id_at(row)) is None:
            return ""
        value = column.cells.at(row_id)
        hold = self._session.hold
        if hold and index in (roles.x, roles.y) and len(self.point(row)):
            point = hold.carried(self.point(row))
            plotted = point.x if index == roles.x else point.y
            if plotted[0] != column.scale.forward(value):
                scale = self.scene.data.signed_scale("x" if index == roles.x else "y")
                value = float(scale.inverse_from(plotted, value)[0])
        elif hold and column.formula and len(hold.rows) <= _MOST_FOLLOWED and row_id in hold.points.ids:
            with suppress(RefusedError):  # The drag may be passing a place where the point cannot be dropped.
                value = hold.scene.data.table.columns[index].cells.at(row_id)
        if brief and column.formula and not np.isnan(value):
            value = rounded(value, _COMPUTED_DIGITS) if abs(value) < 1000 else round(value, 4)
        return column.text(value)

    def about(self, row: int, place: int) -> str:
        """Says why a cell is grey or marked."""
        row_id = self.id_at(row)
        change = self._change(row_id, self.column(place)) if row_id is not None and self.is_changed(row, place) else ""
        return f"{STATES[self.state(row)][1]} {change}".strip()

    def _change(self, row_id: int, column: Column) -> str:
        table, given = self.scene.data.table, column.text(column.as_given.at(row_id))
        is_added = row_id >= table.given_rows
        was = tr("It was {value}.", value=isolated(given)) if given else tr("It was blank.")
        if column.formula and not np.isnan(column.what_ifs.at(row_id)):
            return tr("This value is a what-if. Delete it to get the formula's value back.")
        if column.formula and not is_added:
            return " ".join((tr("This value follows from a what-if."), was))
        if not isinstance(table.origin, Typed):
            return tr("You added this row.") if is_added else " ".join((tr("You changed this cell."), was))
        if is_added:
            return tr("This row is a what-if.")
        typed = tr("You typed {value}.", value=isolated(given)) if given else tr("You left it blank.")
        return " ".join((tr("This value is a what-if."), typed))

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
            column = self.column(section)
            formula = formula_among(self.scene.data.table, self.columns[section], self.columns)
            return tooltip("\n".join([f"{column.name} = {formula}" if formula else column.name, *column_notes(column)]))
        return self.heading(section) if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flag = Qt.ItemFlag
        return flag.ItemIsEnabled | flag.ItemIsSelectable | flag.ItemIsEditable if index.isValid() else flag.NoItemFlags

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
        return self.enter(index.row(), index.column(), str(value))

    def column_for(self, place: int, texts: Iterable[str]) -> Column:
        """Returns the column as it will take those texts. An empty one becomes a text column if all are names.

        A text that starts with a digit is more likely a mistyped number, unless the column makes the groups.
        """
        column, index, data = self.column(place), self.columns[place], self.scene.data
        names = (
            (text[0].isalpha() or index == data.roles.group) and not is_readable(text, column) for text in texts if text
        )
        return replace(column, kind="text") if all(names) and can_become_text(data, index) else column

    def read(self, text: str, column: Column) -> CellEntry:
        """Raises RefusedError for a text that the column cannot hold."""
        is_text = column.kind == "text" or not text or text in column.labels.texts
        return text if is_text else typed_in(self._view, text, column.axis)

    def enter(self, row: int, place: int, text: str) -> bool:
        """Takes what was typed in a cell. Returns False if it was refused."""
        session, index, text = self._session, self.columns[place], text.strip()
        if text == self.text(row, place):
            return True
        try:
            entry = self.read(text, self.column_for(place, [text]))
        except RefusedError as refusal:
            session.notice.emit(str(refusal))
            return False
        ids = self.ids_at(np.array([row]))
        label = tr("Change cell") if len(ids) else tr("Add row")
        return self.type_in(label, lambda scene: set_block(scene, ids, [index], [[entry]], session.current_group))

    def type_in(self, label: str, edit: Edit) -> bool:
        """Makes an edit that the user typed or pasted. Its new rows stay where they were typed, even when sorted."""
        self._keeps_order = True
        return self._session.edit(label, lambda scene: reframed_after_typing(scene, edit_as_measurement(scene, edit)))
