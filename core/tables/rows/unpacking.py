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
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

import psutil

from core.base.language import tr
from core.base.limits import MAX_UNPACKED_BYTES, RefusedError
from core.base.os_errors import why_failed
from core.base.progress import Progress
from core.tables.parsing.cells import SourceCell, is_blank
from core.tables.parsing.options import position_of

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_MOST_MEMORY = 2 * MAX_UNPACKED_BYTES  # calamine holds each cell twice while it loads a sheet
_LAST_ROW = 1_048_576  # calamine drops an ods file's rows past this one, without a word
_BATCH_CELLS, _BATCH_ROWS = 100_000, 4_000
_FAR_CELLS = tr("Delete any cells far from the table.")
_TOO_LARGE = tr(
    "The workbook unpacks to more than the limit of {size} GB, or is damaged.", size=MAX_UNPACKED_BYTES // 10**9
)
_TOO_SPREAD = tr("The workbook's cells are spread over too large a grid.") + f" {_FAR_CELLS}"
_NOT_STARTED = tr(
    "The process that unpacks workbooks could not be started. This says nothing about the file. "
    "Try again, or save the sheet as a CSV file and open that."
)
_DAMAGED = tr("The workbook is damaged, or is not an xlsx, xlsb, xls or ods file. Try saving it again, as xlsx or CSV.")

_Range = tuple[tuple[int, int], tuple[int, int]]


class Sheet(NamedTuple):
    name: str
    all_names: tuple[str, ...]
    packed: tuple[bytes, ...] = ()
    """Batches of line numbers and rows, marshalled: as Python objects they would take six times the memory."""


def unpacked_sheets(data: bytes, wanted: str | None, progress: Progress) -> Generator[Sheet]:
    """Yields the wanted sheet, or else each in turn with the hidden ones last. Closing it ends the process."""
    context = multiprocessing.get_context("spawn")
    with ExitStack() as opened:
        try:
            inbox, outbox = context.Pipe(duplex=False)
            opened.enter_context(inbox)
            with outbox:
                # calamine says what is wrong with an xls file only if it is named as one.
                path = Path(opened.enter_context(TemporaryDirectory()), "book" if data[:2] == b"PK" else "book.xls")
                path.write_bytes(data)
                child = context.Process(target=_unpack, args=(path, wanted, outbox), daemon=True)
                child.start()
        except OSError as error:
            raise RefusedError(f"{_NOT_STARTED} ({why_failed(error)})") from None
        try:
            batches: list[bytes] = []
            done, size, most_memory = 0.0, 0, math.inf
            while True:
                progress(done)
                with suppress(psutil.Error):
                    if size > MAX_UNPACKED_BYTES or psutil.Process(child.pid).memory_info().vms > most_memory:
                        raise RefusedError(f"{_TOO_LARGE} {_FAR_CELLS}")
                try:
                    # On Windows the pipe stays open if the child ends before it has taken its end of it.
                    has_ended = not child.is_alive()
                    message = inbox.recv() if inbox.poll(0.02) else ()
                    if has_ended and message == ():
                        raise EOFError
                except (EOFError, OSError):
                    # The child reports its memory before it touches the file, which cannot be at fault until then.
                    raise RefusedError(_NOT_STARTED if most_memory == math.inf else _TOO_LARGE) from None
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

    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # This silences calamine's crash messages.
    outbox.send(psutil.Process().memory_info().vms)
    try:
        _send_sheets(path, wanted, outbox.send)
        outbox.send(None)
    except RefusedError as refusal:
        outbox.send(refusal)
    except PasswordError:
        outbox.send(RefusedError(tr("The workbook is protected by a password. Save a copy without one.")))
    except MemoryError:
        outbox.send(RefusedError(_TOO_LARGE))
    except BaseException as error:  # a panic in calamine is no Exception
        is_spread = "cell limit" in str(error).lower()  # not translated
        outbox.send(RefusedError(_TOO_SPREAD if is_spread else _DAMAGED))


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
        for lines, rows in _batches(sheet, [] if is_ods else sheet.merged_cell_ranges):
            if lines:
                send((lines[0] / (sheet.total_height + 1), marshal.dumps((lines, rows))))
        send(Sheet(name, names))


def _batches(sheet: "CalamineSheet", merged: list[_Range]) -> Iterator[tuple[list[int], list[list[SourceCell]]]]:
    """Yields the line numbers and the cells of the rows that are not blank, a batch at a time."""
    if sheet.start is None:
        return
    merges, first = _Merges(merged, sheet.start[1], sheet.width), 0
    values: Iterator[Any] = sheet.iter_rows(preserve_errors=True)
    while batch := list(islice(values, min(_BATCH_CELLS // (sheet.width + 1) + 1, _BATCH_ROWS))):
        if not merges.spans and all(type(cell) is float for cell in chain.from_iterable(batch)):
            yield list(range(first + 1, first + 1 + len(batch))), batch
        else:
            rows = dict(_rows(enumerate(batch, first), merges))
            yield list(rows), list(rows.values())
        first += len(batch)


class _Merges:
    """The cells that are merged downwards. Such a cell, like a group's name, belongs to each of its rows."""

    def __init__(self, merged: list[_Range], first_column: int, width: int) -> None:
        self.spans: dict[int, list[tuple[int, int]]] = {}
        for (top, left), (bottom, _) in merged:
            if bottom > top and 0 <= left - first_column < width:
                self.spans.setdefault(top, []).append((left - first_column, bottom))
        self._carried: dict[int, tuple[SourceCell, int]] = {}

    def fill(self, index: int, cells: list[SourceCell]) -> None:
        """Copies merged cells into this row. It must be given the rows in order."""
        self._carried = {column: held for column, held in self._carried.items() if held[1] >= index}
        for column, (cell, _) in self._carried.items():
            cells[column] = cell
        for column, bottom in self.spans.get(index, ()):
            self._carried[column] = cells[column], bottom


def _rows(batch: Iterable[tuple[int, list[Any]]], merges: _Merges) -> Iterator[tuple[int, list[SourceCell]]]:
    for index, values in batch:
        if is_blank(values):
            continue
        cells = [value if type(value) is float else _as_cell(value) for value in values]
        blank = is_blank(cells)
        if merges.spans:
            merges.fill(index, cells)
        if not blank:
            yield index + 1, cells


def _as_cell(value: Any) -> SourceCell:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int):
        return float(value)
    return str(getattr(value, "value", value)).strip()  # an error such as #DIV/0! has its text as its value
