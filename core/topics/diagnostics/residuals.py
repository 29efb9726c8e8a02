"""These results split the total sum of squares, and count the residuals in bins."""

from collections.abc import Iterator

from core.base.language import tr
from core.base.undefined import Undefined
from core.fitting.fit import Fit, NoFit
from core.fitting.histogram import ResidualHistogram, histogram_of
from core.results.quantity import Outcome, Quantity
from core.results.results import Procedure, Results
from core.results.table import ResultItem, ResultTable, row_of
from core.results.work import LATE
from core.topics.diagnostics.survey import surveyed
from core.topics.fit.abbreviations import TSS
from core.topics.fit.statistics import statistic
from core.topics.fit.subject import Subject


def residual_histogram(results: Results) -> ResidualHistogram | Undefined:
    """The histogram counts every point, also where the other plots draw a sample."""
    if isinstance(fit := results.analysis.fit, NoFit):
        return fit
    points, survey, _ = results.of(surveyed)
    if results.analysis.large:
        return survey.histogram if survey else LATE
    return histogram_of(fit, fit.residuals(points.x, points.y))


def explained_share(results: Results) -> Quantity:
    return statistic(Subject(results.analysis), "r_squared")


def total_sum_of_squares(results: Results) -> Quantity:
    fit: Outcome[Fit] = results.outcome(lambda: results.analysis.fit)
    # Translators: {level} is ȳ or 0.
    tip = tr("The squared distances of the points from {level}.", level="ȳ" if results.scene.model.intercept else "0")
    return fit.quantity("sums.total", tr("Total sum of squares"), tip, lambda found: found.tss, TSS)


def _panel(results: Results) -> Iterator[ResultItem]:
    fit: Outcome[Fit] = results.outcome(lambda: results.analysis.fit)
    about = "ȳ" if results.scene.model.intercept else "0"
    explained = fit.quantity(
        "sums.explained",
        tr("Explained sum of squares"),
        # Translators: {level} is ȳ or 0.
        tr("The squared distances of the fitted values from {level}.", level=about),
        lambda found: found.explained,
    )
    rows = [
        row_of(explained, tr("Explained"), "accent"),
        row_of(statistic(Subject(results.analysis), "rss"), tr("+ Left over, RSS"), "error"),
        # Translators: {level} is ȳ or 0.
        row_of(total_sum_of_squares(results), tr("= Total about {level}, TSS", level=about)),
    ]
    yield ResultTable("numbers", tr("Sums of squares"), rows)


RESIDUALS = Procedure("diagnostics/residuals", tr("Residuals"), ("sums",), _panel)
