"""From a file or from pasted text to a SourceTable."""

import stat
from dataclasses import replace
from pathlib import Path

from core.base.limits import MAX_FILE_BYTES, RefusedError
from core.base.progress import Progress, no_progress, part_of
from core.tables.loading.workbook import first_sheet, is_workbook, read_workbook
from core.tables.parsing.cells import quoted, tidy
from core.tables.parsing.options import NO_OPTIONS, ReadOptions
from core.tables.rows.decoding import decode
from core.tables.rows.other_programs import refuse_other_programs
from core.tables.rows.separators import split_text
from core.tables.rows.source import RowSource
from core.tables.structure.table import SourceTable

_TOO_LARGE = f"is larger than the limit of {MAX_FILE_BYTES // 10**6} MB."


def read_table(
    path: Path,
    options: ReadOptions = NO_OPTIONS,
    progress: Progress | None = None,
) -> SourceTable:
    """Returns the table in a file, whose content decides the format.

    Of the options, only the sheet, the encoding and the header matter here. `on_waiting` is called if another process
    takes over the work, as for a workbook.
    """
    progress = progress or no_progress
    progress(0.0)
    data = _read_bytes(path)
    progress(0.1)
    if is_workbook(data):
        table = read_workbook(tidy(path.stem), data, options, part_of(progress, 0.1, 1.0))
    else:
        text, encoding, is_assumed = decode(data, options.encoding)
        del data
        progress(0.8)
        table = SourceTable.of(tidy(path.stem), split_text(text), options.header)
        table = replace(table, encoding=encoding, encoding_is_assumed=is_assumed)
    progress(1.0)
    return table


def read_rows(path: Path, options: ReadOptions = NO_OPTIONS) -> tuple[RowSource, str | None]:
    """Returns the rows of a table that need hold no numbers, and the legacy encoding if one had to be assumed."""
    data = _read_bytes(path)
    if is_workbook(data):
        return first_sheet(data, options.sheet), None
    text, encoding, is_assumed = decode(data, options.encoding)
    return split_text(text), encoding if is_assumed else None


def table_from_text(text: str, options: ReadOptions = NO_OPTIONS) -> SourceTable:
    """Returns the table in pasted text. Of the options, only the header matters here."""
    if len(text) > MAX_FILE_BYTES:
        raise RefusedError(f"The text {_TOO_LARGE}")
    return SourceTable.of("Pasted data", split_text(text), options.header)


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
        data = path.read_bytes()
    except OSError as error:
        raise RefusedError(f"{name} cannot be read: {error.strerror}.") from None
    refuse_other_programs(data, path.suffix)
    return data
