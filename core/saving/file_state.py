"""Where the open document came from, and whether its file is still as it was left."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from core.base.limits import MAX_DOCUMENT_BYTES


@dataclass(frozen=True)
class FileState:
    title: str
    path: Path | None = None
    """The file that Save writes. It is never an imported table or a shipped lesson."""
    fingerprint: str = ""
    """The digest of what was last read from `path` or written to it."""
    imported_from: Path | None = None
    added_from: tuple[Path, ...] = ()
    """The files of the tables that were added to the document as scenes."""

    def is_a_source(self, target: Path) -> bool:
        """Says whether the target is one of the table files that the document's data came from."""
        tables = filter(None, (self.imported_from, *self.added_from))
        return target.exists() and any(table.exists() and target.samefile(table) for table in tables)

    def would_lose_changes(self, target: Path) -> bool:
        """Says whether writing there would replace what somebody else has since put in the document's file."""
        with suppress(OSError):
            return self.path is not None and target.samefile(self.path) and fingerprint_of(target) != self.fingerprint
        return False

    def encoded(self) -> bytes:
        return json.dumps(asdict(self), default=str).encode()


def read_home(note: Path) -> FileState | None:
    with suppress(OSError, ValueError, TypeError, KeyError):
        entry = json.loads(note.read_bytes())
        path, table = (Path(entry[key]) if entry[key] else None for key in ("path", "imported_from"))
        added = tuple(map(Path, entry.get("added_from", ())))
        return FileState(str(entry["title"]), path, str(entry["fingerprint"]), table, added)
    return None


def fingerprint_of(path: Path) -> str:
    """Returns a digest of the file, or "" if it cannot be a document.

    A size and a time would miss some changes, and report others that did not happen.
    """
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_DOCUMENT_BYTES:
            with path.open("rb") as file:
                return hashlib.file_digest(file, hashlib.sha256).hexdigest()
    return ""
