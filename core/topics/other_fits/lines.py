"""The lines through the means that follow from the two spreads and r. They cost the same at any size."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import norm
from core.base.language import tr, trc
from core.base.progress import Progress
from core.base.undefined import OUT_OF_RANGE, Undefined, Value, representable
from core.document.view import Side
from core.fitting.fit import NoFit
from core.fitting.model import LINE
from core.topics.other_fits.estimator import Estimate, Estimator, polynomial_through

VERTICAL = Undefined(tr("This line would be vertical, as x and y are uncorrelated."))
NO_DIRECTION = Undefined(tr("This line has no direction, as x and y are uncorrelated."))
_ROUND = 1e-12
"""Spreads that agree this closely differ only by rounding."""


@dataclass(frozen=True)
class Moments:
    mean_x: float
    mean_y: float
    sd_x: float
    sd_y: float
    r: Value

    def lead(self, side: Side, value: float) -> Value:
        """Returns how many standard deviations the value lies above the mean."""
        mean, sd = (self.mean_x, self.sd_x) if side == "x" else (self.mean_y, self.sd_y)
        return (value - mean) / sd if sd else self.r


def moments_of(analysis: Analysis) -> Moments | Undefined:
    line = analysis.line
    if isinstance(line, NoFit):
        return line
    rows, root_df = line.rows, math.sqrt(line.n - 1)
    offsets = (rows.x - line.centre) + rows.x_remainder
    mean = float(offsets @ rows.count) / rows.n
    sd_x = norm(np.sqrt(rows.count) * (offsets - mean)) / root_df
    r = Undefined(tr("y does not vary.")) if isinstance(line.r, Undefined) else line.r
    return Moments(line.centre + mean, line.level, sd_x, line.root_tss / root_df, r) if sd_x else OUT_OF_RANGE


class LineThroughMeans(Estimator):
    always_a_line = True

    def standard_slope(self, moments: Moments) -> Value:
        """Returns the slope in standard deviations of y for each one of x. A subclass overrides this or `slope`."""
        raise NotImplementedError

    def slope(self, moments: Moments) -> Value:
        slope = self.standard_slope(moments)
        return slope if isinstance(slope, Undefined) else representable(slope * moments.sd_y / moments.sd_x, True)

    def estimate(self, analysis: Analysis, progress: Progress) -> Estimate | Undefined:
        if isinstance(moments := moments_of(analysis), Undefined):
            return moments
        if isinstance(slope := self.slope(moments), Undefined):
            return slope
        ends = np.array(analysis.rows.reach)
        line = polynomial_through(ends, moments.mean_y + slope * (ends - moments.mean_x), LINE)
        return line if isinstance(line, Undefined) else Estimate(line)


class XOnY(LineThroughMeans):
    key, name, colour = "x-on-y", trc("a regression", "x on y"), 9
    about = tr("x regressed on y, drawn on the same axes: the line with the least squared horizontal distances.")
    scripts: ClassVar = {  # not translated
        "R": "show_line(var(y) / cov(x, y))",
        "py": "show_line(np.var(y, ddof=1) / np.cov(x, y)[0, 1])",
    }

    def standard_slope(self, moments: Moments) -> Value:
        return moments.r if isinstance(moments.r, Undefined) else 1 / moments.r if moments.r else VERTICAL


class SdLine(LineThroughMeans):
    key, name, colour, dashed = "sd-line", tr("SD line"), 8, True
    about = tr("It passes through the means, and moves one standard deviation of y for each one of x.")
    scripts: ClassVar = {  # not translated
        "R": "show_line(sign(cov(x, y)) * sd(y) / sd(x))",
        "py": "show_line(np.sign(np.cov(x, y)[0, 1]) * np.std(y) / np.std(x))",
    }

    def standard_slope(self, moments: Moments) -> Value:
        r = moments.r
        return r if isinstance(r, Undefined) else math.copysign(1.0, r) if r else NO_DIRECTION


class Perpendicular(LineThroughMeans):
    key, name, colour = "perpendicular", trc("a way to fit", "Perpendicular"), 2
    about = tr("The line with the least squared perpendicular distances. It depends on the units of both axes.")
    scripts: ClassVar = {  # not translated
        "R": "direction <- prcomp(cbind(x, y))$rotation[, 1]\nshow_line(direction[2] / direction[1])",
        "py": "direction = np.linalg.eigh(np.cov(x, y))[1][:, -1]\nshow_line(direction[1] / direction[0])",
    }

    def slope(self, moments: Moments) -> Value:
        r, ratio = moments.r, moments.sd_y / moments.sd_x
        if isinstance(r, Undefined) or not r:
            return 0.0 if ratio < 1 - _ROUND else VERTICAL if ratio > 1 + _ROUND else NO_DIRECTION
        # The roots of the quadratic multiply to −1, so the one with no cancellation gives the other.
        half = abs((ratio - moments.sd_x / moments.sd_y) / (2 * r))
        steep = math.copysign(half + math.hypot(half, 1), r)
        return representable(steep if ratio > 1 else 1 / steep, nonzero=True)


@dataclass(frozen=True)
class Picked:
    """The count and the means of the points from some x upwards."""

    n: int
    mean_x: float
    mean_y: float


def picked_from(analysis: Analysis, cut: float) -> Picked | Undefined:
    points = analysis.complete_sample
    if not (chosen := points.x >= cut).any():
        return Undefined(tr("No point lies at or beyond the cut."))
    return Picked(int(chosen.sum()), float(points.x[chosen].mean()), float(points.y[chosen].mean()))
