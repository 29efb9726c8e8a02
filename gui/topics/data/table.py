"""A scene's table, which is typed in like a spreadsheet, and whose selection is the canvas's."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QItemSelectionRange, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QInputDialog, QMenu, QTableView

from core.base.arrays import Ints, sorted_unique
from core.base.language import tr
from core.editing.columns import rename_column
from core.tables.loading.scene import can_be_an_axis
from core.topics.data.rows import RowState
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.canvas.keyboard import page_turn
from gui.canvas.selection import context_menu
from gui.drawing.markers import draw_marker, group_marker
from gui.session.column_dialog import can_edit_formula, edit_formula
from gui.session.columns import choose_axis, choose_groups
from gui.session.session import Session
from gui.topics.data import ranges
from gui.topics.data.cursor import ENTER_KEYS, TAB_KEYS, Cursor
from gui.topics.data.margin import Margin
from gui.topics.data.model import PointsModel
from gui.widgets import dialogs
from gui.widgets.scrolling import scroll_to
from gui.widgets.text import fit_text

MOST_STRETCHED = 3
"""This many columns fit a panel with no scrolling."""
_MOST_RANGES = 200
_MEASURED_ROWS = 8
_NO_ROWS: Ints = np.empty(0, np.intp)
_Keys = QKeySequence.StandardKey


@guarded
class PointsTable(QTableView):
    column_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.points = PointsModel(session, self)
        self._selection_shown: Ints | None = None
        self._selected_rows = _NO_ROWS
        """These rows' points were selected outside the table. Cells selected within it are Qt's selection."""
        self._is_tabbing_through = False
        self._following = False
        self._sized_for: object = None
        self._margin = Margin(self.points, self)
        self.setVerticalHeader(self._margin)
        self.setModel(self.points)
        self.setAccessibleName(tr("Table"))
        self._cursor = Cursor(self, self.points, self.refresh)
        self.setItemDelegate(self._cursor)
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
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._show_column_menu)
        self.setSortingEnabled(True)
        self.selectionModel().selectionChanged.connect(self._select_on_canvas)
        self.selectionModel().currentChanged.connect(self._keep_cursor_in_sight)
        self.points.modelReset.connect(lambda: setattr(self, "_selection_shown", None))
        session.scene_entered.connect(self._start_afresh)

    def _keep_cursor_in_sight(self) -> None:
        """In a low window the table has its full length, and the panel around it scrolls instead."""
        if self.hasFocus():
            scroll_to(self.viewport(), lambda: self.visualRect(self.currentIndex()) & self.viewport().rect())

    def _start_afresh(self) -> None:
        self.points.start_afresh()
        self._sized_for = None

    def _show_column_menu(self, at: QPoint) -> None:
        session, header, menu = self._session, self.horizontalHeader(), QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if (place := header.logicalIndexAt(at)) >= 0:
            index, roles = self.points.columns[place], session.scene.data.roles
            menu.addAction(tr("Rename…"), partial(self._rename, place))
            if can_edit_formula(session, index):
                menu.addAction(tr("Formula…"), lambda: edit_formula(session, self, index))
            menu.addSeparator()
            if index not in (roles.x, roles.y, roles.group):
                if can_be_an_axis(self.points.column(place)):
                    menu.addAction(tr("Use as x"), lambda: choose_axis(session, self, "x", index))
                    menu.addAction(tr("Use as y"), lambda: choose_axis(session, self, "y", index))
                if not session.analysis.groups_hidden:
                    menu.addAction(tr("Use as groups"), lambda: choose_groups(session, self, index))
                menu.addSeparator()
        menu.addAction(tr("Add column…"), self.column_wanted.emit)
        menu.popup(header.viewport().mapToGlobal(at))

    def _rename(self, place: int) -> None:
        index, dialog = self.points.columns[place], QInputDialog(self)
        dialog.setWindowTitle(tr("Rename column"))
        dialog.setLabelText(tr("Name, with any unit in brackets"))
        dialog.setTextValue(self.points.column(place).name)
        if dialogs.run(dialog):
            self._session.edit(tr("Rename column"), partial(rename_column, index=index, name=dialog.textValue()))

    def go_to_last_column(self) -> None:
        """Brings that column into view. If it is one to type in, its first cell takes the keys."""
        place = self.points.columnCount() - 1
        self.scrollTo(self.points.index(0, place))
        if not self.points.column(place).formula:
            self.setFocus()
            self._cursor.put(0, place)

    def _size_columns(self) -> None:
        """Columns are sized by their names, first cells and first words, so that a width never follows an edit."""
        model, colours, header = self.points, theme(), self.horizontalHeader()
        table = model.scene.data.table
        self._margin.setVisible(table.tracks_changes or table.live_rows > len(model.scene.points))
        if not model.sorting and header.sortIndicatorSection() >= 0:
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        marked = model.scene.data.roles.group if model.scene.grouped else None
        key = [model.column(place).name for place in range(model.columnCount())], marked, colours.scale
        if key == self._sized_for:
            return
        self._sized_for, modes = key, QHeaderView.ResizeMode
        self._margin.setDefaultSectionSize(colours.px(22))
        stretched = model.columnCount() <= MOST_STRETCHED
        header.setSectionResizeMode(modes.Stretch if stretched else modes.Interactive)
        header.setStretchLastSection(False)  # Stretching would lay out every column again for each one.
        measure = QFontMetrics(colours.font()).horizontalAdvance
        for place in () if stretched else range(model.columnCount()):
            texts = [model.text(row, place, brief=True) for row in range(min(_MEASURED_ROWS, model.rowCount()))]
            texts += model.column(place).labels.texts[:_MEASURED_ROWS]
            inset = colours.px(24 if model.columns[place] == marked else 14)
            heading = f"x: {model.column(place).name[:40]}"
            widest = max(measure(heading), max(measure(text[:20]) for text in texts) + inset)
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
        self._following = True
        if self.points.follow(session.analysis.scene) and cell.isValid():
            place = min(cell.row(), self.points.rowCount() - 1), min(cell.column(), self.points.columnCount() - 1)
            flags = QItemSelectionModel.SelectionFlag
            self.selectionModel().setCurrentIndex(self.points.index(*place), flags.NoUpdate)
            self.verticalScrollBar().setValue(scrolled)
        self._size_columns()
        if session.selection is not self._selection_shown:
            self._show_selection()
        self._following = False
        for part in (self, self._margin, self.horizontalHeader()):
            part.viewport().update()

    @property
    def _spans(self) -> list[QItemSelectionRange]:
        """Returns the selected ranges or, with none, the cursor's cell."""
        cell = self.currentIndex()
        return self.selectionModel().selection().toList() or ([QItemSelectionRange(cell)] if cell.isValid() else [])

    def _rows_in(self, spans: list[QItemSelectionRange]) -> Ints:
        return sorted_unique([], *map(ranges.rows_in, spans))

    def _show_selection(self) -> None:
        """Selects the rows of the selected points, unless those are the points of the cells that are selected."""
        before, self._selection_shown = self._selection_shown, (selection := self._session.selection)
        if not len(self._selected_rows):
            is_unchanged = before is not None and np.array_equal(before, selection)
            is_own = self.hasFocus() and np.array_equal(self.points.point_ids(self._rows_in(self._spans)), selection)
            if is_unchanged or is_own:
                return
        self._selected_rows = rows = self.points.rows_of(selection)
        # Qt's own selection, which keys and screen readers use, is slow with many ranges. Painting uses them all.
        firsts, lasts = rows[np.diff(rows, prepend=-2) > 1], rows[np.diff(rows, append=-1) != 1]
        wanted = QItemSelection()
        for first, last in zip(firsts[:_MOST_RANGES].tolist(), lasts.tolist(), strict=False):
            wanted.select(self.points.index(first, 0), self.points.index(last, self.points.columnCount() - 1))
        if wanted != self.selectionModel().selection():
            self.selectionModel().select(wanted, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            if len(rows) and self.currentIndex().row() not in rows:
                first_cell = self.points.index(int(rows[0]), max(self.columnAt(0), 0))
                self.selectionModel().setCurrentIndex(first_cell, QItemSelectionModel.SelectionFlag.NoUpdate)
                self.scrollTo(first_cell)

    def _select_on_canvas(self) -> None:
        if not self._following:
            self._session.select(self.points.point_ids(self._rows_in(self.selectionModel().selection().toList())))
            self._selection_shown, self._selected_rows = self._session.selection, _NO_ROWS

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
            for span in () if len(self._selected_rows) else self.selectionModel().selection().toList():
                corners = self.visualRect(span.topLeft()).united(self.visualRect(span.bottomRight()))
                painter.fillRect(corners.intersected(area), tint(colours.accent, 0.22))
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
        scene, index, text = model.scene, model.columns[place], model.text(row, place, brief=True)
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
        ink = colours.accent if model.column(place).formula else colours.ink
        painter.setPen(tint(ink if text and model.state(row) is RowState.FITTED else colours.grey))
        if not text and model.id_at(row) is None and not model.column(place).formula:
            text = {scene.data.roles.x: tr("new x"), scene.data.roles.y: tr("new y")}.get(index, "")
        shown = fit_text(text[:200], colours.font(), box.width() - 4)
        indent = 0 if is_text else (box.width() - shown.width) / 2
        shown.draw(painter, box.left() + indent, box.top() + (height - shown.height) / 2)

    def _delete(self) -> None:
        """Whole rows go, and other cells become blank."""
        spans = self._spans
        if len(self._selected_rows) or all(span.width() == self.points.columnCount() for span in spans):
            self._delete_rows()
        else:
            ranges.clear(self._session, self.points, spans)

    def _delete_rows(self) -> None:
        rows = self._selected_rows if len(self._selected_rows) else self._rows_in(self._spans)
        ranges.remove_rows(self._session, self.points, rows)

    def _command_for(self, event: QKeyEvent) -> Callable[[], None] | None:
        """Returns what a key does to the selected cells, where that differs from the window's command for it."""
        session, model = self._session, self.points
        if event.matches(_Keys.SelectAll):
            return self.selectAll
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            return self._delete
        if not (event.matches(_Keys.Copy) or event.matches(_Keys.Paste)) or not (spans := self._spans):
            return None
        span = spans[0]
        if event.matches(_Keys.Paste):
            block = ranges.block_in(QApplication.clipboard().text(), model, span.left())
            return partial(ranges.paste, session, model, block, span) if block else None
        is_small = len(spans) == 1 and span.width() * span.height() <= ranges.MOST_CELLS
        return partial(ranges.copy, session, model, span) if is_small and not len(self._selected_rows) else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Shift:
            self._is_tabbing_through = False
        if command := self._command_for(event):
            command()
            self.refresh()
        elif event.key() in ENTER_KEYS and self.currentIndex().isValid():
            self.edit(self.currentIndex())
        elif page_turn(event, self._session):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return super().event(event)
        is_plain = not event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        if event.type() == QEvent.Type.ShortcutOverride:
            # A minus sign starts a number here; it is not the shortcut for a lower degree.
            is_typed = is_plain and (event.text().isalnum() or event.text() in ("-", "+"))
            if is_typed or (self.hasFocus() and self._command_for(event)):
                event.accept()
                return True
        is_tab = event.type() == QEvent.Type.KeyPress and event.key() in TAB_KEYS and is_plain
        if is_tab and not self._is_tabbing_through and (cell := self.currentIndex()).isValid():
            self._cursor.move(event, cell.row(), cell.column())
            return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Someone who is tabbing through the window's controls must not be caught among the cells."""
        self._is_tabbing_through = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        super().focusInEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_tabbing_through = False
        super().mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        context_menu(self._session, self, self._delete_rows).popup(event.globalPos())
