"""Where the open document came from, and whether its file is still as it was left."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from core.base.limits import MAX_DOCUMENT_BYTES


@dataclass(frozen=True)
class Home:
    title: str
    path: Path | None = None
    """Where Save writes. Never an imported table or a shipped lesson."""
    fingerprint: str = ""
    """Of what was last read from `path` or written to it."""
    imported_from: Path | None = None
    added_from: tuple[Path, ...] = ()
    """The tables that joined it as scenes."""

    def is_a_source(self, target: Path) -> bool:
        tables = filter(None, (self.imported_from, *self.added_from))
        return target.exists() and any(table.exists() and target.samefile(table) for table in tables)

    def would_lose_changes(self, target: Path) -> bool:
        """Whether writing there would replace what somebody else has since put in the document's file."""
        with suppress(OSError):
            return self.path is not None and target.samefile(self.path) and fingerprint_of(target) != self.fingerprint
        return False

    def encoded(self) -> bytes:
        return json.dumps(asdict(self), default=str).encode()


def read_home(note: Path) -> Home | None:
    with suppress(OSError, ValueError, TypeError, KeyError):
        entry = json.loads(note.read_bytes())
        path, table = (Path(entry[key]) if entry[key] else None for key in ("path", "imported_from"))
        added = tuple(map(Path, entry.get("added_from", ())))
        return Home(str(entry["title"]), path, str(entry["fingerprint"]), table, added)
    return None


def fingerprint_of(path: Path) -> str:
    """Empty for what cannot be a document. A size and a time would miss changes, and see some that are none."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_DOCUMENT_BYTES:
            with path.open("rb") as file:
                return hashlib.file_digest(file, hashlib.sha256).hexdigest()
    return ""
