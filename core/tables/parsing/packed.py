"""A column's cells in numpy arrays, which take a tenth of the memory of Python's strings and can be read in bulk."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.arrays import Flags, Floats, Ints
from core.tables.parsing.cells import SourceCell, stripped

Texts = NDArray[np.bytes_]

LONGEST_PACKED = 40
_CUT = b"\xff"  # UTF-8 never uses this byte.
_MASKS = np.array([b"\xff" * size for size in range(LONGEST_PACKED + 1)])
_FIRST_ROWS = 2_000
_KEPT_OF_LONG = 2  # Two bytes are enough to show a comment mark.


@dataclass(frozen=True, eq=False)
class PackedCells:
    texts: Texts
    """The cells as UTF-8. One long text would widen them all, so it is cut short here and kept whole in `long`."""
    long: dict[int, bytes] = field(default_factory=dict)
    stored: Floats | None = None
    """A workbook's numbers, and NaN for its other cells."""

    @staticmethod
    def of(cells: Sequence[SourceCell]) -> "PackedCells":
        kinds = set(map(type, cells))
        if kinds == {float}:
            return PackedCells(np.zeros(len(cells), "S1"), stored=np.array(cells))
        texts = [cell.encode() if isinstance(cell, str) else b"" for cell in cells]
        long = {row: text for row, text in enumerate(texts) if len(text) > LONGEST_PACKED}
        for row, text in long.items():
            texts[row] = text[:_KEPT_OF_LONG] + _CUT
        stored = np.array([math.nan if isinstance(cell, str) else cell for cell in cells]) if float in kinds else None
        return PackedCells(np.array(texts, np.bytes_), long, stored)

    @staticmethod
    def cut_from(data: bytes, starts: Ints, sizes: Ints) -> "PackedCells":
        """Returns the cells at these offsets. `data` must run on for LONGEST_PACKED bytes past the last cell."""
        rows = np.flatnonzero(sizes > LONGEST_PACKED)
        spans = zip(rows.tolist(), starts[rows].tolist(), sizes[rows].tolist(), strict=True)
        long = {row: data[start : start + size] for row, start, size in spans}
        sizes = np.where(sizes > LONGEST_PACKED, _KEPT_OF_LONG + 1, sizes) if long else sizes
        width = int(sizes.max(initial=1))
        from_each_byte: Texts = np.ndarray(len(data) - width, f"S{width}", data, strides=(1,))
        texts = from_each_byte[starts]
        codes = texts.view(np.uint8)
        codes &= _MASKS.astype(texts.dtype).take(sizes).view(np.uint8)
        codes[rows * width + _KEPT_OF_LONG] = _CUT[0]
        return PackedCells(texts, long)

    @staticmethod
    def joined(pieces: dict[int, "PackedCells"], count: int) -> "PackedCells":
        """Joins pieces that are keyed by their first row. Rows that no piece covers are blank."""
        texts = np.zeros(count, f"S{max((piece.texts.itemsize for piece in pieces.values()), default=1)}")
        stored = np.full(count, np.nan) if any(piece.stored is not None for piece in pieces.values()) else None
        long: dict[int, bytes] = {}
        for first, piece in pieces.items():
            rows = slice(first, first + len(piece.texts))
            texts[rows] = piece.texts
            long |= {first + row: text for row, text in piece.long.items()}
            if stored is not None and piece.stored is not None:
                stored[rows] = piece.stored
        return PackedCells(texts, long, stored)

    def __getitem__(self, row: int) -> SourceCell:
        if self.stored is not None and not math.isnan(self.stored[row]):
            return float(self.stored[row])
        return stripped((self.long.get(row) or self.texts[row]).decode())

    @property
    def first_bytes(self) -> NDArray[np.uint8]:
        return self.texts.view(np.uint8)[:: self.texts.itemsize]

    @property
    def filled(self) -> Flags:
        filled: Flags = self.first_bytes != 0
        return filled if self.stored is None else filled | ~np.isnan(self.stored)

    def distinct(self, rows: Ints) -> tuple[list[SourceCell], Ints]:
        """Returns these rows' distinct cells in order of first appearance, and each row's index among them."""
        texts = self.texts[rows]
        if not self.long and self.stored is None and len(rows) > _FIRST_ROWS and (few := _few_texts(texts)):
            return [stripped(text.decode()) for text in few[0].tolist()], few[1]
        items: list[Any] = texts.tolist()
        if self.long:
            items = [self.long.get(row, item) for row, item in zip(rows.tolist(), items, strict=True)]
        if self.stored is not None:
            items = [item if math.isnan(n) else n for n, item in zip(self.stored[rows].tolist(), items, strict=True)]
        found, places = numbered(items)
        return [stripped(item.decode()) if isinstance(item, bytes) else item for item in found], places


def _few_texts(texts: Texts) -> tuple[Texts, Ints] | None:
    """Does as `numbered` does but faster, or returns None unless the first rows hold all of a few distinct texts.

    They mostly do in a column of groups.
    """
    rising, firsts = np.unique(texts[:_FIRST_ROWS], return_index=True)
    if len(rising) > _FIRST_ROWS // 4:
        return None
    places, order = rising.searchsorted(texts).clip(max=len(rising) - 1), firsts.argsort()
    return (rising[order], order.argsort()[places]) if (rising[places] == texts).all() else None


def numbered(items: Sequence[Any]) -> tuple[list[Any], Ints]:
    """Returns the distinct items, and the index of each item among them."""
    found = list(dict.fromkeys(items))
    if len(found) == len(items):
        return found, np.arange(len(found))
    places = {item: place for place, item in enumerate(found)}
    return found, np.fromiter(map(places.__getitem__, items), np.intp, len(items))
