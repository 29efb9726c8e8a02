"""A fit's residuals in bins, beside the counts that Gaussian noise would give."""

import math
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.undefined import OUT_OF_RANGE, Undefined
from core.fitting.fit import Fit

_MOST_BINS = 80


@dataclass(frozen=True, eq=False)
class ResidualHistogram:
    edges: Floats
    counts: Ints
    sigma: float

    def expected(self, residual: Floats) -> Floats:
        """Returns the normal curve with mean 0 and the fit's σ̂, scaled to have the same area as the bars."""
        peak = float(self.counts.sum()) * ((self.edges[1] - self.edges[0]) / self.sigma) / math.sqrt(2 * math.pi)
        heights: Floats = peak * np.exp(-0.5 * (residual / self.sigma) ** 2)
        return heights


def histogram_of(fit: Fit, residuals: Floats) -> ResidualHistogram | Undefined:
    """Bins the residuals. One bin is centred on 0 and the width follows σ̂, so the bars do not jump in a drag."""
    sigma = fit.noiseless or fit.sigma
    if isinstance(sigma, Undefined):
        return sigma
    if not (sigma > 0 and np.isfinite(residuals).all()):
        return OUT_OF_RANGE
    width = max(2 * sigma / len(residuals) ** (1 / 3), float(np.ptp(residuals)) / _MOST_BINS)
    bins = np.floor(residuals / width + 0.5).astype(np.intp)
    counts = np.bincount(bins - bins.min())
    return ResidualHistogram((bins.min() - 0.5 + np.arange(len(counts) + 1)) * width, counts, sigma)
