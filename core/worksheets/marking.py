"""Marking a folder or a zip. Only the name, the id, the responses and the figures in a student's file are trusted."""

from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from core.base.bidi import isolated
from core.base.language import tr
from core.base.limits import RefusedError
from core.base.progress import Progress, no_progress, with_progress
from core.base.undefined import Undefined
from core.document.scene import Document
from core.document.worksheet import Issued, SheetQuestion, Student, in_new_words, in_old_words
from core.saving import is_document
from core.saving.loader import Submission, decoded_submission, load_submission
from core.tables.parsing.cells import quoted, tidy
from core.worksheets.copies import COMMON, Worksheet
from core.worksheets.hand_outs import HandOuts, questions_of
from core.worksheets.marks import NOT_ASKED, Answer, ClassMarks, Marked, Result, digest_of, figure_digest
from core.worksheets.responses import judge
from core.worksheets.returned import FileReader, ReturnedFile, Unmarked, returned_files
from core.worksheets.variants import identity, identity_of


class _Owner(NamedTuple):
    """The student whom a file or a row belongs to."""

    student: Student
    class_name: str
    is_listed: bool = True
    file: str = ""
    """The file's name, which stands for a student who typed none."""

    @property
    def key(self) -> str:
        """An id is one person in any class, but two classes may each have somebody of one name."""
        if not self.student.name:
            return f"FILE {digest_of(self.file)}"
        own = identity_of(self.student)
        return f"{own} IN {identity(self.class_name)}" if self.class_name and not self.student.id else own

    @property
    def order(self) -> tuple[str, str]:
        return identity(self.student.name), self.key if self.student.name else self.file


def _answers(sheet: Worksheet, issued: Issued, submission: Submission, drawn_for: Student) -> list[Answer]:
    key, answers = sheet.key_for(drawn_for.name, drawn_for.id), []
    responses = {each.key: submission.responses.get(each.key, "") for each in sheet.questions}
    for question in sheet.questions:
        if question.kind == "choice" and issued.rewordings != sheet.rewordings:
            # A copy and its master may be in different languages, or have named the same old key in different ways.
            old = in_old_words(issued.rewordings, question.key, responses[question.key])
            responses[question.key] = in_new_words(sheet.rewordings, question.key, old)
        expected, figure = key[question.key], figure_digest(submission.figures.get(question.key))
        verdict = None if isinstance(expected, Undefined) else judge(question, expected, responses, sheet.questions)
        answers.append(Answer(question, responses[question.key], expected, figure, verdict))
    return answers


def _owner(hand_outs: HandOuts, named: Student, issued_to: str, wanted: str | None) -> _Owner:
    """Finds the student on the class lists. A file of another class than the one that is wanted is refused."""
    # A student with an id may have changed class, and a file that served everybody may have no class.
    is_free = named.id or not hand_outs.roll_of(issued_to).students
    for class_name in (issued_to, *(hand_outs.classes if is_free else ())):
        if wanted in (None, class_name) and (listed := hand_outs.roll_of(class_name).find(named)):
            return _Owner(listed, class_name)
    if wanted not in (None, issued_to):
        if issued_to:
            raise RefusedError(tr("It belongs to the class {name}.", name=isolated(quoted(issued_to))))
        raise RefusedError(tr("Its student is not in the class {name}.", name=isolated(quoted(wanted or ""))))
    return _Owner(named, issued_to, not hand_outs.roll_of(issued_to).students)


def _marked(file: ReturnedFile, reader: FileReader, hand_outs: HandOuts, wanted: str | None) -> tuple[_Owner, Marked]:
    submission = decoded_submission(reader.read(file))
    if not (issued := submission.issued):
        raise RefusedError(tr("It is a master.") if submission.master else tr("It was not handed out as a worksheet."))
    sheet = hand_outs.source_of(issued, submission.student)
    if not (tidy(submission.student) or submission.responses):
        raise RefusedError(tr("It has no name and no answers."))
    is_common = issued.common == sheet.common
    drawn_for = Student(COMMON) if is_common else Student(submission.student, issued.student_id)
    owner = _owner(hand_outs, Student(tidy(submission.student), drawn_for.id), sheet.record.class_name, wanted)
    return owner._replace(file=file.name), Marked(
        file, sheet, drawn_for, _answers(sheet, issued, submission, drawn_for)
    )


def _without_repeats(student: str, files: list[Marked]) -> tuple[list[Marked], list[Unmarked]]:
    """Sets aside each of a student's files whose answers are all in another. Of equal files, the latest stays."""
    if len(files) < 2:
        return files, []
    kept: list[tuple[Marked, set[tuple[object, ...]]]] = []
    repeats = []
    for marked in sorted(files, key=lambda each: (-len(each.work), -each.source.saved_at)):
        work = marked.work
        if fuller := next((other for other, all_work in kept if work <= all_work), None):
            reason = tr(
                "It repeats {student}: every answer in it is also in {file}.",
                student=isolated(student),
                file=isolated(fuller.file),
            )
            repeats.append(Unmarked(marked.file, reason))
        else:
            kept.append((marked, work))
    return sorted((marked for marked, _ in kept), key=lambda each: each.file), repeats


