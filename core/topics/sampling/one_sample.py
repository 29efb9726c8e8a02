"""The results of the steps that set one sample beside its truth: Truth, Noise and Moments."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from core.analysis.analysis import Needs
from core.base.language import show_count, tr, trc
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

_LACK_OF_FIT = tr(
    "This model cannot hold the truth: the coefficients aim at its best approximation, and σ̂² includes the lack of fit."
)


def _comparison(results: Results) -> ResultTable:
    subject, rows = Subject(results.analysis), []
    tip = tr("What the coefficient aims at, and its estimate from this sample.")
    for each in coefficients(subject):
        true = target(results, each.power)
        cells = [number(quantity, error=each.se, strong=True) for quantity in (true, each.estimate)]
        rows.append(ResultRow(power_key(each.power), true.symbol, cells, tip))
    tip = tr("The variance of the noise, averaged over the x range, and its unbiased estimate.")
    variances = noise_variance(results), statistic(subject, "sigma2_unbiased")
    rows.append(ResultRow("sigma2", "σ²", [number(each, strong=True) for each in variances], tip))
    columns = (
        ResultColumn(trc("value", "true") if holds_truth(results) else trc("value", "aimed at")),
        ResultColumn(trc("value", "estimated")),
    )
    return ResultTable("numbers", tr("True values and estimates"), rows, columns)


def _truth_panel(results: Results) -> Iterator[ResultItem]:
    def remarks(_: Truth) -> list[str]:
        drawn = samples_drawn(results.scene)
        which = (
            [tr("These points are sample {number} of this seed's stream.", number=show_count(drawn))]
            if drawn > 1
            else []
        )
        return which if holds_truth(results) else [*which, _LACK_OF_FIT]

    if simulation_of(results.scene):
        yield _comparison(results)
    yield results.of(known_truth).sentence("words", remarks)


def _truth_report(results: Results) -> Iterator[ResultItem]:
    if simulation_of(results.scene):
        yield ResultTable("parameters", tr("The true model"), list(map(row_of, truth_parameters(results))))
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

        return results.current(Job("noise_sum", (analysis.rows, truth), compute, analysis.large, Needs.POINTS))

    def verdict(_: Truth) -> str:
        if holds_truth(results):
            return tr(
                "The fit was chosen to make its sum least, so it beats even the truth. That is why RSS / n runs low."
            )
        return tr("This model cannot hold the truth. The lack of fit adds to the residuals, so they can lose.")

    tip = tr("Each point's distance from the true curve, squared and added up. With real data nobody can see this.")
    to_truth = known.quantity("noise.sum_of_squares", tr("Sum of the squared noise"), tip, true_sum, f"Σ{noise}²")
    rows = [
        row_of(to_truth, tr("Noise, to the truth: {symbol}", symbol=f"Σ{noise}²"), "truth"),
        row_of(
            statistic(Subject(analysis), "rss"),
            tr("Residuals, to the fit: {symbol}", symbol=f"Σ{noise}{HAT}²"),
            "error",
        ),
    ]
    yield ResultTable("numbers", tr("Sums of squares"), rows)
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

    uniform = tr("The mean of x. In the population, x is uniform over its range.")
    products = tr("The mean of the products of deviations. The sample's divides by n.")
    squares = tr("The mean squared deviation of x. The sample's divides by n.")
    best = tr("The slope of the best line, whatever the shape of the noise.")
    rows = [
        row("mean_x", "E(X)", tr("Population mean of x"), uniform, moment(subject, "mean_x"), as_x),
        row(
            "mean_y",
            "E(Y)",
            tr("Population mean of y"),
            tr("The mean of y."),
            moment(subject, "mean_y"),
            as_height(results),
        ),
        row(
            "covariance",
            trc("covariance", "Cov(X, Y)"),
            tr("Population covariance"),
            products,
            tr("Sample covariance, over n"),
        ),
        row(
            "variance",
            trc("variance", "Var(X)"),
            tr("Population variance of x"),
            squares,
            tr("Sample variance of x, over n"),
        ),
        row("ratio", tr("Cov / Var, the slope"), tr("Population Cov / Var"), best, tr("Sample Cov / Var")),
    ]
    yield ResultTable(
        "numbers",
        tr("Population and sample"),
        rows,
        (ResultColumn(tr("population")), ResultColumn(trc("noun", "sample"))),
    )


TRUTH = Procedure(
    "sampling/truth", tr("The true model"), ("truth", "target"), _truth_panel, _truth_report, more=_truth_quantities
)
NOISE = Procedure("sampling/noise", tr("Noise and residuals"), ("noise",), _noise_panel)
MOMENTS = Procedure("sampling/moments", tr("Population and sample"), ("population", "sample"), _moments_panel)
