"""The card on which an author edits a question. It is one line until its editor is opened."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from core.base.bidi import isolated
from core.base.language import tr, trc
from core.base.markup import plain
from core.base.numbers import show, show_coordinate, show_exactly
from core.base.progress import Progress
from core.base.undefined import Undefined
from core.document.reveal import is_staged
from core.document.scene import Look
from core.document.worksheet import QuestionKind, Rule, SheetQuestion, Solution
from core.editing.questions import with_choices, with_question, with_question_moved, without_question
from core.results.work import CATCHING_UP
from core.topics.catalogue import quantity_of
from core.topics.offers import results_without_values
from core.worksheets.answers import TYPED, answers_on_offer, expected_of, is_of_a_step
from core.worksheets.predictors import predictor_names
from core.worksheets.responses import RightNumber
from core.worksheets.variants import Sides
from gui.base.theme import theme
from gui.panels.key_list import KeyFlag, KeyList, add_key_shortcut, insert_button, insert_key
from gui.session.deferred import Deferred
from gui.session.session import Session
from gui.widgets.controls import Binding, Check, Choice, Field, ListButton, Tabs
from gui.widgets.layout import button, column, fill, row
from gui.widgets.text import Label, menu_text
from gui.widgets.typing import give_up_focus, typed_in
from gui.worksheets.boxes import TextBox, TypesetLabel, align_field_labels, field_label, number_label, points_in_words
from gui.worksheets.number_marking import CarriedFormula, Precision
from gui.worksheets.ranges import Ranges

_KINDS: dict[QuestionKind, str] = {
    "number": tr("Number"),
    "choice": trc("kind of question", "Choice"),
    "text": tr("Free text"),
}
_RULES: dict[Rule, str] = {
    "fixed": trc("how the right choice is found", "always the same"),
    "number": trc("how the right choice is found", "by a number's sign or size"),
    "predictor": trc("how the right choice is found", "the best predictor"),
}
_WHICH_IS = trc("label of the box that holds the right answer", "which is")
_AT_X = re.compile(r"(?<=prediction@)[-+\d.e]*\d(?=(\.[a-z_]+)?$)")


def _texts_of(question: SheetQuestion) -> tuple[str, ...]:
    choices = question.choices if question.kind == "choice" else ()
    return question.text, *choices, question.solution.hint if question.solution and question.kind != "text" else ""


def _outcome(question: SheetQuestion, sides: Sides, progress: Progress) -> str:
    expected = expected_of(question, sides, sides, progress)
    if isinstance(expected, Undefined):
        return expected.reason
    if isinstance(expected, RightNumber) and question.follows_data:
        return tr("With these points it is {value}.", value=show(expected.value, max(question.digits, 4)))
    if isinstance(expected, str) and question.follows_data:
        return tr("With these points it is “{choice}”.", choice=isolated(plain(expected)))
    return tr("You mark these answers yourself.") if expected is None else ""


def _key_in_words(question: SheetQuestion) -> str:
    """Says in one line where a folded question's right answer comes from."""
    solution = question.solution or Solution()
    if question.kind == "text":
        return tr("Free text")
    if question.asks_for_predictor:
        return tr("Answer: the best predictor")
    if question.quantity:
        key = isolated(question.quantity)
        if question.kind == "number":
            if question.follows_reveal:
                return tr("Answer: {key}, as the reveal has it", key=key)
            return tr("Answer: {answer}", answer=key)
        if question.follows_reveal:
            return tr("Answer: by {key}, as the reveal has it", key=key)
        # Translators: The right choice depends on the number that {key} names.
        return tr("Answer: by {key}", key=key)
    if question.kind == "number" and solution.value is not None:
        return tr("Answer: {answer}", answer=show_exactly(solution.value))
    if question.kind == "choice" and solution.choice is not None:
        return tr("Answer: {answer}", answer=isolated(plain(question.choices[solution.choice])))
    return tr("No right answer yet")


