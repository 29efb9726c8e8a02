"""The tables of the Marks dialog, and the words in their cells."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QTableView

from core.base.language import tr, trc
from core.base.markup import plain
from core.base.undefined import Undefined
from core.document.worksheet import SheetQuestion
from core.worksheets.feedback import right_answer_markup
from core.worksheets.marks import Answer
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.widgets.text import tooltip

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_LONGEST_CELL, _LONGEST_TIP, _LONGEST_ANSWER = 120, 600, 10_000


# Translators: The answer counts, because an earlier error is carried forward.
_CARRIED = tr("✓ (carried)")
_CHANGED, _TO_MARK = trc("an answer", "Changed"), tr("To mark")


class Cell(NamedTuple):
    text: str = ""
    colour: str = ""
    tip: str = ""


class Heading(NamedTuple):
    text: str
    width: int
    tip: str = ""
    words: tuple[str, ...] = ()
    """The app's own texts in the column, which must fit in any language."""


def response_text(answer: Answer) -> str:
    response = answer.response.strip()[:_LONGEST_ANSWER]
    return plain(response) if answer.question.kind == "choice" else response


def verdict_text(answer: Answer) -> str:
    """Returns what the app made of a number or a choice, with the right answer."""
    if isinstance(answer.expected, Undefined):
        return " ".join((tr("Not marked."), answer.expected.reason))
    right = plain(right_answer_markup(answer))
    if answer.verdict == "carried":
        return tr("Carried forward from other answers, so it counts. Right answer: {answer}", answer=right)
    return right and tr("Right answer: {answer}", answer=right)


def answer_cell(answer: Answer) -> Cell:
    colours, text = theme(), response_text(answer)
    if not answer.is_given:
        return Cell(tr("Not answered") if answer.is_asked else tr("Not asked"), colours.muted, verdict_text(answer))
    sign = {"right": "✓", "carried": _CARRIED, "wrong": "✗", None: ""}[answer.verdict if text else None]
    shown = " ".join(filter(None, (sign, text, tr("[figure]") if answer.figure else "")))
    colour = {True: colours.truth, False: colours.error, None: colours.ink}[answer.correct]
    return Cell(shown, colour, "\n".join(filter(None, (text[:_LONGEST_TIP], verdict_text(answer), answer.comment))))


def points_words() -> tuple[str, ...]:
    """Returns the longest texts that `points_cell` gives."""
    return _CHANGED, _TO_MARK, _overruled(10)


def _overruled(points: float) -> str:
    return trc("marks that the instructor gave", "{points} (yours)", points=points)


def points_cell(answer: Answer) -> Cell:
    if answer.outdated:
        return Cell(
            _CHANGED,
            theme().error,
            tr("This has changed since you marked it, so your mark is not used."),
        )
    if answer.points is None:
        return Cell(_TO_MARK if answer.needs_marking else "", theme().accent)
    return Cell(_overruled(answer.points) if answer.is_overruled else str(answer.points))


def marked_cell(answer: Answer) -> Cell:
    """Returns the answer, led by the instructor's points or by the need for them."""
    cell = answer_cell(answer)
    if answer.needs_marking:
        lead = points_cell(answer)
        text = (
            tr("Changed: {answer}", answer=cell.text) if answer.outdated else tr("To mark: {answer}", answer=cell.text)
        )
        return Cell(text, lead.colour, f"{lead.tip}\n{cell.tip}".strip())
    if answer.is_overruled or (answer.verdict is None and answer.points_by_hand is not None):
        text = trc(
            "marks", "{points} of {out_of}: {answer}", points=answer.points, out_of=answer.out_of, answer=cell.text
        )
        return Cell(text, theme().ink, cell.tip)
    return cell


def question_name(number: int) -> str:
    return trc("short for question", "Q{number}", number=number)


def question_headings(questions: Sequence[SheetQuestion]) -> list[Heading]:
    return [Heading(question_name(number), 116, plain(each.text)) for number, each in enumerate(questions, 1)]


@guarded
class _Model(QAbstractTableModel):
    def __init__(self, parent: QTableView, cell: Callable[[int, int], Cell]) -> None:
        super().__init__(parent)
        self._cell, self.rows = cell, 0
        self.headings: Sequence[Heading] = ()

    def rowCount(self, parent: _Index | None = None) -> int:
        return self.rows

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.headings):
            return None
        if role == _Role.ToolTipRole:
            return tooltip(self.headings[section].tip)
        return self.headings[section].text if role == _Role.DisplayRole else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.DisplayRole, _Role.ForegroundRole, _Role.ToolTipRole):
            return None
        cell = self._cell(index.row(), index.column())
        if role == _Role.DisplayRole:
            return " ".join(cell.text[:_LONGEST_CELL].split())
        if role == _Role.ToolTipRole:
            return tooltip(cell.tip or cell.text[:_LONGEST_TIP])
        return tint(cell.colour or theme().ink)


class CellTable(QTableView):
    """A read-only table that asks a function for each cell as it is painted."""

    def __init__(self, name: str, cell: Callable[[int, int], Cell]) -> None:
        super().__init__()
        self._model = _Model(self, cell)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setStretchLastSection(True)

    def lay_out(self, rows: int, headings: Sequence[Heading]) -> None:
        self._model.beginResetModel()
        self._model.rows, self._model.headings = rows, headings
        self._model.endResetModel()
        header = self.horizontalHeader()
        for place, heading in enumerate(headings):
            words = (self.fontMetrics().horizontalAdvance(each) + theme().px(16) for each in heading.words)
            header.resizeSection(place, max(theme().px(heading.width), header.sectionSizeHint(place), *words))

    def refresh(self) -> None:
        self.viewport().update()
