"""The results of "Average nearby": the mean of y in the window, and the error at each width."""

from collections.abc import Iterator
from functools import partial

from core.analysis.analysis import Analysis, Needs
from core.base.language import tr
from core.base.numbers import digits_for
from core.base.undefined import Undefined, Value
from core.document.options import ColumnOption
from core.document.places import ProbePlace
from core.results.quantity import Quantity, Sentence
from core.results.results import Procedure, Results
from core.results.table import ResultItem, ResultRow, ResultTable, number, row_of
from core.results.work import Job
from core.topics.other_fits.chosen import ESTIMATORS
from core.topics.other_fits.estimator import Estimate
from core.topics.other_fits.nearby import errors_by_width
from core.topics.other_fits.quantities import other_fit, probe_quantity

WINDOW = ProbePlace(ColumnOption("other-fits.window"), 0.4)
NEARBY = ESTIMATORS["nearby"]
_MOST_COMPARED_IN_A_FRAME, _MOST_AVERAGED_IN_A_FRAME = 120, 100_000
_LESSON = tr("No formula is assumed. A narrow window follows every wiggle, and a wide one gives ȳ everywhere.")


def errors_job(analysis: Analysis) -> Job[dict[float, Value]]:
    """The job finds the leave-one-out error at each of the slider's widths."""
    slow = analysis.large or analysis.rows.n > _MOST_COMPARED_IN_A_FRAME
    return Job("errors_by_width", analysis.rows, partial(errors_by_width, analysis), slow)


def average(results: Results) -> Quantity:
    def read(found: Estimate) -> Value:
        x, slow = WINDOW.x(results.scene, results.view), results.analysis.rows.n > _MOST_AVERAGED_IN_A_FRAME
        return results.current(Job("window_average", (found, x), lambda _: found.at(x), slow))

    return other_fit(results, NEARBY).outcome.quantity(
        "nearby.average", tr("Average in the window"), NEARBY.about, read
    )


def _best_width(results: Results) -> Quantity:
    def read(errors: dict[float, Value]) -> Value:
        known = {width: error for width, error in errors.items() if not isinstance(error, Undefined)}
        if not known:
            return next(iter(errors.values()))
        best = min(known, key=known.__getitem__)
        is_level = max(known.values()) <= known[best] * (1 + 1e-9)
        return Undefined(tr("The error is the same at every width.")) if is_level else best

    tip = tr("Of the slider's widths, this one has the least leave-one-out error.")
    errors = results.outcome(lambda: results.current(errors_job(results.analysis)))
    return errors.quantity("nearby.best_width", tr("Best width"), tip, read)


def _panel(results: Results) -> Iterator[ResultItem]:
    error, mean = other_fit(results, NEARBY).number("loocv_mse"), results.of(average)

    def write(fewest: int) -> str:
        return mean.text(max(fewest, digits_for(mean.value, results.view.height / 10)))

    cell = number(mean, strong=True)._replace(write=write)
    rows = row_of(error, tr("Leave-one-out error")), ResultRow(mean.key, mean.name, [cell], mean.tip, NEARBY.colour)
    yield ResultTable("numbers", tr("The average in the window"), rows)
    yield Sentence(results.analysis, "words", lambda: _LESSON, Needs.NOTHING, tone="muted")


def _report(results: Results) -> Iterator[ResultItem]:
    tip = tr("The middle of the window, in the column's own units.")
    place = probe_quantity(results, WINDOW, "nearby.x", tr("The window's x"), tip)
    rows = list(map(row_of, (place, results.of(average), _best_width(results))))
    yield ResultTable("numbers", tr("The average in the window"), rows)


PROCEDURE = Procedure("other-fits/nearby", tr("Average nearby"), (NEARBY.key,), _panel, _report)
