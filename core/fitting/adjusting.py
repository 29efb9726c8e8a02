"""The slope of y on x adjusted for a third variable z, as `lm(y ~ x + z)` gives it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import EPSILON, Floats, norm
from core.base.language import tr
from core.base.undefined import Undefined, Value, representable
from core.fitting.fit import NO_SPARE_POINTS
from core.fitting.rows import Extent, Rows
from core.fitting.terms import Term

_Z, _X, _Y = range(3)
_TOO_FEW = Undefined(tr("An adjusted slope needs at least 3 points that have a value in that column."))
_SAME_X = Undefined(tr("A slope needs 2 points with different x."))
_COLLINEAR = Undefined(tr("x is a straight-line function of that column, so their effects cannot be told apart."))
_EXACT = Undefined(tr("The points fit exactly, so there is no noise to test against."))


def _triangle(table: Floats) -> Floats:
    """Returns a square upper triangle whose columns have the same sums of products as the table's."""
    size = table.shape[1]
    return np.asarray(np.linalg.qr(np.vstack([table, np.zeros((size, size))]), mode="r"))


@dataclass(frozen=True, eq=False)
class Summary:
    """The count, means and spread of some points' z, x and y, in that order. Every slope here follows from it."""

    n: int
    means: Floats
    triangle: Floats
    """The R of a QR factorisation of the centred columns, which keeps twice the digits that sums of squares would."""

    @staticmethod
    def of(z: Floats, x: Floats, y: Floats) -> "Summary":
        if not len(z):
            return NO_POINTS
        columns = np.array([z, x, y])
        from_first = columns - columns[:, :1]
        gaps = from_first.mean(axis=1)
        return Summary(len(z), columns[:, 0] + gaps, _triangle((from_first - gaps[:, None]).T))

    @staticmethod
    def joined(parts: Sequence["Summary"]) -> "Summary":
        filled = [part for part in parts if part.n]
        if len(filled) < 2:
            return filled[0] if filled else NO_POINTS
        counts, from_first = (
            np.array([part.n for part in filled]),
            np.array([p.means - filled[0].means for p in filled]),
        )
        gaps = counts @ from_first / counts.sum()
        between = np.sqrt(counts)[:, None] * (from_first - gaps)
        triangle = _triangle(np.vstack([*(part.triangle for part in filled), between]))
        return Summary(int(counts.sum()), filled[0].means + gaps, triangle)

    def shifted(self, dx: float, dy: float) -> "Summary":
        return replace(self, means=self.means + np.array([0.0, dx, dy]))

    def _rounding(self, column: int) -> float:
        """Returns the length that rounding alone could give to a column's residuals."""
        size = abs(float(self.means[column])) * math.sqrt(self.n) + norm(self.triangle[:, column])
        return 8 * EPSILON * size

    @property
    def z_varies(self) -> bool:
        return abs(float(self.triangle[_Z, _Z])) > self._rounding(_Z)

    @property
    def effects(self) -> tuple[float, float]:
        """The slopes of x on z and of y on z."""
        first = self.triangle[_Z].tolist()
        return (first[_X] / first[_Z], first[_Y] / first[_Z]) if self.z_varies else (0.0, 0.0)

    def _left_after(self, share: float) -> list[list[float]]:
        """Returns the triangle of x and y alone, once that share of z's effect is taken out of both."""
        columns = self.triangle[:, _X:].copy()
        if self.z_varies:
            columns[_Z] *= 1 - share
        left: list[list[float]] = _triangle(columns).tolist()
        return left

    def slope(self, adjusted: bool) -> Term:
        """Returns the slope of y on x. As in R, a z that never varies is dropped and costs no degree of freedom."""
        uses_z = adjusted and self.z_varies
        df, (x_effect, y_effect) = self.n - 2 - uses_z, self.effects if uses_z else (0.0, 0.0)
        if df < 0 or norm(self.triangle[:, _X]) <= self._rounding(_X):
            why = _TOO_FEW if adjusted and self.n < 3 else _SAME_X
            return Term(1, why, why, 0, why)
        (run, rise), (_, root_rss) = self._left_after(float(uses_z))
        x_rounding = self._rounding(_X) + abs(x_effect) * self._rounding(_Z)
        if abs(run) <= x_rounding:
            return Term(1, _COLLINEAR, _COLLINEAR, 0, _COLLINEAR)
        y_rounding = self._rounding(_Y) + abs(y_effect) * self._rounding(_Z) + abs(rise) * (x_rounding / abs(run))
        estimate = representable(rise / run, nonzero=True) if abs(rise) > y_rounding else 0.0
        if not df:
            return Term(1, estimate, NO_SPARE_POINTS, 0, NO_SPARE_POINTS)
        is_exact = abs(root_rss) <= y_rounding
        error: Value = 0.0 if is_exact else representable(abs(root_rss / run) / math.sqrt(df), nonzero=True)
        return Term(1, estimate, error, df, _EXACT if is_exact else None)

    def rows_after(self, share: float) -> Rows:
        """Returns two rows that give the same line as the points do, once that share of z's effect is taken out."""
        (run, rise), (_, root_rss) = self._left_after(share)
        sides = np.array([-1.0, 1.0]) / math.sqrt(self.n)
        x, y = self.means[_X] + run * sides, self.means[_Y] + rise * sides
        remainder, extent = (self.means[_X] - x) + run * sides, Extent(float(x.min()), float(x.max()), False)
        return Rows(x, y, np.full(2, self.n / 2), remainder, self.n, abs(root_rss), extent)


NO_POINTS = Summary(0, np.zeros(3), np.zeros((3, 3)))
