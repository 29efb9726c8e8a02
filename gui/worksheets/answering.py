"""The card on which a student answers a question."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QButtonGroup, QHBoxLayout, QRadioButton, QWidget

from core.base.language import labelled, tr, trc, trn
from core.base.spoken_symbols import as_sentences, in_words
from core.base.undefined import Undefined
from core.document.worksheet import SheetQuestion
from core.editing.questions import with_figure, with_response
from core.worksheets.answers import stated_answer
from core.worksheets.responses import judge, note_on_dot, readings
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.drawing.text import widest
from gui.session.session import Session
from gui.widgets.controls import Binding
from gui.widgets.layout import button, column, fill, row
from gui.widgets.scrolling import scroll_to
from gui.widgets.speech import announce, is_listening
from gui.widgets.text import Label, Readout
from gui.widgets.thumbnail import show_thumbnail
from gui.widgets.wrapping import WrappingRow
from gui.worksheets.boxes import LineBox, TextBox, TypesetLabel, number_label, points_in_words

_CHECK = trc("verb: see whether an answer is right", "Check")
_WIDEST_UNIT = 90


def _precision_in_words(question: SheetQuestion) -> str:
    if question.tolerance:
        return tr("To within {tolerance}", tolerance=question.tolerance.text)
    return trn("To {count} significant digit", "To {count} significant digits", question.digits)


@guarded
class AnswerCard(QWidget):
    def __init__(self, session: Session, question: SheetQuestion, go_on: Callable[[str], None]) -> None:
        """`go_on` is called with a question's key to move to the question after it."""
        super().__init__()
        self._session, self.question = session, question
        self._checked: str | None = None
        self._figure: bytes | None = None
        self._is_new = True
        self._number, self._text = number_label(), TypesetLabel(session, "")
        self._choices: list[tuple[QRadioButton, TypesetLabel]] = []
        self.box: LineBox | TextBox | None = None
        self.verdict, self._thumbnail = TypesetLabel(session, ""), Label()
        can_check = question.solution is not None and question.kind != "text"
        self._check = button(_CHECK, self._run_check)
        self._attach = button(
            "",
            partial(session.wants_figure.emit, question.key),
            tr("The plot as it is now goes with this answer."),
            "link",
        )
        self._remove = button(tr("Remove"), self._remove_figure, role="link")
        entry = self._entry(question)
        self.note = Label(role="muted", wrap=True)
        self.note.is_tab_stop = False
        tools = row(self._attach, self._remove, None, *([] if question.kind == "number" else [self._check]))
        below = column(entry, self.note, tools, self.verdict, self._thumbnail, spacing=3, margins=(5, 0))
        body = column(self._text, below, spacing=4)
        fill(QHBoxLayout(self), (self._number, (body, 1)), 0)
        self._text.installEventFilter(self)
        self._check.setVisible(can_check)
        self._attach.setVisible(question.wants_figure)
        if isinstance(self.box, LineBox):
            self.box.returnPressed.connect(self._run_check if can_check else partial(go_on, question.key))
            self.box.editingFinished.connect(session.request_refresh)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Passes what is typed on the question's text to its box, where the letters would otherwise be commands."""
        if not (self.box and isinstance(event, QKeyEvent) and event.text().strip() and event.text().isprintable()):
            return False
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.box.setFocus(Qt.FocusReason.TabFocusReason)
            QApplication.sendEvent(self.box, event)
        event.accept()
        return True

    def _entry(self, question: SheetQuestion) -> QWidget:
        binding = Binding(lambda: self._response, self._respond)
        if question.kind == "text":
            self.box = TextBox(self._session, "", binding, tr("Your answer"), 3, self)
            return self.box
        if question.kind == "number":
            self.box = LineBox("", binding, tr("Your answer"))
            hint_width = self.box.fontMetrics().horizontalAdvance(self.box.placeholderText())
            self.box.setFixedWidth(max(theme().px(120), hint_width + theme().px(28)))
            self.unit = Readout()
            self.unit.is_tab_stop = False
            self.unit.set_text(question.unit)
            self.unit.setMinimumWidth(min(widest(question.unit) + 1, theme().px(_WIDEST_UNIT)))
            return WrappingRow((row(self.box, (self.unit, 1)), 1), self._check)
        self._group = QButtonGroup(self)
        for choice in question.choices:
            radio, words = QRadioButton(), TypesetLabel(self._session, "")
            words.is_tab_stop = False
            radio.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            radio.clicked.connect(lambda _=False, choice=choice: self._respond(choice))
            words.clicked.connect(radio.click)
            self._group.addButton(radio)
            self._choices.append((radio, words))
        return column(*(row(radio, (words, 1), spacing=0) for radio, words in self._choices), spacing=2)

    @property
    def _response(self) -> str:
        return self._session.document.responses.get(self.question.key, "")

    def _respond(self, text: str) -> None:
        self._session.take_answers(with_response(self._session.document, self.question.key, text))

    def _remove_figure(self) -> None:
        self._session.take_answers(with_figure(self._session.document, self.question.key, None))

    def _run_check(self) -> None:
        self._checked = self._response
        self._show_note()
        self._show_verdict()
        announce(self, self.verdict.spoken_text(), replaces=False)

    def _show_verdict(self) -> None:
        """Shows whether the checked answer is right, until the answer changes."""
        expected, solution = stated_answer(self.question), self.question.solution
        is_due = self._checked == self._response
        self.verdict.setVisible(is_due)
        self.verdict.is_tab_stop = is_listening()
        if not (is_due and solution) or isinstance(expected, Undefined):
            self.verdict.say("")
            return
        document = self._session.document
        verdict = judge(self.question, expected, document.responses, [each for _, each in document.questions])
        if verdict == "right":
            self.verdict.say(tr("**Right.**"), theme().truth)
        elif verdict == "carried":
            self.verdict.say(tr("**Right,** given your other answers."), theme().truth)
        else:
            self.verdict.say(" ".join((tr("**Not yet.**"), solution.hint)), theme().error)

    def take_focus(self) -> None:
        for control in [self.box] if self.box else [radio for radio, _ in self._choices[:1]]:
            control.setFocus()
            announce(self, self._text.spoken_text())

    def refresh(self, number: int) -> None:
        question, response = self.question, self._response
        self._number.setText(f"{number}.")
        self._text.name = tr("Question {number}", number=number)
        self._text.say(question.text)
        if self.box:
            self.box.sync()
        for (radio, words), choice in zip(self._choices, question.choices, strict=False):
            radio.setChecked(choice == response)
            words.say(choice)
        self._show_note()
        self._show_verdict()
        self._show_figure(self._session.document.figures.get(question.key))
        self._name_controls(number)

    def _name_controls(self, number: int) -> None:
        """Gives a screen reader what stands beside each control: a choice's text, or the unit and the precision."""
        self._check.setAccessibleDescription(self._text.name)
        if self.box:
            self.box.setAccessibleName(tr("Answer to question {number}", number=number))
            if not self.box.hasFocus():
                unit = tr("In {unit}", unit=self.question.unit) if self.question.unit else ""
                self.box.setAccessibleDescription(in_words(as_sentences(unit, self.note.text())))
        for place, (radio, words) in enumerate(self._choices, 1):
            radio.setAccessibleName(words.spoken_text())
            radio.setAccessibleDescription(
                tr(
                    "Choice {place} of {count} for question {number}",
                    place=place,
                    count=len(self._choices),
                    number=number,
                )
            )

    def _show_note(self) -> None:
        question, response, notes, unread = self.question, self._response, [], False
        if isinstance(self.box, LineBox):
            # There is no warning during typing, since "-" and "1e" may yet become numbers.
            is_finished = self._checked == response or not self.box.hasFocus()
            unread = is_finished and bool(response.strip()) and not readings(response, question.unit)
            notes.append(tr("Type a number alone") if unread else _precision_in_words(question))
        # Points are shown once the author has set some, since until then the questions count alike.
        if question.out_of and any(each.points is not None for _, each in self._session.document.questions):
            notes.append(points_in_words(question.out_of))
        if isinstance(self.box, LineBox) and (on_dot := note_on_dot(response, question.unit)):
            notes.append(on_dot)
        if unread and self.note.property("role") != "alert":
            announce(self, labelled(self._text.name, notes[0]))
        self.note.setText(" · ".join(notes))
        self.note.set_role("alert" if unread else "muted")
        self.note.setVisible(bool(notes))

    def _show_figure(self, figure: bytes | None) -> None:
        self._attach.setText(tr("Replace the figure") if figure else tr("Attach the figure"))
        for widget in (self._remove, self._thumbnail):
            widget.setVisible(bool(figure))
        if figure and figure is not self._figure:
            show_thumbnail(self._thumbnail, figure, 220)
            self._thumbnail.setAccessibleName(tr("The attached figure"))
            if not self._is_new:
                scroll_to(self._thumbnail, self._thumbnail.rect)
        self._figure, self._is_new = figure, False
