"""A box for a formula, which completes names and points at a mistake."""

import re
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QCompleter, QLineEdit

from core.base.limits import MAX_FORMULA_LENGTH, RefusedError
from core.formulas.formula import FUNCTIONS, FormulaError
from core.formulas.names import unfinished_name_start, written_name
from core.formulas.parser import with_decimal_points
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.widgets.speech import announce
from gui.widgets.text import Label
from gui.widgets.typing import typed_in

_MOST_OFFERED = 50
_TAKING_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab


@guarded
class FormulaBox(QLineEdit):
    """A one-line box. Its owner lays out `message` too, which tells the mistake or what `check` said.

    `names` lists what can be completed, with the likeliest first. `check` gets the text after each keystroke. It
    returns a remark, such as a preview, or raises RefusedError. A FormulaError's place in the text is marked.
    """

    checked = Signal()

    def __init__(self, name: str, names: Callable[[], Iterable[str]], check: Callable[[str], str]) -> None:
        super().__init__()
        self._names, self._check = names, check
        self.mistake: RefusedError | None = None
        self.message = Label(role="muted", wrap=True)
        self.setAccessibleName(name)
        self.setMaxLength(2 * MAX_FORMULA_LENGTH)  # An overlong paste must be refused, and not cut to fit.
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self._offered = QStringListModel(self)
        self._completer = QCompleter(self._offered, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated.connect(self._complete)
        self.textChanged.connect(self.recheck)
        self.textEdited.connect(self._offer)

    def recheck(self) -> None:
        """Checks the text again. The owner calls this when the names or their values have changed."""
        try:
            self._tell(self._check(self.text()) if self.text().strip() else "", None)
        except RefusedError as refusal:
            self._tell(str(refusal), refusal)

    def take(self) -> str | None:
        """Returns the text to keep, or None if it has a mistake. It may ask what a comma in a number means."""
        try:
            text = with_decimal_points(self.text(), lambda number: typed_in(self, number))
        except FormulaError as refusal:
            self._tell(str(refusal), refusal)
        else:
            if text != self.text():
                self.setText(text)
            self.recheck()
        if isinstance(self.mistake, FormulaError):
            self.setCursorPosition(self._position(self.mistake.end))
        if self.mistake:
            announce(self, str(self.mistake))
        return None if self.mistake else self.text().strip()

    def complain(self, refusal: RefusedError) -> None:
        """Shows a refusal that only the attempt to use the formula has brought."""
        self._tell(str(refusal), refusal)
        announce(self, str(refusal))

    def _tell(self, message: str, mistake: RefusedError | None) -> None:
        self.mistake = mistake
        self.message.setText(message)
        self.message.set_role("mistake" if mistake else "muted")
        self.setAccessibleDescription(message)
        self.update()
        self.checked.emit()

    def _position(self, index: int) -> int:
        """Returns Qt's position for an index into the text. Qt counts a rare character, such as 𝜃, as two."""
        return len(self.text()[:index].encode("utf-16-le")) // 2

    def _before_cursor(self) -> str:
        return self.text().encode("utf-16-le")[: 2 * self.cursorPosition()].decode("utf-16-le", "ignore")

    def _offer(self, _text: str = "", even_all: bool = False) -> None:
        before, popup = self._before_cursor(), self._completer.popup()
        assert popup is not None
        typed = before[unfinished_name_start(before) :]
        wanted = typed.removeprefix("[").casefold()
        offers = [*map(written_name, self._names()), *(f"{each}(" for each in FUNCTIONS), "pi"]
        matches = [each for each in offers if wanted in each.casefold()] if typed or even_all else []
        matches.sort(key=lambda each: (each != typed, f".{wanted}" not in f".{each.removeprefix('[')}".casefold()))
        is_inside_a_name = re.match(r"[\w(]|[^\[]*\]", self.text()[len(before) :]) and not even_all
        if not matches or matches == [typed] or is_inside_a_name:
            popup.hide()
            return
        self._offered.setStringList(list(dict.fromkeys(matches))[:_MOST_OFFERED])
        self._completer.complete(self._with_message())
        popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _with_message(self) -> QRect:
        """Returns the box's area down to the foot of its message, which the list must leave in sight."""
        area = self.rect()
        if self.message.isVisible():
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # The message may have just grown.
            foot = self.mapFromGlobal(self.message.mapToGlobal(QPoint(0, self.message.height())))
            area.setBottom(max(area.bottom(), foot.y() + theme().px(2)))
        return area

    def _complete(self, offer: str) -> None:
        before = self._before_cursor()
        start = self._position(unfinished_name_start(before))
        self.setSelection(start, self.cursorPosition() - start)
        self.insert(offer)
        if popup := self._completer.popup():
            popup.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter or Tab takes the name that is offered, and Down lists the names."""
        popup = self._completer.popup()
        assert popup is not None
        if popup.isVisible() and event.key() in _TAKING_KEYS:
            before = self.text()
            self._complete(popup.currentIndex().data() or self._offered.stringList()[0])
            if self.text() == before and event.key() != Qt.Key.Key_Tab:  # The name was typed in full already.
                QApplication.postEvent(self, event.clone())  # A key that came through the list reaches no dialog.
            event.accept()
        elif popup.isVisible() and event.key() == Qt.Key.Key_Escape:
            popup.hide()
        elif event.key() == Qt.Key.Key_Down:
            self._offer(even_all=True)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not isinstance(self.mistake, FormulaError):
            return
        text, width_of, cursor = self.text(), self.fontMetrics().horizontalAdvance, QRectF(self.cursorRect())
        origin = cursor.center().x() - width_of(self._before_cursor())
        left, right = (origin + width_of(text[:index]) for index in (self.mistake.start, self.mistake.end))
        mark = QRectF(left, cursor.bottom() - theme().px(2), max(right - left, theme().px(7)), theme().px(2))
        with QPainter(self) as painter:
            painter.fillRect(mark.intersected(QRectF(self.rect().adjusted(2, 0, -2, 0))), tint(theme().error))
