"""The table of points, whose selection is the canvas's."""

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QHeaderView, QTableView, QWidget

from core.base.arrays import Ints
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.canvas.selection import context_menu
from gui.drawing.markers import draw_marker, group_marker
from gui.session.session import Session
from gui.topics.data.model import GROUP, PointsModel
from gui.widgets.text import set_whole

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
        self.setModel(self.points)
        self.setAccessibleName("Points")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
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
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def refresh(self) -> None:
        hold = self._session.hold
        if (
            hold
            and len(hold.rows) == 1
            and self._selection_shown is self._session.selection
            and len(self._selected_rows)
        ):
            self.points.forget()
            top = self.rowViewportPosition(int(self._selected_rows[0]))
            self.viewport().update(0, top, self.width(), self.verticalHeader().defaultSectionSize())
            return
        session, cell, scrolled = self._session, self.currentIndex(), self.verticalScrollBar().value()
        was_adding = cell.row() == self.points.rowCount() - 1
        self._following = True
        if self.points.follow(session.analysis.scene) and cell.isValid():
            last = self.points.rowCount() - 1
            place = (last, 0) if was_adding else (min(cell.row(), last), min(cell.column(), 1))
            self.selectionModel().setCurrentIndex(self.points.index(*place), QItemSelectionModel.SelectionFlag.NoUpdate)
            self.verticalScrollBar().setValue(scrolled)
            if was_adding:
                self.scrollToBottom()
        if self.verticalHeader().defaultSectionSize() != theme().px(22):
            self.verticalHeader().setDefaultSectionSize(theme().px(22))
        if session.selection is not self._selection_shown:
            self._show_selection()
        self._following = False
        self.viewport().update()

    def _show_selection(self) -> None:
        self._selection_shown = self._session.selection
        self._selected_rows = rows = self.points.table_rows(self._session.selected_rows)
        # Qt's own selection, which keys and screen readers use, is slow with many ranges. Painting uses them all.
        firsts, lasts = rows[np.diff(rows, prepend=-2) > 1], rows[np.diff(rows, append=-1) != 1]
        ranges = QItemSelection()
        for first, last in zip(firsts[:_MOST_RANGES].tolist(), lasts.tolist(), strict=False):
            ranges.select(self.points.index(first, 0), self.points.index(last, self.points.columnCount() - 1))
        if ranges != self.selectionModel().selection():
            self.selectionModel().select(ranges, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            if len(rows) and self.currentIndex().row() not in rows:
                first_cell = self.points.index(int(rows[0]), 0)
                self.selectionModel().setCurrentIndex(first_cell, QItemSelectionModel.SelectionFlag.NoUpdate)
                self.scrollTo(first_cell)

    def _select_on_canvas(self) -> None:
        if not self._following:
            spans = [np.arange(span.top(), span.bottom() + 1) for span in self.selectionModel().selection().toList()]
            rows = self.points.point_rows(np.concatenate([np.empty(0, np.intp), *spans]))
            self._session.select(self.points.scene.points.take(rows).ids)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own painting asks the model seven questions a cell, too many for a frame."""
        colours, scene, width = theme(), self.points.scene, self.viewport().width()
        height, first, current = (
            self.verticalHeader().defaultSectionSize(),
            max(self.rowAt(event.rect().top()), 0),
            self.currentIndex(),
        )
        shown = range(first, min(first + (event.rect().height() + height - 2) // height + 1, self.points.rowCount()))
        selected = self._selected_rows[slice(*np.searchsorted(self._selected_rows, [shown.start, shown.stop]))].tolist()
        columns = [(self.columnViewportPosition(c), self.columnWidth(c)) for c in range(self.points.columnCount())]
        with QPainter(self.viewport()) as painter:
            painter.setFont(colours.font())
            for row in shown:
                if (top := self.rowViewportPosition(row)) > event.rect().bottom():
                    break
                point = self.points.point(row)
                painter.fillRect(0, top + height - 1, width, 1, tint(colours.grid))
                if row in selected:
                    painter.fillRect(0, top, width, height - 1, tint(colours.accent, 0.22))
                group = scene.groups[point.group[0]] if point else None
                fitted = point and group and point.included[0] and group.included
                for column, (left, wide) in enumerate(columns):
                    box, text = QRect(left, top, wide - 1, height - 2), self.points.text(row, column)
                    if self.hasFocus() and (row, column) == (current.row(), current.column()):
                        painter.setPen(tint(colours.accent))
                        painter.setBrush(Qt.BrushStyle.NoBrush)
                        painter.drawRect(box)
                    if column == GROUP and group:
                        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                        draw_marker(painter, left + height / 2, top + height / 2, group_marker(group, 9))
                        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                        box.setLeft(left + height)
                    painter.setPen(tint(colours.ink if fitted or (text and not point) else colours.grey))
                    shown_text = set_whole(text or ("new x", "new y", "")[column], colours.font(), box.width() - 4)
                    indent = 0 if column == GROUP else (box.width() - shown_text.width) / 2
                    shown_text.draw(painter, box.left() + indent, top + (height - shown_text.height) / 2)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """In the blank row, Enter or Tab goes on to the next number to type."""
        hints, cell = QAbstractItemDelegate.EndEditHint, self.currentIndex()
        goes_on = cell.row() == self.points.rowCount() - 1 and hint in (hints.SubmitModelCache, hints.EditNextItem)
        super().closeEditor(editor, hints.NoHint if goes_on else hint)
        if goes_on:
            self.setCurrentIndex(cell.siblingAtColumn(1 - cell.column()))
            self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and self.currentIndex().flags() & Qt.ItemFlag.ItemIsEditable
            and self.state() != QAbstractItemView.State.EditingState
        ):
            self.edit(self.currentIndex())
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
        menu = context_menu(self._session, self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(event.globalPos())
