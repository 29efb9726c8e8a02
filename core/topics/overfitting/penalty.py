"""These functions measure what a ridge penalty does to the coefficients, and to the error on seen and new points."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats, norm
from core.base.language import tr
from core.base.progress import Progress
from core.base.undefined import Undefined, Value, representable, squared
from core.document.cells import CHUNK_ROWS
from core.document.truth import Truth
from core.fitting.fit import NoFit
from core.fitting.influence import LEVERAGE_ONE, influence_of
from core.fitting.terms import terms_of
from core.topics.other_fits.estimator import NO_POINTS
from core.topics.other_fits.ridge import PENALTY, RidgePath, path_of
from core.topics.overfitting.errors import FRESH_POINTS

PENALTIES = [float(f"{digit}e{power}") for power in range(-8, 4) for digit in (1, 2, 5)] + [1e4]
_LEAST_SLACK = 1e-11
"""1 − leverage keeps four correct digits down to this value."""


class Scores(NamedTuple):
    effective_df: Value
    size: Value
    """The size is √Σb², without the intercept."""
    training: Value
    unseen: Value
    """This error is on fresh draws where the truth is known, and otherwise on each point left out."""


@dataclass(frozen=True, eq=False)
class PenaltyStudy:
    scores: dict[float, Scores]
    """There are scores at 0, at the scene's penalty and at each of `PENALTIES`."""
    coefficients: Floats
    """There is a row for each of `PENALTIES`."""

    @property
    def best_penalty(self) -> Value:
        """This is the one of `PENALTIES` with the least error on unseen points. If they all tie, none is best."""
        errors = {each: error for each in PENALTIES if isinstance(error := self.scores[each].unseen, float)}
        if not errors:
            return self.scores[PENALTIES[0]].unseen
        if math.isclose(min(errors.values()), max(errors.values())):
            return Undefined(tr("The error is the same at every penalty."))
        return min(errors, key=errors.__getitem__)


def _errors(
    path: RidgePath, penalties: Floats, x: Floats, y: Floats, progress: Progress, left_out: bool = False
) -> list[Value]:
    totals, pinned = np.zeros(len(penalties)), np.zeros(len(penalties), np.bool_)
    for start in range(0, len(x), CHUNK_ROWS):
        progress(start / len(x))
        part = slice(start, start + CHUNK_ROWS)
        misses = y[part] - path.curves(penalties, x[part])
        if left_out:
            slack = 1 - path.leverages(penalties, x[part])
            misses, pinned = misses / slack, pinned | (slack < _LEAST_SLACK).any(axis=1)
        totals = np.hypot(totals, list(map(norm, misses)))
    roots = (totals / math.sqrt(len(x))).tolist()
    return [LEVERAGE_ONE if lost else squared(root) for root, lost in zip(roots, pinned, strict=True)]


def _unpenalised(analysis: Analysis, path: RidgePath, fresh: tuple[Floats, Floats] | None) -> Scores:
    fit, points = analysis.fit, analysis.complete_sample
    if isinstance(fit, NoFit):
        return Scores(fit, fit, fit, fit)
    centred = [np.inf if isinstance(t.estimate, Undefined) else t.estimate for t in terms_of(fit, path.middle)[1:]]
    size = representable(norm(np.array(centred) * path.half ** np.arange(1.0, path.degree + 1)))
    if fresh:
        unseen = squared(norm(fit.residuals(*fresh)) / math.sqrt(FRESH_POINTS))
    else:
        unseen = influence_of(fit, points.x, points.y).loocv_mse
    return Scores(float(fit.model.terms), size, fit.sigma2_mle, unseen)


@np.errstate(all="ignore")
def study_of(analysis: Analysis, truth: Truth | None, seed: int, progress: Progress) -> PenaltyStudy | Undefined:
    if isinstance(path := path_of(analysis) if analysis.rows.n else NO_POINTS, Undefined):
        return path
    points, fresh = analysis.complete_sample, truth.fresh(FRESH_POINTS, seed) if truth else None
    penalties = np.array([*PENALTIES, PENALTY.of(analysis.scene) or 1.0])
    coefficients = path.coefficients(penalties)
    scores = map(
        Scores,
        path.effective_df(penalties).tolist(),
        (representable(norm(row)) for row in coefficients),
        _errors(path, penalties, points.x, points.y, progress),
        _errors(path, penalties, *(fresh or (points.x, points.y)), progress, left_out=not fresh),
    )
    by_penalty = dict(zip(penalties.tolist(), scores, strict=True))
    return PenaltyStudy(by_penalty | {0.0: _unpenalised(analysis, path, fresh)}, coefficients[:-1])
