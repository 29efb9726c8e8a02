"""Lets the keyboard reach texts and tables, and puts into words whatever has the focus."""

from collections.abc import Iterable
from functools import cache, partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QAccessible, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QLineEdit, QScrollArea, QTableView, QWidget
from shiboken6 import isValid

from core.base.language import tr, trn
from core.base.spoken_symbols import as_sentences, in_words
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.widgets.layout import in_reading_order
from gui.widgets.speech import USES_AT_SPI, Readable, announce, is_listening

_Key = Qt.Key


def _offer_to_tab(widget: QWidget) -> None:
    """Makes a text or table a Tab stop while it has something to say. A click never gives it the focus."""
    if isinstance(widget, Readable):
        has_content = widget.is_tab_stop and widget.row_count() != 0 and widget.spoken_text()
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus if has_content else Qt.FocusPolicy.NoFocus)


def set_tab_order(parts: Iterable[QWidget]) -> None:
    """Makes Tab go through the parts' controls, texts and tables in reading order.

    A window calls this just before it moves the focus, so the order is never out of date and costs a refresh nothing.
    """
    stops = [each for part in parts for each in in_reading_order(part, with_texts=True) if each.isVisible()]
    for stop in stops:
        _offer_to_tab(stop)
    for first, second in pairwise(stop for stop in stops if stop.focusPolicy() != Qt.FocusPolicy.NoFocus):
        QWidget.setTabOrder(first, second)


def _read_in(parts: Iterable[QWidget]) -> list[Readable]:
    found = (each for part in parts for each in in_reading_order(part, with_texts=True) if each.isVisible())
    return [each for each in found if isinstance(each, Readable) and each.is_tab_stop]


def texts_in(*parts: QWidget) -> list[str]:
    """Returns what the texts on show in these widgets say, in reading order. Tables are left out."""
    return [text for each in _read_in(parts) if each.row_count() is None and (text := each.spoken_text())]


def rows_in(part: QWidget, most: int) -> list[str]:
    """Returns what each row says, in the tables on show in a widget that have at most so many rows."""
    tables = ((each, each.row_count() or 0) for each in _read_in([part]))
    return [table.spoken_row(index) for table, count in tables if count <= most for index in range(count)]


@guarded
class _FocusMark(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(tint(theme().accent), 1))
            painter.setBrush(tint(theme().accent, 0.12))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 2, 2)


@guarded
class _Visit(QObject):
    """A stay of the focus in a text or table. It marks the place, and moves through the rows with the arrow keys."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        assert isinstance(widget, Readable)
        self.widget, self.row, self._mark = widget, 0, _FocusMark(widget)
        widget.installEventFilter(self)
        widget.refresh_speech()
        self._go_to(0)
        if (count := widget.row_count()) and is_listening():
            size = trn("{count} row.", "{count} rows, which the Up and Down keys read.", count)
            widget.setAccessibleDescription(in_words(as_sentences(size, widget.spoken_row(self.row))))
        self._mark.show()

    def end(self) -> None:
        self.widget.removeEventFilter(self)
        self.widget.refresh_speech()
        self._mark.hide()
        self._mark.deleteLater()
        self.deleteLater()

    def _place_mark(self) -> None:
        count = self.widget.row_count() or 0
        self.row = max(min(self.row, count - 1), 0)
        self._mark.setGeometry((self.widget.row_area(self.row) if count else None) or self.widget.rect())

    def _go_to(self, row: int) -> None:
        self.row = row
        self._place_mark()
        around = self.widget.parentWidget()
        while around:
            if isinstance(around, QScrollArea) and (content := around.widget()):
                for corner in (self._mark.rect().bottomLeft(), self._mark.rect().topLeft()):
                    around.ensureVisible(0, self._mark.mapTo(content, corner).y(), 0, 0)
            around = around.parentWidget()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place_mark()
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if not (count := self.widget.row_count()):
            return False
        self._place_mark()  # The table may have lost rows.
        rows = {_Key.Key_Up: self.row - 1, _Key.Key_Down: self.row + 1, _Key.Key_Home: 0, _Key.Key_End: count - 1}
        if (row := rows.get(_Key(event.key()))) is None:
            return event.key() in (_Key.Key_Return, _Key.Key_Enter) and self.widget.open_row(self.row)
        self._go_to(row)
        edge = tr("This is the first row.") if row < 0 else tr("This is the last row.") if row >= count else ""
        announce(self.widget, edge, self.widget.spoken_row(self.row))
        return True


class _Rewording:
    """Puts the symbols in a control's name and description into words, for as long as it has the focus."""

    def __init__(self, control: QWidget) -> None:
        self.control, self._own = control, (control.accessibleName(), control.accessibleDescription())
        interface = QAccessible.queryAccessibleInterface(control)
        name, description = interface.text(QAccessible.Text.Name), interface.text(QAccessible.Text.Description)
        if isinstance(control, QComboBox) and USES_AT_SPI:  # There Qt gives the chosen entry in place of the name.
            control.setAccessibleDescription(in_words(as_sentences(self._own[0], description)))
        else:
            if in_words(name) != name:
                control.setAccessibleName(in_words(name))
            # A tooltip often starts with the name, for the sake of an icon or of a text that is cut short.
            whole = in_words(description)
            rest = whole.removeprefix(in_words(name)).strip()
            wanted = rest if isinstance(control, Readable) or rest[:1] in ("", "(") else whole
            if wanted != description:
                control.setAccessibleDescription(wanted or " ")  # If it were empty, Qt would give the tooltip.
        self._spoken = control.accessibleName(), control.accessibleDescription()

    def end(self) -> None:
        """Gives the control its own texts back, unless it has changed them meanwhile."""
        control = self.control
        if isValid(control) and not control.hasFocus():
            if control.accessibleName() == self._spoken[0] != self._own[0]:
                control.setAccessibleName(self._own[0])
            if control.accessibleDescription() == self._spoken[1] != self._own[1]:
                control.setAccessibleDescription(self._own[1])


