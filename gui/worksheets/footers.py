"""What goes with a scene's questions: the author's settings, and the student's name and progress."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from core.base.bidi import isolated
from core.base.language import tr, trc, trn
from core.document.conceal import as_class_first_sees, is_hidden
from core.document.worksheet import Variation
from core.editing.issued import differs_from_issued
from core.worksheets.answers import unanswered_numbers
from core.worksheets.handing_out import HOLDS_ITS_KEY
from core.worksheets.variants import can_be_sampled
from gui.base.theme import theme
from gui.session.session import Session
from gui.widgets.actions import Actions
from gui.widgets.controls import Binding, Check, Choice, NumberField
from gui.widgets.layout import button, column, fill, row, rule
from gui.widgets.speech import is_listening
from gui.widgets.text import Label, menu_text
from gui.widgets.tick_menu import TickMenu
from gui.worksheets.boxes import LineBox

_MOST_LISTED = 8


def _button_for(action: QAction, text: str, role: str = "") -> QPushButton:
    return button(text, action.trigger, role=role)


class AuthorsSettings(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self.source = Choice(tr("Each student's data"), self._tie("source"), {})
        rows = Binding(lambda: float(self._variation.rows), lambda value: self._vary(rows=int(value)))
        self.rows = NumberField(tr("Rows in the subset"), rows, session.notice.emit)
        self.rows.setFixedWidth(theme().px(64))
        self._rows_name = Label()
        self.columns = button(
            "", lambda: None, tr("Students get only the columns in use, and those that you tick here.")
        )
        self.columns.setMenu(menu := TickMenu(self.columns))
        menu.aboutToShow.connect(self._list_columns)
        self.may_show_fit = Check(tr("Students may show the hidden fit"), self._tie("may_show_fit"))
        practice = actions["practice"]
        self.practice = Check(
            tr("For practice, with Check and hints"), Binding(practice.isChecked, lambda _: practice.trigger())
        )
        self._warning, self._lost = Label(HOLDS_ITS_KEY, "muted", wrap=True), Label(role="alert", wrap=True)
        self._columns_row = row(Label(tr("Columns")), self.columns, None)
        heading = Label(tr("Of this scene, each student gets"), wrap=True)
        data = column(heading, row((self.source, 1), self.rows, self._rows_name))
        add = row(_button_for(actions["add_question"], tr("Add a question")), None)
        of_the_scene = data, self._lost, self._columns_row, self.may_show_fit
        fill(QVBoxLayout(self), (add, rule(), *of_the_scene, self.practice, self._warning))

    @property
    def _variation(self) -> Variation:
        return self._session.scene.variation or Variation()

    def _vary(self, **changes: Any) -> None:
        self._session.edit(
            tr("Change students' data"), lambda scene: replace(scene, variation=replace(self._variation, **changes))
        )

    def _tie(self, part: str) -> Binding[Any]:
        return Binding(lambda: getattr(self._variation, part), lambda value: self._vary(**{part: value}))

    @property
    def _spare_columns(self) -> list[str]:
        data = self._session.scene.data
        used = set(data.columns_in_use) - ({data.roles.group} if self._session.analysis.groups_hidden else set())
        return [column.name for index, column in enumerate(data.table.columns) if index not in used]

    def _list_columns(self) -> None:
        menu, ticked = self.columns.menu(), set(self._variation.columns)
        menu.clear()
        for name in self._spare_columns:
            action = menu.addAction(menu_text(name))
            action.setCheckable(True)
            action.setChecked(name in ticked)
            action.triggered.connect(lambda _=False, name=name: self._toggle_column(name))

    def _toggle_column(self, name: str) -> None:
        self._vary(columns=tuple(sorted({*self._variation.columns} ^ {name})))

    def refresh(self) -> None:
        variation, has_truth = self._variation, can_be_sampled(self._session.scene)
        sources = {
            "same": trc("what each student gets", "the same data"),
            "sample": trc("what each student gets", "a fresh sample"),
            "subset": trc("what each student gets", "a random subset"),
        }
        if not has_truth and variation.source != "sample":
            del sources["sample"]
        self.source.offer(sources)
        self._lost.setText(tr("These points have no true model to sample from. Draw some in Sampling."))
        self._lost.setVisible(variation.source == "sample" and not has_truth)
        for widget in (self.rows, self._rows_name):
            widget.setVisible(variation.source == "subset")
        # Translators: It follows the box that holds the number.
        self._rows_name.setText(trn("row", "rows", variation.rows))
        spare = self._spare_columns
        more = len(set(spare) & set(variation.columns))
        self._columns_row.setVisible(bool(spare))
        # Translators: These are columns.
        with_more = trn("Those in use, and {count} more…", "Those in use, and {count} more…", more)
        self.columns.setText(with_more if more else trc("columns", "Only those in use…"))
        self.may_show_fit.setVisible(is_hidden(as_class_first_sees(self._session.scene), "fit"))
        for control in (self.source, self.rows, self.may_show_fit, self.practice):
            control.sync()
        self._warning.setVisible(self.practice.isChecked())


def authors_buttons(actions: Actions) -> QWidget:
    tools = (
        _button_for(actions[name], text)
        for name, text in (("hand_out", tr("Hand out…")), ("mark", trc("verb: to grade", "Mark…")))
    )
    return row(_button_for(actions["try_worksheet"], tr("Try as a student"), "link"), None, *tools)


class StudentsName(QWidget):
    """The student's name, or a box to type it in if one copy serves the whole class."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        binding = Binding(lambda: session.document.student, self._take)
        self.box = LineBox(tr("Your name"), binding, tr("Type your name"))
        self._asking, self._given = (
            row(Label(trc("of a person", "Name"), "heading"), (self.box, 1)),
            Label(role="muted", wrap=True),
        )
        self._practice = Label(tr("For practice: this file holds its own answers."), "muted", wrap=True)
        fill(QVBoxLayout(self), (self._asking, self._given, self._practice), 2)

    def _take(self, name: str) -> None:
        self._session.take_answers(replace(self._session.document, student=name))

    def refresh(self) -> None:
        document = self._session.document
        asks = bool(document.issued and document.issued.common)
        self._asking.setVisible(asks)
        self._given.setHidden(asks)
        name = isolated(document.student)
        if document.issued and document.issued.student_id:
            self._given.setText(
                tr("The worksheet of {name} ({student_id})", name=name, student_id=isolated(document.issued.student_id))
            )
        else:
            self._given.setText(tr("The worksheet of {name}", name=name))
        self._practice.is_tab_stop = is_listening()  # Otherwise Tab goes from the name straight to the questions.
        self._practice.setVisible(bool(document.issued and document.issued.practice))
        self.box.sync()


