"""Writing a class's files, and the instructor's key."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from core.base.bidi import isolated
from core.base.language import tr, trn
from core.base.lazy import cached_property
from core.base.limits import RefusedError
from core.base.markup import plain
from core.base.os_errors import why_failed
from core.base.progress import Progress, no_progress, with_progress
from core.base.undefined import Undefined
from core.document.options import NOTATION, chosen_options
from core.document.records import new_hand_out, with_hand_outs
from core.document.scene import Document, HandOut, Look, Scene
from core.document.worksheet import Student
from core.exports.spreadsheet import as_cell, delimited
from core.saving import SUFFIX
from core.saving.atomic import remove_abandoned_drafts, write_atomically
from core.saving.loader import Submission, load_submission
from core.saving.writer import encoded
from core.tables.parsing.cells import quoted
from core.worksheets.answers import AnswerKey
from core.worksheets.checking import Findings, check_copies
from core.worksheets.copies import COMMON, Worksheet
from core.worksheets.hand_outs import HandOuts, questions_of
from core.worksheets.responses import Expected, RightNumber
from core.worksheets.variants import identity_of

HOLDS_ITS_KEY = tr("A practice file holds its own answers, which a student can read. Do not use it for credit.")
_LONGEST_STEM = 80  # bytes
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\..*)?")


def not_recorded(reason: RefusedError) -> str:
    failure = tr("The master could not record this hand-out.")
    # Translators: "It" is the master.
    return " ".join((failure, str(reason), tr("It can mark these files only while it stays unchanged.")))


@dataclass(frozen=True)
class HandedOut:
    files: list[Path]
    key: Path

    @property
    def summary(self) -> str:
        return trn(
            "Wrote {count} file to {folder}. Your key is {file}.",
            "Wrote {count} files to {folder}. Your key is {file}.",
            len(self.files),
            folder=self.files[0].parent,
            file=self.key,
        )


def file_name(name: str, student_id: str = "") -> str:
    """Returns a file name that is safe on every system. An altered name gets a tag, so that it stays unique."""
    whole = f"{name} {student_id}" if student_id else name
    stem = re.sub(r"[^\w .,'()@-]" if student_id else r"[^\w .,'()-]", "_", whole) if whole.isascii() else whole
    stem = "".join(char if char.isprintable() else "_" for char in re.sub(r'[<>:"/\\|?*$]', "_", stem))
    stem = re.sub(r"\.\.+", "_", stem).encode()[:_LONGEST_STEM].decode(errors="ignore").strip(". ").lstrip("-~")
    stem = f"_{stem}" if _RESERVED.fullmatch(stem) or not stem else stem
    tag = hashlib.sha256(identity_of(Student(name, student_id)).encode()).hexdigest()[:6]
    return f"{stem}{SUFFIX}" if stem == whole else f"{stem} {tag}{SUFFIX}"


def _name_of_copy(student: Student, sheet: Worksheet) -> str:
    """Returns the same name in every language, so that a new version always replaces the old one."""
    return file_name(student.name or f"{sheet.title} for students".strip(), student.id)  # not translated


def _is_untouched(document: Submission, sheet: Worksheet, student: Student) -> bool:
    issued = document.issued
    if not issued or (issued.family, issued.class_name) != (sheet.family, sheet.record.class_name):
        return False
    is_own = identity_of(Student(document.student, issued.student_id)) == identity_of(student)
    return is_own and not (issued.worked_in or document.responses or document.figures)


def _check_is_free(path: Path, sheet: Worksheet, student: Student) -> None:
    """Refuses a path that is taken, unless it holds this student's copy and nobody has worked in it."""
    try:
        is_free = not path.is_symlink() and (not path.exists() or _is_untouched(load_submission(path), sheet, student))
    except RefusedError:
        is_free = False
    if not is_free:
        raise RefusedError(
            tr(
                "{file} is already there, and may hold work. Nothing was written: choose another folder.",
                file=isolated(path.name),
            )
        )


