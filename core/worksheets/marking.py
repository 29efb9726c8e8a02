"""Marking a folder. Of a student's file only the name, the responses and the figures are believed."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from core.base.bidi import isolated
from core.base.limits import RefusedError
from core.base.progress import Progress, no_progress
from core.base.undefined import Undefined
from core.document.scene import Document
from core.document.worksheet import SheetQuestion
from core.exports.spreadsheet import as_cell, delimited
from core.saving import is_document
from core.saving.loader import load_document
from core.tables.cells import tidy
from core.worksheets.answers import Expected, is_right
from core.worksheets.copies import COMMON, Worksheet
from core.worksheets.variants import identity


@dataclass(frozen=True)
class Answer:
    question: SheetQuestion
    response: str
    expected: Expected | Undefined
    has_figure: bool
    correct: bool | None
    """None for free text, and where the master gives no right answer."""

    @property
    def is_given(self) -> bool:
        return bool(self.response.strip()) or self.has_figure


@dataclass(frozen=True)
class Marked:
    student: str
    file: str
    answers: list[Answer]
    saved_at: float

    @property
    def points(self) -> int:
        return sum(answer.correct is True for answer in self.answers)

    @property
    def out_of(self) -> int:
        return sum(answer.correct is not None for answer in self.answers)

    @property
    def answered(self) -> int:
        return sum(answer.is_given for answer in self.answers)


class Unmarked(NamedTuple):
    file: str
    reason: str


@dataclass(frozen=True)
class Marks:
    questions: list[SheetQuestion]
    students: list[Marked]
    unmarked: list[Unmarked]


def _check_belongs(document: Document, sheet: Worksheet) -> None:
    if not document.issued:
        raise RefusedError("It is a master." if document.master else "It was not handed out as a worksheet.")
    if document.issued.family != sheet.family:
        raise RefusedError("It belongs to another worksheet.")
    if document.issued.edition != sheet.edition:
        raise RefusedError("It comes from an earlier or later version of the master, with other questions or data.")
    if not (tidy(document.student) or document.responses):
        raise RefusedError("It has no name and no answers.")


def _marked(path: Path, file: str, sheet: Worksheet) -> Marked:
    if not is_document(path):
        raise RefusedError("It is not a .reglab file.")
    document = load_document(path)
    _check_belongs(document, sheet)
    is_common = document.issued is not None and document.issued.common == sheet.common
    key, answers = sheet.key_for(COMMON if is_common else document.student), []
    for question in sheet.questions:
        response, expected = document.responses.get(question.key, ""), key[question.key]
        correct = None if isinstance(expected, Undefined) else is_right(question, response, expected)
        answers.append(Answer(question, response, expected, question.key in document.figures, correct))
    return Marked(tidy(document.student), file, answers, path.stat().st_mtime)


def _files_in(folder: Path, master: Path | None) -> list[Path]:
    """Also in its folders, as a course site packs them. What a system hides is passed over."""
    if not folder.is_dir():
        raise RefusedError(f"{folder} is not a folder.")
    shown = (p for p in folder.rglob("*") if not any(part.startswith(".") for part in p.relative_to(folder).parts))
    own = master and master.resolve()
    paths = sorted(path for path in shown if path.is_file() and path.resolve() != own)
    if not any(map(is_document, paths)):
        raise RefusedError(f"{folder} holds no .reglab files to mark.")
    return paths


def mark_folder(sheet: Worksheet, folder: Path, master: Path | None = None, progress: Progress = no_progress) -> Marks:
    """Of one student's files, the one with most answers counts, or else the latest."""
    sheet.key_for(COMMON)  # a fault of the master is no file's
    paths, unmarked = _files_in(folder, master), []
    by_student: dict[tuple[str, str], list[Marked]] = defaultdict(list)
    for done, path in enumerate(paths):
        progress(done / len(paths))
        file = path.relative_to(folder).as_posix()
        try:
            marked = _marked(path, file, sheet)
            by_student[identity(marked.student), "" if marked.student else file].append(marked)
        except (RefusedError, OSError) as refusal:
            unmarked.append(Unmarked(file, str(refusal)))
    students = []
    for _, files in sorted(by_student.items()):
        best, *repeats = sorted(files, key=lambda each: (-each.answered, -each.saved_at))
        students.append(best)
        reason = f"It repeats {isolated(best.student)}, who was marked from {isolated(best.file)}."
        unmarked += [Unmarked(each.file, reason) for each in repeats]
    return Marks(sheet.questions, students, sorted(unmarked))


def gradebook(marks: Marks) -> str:
    """CSV. Each question has its response and, unless it is free text, its 1 or 0."""
    head = ["Student", "File", "Points", "Out of"]
    for number, question in enumerate(marks.questions, 1):
        head += [f"Q{number}"] * (question.kind != "text") + [f"Q{number} response"]
    rows = [head]
    for each in marks.students:
        rows.append([as_cell(each.student), as_cell(each.file), str(each.points), str(each.out_of)])
        for answer in each.answers:
            mark = "" if answer.correct is None else str(int(answer.correct))
            rows[-1] += [mark] * (answer.question.kind != "text") + [as_cell(answer.response)]
    return delimited(rows, ",")


def as_data(marked: Marked) -> dict[str, Any]:
    """For JSON."""

    def entry(answer: Answer) -> dict[str, Any]:
        asked = {"key": answer.question.key, "kind": answer.question.kind, "response": answer.response}
        if isinstance(answer.expected, Undefined):
            return asked | {"expected": None, "correct": None, "undefined": {"expected": answer.expected.reason}}
        return asked | {"expected": answer.expected, "correct": answer.correct}

    totals = {"student": marked.student, "file": marked.file, "points": marked.points, "out_of": marked.out_of}
    return totals | {"answers": list(map(entry, marked.answers))}
