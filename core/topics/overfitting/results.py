"""The results of Error by degree, Bias and variance, and Penalty."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from operator import attrgetter

from core.analysis.analysis import Analysis, Needs
from core.base.language import labelled, tr, trn
from core.base.progress import Progress
from core.base.undefined import Undefined, Value
from core.document.options import Option
from core.document.simulation import simulation_of
from core.document.truth import Truth
from core.fitting.batch import Resamples
from core.fitting.fit import Fit, NoFit
from core.results.quantity import Outcome, Quantity, Sentence, as_count, as_typed
from core.results.results import Procedure, Results
from core.results.table import ResultCell, ResultColumn, ResultItem, ResultRow, ResultTable, number, row_of
from core.results.work import Job
from core.topics.other_fits.chosen import ESTIMATORS
from core.topics.other_fits.quantities import other_fit
from core.topics.other_fits.ridge import PENALTY
from core.topics.overfitting.errors import (
    FRESH_POINTS,
    Decomposition,
    Errors,
    errors_of,
    least_of,
    top_degree,
    with_repeats,
)
from core.topics.overfitting.penalty import PenaltyStudy, study_of
from core.topics.sampling.settings import truth_of
from core.topics.sampling.true_values import NO_TRUTH, noise_variance

UNSEEN_SEED = Option("overfitting.seed", 0, bounds=(0, 1e9))
SHOW_UNSEEN = Option("overfitting.show_unseen", True)
RIDGE = ESTIMATORS["ridge"]

_MOST_QUICK_POINTS = 1_500
_MOST_QUICK_IN_A_SAMPLE = 2_000
# Translators: This labels an error. A fresh draw is a new point from the true model.
_ON_FRESH_DRAWS = trn("On {count} fresh draw", "On {count} fresh draws", FRESH_POINTS)
_UNSEEN_TIP = tr("The mean squared error on points that the fit has never seen.")
_NO_FIT_YET = Undefined(tr("These points allow no fit yet."))
_TOO_HIGH = Undefined(tr("A sample of this size allows no fit at this degree."))
_NONE_HELD_OUT = Undefined(tr("The truth is known, so the fit is tested on fresh draws and no point is held out."))

Repeated = tuple[Decomposition, Resamples[Truth]]


def errors_job(analysis: Analysis) -> Job[Errors]:
    scene, n = analysis.scene, analysis.rows.n
    model, top, truth, seed = scene.model, top_degree(scene.model), truth_of(scene), UNSEEN_SEED.of(scene)
    # Close to interpolation at a high degree, nearly every point needs a refit of its own.
    slow = analysis.large or (top > 10 and n > 12 and not 4 * top < n < _MOST_QUICK_POINTS)

    def compute(progress: Progress) -> Errors:
        points = analysis.complete_sample
        return errors_of(points.ids, points.x, points.y, model, truth, seed, progress)

    return Job("errors_by_degree", (analysis.rows, model, truth, seed), compute, slow)


def _errors(results: Results) -> Outcome[Errors]:
    return results.outcome(lambda: results.current(errors_job(results.analysis)))


def _degree_of(best: tuple[int, float] | None) -> Value:
    return best[0] if best else _NO_FIT_YET


def _error_at_this_degree(results: Results, errors: Errors, by_degree: dict[int, Value]) -> Value:
    fit = results.analysis.fit
    return by_degree.get(results.scene.model.degree, fit if isinstance(fit, NoFit) else errors.why_no_unseen)


def _unseen_errors(results: Results) -> tuple[Quantity, Quantity]:
    """Returns the error on fresh draws and the error on held-out points. A scene has only one of them."""

    def fresh(found: Errors) -> Value:
        return NO_TRUTH if found.split else _error_at_this_degree(results, found, found.unseen)

    def held_out(found: Errors) -> Value:
        return _error_at_this_degree(results, found, found.unseen) if found.split else _NONE_HELD_OUT

    errors = results.of(_errors)
    return (
        errors.quantity("error.fresh", tr("Error on fresh draws"), _UNSEEN_TIP, fresh),
        errors.quantity("error.held_out", tr("Error on the held-out points"), _UNSEEN_TIP, held_out),
    )


def _errors_table(results: Results) -> ResultTable:
    errors, (fresh, held_out) = results.of(_errors), _unseen_errors(results)
    training = errors.quantity(
        "error.training",
        tr("Training error"),
        tr("The mean squared error on the points that were fitted. It can only fall with degree."),
        lambda found: _error_at_this_degree(results, found, found.training),
    )
    left_out = errors.quantity(
        "error.left_out",
        tr("Leave-one-out error"),
        tr("Each point is predicted by the fit to all the others."),
        lambda found: _error_at_this_degree(results, found, found.left_out),
    )
    unseen, label = (
        (fresh, _ON_FRESH_DRAWS) if simulation_of(results.scene) else (held_out, tr("On the held-out quarter"))
    )
    rows = [
        row_of(training, tr("Training error, RSS / n"), "accent"),
        row_of(left_out, tone="own"),
        replace(row_of(unseen, label, "error"), key="unseen"),
    ]
    return ResultTable("numbers", tr("Mean squared errors at this degree"), rows)


def _errors_panel(results: Results) -> Iterator[ResultItem]:
    if simulation_of(results.scene):
        about = tr("The best degree has the least error on fresh draws.")
    else:
        about = tr("A second fit leaves out the ringed points and is tested on them. “Best” goes by leave-one-out.")
    yield _errors_table(results)
    how = tr("Click a degree in the plot to choose it.")
    yield Sentence(results.analysis, "words", lambda: [about, how], Needs.NOTHING, tone="muted")


def _errors_report(results: Results) -> Iterator[ResultItem]:
    tip = tr("The degree with the least error on fresh draws or, with no known truth, the least leave-one-out error.")
    best = results.of(_errors).quantity(
        "error.best_degree", tr("Best degree"), tip, lambda found: _degree_of(found.best), formatter=as_count
    )
    table = _errors_table(results)
    yield replace(table, rows=[*table.rows, row_of(best)])


def _errors_on_the_canvas(results: Results) -> Iterator[Quantity]:
    def of_second_fit(key: str, name: str, read: Callable[[Fit], int]) -> Quantity:
        def compute(found: Errors) -> Value:
            if found.split_fit is None:
                return found.why_no_unseen if found.split else _NONE_HELD_OUT
            return read(found.split_fit) if isinstance(found.split_fit, Fit) else found.split_fit

        tip = tr("The second fit leaves out the held-out points, and is tested on them.")
        return results.of(_errors).quantity(f"error.second_fit.{key}", name, tip, compute, formatter=as_count)

    yield from _unseen_errors(results)
    yield of_second_fit("n", tr("Points in the second fit"), lambda fit: fit.n)
    yield of_second_fit("degree", tr("Degree of the second fit"), lambda fit: fit.model.degree)


def decomposition_job(analysis: Analysis) -> Job[Repeated]:
    truth, model = truth_of(analysis.scene), analysis.scene.model

    def compute(progress: Progress) -> Repeated | Undefined:
        return with_repeats(truth, model, progress) if truth else NO_TRUTH

    return Job("bias_and_variance", (truth, model), compute, truth is not None and truth.n > _MOST_QUICK_IN_A_SAMPLE)


def _decomposition(results: Results) -> Outcome[Repeated]:
    return results.outcome(lambda: results.current(decomposition_job(results.analysis)))


def _decomposition_table(results: Results) -> ResultTable:
    def part(key: str, name: str, tip: str) -> Quantity:
        def read(found: Repeated) -> Value:
            by_degree: dict[int, Value] = getattr(found[0], key)
            return by_degree.get(results.scene.model.degree, _TOO_HIGH)

        return results.of(_decomposition).quantity(f"expected.{key}", name, tip, read)

    bias = tr("How far the average fit lies from the truth, squared and averaged over the x range.")
    variance = tr("How much the fit changes from one sample to the next, with x evenly spaced.")
    total = tr("The mean squared error on fresh draws, averaged over samples.")
    rows = [
        row_of(part("bias2", tr("Squared bias"), bias), tr("Bias²"), "accent"),
        row_of(part("variance", tr("Variance of the fit"), variance), tr("+ Variance"), "own"),
        row_of(noise_variance(results), tr("+ Noise σ²"), "truth"),
        row_of(part("total", tr("Expected error on new data"), total), tr("= Expected error on new data"), "error"),
    ]
    return ResultTable("numbers", tr("The expected error and its parts"), rows)


def _decomposition_report(results: Results) -> Iterator[ResultItem]:
    best = results.of(_decomposition).quantity(
        "expected.best_degree",
        tr("Degree with the least expected error"),
        tr("At this degree the squared bias and the variance add up to the least."),
        lambda found: _degree_of(least_of(found[0].total)),
        formatter=as_count,
    )
    table = _decomposition_table(results)
    yield replace(table, rows=list(map(row_of, (*table.quantities, best))))


def penalty_job(analysis: Analysis) -> Job[PenaltyStudy]:
    scene = analysis.scene
    truth, seed = truth_of(scene), UNSEEN_SEED.of(scene)
    inputs = analysis.rows, scene.model, truth, seed, PENALTY.of(scene)
    slow = analysis.large or analysis.rows.n > _MOST_QUICK_POINTS
    return Job("penalties", inputs, partial(study_of, analysis, truth, seed), slow)


def _penalties(results: Results) -> Outcome[PenaltyStudy]:
    return results.outcome(lambda: results.current(penalty_job(results.analysis)))


def _penalty_table(results: Results) -> ResultTable:
    study, penalty = results.of(_penalties), PENALTY.of(results.scene)

    def row(score: str, key: str, label: str, name: str, tip: str, tone: str = "") -> ResultRow:
        """The row's own key is the name of its field in `Scores`, and `key` ends the keys of its two quantities."""
        read: Callable[[object], Value] = attrgetter(score)
        plain = study.quantity(
            f"unpenalised.{key}", labelled(tr("No penalty"), name), tip, lambda at: read(at.scores[0.0])
        )
        ridge = study.quantity(f"ridge.{key}", labelled(RIDGE.name, name), tip, lambda at: read(at.scores[penalty]))
        if score == "effective_df":
            ridge = other_fit(results, RIDGE).number(score)
        return ResultRow(score, label, [number(plain), number(ridge, strong=True)], tip, tone)

    if simulation_of(results.scene):
        unseen = row("unseen", "fresh_error", _ON_FRESH_DRAWS, tr("error on fresh draws"), _UNSEEN_TIP, "error")
    else:
        unseen = row(
            "unseen", "left_out_error", tr("Leave-one-out error"), tr("leave-one-out error"), _UNSEEN_TIP, "error"
        )
    training = tr("RSS / n. A penalty can only raise it.")
    size = tr("This is the size of the coefficients of x scaled to [−1, 1], without the intercept.")
    df = tr("Degrees of freedom: how many coefficients' worth of bending is left.")
    rows = [
        unseen,
        row("training", "training_error", tr("Training error"), tr("training error"), training, "accent"),
        row("size", "size", tr("Size, √Σb²"), tr("size of the coefficients"), size),
        row("effective_df", "effective_df", tr("Effective df"), tr("effective degrees of freedom"), df),
    ]
    columns = ResultColumn(tr("No penalty")), ResultColumn(RIDGE.name, RIDGE.about, tone=RIDGE.colour)
    return ResultTable("numbers", tr("Without the penalty, and with it"), rows, columns)


