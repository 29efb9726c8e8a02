"""Samples made from the points themselves."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from core.base.arrays import Floats, Ints

_VALUES_PER_BATCH = 50_000
_INDEX_BITS = 24  # This is room for the position of any point.


@dataclass(frozen=True, eq=False)
class PointSampler:
    """A source of samples that are drawn from the points.

    The rows that a sample takes depend only on the seed, the sample's number and n, so they stay the same in a drag.
    """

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

    def _bits(self, index: int, count: int) -> NDArray[np.uint64]:
        # Unlike numpy's generators, its bit streams are promised to be the same in every release.
        return np.random.PCG64([self.seed, index]).random_raw(count)

    def _rows(self, index: int) -> Ints:
        """Returns the rows that each sample of that batch takes, one sample per row. A subclass must override it."""
        raise NotImplementedError

    def rows(self, number: int) -> Ints:
        """Returns, for each place in that sample, the point whose y it has."""
        index, row = divmod(number, self.batch_size)
        rows: Ints = self._rows(index)[row]
        return rows

    def sample(self, rows: Ints) -> tuple[Floats, Floats]:
        return self.x.take(rows) if self.redraw_x else self.x, self.y.take(rows)

    def batch(self, index: int) -> tuple[Floats, Floats]:
        x, y = self.sample(self._rows(index))
        return np.atleast_2d(x), y


class Shuffles(PointSampler):
    """Samples that keep the same x, with the y in a random order."""

    redraw_x = False

    def _rows(self, index: int) -> Ints:
        # Each position is stored in the low bits of its random key, since sorting is far quicker than argsort.
        keys = self._bits(index, self.batch_size * self.n).reshape(-1, self.n)
        keys <<= _INDEX_BITS
        keys |= np.arange(self.n, dtype=np.uint64)
        keys.sort()
        keys &= 2**_INDEX_BITS - 1
        return keys.view(np.int64)


class Bootstraps(PointSampler):
    """Samples of whole points, drawn with replacement."""

    redraw_x = True

    def _rows(self, index: int) -> Ints:
        count = self.batch_size * self.n
        rows = self._bits(index, (count + 1) // 2).view(np.uint32)[:count] * np.int64(self.n)
        rows >>= 32
        return rows.reshape(-1, self.n)

    def counts(self, index: int) -> Floats:
        places = self._rows(index)
        places += np.arange(0, places.size, self.n)[:, None]
        return np.bincount(places.ravel(), minlength=places.size).reshape(places.shape).astype(np.float64)
