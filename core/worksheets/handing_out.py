"""Writing a class's files, and the instructor's key."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from core.base.bidi import isolated
from core.base.limits import RefusedError
from core.base.markup import plain
from core.base.numbers import counted
from core.base.progress import Progress, no_progress, part_of
from core.base.undefined import Undefined
from core.document.scene import Document
from core.exports.spreadsheet import as_cell, delimited
from core.saving import SUFFIX
from core.saving.atomic import remove_abandoned_drafts, write_atomically
from core.saving.loader import load_document
from core.saving.writer import encoded
from core.tables.cells import quoted
from core.worksheets.copies import COMMON, Worksheet
from core.worksheets.variants import identity

HOLDS_ITS_KEY = "A practice file holds its own answers, which a student can read. Do not use it for credit."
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
    """Safe on every system. A name that had to be altered gets a tag, so that it cannot meet another."""
    stem = re.sub(r"[^\w .,'()-]", "_", name) if name.isascii() else re.sub(r'[<>:"/\\|?*$]', "_", name)
    stem = "".join(char if char.isprintable() else "_" for char in stem)
    stem = re.sub(r"\.\.+", "_", stem).encode()[:_LONGEST_STEM].decode(errors="ignore").strip(". ").lstrip("-~")
    stem = f"_{stem}" if _RESERVED.fullmatch(stem) or not stem else stem
    tag = hashlib.sha256(identity(name).encode()).hexdigest()[:6]
    return stem + f" {tag}" * (stem != name) + SUFFIX


def key_cells(sheet: Worksheet, name: str) -> list[str]:
    """That student's right answers. A question that could not be marked is refused."""
    key, cells = sheet.key_for(name), []
    for number, question in enumerate(sheet.questions, 1):
        if not question.text.strip():
            raise RefusedError(f"Question {number} has no text yet.")
        if isinstance(expected := key[question.key], Undefined):
            whose = (
                f" for {isolated(quoted(name))}" if name and question.solution and question.solution.quantity else ""
            )
            raise RefusedError(f"Question {number} cannot be marked{whose}. {expected.reason}")
        cells.append(f"{expected:.12g}" if isinstance(expected, float) else as_cell(plain(expected or "")))
    return cells


def _is_untouched(document: Document, sheet: Worksheet, name: str) -> bool:
    if not document.issued or document.issued.family != sheet.family or identity(document.student) != identity(name):
        return False
    return not (document.issued.worked_in or document.responses or document.figures)


def _check_is_free(path: Path, sheet: Worksheet, name: str) -> None:
    """Only a copy that nobody has worked in may be replaced."""
    try:
        is_free = not path.is_symlink() and (not path.exists() or _is_untouched(load_document(path), sheet, name))
    except RefusedError:
        is_free = False
    if not is_free:
        raise RefusedError(
            f"{isolated(path.name)} is already there, and may hold work. Nothing was written: choose another folder."
        )


def _key_path(folder: Path, content: bytes) -> Path:
    """Beside the folder, so that sharing the folder does not share the key. An earlier key stays."""
    if folder.parent == folder:
        raise RefusedError("The key goes beside the folder, so choose a folder inside this drive.")
    paths = (folder.with_name(f"{folder.name} key{f' {number}' * (number > 1)}.csv") for number in count(1))
    return next(path for path in paths if not path.exists() or (path.is_file() and path.read_bytes() == content))


def hand_out(
    sheet: Worksheet, names: Sequence[str] | None, folder: Path, progress: Progress = no_progress
) -> HandedOut:
    """With no names, one file serves the class. Every student is checked before anything is written."""
    folder, names = folder.resolve(), names or [COMMON]
    paths = [folder / file_name(name or f"{sheet.title} for students".strip()) for name in names]
    heads = (as_cell(f"Q{number}. {plain(each.text)}") for number, each in enumerate(sheet.questions, 1))
    rows, taken = [["Student", "File", *heads]], dict[str, str]()
    try:
        for done, (name, path) in enumerate(zip(names, paths, strict=True)):
            progress(0.4 * done / len(names))
            if (other := taken.setdefault(path.name.upper(), name)) != name:
                raise RefusedError(f"{quoted(other)} and {quoted(name)} would share a file. Tell them apart.")
            _check_is_free(path, sheet, name)
            rows.append([as_cell(name or "Everyone"), as_cell(path.name), *key_cells(sheet, name)])
        sheet.copy_for(names[0], part_of(progress, 0.4, 0.4))  # a scene with no questions may be refused too
        content = delimited(rows, ",").encode("utf-8-sig", "replace")
        key = _key_path(folder, content)
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RefusedError(f"Could not write to {folder}: {error.strerror or error}.") from error
    write_atomically(key, [content])
    remove_abandoned_drafts(folder)
    for done, (name, path) in enumerate(zip(names, paths, strict=True)):
        progress(0.4 + 0.6 * done / len(names))
        write_atomically(path, encoded(sheet.copy_for(name)), tidy=False)
    return HandedOut(paths, key)
