"""Condensing a large scene into few rows.

Each group in each block is condensed first, then each group, and then all the groups. An edit redoes only what it
touched.
"""

import threading
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple, cast

import numpy as np

from core.base.arrays import Flags
from core.base.lazy import cached_property
from core.document.points import Block
from core.fitting.rows import Rows

FEW = 500
"""Up to this many rows are quicker to fit than to condense."""
QUICK = 400_000
"""The amount of `work` that takes a few frames."""
_MOST_KEPT = 400
_lock = threading.Lock()  # Threads that want the same rows then share the work.


class Piece(NamedTuple):
    """Some points' condensed rows, with a name by which they are cached."""

    name: bytes
    """A digest of the points, by which those that an edit left alone are known again."""
    rows: Rows


_merged: dict[bytes, tuple[int, Piece]] = {}


def work(rows: int, degree: int) -> int:
    """Returns the cost of condensing that many rows, including the fixed cost of starting."""
    return (rows + 2 * FEW) * (degree + 3) if rows > FEW else 0


def condense_if_large(rows: Rows, degree: int) -> Rows:
    """Condenses the rows if there are enough to make that worthwhile."""
    return rows.condensed(degree) if len(rows.x) > FEW else rows


def rows_by_group(block: Block, wanted: Flags) -> dict[int, Rows]:
    groups, x, y = block.group[wanted], block.x[wanted], block.y[wanted]
    counts = np.bincount(groups)
    present, ends = np.flatnonzero(counts).tolist(), [0, *counts.cumsum().tolist()]
    if len(present) > 1:
        order = groups.argsort(kind="stable")
        x, y = x[order], y[order]
    return {each: Rows.of(x[ends[each] : ends[each + 1]], y[ends[each] : ends[each + 1]]) for each in present}


def is_condensed(block: Block, degree: int) -> bool:
    return cast(int, block.memo.get("degree", -1)) >= degree


def pieces_of(block: Block, degree: int) -> dict[int, Piece]:
    """Returns each group's included points in the block, condensed and cached."""
    if not is_condensed(block, degree):
        with _lock:
            if not is_condensed(block, degree):
                pieces = {
                    group: Piece(_digest(rows.x.tobytes(), rows.y.tobytes()), condense_if_large(rows, degree))
                    for group, rows in rows_by_group(block, block.included).items()
                }
                block.memo.update(pieces=pieces, degree=degree)
    return cast(dict[int, Piece], block.memo["pieces"])


def _digest(*parts: bytes) -> bytes:
    return blake2b(b"".join(parts), digest_size=16).digest()


class Merger:
    """The merging of several pieces into one. Its cost can be asked for first, and a large result is cached."""

    def __init__(self, pieces: Sequence[Piece], degree: int) -> None:
        self._pieces, self._degree = pieces, degree
        self._name = _digest(*[piece.name for piece in pieces])

    @cached_property
    def _size(self) -> int:
        return sum(len(piece.rows.x) for piece in self._pieces)

    @property
    def _known(self) -> Piece | None:
        degree, piece = _merged.get(self._name, (-1, None))
        return piece if degree >= self._degree else None

    @property
    def work(self) -> int:
        return 0 if self._known else work(self._size, self._degree)

    def merged(self) -> Piece:
        if known := self._known:
            return known
        if self._size <= FEW:
            return Piece(self._name, self._joined())
        with _lock:
            piece = self._known or Piece(self._name, self._joined().condensed(self._degree))
            if not self._known:
                _merged[self._name] = self._degree, piece
            if len(_merged) > _MOST_KEPT:
                del _merged[next(iter(_merged))]
            return piece

    def _joined(self) -> Rows:
        return Rows.joined([piece.rows for piece in self._pieces])
