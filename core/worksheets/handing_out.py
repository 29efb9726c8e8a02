"""Writing a class's files, and the instructor's key."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from core.base.bidi import isolated
from core.base.lazy import cached_property
from core.base.limits import RefusedError
from core.base.markup import plain
from core.base.numbers import counted
from core.base.progress import Progress, no_progress, part_of, with_progress
from core.base.undefined import Undefined
from core.document.options import NOTATION, chosen_options
from core.document.records import with_hand_outs
from core.document.scene import Document, Look, Scene
from core.document.worksheet import Student
from core.exports.spreadsheet import as_cell, delimited
from core.saving import SUFFIX
from core.saving.atomic import remove_abandoned_drafts, write_atomically
from core.saving.loader import Submission, load_submission
from core.saving.writer import encoded
from core.tables.parsing.cells import quoted
from core.worksheets.copies import COMMON, Worksheet
from core.worksheets.hand_outs import HandOuts, questions_of
from core.worksheets.responses import RightNumber
from core.worksheets.variants import identity

HOLDS_ITS_KEY = "A practice file holds its own answers, which a student can read. Do not use it for credit."
NOT_RECORDED = (
    "The master could not record this hand-out. {reason} It can mark these files only while it stays unchanged."
)
_LONGEST_STEM = 80  # bytes
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\..*)?")


@dataclass(frozen=True)
class HandedOut:
    files: list[Path]
    key: Path

    @property
    def summary(self) -> str:
        return f"Wrote {counted(len(self.files), 'file')} to {self.files[0].parent}. Your key is {self.key}."


def file_name(name: str) -> str:
    """Returns a file name that is safe on every system. An altered name gets a tag, so that it stays unique."""
    stem = re.sub(r"[^\w .,'()-]", "_", name) if name.isascii() else re.sub(r'[<>:"/\\|?*$]', "_", name)
    stem = "".join(char if char.isprintable() else "_" for char in stem)
    stem = re.sub(r"\.\.+", "_", stem).encode()[:_LONGEST_STEM].decode(errors="ignore").strip(". ").lstrip("-~")
    stem = f"_{stem}" if _RESERVED.fullmatch(stem) or not stem else stem
    tag = hashlib.sha256(identity(name).encode()).hexdigest()[:6]
    return f"{stem}{SUFFIX}" if stem == name else f"{stem} {tag}{SUFFIX}"


def key_cells(sheet: Worksheet, name: str) -> dict[str, str]:
    """Returns that student's right answers, by question key. A question that could not be marked is refused."""
    key, cells = sheet.key_for(name), {}
    for number, question in enumerate(sheet.questions, 1):
        if not question.text.strip():
            raise RefusedError(f"Question {number} has no text yet.")
        if isinstance(expected := key[question.key], Undefined):
            if name and question.follows_data:
                raise RefusedError(
                    f"Question {number} cannot be marked for {isolated(quoted(name))}. {expected.reason}"
                )
            raise RefusedError(f"Question {number} cannot be marked. {expected.reason}")
        cells[question.key] = (
            f"{expected.value:.12g}" if isinstance(expected, RightNumber) else as_cell(plain(expected or ""))
        )
    return cells


def fixed_answer_questions(sheet: Worksheet) -> list[int]:
    """Returns the numbers of the questions that have one right answer for all, although the students' data differ."""
    asked = enumerate(((scene, each) for scene in sheet.record.scenes for each in scene.questions), 1)
    return [
        number
        for number, (scene, question) in asked
        if scene.variation
        and scene.variation.source != "same"
        and question.kind != "text"
        and not question.follows_data
    ]


def fixed_answers_warning(numbers: list[int]) -> str:
    if len(numbers) == 1:
        text = (
            "Question {} has one fixed right answer, but each student gets different data, for which it may be false."
        )
    else:
        text = (
            "Questions {} have fixed right answers, but each student gets different data, for which they may be false."
        )
    return text.format(", ".join(map(str, numbers)))


def _is_untouched(document: Submission, sheet: Worksheet, name: str) -> bool:
    if not document.issued or document.issued.family != sheet.family or identity(document.student) != identity(name):
        return False
    return not (document.issued.worked_in or document.responses or document.figures)


def _check_is_free(path: Path, sheet: Worksheet, name: str) -> None:
    """Refuses a path that is taken, unless it holds this student's copy and nobody has worked in it."""
    try:
        is_free = not path.is_symlink() and (not path.exists() or _is_untouched(load_submission(path), sheet, name))
    except RefusedError:
        is_free = False
    if not is_free:
        raise RefusedError(
            f"{isolated(path.name)} is already there, and may hold work. Nothing was written: choose another folder."
        )


