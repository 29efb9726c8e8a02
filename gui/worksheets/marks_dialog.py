"""A class's marks: students by questions, one question's answers in a list, and the files that were not marked."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QDialog, QListView, QListWidget, QStackedWidget, QTableView, QVBoxLayout, QWidget

from core.base.bidi import isolated
from core.base.limits import RefusedError
from core.base.markup import plain
from core.base.numbers import counted, show
from core.base.undefined import Undefined
from core.document.worksheet import SheetQuestion
from core.saving.loader import load_submission
from core.worksheets.marking import Answer, ClassMarks, Marked, Result
from core.worksheets.responses import RightNumber
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.widgets.controls import Binding, Choice, Tabs
from gui.widgets.layout import button, column, fill, row
from gui.widgets.text import Label, tooltip
from gui.widgets.thumbnail import show_thumbnail

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_LEADING = 2
"""The columns before the questions: the name and the points."""
_LONGEST_CELL, _LONGEST_ANSWER = 80, 10_000
_FIGURE_WIDTH = 440
_MARKS, _ONE_QUESTION, _UNMARKED, _CONFLICTS = range(4)


def _name_of(marked: Marked) -> str:
    return marked.student or f"No name, in {isolated(marked.file)}"


def _response_text(answer: Answer) -> str:
    response = answer.response.strip()[:_LONGEST_ANSWER]
    text = plain(response) if answer.question.kind == "choice" else response
    sign = "" if answer.correct is None or not text else "✓ " if answer.correct else "✗ "
    return f"{sign}{text} [figure]".strip() if answer.figure else f"{sign}{text}" or "Not answered"


def _right_answer_text(answer: Answer) -> str:
    expected = answer.expected
    if isinstance(expected, Undefined):
        return f"Not marked. {expected.reason}"
    text = (
        show(expected.value, answer.question.digits + 1) if isinstance(expected, RightNumber) else plain(expected or "")
    )
    return text and f"Right answer: {text}"


@guarded
class _Table(QAbstractTableModel):
    """A table of files by questions. A row with no file is a student whose conflict is not settled."""

    def __init__(self, questions: list[SheetQuestion], heading: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._questions, self._leading = questions, (heading, "Points")
        self._rows: list[tuple[str, Marked | None]] = []

    def show(self, rows: Iterable[tuple[str, Marked | None]]) -> None:
        self.beginResetModel()
        self._rows = list(rows)
        self.endResetModel()

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self._rows)

    def columnCount(self, parent: _Index | None = None) -> int:
        return _LEADING + len(self._questions)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        place = section - _LEADING
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.ToolTipRole and place >= 0:
            return tooltip(plain(self._questions[place].text))
        return (self._leading[section] if place < 0 else f"Q{place + 1}") if role == _Role.DisplayRole else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        (name, marked), place, colours = self._rows[index.row()], index.column() - _LEADING, theme()
        if marked is None:
            if role == _Role.DisplayRole and place < 0:
                return (name, "Conflict")[index.column()]
            return tint(colours.error) if role == _Role.ForegroundRole else None
        if place < 0:
            text = (name, f"{marked.points} of {marked.out_of}")[index.column()]
            return text if role == _Role.DisplayRole else tooltip(marked.file) if role == _Role.ToolTipRole else None
        answer = marked.answers[place]
        if role == _Role.ForegroundRole:
            colour = {True: colours.truth, False: colours.error, None: colours.ink}[answer.correct]
            return tint(colour if answer.is_given else colours.muted)
        if role == _Role.ToolTipRole:
            return tooltip(f"{_response_text(answer)[:500]}\n{_right_answer_text(answer)}".strip())
        return " ".join(_response_text(answer)[:_LONGEST_CELL].split()) if role == _Role.DisplayRole else None


def _table_view(name: str, model: _Table, first_width: int) -> QTableView:
    view = QTableView()
    view.setModel(model)
    view.setAccessibleName(name)
    view.setWordWrap(False)
    view.verticalHeader().hide()
    header = view.horizontalHeader()
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    header.setDefaultSectionSize(theme().px(108))
    header.setStretchLastSection(True)
    for place, width in enumerate((first_width, 70)):
        header.resizeSection(place, theme().px(width))
    return view


class _Conflicts(QWidget):
    """The files of one student in conflict, side by side, and the choice of the one that counts."""

    def __init__(self, marks: Binding[ClassMarks]) -> None:
        super().__init__()
        self._marks = marks
        results = marks.read().results
        self.places = [place for place, result in enumerate(results) if len(result.files) > 1]
        self._place = self.places[0] if self.places else 0
        names = {place: results[place].student for place in self.places}
        self.student = Choice("Student", Binding(lambda: self._place, self.show_student), names)
        self.file = Choice("File that counts", Binding(lambda: self._result.chosen, self._choose), {})
        self._model = _Table(marks.read().questions, "File", self)
        self.files = _table_view("Files", self._model, 260)
        about = (
            "These files carry one name but different answers. Your choice goes into the CSV that you save now. "
            "To settle it for good, take the other files out of the folder."
        )
        choices = row(Label("Student"), (self.student, 1), Label("Count"), (self.file, 1))
        fill(QVBoxLayout(self), (Label(about, "muted", wrap=True), choices, (self.files, 1)))
        if self.places:
            self.show_student(self._place)

    @property
    def _result(self) -> Result:
        return self._marks.read().results[self._place]

    def show_student(self, place: int) -> None:
        self._place = place
        self._model.show((each.file, each) for each in self._result.files)
        self.file.offer({None: "none of them yet", **dict(enumerate(each.file for each in self._result.files))})
        self.student.sync()
        self.file.sync()

    def _choose(self, chosen: int | None) -> None:
        self._marks.write(self._marks.read().with_file_chosen(self._place, chosen))


def _wrapping_list(name: str, texts: Iterable[str] = ()) -> QListWidget:
    view = QListWidget()
    view.setAccessibleName(name)
    view.setWordWrap(True)
    view.setAlternatingRowColors(True)
    view.setSpacing(theme().px(4))
    view.setTextElideMode(Qt.TextElideMode.ElideNone)
    view.setLayoutMode(QListView.LayoutMode.Batched)
    view.setResizeMode(QListView.ResizeMode.Adjust)
    view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.addItems(list(texts))
    return view


class MarksDialog(QDialog):
    def __init__(
        self, parent: QWidget, marks: ClassMarks, folder: Path, save: Callable[[QWidget, ClassMarks], None]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Marks")
        self._marks, self._folder = marks, folder
        self._model = _Table(marks.questions, "Student", self)
        self.table = _table_view("Marks", self._model, 170)
        self.table.doubleClicked.connect(self._open_cell)
        self.conflicts = _Conflicts(Binding(lambda: self._marks, self._show))

        self._place = next((place for place, each in enumerate(marks.questions) if each.kind == "text"), 0)
        texts = {place: f"Q{place + 1}. {plain(each.text)[:150]}" for place, each in enumerate(marks.questions)}
        self.question = Choice("Question", Binding(lambda: self._place, self._show_question), texts)
        self.answers, self.figure = _wrapping_list("Answers"), Label(role="muted")
        self.figure.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.figure.setFixedWidth(theme().px(_FIGURE_WIDTH))
        self.answers.currentRowChanged.connect(self._show_figure)
        self.unmarked = _wrapping_list("Not marked", (f"{file}\n{reason}" for file, reason in marks.unmarked))

        self._pages = QStackedWidget()
        one_question = column(self.question, (row((self.answers, 1), self.figure), 1))
        for page in (self.table, one_question, self.unmarked, self.conflicts):
            self._pages.addWidget(page)
        titles = {_MARKS: "ClassMarks", _ONE_QUESTION: "Read one question"}
        if self.conflicts.places:
            titles[_CONFLICTS] = f"Conflicts ({len(self.conflicts.places):,})"
        if marks.unmarked:
            titles[_UNMARKED] = f"Not marked ({len(marks.unmarked):,})"
        self.tabs = Tabs(Binding(self._pages.currentIndex, self._pages.setCurrentIndex), titles, "tab")
        self._summary, self._missed = Label(), Label(role="alert")
        notes = [Label(" ".join(marks.notes), "muted", wrap=True)] if marks.notes else []
        buttons = button("Save as CSV…", lambda: save(self, self._marks)), button("Close", self.accept)
        foot = row(self._summary, self._missed, None, *buttons)
        fill(QVBoxLayout(self), (self.tabs, (self._pages, 1), *notes, foot), 8, (14, 12))
        self._show(marks)
        self._pages.setCurrentIndex(_MARKS if marks.results else _UNMARKED)
        self.tabs.sync()
        self.resize(parent.size() * 0.82)

    def _show(self, marks: ClassMarks) -> None:
        self._marks = marks
        self._model.show((_name_of(result.files[0]), result.counted) for result in marks.results)
        unsettled = sum(not result.counted for result in marks.results)
        self._summary.setText(f"{counted(len(marks.results) - unsettled, 'student')} marked.")
        missed = [f"{counted(unsettled, 'conflict')} to settle."] if unsettled else []
        if marks.unmarked:
            missed.append(f"{counted(len(marks.unmarked), 'file')} not marked.")
        self._missed.setText(" ".join(missed))
        self._show_question(self._place)

    def _open_cell(self, index: QModelIndex) -> None:
        if self._marks.results[index.row()].counted:
            self._show_question(max(index.column() - _LEADING, 0))
            self.answers.setCurrentRow(index.row())
            self._pages.setCurrentIndex(_ONE_QUESTION)
        else:
            self.conflicts.show_student(index.row())
            self._pages.setCurrentIndex(_CONFLICTS)
        self.tabs.sync()

    def _show_question(self, place: int) -> None:
        self._place = place
        self.question.sync()
        self.answers.clear()
        has_figures = False
        for result in self._marks.results:
            lines = [_name_of(result.files[0]), "No file counts until you settle the conflict."]
            if result.counted:
                answer = result.counted.answers[place]
                lines[1:] = _response_text(answer), "" if answer.correct else _right_answer_text(answer)
                has_figures |= bool(answer.figure)
            self.answers.addItem("\n".join(filter(None, lines)))
        self.figure.setVisible(has_figures)
        self._show_figure(-1)

    def _show_figure(self, row: int) -> None:
        """Shows that student's figure. It is read from the file, since a large class's would not all fit in memory."""
        marked = self._marks.results[row].counted if row >= 0 else None
        if not (marked and (answer := marked.answers[self._place]).figure):
            self.figure.setText("Select an answer that has a figure, to see it here.")
            return
        png = b""
        with suppress(RefusedError):
            png = load_submission(self._folder / marked.file).figures.get(answer.question.key, png)
        show_thumbnail(self.figure, png, _FIGURE_WIDTH)
