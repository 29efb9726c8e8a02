"""A fit for points of very different sizes, as when one lies at 1e20 and the rest near 1.

An orthonormal basis spreads the rounding error of the largest over every point. Here the curve is held by its
heights at k of the points, so that each part of it is as exact as the points near it.
"""

import math

import numpy as np

from core.base.arrays import EPSILON, Flags, Floats, Ints, norm
from core.fitting.basis import interpolate
from core.fitting.rows import Rows

_ROUNDINGS = 4
"""The roundings that each node adds to a height.

A height is a sum over the nodes of products, which have two differences and a ratio for each other node.
"""
_MOST_DOUBT = 1e-4
"""The largest bound on rounding that is accepted, as a share of the small points' own size.

The bound is some ten times the actual error, so this leaves five digits.
"""


class NodalFit:
    """A least-squares curve that is held as its heights at some of the points, which are called nodes."""

    def __init__(self, rows: Rows, u: Floats, factor: Floats, nodes: Ints, u_rounding: Floats) -> None:
        """Every polynomial is multiplied by `factor`. `u_rounding` is how far rounding may have moved each x."""
        self.nodes = nodes
        self.u, self.factor = u[nodes], factor[nodes]
        self.y, self.lift = rows.y[nodes], np.zeros(len(nodes))
        """The curve's height at each node is `y + lift`, which may have more digits than one double holds."""
        cardinal = self.cardinal(u, factor)
        # A node's height is uncertain by its own rounding, and by the curve's rise over the rounding of its x.
        rise = self.y @ self.cardinal(self.u + u_rounding[nodes], self.factor) - self.y
        self.rounding: Floats = _ROUNDINGS * len(nodes) * (EPSILON * np.abs(self.y) + np.abs(rise))

        root_count = np.sqrt(rows.count)
        # Pivoting keeps these polynomials near ±1 on the data, so their normal equations lose next to nothing.
        self.gram: Floats = (cardinal * rows.count) @ cardinal.T
        left, leeway = rows.y - self.y @ cardinal, self.rounding @ np.abs(cardinal)
        self.root_rss = 0.0
        if (np.abs(left) > leeway).any() or rows.root_rss_inside > norm((root_count * leeway)[rows.count != 1]):
            self.lift += np.linalg.solve(self.gram, cardinal @ (rows.count * left))
            self.root_rss = math.hypot(norm(root_count * (left - self.lift @ cardinal)), rows.root_rss_inside)
        self.swamped = rows.dwarfed is not None and self._swamps(rows.dwarfed, rows.y, u, left, leeway)
        """Whether the last digits of the large points outweigh the small ones."""

    def _swamps(self, small: Flags, y: Floats, u: Floats, left: Floats, leeway: Floats) -> bool:
        # With no more x than nodes, the small points may simply be where the curve crosses 0.
        if len(np.unique(u[small])) <= len(self.u):
            return False
        size = norm(np.append(y[small], left[small]))
        if norm(leeway[small]) > _MOST_DOUBT * size:
            return True
        # At a node the curve is exact; elsewhere a large point's residual is only as good as its leeway.
        doubt = norm(leeway[~np.isin(u, self.u)])
        return self.root_rss > 0 and doubt > _MOST_DOUBT * max(size, self.root_rss)

    def cardinal(self, u: Floats, factor: Floats) -> Floats:
        """Returns a row for each node, which holds the polynomial that is 1 there and 0 at the other nodes."""
        with np.errstate(all="ignore"):
            return interpolate(self.u, np.eye(len(self.u)), u) * (factor / self.factor[:, None])

    def residuals(self, u: Floats, factor: Floats, y: Floats) -> Floats:
        cardinal = self.cardinal(u, factor)
        with np.errstate(all="ignore"):
            residuals: Floats = (y - self.y @ cardinal) - self.lift @ cardinal
            residuals[np.abs(residuals) <= self.rounding @ np.abs(cardinal)] = 0.0
        return residuals
