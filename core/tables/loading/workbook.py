"""A table from a sheet of an xlsx, xlsb, xls or ods workbook."""

import marshal
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from core.base.language import tr
from core.base.limits import RefusedError
from core.base.progress import Progress, no_progress
from core.tables.parsing.cells import SourceRow, quoted
from core.tables.parsing.options import ReadOptions
from core.tables.rows.source import RowBatch
from core.tables.rows.unpacking import unpacked_sheets
from core.tables.structure.table import SourceTable

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


@dataclass(frozen=True)
class SheetRows:
    packed: tuple[bytes, ...]
    separator: None = None

    def rows(self) -> Iterator[SourceRow]:
        return (row for batch in self.packed for row in map(SourceRow, *marshal.loads(batch)))

    def blocks(self, first_line: int, width: int, wanted: Sequence[int], progress: Progress) -> Iterator[RowBatch]:
        for index, batch in enumerate(self.packed):
            progress(index / len(self.packed))
            lines, rows = marshal.loads(batch)
            start = bisect_left(lines, first_line)
            yield RowBatch.of(lines[start:], rows[start:], width, wanted)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def first_sheet(data: bytes, wanted_sheet: str | None) -> SheetRows:
    """Returns the wanted sheet, or else the first that holds anything."""
    with closing(unpacked_sheets(data, wanted_sheet, no_progress)) as sheets:
        return SheetRows(next((sheet.packed for sheet in sheets if sheet.packed), ()))


def read_workbook(name: str, data: bytes, options: ReadOptions, progress: Progress) -> SourceTable:
    """Returns the table in the wanted sheet, or else in the first with two columns of values."""
    first_table = first_refusal = None
    wanted_sheet = options.sheet
    with closing(unpacked_sheets(data, wanted_sheet, progress)) as sheets:
        for sheet in (sheet for sheet in sheets if sheet.packed):
            try:
                table = SourceTable.of(name, SheetRows(sheet.packed), options.header)
                table = replace(table, sheets=sheet.all_names, sheet=sheet.name)
            except RefusedError as refusal:
                first_refusal = first_refusal or refusal
                continue
            if table.default_y is not None:
                return table
            first_table = first_table or table
    if first_table:
        return first_table
    raise first_refusal or RefusedError(
        tr("The sheet {sheet} is empty.", sheet=quoted(wanted_sheet)) if wanted_sheet else tr("The workbook is empty.")
    )
