"""Drawing in scaled coordinates on axes that are in their own units, where straight lines bend."""

from dataclasses import astuple, dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from core.base.arrays import Curve, Floats
from core.document.scales import Scale, SignedScale
from core.document.view import View
from gui.drawing import lines
from gui.drawing.area import PlotArea
from gui.drawing.sketch import Sketch, Stroke

_STEP = 5.0
_STEEP = 10.0
"""A segment that rises more pixels than this is cut up."""
_CUTS = np.arange(1, 6) / 6
_ROUNDS = 7
# Every scale that has an end or a pole has it at 0, and a logarithm nears it very slowly.
_NEAR_ZERO = np.append(0.0, np.outer([-1, 1], 10.0 ** -np.array([0, 0.5, 1, 2, 3, 5, 8, 15, 30, 60])))


@dataclass(frozen=True)
class BentArea(PlotArea):
    """A plot area that takes scaled coordinates while its axes show the original units.

    Its view is the box around the visible part of the scaled plane.
    """

    own: PlotArea
    """The same area in the original units."""
    x_scale: SignedScale
    y_scale: SignedScale

    @property
    def shown(self) -> PlotArea:
        return self.own

    def to_shown(self, x: float, y: float) -> tuple[float, float]:
        return float(self.x_scale.inverse(x)), float(self.y_scale.inverse(y))

    def _from_shown(self, x: float, y: float) -> tuple[float, float]:
        """Converts original units to scaled ones. A value outside a scale's domain becomes the edge of the view."""
        across = np.nan_to_num(self.x_scale.forward(x), nan=self.view.left)
        return float(across), float(np.nan_to_num(self.y_scale.forward(y), nan=self.view.bottom))

    def px(self, x: ArrayLike) -> Floats:
        return self.own.px(self.x_scale.inverse(x))

    def py(self, y: ArrayLike) -> Floats:
        return self.own.py(self.y_scale.inverse(y))

    def to_pixels(self, x: float, y: float) -> tuple[float, float]:
        return float(self.px(x)), float(self.py(y))

    def to_data(self, px: float, py: float) -> tuple[float, float]:
        return self._from_shown(*self.own.to_data(px, py))

    def spot_at(self, px: float, py: float) -> tuple[float, float]:
        return self._from_shown(*self.own.spot_at(px, py))

    def own_x(self) -> Floats:
        view = self.own.view
        near = _NEAR_ZERO * self.own.pixel[0]
        return np.union1d(self.own.across(step=_STEP), near[(near > view.left) & (near < view.right)])

    def across(self, low: float = -np.inf, high: float = np.inf, step: float = 2.0) -> Floats:
        """Returns scaled values of x from left to right, which need not be increasing.

        It ignores `step` and always takes a fine one, since no line stays straight.
        """
        own, ends = self.own_x(), self.x_scale.inverse([low, high])
        x = self.x_scale.forward(np.union1d(own, ends[(ends > own[0]) & (ends < own[-1])]))
        slack = 1e-12 * np.abs(x)  # Scaling a value and undoing the scale is not exact.
        return x[(x >= low - slack) & (x <= high + slack)]

    def traced(self, curve: Curve, low: float = -np.inf, high: float = np.inf) -> tuple[Floats, Floats]:
        """Returns the points of a scaled curve in the original units, with NaN at each gap and pole.

        The points are closer together where the curve is steep or ends.
        """
        x, own = self.own_x(), self.own
        for rounds_left in range(_ROUNDS, -1, -1):
            scaled = self.x_scale.forward(x)
            y, inside = np.full(len(x), np.nan), (scaled >= low) & (scaled <= high)
            y[inside] = self.y_scale.inverse(curve(scaled[inside])) if inside.any() else np.nan
            branch = np.nan_to_num(np.sign(y) if self.y_scale.kind == "reciprocal" else np.isfinite(y) * 1.0)
            breaks = np.diff(branch) != 0
            steep = np.abs(np.diff(own.py(y).clip(own.top - _STEEP, own.bottom + _STEEP))) > _STEEP
            coarse = np.flatnonzero(
                (breaks & (np.diff(x) > 1e-4 * own.pixel[0])) | (steep & (np.diff(x) > 0.5 * own.pixel[0]))
            )
            if not (rounds_left and len(coarse)):
                break
            x = np.union1d(x, x[coarse, None] + np.diff(x)[coarse, None] * _CUTS)
        gaps = np.flatnonzero(breaks) + 1
        return np.insert(x, gaps, x[gaps]), np.insert(y, gaps, np.nan)


def _image(scale: Scale, low: float, high: float, pixel: float) -> tuple[float, float]:
    values = scale.forward([low, high, *(each for each in (-pixel / 2, pixel / 2) if low < each < high)])
    values = values[np.isfinite(values)]
    return (float(values.min()), float(values.max())) if len(set(values.tolist())) > 1 else (0.0, 1.0)


@lru_cache(maxsize=2)
def bent(own: PlotArea, x_scale: SignedScale, y_scale: SignedScale) -> PlotArea:
    """Returns an area that takes coordinates on those scales, or the area itself if neither axis has a scale."""
    if not (x_scale or y_scale):
        return own
    left, right, bottom, top = astuple(own.view)
    view = View(*_image(x_scale, left, right, own.pixel[0]), *_image(y_scale, bottom, top, own.pixel[1]))
    return BentArea(view, own.left, own.top, own.width, own.height, own, x_scale, y_scale)


class BentSketch(Sketch):
    """A sketch that takes scaled coordinates and draws them on the original axes.

    Curves, markers, labels and horizontal or vertical lines come out right, but a slanted segment does not bend.
    """

    area: BentArea

    def __init__(self, own: Sketch, area: BentArea) -> None:
        super().__init__(own.painter, area, own.on_paper)
        self.own, self.labels = own, own.labels.on(area)

    def curve(self, curve: Curve, stroke: Stroke, x: Floats | None = None, through: Floats | None = None) -> Floats:
        if x is not None and not len(x):
            return np.empty((0, 4))
        across, up = self.area.traced(curve, *(() if x is None else (x.min(), x.max())))
        self._stroke(segments := lines.joined(self.own.area.px(across), self.own.area.py(up)), stroke)
        return segments

    def outline(self, x: Floats, y: Floats, stroke: Stroke) -> None:
        self.curve(lambda at: np.interp(at, x, y), stroke, x)

    def vertical(self, x: float, stroke: Stroke) -> None:
        self.own.vertical(float(self.area.x_scale.inverse(x)), stroke)

    def horizontal(self, y: float, stroke: Stroke) -> None:
        self.own.horizontal(float(self.area.y_scale.inverse(y)), stroke)
