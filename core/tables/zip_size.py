"""Measuring an xlsx or ods workbook in little memory."""

import io
import zipfile
import zlib
from collections.abc import Generator
from functools import lru_cache
from typing import Literal
from xml.parsers import expat

from core.limits import MAX_UNPACKED_BYTES, RefusedError
from core.tables.grid_size import DAMAGED, TOO_LARGE, GridSize
from core.tables.options import Progress

_PIECE = 262_144
_LONGEST_TOKEN = 10_000_000
_LONG_TEXT = 200
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, LookupError, ValueError, RuntimeError, OSError)


def check_zip(data: bytes, progress: Progress) -> Literal["xlsx", "ods"]:
    """Refuses a workbook past the limits, and otherwise says which kind it is."""
    grid = GridSize()
    steps = _measure(data, grid)
    while True:
        # Only the measuring is guarded, so that whatever `progress` raises gets through.
        try:
            done = next(steps)
        except StopIteration as end:
            grid.check(finished=True)
            return "ods" if end.value else "xlsx"
        except _DAMAGE:
            raise RefusedError(DAMAGED) from None
        grid.check(finished=False)
        progress(done)


def _measure(data: bytes, grid: GridSize) -> Generator[float, None, bool]:
    """Yields how much is done, and returns whether the workbook is an ods file."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # Shared strings come first, because the sheets refer to them.
        parts = sorted(archive.infolist(), key=lambda part: "sharedstrings" not in part.filename.lower())
        total = sum(part.file_size for part in parts)
        if total > MAX_UNPACKED_BYTES:
            raise RefusedError(TOO_LARGE)
        names = [part.filename.lower() for part in parts]
        is_ods = "content.xml" in names
        if is_ods == any(name.endswith("workbook.xml") for name in names) or "xl/workbook.bin" in names:
            raise RefusedError(DAMAGED)
        counter = _OdsCounter(grid) if is_ods else _XlsxCounter(grid)
        unpacked = 0
        for part, name in zip(parts, names, strict=True):
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise RefusedError(DAMAGED)
            has_cells = name == "content.xml" if is_ods else name.endswith(".xml")
            parser = counter.new_parser() if has_cells and part.file_size else None
            # The stated size may be false, and zipfile would stop there while calamine reads on.
            stated, part.file_size = part.file_size, part.file_size + _PIECE
            size = 0
            with archive.open(part) as stream:
                while piece := stream.read(_PIECE):
                    size += len(piece)
                    if size > stated:
                        raise RefusedError(DAMAGED)
                    if parser:
                        parser.Parse(piece)
                        if size - parser.CurrentByteIndex > _LONGEST_TOKEN:
                            raise RefusedError(DAMAGED)
                    yield (unpacked + size) / total
            unpacked += size
    return is_ods


@lru_cache(maxsize=1024)
def _local(name: str) -> str:
    return name.rpartition(":")[2]


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


class _XlsxCounter:
    def __init__(self, grid: GridSize) -> None:
        self._grid = grid
        self._row = self._column = 0
        self._strings = 0
        self._string_length = 0
        self._long_strings: dict[str, int] = {}
        self._in_shared_cell = False

    def new_parser(self) -> expat.XMLParserType:
        self._grid.start_sheet()
        self._row = self._column = 0
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        if self._long_strings:
            self._parser.CharacterDataHandler = self._use_string
        return self._parser

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        name = _local(name)
        if name == "c":
            self._in_shared_cell = attributes.get("t") == "s"
            if place := attributes.get("r"):
                letters = place.rstrip("0123456789")
                self._row, self._column = int(place[len(letters) :]), _column_number(letters)
            else:
                self._column += 1
        elif name in ("v", "is") and self._column:
            self._grid.add_cell(self._row, self._column)
        elif name == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif name == "si":
            self._strings += 1
            self._string_length = 0
        elif name == "sst":
            self._parser.CharacterDataHandler = self._define_string
            # calamine reserves room for as many strings as the file announces.
            self._grid.text_bytes += 24 * abs(int(attributes.get("uniqueCount", 0)))

    def _define_string(self, text: str) -> None:
        self._string_length += len(text)
        if self._string_length > _LONG_TEXT:
            self._long_strings[str(self._strings - 1)] = self._string_length

    def _use_string(self, text: str) -> None:
        if self._in_shared_cell:
            self._grid.text_bytes += self._long_strings.get(text, 0)


class _OdsCounter:
    """In an ods file, one element may stand for any number of equal rows, cells or spaces."""

    def __init__(self, grid: GridSize) -> None:
        self._grid = grid
        self._row = self._column = 0
        self._row_repeats = self._repeats = 1

    def new_parser(self) -> expat.XMLParserType:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = lambda text: self._add_text(len(text))
        return parser

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name in ("table:table-cell", "table:covered-table-cell"):
            columns = abs(int(attributes.get("table:number-columns-repeated", 1)))
            self._column += columns
            self._repeats = 1
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                self._repeats = columns * self._row_repeats
                self._grid.add_cell(self._row, self._column)
                self._add_text(len(attributes.get("office:string-value", "") + attributes.get("table:formula", "")))
        elif name == "table:table-row":
            self._row_repeats = abs(int(attributes.get("table:number-rows-repeated", 1)))
            self._row, self._column = self._row + self._row_repeats, 0
        elif name == "text:s":
            self._add_text(abs(int(attributes.get("text:c", 1))))
        elif name == "table:table":
            self._grid.start_sheet()
            self._row = 0

    def _add_text(self, length: int) -> None:
        self._grid.text_bytes += length * self._repeats
