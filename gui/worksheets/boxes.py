"""Typeset text, and boxes that pass on every keystroke, so that nothing typed waits for Enter."""

from math import ceil

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from core.base.language import trc, trn
from core.base.numbers import show_exactly
from core.topics.catalogue import live_numbers
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.lectures.field import Prose, Style, Typesetter
from gui.session.background import results_of
from gui.session.session import Session
from gui.widgets.controls import Binding
from gui.widgets.scrolling import scroll_to
from gui.widgets.text import Label
from gui.widgets.typing import LiveBox, Typing

LONGEST_TEXT = 10_000
_LONGEST_LINE = 200
_FIELD_LABEL = "field_label"


@guarded
class TypesetLabel(Prose):
    """A widget that shows markup, and is as high as its width requires."""

    clicked = Signal()

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(name)
        self._session = session
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def say(self, source: str, colour: str = "") -> None:
        self.show_text(source, live_numbers(results_of(self._session), source), Style(colour=colour))
        Typesetter.of(self._session).ask(self.formulas_waiting)
        before = self._laid_out
        self.height_for(self.width())
        if self._laid_out is not before:
            self.updateGeometry()

    def heightForWidth(self, width: int) -> int:
        return self.room_for(self._source, self._numbers, width)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.height_for(self.width())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


def number_label() -> Label:
    """Returns a label for the number in a question's margin."""
    label = Label(role="heading")
    label.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
    label.setContentsMargins(0, 1, 0, 0)
    label.setMinimumWidth(theme().px(16))
    return label


def field_label(text: str = "") -> Label:
    """Returns a label for a line of a question's editor."""
    label = Label(text)
    label.setObjectName(_FIELD_LABEL)
    return label


def align_field_labels(editor: QWidget) -> None:
    """Makes the editor's labels equally wide, so that the boxes line up."""
    labels = editor.findChildren(Label, _FIELD_LABEL)
    width = max(theme().px(52), *(each.fontMetrics().horizontalAdvance(each.text()) + 2 for each in labels))
    for label in labels:
        label.setMinimumWidth(width)


def points_in_words(points: float) -> str:
    if points == int(points):
        return trn("{count} point", "{count} points", int(points))
    return trc("marks, with a fraction such as 1.5", "{points} points", points=show_exactly(points))


class LineBox(QLineEdit):
    def __init__(self, name: str, binding: Binding[str], hint: str) -> None:
        super().__init__()
        self._tie = binding
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setMaxLength(_LONGEST_LINE)
        self.textEdited.connect(binding.write)

    def sync(self) -> None:
        if self.text() != (text := self._tie.read()[:_LONGEST_LINE]):
            self.setText(text)


@guarded
class TextBox(LiveBox):
    """A text box of several lines that grows with its text."""

    def __init__(
        self, session: Session, name: str, binding: Binding[str], hint: str, lines: int, surroundings: QWidget
    ) -> None:
        super().__init__()
        self._session, self._tie, self._lines, self.surroundings = session, binding, lines, surroundings
        self._written: str | None = None
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setProperty("role", "box")
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.textChanged.connect(self._take)
        self.cursorPositionChanged.connect(self._follow_cursor)

    def _follow_cursor(self) -> None:
        if self.hasFocus():
            scroll_to(self, lambda: self.cursorRect().translated(self.viewport().pos()))

    def _take(self) -> None:
        if len(self.toPlainText()) > LONGEST_TEXT:
            self.undo()
            self._session.notice.emit(
                trn("A text holds at most {count} character.", "A text holds at most {count} characters.", LONGEST_TEXT)
            )
            return
        self._tie.write(self.toPlainText())
        self._written = self._tie.read()

    def sync(self) -> None:
        """Shows the document's text if it was changed elsewhere.

        What is being typed stays, though the document may hold it in a tidier form.
        """
        if self._written != (text := self._tie.read()):
            self._written = text
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)

    def sizeHint(self) -> QSize:
        margins = self.contentsMargins()
        least = self._lines * self.fontMetrics().lineSpacing() + 2 * self.document().documentMargin()
        return QSize(0, ceil(max(least, self.document().size().height())) + margins.top() + margins.bottom())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and (typing := self.window().findChild(Typing)):
            typing.home.setFocus()
        else:
            super().keyPressEvent(event)
        event.accept()  # an arrow at the end of the text must not scroll the panel

    def wheelEvent(self, event: QEvent) -> None:
        event.ignore()