def _aligned(marked: Marked, questions: list[SheetQuestion]) -> Marked:
    own = {answer.question.key: answer for answer in marked.answers}
    return replace(marked, answers=[own.get(each.key) or Answer(each, "", NOT_ASKED) for each in questions])


def _remarks(hand_outs: HandOuts, questions: list[SheetQuestion], left_out: list[str]) -> list[str]:
    notes = []
    for number, question in enumerate(questions, 1):
        if question.key in hand_outs.corrected:
            notes.append(tr("Question {number} is marked by its corrected solution.", number=number))
        if question.key in hand_outs.uncorrected:
            notes.append(
                tr(
                    "The master's present solution of question {number} does not fit what was issued, and is not used.",
                    number=number,
                )
            )
    for name in left_out:
        if name:
            notes.append(
                tr("The class {name} is left out, because none of its files is here.", name=isolated(quoted(name)))
            )
        elif hand_outs.roll_of(name).students:
            notes.append(tr("The class with no name is left out, because none of its files is here."))
    return notes


def _known_class(hand_outs: HandOuts, name: str) -> str:
    if (found := hand_outs.class_named(name)) in hand_outs.classes:
        return found
    if known := ", ".join(isolated(quoted(each)) for each in hand_outs.classes if each):
        raise RefusedError(
            tr("The master has no class {name}. It has {classes}.", name=isolated(quoted(name)), classes=known)
        )
    raise RefusedError(
        tr("The master has no class {name}. None of its hand-outs named a class.", name=isolated(quoted(name)))
    )


def _result(hand_outs: HandOuts, owner: _Owner, files: list[Marked], absent_from: Worksheet | None) -> Result:
    student, keys = owner.student, [owner.key]
    if student.id and len(hand_outs.roll_of(owner.class_name).namesakes(student.name)) == 1:
        keys.append(_Owner(Student(student.name), owner.class_name).key)
    worth = sum(each.out_of for each in absent_from.questions) if absent_from else 0
    return Result(tuple(keys), student.name, student.id, owner.class_name, files, not owner.is_listed, worth)


def files_beside(master: Document, source: Path) -> list[Path]:
    """Returns the answered copies of this master that lie beside a zip. They have probably come late."""
    hand_outs, found = HandOuts(master), []
    for path in sorted(filter(is_document, source.parent.glob("[!.]*"))) if source.is_file() else ():
        with suppress(RefusedError):
            submission = load_submission(path)
            if submission.issued and (submission.responses or submission.figures):
                hand_outs.source_of(submission.issued, submission.student)
                found.append(path)
    return found


def mark_folder(
    master: Document,
    source: Path,
    passed_over: Collection[Path] = (),
    progress: Progress = no_progress,
    class_name: str | None = None,
    late: Collection[Path] = (),
    on_marked: Callable[[Marked, FileReader], None] | None = None,
) -> ClassMarks:
    """Returns the marks of the files in a folder or a zip, without the instructor's decisions.

    Everybody in the named class has a result. With no name, so has everybody in each class that some file comes from.
    `passed_over` are the instructor's own files, which may lie in the folder. `late` are marked with a zip.
    `on_marked` gets each file while its student's data are still at hand.
    """
    hand_outs = HandOuts(master)
    wanted = None if class_name is None else _known_class(hand_outs, class_name)
    returned, unmarked = returned_files(source, passed_over, late)
    owners: dict[str, _Owner] = {}
    files: dict[str, list[Marked]] = defaultdict(list)
    with closing(FileReader()) as reader:
        for file in with_progress(returned, progress):
            try:
                owner, marked = _marked(file, reader, hand_outs, wanted)
            except RefusedError as refusal:
                unmarked.append(Unmarked(file.name, str(refusal)))
                continue
            if on_marked:
                on_marked(marked, reader)
            owners.setdefault(key := owner.key, owner)
            files[key].append(marked)
    classes = {each.class_name for each in owners.values()} if wanted is None else {wanted}
    if wanted is None and len(hand_outs.classes) == 1:
        classes.update(hand_outs.classes)
    absent: dict[str, Worksheet | None] = {}
    for name in (each for each in hand_outs.classes if each in classes):
        for owner in (_Owner(student, name) for student in hand_outs.roll_of(name).students):
            if owners.setdefault(owner.key, owner) is owner:
                absent[owner.key] = hand_outs.latest_for(owner.student, name)
    sheets = dict.fromkeys([*(each.sheet for own in files.values() for each in own), *filter(None, absent.values())])
    places = {each.id: place for place, each in enumerate(master.hand_outs)}
    questions = questions_of(sorted(sheets, key=lambda sheet: places.get(sheet.record.id, len(places))))
    results = []
    for key, owner in sorted(owners.items(), key=lambda each: each[1].order):
        kept, repeats = _without_repeats(owner.student.name, files[key])
        results.append(_result(hand_outs, owner, [_aligned(each, questions) for each in kept], absent.get(key)))
        unmarked += repeats
    left_out = [each for each in hand_outs.classes if wanted is None and each not in classes]
    return ClassMarks(questions, results, sorted(unmarked), _remarks(hand_outs, questions, left_out))
