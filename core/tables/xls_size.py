"""Measuring an xls workbook, whose records lie in the sectors of a compound file."""

import struct
from collections.abc import Iterator

import numpy as np

from core.limits import RefusedError
from core.tables.grid_size import DAMAGED, GridSize
from core.tables.options import Progress

_FIRST_MARKER = 0xFFFFFFFA  # sector numbers from here on end a chain
_ENTRY_BYTES = 128
_MINI_SECTOR = 64
_MINI_STREAM_BELOW = 4096
_BEGIN, _DIMENSIONS, _SHARED_STRINGS, _MANY_NUMBERS, _PASSWORD = 0x0809, 0x0200, 0x00FC, 0x00BD, 0x002F
_CELL_RECORDS = {0x0006, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E, _MANY_NUMBERS}
_RECORDS_PER_REPORT = 20_000


def check_xls(data: bytes, progress: Progress) -> None:
    grid = GridSize()
    try:
        stream = _workbook_stream(data)
    except (struct.error, LookupError, ValueError):
        raise RefusedError(DAMAGED) from None
    for count, (offset, kind, body) in enumerate(_records(stream)):
        if count % _RECORDS_PER_REPORT == 0:
            progress(offset / len(stream))
        if kind == _PASSWORD:
            return  # the rest is encrypted, and calamine will say so
        if kind == _BEGIN:
            grid.start_sheet()
        elif kind in _CELL_RECORDS and len(body) >= 6:
            row, column = struct.unpack_from("<HH", body)
            for extra in range(len(body) // 6 - 1 if kind == _MANY_NUMBERS else 1):
                grid.add_cell(row + 1, column + 1 + extra)
        elif kind == _DIMENSIONS and len(body) in (10, 14):
            # calamine reserves room for what this record and the next kind announce.
            top, bottom, left, right = struct.unpack_from("<IIHH" if len(body) == 14 else "<HHHH", body)
            if bottom > 65_536 or right > 257 or (bottom and right and (top >= bottom or left >= right)):
                raise RefusedError(DAMAGED)
        elif kind == _SHARED_STRINGS and int.from_bytes(body[4:8], "little") > len(stream):
            raise RefusedError(DAMAGED)
    grid.check(finished=True)


def _records(stream: bytes) -> Iterator[tuple[int, int, bytes]]:
    offset = 0
    while offset + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, offset)
        yield offset, kind, stream[offset + 4 : offset + 4 + size]
        offset += 4 + size


def _workbook_stream(data: bytes) -> bytes:
    (shift,) = struct.unpack_from("<H", data, 30)
    table_count, directory_start, _, _, mini_start, mini_count, more, more_count = struct.unpack_from("<8I", data, 44)
    (directory_count,) = struct.unpack_from("<I", data, 40)
    if shift not in (9, 12) or max(table_count, directory_count, mini_count, more_count) << shift > len(data):
        raise ValueError("header")
    size = 1 << shift
    sectors = data[size:]
    table_sectors = _numbers(data[76:512])
    for _ in range(more_count):
        *listed, more = _numbers(_sector(sectors, more, size))
        table_sectors += listed
    if more < _FIRST_MARKER or len(table_sectors) > len(data) // size + size:
        raise ValueError("allocation table")
    table = _numbers(b"".join(_sector(sectors, number, size) for number in table_sectors if number < _FIRST_MARKER))

    directory = _chain(sectors, table, directory_start, size)
    entries = [directory[start : start + _ENTRY_BYTES] for start in range(0, len(directory), _ENTRY_BYTES)]
    places = {
        e[:64].decode("utf-16-le", "replace").partition("\0")[0]: struct.unpack_from("<II", e, 116) for e in entries
    }
    if "EncryptedPackage" in places:
        return b""  # an xlsx file with a password
    start, length = places.get("Workbook") or places["Book"]
    root_start, root_length = struct.unpack_from("<II", entries[0], 116)
    if max(length, root_length) > len(data):
        raise ValueError("stream size")
    mini_sectors = _chain(sectors, table, root_start, size)
    mini_table = _numbers(_chain(sectors, table, mini_start, size)) if mini_count else []
    if length < _MINI_STREAM_BELOW:
        return _chain(mini_sectors, mini_table, start, _MINI_SECTOR)[:length]
    return _chain(sectors, table, start, size)[:length]


def _numbers(data: bytes) -> list[int]:
    numbers: list[int] = np.frombuffer(data, "<u4").tolist()
    return numbers


def _sector(sectors: bytes, number: int, size: int) -> bytes:
    if number * size >= len(sectors):
        raise ValueError("sector outside the file")
    return sectors[number * size : (number + 1) * size]


def _chain(sectors: bytes, table: list[int], number: int, size: int) -> bytes:
    pieces: list[bytes] = []
    while number < _FIRST_MARKER:
        if len(pieces) * size > len(sectors):
            raise ValueError("the chain loops")
        pieces.append(_sector(sectors, number, size))
        number = table[number]
    return b"".join(pieces)
