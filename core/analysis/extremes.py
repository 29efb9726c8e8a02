"""The points that a thinned plot or a ranking must not miss."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Flags, Floats, Ints, golden_ratio_sequence
from core.base.undefined import Undefined
from core.document.points import NO_ROWS, Block, join
from core.fitting.fit import Fit
from core.fitting.histogram import ResidualHistogram, histogram_of
from core.fitting.influence import Influence, influence_of, normal_scores

_AT_EACH_END = 25
_lock = threading.Lock()  # Four plots' surveys at once would leave the window a fifth of the interpreter.


def extreme_flags(*measures: Floats, count: int = _AT_EACH_END) -> Flags:
    """Flags the rows that are among the least or greatest in some measure. An undefined value counts as greatest."""
    size = len(measures[0])
    kept = np.full(size, size <= 2 * count)
    for measure in measures if size > 2 * count else ():
        order = measure.argpartition((count, size - count))
        kept[order[:count]] = kept[order[-count:]] = True
    return kept


@dataclass(frozen=True, eq=False)
class Survey:
    """The results of one pass over every fitted point."""

    ids: Ints
    """The ids of the points that are extreme in x, y, ŷ, residual, leverage or Cook's distance, and of any typical
    points that were asked for.
    """
    standardized: Floats
    """Every standardized residual that is defined, in rising order."""
    histogram: ResidualHistogram | Undefined

    def scores_of(self, standardized: Floats) -> Floats:
        """Returns the normal scores of some standardized residuals, given in rising order, by their ranks among all."""
        places = np.arange(len(standardized))
        # A rounding error must not rank a point above itself, nor may equal values share a rank.
        ranks = self.standardized.searchsorted(standardized - 1e-12 * np.abs(standardized))
        ranks = np.minimum(np.maximum.accumulate(ranks - places), len(self.standardized) - len(places)) + places
        return normal_scores(len(self.standardized), ranks.clip(0))


class NormalScorer:
    """The normal scores for a thinned Q–Q plot.

    Its points stand where they would among all the points. During a drag they exchange the places that they had at
    rest.
    """

    def __init__(self) -> None:
        self._resting: Floats | None = None

    def scores(self, standardized: Floats, survey: Survey | None, outdated: bool) -> Floats:
        defined = np.flatnonzero(np.isfinite(standardized))
        rising, scores = defined[np.argsort(standardized[defined])], np.full(len(standardized), np.nan)
        if survey is None or len(survey.standardized) < len(rising):
            scores[rising] = normal_scores(len(rising))
            return scores
        if not outdated or self._resting is None:
            self._resting = survey.scores_of(standardized[rising])
        places = np.arange(len(self._resting))
        scores[rising] = np.interp(np.linspace(0, places[-1], len(rising)), places, self._resting)
        return scores


def survey_of(fit: Fit, fitted: Iterable[Block], progress: Callable[[float], None], typical: int = 0) -> Survey:
    """Surveys the points a block at a time, so that it can be cancelled.

    About `typical` ordinary points are kept beside the extremes.
    """
    candidates, standardized, residuals = [NO_ROWS], [np.empty(0)], [np.empty(0)]
    ordinary = []
    for block in fitted:
        progress(0.0)
        with _lock:
            extremes, found = _extremes(fit, block)
        candidates.append(extremes)
        ordinary.append(block.ids[golden_ratio_sequence(len(block)) < typical / fit.n])
        standardized.append(found.standardized[np.isfinite(found.standardized)])
        residuals.append(found.residual)
    ids = np.unique(np.concatenate([_extremes(fit, join(tuple(candidates)))[0].ids, *ordinary]))
    return Survey(ids, np.sort(np.concatenate(standardized)), histogram_of(fit, np.concatenate(residuals)))


def _extremes(fit: Fit, points: Block) -> tuple[Block, Influence]:
    found = influence_of(fit, points.x, points.y)
    of_the_fit = points.y - found.residual, found.residual, found.standardized, found.leverage, found.cooks_distance
    return points.take(extreme_flags(points.x, points.y, *of_the_fit)), found
