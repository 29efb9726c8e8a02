"""Samples made from the points themselves."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from core.base.arrays import Floats, Ints

_VALUES_PER_BATCH = 25_000
_INDEX_BITS = 24  # room for the position of any point


@dataclass(frozen=True, eq=False)
class Drawn:
    """Which rows a sample takes depends only on the seed, its number and n, so it stays the same in a drag."""

    x: Floats
    y: Floats
    seed: int
    low: float
    high: float
    centre: float
    redraw_x: ClassVar[bool]

    @property
    def n(self) -> int:
        return len(self.x)

    @property
    def batch_size(self) -> int:
        return max(1, _VALUES_PER_BATCH // self.n)

    def _bits(self, index: int) -> Ints:
        # Unlike numpy's generators, its bit streams are promised to be the same in every release.
        bits: Ints = np.random.PCG64([self.seed, index]).random_raw((self.batch_size, self.n))
        bits >>= _INDEX_BITS
        return bits

    def _rows(self, index: int) -> Ints:
        raise NotImplementedError

    def rows(self, number: int) -> Ints:
        """For each place in that sample, the point whose y it has."""
        index, row = divmod(number, self.batch_size)
        rows: Ints = self._rows(index)[row]
        return rows

    def sample(self, rows: Ints) -> tuple[Floats, Floats]:
        return self.x.take(rows) if self.redraw_x else self.x, self.y.take(rows)

    def batch(self, index: int) -> tuple[Floats, Floats]:
        x, y = self.sample(self._rows(index))
        return np.atleast_2d(x), y


class Shuffles(Drawn):
    """The same x, with the y dealt out again."""

    redraw_x = False

    def _rows(self, index: int) -> Ints:
        # Each position rides in the low bits of its lot, since sorting values is far quicker than argsort.
        lots: Ints = self._bits(index) << _INDEX_BITS | np.arange(self.n, dtype=np.uint64)
        lots.sort()
        lots &= 2**_INDEX_BITS - 1
        return lots.view(np.int64)


class Bootstraps(Drawn):
    """Whole points, drawn with replacement."""

    redraw_x = True

    def _rows(self, index: int) -> Ints:
        bits = self._bits(index)
        bits *= self.n
        bits >>= 64 - _INDEX_BITS
        return bits.view(np.int64)
