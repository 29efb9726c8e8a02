"""The part of the plane on show, and the rounding that ties a pixel to a number."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from core.base.arrays import Floats
from core.base.limits import MAX_VALUE

Side = Literal["x", "y"]

_FURTHEST = 4 * MAX_VALUE


def _drawable(low: float, high: float) -> bool:
    """Says whether neighbouring pixels of this range are still different doubles."""
    return -_FURTHEST <= low < high <= _FURTHEST and high - low >= max(1e-13 * abs(low), 1e-13 * abs(high), 1e-300)


def span_of(values: Floats, margin: float = 0.08) -> tuple[float, float]:
    """Returns a range that shows all the finite values with some room around them."""
    finite = values[np.isfinite(values)]
    if not len(finite):
        return 0.0, 10.0
    low, high = float(finite.min()), float(finite.max())
    size = max(abs(low), abs(high))
    room = max((high - low) * margin if high > low else size / 2 or 1.0, 1e-13 * size, 1e-300)
    return low - room, high + room


@dataclass(frozen=True)
class View:
    left: float = 0.0
    right: float = 10.0
    bottom: float = 0.0
    top: float = 10.0

    @staticmethod
    def around(x: Floats, y: Floats) -> "View":
        return View(*span_of(x), *span_of(y, 0.12))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.bottom + self.height / 2

    @property
    def drawable(self) -> bool:
        return _drawable(self.left, self.right) and _drawable(self.bottom, self.top)

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def panned(self, dx: float, dy: float) -> "View":
        moved = View(self.left + dx, self.right + dx, self.bottom + dy, self.top + dy)
        return moved if moved.drawable else self

    def zoomed(self, factor: float, x: float, y: float, only: Side | None = None) -> "View":
        """Returns the view magnified about (x, y), along both axes or only one."""
        left, right = (edge if only == "y" else x + (edge - x) / factor for edge in (self.left, self.right))
        bottom, top = (edge if only == "x" else y + (edge - y) / factor for edge in (self.bottom, self.top))
        zoomed = View(left, right, bottom, top)
        return zoomed if zoomed.drawable else self

    def in_ratio(self, ratio: float, only: Side | None = None) -> "View":
        """Returns a view whose height is `ratio` times its width. It grows, unless `only` says which side to change."""
        factor = ratio * self.width / self.height
        if not 0 < factor < math.inf:
            return self
        side = only or ("y" if factor > 1 else "x")
        return self.zoomed(1 / factor if side == "y" else factor, *self.centre, only=side)

    def with_range(self, side: Side, low: float, high: float) -> "View":
        return replace(self, left=low, right=high) if side == "x" else replace(self, bottom=low, top=high)

    def rounded_range(self, side: Side) -> tuple[float, float]:
        """Returns one axis's range without the digits that no screen could show."""
        low, high = (self.left, self.right) if side == "x" else (self.bottom, self.top)
        return round_to_pixel(low, (high - low) / 500), round_to_pixel(high, (high - low) / 500)


def round_to_pixel(value: float, pixel: float) -> float:
    """Returns the number with the fewest decimals within half a pixel of `value`."""
    finest = math.ceil(-math.log10(pixel))
    coarser = round(value, finest - 1)
    return (coarser if abs(coarser - value) <= pixel / 2 else round(value, finest)) + 0.0


def round_to_step(value: float, step: float) -> float:
    """Returns the nearest multiple of a decimal step, without rounding errors such as 0.30000000000000004."""
    return round(round(value / step) * step, 1 - math.floor(math.log10(step))) + 0.0


def round_step(at_least: float) -> float:
    """Returns the smallest of 1, 2 or 5 times a power of ten that is no smaller than `at_least`."""
    power = math.floor(math.log10(at_least))
    return next(step for digit in (1, 2, 5, 10) if (step := float(f"{digit}e{power}")) >= at_least)
