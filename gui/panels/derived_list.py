"""The scene's derived numbers, at the foot of the card."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu, QScrollArea, QVBoxLayout, QWidget

from core.base.language import tr
from core.document.derived import DerivedNumber
from core.document.origin import Imported, Typed
from core.document.showing import is_shown
from core.fitting.fit import Fit
from core.topics.derived.results import TITLE, DerivedResult, derived_in_sight
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.panels.derived_editor import DerivedEditor
from gui.session.background import results_of
from gui.session.session import Session
from gui.widgets.layout import FittedScroller, button, fill
from gui.widgets.result_views import painted_cell
from gui.widgets.stat_table import ROW_PIXELS, PaintedCell, StatTable
from gui.widgets.text import Label, menu_text
from gui.widgets.wrapping import WrappingRow

_TIP = tr("Work out a number from the fit, with its standard error, such as {formula}.", formula="g = 4pi^2/slope")
_MOST_LINES = 5
_UNTIL_LAID_OUT = 50  # milliseconds
_LONGEST_NOTE = 18  # A longer formula or reason is left to the tooltip.


def _lines(result: DerivedResult) -> list[list[PaintedCell]]:
    number, lines = result.number, list[list[PaintedCell]]()
    for cell, remark in result.lines():
        painted = painted_cell(cell)
        tip = "\n".join(filter(None, (f"{number.name} = {number.formula}", painted.tip, tr("Click to change it."))))
        text = f"    {painted.text}" if lines else f"{number.name} = {painted.text}"
        shown = PaintedCell(text, tip, bold=not lines, speech=f"{number.name}: {painted.speech}" if cell.reason else "")
        note = remark or cell.reason or number.formula
        has_note = remark or len(note) <= _LONGEST_NOTE
        lines.append([shown, PaintedCell(note, tip, muted=True)] if has_note else [shown])
    return lines


@guarded
class _ClickedTable(StatTable):
    clicked = Signal(int)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.count:
            self.clicked.emit(self.line_at(event.position().y()))

    def open_row(self, index: int) -> bool:
        self.clicked.emit(index)
        return True


class DerivedList(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._by_line: list[DerivedNumber] = []
        self._had_focus: QWidget | None = None
        self.table = _ClickedTable(TITLE, (1.7, 1), names=2, shrink_all=True)
        self.table.setCursor(Qt.CursorShape.PointingHandCursor)
        self.table.clicked.connect(lambda line: self.edit(self._by_line[line]))
        self.title = Label(tr("Derived, ± one standard error"), "muted")
        self.add = button(tr("Derive a number…"), self.edit, _TIP, role="link")
        self.editor = DerivedEditor(session)
        self.editor.closed.connect(self._close_editor)
        self._heading, self._area = WrappingRow(self.title, None, self.add), FittedScroller(self.table)
        fill(QVBoxLayout(self), (self._heading, self._area, self.editor), 2)
        self.editor.hide()

    def fit_to_rows(self, spare: int) -> None:
        self._area.set_height_limit(theme().px(ROW_PIXELS) * min(spare + 1, _MOST_LINES))

    @property
    def can_edit(self) -> bool:
        return not (self._session.analysis.fit_hidden or self._session.scene.text_only)

    def fill_menu(self, menu: QMenu) -> None:
        menu.addAction(tr("Derive a number…"), self.edit)
        for number in self._session.scene.derived:
            menu.addAction(menu_text(tr("Change {name}…", name=number.name)), partial(self.edit, number))

    def edit(self, number: DerivedNumber | None = None) -> None:
        """Opens the editor on that number, or on a new one."""
        if self.editor.isHidden():
            self._had_focus = QApplication.focusWidget()
        self.show()
        self.editor.show()
        self.editor.begin(number)
        self._session.request_refresh()
        QTimer.singleShot(_UNTIL_LAID_OUT, self, self._scroll_to_editor)

    def _scroll_to_editor(self) -> None:
        """In a small window the card scrolls, and the editor may open below its edge."""
        for area in self.window().findChildren(QScrollArea):
            if area.isAncestorOf(self) and not self.editor.isHidden():
                area.ensureWidgetVisible(self.editor, 0, 0)

    def _close_editor(self) -> None:
        if self._had_focus and self.editor.isAncestorOf(QApplication.focusWidget() or self):
            if self._had_focus is self.add:  # It is hidden during the edit, and so could not take the focus.
                self._heading.show()
                self.add.show()
            self._had_focus.setFocus()
        self.editor.hide()
        self._session.request_refresh()

    @property
    def _invites(self) -> bool:
        """The link appears once there is a fit of the user's own measurements, or of a worksheet's."""
        session = self._session
        is_lab_work = isinstance(session.scene.data.table.origin, Typed | Imported) or session.document.issued
        return bool(is_lab_work) and isinstance(session.analysis.fit, Fit)

    def refresh(self) -> None:
        session, results = self._session, results_of(self._session)
        on_show = (each for each in derived_in_sight(results) if is_shown(results.scene, each.number.show_key))
        lines = [(each.number, line) for each in on_show for line in _lines(each)]
        self._by_line = [number for number, _ in lines]
        if lines or self.table.count:
            self.table.set_rows([line for _, line in lines])
        if session.steady:
            return
        if not self.editor.isHidden() and (self.editor.is_out_of_date or not self.can_edit):
            self._close_editor()
        if editing := not self.editor.isHidden():
            self.editor.refresh()
        can_add = not (editing or session.presenting) and (bool(lines) or self._invites)
        self.add.setText(tr("Add…") if lines else tr("Derive a number…"))
        for widget, shown in (
            (self.title, lines),
            (self.add, can_add),
            (self._heading, lines or can_add),
            (self._area, lines),
            (self, lines or can_add or editing),
        ):
            widget.setVisible(bool(shown))
