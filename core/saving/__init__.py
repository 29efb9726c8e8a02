"""The .reglab file. docs/file-format.md describes it."""

from pathlib import Path

SUFFIX = ".reglab"


def is_document(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX
