"""The Marks dialog: the whole class, one question at a time, conflicts, and the files that were not marked."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QDialog, QStackedWidget, QVBoxLayout, QWidget

from core.base.bidi import isolated
from core.base.language import show_count, tr, trc
from core.worksheets.alterations import Alteration
from core.worksheets.marks import Result
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.widgets import dialogs
from gui.widgets.controls import Binding, Choice, Tabs
from gui.widgets.layout import button, fill, row
from gui.widgets.text import Label
from gui.worksheets.marking.conflicts import Conflicts
from gui.worksheets.marking.one_question import OneQuestion
from gui.worksheets.marking.review import Review
from gui.worksheets.marking.tables import Cell, CellTable, Heading, marked_cell, question_headings

_CLASS, _ONE_QUESTION, _CONFLICTS, _UNMARKED = range(4)
_LEADING = Heading(tr("Student"), 200), Heading(trc("marks", "Points"), 76), Heading(trc("remarks", "Notes"), 150)
_ALTERATIONS: dict[Alteration, str] = {
    "data": tr("Data changed"),
    "model": tr("Model changed"),
    "level": trc("confidence level", "Level changed"),
    "unreadable": tr("Scenes damaged"),
}


class MarksCommands(Protocol):
    """What the dialog's buttons do. Each gets the dialog, as the parent for its own."""

    classes: Sequence[str]
    class_name: str | None

    def mark_again(self, parent: QWidget, class_name: str | None) -> None: ...
    def save_gradebook(self, parent: QWidget) -> None: ...
    def write_feedback(self, parent: QWidget) -> None: ...


