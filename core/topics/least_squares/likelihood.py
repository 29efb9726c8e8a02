"""The Gaussian likelihood of a curve is a function of σ."""

import math
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, norm
from core.base.undefined import Value, representable
from core.fitting.fit import NO_NOISE, NO_SPARE_POINTS
from core.fitting.rows import Rows
from core.fitting.simpson import spread_of


@dataclass(frozen=True)
class Likelihood:
    n: int
    terms: int
    root_rss: float

    def log(self, sigma: Floats) -> Floats:
        with np.errstate(all="ignore"):
            logs: Floats = -self.n * np.log(sigma * math.sqrt(2 * math.pi)) - (self.root_rss / sigma) ** 2 / 2
        return logs

    def at(self, sigma: float) -> Value:
        return representable(self.log(np.array([sigma]))[0])

    def highest(self, least_sigma: float) -> float:
        """Returns the highest log L at any σ of at least `least_sigma`."""
        return float(self.log(np.array([max(self.root_rss / math.sqrt(self.n), least_sigma)]))[0])

    @property
    def peak(self) -> Value:
        return self.root_rss / math.sqrt(self.n) if self.root_rss else NO_NOISE

    @property
    def sigma_hat(self) -> Value:
        """This is the root of RSS / (n − k), where k counts the coefficients."""
        return self.root_rss / math.sqrt(self.n - self.terms) if self.n > self.terms else NO_SPARE_POINTS


def bell(z: Floats) -> Floats:
    """Returns the normal density as a share of its peak."""
    with np.errstate(over="ignore"):
        return np.exp(-z * z / 2)


def deviation_of_y(rows: Rows) -> float:
    """Returns a scale for σ that does not depend on any curve."""
    if not rows.n:
        return 1.0
    mean = spread_of(rows).mean_y
    spread = math.hypot(norm(np.sqrt(rows.count) * (rows.y - mean)), rows.root_rss_inside) / math.sqrt(rows.n)
    return max(spread or abs(mean) / 4 or 1.0, 1e-290)
