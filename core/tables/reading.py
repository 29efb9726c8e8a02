"""From a file or from pasted text to a SourceTable."""

import codecs
import locale
import stat
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from core.base.limits import MAX_FILE_BYTES, RefusedError
from core.base.progress import Progress, no_progress, part_of
from core.tables.cells import quoted, tidy
from core.tables.options import NO_OPTIONS, ReadOptions
from core.tables.separators import split_text
from core.tables.source import Source
from core.tables.table import SourceTable
from core.tables.workbook import first_sheet, is_workbook, read_workbook

_USUAL_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1250")
_ENOUGH_ASCII = 200_000
_TOO_LARGE = f"is larger than the limit of {MAX_FILE_BYTES // 10**6} MB."


def read_table(
    path: Path,
    options: ReadOptions = NO_OPTIONS,
    progress: Progress | None = None,
    on_waiting: Callable[[], object] | None = None,
) -> SourceTable:
    """Of the options, only the sheet and the encoding matter here. The content decides the format, not the name.

    `on_waiting` is called if another process takes over the work, as for a workbook.
    """
    progress = progress or no_progress
    progress(0.0)
    data = _read_bytes(path)
    progress(0.1)
    if is_workbook(data):
        table = read_workbook(tidy(path.stem), data, options.sheet, part_of(progress, 0.1, 1.0), on_waiting)
    else:
        text, encoding = _decoded(data, options.encoding)
        del data
        progress(0.8)
        table = replace(SourceTable.of(tidy(path.stem), split_text(text)), encoding=encoding)
    progress(1.0)
    return table


def read_rows(path: Path, options: ReadOptions = NO_OPTIONS) -> tuple[Source, str | None]:
    """Of a table that need hold no numbers. With them comes the encoding, if it is text."""
    data = _read_bytes(path)
    if is_workbook(data):
        return first_sheet(data, options.sheet), None
    text, encoding = _decoded(data, options.encoding)
    return split_text(text), encoding


def table_from_text(text: str, options: ReadOptions = NO_OPTIONS) -> SourceTable:
    """Pasted cells. They have no sheet or encoding, so the options only come into play in `to_scene`."""
    if len(text) > MAX_FILE_BYTES:
        raise RefusedError(f"The text {_TOO_LARGE}")
    return SourceTable.of("Pasted data", split_text(text))


def _read_bytes(path: Path) -> bytes:
    name = quoted(path.name or str(path))
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise RefusedError(f"{name} is {'a folder, ' if path.is_dir() else ''}not a file.")
        if status.st_size > MAX_FILE_BYTES:
            raise RefusedError(f"{name} {_TOO_LARGE}")
        if status.st_size == 0:
            raise RefusedError(f"{name} is empty.")
        return path.read_bytes()
    except OSError as error:
        raise RefusedError(f"{name} cannot be read: {error.strerror}.") from None


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    import chardet

    likely = {*_USUAL_ENCODINGS, codecs.lookup(locale.getencoding()).name}
    seen = data[:_ENOUGH_ASCII] if data.isascii() else data  # the one accent may be in the last row
    encoding = (
        encoding or chardet.detect(seen, max_bytes=len(seen), include_encodings=likely, compat_names=False)["encoding"]
    )
    if encoding is None:
        raise RefusedError("The file is not a table: it is neither text nor an xlsx, xlsb, xls or ods workbook.")
    try:
        return data.decode(encoding), encoding
    except (LookupError, ValueError):
        raise RefusedError(f"The file is not text in an encoding named {quoted(encoding)}: choose another.") from None
