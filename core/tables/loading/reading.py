"""From a file or from pasted text to a SourceTable."""

import stat
from dataclasses import replace
from pathlib import Path

from core.base.language import tr
from core.base.limits import MAX_FILE_BYTES, RefusedError
from core.base.os_errors import why_failed
from core.base.progress import Progress, no_progress, part_of
from core.tables.loading.workbook import first_sheet, is_workbook, read_workbook
from core.tables.parsing.cells import quoted, tidy
from core.tables.parsing.options import NO_OPTIONS, ReadOptions
from core.tables.rows.decoding import decode
from core.tables.rows.other_programs import refuse_other_programs
from core.tables.rows.separators import split_text
from core.tables.rows.source import RowSource
from core.tables.structure.table import SourceTable

_MOST_MEGABYTES = MAX_FILE_BYTES // 10**6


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
        raise RefusedError(tr("The text is larger than the limit of {size} MB.", size=_MOST_MEGABYTES))
    return SourceTable.of(tr("Pasted data"), split_text(text), options.header)


def _read_bytes(path: Path) -> bytes:
    name = quoted(path.name or str(path))
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise RefusedError(tr("{file} is a folder, not a file.", file=name))
        if not stat.S_ISREG(status.st_mode):
            raise RefusedError(tr("{file} is not a file.", file=name))
        if status.st_size > MAX_FILE_BYTES:
            raise RefusedError(tr("{file} is larger than the limit of {size} MB.", file=name, size=_MOST_MEGABYTES))
        if status.st_size == 0:
            raise RefusedError(tr("{file} is empty.", file=name))
        data = path.read_bytes()
    except OSError as error:
        raise RefusedError(tr("{file} cannot be read: {reason}", file=name, reason=why_failed(error))) from None
    refuse_other_programs(data, path.suffix)
    return data
