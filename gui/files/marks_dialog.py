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
from core.saving.loader import load_document
from core.worksheets.marking import Answer, Marked, Marks
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.widgets.controls import Choice, Tabs, Tie
from gui.widgets.layout import button, column, fill, row
from gui.widgets.text import Label, tooltip
from gui.widgets.thumbnail import show_thumbnail

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_LEADING = ("Student", "Points")
_LONGEST_CELL, _LONGEST_ANSWER = 80, 10_000
_FIGURE_WIDTH = 440


def _name_of(marked: Marked) -> str:
    return marked.student or f"No name, in {isolated(marked.file)}"


def _given(answer: Answer) -> str:
    response = answer.response.strip()[:_LONGEST_ANSWER]
    text = plain(response) if answer.question.kind == "choice" else response
    sign = "" if answer.correct is None or not text else "✓ " if answer.correct else "✗ "
    return f"{sign}{text}{' [figure]' * answer.has_figure}".strip() or "Not answered"


def _wanted(answer: Answer) -> str:
    expected = answer.expected
    if isinstance(expected, Undefined):
        return f"Not marked. {expected.reason}"
    text = show(expected, answer.question.digits + 1) if isinstance(expected, float) else plain(expected or "")
    return text and f"Right answer: {text}"


@guarded
class _Table(QAbstractTableModel):
    def __init__(self, marks: Marks, parent: QWidget) -> None:
        super().__init__(parent)
        self._marks = marks

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self._marks.students)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(_LEADING) + len(self._marks.questions)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        place = section - len(_LEADING)
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.ToolTipRole and place >= 0:
            return tooltip(plain(self._marks.questions[place].text))
        return (_LEADING[section] if place < 0 else f"Q{place + 1}") if role == _Role.DisplayRole else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        marked, place = self._marks.students[index.row()], index.column() - len(_LEADING)
        if place < 0:
            text = (_name_of(marked), f"{marked.points} of {marked.out_of}")[index.column()]
            return text if role == _Role.DisplayRole else tooltip(marked.file) if role == _Role.ToolTipRole else None
        answer, colours = marked.answers[place], theme()
        if role == _Role.ForegroundRole:
            colour = {True: colours.truth, False: colours.error, None: colours.ink}[answer.correct]
            return tint(colour if answer.is_given else colours.muted)
        if role == _Role.ToolTipRole:
            return tooltip(f"{_given(answer)[:500]}\n{_wanted(answer)}".strip())
        return " ".join(_given(answer)[:_LONGEST_CELL].split()) if role == _Role.DisplayRole else None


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
    def __init__(self, parent: QWidget, marks: Marks, folder: Path, save: Callable[[QWidget], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Marks")
        self._marks, self._folder = marks, folder
        self.table = QTableView()
        self.table.setModel(_Table(marks, self))
        self.table.setAccessibleName("Marks")
        self.table.setWordWrap(False)
        self.table.verticalHeader().hide()
        header = self.table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setDefaultSectionSize(theme().px(108))
        header.setStretchLastSection(True)
        for place, width in enumerate((170, 64)):
            header.resizeSection(place, theme().px(width))
        self.table.doubleClicked.connect(self._read_cell)

        self._place = next((place for place, each in enumerate(marks.questions) if each.kind == "text"), 0)
        texts = {place: f"Q{place + 1}. {plain(each.text)[:150]}" for place, each in enumerate(marks.questions)}
        self.question = Choice("Question", Tie(lambda: self._place, self._read), texts)
        self.answers, self.figure = _wrapping_list("Answers"), Label(role="muted")
        self.figure.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.figure.setFixedWidth(theme().px(_FIGURE_WIDTH))
        self.answers.currentRowChanged.connect(self._show_figure)
        self.unmarked = _wrapping_list("Not marked", (f"{file}\n{reason}" for file, reason in marks.unmarked))

        self._pages = QStackedWidget()
        for page in (self.table, column(self.question, (row((self.answers, 1), self.figure), 1)), self.unmarked):
            self._pages.addWidget(page)
        titles = {0: "Marks", 1: "Read one question"} | (
            {2: f"Not marked ({len(marks.unmarked):,})"} if marks.unmarked else {}
        )
        self.tabs = Tabs(Tie(self._pages.currentIndex, self._pages.setCurrentIndex), titles, "tab")
        summary = Label(f"{counted(len(marks.students), 'student')} marked.")
        missed = Label(f"{counted(len(marks.unmarked), 'file')} not marked." * bool(marks.unmarked), "alert")
        foot = row(summary, missed, None, button("Save as CSV…", lambda: save(self)), button("Close", self.accept))
        fill(QVBoxLayout(self), (self.tabs, (self._pages, 1), foot), 8, (14, 12))
        self._read(self._place)
        self._pages.setCurrentIndex(0 if marks.students else 2)
        self.tabs.sync()
        self.resize(parent.size() * 0.82)

    def _read_cell(self, index: QModelIndex) -> None:
        self._read(max(index.column() - len(_LEADING), 0))
        self.answers.setCurrentRow(index.row())
        self._pages.setCurrentIndex(1)
        self.tabs.sync()

    def _read(self, place: int) -> None:
        self._place = place
        self.question.sync()
        self.answers.clear()
        answers = [each.answers[place] for each in self._marks.students]
        for marked, answer in zip(self._marks.students, answers, strict=True):
            lines = _name_of(marked), _given(answer), "" if answer.correct else _wanted(answer)
            self.answers.addItem("\n".join(filter(None, lines)))
        self.figure.setVisible(any(answer.has_figure for answer in answers))
        self._show_figure(-1)

    def _show_figure(self, row: int) -> None:
        """From its file, since a large class's figures would not all fit in memory."""
        if row < 0 or not (answer := self._marks.students[row].answers[self._place]).has_figure:
            self.figure.setText("Select an answer that has a figure, to see it here.")
            return
        png = b""
        with suppress(RefusedError):
            png = load_document(self._folder / self._marks.students[row].file).figures.get(answer.question.key, png)
        show_thumbnail(self.figure, png, _FIGURE_WIDTH)
