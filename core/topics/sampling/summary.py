"""These functions summarise a run of samples: its estimates, its coverage, and the curves that theory predicts."""

import math
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Curve, Flags, Floats
from core.base.lazy import cached_property
from core.base.undefined import OUT_OF_RANGE, Undefined, squared
from core.document.noise import NOISES
from core.document.truth import Truth
from core.fitting.batch import Resamples
from core.fitting.estimates import NO_FITS, Estimates
from core.fitting.fit import NO_NOISE, NO_SPARE_POINTS
from core.topics.sampling.population import target_of

_FEWEST_EXPECTED = 5
"""The normal approximation to a count holds once a run expects this many hits, and this many misses."""


def _has_normal_noise(pile: Resamples[Truth]) -> bool:
    return pile.source.noise == "gaussian" and pile.source.sigma > 0


def coefficient_estimates(pile: Resamples[Truth], power: int) -> Estimates:
    target = target_of(pile.source, pile.model).coefficients[power]
    theory = None
    if _has_normal_noise(pile) and not pile.source.redraw_x and isinstance(target, float) and len(pile):
        spread = pile.source.sigma * float(pile.unit_errors[0, power])
        if 0 < spread < math.inf:
            theory = _normal(target, spread)
    return Estimates(pile.coefficients[:, power], target, theory)


def _normal(mean: float, deviation: float) -> Curve:
    return lambda at: NOISES["gaussian"].density((at - mean) / deviation) / deviation


def variance_estimates(pile: Resamples[Truth], unbiased: bool) -> Estimates:
    truth, df = pile.source, pile.df
    target = squared(truth.sigma)
    theory = None
    if _has_normal_noise(pile) and df > 0 and target_of(truth, pile.model).holds_truth and isinstance(target, float):
        unit = target / (df if unbiased else truth.n)

        def theory(at: Floats) -> Floats:
            """RSS / σ² is chi-squared with n − k degrees of freedom."""
            half = np.maximum(at / unit / 2, 1e-300)
            return np.where(at > 0, np.exp((df / 2 - 1) * np.log(half) - half - math.lgamma(df / 2)) / (2 * unit), 0.0)

    if isinstance(target, Undefined):
        return Estimates(np.empty(0), target, None, target)
    return Estimates(pile.sigma2(unbiased), target, theory, NO_SPARE_POINTS if df == 0 else NO_FITS)


@dataclass(frozen=True, eq=False)
class Coverage:
    low: Floats
    high: Floats
    target: float
    covered: Flags
    level: float

    @cached_property
    def share(self) -> float:
        return float(self.covered.mean())

    @property
    def fewest_to_judge(self) -> int:
        """It takes this many intervals before `chance` can be trusted."""
        return math.ceil(round(_FEWEST_EXPECTED / min(self.level, 1 - self.level), 6))

    @property
    def chance(self) -> float:
        """By luck alone, the share may fall this far from the level, which is three standard errors."""
        return 3 * math.sqrt(self.level * (1 - self.level) / len(self.covered))


def coverage_of(pile: Resamples[Truth], power: int, level: float) -> Coverage | Undefined:
    target = target_of(pile.source, pile.model).coefficients[power]
    if not len(pile) or pile.df == 0:
        return NO_SPARE_POINTS if len(pile) else NO_FITS
    if isinstance(target, Undefined):
        return target
    if not pile.root_rss.any():
        return NO_NOISE
    low, high = pile.intervals(power, level)
    if not (np.isfinite(low).all() and np.isfinite(high).all()):
        return OUT_OF_RANGE
    return Coverage(low, high, target, (low <= target) & (target <= high), level)
