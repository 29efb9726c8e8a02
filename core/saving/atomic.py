"""Writing a file so that a full disk, a refusal or a kill leaves the old one whole, and no litter."""

import os
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from core.base.language import tr
from core.base.limits import RefusedError
from core.base.os_errors import why_failed
from core.saving.in_use import InUseError, is_in_use, retry_while_locked
from core.saving.locks import try_lock

_DIGITS = 12
_OPEN_FILES = Path("/proc/self/fd")


def write_atomically(path: Path, chunks: Iterable[bytes], tidy: bool = True) -> None:
    """Writes the chunks to a draft, which then replaces the file.

    `tidy` first removes abandoned drafts. That reads the whole folder, so a run of files should ask for it only once.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{uuid.uuid4().hex[:_DIGITS]}.part"
    if tidy:
        remove_abandoned_drafts(target.parent)
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise _not_written(path, tr("The file is read-only."))
        with _drafting(draft) as file:
            with suppress(OSError):  # A new file has no mode to copy, and a USB stick has no modes.
                if hasattr(os, "fchmod"):
                    os.fchmod(file.fileno(), target.stat().st_mode)
            with suppress(OSError):  # Some network drives have no locks.
                try_lock(file)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        retry_while_locked(lambda: draft.replace(target))
    except OSError as error:
        if is_in_use(error):
            raise InUseError(
                tr(
                    "Could not write {file}: another program has it open. Close it there, as in a spreadsheet, a PDF "
                    "viewer or a preview pane, and try again. Nothing was changed.",
                    file=path.name,
                )
            ) from error
        raise _not_written(path, why_failed(error)) from error
    finally:
        with suppress(OSError):
            retry_while_locked(draft.unlink)


def _not_written(path: Path, reason: str) -> RefusedError:
    return RefusedError(tr("Could not write {file}: {reason} Nothing was changed.", file=path.name, reason=reason))


@contextmanager
def _drafting(draft: Path) -> Iterator[BinaryIO]:
    """Opens the draft. Where the system allows, it gets its name only once it is whole, so a kill leaves nothing."""
    nameless = _nameless_file(draft.parent)
    with nameless or draft.open("xb") as file:
        yield file
        if nameless:
            # Only when it is given a descriptor does Python follow the link to the open file.
            os.link(_OPEN_FILES / str(file.fileno()), draft, src_dir_fd=file.fileno())


def _nameless_file(folder: Path) -> BinaryIO | None:
    if sys.platform == "linux" and _OPEN_FILES.is_dir():
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None


def remove_abandoned_drafts(folder: Path) -> None:
    """Deletes the folder's drafts that are not locked. A draft that is still being written is locked."""
    with suppress(OSError):
        for draft in filter(Path.is_file, folder.glob(f".{'[0-9a-f]' * _DIGITS}.part")):
            with suppress(OSError):
                with draft.open("r+b") as file:
                    abandoned = try_lock(file)
                if abandoned:
                    draft.unlink()
