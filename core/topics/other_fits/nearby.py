"""E(Y | X = x) with no formula: the mean of y, weighted by a Gaussian window in x."""

import math
from collections.abc import Mapping
from functools import partial
from typing import ClassVar

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats, norm
from core.base.language import tr, trn
from core.base.limits import MAX_VALUE, RefusedError
from core.base.numbers import show
from core.base.progress import Progress, no_progress, part_of
from core.base.undefined import Undefined, Value, squared
from core.document.options import ColumnOption
from core.document.scales import FUNCTIONS
from core.document.scene import Scene
from core.topics.other_fits.estimator import NO_POINTS, Estimate, Estimator, NumberSpec

MOST_LEFT_OUT = 20_000
MOST_COMPARED = 4_000
"""Every point is weighed against every other, so the points are limited: for one width, and for all the slider's."""
_WIDTH = ColumnOption("other-fits.width")
_CELLS_AT_ONCE = 65_536

_R = (  # not translated
    """left_out <- function(i) {
  z2 <- ((x[-i] - x[i]) / width)^2
  weighted.mean(y[-i], exp((min(z2) - z2) / 2))
}
average_near <- function(at) weighted.mean(y, dnorm(x, at, width))
show($at_median_text, average_near(median(x)))
if (length(x) %in% 2:20000) show($loocv_mse_text, mean((y - sapply(seq_along(x), left_out))^2))"""
)
_PYTHON = (  # not translated
    """def average_near(at, x=x, y=y):
    z2 = ((x - at) / width) ** 2
    return np.average(y, weights=np.exp((z2.min() - z2) / 2))


show($at_median_text, average_near(np.median(x)))
if 2 <= len(x) <= 20000:
    left_out = [average_near(x[i], np.delete(x, i), np.delete(y, i)) for i in range(len(x))]
    show($loocv_mse_text, np.mean((y - left_out) ** 2))"""
)


def _scale_number(scene: Scene) -> float:
    return float(list(FUNCTIONS).index(scene.data.scale("x").kind))


def with_width(scene: Scene, width: float) -> Scene:
    """The width is stored with x's column and scale, as it would mean nothing on another axis."""
    if not 0 < width <= 100 * MAX_VALUE:
        raise RefusedError(tr("The width must be a number greater than 0, and no larger than 1e102."))
    return _WIDTH.set(scene, (_scale_number(scene), float(width)))


def _span(analysis: Analysis) -> float:
    low, high = analysis.rows.reach if analysis.rows.n else (0.0, 0.0)
    return max(high - low or 1.0, 1e-300)


def width_of(analysis: Analysis) -> float:
    """Until the user sets the width, it is about a fifteenth of the range of x."""
    stored = _WIDTH.of(analysis.scene)
    if len(stored) == 2 and stored[0] == _scale_number(analysis.scene) and stored[1] > 0:
        return stored[1]
    return float(f"{_span(analysis) / 15:.0e}")


def widths_for(analysis: Analysis) -> list[float]:
    """Returns round widths, from a window that holds one point to one that weighs all alike."""
    top = round(math.log10(_span(analysis)))
    digits = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
    return [float(f"{digit}e{power}") for power in range(top - 3, top + 1) for digit in digits] + [10.0 ** (top + 1)]


def weights_at(distances: Floats, width: float) -> Floats:
    """Returns weights along the last axis. The nearest point's is 1, so that they cannot all vanish."""
    nearest = distances.min(axis=-1, keepdims=True)
    with np.errstate(over="ignore", invalid="ignore"):
        widths = np.maximum(width, 1e-100 * nearest)
        return np.asarray(np.exp(((nearest / widths) ** 2 - (distances / widths) ** 2) / 2))


def averages(
    x: Floats, y: Floats, width: float, at: Floats, progress: Progress = no_progress, left_out: bool = False
) -> Floats:
    """Returns the average near each of `at`. With `left_out`, `at` is x, and no point is in its own window."""
    found, step, level = np.empty(len(at)), max(1, _CELLS_AT_ONCE // len(x)), np.median(y[:99])
    heights = y - level
    for start in range(0, len(at), step):
        progress(start / len(at))
        distances = np.abs(x - at[start : start + step, None])
        if left_out:
            np.fill_diagonal(distances[:, start:], np.inf)
        weights = weights_at(distances, width)
        found[start : start + step] = level + (weights @ heights) / weights.sum(axis=1)
    return found


def left_out_error(x: Floats, y: Floats, width: float, progress: Progress = no_progress) -> Value:
    if len(x) < 2:
        return Undefined(tr("With its only point left out, there is nothing to average."))
    if len(x) > MOST_LEFT_OUT:
        return Undefined(
            trn(
                "The leave-one-out error takes at most {count} point.",
                "The leave-one-out error takes at most {count} points.",
                MOST_LEFT_OUT,
            )
        )
    return squared(norm(y - averages(x, y, width, x, progress, left_out=True)) / math.sqrt(len(x)))


def errors_by_width(analysis: Analysis, progress: Progress) -> dict[float, Value] | Undefined:
    if not analysis.rows.n:
        return NO_POINTS
    if analysis.rows.n > MOST_COMPARED:
        return Undefined(
            trn(
                "Comparing every width takes at most {count} point.",
                "Comparing every width takes at most {count} points.",
                MOST_COMPARED,
            )
        )
    points = analysis.complete_sample
    return {width: left_out_error(points.x, points.y, width, progress) for width in widths_for(analysis)}


class Nearby(Estimator):
    key, name, colour = "nearby", tr("Average nearby"), 7
    about = tr("The mean of y, weighted by a Gaussian window in x whose standard deviation is the width.")
    numbers: ClassVar = {
        "width": NumberSpec(tr("Width"), tr("The standard deviation of the window, in the units of x.")),
        "loocv_mse": NumberSpec(
            tr("Leave-one-out mean squared error"), tr("The mean squared miss when the others predict each point.")
        ),
    }
    polynomial = False
    scripts: ClassVar = {"R": _R, "py": _PYTHON}

    def options(self, analysis: Analysis) -> float:
        return width_of(analysis)

    def inputs(self, analysis: Analysis) -> Mapping[str, float]:
        return {"width": width_of(analysis)}

    def slow(self, analysis: Analysis) -> bool:
        return analysis.rows.n > 400 or analysis.large

    def estimate(self, analysis: Analysis, progress: Progress) -> Estimate | Undefined:
        x, y, width = analysis.complete_sample.x, analysis.complete_sample.y, width_of(analysis)
        low, high = analysis.rows.reach
        # Corners go where the points are as well, or a far point would leave the rest a single one.
        even = np.linspace(low, high, int(np.clip(6 * (high - low) / width, 60, 150 if analysis.large else 500)))
        corners = np.union1d(even, np.quantile(x, np.linspace(0, 1, 60), method="nearest"))
        numbers = {"width": width, "loocv_mse": left_out_error(x, y, width, progress)}
        outline = corners, averages(x, y, width, corners, part_of(progress, 0.5, 1))
        return Estimate(
            partial(averages, x, y, width), numbers, tr("The window's width is {width}.", width=show(width)), outline
        )
