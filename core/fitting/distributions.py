"""Student's t and the normal distribution. scipy is imported on first use, as it slows start-up by a third."""

import math
from functools import lru_cache

import numpy as np

from core.base.arrays import Floats


@lru_cache(maxsize=256)
def t_critical(df: int, level: float = 0.95) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(df, (1 + level) / 2))


def two_sided_p(t: float, df: int) -> float:
    from scipy.special import stdtr

    return 2 * float(stdtr(df, -abs(t)))


def _t_height(df: int) -> float:
    return math.exp(math.lgamma((df + 1) / 2) - math.lgamma(df / 2)) / math.sqrt(math.pi)


def t_density(t: Floats, df: int) -> Floats:
    return _t_height(df) / math.sqrt(df) * np.exp(-(df + 1) / 2 * np.log1p(t * t / df))


def correlation_density(r: Floats, df: int) -> Floats:
    """Returns the density of r = t / √(t² + df), where t has Student's distribution."""
    inside = np.abs(r) < 1
    return np.where(inside, _t_height(df) * (1 - np.where(inside, r, 0.0) ** 2) ** (df / 2 - 1), 0.0)


def normal_quantiles(probabilities: Floats) -> Floats:
    from scipy.special import ndtri

    quantiles: Floats = ndtri(probabilities)
    return quantiles
