"""Unpacking a workbook in a process of its own.

calamine fills the whole rectangle around a sheet's cells and copies a text into each cell that uses it, so a tiny file
can ask for gigabytes, and when memory runs out it ends the process with no exception to catch. Its own limit on cells
cannot be lowered. The systems share no way to cap a process's memory, so the parent watches how
much it has asked for.
"""

import marshal
import math
import multiprocessing
import os
import zipfile
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

import psutil

from core.base.limits import MAX_UNPACKED_BYTES, RefusedError
from core.base.progress import Progress
from core.tables.cells import Cell, is_blank
from core.tables.options import position_of

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_MOST_MEMORY = 2 * MAX_UNPACKED_BYTES  # calamine holds each cell twice while it loads a sheet
_LAST_ROW = 1_048_576  # calamine drops an ods file's rows past this one, without a word
_BATCH_CELLS = 100_000
_FAR_CELLS = "Delete any cells far from the table."
_TOO_LARGE = f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**9} GB, or is damaged."
_TOO_SPREAD = f"The workbook's cells are spread over too large a grid. {_FAR_CELLS}"
_DAMAGED = "The workbook is damaged, or is not an xlsx, xlsb, xls or ods file. Try saving it again, as xlsx or CSV."


class Sheet(NamedTuple):
    name: str
    all_names: tuple[str, ...]
    packed: tuple[bytes, ...] = ()
    """Batches of rows, marshalled: as Python objects they would take six times the memory."""


def unpacked_sheets(data: bytes, wanted: str | None, progress: Progress) -> Generator[Sheet]:
    """The wanted sheet, or else each in turn with the hidden ones last. Closing this ends the process."""
    context = multiprocessing.get_context("spawn")
    inbox, outbox = context.Pipe(duplex=False)
    with TemporaryDirectory() as folder, inbox:
        # calamine says what is wrong with an xls file only if it is named as one.
        path = Path(folder, "book" if data.startswith(b"PK") else "book.xls")
        path.write_bytes(data)
        child = context.Process(target=_unpack, args=(path, wanted, outbox), daemon=True)
        with outbox:
            child.start()
        try:
            batches: list[bytes] = []
            done, size, most_memory = 0.0, 0, math.inf
            while True:
                progress(done)
                with suppress(psutil.Error):
                    if size > MAX_UNPACKED_BYTES or psutil.Process(child.pid).memory_info().vms > most_memory:
                        raise RefusedError(f"{_TOO_LARGE} {_FAR_CELLS}")
                try:
                    message = inbox.recv() if inbox.poll(0.02) else ()
                except (EOFError, OSError):
                    raise RefusedError(_TOO_LARGE) from None
                match message:
                    case None:
                        return
                    case RefusedError():
                        raise message
                    case int(at_start):
                        most_memory = at_start + _MOST_MEMORY
                    case Sheet():
                        yield message._replace(packed=tuple(batches))
                        batches, size = [], 0
                    case (share, batch):
                        batches.append(batch)
                        done, size = max(done, share), size + len(batch)
        finally:
            child.kill()
            child.join()


def _unpack(path: Path, wanted: str | None, outbox: Any) -> None:
    from python_calamine import PasswordError

    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # where calamine's last words would go
    outbox.send(psutil.Process().memory_info().vms)
    try:
        _send_sheets(path, wanted, outbox.send)
        outbox.send(None)
    except RefusedError as refusal:
        outbox.send(refusal)
    except PasswordError:
        outbox.send(RefusedError("The workbook is protected by a password. Save a copy without one."))
    except MemoryError:
        outbox.send(RefusedError(_TOO_LARGE))
    except BaseException as error:  # a panic in calamine is no Exception
        outbox.send(RefusedError(_TOO_SPREAD if "cell limit" in str(error).lower() else _DAMAGED))


def _send_sheets(path: Path, wanted: str | None, send: Callable[[object], None]) -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    is_ods = False
    if not path.suffix:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise RefusedError(_TOO_LARGE)
            if archive.testzip():  # which also finds a size that is stated falsely
                raise RefusedError(_DAMAGED)
            is_ods = "content.xml" in archive.namelist()
    workbook = CalamineWorkbook.from_path(path)
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in sheets)
    tried = [sheet.name for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)]
    for name in tried if wanted is None else [names[position_of(wanted, names, "sheet")]]:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=not is_ods)
        if sheet.height >= _LAST_ROW and is_ods:
            raise RefusedError(_TOO_SPREAD)
        rows = _rows(sheet, [] if is_ods else sheet.merged_cell_ranges)
        while batch := list(islice(rows, _BATCH_CELLS // (sheet.width + 1) + 1)):
            send((batch[0][0] / (sheet.total_height + 1), marshal.dumps(batch)))
        send(Sheet(name, names))


def _rows(
    sheet: "CalamineSheet", merged: list[tuple[tuple[int, int], tuple[int, int]]]
) -> Iterator[tuple[int, list[Cell]]]:
    if sheet.start is None:
        return
    # A cell merged downwards, such as a group's name, belongs to each of its rows.
    spans: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in merged:
        if bottom > top and 0 <= left - sheet.start[1] < sheet.width:
            spans.setdefault(top, []).append((left - sheet.start[1], bottom))
    carried: dict[int, tuple[Cell, int]] = {}
    rows: Iterator[Any] = sheet.iter_rows(preserve_errors=True)
    for index, values in enumerate(rows):
        if is_blank(values):
            continue
        cells = [value if type(value) is float else _as_cell(value) for value in values]
        blank = is_blank(cells)
        carried = carried and {column: held for column, held in carried.items() if held[1] >= index}
        for column, (cell, _) in carried.items():
            cells[column] = cell
        for column, bottom in spans.get(index, ()):
            carried[column] = cells[column], bottom
        if not blank:
            yield index + 1, cells


def _as_cell(value: Any) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int):
        return float(value)
    return str(getattr(value, "value", value)).strip()  # an error such as #DIV/0! has its text as its value
