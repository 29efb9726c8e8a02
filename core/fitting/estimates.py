"""One estimate over many samples: its mean, spread and histogram."""

import math
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Curve, Floats, norm
from core.base.language import tr
from core.base.lazy import cached_property
from core.base.undefined import Undefined, Value, representable

NO_FITS = Undefined(tr("No sample has allowed a fit."))
TOO_FEW = Undefined(tr("A spread needs two samples."))


def collapse_if_equal(ends: Floats) -> Floats:
    """Returns the values, or only the first if they differ just by rounding, as noiseless samples' estimates do."""
    return ends if np.ptp(ends) > 1e-9 * np.abs(ends).max() else ends[:1]


@dataclass(frozen=True, eq=False)
class Histogram:
    edges: Floats
    density: Floats
    outside: int


@dataclass(frozen=True, eq=False)
class Estimates:
    """One estimate's value in every sample."""

    values: Floats
    target: Value
    theory: Curve | None
    """The estimate's exact density, where the assumptions that give one hold."""
    missing: Undefined = NO_FITS

    @cached_property
    def mean(self) -> Value:
        with np.errstate(all="ignore"):
            return representable(self.values.mean()) if len(self.values) else self.missing

    @property
    def mean_over_target(self) -> Value:
        if isinstance(self.mean, Undefined):
            return self.mean
        if isinstance(self.target, Undefined):
            return self.target
        return representable(self.mean / self.target) if self.target else Undefined(tr("The true value is 0."))

    @cached_property
    def deviation(self) -> Value:
        if isinstance(self.mean, Undefined):
            return self.mean
        if len(self.values) < 2:
            return TOO_FEW
        spread = norm(self.values - self.mean) / math.sqrt(len(self.values) - 1)
        return representable(spread if spread > 1e-13 * abs(self.mean) else 0.0)

    def running_means(self, most: int) -> tuple[Floats, Floats]:
        """Returns sample counts that are spread evenly on a log scale, and the mean up to each count."""
        counts = np.unique(np.geomspace(1, len(self.values), most).round().astype(np.intp))
        return counts.astype(np.float64), np.cumsum(self.values)[counts - 1] / counts

    def usual_range(self) -> Floats:
        """Returns values whose range covers the target and all but the furthest few estimates."""
        finite = self.values[np.isfinite(self.values)]
        ends = np.quantile(finite, [0.002, 0.995]) if len(finite) > 200 else finite
        return np.append(ends, [self.target] if isinstance(self.target, float) else [])

    def _edges(self, low: float, high: float) -> Floats:
        """Returns the edges of the bars.

        Shuffles of whole numbers give evenly spaced values, so the edges are then placed to give each bar the same
        number of possible values.
        """
        bars = min(60, 20 + int(math.sqrt(len(self.values)) / 2))
        width, some = (high - low) / bars, np.sort(self.values[:2_000])
        gaps = np.diff(some := some[(some >= low) & (some <= high)])
        gaps = gaps[gaps > 1e-6 * width]
        if not 0 < 4 * len(gaps) < len(some) or gaps.min() > 4 * width:  # A few far-apart values stand as spikes.
            return np.linspace(low, high, bars + 1)
        step = float(gaps.min())
        width, start = step * math.ceil(width / step), some[0] - step / 2
        edges: Floats = start + width * np.arange((low - start) // width, (high - start) // width + 2)
        return edges

    def histogram(self, low: float, high: float) -> Histogram:
        edges = self._edges(low, high)
        counts = np.histogram(self.values[np.isfinite(self.values)], edges)[0]
        return Histogram(
            edges, counts / max(len(self.values), 1) / (edges[1] - edges[0]), len(self.values) - int(counts.sum())
        )
