"""One of a scene's texts: typeset at rest, and typed over in place."""

from collections.abc import Iterable
from functools import partial
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QScrollArea, QTextEdit, QWidget

from core.base.language import labelled, tr
from core.base.markup import NO_NUMBERS, Numbers, keys_in, spoken
from core.editing.texts import SceneText, text_of, with_text
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.base.worker import Worker
from gui.drawing.rich_text import FormulaRequest, RichText, formulas_to_typeset, typeset_all
from gui.drawing.surfaces import draw_box
from gui.lectures.stale_answer import StaleAnswerNote
from gui.panels.key_list import add_key_shortcut, insert_key
from gui.session.edit_switch import EditSwitch
from gui.session.session import Session
from gui.session.shared import Shared
from gui.widgets.speech import Readable
from gui.widgets.typing import LiveBox, give_up_focus

_Key = Qt.Key
_UNDO_LABELS: dict[SceneText, str] = {
    "title": tr("Edit title"),
    "caption": tr("Edit caption"),
    "try_this": tr("Edit thing to try"),
    "question": tr("Edit question"),
    "answer": tr("Edit answer"),
    "notes": tr("Edit notes"),
}


class Typesetter(Shared):
    """Sets formulas in the background, and asks for one refresh when all are ready."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._worker = Worker(self)

    def ask(self, wanted: list[FormulaRequest]) -> None:
        if wanted and not self._worker.busy:
            self._worker.start(partial(typeset_all, wanted), lambda _: self.session.request_refresh())


class Style(NamedTuple):
    size: float = 1.0
    colour: str = ""
    bold: bool = False


def _padding() -> QPoint:
    return QPoint(theme().px(5), theme().px(1))


@guarded
class Prose(QWidget, Readable):
    """A widget that paints markup. Its owner calls `show_text`, and then `height_for` to lay it out."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        """What the text is, which a screen reader says first. It is empty for a text that needs no introduction."""
        self._source, self._numbers, self._style = "", NO_NUMBERS, Style()
        self._rich: RichText | None = None
        self._laid_out: object = None
        self._measured: object = None
        self._heights: dict[int, int] = {}

    def text(self) -> str:
        return self._rich.plain if self._rich else ""

    def spoken_text(self) -> str:
        words = spoken(self._source, self._numbers)
        return labelled(self.name, words) if self.name and words else words

    def show_text(self, source: str, numbers: Numbers, style: Style) -> None:
        self._source, self._style = source, style
        self._numbers = {key: numbers[key] for key in keys_in(source) if key in numbers}

    @property
    def formulas_waiting(self) -> list[FormulaRequest]:
        return formulas_to_typeset(self._source, self._numbers)

    def _set(self, source: str, numbers: Numbers, width: int, style: Style) -> RichText:
        return RichText(source, width - 2 * _padding().x(), *style, numbers, wait=False)

    def _height(self, text_height: float) -> int:
        return ceil(text_height) + 2 * _padding().y() if text_height else 0

    def height_for(self, width: int) -> int:
        if self._laid_out != (
            state := (self._source, self._numbers, self._style, width, theme(), self.formulas_waiting)
        ):
            self._laid_out, self._rich = state, self._set(self._source, self._numbers, width, self._style)
            self.refresh_speech()
            self.update()
        return self._height(self._rich.height if self._rich else 0)

    def room_for(self, source: str, numbers: Numbers, width: int) -> int:
        """Returns the height that another text would take in this widget."""
        if self._measured != (state := (source, numbers, self._style, theme(), formulas_to_typeset(source, numbers))):
            self._measured, self._heights = state, {}
        if width not in self._heights:
            self._heights[width] = self._height(self._set(source, numbers, width, self._style).height)
        return self._heights[width]

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._rich:
            with QPainter(self) as painter:
                self._rich.paint(painter, _padding().x(), _padding().y())


@guarded
class _Box(LiveBox):
    def __init__(self, field: "SceneTextField") -> None:
        super().__init__(field)
        self._field, self.surroundings = field, field.surroundings
        self.setAcceptRichText(False)
        self.setAccessibleName(field.name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.hide()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        self._field.left.emit(1 if forwards else -1)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter = event.key() in (_Key.Key_Return, _Key.Key_Enter)
        if event.key() == _Key.Key_Escape or (enter and event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            self._field.stop()
        elif enter and self._field.part == "title":
            self._field.left.emit(1)
        else:
            super().keyPressEvent(event)
        event.accept()  # an arrow at the end of the text must not turn the page

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self._field.stop()


@guarded
class SceneTextField(Prose):
    """A text that can be typed over. Every keystroke edits the scene, and those of one visit undo together."""

    entered = Signal()
    left = Signal(int)
    """Emitted when a key leaves the field, with 1 for the next field or -1 for the previous one."""

    def __init__(self, surroundings: QWidget, session: Session, part: SceneText, name: str, hint: str) -> None:
        super().__init__(name)
        self.surroundings, self._session, self.hint = surroundings, session, hint
        self.part: SceneText = part
        self.outlined = False
        self._visit: object = None
        self._box: _Box | None = None
        self._written = ""
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        session.scene_entered.connect(self.stop)

    @property
    def box(self) -> QTextEdit | None:
        """The text box while the field is being typed in, and otherwise None."""
        return self._box if self._visit else None

    def spoken_text(self) -> str:
        """A question and its answer are introduced as such. The other texts speak for themselves."""
        return super().spoken_text() if self.part in ("question", "answer") else spoken(self._source, self._numbers)

    @property
    def _click_edits(self) -> bool:
        """Says whether a click starts typing. A student who clicks the instructions does not mean to edit them."""
        session = self._session
        return not session.presenting and (self.outlined or EditSwitch.of(session).is_on)

    def start(self, at: QPoint | None = None) -> None:
        if self._session.presenting:
            return
        if self._box is None:
            self._box = _Box(self)
            self._box.textChanged.connect(self._take)
            if self.part != "title":
                add_key_shortcut(self._session, self._box)
        box, self._visit = self._box, None
        box.setPlainText(written := text_of(self._session.scene, self.part))
        box.setPlaceholderText(self.hint)
        self._written, self._visit = written, object()
        self.show()
        box.show()
        box.setFocus()
        self.entered.emit()
        box.moveCursor(QTextCursor.MoveOperation.End)
        if at is not None:
            box.setTextCursor(box.cursorForPosition(at - _padding()))
        if self.part == "title" and (at is None or not self._session.scene.title):
            box.selectAll()
        self._session.request_refresh()

    def stop(self) -> None:
        if box := self.box:
            self._visit = None
            give_up_focus(box)
            box.hide()
            box.clear()
            self.update()
            self._session.request_refresh()

    def insert_number(self) -> None:
        if not self.box:
            self.start()
        if box := self.box:
            insert_key(self._session, box)

    def _take(self) -> None:
        if box := self.box:
            session, text = self._session, box.toPlainText()
            label, number = _UNDO_LABELS[self.part], session.scene_index + 1
            session.edit(label, lambda scene: with_text(scene, self.part, text, number), self._visit)
            self._written = text_of(session.scene, self.part)

    def show_text(self, source: str, numbers: Numbers, style: Style) -> None:
        if self._written != text_of(self._session.scene, self.part):
            self.stop()  # it was changed from elsewhere, as by undo
        self.setCursor(Qt.CursorShape.IBeamCursor if self._click_edits else Qt.CursorShape.ArrowCursor)
        super().show_text(source, numbers, style)

    @property
    def formulas_waiting(self) -> list[FormulaRequest]:
        return [] if self.box else super().formulas_waiting

    def height_for(self, width: int) -> int:
        if not (box := self.box):
            return super().height_for(width)
        colours, style, padding = theme(), self._style, _padding()
        size, weight = colours.font(style.size).pixelSize(), 700 if style.bold else 400
        font = f"font-size: {size}px; font-weight: {weight}"  # not translated
        sheet = f"QTextEdit {{ background: transparent; border: none; padding: 0; {font} }}"  # not translated
        if box.styleSheet() != sheet:
            box.setStyleSheet(sheet)
            box.ensurePolished()
        if box.document().textWidth() != (inner := width - 2 * padding.x()):
            box.document().setTextWidth(inner)
        high = ceil(box.document().size().height())
        box.setGeometry(padding.x(), padding.y(), inner, high)
        return self._height(high)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._click_edits:
            self.start(event.position().toPoint())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme()
        if self.box or self.outlined or (self.underMouse() and self._click_edits):
            edge, opacity = (colours.accent, 1.0) if self.box else (colours.border, 0.5)
            with QPainter(self) as painter:
                draw_box(painter, self.rect(), tint(edge), tint(colours.paper, opacity), colours.px(4))
        if not self.box:
            super().paintEvent(event)


@guarded
class Pane(QScrollArea):
    """Texts one under another, which scroll if they must."""

    def __init__(self, parent: QWidget, texts: Iterable[Prose | StaleAnswerNote]) -> None:
        super().__init__(parent)
        self.texts, self._sheet = list(texts), QWidget()
        self.gap = 0
        for text in self.texts:
            text.setParent(self._sheet)
        self.setWidget(self._sheet)
        for clear in (self._sheet, self.viewport()):
            clear.setAutoFillBackground(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._cursor: object = None

    @staticmethod
    def inner(width: int) -> int:
        """Returns the width for text. It always leaves room for the scroll bar, so that lines do not rewrap."""
        return width - theme().px(9)

    def stacked(self, heights: Iterable[int]) -> int:
        return max(sum(height + self.gap for height in heights if height) - self.gap, 0)

    def lay_out(self, width: int, without: QWidget | None = None) -> int:
        """Places the texts for that width, and returns their total height."""
        top, width = 0, self.inner(width)
        for text in self.texts:
            height = 0 if text is without else text.height_for(width)
            text.setGeometry(0, top, width, height)
            text.setVisible(height > 0)
            top += height + self.gap if height else 0
        self._sheet.resize(width, max(top - self.gap, 0))
        return self._sheet.height()

    def follow_cursor(self) -> None:
        for box in (text.box for text in self.texts if isinstance(text, SceneTextField) and text.box):
            if self._cursor != (cursor := box.mapTo(self._sheet, box.cursorRect().center())):
                self._cursor = cursor
                self.ensureVisible(0, cursor.y(), 0, box.cursorRect().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
