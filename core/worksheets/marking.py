"""Marking a folder. Only the name, the responses and the figures in a student's file are trusted."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from core.base.bidi import isolated
from core.base.limits import RefusedError
from core.base.progress import Progress, no_progress, with_progress
from core.base.undefined import Undefined
from core.document.scene import Document
from core.document.worksheet import SheetQuestion, in_new_words, in_old_words
from core.saving import is_document
from core.saving.loader import load_submission
from core.tables.parsing.cells import tidy
from core.worksheets.copies import COMMON, Worksheet
from core.worksheets.hand_outs import HandOuts, questions_of
from core.worksheets.responses import Expected, is_right
from core.worksheets.variants import identity

_NOT_ASKED = Undefined("This student's copy did not have the question.")


@dataclass(frozen=True)
class Answer:
    question: SheetQuestion
    response: str
    expected: Expected | Undefined
    figure: bytes = b""
    """A digest of the attached figure, since a large class's figures would not all fit in memory."""
    correct: bool | None = None
    """Whether the response is right. It is None for free text, and where the master gives no right answer."""

    @property
    def is_given(self) -> bool:
        return bool(self.response.strip() or self.figure)


@dataclass(frozen=True)
class Marked:
    """One file's marks."""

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
    def work(self) -> set[tuple[object, ...]]:
        """Each response and figure. A response comes with its mark, which may differ between two hand-outs."""
        typed = {(each.question.key, tidy(each.response), each.correct) for each in self.answers if tidy(each.response)}
        return {*typed, *((each.question.key, each.figure) for each in self.answers if each.figure)}


@dataclass(frozen=True)
class Result:
    """One student's files, each of which holds some answer that no other has. Several are a conflict."""

    files: list[Marked]
    chosen: int | None = None
    """The position of the file that the instructor has chosen, in a conflict."""

    @property
    def student(self) -> str:
        return self.files[0].student

    @property
    def counted(self) -> Marked | None:
        """The file that counts. In a conflict, none does until the instructor chooses."""
        if len(self.files) == 1:
            return self.files[0]
        return None if self.chosen is None else self.files[self.chosen]

    @property
    def status(self) -> str:
        return "marked" if self.counted else "conflict"


class Unmarked(NamedTuple):
    file: str
    reason: str


@dataclass(frozen=True)
class ClassMarks:
    questions: list[SheetQuestion]
    """The questions of all the files. Each file's answers are in this order."""
    results: list[Result]
    unmarked: list[Unmarked]
    notes: list[str]
    """Sentences that say which marks follow from a later edit of the master, and which edits were not used."""

    def with_file_chosen(self, place: int, chosen: int | None) -> "ClassMarks":
        results = list(self.results)
        results[place] = replace(results[place], chosen=chosen)
        return replace(self, results=results)


def _marked(path: Path, file: str, hand_outs: HandOuts) -> tuple[Worksheet, Marked]:
    if not is_document(path):
        raise RefusedError("It is not a .reglab file.")
    submission = load_submission(path)
    if not (issued := submission.issued):
        raise RefusedError("It is a master." if submission.master else "It was not handed out as a worksheet.")
    sheet = hand_outs.source_of(issued, submission.student)
    if not (tidy(submission.student) or submission.responses):
        raise RefusedError("It has no name and no answers.")
    key, answers = sheet.key_for(COMMON if issued.common == sheet.common else submission.student), []
    for question in sheet.questions:
        response, expected = submission.responses.get(question.key, ""), key[question.key]
        if question.kind == "choice" and not sheet.record.edition:
            # A copy and its master may have named the same old key in different ways.
            response = in_old_words(issued.rewordings, question.key, response)
            response = in_new_words(sheet.record.master.rewordings, question.key, response)
        correct = None if isinstance(expected, Undefined) else is_right(question, response, expected)
        png = submission.figures.get(question.key)
        answers.append(Answer(question, response, expected, hashlib.sha256(png).digest() if png else b"", correct))
    return sheet, Marked(tidy(submission.student), file, answers, path.stat().st_mtime)


def _files_in(folder: Path, master: Path | None) -> list[Path]:
    """Returns the files in the folder, apart from hidden ones and the master.

    Subfolders are searched too, because course sites pack submissions in them.
    """
    if not folder.is_dir():
        raise RefusedError(f"{folder} is not a folder.")
    shown = (p for p in folder.rglob("*") if not any(part.startswith(".") for part in p.relative_to(folder).parts))
    own = master and master.resolve()
    paths = sorted(path for path in shown if path.is_file() and path.resolve() != own)
    if not any(map(is_document, paths)):
        raise RefusedError(f"{folder} holds no .reglab files to mark.")
    return paths


def _without_repeats(files: list[Marked]) -> tuple[list[Marked], list[Unmarked]]:
    """Sets aside each of a student's files whose answers are all in another. Of equal files, the latest stays."""
    kept: list[tuple[Marked, set[tuple[object, ...]]]] = []
    repeats = []
    for marked in sorted(files, key=lambda each: (-len(each.work), -each.saved_at)):
        work = marked.work
        if fuller := next((other for other, all_work in kept if work <= all_work), None):
            reason = f"It repeats {isolated(fuller.student)}: every answer in it is also in {isolated(fuller.file)}."
            repeats.append(Unmarked(marked.file, reason))
        else:
            kept.append((marked, work))
    return sorted((marked for marked, _ in kept), key=lambda each: each.file), repeats


def _aligned(marked: Marked, questions: list[SheetQuestion]) -> Marked:
    own = {answer.question.key: answer for answer in marked.answers}
    return replace(marked, answers=[own.get(each.key) or Answer(each, "", _NOT_ASKED) for each in questions])


def _notes(hand_outs: HandOuts, questions: list[SheetQuestion]) -> list[str]:
    notes = []
    for number, question in enumerate(questions, 1):
        if question.key in hand_outs.corrected:
            notes.append(f"Question {number} is marked by its corrected solution.")
        if question.key in hand_outs.uncorrected:
            notes.append(
                f"The master's present solution of question {number} does not fit what was issued, and is not used."
            )
    return notes


def mark_folder(
    master: Document, folder: Path, path: Path | None = None, progress: Progress = no_progress
) -> ClassMarks:
    """Returns the marks of a folder of students' files. `path` is the master's own file, which is passed over."""
    hand_outs, unmarked = HandOuts(master), []
    sheets: set[Worksheet] = set()
    by_student: dict[tuple[str, str], list[Marked]] = defaultdict(list)
    for each in with_progress(_files_in(folder, path), progress):
        file = each.relative_to(folder).as_posix()
        try:
            sheet, marked = _marked(each, file, hand_outs)
        except (RefusedError, OSError) as refusal:
            unmarked.append(Unmarked(file, str(refusal)))
            continue
        sheets.add(sheet)
        by_student[identity(marked.student), "" if marked.student else file].append(marked)
    places = {each.id: place for place, each in enumerate(master.hand_outs)}
    questions = questions_of(sorted(sheets, key=lambda sheet: places.get(sheet.record.id, len(places))))
    results = []
    for _, files in sorted(by_student.items()):
        kept, repeats = _without_repeats(files)
        results.append(Result([_aligned(marked, questions) for marked in kept]))
        unmarked += repeats
    return ClassMarks(questions, results, sorted(unmarked), _notes(hand_outs, questions))