def _current_cell(table: QTableView) -> str:
    cell = table.currentIndex()
    if not cell.isValid():
        return ""
    heading = table.model().headerData(cell.column(), Qt.Orientation.Horizontal) or ""
    return tr("Row {row}, {column}: {value}", row=cell.row() + 1, column=heading, value=cell.data() or "")


class FocusFollower(QObject):
    """Prepares each widget that gets the focus. Qt tells the screen reader of the move only afterwards."""

    def __init__(self) -> None:
        super().__init__(app := QApplication.instance())
        assert isinstance(app, QApplication)
        self._focused: QWidget | None = None
        self._visit: _Visit | None = None
        self._rewording: _Rewording | None = None
        self._was_listening = False
        app.focusChanged.connect(self._follow)
        app.focusObjectChanged.connect(self._introduce_box)

    def _introduce_box(self, coming: QObject | None) -> None:
        """Makes up for two faults that Orca has with Qt's one-line boxes.

        It says nothing of a box whose caret moves as the focus arrives, and it drops the last character of the text.
        """
        if isinstance(coming, QLineEdit) and coming is not self._focused and USES_AT_SPI and is_listening():
            box, moves = coming, list[int]()
            connection = box.cursorPositionChanged.connect(lambda _, place: moves.append(place))

            def introduce() -> None:
                QObject.disconnect(connection)
                if not box.hasFocus():
                    return
                if moves and not box.hasSelectedText():
                    about = QAccessible.queryAccessibleInterface(box).text(QAccessible.Text.Description)
                    announce(box, tr("{name}, text box", name=box.accessibleName()), about)
                if len(box.text()) > 1:
                    announce(box, tr("The box holds {text}", text=box.text()), replaces=False)

            QTimer.singleShot(0, box, introduce)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        # While another program has the keys, the place is kept for the return.
        if new is None or new is self._focused:
            return
        self._focused = new
        if self._visit and isValid(self._visit):
            self._visit.end()
        if self._rewording:
            # A screen reader would speak the change, until it has been told that the focus has moved on.
            QTimer.singleShot(0, partial(_Rewording.end, self._rewording))
        self._visit = self._rewording = None
        if is_listening() and not self._was_listening:  # No text has kept its accessible name until now.
            for widget in QApplication.allWidgets():
                if isinstance(widget, Readable):
                    widget.refresh_speech()
        self._was_listening = is_listening()
        if isinstance(new, Readable):
            self._visit = _Visit(new)
        if is_listening() and not (isinstance(new, Readable) and new.row_count()):
            self._rewording = _Rewording(new)
        if isinstance(new, QTableView) and USES_AT_SPI and is_listening():  # Orca is silent until the cursor moves.
            announce(new, _current_cell(new))
        # A form keeps its short round of Tab stops for those who can see its texts.
        if is_listening() and isinstance(dialog := new.window(), QDialog):
            for widget in dialog.findChildren(QWidget):
                _offer_to_tab(widget)


@cache
def follow_focus() -> FocusFollower:
    """Starts following the focus in all windows, unless that has been done."""
    return FocusFollower()
