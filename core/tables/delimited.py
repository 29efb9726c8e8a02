"""Rows from text, a chunk at a time, so that only the file's bytes stay in memory."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TextIO

import numpy as np
from numpy.typing import NDArray

from core.limits import MAX_VALUE, RefusedError
from core.tables.cells import Cell, Row
from core.tables.options import Progress
from core.tables.source import MAX_COLUMNS, PlainFormat, PlainRows

SPACE = " "
WIDE_GAP = "  "
"""Columns at least two spaces apart, whose cells may hold single spaces."""

MAX_LINE = 1_000_000
_FIRST_CHUNK = 1024  # small, since often only the first rows are wanted
_CHUNK = 32_768
_CELL_PATTERNS = {
    # A time stays with its date, and a unit in brackets with its name.
    SPACE: re.compile(r'"([^"]*)"(?!\S)|(\S+(?: \d\d?:\d\d\S*(?: [AP]M\b)?| [(\[][^\d\s][^\s)\]]{0,20}[)\]])?)'),
    WIDE_GAP: re.compile(r'"([^"]*)"(?!\S)|([^ \t]+(?: [^ \t]+)*)'),
}


@dataclass(frozen=True)
class DelimitedText:
    data: bytes
    """The text as UTF-8."""
    separator: str

    def batches(
        self, first_line: int, progress: Progress, plain: PlainFormat | None = None
    ) -> Iterator[list[Row] | PlainRows]:
        raw = io.BytesIO(self.data)
        with io.TextIOWrapper(raw, "utf-8") as stream:
            for _ in range(first_line - 1):
                _read_line(stream)
            line, size = first_line, _FIRST_CHUNK
            while chunk := stream.read(size):
                size = min(2 * size, _CHUNK)
                progress(raw.tell() / len(self.data))
                chunk += _read_line(stream)
                if not chunk.strip("\n " + self.separator):
                    line += chunk.count("\n")
                    continue
                lines = chunk.removeprefix("\ufeff").removesuffix("\n").split("\n")
                records = None if plain is None else self._as_records(chunk, lines, plain)
                yield self._as_rows(lines, line, stream) if records is None else PlainRows(line, records)
                line += len(lines)

    def _as_records(self, chunk: str, lines: list[str], plain: PlainFormat) -> NDArray[np.void] | None:
        """None unless every line is one full row with nothing in it to skip, refuse or think about."""
        aligned = self.separator in _CELL_PATTERNS
        if "#" in chunk or chunk.isspace() or lines[-1].count('"') % 2 or ("/" in chunk and "//" in chunk):
            return None
        if '"' in chunk and (aligned or ' "' in chunk):
            return None
        if (plain.decimal_mark is None and "." in chunk) or plain.decimal_mark == self.separator:
            return None
        if plain.decimal_mark == ",":
            lines = _marks_swapped("\n".join(lines)).split("\n")
        try:
            delimiter = None if aligned else self.separator
            records = np.loadtxt(lines, plain.record, comments=None, delimiter=delimiter, quotechar='"', ndmin=1)
        except ValueError:
            return None
        for name in plain.record.names or ():
            column = records[name]
            if column.dtype.kind == "f" and not np.abs(column).max() <= MAX_VALUE:
                return None
            if column.dtype.kind == "O" and plain.decimal_mark == ",":
                column[:] = list(map(_marks_swapped, column))
        return records if len(records) == len(lines) else None

    def _as_rows(self, lines: list[str], first_line: int, stream: TextIO) -> list[Row]:
        """Where a quoted cell runs past the last line, `lines` grows from the stream until it ends."""
        rows = []
        pattern = _CELL_PATTERNS.get(self.separator)
        index, count = 0, len(lines)
        while index < count:
            text, used = lines[index], 1
            if pattern:
                parts = [inside or bare for inside, bare in pattern.findall(text)]
            elif '"' not in text or text.startswith(("# ", "//")):
                parts = text.split(self.separator)
            else:
                parts, used = self._quoted_row(lines, index, first_line + index, stream)
            if len(parts) > MAX_COLUMNS:
                raise RefusedError(f"Line {first_line + index} has more than {MAX_COLUMNS:,} columns.")
            cells: list[Cell] = [part.strip().strip("\0\x1a") for part in parts]
            if any(cells):
                rows.append(Row(first_line + index, cells))
            index += used
        return rows

    def _quoted_row(self, lines: list[str], start: int, line: int, stream: TextIO) -> tuple[list[str], int]:
        def following() -> Iterator[str]:
            index = start
            while index < len(lines):
                yield lines[index] + "\n"
                index += 1
                if index == len(lines) and (more := _read_line(stream)):
                    lines.append(more.removesuffix("\n"))
            yield ""  # makes a quote still open at the end count as running over

        try:
            reader = csv.reader(following(), delimiter=self.separator, skipinitialspace=True)
            parts = next(reader)
            if reader.line_num > 1:
                # A stray quote would swallow the rows after it, so a cell over several lines must be well formed.
                next(csv.reader(following(), delimiter=self.separator, skipinitialspace=True, strict=True))
        except csv.Error:
            raise RefusedError(f"Line {line} opens a quote that is not closed, or a cell that is too long.") from None
        if any(part.startswith("\n") and part.endswith(self.separator) for part in parts):
            raise RefusedError(f"Line {line} opens a quote that takes in the next row. Write out any ditto marks.")
        return parts, reader.line_num


def _marks_swapped(text: str) -> str:
    # Text never holds a carriage return here, so one can stand in. This is far quicker than str.translate.
    return text.replace(",", "\r").replace(".", ",").replace("\r", ".")


def _read_line(stream: TextIO) -> str:
    line = stream.readline(MAX_LINE + 1)
    if len(line) > MAX_LINE:
        raise RefusedError(f"The file has a line of more than {MAX_LINE:,} characters.")
    return line
