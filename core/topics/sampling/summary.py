"""What a pile of resamples shows: means, spreads, coverage, and the curves that theory predicts."""

import math
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Curve, Flags, Floats, norm
from core.base.undefined import OUT_OF_RANGE, Undefined, Value, representable, squared
from core.document.noise import NOISES
from core.fitting.fit import NO_NOISE, NO_SPARE_POINTS
from core.topics.sampling.population import target_of
from core.topics.sampling.resampling import Resamples

NO_FITS = Undefined("No sample has allowed a fit.")
TOO_FEW = Undefined("A spread needs two samples.")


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
    """Its exact density, where the assumptions that give one hold."""
    missing: Undefined = NO_FITS

    @property
    def mean(self) -> Value:
        with np.errstate(all="ignore"):
            return representable(self.values.mean()) if len(self.values) else self.missing

    @property
    def mean_over_target(self) -> Value:
        if isinstance(self.mean, Undefined):
            return self.mean
        if isinstance(self.target, Undefined):
            return self.target
        return representable(self.mean / self.target) if self.target else Undefined("The true value is 0.")

    @property
    def deviation(self) -> Value:
        if isinstance(self.mean, Undefined):
            return self.mean
        if len(self.values) < 2:
            return TOO_FEW
        spread = norm(self.values - self.mean) / math.sqrt(len(self.values) - 1)
        return representable(spread if spread > 1e-13 * abs(self.mean) else 0.0)

    def running_means(self, most: int) -> tuple[Floats, Floats]:
        """The mean so far, at counts spread evenly on a log scale."""
        counts = np.unique(np.geomspace(1, len(self.values), most).round().astype(np.intp))
        return counts.astype(np.float64), np.cumsum(self.values)[counts - 1] / counts

    def usual_range(self) -> Floats:
        """The target, and all but the furthest few values."""
        finite = self.values[np.isfinite(self.values)]
        ends = np.quantile(finite, [0.002, 0.995]) if len(finite) > 200 else finite
        return np.append(ends, [self.target] if isinstance(self.target, float) else [])

    def histogram(self, low: float, high: float) -> Histogram:
        edges = np.linspace(low, high, 1 + min(60, 20 + int(math.sqrt(len(self.values)) / 2)))
        counts = np.histogram(self.values[np.isfinite(self.values)], edges)[0]
        return Histogram(
            edges, counts / max(len(self.values), 1) / (edges[1] - edges[0]), len(self.values) - int(counts.sum())
        )


def _is_textbook(pile: Resamples) -> bool:
    return pile.truth.noise == "gaussian" and pile.truth.sigma > 0


def coefficient_estimates(pile: Resamples, power: int) -> Estimates:
    target = target_of(pile.truth, pile.model).coefficients[power]
    theory = None
    if _is_textbook(pile) and not pile.truth.redraw_x and isinstance(target, float) and len(pile):
        spread = pile.truth.sigma * float(pile.unit_errors[0, power])
        if 0 < spread < math.inf:
            theory = _normal(target, spread)
    return Estimates(pile.coefficients[:, power], target, theory)


def _normal(mean: float, deviation: float) -> Curve:
    return lambda at: NOISES["gaussian"].density((at - mean) / deviation) / deviation


def variance_estimates(pile: Resamples, unbiased: bool) -> Estimates:
    truth, df = pile.truth, pile.df
    target = squared(truth.sigma)
    theory = None
    if _is_textbook(pile) and df > 0 and target_of(truth, pile.model).holds_truth and isinstance(target, float):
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

    @property
    def share(self) -> float:
        return float(self.covered.mean())

    @property
    def chance(self) -> float:
        """How far from the level the share may fall by luck alone: three standard errors."""
        return 3 * math.sqrt(self.level * (1 - self.level) / len(self.covered))


def coverage_of(pile: Resamples, power: int, level: float) -> Coverage | Undefined:
    target = target_of(pile.truth, pile.model).coefficients[power]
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