def _key_path(folder: Path, content: bytes) -> Path:
    """Returns a path for the key that does not overwrite a different key.

    It is beside the folder, so that sharing the folder does not share the key.
    """
    if folder.parent == folder:
        raise RefusedError(tr("The key goes beside the folder, so choose a folder inside this drive."))
    endings = ("key.csv" if number == 1 else f"key {number}.csv" for number in count(1))  # not translated
    paths = (folder.with_name(f"{folder.name} {ending}") for ending in endings)
    return next(path for path in paths if not path.exists() or (path.is_file() and path.read_bytes() == content))


@dataclass(frozen=True)
class Batch:
    """A hand-out that has been checked. Record it in the master first, so that no file is ever out without a record."""

    master: Document
    """The master with this hand-out recorded. It is the same object if there was nothing new to record."""
    copies: list[tuple[Student, Worksheet, Path]]
    key: Path
    key_content: bytes

    def write(self, progress: Progress = no_progress) -> HandedOut:
        write_atomically(self.key, [self.key_content])
        remove_abandoned_drafts(self.copies[0][2].parent)
        for student, sheet, path in with_progress(self.copies, progress):
            write_atomically(path, encoded(sheet.copy_for(student.name, student.id)), tidy=False)
        return HandedOut([path for _, _, path in self.copies], self.key)


@dataclass(frozen=True)
class Trial:
    """The copies that a hand-out would give, and what came of trying them."""

    master: Document
    sheets: dict[Student, Worksheet]
    findings: Findings

    def batch(self, folder: Path, progress: Progress = no_progress) -> Batch:
        """Checks that every file can be marked and written, and writes nothing but the folder."""
        self.findings.refuse_faults()
        folder = folder.resolve()
        copies = [(student, sheet, folder / _name_of_copy(student, sheet)) for student, sheet in self.sheets.items()]
        try:
            _check_paths(copies, progress)
            content = _key_table(copies, self.findings.keys)
            key = _key_path(folder, content)
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise RefusedError(
                tr("Could not write to {folder}: {reason}", folder=folder, reason=why_failed(error))
            ) from error
        return Batch(self.master, copies, key, content)


class Recipients:
    """The students of a class list, and what the master has given each of them before."""

    def __init__(
        self, master: Document, title: str, students: Sequence[Student] | None, class_name: str | None = None
    ) -> None:
        """If there are no `students`, one file serves the whole class.

        Without a `class_name`, a list that is mostly one class already is taken for that class.
        """
        self._master, self._title, self._hand_outs = master, title, HandOuts(master)
        listed = students or [Student(COMMON)]
        if class_name is None:
            class_name = self._hand_outs.class_of(listed) or ""
        self.class_name = self._hand_outs.class_named(class_name)
        self.students = list(map(self._with_known_id, listed))
        before = ((each, self._hand_outs.latest_for(each, self.class_name)) for each in self.students)
        self._before = {student: sheet for student, sheet in before if sheet}

    def _with_known_id(self, student: Student) -> Student:
        """Gives a bare name the id that it was listed with, so that a lost file can be remade from the name."""
        namesakes = [] if student.id else self._hand_outs.roll_of(self.class_name).namesakes(student.name)
        if len(namesakes) > 1:
            raise RefusedError(
                tr("Several students are called “{name}”. Use a list with their ids.", name=isolated(student.name))
            )
        return namesakes[0] if namesakes else student

    @cached_property
    def present(self) -> Worksheet:
        """The master as it is now."""
        return Worksheet(replace(new_hand_out(self._master, self._title), class_name=self.class_name))

    def _is_current(self, sheet: Worksheet) -> bool:
        """Tells whether that hand-out gives the same files as the master would now, but for the view and the topic."""

        def content(of: Worksheet) -> bytes:
            copy = replace(of.copy_for(COMMON), issued=None).map_scenes(_without_view_settings)
            return hashlib.sha256(b"".join(encoded(copy))).digest()

        try:
            present = self.present
            return (sheet.edition, sheet.practice) == (present.edition, present.practice) and content(sheet) == content(
                present
            )
        except RefusedError:  # The master can no longer be handed out, but its record can.
            return False

    @cached_property
    def outdated(self) -> list[Student]:
        """The students who were given a file before the master changed."""
        current = set(filter(self._is_current, set(self._before.values())))
        return [student for student, sheet in self._before.items() if sheet not in current]

    def newcomers(self, new_version: bool) -> list[Student]:
        """Returns the students whose files are not remade from a record."""
        replaced = set(self.outdated if new_version else ())
        return [each for each in self.students if each not in self._before or each in replaced]

    def _record_for_newcomers(self) -> tuple[HandOut, Worksheet]:
        """Newcomers join their class's latest hand-out if the master has not changed since."""
        for latest in [each for each in self._master.hand_outs if each.class_name == self.class_name][-1:]:
            if latest.edition and self._is_current(sheet := self._hand_outs.sheet_of(latest)):
                return latest, sheet
        return replace(self.present.record, edition=self.present.edition), self.present

    def tried(self, new_version: bool = False, progress: Progress = no_progress) -> Trial:
        """Tries every student's copy, and writes nothing.

        A student who was given a file before gets the same one again, unless `new_version` is set.
        """
        sheets, records = dict(self._before), {each.id: each for each in self._master.hand_outs}
        if newcomers := self.newcomers(new_version):
            record, sheet = self._record_for_newcomers()
            records[record.id] = record
            sheets |= dict.fromkeys(newcomers, sheet)
        copies = {student: sheets[student] for student in self.students}
        # Those who had a file before are listed again, since the list may spell a name better now.
        listed = (
            replace(records[sheet.record.id], students=tuple(each for each in copies if copies[each] is sheet))
            for sheet in dict.fromkeys(copies.values())
        )
        return Trial(with_hand_outs(self._master, listed), copies, check_copies(copies, set(newcomers), progress))


def _without_view_settings(scene: Scene) -> Scene:
    """Returns the scene without its view, notation and topic.

    Merely opening and saving a master may alter those, which does not count as a change.
    """
    options = chosen_options(scene).items()
    display = {key: value for key, value in sorted(options) if key != NOTATION.key}
    return replace(scene, look=Look(display=display))


def _check_paths(copies: list[tuple[Student, Worksheet, Path]], progress: Progress) -> None:
    taken: dict[str, Student] = {}
    for student, sheet, path in with_progress(copies, progress):
        if (other := taken.setdefault(path.name.upper(), student)) != student:
            raise RefusedError(
                tr(
                    "{student} and {other} would share a file. Tell them apart.",
                    student=quoted(other.name),
                    other=quoted(student.name),
                )
            )
        _check_is_free(path, sheet, student)


def _key_cell(expected: Expected | Undefined) -> str:
    if isinstance(expected, RightNumber):
        return f"{expected.value:.12g}"
    return as_cell(plain(expected)) if isinstance(expected, str) else ""


def _key_table(copies: list[tuple[Student, Worksheet, Path]], keys: dict[Student, AnswerKey]) -> bytes:
    """Returns the instructor's key as CSV, which is the same in every language. Ids have a column if there are any."""
    questions = questions_of(dict.fromkeys(sheet for _, sheet, _ in copies))
    heads = (as_cell(f"Q{number}. {plain(each.text)}") for number, each in enumerate(questions, 1))
    rows = [["Student", "ID", "File", *heads]]  # not translated
    for student, _, path in copies:
        cells = (_key_cell(keys[student].get(each.key)) for each in questions)
        rows.append([*map(as_cell, (student.name or "Everyone", student.id, path.name)), *cells])  # not translated
    if not any(student.id for student in keys):
        rows = [[name, *others] for name, _, *others in rows]
    return delimited(rows, ",").encode("utf-8-sig", "replace")
