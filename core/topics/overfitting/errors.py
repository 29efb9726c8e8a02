"""These functions measure the error at each degree: on the fitted points, on each one left out, and on new ones."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Flags, Floats, Ints, norm
from core.base.language import show_count, tr
from core.base.limits import MAX_DEGREE
from core.base.progress import Progress
from core.base.undefined import Undefined, Value, squared
from core.document.cells import CHUNK_ROWS
from core.document.truth import Truth
from core.fitting.batch import Resamples
from core.fitting.fit import Fit, NoFit, distinct_x, fit_rows
from core.fitting.influence import LEVERAGE_ONE, NEARLY_PINNED, influence_of
from core.fitting.model import Model
from core.fitting.rows import Rows
from core.topics.sampling.population import population

HELD_OUT_SHARE = 0.25
FRESH_POINTS = 1_000
REPEATS = 30
_TOO_FEW_TO_SPLIT = Undefined(tr("With fewer than 3 points, none can be held out."))


def top_degree(model: Model) -> int:
    """Returns the highest degree to try. It rises in tens, so that the plot's axis seldom changes."""
    return min(MAX_DEGREE, 10 * (1 + model.degree // 10))


def _pieces(count: int, progress: Progress) -> Iterator[slice]:
    for start in range(0, count, CHUNK_ROWS):
        progress(start / count)
        yield slice(start, start + CHUNK_ROWS)


def _rows(x: Floats, y: Floats, degree: int, progress: Progress) -> Rows:
    if len(x) <= CHUNK_ROWS:
        return Rows.of(x, y)
    return Rows.joined([Rows.of(x[part], y[part]).condensed(degree) for part in _pieces(len(x), progress)])


class FitsByDegree:
    """Holds the fits of every degree up to a top one. Their bases are nested, so one factorisation serves them all."""

    def __init__(self, rows: Rows, intercept: bool, top: int) -> None:
        self._rows, self._intercept = rows, intercept
        fit = fit_rows(rows, Model(top, intercept))
        while isinstance(fit, NoFit) and fit.workable_degree is not None and fit.workable_degree + intercept > 0:
            fit = fit_rows(rows, Model(fit.workable_degree, intercept))
        self.top = fit
        self.degrees = range(not intercept, fit.model.degree + 1 if isinstance(fit, Fit) else 0)

    def fit(self, degree: int) -> Fit | NoFit:
        return fit_rows(self._rows, Model(degree, self._intercept))

    def training_errors(self) -> dict[int, Value]:
        top = self.top
        if isinstance(top, NoFit):
            return {}
        if top.graded:
            fits = {degree: self.fit(degree) for degree in self.degrees}
            return {degree: fit if isinstance(fit, NoFit) else fit.sigma2_mle for degree, fit in fits.items()}
        roots = np.hypot.accumulate(np.append(top.root_rss, top.effects[:0:-1]))[::-1] / math.sqrt(top.n)
        return {
            degree: squared(root if root > top.rounding else 0.0)
            for degree, root in zip(self.degrees, roots.tolist(), strict=True)
        }

    def _misses(self, top: Fit, x: Floats, y: Floats, own: bool) -> tuple[Floats, Floats]:
        """Returns the residuals and the leverages, each with a row for each degree."""
        basis = top.basis if own and len(x) == top.n == len(top.rows.x) else top.basis_at(x)
        with np.errstate(all="ignore"):
            running_sum = np.tri(len(basis))  # A matrix product is several times as quick as cumsum.
            residuals = (y - top.level) - (running_sum * top.effects) @ basis
            leverages = running_sum @ (basis * basis)
        residuals[np.abs(residuals) <= 4 * top.rounding] = 0.0
        return residuals, leverages

    def errors_on(self, x: Floats, y: Floats, progress: Progress, left_out: bool = False) -> dict[int, Value]:
        """Returns the mean squared errors on other points or, with `left_out`, on each of the fit's own in turn."""
        top = self.top
        if isinstance(top, NoFit):
            return {}
        totals = np.zeros(len(self.degrees))
        for part in _pieces(len(x), progress):
            misses, leverages = self._misses(top, x[part], y[part], left_out)
            if left_out:
                shaky = leverages > 1 - NEARLY_PINNED
                misses /= np.maximum(1 - leverages, NEARLY_PINNED)
            else:
                # Far outside the data the top degree's rounding error would swamp the lower ones.
                shaky = np.broadcast_to(~(leverages[-1] < 1e10), misses.shape)
            if top.graded:  # The shared factorisation has lost the small points.
                shaky = np.ones_like(shaky)
            for row in np.flatnonzero(shaky.any(axis=1)).tolist():
                progress(row / len(totals))
                if isinstance(fit := self.fit(self.degrees[row]), Fit):
                    few = x[part][shaky[row]], y[part][shaky[row]]
                    misses[row, shaky[row]] = (
                        influence_of(fit, *few).left_out_error if left_out else fit.residuals(*few)
                    )
            totals = np.hypot(totals, list(map(norm, misses)))
        return {
            degree: LEVERAGE_ONE if left_out and math.isnan(total) else squared(total / math.sqrt(len(x)))
            for degree, total in zip(self.degrees, totals.tolist(), strict=True)
        }


@dataclass(frozen=True)
class Split:
    """Holds out a seeded share of the points. They are chosen by id, so the choice stays the same while they move."""

    seed: int
    cut: float

    @staticmethod
    def of(ids: Ints, seed: int) -> "Split":
        count = max(1, round(HELD_OUT_SHARE * len(ids)))
        return Split(seed, float(np.partition(_lots(ids, seed), count - 1)[count - 1]) if len(ids) >= 3 else -1.0)

    def held_out(self, ids: Ints) -> Flags:
        return _lots(ids, self.seed) <= self.cut


def _lots(ids: Ints, seed: int) -> Floats:
    mixed = (ids.astype(np.uint64) + np.uint64((seed + 1) << 32)) * np.uint64(0x9E3779B97F4A7C15)
    for _ in range(2):
        mixed = (mixed ^ mixed >> np.uint64(31)) * np.uint64(0xD6E8FEB86659FD93)
    return (mixed >> np.uint64(11)).astype(np.float64)


@dataclass(frozen=True, eq=False)
class Errors:
    training: dict[int, Value]
    left_out: dict[int, Value]
    unseen: dict[int, Value]
    noise_floor: Value | None
    split: Split | None
    """There is no split where the truth is known, because the unseen points are then fresh draws."""
    split_fit: Fit | NoFit | None
    """This fit leaves out the held-out points. It has the chosen degree, or the highest that the rest allow."""
    why_no_unseen: Undefined

    @property
    def best(self) -> tuple[int, float] | None:
        """The best degree goes by fresh draws, or else by leave-one-out, which is steadier than one split."""
        return least_of(self.unseen if self.split is None else self.left_out)


def least_of(errors: dict[int, Value]) -> tuple[int, float] | None:
    """Returns the lowest degree that has the least error, and that error."""
    defined = {degree: error for degree, error in errors.items() if isinstance(error, float)}
    least = min(defined.values(), default=0.0)
    return next(((degree, error) for degree, error in defined.items() if error <= least * (1 + 1e-9)), None)


def errors_of(
    ids: Ints, x: Floats, y: Floats, model: Model, truth: Truth | None, seed: int, progress: Progress
) -> Errors:
    top = top_degree(model)
    ladder = FitsByDegree(_rows(x, y, top, progress), model.intercept, top)
    seen = ladder.training_errors(), ladder.errors_on(x, y, progress, left_out=True)
    too_high = Undefined(tr("The points left after holding some out are too few for this degree."))
    if truth is not None:
        return Errors(
            *seen,
            ladder.errors_on(*truth.fresh(FRESH_POINTS, seed), progress),
            squared(truth.sigma),
            None,
            None,
            too_high,
        )
    if len(x) < 3:
        return Errors(*seen, {}, None, Split(seed, -1.0), None, _TOO_FEW_TO_SPLIT)
    split = Split.of(ids, seed)
    out = split.held_out(ids)
    rest = FitsByDegree(_rows(x[~out], y[~out], top, progress), model.intercept, top)
    shown = rest.fit(model.degree) if model.degree in rest.degrees else rest.top
    return Errors(*seen, rest.errors_on(x[out], y[out], progress), None, split, shown, too_high)


def interpolating_degree(x: Floats, y: Floats, intercept: bool) -> int | Undefined:
    """Returns the degree at which the curve must pass through every point."""
    distinct = distinct_x(x, intercept)
    if not distinct:
        return Undefined(tr("There are no points to pass through."))
    if distinct - intercept > MAX_DEGREE:
        return Undefined(
            tr(
                "That would take degree {degree}, and the highest is {highest}.",
                degree=show_count(distinct - intercept),
                highest=MAX_DEGREE,
            )
        )
    order = np.argsort(x)
    if ((np.diff(x[order]) == 0) & (np.diff(y[order]) != 0)).any():
        return Undefined(tr("Two points have the same x but different y, and a curve has only one y for each x."))
    if not intercept and y[x == 0].any():
        return Undefined(tr("With no intercept the curve is 0 at x = 0, and a point there is not."))
    return distinct - intercept


@dataclass(frozen=True, eq=False)
class Decomposition:
    """Holds the expected squared error on new points and its parts, by degree, for fits to evenly spaced x."""

    bias2: dict[int, Value]
    variance: dict[int, Value]
    total: dict[int, Value]
    noise: Value


def decompose(truth: Truth, model: Model, progress: Progress) -> Decomposition:
    """The result is exact. The fit is linear in y, so its mean is the fit to r(x), and its variance is a sum."""
    x, top = truth.even_x, top_degree(model)
    ladder = FitsByDegree(_rows(x, truth.mean(x), top, progress), model.intercept, top)
    noise, fit = squared(truth.sigma), ladder.top
    if isinstance(fit, NoFit):
        return Decomposition({}, {}, {}, noise)
    everywhere = population(truth)
    share, basis = np.sqrt(everywhere.count / everywhere.n), fit.basis_at(everywhere.x)
    gaps = (fit.level - everywhere.y) + np.cumsum(fit.effects[:, None] * basis, axis=0)
    unit = replace(truth, sigma=1.0)
    scatter = np.zeros((len(basis), len(basis)))
    for part in _pieces(len(x), progress):
        noisy = fit.basis_at(x[part]) * unit.deviation(x[part])
        scatter += noisy @ noisy.T
    by_pair = scatter * ((basis * share) @ (basis * share).T)
    spreads = truth.sigma * np.sqrt(np.abs(by_pair.cumsum(axis=0).cumsum(axis=1).diagonal()))
    negligible = 1e-11 * float(np.abs(everywhere.y).max())
    biases = [root if (root := norm(share * gap)) > negligible else 0.0 for gap in gaps]
    roots = biases, spreads.tolist(), np.hypot(np.hypot(biases, spreads), truth.sigma).tolist()
    bias2, variance, total = (dict(zip(ladder.degrees, map(squared, each), strict=True)) for each in roots)
    return Decomposition(bias2, variance, total, noise)


def with_repeats(truth: Truth, model: Model, progress: Progress) -> tuple[Decomposition, Resamples[Truth]]:
    """Returns the decomposition and some fits to draw. x is fixed, since with redrawn x the averages do not settle."""
    fixed = replace(truth, redraw_x=False)
    return decompose(fixed, model, progress), Resamples.none(fixed, model).extended(REPEATS)
