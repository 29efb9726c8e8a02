"""Draws the app's icon in the format of each system."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImageReader

from scripts.installers import ICON

_WINDOWS_SIZES = (16, 24, 32, 48, 64, 256)


def _draw(size: int, kind: str) -> bytes:
    reader, written = QImageReader(str(ICON)), QBuffer()
    reader.setScaledSize(QSize(size, size))
    if not reader.read().save(written, kind):
        raise RuntimeError(f"Qt could not draw the icon as {kind}")
    return bytes(written.data().data())


def _windows_icon() -> bytes:
    """Returns an .ico with a picture for each size. Qt writes only one, which is jagged when it is shrunk."""
    pictures = [_draw(size, "png") for size in _WINDOWS_SIZES]
    header = struct.pack("<3H", 0, 1, len(pictures))
    offset = len(header) + 16 * len(pictures)
    for size, picture in zip(_WINDOWS_SIZES, pictures, strict=True):
        header += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return header + b"".join(pictures)


def write_icon(path: Path) -> None:
    """Writes an .ico, .icns or .png file."""
    path.write_bytes(_windows_icon() if path.suffix == ".ico" else _draw(256, path.suffix[1:]))