def _key_path(folder: Path, content: bytes) -> Path:
    """Returns a path for the key that does not overwrite a different key.

    It is beside the folder, so that sharing the folder does not share the key.
    """
    if folder.parent == folder:
        raise RefusedError("The key goes beside the folder, so choose a folder inside this drive.")
    endings = ("key.csv" if number == 1 else f"key {number}.csv" for number in count(1))
    paths = (folder.with_name(f"{folder.name} {ending}") for ending in endings)
    return next(path for path in paths if not path.exists() or (path.is_file() and path.read_bytes() == content))


@dataclass(frozen=True)
class Batch:
    """A hand-out that has been checked. Record it in the master first, so that no file is ever out without a record."""

    master: Document
    """The master with this hand-out recorded. It is the same object if there was nothing new to record."""
    copies: list[tuple[str, Worksheet, Path]]
    key: Path
    key_content: bytes

    def write(self, progress: Progress = no_progress) -> HandedOut:
        write_atomically(self.key, [self.key_content])
        remove_abandoned_drafts(self.copies[0][2].parent)
        for name, sheet, path in with_progress(self.copies, progress):
            write_atomically(path, encoded(sheet.copy_for(name)), tidy=False)
        return HandedOut([path for _, _, path in self.copies], self.key)


class Recipients:
    """The students of a class list, and what the master has given each of them before."""

    def __init__(self, master: Document, title: str, names: Sequence[str] | None) -> None:
        """If `names` is None or empty, one file serves the whole class."""
        self._master, self._title, self._hand_outs = master, title, HandOuts(master)
        self.names = list(names or [COMMON])
        self._before = {name: sheet for name in self.names if (sheet := self._hand_outs.latest_for(Student(name)))}

    @cached_property
    def present(self) -> Worksheet:
        """The master as it is now."""
        return Worksheet.of(self._master, self._title)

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
    def outdated(self) -> list[str]:
        """The students who were given a file before the master changed."""
        current = set(filter(self._is_current, set(self._before.values())))
        return [name for name, sheet in self._before.items() if sheet not in current]

    def newcomers(self, new_version: bool) -> list[str]:
        """Returns the students whose files are not remade from a record."""
        replaced = set(self.outdated if new_version else ())
        return [name for name in self.names if name not in self._before or name in replaced]

    def _recorded(self, newcomers: list[str]) -> tuple[Document, Worksheet]:
        """Returns the master with these students recorded, and their worksheet.

        They join the latest hand-out if the master has not changed since.
        """
        students = tuple(map(Student, newcomers))
        for latest in self._master.hand_outs[-1:]:
            if latest.edition and self._is_current(sheet := self._hand_outs.sheet_of(latest)):
                return with_hand_outs(self._master, [replace(latest, students=students)]), sheet
        record = replace(self.present.record, edition=self.present.edition, students=students)
        return with_hand_outs(self._master, [record]), self.present

    def batch(self, folder: Path, new_version: bool = False, progress: Progress = no_progress) -> Batch:
        """Checks every student's copy, and writes nothing but the folder.

        A student who was given a file before gets the same one again, unless `new_version` is set.
        """
        folder, master, sheets = folder.resolve(), self._master, dict(self._before)
        if newcomers := self.newcomers(new_version):
            master, sheet = self._recorded(newcomers)
            sheets |= dict.fromkeys(newcomers, sheet)
            sheet.copy_for(newcomers[0], "", part_of(progress, 0.0, 0.0))
        copies = [
            (name, sheets[name], folder / file_name(name or f"{sheets[name].title} for students".strip()))
            for name in self.names
        ]
        try:
            content = _checked_key(copies, progress)
            key = _key_path(folder, content)
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise RefusedError(f"Could not write to {folder}: {error.strerror or error}.") from error
        return Batch(master, copies, key, content)


def _without_view_settings(scene: Scene) -> Scene:
    """Returns the scene without its view, notation and topic.

    Merely opening and saving a master may alter those, which does not count as a change.
    """
    options = chosen_options(scene).items()
    display = {key: value for key, value in sorted(options) if key != NOTATION.key}
    return replace(scene, look=Look(display=display))


def _checked_key(copies: list[tuple[str, Worksheet, Path]], progress: Progress) -> bytes:
    """Returns the instructor's key as CSV, once it is sure that each file can be written and marked."""
    questions = questions_of(dict.fromkeys(sheet for _, sheet, _ in copies))
    heads = (as_cell(f"Q{number}. {plain(each.text)}") for number, each in enumerate(questions, 1))
    rows, taken = [["Student", "File", *heads]], dict[str, str]()
    for name, sheet, path in with_progress(copies, progress):
        if (other := taken.setdefault(path.name.upper(), name)) != name:
            raise RefusedError(f"{quoted(other)} and {quoted(name)} would share a file. Tell them apart.")
        _check_is_free(path, sheet, name)
        cells = key_cells(sheet, name)
        rows.append([as_cell(name or "Everyone"), as_cell(path.name), *(cells.get(each.key, "") for each in questions)])
    return delimited(rows, ",").encode("utf-8-sig", "replace")
