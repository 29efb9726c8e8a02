"""Writing a file so that a full disk, a refusal or a kill leaves the old one whole."""

import errno
import os
import shutil
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from core.limits import RefusedError


def write_atomically(path: Path, chunks: Iterable[bytes]) -> None:
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{uuid.uuid4().hex[:12]}.part"
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "The file is read-only")
        with draft.open("xb") as file:
            if target.is_file():
                with suppress(OSError):  # a USB stick has no modes to copy
                    shutil.copymode(target, draft)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise RefusedError(f"Could not write {path.name}: {error.strerror or error}. Nothing was changed.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
