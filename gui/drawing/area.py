"""The mapping between data and logical pixels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from core.base.arrays import Floats
from core.document.view import View, round_to_pixel

_FAR = 1e7  # Qt drops a shape that reaches much further


@dataclass(frozen=True)
class PlotArea:
    """A rectangle of pixels, and the range of data that it shows."""

    view: View
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def rect(self) -> QRectF:
        return QRectF(self.left, self.top, self.width, self.height)

    @cached_property
    def pixel(self) -> tuple[float, float]:
        """The width and height of a pixel, in data units."""
        return self.view.width / self.width, self.view.height / self.height

    def px(self, x: ArrayLike) -> Floats:
        with np.errstate(all="ignore"):
            across = self.left + (np.asarray(x, np.float64) - self.view.left) / self.pixel[0]
        return np.minimum(np.maximum(across, -_FAR), _FAR)

    def py(self, y: ArrayLike) -> Floats:
        with np.errstate(all="ignore"):
            down = self.bottom - (np.asarray(y, np.float64) - self.view.bottom) / self.pixel[1]
        return np.minimum(np.maximum(down, -_FAR), _FAR)

    def to_pixels(self, x: float, y: float) -> tuple[float, float]:
        wide, high = self.pixel
        px, py = self.left + (float(x) - self.view.left) / wide, self.bottom - (float(y) - self.view.bottom) / high
        return max(min(px, _FAR), -_FAR), max(min(py, _FAR), -_FAR)

    def to_data(self, px: float, py: float) -> tuple[float, float]:
        wide, high = self.pixel
        return self.view.left + (px - self.left) * wide, self.view.bottom + (self.bottom - py) * high

    def spot_at(self, px: float, py: float) -> tuple[float, float]:
        """Returns the data coordinates of a pixel, inside the view and with the fewest decimals that stay on it."""
        x, y = self.to_data(*self.clamped(px, py))
        return round_to_pixel(x, self.pixel[0]), round_to_pixel(y, self.pixel[1])

    @property
    def shown(self) -> "PlotArea":
        """The area whose coordinates the axes show."""
        return self

    def to_shown(self, x: float, y: float) -> tuple[float, float]:
        """Converts a place to the coordinates that the axes show."""
        return x, y

    def contains(self, px: float, py: float) -> bool:
        return self.left <= px <= self.right and self.top <= py <= self.bottom

    def clamped(self, px: float, py: float) -> tuple[float, float]:
        return min(max(px, self.left + 1), self.right - 1), min(max(py, self.top + 1), self.bottom - 1)

    def across(self, low: float = -np.inf, high: float = np.inf, step: float = 2.0) -> Floats:
        """Returns values of x, `step` pixels apart, over the visible part of a range."""
        low, high = max(low, self.view.left), min(high, self.view.right)
        if not low < high:
            return np.empty(0)
        gaps = 1 + int((high - low) / self.pixel[0] / step)
        return low + np.arange(gaps + 1) * ((high - low) / gaps)