class StudentsProgress(QWidget):
    def __init__(self, session: Session, actions: Actions, go_to: Callable[[int], None]) -> None:
        """`go_to` is called with a question's number to show that question."""
        super().__init__()
        self._session, self._last, self._go_to = session, 0, go_to
        self._back_action = actions["back_to_master"]
        self.left = button("", lambda: self.go_on(self._last + 1), trc("question", "Go to the next one"), "link")
        self.all_done = Label(tr("All answered"), "answer")
        self._back = _button_for(self._back_action, tr("Back to the master"))
        self._hand_in = row(
            _button_for(actions["save"], tr("Save")), _button_for(actions["lab_report"], tr("Lab report…"))
        )
        tip = tr("Takes back your changes to this scene's data and model. Your answers stay.")
        self.as_issued = button(tr("Back to the data as issued"), actions["back_to_issued"].trigger, tip, "link")
        lines = row(self.as_issued, None), row(self.left, self.all_done, None), row(None, self._hand_in, self._back)
        fill(QVBoxLayout(self), lines, 4)

    def go_on(self, first: int) -> None:
        """Goes to the first unanswered question from that number on, wrapping round at the end."""
        if numbers := unanswered_numbers(self._session.document):
            self._last = next((number for number in numbers if number >= first), numbers[0])
            self._go_to(self._last)
        else:
            self.refresh()
            self._session.notice.emit(self.all_done.text())

    def refresh(self) -> None:
        document = self._session.document
        numbers = unanswered_numbers(document)
        if len(numbers) <= _MOST_LISTED:
            self.left.setText(tr("To answer: {numbers}", numbers=", ".join(map(str, numbers))))
        else:
            # Translators: It counts questions.
            self.left.setText(trn("{count} to answer", "{count} to answer", len(numbers)))
        self.left.setVisible(bool(numbers))
        self.all_done.setHidden(bool(numbers))
        self.all_done.setText(tr("All answered") if document.student.strip() else tr("Your name is missing"))
        self.all_done.set_role("answer" if document.student.strip() else "alert")
        self.as_issued.setVisible(differs_from_issued(self._session.scene))
        self._back.setVisible(self._back_action.isEnabled())
        self._hand_in.setHidden(self._back_action.isEnabled())
