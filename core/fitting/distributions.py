"""Student's t and the normal distribution. scipy is imported on first use, as it slows start-up by a third."""

from functools import lru_cache

from core.base.arrays import Floats


@lru_cache(maxsize=256)
def t_critical(df: int, level: float = 0.95) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(df, (1 + level) / 2))


def two_sided_p(t: float, df: int) -> float:
    from scipy.special import stdtr

    return 2 * float(stdtr(df, -abs(t)))


def normal_quantiles(probabilities: Floats) -> Floats:
    from scipy.special import ndtri

    quantiles: Floats = ndtri(probabilities)
    return quantiles
