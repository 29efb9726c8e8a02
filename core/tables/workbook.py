"""Rows from a sheet of an xlsx, xls or ods workbook."""

import io
import marshal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice
from typing import TYPE_CHECKING, Any

from core.limits import RefusedError
from core.tables.cells import Cell, Row, is_blank
from core.tables.grid_size import DAMAGED
from core.tables.options import Progress, part_of, position_of
from core.tables.source import PlainFormat
from core.tables.table import Table

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_BATCH_CELLS = 20_000


@dataclass(frozen=True)
class SheetRows:
    packed: tuple[bytes, ...]
    """Batches of rows, marshalled: as Python objects they would take six times the memory."""
    separator: None = None

    def batches(self, first_line: int, progress: Progress, plain: PlainFormat | None = None) -> Iterator[list[Row]]:
        for index, batch in enumerate(self.packed):
            progress(index / len(self.packed))
            yield [Row(line, cells) for line, cells in marshal.loads(batch) if line >= first_line]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(name: str, data: bytes, wanted_sheet: str | None, progress: Progress) -> Table:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from core.tables.xls_size import check_xls
    from core.tables.zip_size import check_zip

    is_ods = False
    if data.startswith(_ZIP):
        is_ods = check_zip(data, part_of(progress, 0.0, 0.5)) == "ods"
    else:
        check_xls(data, part_of(progress, 0.0, 0.5))
    with _damage_refused():
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in sheets)
    if wanted_sheet is None:
        tried = [sheet.name for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)]
    else:
        tried = [names[position_of(wanted_sheet, names, "sheet")]]

    tables: list[Table] = []
    refusals: list[RefusedError] = []
    for index, sheet_name in enumerate(tried):
        with _damage_refused():
            sheet = workbook.get_sheet_by_name(sheet_name, load_merged_cells=not is_ods)
            merged = [] if is_ods else sheet.merged_cell_ranges
        # Each sheet that turns out to hold no data leaves less of the bar to the next.
        rows = _pack(sheet, merged, part_of(progress, 1 - 0.5 / (index + 1), 1 - 0.5 / (index + 2)))
        try:
            tables.append(replace(Table.of(name, rows), sheets=names, sheet=sheet_name))
        except RefusedError as refusal:
            if rows.packed:
                refusals.append(refusal)
            continue
        if tables[-1].default_y is not None:
            return tables[-1]
        del tables[1:]
    if tables:
        return tables[0]
    raise refusals[0] if refusals else RefusedError(f"The {'sheet' if wanted_sheet else 'workbook'} is empty.")


@contextmanager
def _damage_refused() -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except PasswordError:
        raise RefusedError("The workbook is protected by a password. Save a copy without one.") from None
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in calamine is no Exception, and its class cannot be imported
        raise RefusedError(DAMAGED) from None


def _pack(
    sheet: "CalamineSheet", merged: list[tuple[tuple[int, int], tuple[int, int]]], progress: Progress
) -> SheetRows:
    if sheet.start is None or sheet.end is None:
        return SheetRows(())
    # A cell merged downwards, such as a group's name, belongs to each of its rows.
    spans: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in merged:
        if bottom > top and 0 <= left - sheet.start[1] < sheet.width:
            spans.setdefault(top, []).append((left - sheet.start[1], bottom))
    carried: dict[int, tuple[Cell, int]] = {}
    packed: list[bytes] = []
    rows: Iterator[tuple[int, Any]] = enumerate(sheet.iter_rows(preserve_errors=True))
    while True:
        with _damage_refused():
            batch = list(islice(rows, _BATCH_CELLS // sheet.width + 1))
        if not batch:
            return SheetRows(tuple(packed))
        progress(batch[0][0] / (sheet.end[0] + 1))
        kept = []
        for index, values in batch:
            cells = [value if type(value) is float else _as_cell(value) for value in values]
            blank = is_blank(cells)
            carried = {column: held for column, held in carried.items() if held[1] >= index}
            for column, (cell, _) in carried.items():
                cells[column] = cell
            for column, bottom in spans.get(index, ()):
                carried[column] = cells[column], bottom
            if not blank:
                kept.append((index + 1, cells))
        if kept:
            packed.append(marshal.dumps(kept))


def _as_cell(value: Any) -> Cell:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int):
        return float(value)
    if isinstance(value, date):
        return str(value)
    return str(getattr(value, "value", value))  # an error such as #DIV/0!, a time of day or a duration