def _penalty_panel(results: Results) -> Iterator[ResultItem]:
    yield _penalty_table(results)
    yield ResultTable("equation", tr("The ridge fit"), [other_fit(results, RIDGE).equation_row])


def _penalty_report(results: Results) -> Iterator[ResultItem]:
    """The ridge fit's own table holds its equation."""
    best = results.of(_penalties).quantity(
        "ridge.best_penalty",
        tr("Best penalty λ"),
        tr("Among the slider's penalties, this one has the least error on points that the fit has not seen."),
        lambda found: found.best_penalty,
        formatter=as_typed,
    )
    table = _penalty_table(results)
    yield replace(table, rows=[*table.rows, ResultRow(best.key, best.name, [ResultCell(), number(best)], best.tip)])


PROCEDURES = (
    Procedure(
        "overfitting/errors",
        tr("Error by degree"),
        ("error",),
        _errors_panel,
        _errors_report,
        more=_errors_on_the_canvas,
        options=(UNSEEN_SEED,),
    ),
    Procedure(
        "overfitting/bias-variance",
        tr("Bias and variance"),
        ("expected",),
        lambda results: [_decomposition_table(results)],
        _decomposition_report,
    ),
    Procedure("overfitting/penalty", tr("Penalty"), ("unpenalised", "ridge"), _penalty_panel, _penalty_report),
)
