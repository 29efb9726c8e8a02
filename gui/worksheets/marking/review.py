"""The marks on show, and the one way in which the instructor's decisions change them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from core.worksheets.alterations import Alterations, alterations_in
from core.worksheets.decisions import Decisions, MarksFile
from core.worksheets.marks import Answer, ClassMarks, Result
from gui.base.worker import Worker


class Review(QObject):
    changed = Signal()
    """Emitted when marks or notes have changed, but the students and the questions are the same."""
    replaced = Signal()
    """Emitted when the class has been marked again."""

    def __init__(self, marks: ClassMarks, file: MarksFile | None, new_file: Callable[[], MarksFile]) -> None:
        """A master that was never saved has no marks file. `new_file` is then asked for one at the first decision."""
        super().__init__()
        self.file, self._new_file, self._worker = file, new_file, Worker(self)
        self.show(marks)

    def show(self, marks: ClassMarks) -> None:
        self.marks = marks.with_decisions(self.file.read()) if self.file else marks
        self.alterations: Alterations | None = None
        """What each file's student changed. It is None until the files have been compared, in the background."""
        files = [file for result in marks.results for file in result.files]
        self._worker.start(partial(alterations_in, files), self._take_alterations)
        self.replaced.emit()

    def _take_alterations(self, found: Alterations) -> None:
        self.alterations = found
        self.changed.emit()

    def stop(self) -> None:
        self._worker.cancel()

    def _change(self, change: Callable[[Decisions], Decisions]) -> None:
        """Saves a decision and only then shows it. If it cannot be saved, RefusedError is raised."""
        self.file = self.file or self._new_file()
        self.file.write(decisions := change(self.file.read()))
        self.marks = self.marks.with_decisions(decisions)
        self.changed.emit()

    def decide(self, result: Result, answer: Answer, points: float | None, comment: str) -> None:
        self._change(lambda decisions: result.deciding(decisions, answer, points, comment))

    def settle(self, result: Result, chosen: int | None) -> None:
        self._change(lambda decisions: result.settling(decisions, chosen))
