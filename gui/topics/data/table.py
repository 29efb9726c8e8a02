"""A scene's table, whose selection is the canvas's."""

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QHeaderView, QTableView, QWidget

from core.base.arrays import Ints, rising_once
from core.topics.data.rows import RowState
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.canvas.keyboard import page_turn
from gui.canvas.selection import context_menu
from gui.drawing.markers import draw_marker, group_marker
from gui.session.session import Session
from gui.topics.data.margin import Margin
from gui.topics.data.model import PointsModel
from gui.widgets.text import set_whole

MOST_STRETCHED = 3
"""How many columns fit a panel with no scrolling."""
_MOST_RANGES = 200


@guarded
class PointsTable(QTableView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.points = PointsModel(session, self)
        self._selection_shown: Ints | None = None
        self._selected_rows: Ints = np.empty(0, np.intp)
        self._following = False
        self._sized_for: object = None
        self._margin = Margin(self.points, self)
        self.setVerticalHeader(self._margin)
        self.setModel(self.points)
        self.setAccessibleName("Table")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        # To paint itself, a header asks about every selected cell of its column.
        header.setSelectionModel(QItemSelectionModel(self.points, header))
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        self.selectionModel().selectionChanged.connect(self._select_on_canvas)
        self.points.modelReset.connect(lambda: setattr(self, "_selection_shown", None))
        session.scene_entered.connect(self._start_afresh)

    def _start_afresh(self) -> None:
        self.points.start_afresh()
        self._sized_for = None

    def _size_columns(self) -> None:
        """By their names and first cells, so that a width never follows an edit."""
        model, colours, header = self.points, theme(), self.horizontalHeader()
        table = model.scene.data.table
        self._margin.setVisible(table.tracks_changes or table.live_rows > len(model.scene.points))
        if not model.sorting and header.sortIndicatorSection() >= 0:
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        key = [model.column(place).name for place in range(model.columnCount())], colours.scale
        if key == self._sized_for:
            return
        self._sized_for, modes = key, QHeaderView.ResizeMode
        self._margin.setDefaultSectionSize(colours.px(22))
        stretched = model.columnCount() <= MOST_STRETCHED
        header.setSectionResizeMode(modes.Stretch if stretched else modes.Interactive)
        header.setStretchLastSection(False)  # it would lay all out again for each
        measure = QFontMetrics(colours.font()).horizontalAdvance
        for place in () if stretched else range(model.columnCount()):
            widest = max(
                measure(f"x: {model.column(place).name[:40]}"), measure(model.text(0, place)[:20]) + colours.px(14)
            )
            header.resizeSection(place, min(widest + colours.px(18), colours.px(170)))
        header.setStretchLastSection(not stretched)

    def refresh(self) -> None:
        if (hold := self._session.hold) and self._selection_shown is self._session.selection:
            # Only the held rows change, and they stay what they were until they are let go.
            height = self._margin.defaultSectionSize()
            for row in self.points.rows_among(self._margin.rows_in(0, self.viewport().height()), hold.points.ids):
                self.viewport().update(0, self.rowViewportPosition(row), self.width(), height)
            return
        session, cell, scrolled = self._session, self.currentIndex(), self.verticalScrollBar().value()
        was_adding = cell.row() == self.points.rowCount() - 1
        self._following = True
        if self.points.follow(session.analysis.scene) and cell.isValid():
            last = self.points.rowCount() - 1
            x_place = self.points.place_of(self.points.scene.data.roles.x) or 0
            place = (
                (last, x_place)
                if was_adding
                else (min(cell.row(), last), min(cell.column(), self.points.columnCount() - 1))
            )
            self.selectionModel().setCurrentIndex(self.points.index(*place), QItemSelectionModel.SelectionFlag.NoUpdate)
            self.verticalScrollBar().setValue(scrolled)
            if was_adding:
                self.scrollToBottom()
        self._size_columns()
        if session.selection is not self._selection_shown:
            self._show_selection()
        self._following = False
        for part in (self, self._margin, self.horizontalHeader()):
            part.viewport().update()

    def _show_selection(self) -> None:
        self._selection_shown = self._session.selection
        self._selected_rows = rows = self.points.rows_of(self._session.selection)
        # Qt's own selection, which keys and screen readers use, is slow with many ranges. Painting uses them all.
        firsts, lasts = rows[np.diff(rows, prepend=-2) > 1], rows[np.diff(rows, append=-1) != 1]
        ranges = QItemSelection()
        for first, last in zip(firsts[:_MOST_RANGES].tolist(), lasts.tolist(), strict=False):
            ranges.select(self.points.index(first, 0), self.points.index(last, self.points.columnCount() - 1))
        if ranges != self.selectionModel().selection():
            self.selectionModel().select(ranges, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            if len(rows) and self.currentIndex().row() not in rows:
                first_cell = self.points.index(int(rows[0]), max(self.columnAt(0), 0))
                self.selectionModel().setCurrentIndex(first_cell, QItemSelectionModel.SelectionFlag.NoUpdate)
                self.scrollTo(first_cell)

    def _select_on_canvas(self) -> None:
        if not self._following:
            spans = [np.arange(span.top(), span.bottom() + 1) for span in self.selectionModel().selection().toList()]
            self._session.select(self.points.point_ids(rising_once([], *spans)))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own painting asks the model seven questions a cell, too many for a frame."""
        colours, model, area = theme(), self.points, event.rect()
        height, width = self._margin.defaultSectionSize(), self.viewport().width()
        shown = self._margin.rows_in(area.top(), area.bottom())
        selected = self._selected_rows[slice(*np.searchsorted(self._selected_rows, [shown.start, shown.stop]))].tolist()
        last = self.columnAt(area.right())
        places = range(max(self.columnAt(area.left()), 0), model.columnCount() if last < 0 else last + 1)
        with QPainter(self.viewport()) as painter:
            painter.setFont(colours.font())
            for row in shown:
                top = self.rowViewportPosition(row)
                painter.fillRect(0, top + height - 1, width, 1, tint(colours.grid))
                if row in selected:
                    painter.fillRect(0, top, width, height - 1, tint(colours.accent, 0.22))
                for place in places:
                    box = QRect(self.columnViewportPosition(place), top, self.columnWidth(place) - 1, height - 2)
                    self._paint_cell(painter, row, place, box)

    def _paint_cell(self, painter: QPainter, row: int, place: int, box: QRect) -> None:
        colours, model, height = theme(), self.points, box.height() + 2
        scene, index, text = model.scene, model.columns[place], model.text(row, place)
        if model.is_changed(row, place):
            painter.fillRect(box, tint(colours.error, 0.13))
            corner, side = box.topRight() + QPoint(1, 0), colours.px(7)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tint(colours.error))
            painter.drawPolygon([corner, corner - QPoint(side, 0), corner + QPoint(0, side)])
        if self.hasFocus() and (row, place) == (self.currentIndex().row(), self.currentIndex().column()):
            painter.setPen(tint(colours.accent))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(box)
        is_text = model.column(place).kind == "text"
        if scene.grouped and index == scene.data.roles.group:
            if len(point := model.point(row)):
                marker = group_marker(scene.groups[point.group[0]], 9)
                draw_marker(painter, box.left() + height / 2, box.top() + height / 2, marker)
            box.setLeft(box.left() + height)
        elif is_text:
            box.setLeft(box.left() + colours.px(6))
        painter.setPen(tint(colours.ink if text and model.state(row) is RowState.FITTED else colours.grey))
        if not text and model.id_at(row) is None:
            text = {scene.data.roles.x: "new x", scene.data.roles.y: "new y"}.get(index, "")
        shown = set_whole(text[:200], colours.font(), box.width() - 4)
        indent = 0 if is_text else (box.width() - shown.width) / 2
        shown.draw(painter, box.left() + indent, box.top() + (height - shown.height) / 2)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """In the blank row, Enter or Tab goes on to the next number to type."""
        hints, cell = QAbstractItemDelegate.EndEditHint, self.currentIndex()
        goes_on = cell.row() == self.points.rowCount() - 1 and hint in (hints.SubmitModelCache, hints.EditNextItem)
        super().closeEditor(editor, hints.NoHint if goes_on else hint)
        if goes_on:
            roles = self.points.scene.data.roles
            following = roles.y if self.points.columns[cell.column()] == roles.x else roles.x
            self.setCurrentIndex(cell.siblingAtColumn(self.points.place_of(following) or 0))
            self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and self.currentIndex().flags() & Qt.ItemFlag.ItemIsEditable
            and self.state() != QAbstractItemView.State.EditingState
        ):
            self.edit(self.currentIndex())
        elif page_turn(event, self._session):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        # A minus sign starts a number here; it is not the shortcut for a lower degree.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            typing = event.text().isalnum() or event.text() in ("-", "+")
            if typing and not event.modifiers() & (
                Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
            ):
                event.accept()
                return True
        return super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        context_menu(self._session, self).popup(event.globalPos())