@guarded
class MarksDialog(QDialog):
    def __init__(self, parent: QWidget, review: Review, commands: MarksCommands) -> None:
        super().__init__(parent)
        self.setWindowTitle(trc("grades", "Marks"))
        self._review, self._commands = review, commands
        self.wants_projector = False
        """Whether it was closed in order to show the class's answers."""
        self.table, self.unmarked = (
            CellTable(trc("grades", "Marks"), self._cell),
            CellTable(tr("Not marked"), self._unmarked_cell),
        )
        self.table.activated.connect(self._open_cell)
        self.one_question, self.conflicts = OneQuestion(review), Conflicts(review)
        self._pages = QStackedWidget()
        for page in (self.table, self.one_question, self.conflicts, self.unmarked):
            self._pages.addWidget(page)
        titles = {
            _CLASS: trc("of students", "Class"),
            _ONE_QUESTION: tr("Mark one question"),
            _CONFLICTS: "",
            _UNMARKED: "",
        }
        self.tabs = Tabs(Binding(self._pages.currentIndex, self._open_page), titles, "tab")
        self.summary, self.missed, self._notes = Label(), Label(role="alert", wrap=True), Label(role="muted", wrap=True)
        self._kept = Label(role="muted", wrap=True)
        self._kept.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        status = row(self.summary, (self.missed, 3), (self._kept, 2))
        parts = self.tabs, (self._pages, 1), self._notes, status, self._build_buttons()
        fill(QVBoxLayout(self), parts, 8, (14, 12))
        review.changed.connect(self._show_totals)
        review.replaced.connect(self._start)
        self._start()
        self.resize(parent.size() * 0.92)

    def _build_buttons(self) -> QWidget:
        commands = self._commands
        names: dict[str | None, str] = {None: tr("All classes here")}
        names.update({each: each or tr("The class with no name") for each in commands.classes})
        self.classes = Choice(
            trc("of students", "Class"), Binding(lambda: commands.class_name, self._mark_again), names
        )
        self.classes.setMinimumContentsLength(14)
        again = tr("Read the files again, with any that came late. Your points and comments are kept.")
        projector = tr("Close these marks, and show the class's answers without any names.")
        buttons = row(
            self.classes,
            button(tr("Mark again"), lambda: self._mark_again(commands.class_name), again),
            None,
            button(tr("Show the class"), self._show_the_class, projector),
            button(tr("Write feedback…"), partial(self._after_saving, commands.write_feedback)),
            button(tr("Save as CSV…"), partial(self._after_saving, commands.save_gradebook)),
            button(tr("Close"), self.accept),
        )
        self.classes.setVisible(len(commands.classes) > 1)
        return buttons

    def _start(self) -> None:
        marks = self._review.marks
        self.table.lay_out(len(marks.results), [*_LEADING, *question_headings(marks.questions)])
        self.unmarked.lay_out(
            len(marks.unmarked), (Heading(tr("File"), 400), Heading(tr("Why it was not marked"), 200))
        )
        self.conflicts.start()
        self.one_question.start()
        tabs = self.tabs.buttons
        tabs[_CONFLICTS].setText(tr("Conflicts ({count})", count=show_count(len(self.conflicts.places))))
        tabs[_UNMARKED].setText(tr("Not marked ({count})", count=show_count(len(marks.unmarked))))
        for page, has_rows in enumerate((marks.results, marks.results, self.conflicts.places, marks.unmarked)):
            tabs[page].setEnabled(bool(has_rows))
        self._open_page(_CLASS if marks.results else _UNMARKED)
        self._show_totals()

    def _show_totals(self) -> None:
        marks, file = self._review.marks, self._review.file
        counts = Counter(result.status for result in marks.results)
        marked, absent = show_count(counts["marked"]), show_count(counts["absent"])
        self.summary.setText(tr("Marked: {marked}.  Absent: {absent}.", marked=marked, absent=absent))
        unread = [tr("Files not marked: {count}.", count=show_count(len(marks.unmarked)))] if marks.unmarked else []
        self.missed.setText("  ".join([*marks.unfinished, *unread]))
        self._notes.setText(" ".join(marks.notes))
        self._notes.setVisible(bool(marks.notes))
        if self._review.alterations is None:
            self._kept.setText(tr("Looking for changed data…"))
        else:
            self._kept.setText(tr("Your marks are kept in {file}.", file=isolated(file.path.name)) if file else "")
        self.table.refresh()

    def _notes_on(self, result: Result) -> Cell:
        if not (marked := result.counted):
            return Cell(tr("Conflict"), theme().error) if result.files else Cell(tr("Absent"), theme().muted)
        altered = (self._review.alterations or {}).get(marked.file, ())
        notes = [text for kind, text in _ALTERATIONS.items() if kind in altered]
        return Cell(", ".join([tr("Not on the list"), *notes] if result.is_unlisted else notes))

    def _cell(self, row: int, column: int) -> Cell:
        result, place = self._review.marks.results[row], column - len(_LEADING)
        marked = result.counted
        if place >= 0:
            return marked_cell(marked.answers[place]) if marked else Cell()
        if column == 0:
            about = result.label, result.class_name, marked.file if marked else ""
            return Cell(result.label, tip="\n".join(filter(None, about)))
        if column == 1:
            total = trc("marks", "{points} of {out_of}", points=marked.points if marked else 0, out_of=result.out_of)
            return Cell("" if result.status == "conflict" else total)
        return self._notes_on(result)

    def _unmarked_cell(self, row: int, column: int) -> Cell:
        return Cell(self._review.marks.unmarked[row][column])

    def _has_saved(self) -> bool:
        """Saves what has been typed. If that fails, the page that says why is shown."""
        if not (saved := self.one_question.save()):
            self._pages.setCurrentIndex(_ONE_QUESTION)
            self.tabs.sync()
        return saved

    def _open_page(self, page: int) -> None:
        if self._has_saved():
            self._pages.setCurrentIndex(page)
            self.tabs.sync()
            if page == _ONE_QUESTION:
                self.one_question.show_again()
            elif shown := self._pages.currentWidget():
                shown.setFocus()

    def _open_cell(self, index: QModelIndex) -> None:
        result = self._review.marks.results[index.row()]
        if result.counted:
            self.one_question.show_question(max(index.column() - len(_LEADING), 0), index.row())
            self._open_page(_ONE_QUESTION)
        elif result.files:
            self.conflicts.show_student(index.row())
            self._open_page(_CONFLICTS)

    def _after_saving(self, command: Callable[[QWidget], None]) -> None:
        if self._has_saved():
            command(self)

    def _mark_again(self, class_name: str | None) -> None:
        if self._has_saved():
            self._commands.mark_again(self, class_name)
        self.classes.sync()

    def _show_the_class(self) -> None:
        if self._has_saved():
            self.wants_projector = True
            self.accept()

    def done(self, result: int) -> None:
        question = tr("The last points or comment that you typed could not be saved. Close without them?")
        if self._has_saved() or dialogs.ask(self, question, [(True, tr("Close"))]):
            super().done(result)
