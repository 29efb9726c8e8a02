"""Rows from text, a chunk at a time."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import BinaryIO

from core.base.language import show_count, tr
from core.base.limits import RefusedError
from core.base.progress import Progress
from core.tables.parsing.cells import SourceCell, SourceRow, stripped
from core.tables.rows.aligned import CELL_PATTERNS, CharacterRange, cells_of
from core.tables.rows.source import MAX_COLUMNS, RowBatch
from core.tables.rows.splitting import split_evenly

MAX_LINE = 1_000_000
_SAMPLE_CHUNK = 1024
_CHUNK_A_COLUMN = 4096  # numpy needs some hundreds of rows at once to be quick
_SMALLEST_CHUNK, _LARGEST_CHUNK = 262_144, 4_000_000
_PIECES = 8
_TOO_LONG = tr("The file has a line of more than {limit} characters.", limit=show_count(MAX_LINE))


@dataclass(frozen=True)
class DelimitedText:
    data: bytes
    """The text as UTF-8, with a plain line feed after each line."""
    separator: str
    spans: tuple[CharacterRange, ...] = ()
    """Where the columns of aligned text stand, if they line up."""

    def rows(self) -> Iterator[SourceRow]:
        stream, line = io.BytesIO(self.data), 1
        while chunk := _read_chunk(stream, _SAMPLE_CHUNK):
            rows, line = self._as_rows(chunk, line, stream)
            yield from rows

    def blocks(self, first_line: int, width: int, wanted: Sequence[int], progress: Progress) -> Iterator[RowBatch]:
        stream, line, separator = io.BytesIO(self.data), first_line, self.separator.encode()
        for _ in range(first_line - 1):
            stream.readline()
        size = usual = min(max(_CHUNK_A_COLUMN * len(wanted), _SMALLEST_CHUNK), _LARGEST_CHUNK)
        while chunk := _read_chunk(stream, size):
            progress((stream.tell() - len(chunk)) / len(self.data))
            if len(separator) == 1 and (block := split_evenly(chunk, line, separator, width, wanted, self.spans)):
                line, size = line + chunk.count(b"\n"), min(2 * size, usual)
            elif size > usual // _PIECES:
                # One odd line should slow down only its neighbours.
                stream.seek(-len(chunk), io.SEEK_CUR)
                size = usual // _PIECES
                continue
            else:
                rows, line = self._as_rows(chunk, line, stream)
                block = RowBatch.of(
                    [row.line for row in rows],
                    [row.cells for row in rows],
                    width,
                    wanted,
                    self.separator in CELL_PATTERNS,
                )
            yield block

    def _as_rows(self, chunk: bytes, first_line: int, stream: BinaryIO) -> tuple[list[SourceRow], int]:
        """Returns the chunk's rows and the next line's number.

        A quoted cell that runs past the chunk is read on from the stream.
        """
        if not chunk.strip(b"\n " + self.separator.encode()):
            return [], first_line + chunk.count(b"\n")
        lines = chunk.decode().split("\n")[:-1]
        if max(map(len, lines)) > MAX_LINE:
            raise RefusedError(_TOO_LONG)
        rows = []
        index, count = 0, len(lines)
        while index < count:
            text, used = lines[index], 1
            if self.separator in CELL_PATTERNS:
                parts = cells_of(text, self.separator, self.spans)
            elif '"' not in text or text.startswith(("# ", "//")):
                parts = text.split(self.separator)
            else:
                parts, used = self._quoted_row(lines, index, first_line + index, stream)
            if len(parts) > MAX_COLUMNS:
                raise RefusedError(
                    tr(
                        "Line {line} has more than {limit} columns.",
                        line=first_line + index,
                        limit=show_count(MAX_COLUMNS),
                    )
                )
            cells: list[SourceCell] = list(map(stripped, parts))
            if any(cells):
                rows.append(SourceRow(first_line + index, cells, text.startswith('"')))
            index += used
        return rows, first_line + len(lines)

    def _quoted_row(self, lines: list[str], start: int, line: int, stream: BinaryIO) -> tuple[list[str], int]:
        def following() -> Iterator[str]:
            index = start
            while index < len(lines):
                yield lines[index] + "\n"
                index += 1
                if index == len(lines) and (more := _read_chunk(stream, 0)):
                    lines.append(more.decode().removesuffix("\n"))
            yield ""  # This makes a quote that is still open at the end count as running over.

        try:
            reader = csv.reader(following(), delimiter=self.separator, skipinitialspace=True)
            parts = next(reader)
            if reader.line_num > 1:
                # A stray quote would swallow the rows after it, so a cell over several lines must be well formed.
                next(csv.reader(following(), delimiter=self.separator, skipinitialspace=True, strict=True))
        except csv.Error:
            raise RefusedError(
                tr("Line {line} opens a quote that is not closed, or a cell that is too long.", line=line)
            ) from None
        if any(part.startswith("\n") and part.endswith(self.separator) for part in parts):
            raise RefusedError(
                tr("Line {line} opens a quote that takes in the next row. Write out any ditto marks.", line=line)
            )
        return parts, reader.line_num


def _read_chunk(stream: BinaryIO, size: int) -> bytes:
    """Reads `size` bytes and then on to the end of the line."""
    chunk = stream.read(size) + stream.readline(4 * MAX_LINE + 1)  # a character takes up to four bytes
    if chunk and not chunk.endswith(b"\n"):
        raise RefusedError(_TOO_LONG)
    return chunk
