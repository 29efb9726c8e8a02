"""The input to a fit: weighted rows, a few of which can stand in for very many points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from core.base.arrays import Flags, Floats, Ints, norm
from core.base.lazy import cached_property
from core.fitting.basis import arnoldi

DWARFED = 1e-4
"""A y below this share of the largest loses more than 4 of its 16 digits to sums that hold both."""
_SMALLEST_STEP = 1e-2
"""A basis vector errs by ε over its step. Evenly spread x take steps near 1/4 of their range, so this is met only
at a gap, and keeps a stand-in within 100 ε: the fit that reads it may magnify that much further."""
_DECISIVE = 1 - 1e-5
"""The leverage above which a point stays a row of its own.

Leverage only falls as other blocks join, so this keeps every point that can pass `influence.NEARLY_PINNED` (1 − h below
1e-6), with a factor of 10 to spare.
"""
_LIGHTEST_ROOT = 0.1
"""A stand-in's y is divided by the root of its count, so this lets its rounding error grow tenfold at most."""
_WORTH_CONDENSING = 4
"""The rows per coefficient above which condensing pays. With fewer, a split or two would undo the gain."""


class Extent(NamedTuple):
    low: float
    high: float
    whole_numbers: bool

    @property
    def exact(self) -> bool:
        """Whether rounding has moved no x against the others. A double holds every whole number below 2⁵³."""
        return self.high == self.low or (self.whole_numbers and max(-self.low, self.high) < 2**53)


@dataclass(frozen=True, eq=False)
class Rows:
    """Rows of x and y, each with the number of points that it counts for. A real point has a count of 1."""

    x: Floats
    y: Floats
    count: Floats
    x_remainder: Floats
    """The part of each x that rounding lost. It matters for a stand-in row when x is far from zero."""
    n: int
    """How many points the rows stand for."""
    root_rss_inside: float = 0.0
    """√RSS of those points about the rows, which no curve can recover."""
    extent: Extent | None = None
    """The extent of the points' x, which cannot be read from stand-in rows."""
    memo: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @staticmethod
    def of(x: Floats, y: Floats) -> "Rows":
        return Rows(x, y, np.ones(len(x)), np.zeros(len(x)), len(x))

    @staticmethod
    def joined(parts: Sequence["Rows"]) -> "Rows":
        filled = [part for part in parts if part.n]
        if len(filled) < 2:
            return filled[0] if filled else Rows.of(np.empty(0), np.empty(0))
        x, y, count, x_remainder = map(
            np.concatenate, zip(*((p.x, p.y, p.count, p.x_remainder) for p in filled), strict=True)
        )
        lows, highs, whole = zip(*(part.x_extent for part in filled), strict=True)
        root_rss_inside = math.hypot(*(part.root_rss_inside for part in filled))
        return Rows(
            x,
            y,
            count,
            x_remainder,
            sum(part.n for part in filled),
            root_rss_inside,
            Extent(min(lows), max(highs), all(whole)),
        )

    @cached_property
    def x_extent(self) -> Extent:
        x = self.x
        if self.extent or len(x) > 1:
            return self.extent or Extent(float(x.min()), float(x.max()), bool((x == np.rint(x)).all()))
        return Extent(only := x.item(), only, only.is_integer())

    @property
    def reach(self) -> tuple[float, float]:
        return self.x_extent[:2]

    @property
    def real_x(self) -> Floats:
        """The x of the rows that are real points and not stand-ins."""
        return self.x if len(self.x) == self.n else self.x[self.count == 1]

    @cached_property
    def dwarfed(self) -> Flags | None:
        """The rows whose y is tiny beside the largest.

        It is None if they hold under a quarter of the points, since a line that passes through 0 explains a few.
        """
        size = np.abs(self.y)
        small: Flags = size < DWARFED * size.max()
        return small if 4 * (self.count @ small) >= self.n else None

    def take(self, which: Flags | Ints) -> "Rows":
        count = self.count[which]
        return Rows(self.x[which], self.y[which], count, self.x_remainder[which], round(count.sum()))

    def shifted(self, dx: float, dy: float) -> "Rows":
        x = self.x + dx
        # A real point rounds as it moves; a stand-in must not.
        x_remainder = np.where(self.count == 1, self.x_remainder, self.x_remainder + ((self.x - x) + dx))
        low, high, whole = self.x_extent if self.n else (0.0, 0.0, True)
        extent = Extent(float(low + dx), float(high + dx), whole and dx == round(dx))
        return replace(self, x=x, y=self.y + dy, x_remainder=x_remainder, extent=extent)

    def condensed(self, degree: int) -> "Rows":
        """Returns fewer rows that give the same fit, RSS and leverages at every degree up to this one."""
        if len(self.x) <= _WORTH_CONDENSING * (degree + 1):
            return self
        done, waiting = [], [self]
        while waiting:
            piece = waiting.pop()
            if len(piece.x) <= degree + 1:
                done.append(piece)
            elif isinstance(found := _gauss_rows(piece, degree + 1), Rows):
                done.append(found)
            else:
                waiting += [piece.take(found), piece.take(~found)]
        whole = Rows.joined(done)
        return replace(
            whole,
            n=self.n,
            root_rss_inside=math.hypot(self.root_rss_inside, whole.root_rss_inside),
            extent=self.x_extent,
        )


def _gauss_rows(rows: Rows, size: int) -> Rows | Flags:
    """Returns the Gauss quadrature rule of the rows' x, which sums polynomials up to degree 2·size − 1 as they do.

    Where a gap or a far point would cost digits, it returns the rows to split off instead.
    """
    low, high = float(rows.x.min()), float(rows.x.max())
    centre, scale = low + (high - low) / 2, high - low
    if scale == 0:
        size, scale = 1, 1.0
    elif (dwarfed := rows.dwarfed) is not None:
        return dwarfed
    u = ((rows.x - centre) + rows.x_remainder) / scale
    root_count = np.sqrt(rows.count)
    basis, recurrence = arnoldi(u, root_count, size)
    lower_half = rows.x <= min(centre, np.nextafter(high, low))
    if recurrence.diagonal()[1:].min(initial=1.0) < _SMALLEST_STEP:
        return lower_half
    # A point with leverage near 1 stays a row of its own, so that a refit can leave it out.
    decisive: Flags = np.einsum("ij,ij->j", basis, basis) > _DECISIVE * rows.count
    if decisive.any():
        return lower_half if decisive.all() else decisive
    nodes, vectors = np.linalg.eigh((basis * u) @ basis.T)
    node_roots = recurrence[0, 0] * vectors[0]
    if np.abs(node_roots).min() < _LIGHTEST_ROOT:
        return lower_half
    level = float(rows.y[0] + np.average(rows.y - rows.y[0], weights=rows.count))
    target = root_count * (rows.y - level)
    effects = basis @ target
    x = centre + nodes * scale
    y = level + (effects @ vectors) / node_roots
    return Rows(x, y, node_roots**2, (centre - x) + nodes * scale, rows.n, norm(target - effects @ basis))