def _facts_of(question: SheetQuestion) -> list[str]:
    """Returns what a folded question says about its marking."""
    carried = [tr("Errors carried forward")] if question.carried else []
    return [
        _key_in_words(question),
        *carried,
        points_in_words(question.out_of) if question.out_of else trc("marks", "No points"),
    ]


class Editor(QWidget):
    def __init__(self, session: Session, key: str, done: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._key = session, key
        self._worked_out_for: object = None
        self._outcome: Deferred[str] = Deferred(session, self)
        self._work, self._sides = object(), Sides.of(session.scene)
        complain = session.notice.emit
        self.kind = Tabs(self._tie("kind"), _KINDS)
        self.text = TextBox(session, tr("Question"), self._tie("text"), tr("The question, with any $formula$"), 2, self)
        self.quantity = ListButton(tr("Right answer"), self._offer_quantities)
        self.number = Field(tr("Number"), Binding(self._number_text, self._take_number), complain)
        self.after = Check(
            tr("As the reveal has it"),
            self._solution_tie("after_reveal"),
            tr(
                "Taken from the scene after its reveal, such as with a point left out. Set that up with Teach > Reveal."
            ),
        )
        self.precision = Precision(lambda: self._question, self._edit, complain)
        self.carried = CarriedFormula(session, lambda: self._question, self._edit)
        points = Binding(lambda: show_exactly(self._question.out_of), self._take_points)
        self.points = Field(trc("marks", "Points"), points, complain, tr("Free text counts once it has some points."))
        self.points.setFixedWidth(theme().px(48))
        self.figure = Check(tr("Ask for a figure"), self._tie("wants_figure"), tr("Students can attach their plot."))
        lines = Binding(lambda: "\n".join(self._question.choices), self._take_choices)
        self.choices = TextBox(session, tr("Choices"), lines, tr("The choices, one to a line"), 3, self)
        self.right = Choice(tr("Right choice"), self._solution_tie("choice"), {})
        self.rule = Choice(
            tr("How the right choice is found"), Binding(lambda: self._solution.rule, self._choose_rule), _RULES
        )
        whole = Binding(lambda: self._solution, lambda new: self._edit("ranges", partial(replace, solution=new)))
        self.ranges = Ranges(whole, complain)
        self.hint = TextBox(session, tr("Hint"), self._solution_tie("hint"), tr("Shown in practice only"), 1, self)
        self.flag, insert = KeyFlag(session), insert_button(self._insert_number, "link")
        for box in (self.text, self.choices, self.hint):
            add_key_shortcut(session, box)
        self.outcome, self._number_name = Label(role="muted", wrap=True), field_label()
        self._number_row = row(self._number_name, (self.number, 1))
        self._hint_row = row(field_label(tr("Hint")), (self.hint, 1))
        self._quantity_name = field_label()
        self._choices_part = column(self.choices, Label(trc("noun", "Answer")), self.rule, spacing=4)
        self._right_row = row(field_label(_WHICH_IS), (self.right, 1))
        self._quantity_row = row(self._quantity_name, (self.quantity, 1))
        of_number = self._quantity_row, self._number_row, self.ranges, self.after, self.outcome
        moves = (trc("move a question", "Up"), -1), (trc("move a question", "Down"), 1)
        links = [button(text, partial(self._move, step), role="link") for text, step in moves]
        links.append(button(tr("Delete"), self._delete, role="link"))
        worth = row(field_label(trc("marks", "Points")), self.points, None, self.figure)
        marking = self.precision, self.carried, self._hint_row, worth
        wording = self.kind, self.text, self.flag, row(None, insert)
        parts = *wording, self._choices_part, self._right_row, *of_number, *marking
        fill(QVBoxLayout(self), (*parts, row(*links, None, button(tr("Done"), done))), 4, (5, 0))

    @property
    def _question(self) -> SheetQuestion:
        """The question being edited, or a blank one, since a box may commit just after its question is deleted."""
        return next((each for _, each in self._session.document.questions if each.key == self._key), SheetQuestion(""))

    @property
    def _solution(self) -> Solution:
        return self._question.solution or Solution()

    def _edit(self, part: str, change: Callable[[SheetQuestion], SheetQuestion]) -> None:
        session, index = self._session, self._session.scene_index
        if (question := self._question) in session.scene.questions:
            session.edit_document(
                tr("Edit question"),
                lambda document: with_question(document, index, change(question)),
                index,
                (self, part),
            )

    def _tie(self, part: str) -> Binding[Any]:
        return Binding(
            lambda: getattr(self._question, part), lambda value: self._edit(part, partial(replace, **{part: value}))
        )

    def _solve(self, **changes: Any) -> None:
        self._edit(str(list(changes)), lambda old: replace(old, solution=replace(self._solution, **changes)))

    def _solution_tie(self, part: str) -> Binding[Any]:
        return Binding(lambda: getattr(self._solution, part), lambda value: self._solve(**{part: value}))

    def _take_choices(self, text: str) -> None:
        self._edit("choices", lambda question: with_choices(question, text))

    def _choose_rule(self, rule: Rule) -> None:
        """Sets the rule, with a start that works: the slope, or the columns' names as the choices."""

        def with_rule(question: SheetQuestion) -> SheetQuestion:
            if rule == "predictor" and not question.choices:
                question = replace(question, choices=predictor_names(self._session.scene))
            solution = question.solution or Solution()
            return replace(question, solution=replace(solution, rule=rule, quantity=solution.quantity or "slope"))

        self._edit("rule", with_rule)

    def _insert_number(self) -> None:
        insert_key(self._session, next((box for box in (self.choices, self.hint) if box.hasFocus()), self.text))

    def _offer_quantities(self) -> None:
        question = self._question
        offers = answers_on_offer(self._sides.side_for(question))
        typed = [TYPED] if question.kind == "number" else []
        KeyList(self.quantity, [*typed, *offers], self._choose_quantity, question.quantity)

    def _choose_quantity(self, key: str) -> None:
        """One prediction in place of another keeps its x."""
        at_x = _AT_X.search(self._solution.quantity)
        self._solve(quantity=_AT_X.sub(at_x[0], key) if at_x else key)

    def _number_text(self) -> str:
        solution = self._solution
        if at_x := _AT_X.search(solution.quantity):
            with suppress(ValueError):
                return show_coordinate(float(at_x[0]), self._session.scene.data.column("x").axis)
        return "" if solution.value is None else show_exactly(solution.value)

    def _take_number(self, text: str) -> None:
        if _AT_X.search(key := self._solution.quantity):
            x = typed_in(self, text, self._session.scene.data.column("x").axis)
            self._solve(quantity=_AT_X.sub(repr(x).removesuffix(".0"), key))
        else:
            self._solve(value=typed_in(self, text) if text.strip() else None)

    def _take_points(self, text: str) -> None:
        self._edit("points", partial(replace, points=typed_in(self, text) + 0.0 if text.strip() else None))

    def _move(self, step: int) -> None:
        self._session.edit(tr("Move question"), lambda scene: with_question_moved(scene, self._key, step))

    def _delete(self) -> None:
        index = self._session.scene_index
        self._session.edit_document(tr("Delete question"), lambda old: without_question(old, index, self._key), index)

    def refresh(self) -> None:
        question, solution, scene = self._question, self._solution, self._session.scene
        is_number, rule = question.kind == "number", solution.rule if question.kind == "choice" else None
        self._choices_part.setVisible(rule is not None)
        self._right_row.setVisible(rule == "fixed")
        self.ranges.setVisible(rule == "number")
        self._quantity_row.setVisible(is_number or rule == "number")
        self._quantity_name.setText(trc("noun", "Answer") if is_number else tr("Number"))
        self.precision.setVisible(is_number)
        self.carried.setVisible(is_number and self.carried.has_a_use)
        if is_number:
            self.precision.refresh()
            self.carried.refresh()
        self._hint_row.setVisible(question.kind != "text")
        self._number_row.setVisible(bool(_AT_X.search(question.quantity)) or (is_number and not solution.quantity))
        self._number_name.setText(tr("at x =") if solution.quantity else _WHICH_IS)
        align_field_labels(self)
        self.after.setVisible(question.follows_data)
        self.after.setEnabled(is_staged(scene) or solution.after_reveal)
        choices = {place: menu_text(plain(choice)).replace("&&", "&") for place, choice in enumerate(question.choices)}
        offered = {None: tr("Choose the right one")} | choices
        self.right.offer(offered)
        if rule == "number":
            self.ranges.refresh(offered)
        state = replace(scene, questions=(), look=Look()), scene.look.display, replace(question, text="")
        if state != self._worked_out_for:
            self._worked_out_for = state
            self._work, self._sides = object(), Sides.of(scene)
            self._name_quantity(question)
        self._show_outcome(question)
        self.flag.check(*_texts_of(question))
        boxes = self.text, self.choices, self.hint, self.number, self.points
        for control in (self.kind, self.after, self.figure, self.rule, self.right, *boxes):
            control.sync()

    def _name_quantity(self, question: SheetQuestion) -> None:
        results = results_without_values(self._sides.side_for(question))
        if quantity := quantity_of(results, question.quantity):
            self.quantity.show_choice(quantity.name)
        else:
            self.quantity.show_choice(question.quantity or TYPED.name)

    def _show_outcome(self, question: SheetQuestion) -> None:
        slow = question.follows_data and (self._session.analysis.large or is_of_a_step(question.quantity))
        text = self._outcome.get(self._work, partial(_outcome, question, self._sides), slow)
        self.outcome.setText(CATCHING_UP if self._outcome.stale else text or "")
        self.outcome.setVisible(bool(self.outcome.text()))


class AuthorCard(QWidget):
    def __init__(self, session: Session, question: SheetQuestion, choose: Callable[[str | None], None]) -> None:
        """`choose` is called with a question's key to open its editor, or with None to close it."""
        super().__init__()
        self._session, self.question, self._choose = session, question, choose
        self._number, self._text = number_label(), TypesetLabel(session, tr("Question"))
        self._edit = button(tr("Edit"), partial(choose, question.key), role="link")
        self._text.clicked.connect(self._edit.click)
        self._text.setCursor(Qt.CursorShape.PointingHandCursor)
        self.key, self.flag = Label(role="muted", wrap=True), KeyFlag(session)
        self._about = column(self.key, self.flag, spacing=2, margins=(5, 0))
        self._at_rest = row((column(self._text, self._about, spacing=0), 1), column(self._edit, None))
        self.editor: Editor | None = None
        self._line = QHBoxLayout(self)
        fill(self._line, (self._number, (self._at_rest, 1)), 0)

    def set_open(self, is_open: bool) -> None:
        if is_open and not self.editor:
            self.editor = Editor(self._session, self.question.key, partial(self._choose, None))
            self._line.addWidget(self.editor, 1)
        if self.editor and not is_open:
            give_up_focus(self.editor)
        self._at_rest.setHidden(is_open)
        if self.editor:
            self.editor.setVisible(is_open)

    def take_focus(self) -> None:
        if self.editor:
            self.editor.text.setFocus()
            self.editor.text.moveCursor(QTextCursor.MoveOperation.End)

    def refresh(self, number: int) -> None:
        self._number.setText(f"{number}.")
        if self.editor and not self.editor.isHidden():
            self.editor.refresh()
        else:
            scene = self._session.scene
            question = next(each for each in scene.questions if each.key == self.question.key)
            text = question.text.strip()
            self._text.say(text or tr("No text yet"), "" if text else theme().muted)
            self._about.setHidden(self._session.presenting)
            self.key.setText(" · ".join(_facts_of(question)))
            self.flag.check(*_texts_of(question))
