"""The results of the steps that set one sample beside its truth: Truth, Noise and Moments."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from core.analysis.analysis import Needs
from core.base.numbers import HAT, digits_for, show
from core.base.undefined import Undefined, Value
from core.document.notation import notation_of
from core.document.simulation import simulation_of
from core.document.truth import Truth
from core.results.quantity import Formatter, Quantity
from core.results.results import Procedure, Results
from core.results.table import ResultColumn, ResultItem, ResultRow, ResultTable, number, row_of
from core.results.work import Job
from core.topics.fit.coefficients import coefficients, power_key
from core.topics.fit.statistics import moment, statistic
from core.topics.fit.subject import Subject
from core.topics.sampling.population import PopulationMoments, moments_of, noise_sum, population_moments
from core.topics.sampling.settings import samples_drawn
from core.topics.sampling.true_values import (
    as_height,
    holds_truth,
    known_truth,
    noise_variance,
    target,
    truth_parameters,
)

_LACK_OF_FIT = (
    "This model cannot hold the truth: the coefficients aim at its best approximation, and σ̂² includes the lack of fit."
)


def _comparison(results: Results) -> ResultTable:
    subject, rows = Subject(results.analysis), []
    tip = "What the coefficient aims at, and its estimate from this sample."
    for each in coefficients(subject):
        true = target(results, each.power)
        cells = [number(quantity, error=each.se, strong=True) for quantity in (true, each.estimate)]
        rows.append(ResultRow(power_key(each.power), true.symbol, cells, tip))
    tip = "The variance of the noise, averaged over the x range, and its unbiased estimate."
    variances = noise_variance(results), statistic(subject, "sigma2_unbiased")
    rows.append(ResultRow("sigma2", "σ²", [number(each, strong=True) for each in variances], tip))
    columns = ResultColumn("true" if holds_truth(results) else "aimed at"), ResultColumn("estimated")
    return ResultTable("numbers", "True values and estimates", rows, columns)


def _truth_panel(results: Results) -> Iterator[ResultItem]:
    def remarks(_: Truth) -> list[str]:
        drawn = samples_drawn(results.scene)
        which = [f"These points are sample {drawn:,} of this seed's stream."] if drawn > 1 else []
        return which if holds_truth(results) else [*which, _LACK_OF_FIT]

    if simulation_of(results.scene):
        yield _comparison(results)
    yield results.of(known_truth).sentence("words", remarks)


def _truth_report(results: Results) -> Iterator[ResultItem]:
    if simulation_of(results.scene):
        yield ResultTable("parameters", "The true model", list(map(row_of, truth_parameters(results))))
        yield from _truth_panel(results)


def _truth_quantities(results: Results) -> Iterator[Quantity]:
    yield from truth_parameters(results)
    yield noise_variance(results)
    yield from (target(results, power) for power in results.scene.model.powers)


def _noise_panel(results: Results) -> Iterator[ResultItem]:
    analysis, known, noise = results.analysis, results.of(known_truth), notation_of(results.scene).noise

    def true_sum(truth: Truth) -> Value:
        def compute(_: object) -> Value:
            points = analysis.complete_sample
            return noise_sum(truth, points.x, points.y)

        return results.current(Job("noise sum", (analysis.rows, truth), compute, analysis.large, Needs.POINTS))

    def verdict(_: Truth) -> str:
        if holds_truth(results):
            return "The fit was chosen to make its sum least, so it beats even the truth. That is why RSS / n runs low."
        return "This model cannot hold the truth. The lack of fit adds to the residuals, so they can lose."

    tip = "Each point's distance from the true curve, squared and added up. With real data nobody can see this."
    to_truth = known.quantity("noise.sum_of_squares", "Sum of the squared noise", tip, true_sum, f"Σ{noise}²")
    rows = [
        row_of(to_truth, f"Noise, to the truth: Σ{noise}²", "truth"),
        row_of(statistic(Subject(analysis), "rss"), f"Residuals, to the fit: Σ{noise}{HAT}²", "error"),
    ]
    yield ResultTable("numbers", "Sums of squares", rows)
    yield known.sentence("words", verdict)


def _moments_panel(results: Results) -> Iterator[ResultItem]:
    subject, known = Subject(results.analysis), results.of(known_truth)
    seen = results.outcome(lambda: moments_of(results.analysis.rows))

    def as_x(value: Value, digits: int) -> str:
        truth = known.found
        return show(value, digits_for(value, truth if isinstance(truth, Undefined) else truth.high - truth.low, digits))

    def row(
        key: str, label: str, name: str, tip: str, sample: Quantity | str, formatter: Formatter = show
    ) -> ResultRow:
        """`sample` is one of the fit's quantities, or the name of a new one."""
        read: Callable[[PopulationMoments], Value] = attrgetter(key)
        whole = known.quantity(
            f"population.{key}", name, tip, lambda truth: read(population_moments(truth)), label, formatter
        )
        own = seen.quantity(f"sample.{key}", sample, tip, read) if isinstance(sample, str) else sample
        return ResultRow(key, label, [number(whole, strong=True), number(own, strong=True)], tip)

    uniform = "The mean of x. In the population, x is uniform over its range."
    products = "The mean of the products of deviations. The sample's divides by n."
    squares = "The mean squared deviation of x. The sample's divides by n."
    best = "The slope of the best line, whatever the shape of the noise."
    rows = [
        row("mean_x", "E(X)", "Population mean of x", uniform, moment(subject, "mean_x"), as_x),
        row("mean_y", "E(Y)", "Population mean of y", "The mean of y.", moment(subject, "mean_y"), as_height(results)),
        row("covariance", "Cov(X, Y)", "Population covariance", products, "Sample covariance, over n"),
        row("variance", "Var(X)", "Population variance of x", squares, "Sample variance of x, over n"),
        row("ratio", "Cov / Var, the slope", "Population Cov / Var", best, "Sample Cov / Var"),
    ]
    yield ResultTable("numbers", "Population and sample", rows, (ResultColumn("population"), ResultColumn("sample")))


TRUTH = Procedure(
    "sampling/truth", "The true model", ("truth", "target"), _truth_panel, _truth_report, more=_truth_quantities
)
NOISE = Procedure("sampling/noise", "Noise and residuals", ("noise",), _noise_panel)
MOMENTS = Procedure("sampling/moments", "Population and sample", ("population", "sample"), _moments_panel)
