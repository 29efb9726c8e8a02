"""The files of one student in conflict, side by side, and the choice of the one that counts."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.base.language import tr, trc
from core.worksheets.marks import Result
from gui.base.theme import theme
from gui.files.waiting import refusals_shown
from gui.widgets.controls import Binding, Choice
from gui.widgets.layout import fill, row
from gui.widgets.text import Label
from gui.worksheets.marking.review import Review
from gui.worksheets.marking.tables import Cell, CellTable, Heading, answer_cell, question_headings


class Conflicts(QWidget):
    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review, self._place = review, 0
        self.places: list[int] = []
        """The positions of the students who have a conflict, settled or not."""
        self._differing: list[int] = []
        self.student = Choice(tr("Student"), Binding(lambda: self._place, self.show_student), {})
        self.file = Choice(tr("File that counts"), Binding(lambda: self._result.chosen, self._choose), {})
        self.files, self._about = CellTable(tr("Files"), self._cell), Label(role="muted", wrap=True)
        self.files.activated.connect(lambda index: self._choose(index.row()))
        choices = row(
            Label(tr("Student")),
            (self.student, 1),
            Label(trc("verb: label of the file that counts", "Count")),
            (self.file, 2),
        )
        fill(QVBoxLayout(self), (choices, self._about, (self.files, 1)))

    def start(self) -> None:
        results = self._review.marks.results
        self.places = [at for at, each in enumerate(results) if len(each.files) > 1 or each.status == "conflict"]
        self.student.offer({place: results[place].label for place in self.places})
        self.files.lay_out(0, ())
        if self.places:
            self.show_student(next((at for at in self.places if not results[at].counted), self.places[0]))

    @property
    def _result(self) -> Result:
        return self._review.marks.results[self._place]

    def _cell(self, row: int, column: int) -> Cell:
        marked = self._result.files[row]
        if column == 0:
            return Cell(f"✓ {marked.file}", theme().truth) if row == self._result.chosen else Cell(marked.file)
        if column == 1:
            return Cell(trc("marks", "{points} of {out_of}", points=marked.points, out_of=marked.out_of))
        return answer_cell(marked.answers[self._differing[column - 2]])

    def show_student(self, place: int) -> None:
        self._place = place
        files, questions = self._result.files, self._review.marks.questions
        versions = (
            {(each.answers[at].digest, each.answers[at].verdict) for each in files} for at in range(len(questions))
        )
        self._differing = [at for at, each in enumerate(versions) if len(each) > 1 or len(files) == 1]
        headings = [
            each._replace(width=150) for at, each in enumerate(question_headings(questions)) if at in self._differing
        ]
        self.files.lay_out(len(files), [Heading(tr("File"), 480), Heading(trc("marks", "Points"), 76), *headings])
        self.file.offer({None: trc("files", "none of them yet"), **dict(enumerate(each.file for each in files))})
        self._sync()

    def _sync(self) -> None:
        result, settlement = self._result, self._result.decisions.settlement
        if settlement and settlement.chosen and not result.counted:
            self._about.setText(tr("This student's files have changed since you chose one, so please choose again."))
        else:
            self._about.setText(tr("These files all carry this student's name. Double-click the one that counts."))
        self.files.refresh()
        self.student.sync()
        self.file.sync()

    def _choose(self, chosen: int | None) -> None:
        with refusals_shown(self, tr("Your choice was not saved.")):
            self._review.settle(self._result, chosen)
        self._sync()
