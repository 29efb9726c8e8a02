"""These results say how likely the data are under the user's own line and under the fit."""

from collections.abc import Iterator
from dataclasses import replace

from core.analysis.analysis import Needs
from core.base.language import labelled, tr
from core.base.numbers import SIGMA_HAT, digits_for, rounded, show
from core.base.undefined import Undefined, Value
from core.fitting.fit import NoFit
from core.results.quantity import Outcome, Quantity
from core.results.results import Procedure, Results
from core.results.table import ResultColumn, ResultItem, ResultRow, ResultTable, number
from core.topics.fit.abbreviations import RSS
from core.topics.fit.statistics import statistic
from core.topics.fit.subject import Subject
from core.topics.least_squares.guess_results import own_root_rss
from core.topics.least_squares.guesses import shown_guesses
from core.topics.least_squares.likelihood import Likelihood, deviation_of_y
from core.topics.least_squares.wording import wording_of

SIGMA_TIP = tr("The width of the bells: how much noise you assume.")
_LOG_TIP = tr("The log of the density of all the points together. Higher is more likely.")
_PEAK_TIP = tr("The maximum-likelihood estimate of σ.")
_ROOT_TIP = tr("The root of the unbiased estimate of σ². It lies to the right of the peak.")
_NO_POINTS = Undefined(tr("There are no points to be likely or unlikely."))


def sigma_scale(results: Results) -> float:
    return deviation_of_y(results.analysis.rows)


def assumed_sigma(results: Results) -> float:
    """Until the user chooses σ, it is a round number that suits the spread of y."""
    return results.of(shown_guesses).marks.sigma or rounded(0.6 * results.of(sigma_scale), 1)


def own_likelihood(results: Results) -> Outcome[Likelihood]:
    def compute() -> Likelihood | Undefined:
        if isinstance(root_rss := results.of(own_root_rss).found, Undefined):
            return _NO_POINTS
        return Likelihood(results.analysis.rows.n, results.scene.model.terms, root_rss)

    return results.outcome(compute, Needs.POINTS)


def best_likelihood(results: Results) -> Outcome[Likelihood]:
    def compute() -> Likelihood | Undefined:
        fit = results.analysis.fit
        return fit if isinstance(fit, NoFit) else Likelihood(fit.n, fit.model.terms, fit.root_rss)

    return results.outcome(compute)


def _sigma(results: Results) -> Quantity:
    def compute() -> Value:
        return results.of(assumed_sigma)

    return Quantity(results.analysis, "likelihood.sigma", tr("Your σ"), SIGMA_TIP, compute, "σ", needs=Needs.POINTS)


def _as_log_likelihood(value: Value, digits: int) -> str:
    """Only differences of log L mean anything, and a difference of 1 matters however large log L is."""
    return show(value, digits_for(value, 1.0, digits))


def _table(results: Results) -> ResultTable:
    own, best, wording = results.of(own_likelihood), results.of(best_likelihood), wording_of(results.scene)

    def log(found: Likelihood) -> Value:
        return found.at(results.of(assumed_sigma))

    def row(key: str, label: str, tip: str, *quantities: Quantity) -> ResultRow:
        return ResultRow(key, label, [number(each, strong=True) for each in quantities], tip)

    yours, best_fit = wording.title, tr("Best fit")
    at_sigma, at_peak = tr("log L at your σ"), tr("σ at the peak")
    logs = (
        own.quantity(
            "likelihood.own_log",
            labelled(yours, at_sigma),
            _LOG_TIP,
            log,
            "log L",
            _as_log_likelihood,
        ),
        best.quantity("likelihood.best_log", labelled(best_fit, at_sigma), _LOG_TIP, log, "log L", _as_log_likelihood),
    )
    peaks = (
        own.quantity("likelihood.own_peak", labelled(yours, at_peak), _PEAK_TIP, lambda found: found.peak),
        best.quantity("likelihood.best_peak", labelled(best_fit, at_peak), _PEAK_TIP, lambda found: found.peak),
    )
    roots = (
        own.quantity("likelihood.own_sigma_hat", labelled(yours, SIGMA_HAT), _ROOT_TIP, lambda found: found.sigma_hat),
        statistic(Subject(results.analysis), "sigma"),
    )
    rows = [
        row("log_likelihood", tr("log L at this σ"), _LOG_TIP, *logs),
        row("peak", tr("Peak: σ = √(RSS / n)"), _PEAK_TIP, *peaks),
        row("sigma_hat", f"√({RSS} / (n − {results.scene.model.terms}))", _ROOT_TIP, *roots),
    ]
    return ResultTable(
        "numbers", tr("Likelihood"), rows, (ResultColumn(wording.in_a_legend), ResultColumn(tr("best fit")))
    )


def _report(results: Results) -> Iterator[ResultItem]:
    table, sigma = _table(results), _sigma(results)
    assumed = ResultRow(sigma.key, sigma.name, [number(sigma), number(sigma)], sigma.tip)
    yield replace(table, rows=[assumed, *table.rows])


LIKELIHOOD = Procedure(
    "least-squares/likelihood",
    tr("Likelihood"),
    ("likelihood",),
    lambda results: [_table(results)],
    _report,
    used=lambda scene: scene.marks.sigma is not None,
)
