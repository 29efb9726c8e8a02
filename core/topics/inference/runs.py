"""What many shuffles or bootstrap resamples say about the slope."""

import math
from dataclasses import dataclass

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Curve, Floats
from core.base.language import tr, trn
from core.base.limits import MAX_RESAMPLES, MAX_SIMULATED_POINTS, RefusedError
from core.base.progress import Progress
from core.base.undefined import OUT_OF_RANGE, Undefined, Value
from core.document.options import Option
from core.document.scene import Scene
from core.fitting.batch import Resamples
from core.fitting.distributions import correlation_density
from core.fitting.estimates import TOO_FEW, Estimates
from core.fitting.fit import Fit
from core.fitting.simpson import spread_of
from core.topics.inference.settings import BOOTSTRAPS, SEED, SHUFFLES
from core.topics.inference.slope import line_of, slope_term
from core.topics.inference.sources import Bootstraps, PointSampler, Shuffles

NEEDS_INTERCEPT = Undefined(
    tr("Shuffling needs a line with an intercept: without one, no relation is not a slope of 0.")
)
NONE_YET = Undefined(tr("None has been drawn yet."))


def most_samples(n: int) -> int:
    return min(MAX_RESAMPLES, MAX_SIMULATED_POINTS // max(n, 1))


@dataclass(frozen=True)
class ResamplingMethod:
    """A way to draw samples from the points: the shuffle or the bootstrap."""

    key: str
    count: Option[int]
    source: type[PointSampler]

    def _limit(self, n: int) -> str:
        most = most_samples(n)
        if self is SHUFFLE:
            return trn(
                "With these points, one run holds at most {count} shuffle.",
                "With these points, one run holds at most {count} shuffles.",
                most,
            )
        return trn(
            "With these points, one run holds at most {count} resample.",
            "With these points, one run holds at most {count} resamples.",
            most,
        )

    def with_count(self, scene: Scene, n: int, count: int) -> Scene:
        if count > most_samples(n):
            raise RefusedError(self._limit(n))
        return self.count.set(scene, count)

    def line_of(self, analysis: Analysis) -> Fit | Undefined:
        line = line_of(analysis)
        return NEEDS_INTERCEPT if isinstance(line, Fit) and self is SHUFFLE and not line.model.intercept else line

    def source_of(self, analysis: Analysis) -> PointSampler | Undefined:
        line, scene = self.line_of(analysis), analysis.scene
        if isinstance(line, Undefined):
            return line
        if self.count.of(scene) > most_samples(line.n):
            return Undefined(self._limit(line.n))
        points = analysis.complete_sample
        return self.source(points.x, points.y, SEED.of(scene), *line.reach, line.centre)

    def run(self, analysis: Analysis, progress: Progress) -> Resamples[PointSampler] | Undefined:
        """Draws and fits all the samples that the scene asks for, at once."""
        source = self.source_of(analysis)
        if isinstance(source, Undefined):
            return source
        return Resamples.none(source, analysis.scene.model).extended(self.count.of(analysis.scene), progress)


SHUFFLE = ResamplingMethod("shuffle", SHUFFLES, Shuffles)
BOOTSTRAP = ResamplingMethod("resample", BOOTSTRAPS, Bootstraps)


def _slopes(samples: Resamples[PointSampler] | Undefined, observed: Value, theory: Curve | None = None) -> Estimates:
    if isinstance(samples, Undefined) or not samples.drawn:
        return Estimates(np.empty(0), observed, theory, samples if isinstance(samples, Undefined) else NONE_YET)
    if isinstance(observed, Undefined) or not np.isfinite(samples.coefficients[:, 1]).all():
        return Estimates(np.empty(0), observed, theory, OUT_OF_RANGE)
    return Estimates(samples.coefficients[:, 1], observed, theory)


@dataclass(frozen=True, eq=False)
class Shuffled:
    slopes: Estimates
    """The shuffles' slopes. Their target is the observed slope, and their theory is the t test's distribution."""
    steep: float
    """From this size up, a slope is as steep as the observed one."""
    usual: float = 0.0
    """The size that nearly all the shuffles' slopes will stay within."""

    @property
    def as_steep(self) -> Value:
        values = self.slopes.values
        return int(np.count_nonzero(np.abs(values) >= self.steep)) if len(values) else self.slopes.missing

    def steep_share(self, edges: Floats) -> Floats:
        """Returns the share of the shuffles in each bin that are as steep as the observed slope."""
        values = self.slopes.values
        steep, every = (np.histogram(each, edges)[0] for each in (values[np.abs(values) >= self.steep], values))
        return np.asarray(steep / np.maximum(every, 1), np.float64)

    @property
    def p(self) -> Value:
        count = self.as_steep
        return count if isinstance(count, Undefined) else (1 + count) / (1 + len(self.slopes.values))


def shuffled(analysis: Analysis, samples: Resamples[PointSampler] | Undefined) -> Shuffled:
    line, observed = SHUFFLE.line_of(analysis), slope_term(analysis).estimate
    if isinstance(line, Undefined) or isinstance(observed, Undefined):
        return Shuffled(_slopes(samples, observed), math.inf)
    root_sxx, df = spread_of(line.rows).root_sxx, line.residual_df
    steepest = line.root_tss / root_sxx  # A slope is r times this.
    theory = (lambda at: correlation_density(at / steepest, df) / steepest) if df and 0 < steepest < math.inf else None
    usual = steepest * min(1.0, 3.5 / math.sqrt(line.n - 1))
    rounding = 2 * line.rounding * math.sqrt(line.n) / root_sxx + 1e-12 * steepest
    return Shuffled(_slopes(samples, observed, theory), abs(observed) - rounding, usual)


@dataclass(frozen=True, eq=False)
class Bootstrapped:
    slopes: Estimates
    interval: tuple[float, float] | Undefined
    """The percentile interval of the resamples' slopes."""

    @property
    def se(self) -> Value:
        return self.slopes.deviation


def bootstrapped(analysis: Analysis, samples: Resamples[PointSampler] | Undefined) -> Bootstrapped:
    slopes, tail = _slopes(samples, slope_term(analysis).estimate), (1 - analysis.level) / 2
    if len(slopes.values) < 2:
        return Bootstrapped(slopes, TOO_FEW if len(slopes.values) else slopes.missing)
    low, high = np.quantile(slopes.values, [tail, 1 - tail]).tolist()
    return Bootstrapped(slopes, (low, high))
