"""The parts of a question's editor that say how a number is marked."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.base.language import tr, trc, trn
from core.document.carried import shown_formula, stored_formula, with_carried
from core.document.worksheet import LONGEST_UNIT, MOST_DIGITS, SheetQuestion, Tolerance
from core.worksheets.carried import checked_formula, inputs_for
from core.worksheets.checking import carried_preview
from gui.base.theme import theme
from gui.session.deferred import Deferred
from gui.session.session import Session
from gui.widgets.controls import Binding, Choice, Field
from gui.widgets.formula_box import FormulaBox
from gui.widgets.layout import fill, row
from gui.widgets.text import Label, tooltip
from gui.widgets.typing import typed_in
from gui.worksheets.boxes import LineBox, field_label

QuestionEdit = Callable[[str, Callable[[SheetQuestion], SheetQuestion]], None]
"""Changes the question. It gets the name of the part that changes, so that a run of changes is one undo step."""

_FIRST_TOLERANCE = Tolerance(1.0, is_percent=True)


class Precision(QWidget):
    """How near a response must be, and the unit that it is in."""

    def __init__(
        self, question: Callable[[], SheetQuestion], edit: QuestionEdit, complain: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._question, self._edit = question, edit
        counts = range(1, MOST_DIGITS + 1)
        digits = {count: trn("{count} significant digit", "{count} significant digits", count) for count in counts}
        by_tolerance = trc("how near an answer must be", "a tolerance")
        chosen = Binding(lambda: None if question().tolerance else question().digits, self._choose)
        self.digits = Choice(tr("How near an answer must be"), chosen, {None: by_tolerance, **digits})
        amount = Binding(lambda: (question().tolerance or _FIRST_TOLERANCE).text, self._take_tolerance)
        self.tolerance = Field(tr("Tolerance"), amount, complain, tr("An amount such as 0.05, or a share such as 2%"))
        self.tolerance.setFixedWidth(theme().px(60))
        unit = Binding(lambda: question().unit, lambda text: edit("unit", partial(replace, unit=text)))
        self.unit = LineBox(tr("Unit"), unit, trc("unit", "None"))
        self.unit.setMaxLength(LONGEST_UNIT)
        self.unit.setToolTip(tooltip(tr("It stands beside the student's box, and may be typed after the number.")))
        nearness = row(
            field_label(trc("label of how near an answer must be", "Right to")), (self.digits, 1), self.tolerance
        )
        fill(QVBoxLayout(self), (nearness, row(field_label(tr("Unit")), (self.unit, 1))), 4)

    def _choose(self, digits: int | None) -> None:
        if digits is None:
            # The digits go back to the usual, since the right answer is still shown to them.
            tolerance = self._question().tolerance or _FIRST_TOLERANCE
            self._edit("precision", partial(replace, digits=SheetQuestion.digits, tolerance=tolerance))
            self.tolerance.show()
            self.tolerance.sync()
            self.tolerance.setFocus()
            self.tolerance.selectAll()
        else:
            self._edit("precision", partial(replace, digits=digits, tolerance=None))

    def _take_tolerance(self, text: str) -> None:
        text = text.strip().removeprefix("±").removeprefix("+/-")
        tolerance = Tolerance(typed_in(self, text.removesuffix("%")), text.endswith("%"))
        self._edit("tolerance", partial(replace, tolerance=tolerance))

    def refresh(self) -> None:
        self.tolerance.setVisible(self._question().tolerance is not None)
        for control in (self.digits, self.tolerance, self.unit):
            control.sync()


class CarriedFormula(QWidget):
    """The formula by which an error is carried forward.

    The question takes each keystroke, even while the formula has a mistake, and handing out refuses one that is left.
    """

    def __init__(self, session: Session, question: Callable[[], SheetQuestion], edit: QuestionEdit) -> None:
        super().__init__()
        self._session, self._question, self._edit = session, question, edit
        self._preview: Deferred[str] = Deferred(session, self)
        self.box = FormulaBox(tr("Carried formula"), lambda: inputs_for(question(), self._questions), self._check)
        self.box.setPlaceholderText(tr("Such as {formula}", formula="2*answer[1]"))
        tip = tr(
            "A formula over the student's other answers. Its value counts too, so one slip costs points only once."
        )
        self.box.setToolTip(tooltip(tip))
        self.box.textChanged.connect(self._write)
        self.box.returnPressed.connect(self.box.take)
        self.preview = Label(role="muted", wrap=True)
        fill(QVBoxLayout(self), (Label(tr("Carry errors forward by")), self.box, self.box.message, self.preview), 2)

    @property
    def _questions(self) -> list[SheetQuestion]:
        return [each for _, each in self._session.document.questions]

    @property
    def has_a_use(self) -> bool:
        return bool(self._question().carried or inputs_for(self._question(), self._questions))

    def _check(self, text: str) -> str:
        checked_formula(text, self._question(), self._questions)
        return ""

    def _write(self, text: str) -> None:
        self._edit("carried", partial(with_carried, stored=stored_formula(text, self._questions)))

    def refresh(self) -> None:
        question, questions, box = self._question(), self._questions, self.box
        shown = shown_formula(question.carried, questions)
        if shown != shown_formula(stored_formula(box.text(), questions), questions):
            with QSignalBlocker(box):
                box.setText(shown)
                box.setCursorPosition(0)
        box.recheck()
        box.message.setVisible(box.mistake is not None)
        text = None
        if question.carried and not box.mistake:
            document = self._session.document
            text = self._preview.get(document.scenes, partial(carried_preview, question, document), True)
        self.preview.setText(text or "")
        self.preview.setVisible(bool(text))
