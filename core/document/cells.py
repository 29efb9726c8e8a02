"""A column's values, kept in chunks so that an edit copies only what it touches."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from core.base.arrays import Floats, Ints
from core.document.words import differ

CHUNK_ROWS = 16_384
_EMPTY: Floats = np.empty(0)


def _by_chunk(ids: Ints) -> Iterator[tuple[int, Ints, slice]]:
    """Yields the index of each chunk that holds some of the rising ids, their places in it, and their slice."""
    if len(ids):
        first, last = int(ids[0]) // CHUNK_ROWS, int(ids[-1]) // CHUNK_ROWS
        cuts = ids.searchsorted(np.arange(first, last + 2, dtype=ids.dtype) * CHUNK_ROWS).tolist()
        for index, low, high in zip(range(first, last + 1), cuts, cuts[1:], strict=False):
            if low < high:
                yield index, ids[low:high] - index * CHUNK_ROWS, slice(low, high)


def padded(chunk: Floats, length: int) -> Floats:
    """Returns the chunk at that length, cut short or filled with blanks."""
    return chunk[:length] if len(chunk) >= length else np.append(chunk, np.full(length - len(chunk), np.nan))


class Cells:
    """An immutable column of values, which is equal only to itself.

    A row's id is its position. A NaN is blank, and so is every cell past a chunk's end.
    """

    def __init__(self, chunks: Iterable[Floats] = ()) -> None:
        self.chunks = tuple(chunks)
        for chunk in self.chunks:
            chunk.flags.writeable = False

    @staticmethod
    def of(values: ArrayLike) -> "Cells":
        whole = np.asarray(values, np.float64).ravel()
        return Cells(whole[start : start + CHUNK_ROWS].copy() for start in range(0, len(whole), CHUNK_ROWS))

    def chunk(self, index: int) -> Floats:
        return self.chunks[index] if index < len(self.chunks) else _EMPTY

    def at(self, row_id: int) -> float:
        chunk, place = self.chunk(row_id // CHUNK_ROWS), row_id % CHUNK_ROWS
        return float(chunk[place]) if place < len(chunk) else np.nan

    def take(self, ids: Ints) -> Floats:
        """Returns the values at those rising ids."""
        values = np.empty(len(ids))
        for index, places, among in _by_chunk(ids):
            values[among] = padded(self.chunk(index), int(places[-1]) + 1)[places]
        return values

    def written(self, ids: Ints, values: ArrayLike) -> "Cells":
        """Returns the cells with one value written to all of those rising ids, or one to each.

        If nothing changes, it returns this same object.
        """
        spread, chunks, changed = np.broadcast_to(values, len(ids)), list(self.chunks), False
        for index, places, among in _by_chunk(ids):
            old = self.chunk(index)
            new = padded(old, max(len(old), int(places[-1]) + 1))
            if differ(new[places], spread[among]).any():
                chunks += [_EMPTY] * (index + 1 - len(chunks))
                chunks[index], changed = new.copy(), True
                chunks[index][places] = spread[among]
        return Cells(chunks) if changed else self

    def differing(self, other: "Cells") -> Ints:
        """Returns the ids at which the two differ. Chunks that they share are skipped."""
        found = [np.empty(0, np.int32)]
        for index in range(max(len(self.chunks), len(other.chunks))):
            if (ours := self.chunk(index)) is not (theirs := other.chunk(index)):
                ours, theirs = (padded(each, max(len(ours), len(theirs))) for each in (ours, theirs))
                places = np.flatnonzero(differ(ours, theirs))
                found.append((places + index * CHUNK_ROWS).astype(np.int32))
        return np.concatenate(found)

    @property
    def filled(self) -> Ints:
        """The ids that are not blank."""
        return self.differing(NO_CELLS)


class Labels:
    """The different texts of a column, whose cells are places among them. It is equal only to itself."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self.texts = tuple(texts)


NO_CELLS, NO_LABELS = Cells(), Labels()
