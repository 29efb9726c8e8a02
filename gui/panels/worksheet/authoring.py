"""A question as its author has it: a line at rest, and an editor once it is opened."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from core.analysis.prediction import predicted_at
from core.base.bidi import isolated
from core.base.markup import plain
from core.base.numbers import counted, show, show_coordinate, show_exactly
from core.base.undefined import Undefined
from core.document.reveal import is_staged
from core.document.worksheet import MOST_DIGITS, Kind, Rule, SheetQuestion, Solution
from core.editing.questions import with_choices, with_question, with_question_moved, without_question
from core.worksheets.answers import PREDICTION, expected_of, predictor_names, quantities_on_offer
from core.worksheets.responses import RightNumber
from core.worksheets.variants import Sides
from gui.base.theme import theme
from gui.panels.worksheet.boxes import TextBox, Words, number_label
from gui.panels.worksheet.ranges import Ranges
from gui.session.session import Session
from gui.widgets.controls import Check, Choice, Field, Tabs, Tie
from gui.widgets.layout import button, column, fill, row
from gui.widgets.text import Label, menu_text
from gui.widgets.typing import give_up_focus, typed_in

_KINDS: dict[Kind, str] = {"number": "Number", "choice": "Choice", "text": "Free text"}
_RULES: dict[Rule, str] = {
    "fixed": "always the same",
    "number": "by a number's sign or size",
    "predictor": "the best predictor",
}


class Editor(QWidget):
    def __init__(self, session: Session, key: str, done: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._key = session, key
        self._worked_out_for: object = None
        complain = session.notice.emit
        self.kind = Tabs(self._tie("kind"), _KINDS)
        self.text = TextBox(session, "Question", self._tie("text"), "The question. Put $…$ around a formula.", 2, self)
        self.quantity = Choice("Right answer", Tie(lambda: self._offered_key, self._choose_quantity), {})
        self.number = Field("Number", Tie(self._number_text, self._take_number), complain)
        self.after = Check(
            "As the reveal has it",
            self._solution_tie("after_reveal"),
            "Taken from the scene after its reveal, such as with a point left out. Set that up in the Scene menu.",
        )
        digits = {count: counted(count, "significant digit") for count in range(1, MOST_DIGITS + 1)}
        self.digits = Choice("Digits that must agree", self._tie("digits"), digits)
        lines = Tie(lambda: "\n".join(self._question.choices), self._take_choices)
        self.choices = TextBox(session, "Choices", lines, "The choices, one to a line", 3, self)
        self.right = Choice("Right choice", self._solution_tie("choice"), {})
        self.rule = Choice("How the right choice is found", Tie(lambda: self._solution.rule, self._choose_rule), _RULES)
        whole = Tie(lambda: self._solution, lambda new: self._edit("ranges", partial(replace, solution=new)))
        self.ranges = Ranges(whole, complain)
        self.hint = TextBox(session, "Hint", self._solution_tie("hint"), "Shown in a practice worksheet", 1, self)
        self.outcome, self._number_name = Label(role="muted", wrap=True), Label()
        self._number_row = row(self._number_name, (self.number, 1))
        self._hint_row = row(Label("Hint"), (self.hint, 1))
        self._quantity_name = Label()
        self._choices_part = column(self.choices, row(Label("Answer"), (self.rule, 1)), spacing=4)
        self._right_row = row(Label("which is"), (self.right, 1))
        self._quantity_row = row(self._quantity_name, (self.quantity, 1))
        self._digits_row = row(Label("Right to"), (self.digits, 1))
        of_number = self._quantity_row, self._number_row, self.ranges, self.after, self._digits_row
        moves = {"Up": -1, "Down": 1}
        links = [button(text, partial(self._move, step), role="link") for text, step in moves.items()]
        links.append(button("Delete", self._delete, role="link"))
        parts = self.kind, self.text, self._choices_part, self._right_row, *of_number, self.outcome, self._hint_row
        fill(QVBoxLayout(self), (*parts, row(*links, None, button("Done", done))), 4, (5, 0))

    @property
    def _question(self) -> SheetQuestion:
        """A box may give up its text just after its question has gone."""
        return next((each for _, each in self._session.document.questions if each.key == self._key), SheetQuestion(""))

    @property
    def _solution(self) -> Solution:
        return self._question.solution or Solution()

    def _edit(self, part: str, change: Callable[[SheetQuestion], SheetQuestion]) -> None:
        session, index = self._session, self._session.scene_index
        if (question := self._question) in session.scene.questions:
            session.edit_document(
                "Edit question", lambda document: with_question(document, index, change(question)), index, (self, part)
            )

    def _tie(self, part: str) -> Tie[Any]:
        return Tie(
            lambda: getattr(self._question, part), lambda value: self._edit(part, partial(replace, **{part: value}))
        )

    def _solve(self, **changes: Any) -> None:
        self._edit(str(list(changes)), lambda old: replace(old, solution=replace(self._solution, **changes)))

    def _solution_tie(self, part: str) -> Tie[Any]:
        return Tie(lambda: getattr(self._solution, part), lambda value: self._solve(**{part: value}))

    def _take_choices(self, text: str) -> None:
        self._edit("choices", lambda question: with_choices(question, text))

    def _choose_rule(self, rule: Rule) -> None:
        """Each rule starts from something that works: the slope, or the columns' names as the choices."""

        def with_rule(question: SheetQuestion) -> SheetQuestion:
            if rule == "predictor" and not question.choices:
                question = replace(question, choices=predictor_names(self._session.scene))
            solution = question.solution or Solution()
            return replace(question, solution=replace(solution, rule=rule, quantity=solution.quantity or "slope"))

        self._edit("rule", with_rule)

    @property
    def _offered_key(self) -> str:
        key = self._solution.quantity
        return PREDICTION if key.startswith(PREDICTION) else key

    def _choose_quantity(self, key: str) -> None:
        if key != self._offered_key:
            x = predicted_at(self._session.scene) or 0.0
            self._solve(quantity=f"{PREDICTION}{x!r}" if key == PREDICTION else key)

    def _number_text(self) -> str:
        solution = self._solution
        if self._offered_key == PREDICTION:
            with suppress(ValueError):
                x = float(solution.quantity.removeprefix(PREDICTION))
                return show_coordinate(x, self._session.scene.data.column("x").axis)
        return "" if solution.value is None else show_exactly(solution.value)

    def _take_number(self, text: str) -> None:
        if self._offered_key == PREDICTION:
            self._solve(quantity=f"{PREDICTION}{typed_in(self, text, self._session.scene.data.column('x').axis)!r}")
        else:
            self._solve(value=typed_in(self, text) if text.strip() else None)

    def _move(self, step: int) -> None:
        self._session.edit("Move question", lambda scene: with_question_moved(scene, self._key, step))

    def _delete(self) -> None:
        index = self._session.scene_index
        self._session.edit_document("Delete question", lambda old: without_question(old, index, self._key), index)

    def refresh(self) -> None:
        question, solution, scene = self._question, self._solution, self._session.scene
        is_number, rule = question.kind == "number", solution.rule if question.kind == "choice" else None
        self._choices_part.setVisible(rule is not None)
        self._right_row.setVisible(rule == "fixed")
        self.ranges.setVisible(rule == "number")
        self._quantity_row.setVisible(is_number or rule == "number")
        self._quantity_name.setText("Answer" if is_number else "Number")
        self._digits_row.setVisible(is_number)
        self._hint_row.setVisible(question.kind != "text")
        self._number_row.setVisible(question.quantity.startswith(PREDICTION) or (is_number and not solution.quantity))
        self._number_name.setText("at x =" if solution.quantity else "which is")
        self.after.setVisible(question.follows_data)
        self.after.setEnabled(is_staged(scene) or solution.after_reveal)
        choices = {place: menu_text(plain(choice)).replace("&&", "&") for place, choice in enumerate(question.choices)}
        offered = {None: "Choose the right one"} | choices
        self.right.offer(offered)
        if rule == "number":
            self.ranges.refresh(offered)
        state = scene.data, scene.model, scene.other, scene.look.display, replace(question, text=""), solution
        if state != self._worked_out_for and not self._session.analysis.pending:
            self._worked_out_for = state
            self._work_out(question, Sides.of(scene))
        boxes = self.text, self.choices, self.hint, self.number
        for control in (self.kind, self.quantity, self.after, self.digits, self.rule, self.right, *boxes):
            control.sync()

    def _work_out(self, question: SheetQuestion, sides: Sides) -> None:
        if question.kind == "number" or question.quantity:
            offered = quantities_on_offer(sides.side_for(question), self._offered_key)
            if question.kind == "choice":
                del offered[""]
            self.quantity.offer(offered | {self._offered_key: offered.get(self._offered_key, "No longer in the scene")})
        expected = expected_of(question, sides, sides)
        if isinstance(expected, Undefined):
            text = expected.reason
        elif isinstance(expected, RightNumber) and question.follows_data:
            text = f"With these points it is {show(expected.value, max(question.digits, 4))}."
        elif isinstance(expected, str) and question.follows_data:
            text = f"With these points it is “{isolated(plain(expected))}”."
        else:
            text = "You read these answers yourself, in one list." if expected is None else ""
        self.outcome.setText(text)
        self.outcome.setVisible(bool(text))


class AuthorCard(QWidget):
    def __init__(self, session: Session, question: SheetQuestion, choose: Callable[[str | None], None]) -> None:
        """`choose` opens a question's editor, or none."""
        super().__init__()
        self._session, self.question, self._choose = session, question, choose
        self._number, self._text = number_label(), Words(session, "Question")
        self._edit = button("Edit", partial(choose, question.key), role="link")
        self._text.clicked.connect(self._edit.click)
        self._text.setCursor(Qt.CursorShape.PointingHandCursor)
        self._at_rest = row((self._text, 1), column(self._edit, None))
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
            text = next(each.text for each in self._session.scene.questions if each.key == self.question.key)
            self._text.say(text.strip() or "No text yet", "" if text.strip() else theme().muted)
