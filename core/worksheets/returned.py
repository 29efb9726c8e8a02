"""The files that a class handed in, in a folder or a zip. A zip is read where it lies, so nothing is ever written."""

import time
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from core.base.bidi import isolated
from core.base.language import show_count, tr
from core.base.limits import MAX_DOCUMENT_BYTES, MAX_UNPACKED_BYTES, RefusedError
from core.saving import is_document
from core.saving.loader import bytes_of

MOST_ZIPPED_FILES = 50_000
_ZIP_FAULTS = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError


class Unmarked(NamedTuple):
    file: str
    reason: str


@dataclass(frozen=True)
class ReturnedFile:
    name: str
    """Its path within the folder or the zip."""
    saved_at: float
    path: Path
    """The file itself, or the zip that holds it."""
    member: zipfile.ZipInfo | None = None


class FileReader:
    """Reads returned files. It keeps the last zip open, since opening one takes longer the more it holds."""

    def __init__(self) -> None:
        self._open: tuple[Path, zipfile.ZipFile] | None = None

    def close(self) -> None:
        if self._open:
            self._open[1].close()
        self._open = None

    def read(self, file: ReturnedFile) -> bytes:
        if not (member := file.member):
            return bytes_of(file.path)
        if member.file_size > MAX_DOCUMENT_BYTES:
            raise RefusedError(tr("The file is larger than the limit of {size} MB.", size=MAX_DOCUMENT_BYTES // 10**6))
        if member.flag_bits & 1:
            raise RefusedError(tr("The zip protects it with a password. Unpack the zip, and mark the folder."))
        # Python cannot stop the other methods at the size that the zip declares.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise RefusedError(tr("The zip packs it in an unusual way. Unpack the zip, and mark the folder."))
        with _damage_refused(file.path):
            if not self._open or self._open[0] != file.path:
                self.close()
                self._open = file.path, zipfile.ZipFile(file.path)
            with self._open[1].open(member) as stream:
                return stream.read(member.file_size + 1)


@contextmanager
def _damage_refused(path: Path) -> Iterator[None]:
    try:
        yield
    except _ZIP_FAULTS:
        raise RefusedError(tr("{file} is damaged or cut short, or is not a zip.", file=isolated(path.name))) from None


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _is_hidden(name: str) -> bool:
    return any(part.startswith(".") and part != ".." for part in PurePosixPath(name).parts)


def _unpacked_size(files: list[ReturnedFile]) -> int:
    return sum(each.member.file_size for each in files if each.member and is_document(Path(each.name)))


def _members(path: Path, prefix: str, room: int) -> list[ReturnedFile]:
    """Lists a zip's files, unless its worksheets would unpack to more bytes than `room`."""
    with _damage_refused(path), zipfile.ZipFile(path) as archive:
        members = archive.infolist()
    if len(members) > MOST_ZIPPED_FILES:
        raise RefusedError(
            tr(
                "{file} holds more than the limit of {most} files.",
                file=isolated(path.name),
                most=show_count(MOST_ZIPPED_FILES),
            )
        )
    named = ((each.filename.replace("\\", "/"), each) for each in members)
    files = [
        ReturnedFile(prefix + name, time.mktime((*member.date_time, 0, 0, -1)), path, member)
        for name, member in named
        if not (name.endswith("/") or _is_hidden(name))
    ]
    if _unpacked_size(files) > room:
        raise RefusedError(
            tr(
                "The zipped worksheets unpack to more than the limit of {size} MB. Unpack {file} "
                "yourself, and mark the folder.",
                size=show_count(MAX_UNPACKED_BYTES // 10**6),
                file=isolated(path.name),
            )
        )
    return files


def _in_folder(folder: Path, passed_over: Collection[Path]) -> tuple[list[ReturnedFile], list[Unmarked]]:
    files, unmarked, room = [], [], MAX_UNPACKED_BYTES
    own = {path.resolve() for path in passed_over}
    own_names = {path.name for path in (*own, *passed_over)}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if _is_hidden(name) or not path.is_file() or (path.name in own_names and path.resolve() in own):
            continue
        try:
            if _is_zip(path):
                files += (members := _members(path, f"{name}/", room))
                room -= _unpacked_size(members)
            else:
                files.append(ReturnedFile(name, path.stat().st_mtime, path))
        except (RefusedError, OSError) as refusal:
            unmarked.append(Unmarked(name, str(refusal)))
    return files, unmarked


def returned_files(
    source: Path, passed_over: Collection[Path] = (), late: Collection[Path] = ()
) -> tuple[list[ReturnedFile], list[Unmarked]]:
    """Returns the worksheets in a folder or a zip, and its other files with the reasons. Hidden files are left out.

    A folder's subfolders and zips are searched too, so a late file can be put beside the course site's zip. `late` are
    further files to mark with a zip.
    """
    if source.is_dir():
        files, unmarked = _in_folder(source, passed_over)
    elif source.is_file() and _is_zip(source):
        files, unmarked = _members(source, "", MAX_UNPACKED_BYTES), []
        # The start of the name keeps such a file apart from one of the same name in the zip.
        files += [ReturnedFile(f"../{path.name}", path.stat().st_mtime, path) for path in late if path.is_file()]
    else:
        raise RefusedError(tr("{path} is not a folder or a zip.", path=source))
    worksheets = [each for each in files if is_document(Path(each.name))]
    if not worksheets:
        raise RefusedError(
            unmarked[0].reason if unmarked else tr("{path} holds no .reglab files to mark.", path=source)
        )
    for path, name in ((Path(each.name), each.name) for each in files):
        if _is_zip(path):
            unmarked.append(Unmarked(name, tr("It is a zip inside a zip. Unpack the outer one, and mark the folder.")))
        elif not is_document(path):
            unmarked.append(Unmarked(name, tr("It is not a .reglab file.")))
    return worksheets, unmarked
