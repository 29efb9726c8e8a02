"""The results of "Two regressions": three lines through the means, and the means of the top scorers."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from core.analysis.analysis import Needs
from core.base.language import labelled, tr, trc, trn
from core.base.numbers import show_on_axis, show_share, show_with_symbol
from core.base.undefined import Undefined, Value
from core.document.options import ColumnOption, Option
from core.document.places import ProbePlace
from core.document.scene import Scene
from core.document.view import Side
from core.fitting.model import LINE
from core.results.quantity import Outcome, Quantity, Sentence, Words, as_count
from core.results.results import Procedure, Results
from core.results.table import ResultColumn, ResultItem, ResultRow, ResultTable, number, row_of, words
from core.results.work import Job
from core.topics.fit.statistics import moment, statistic
from core.topics.fit.subject import Subject
from core.topics.other_fits.chosen import ESTIMATORS
from core.topics.other_fits.estimator import Estimator
from core.topics.other_fits.lines import LineThroughMeans, Moments, Picked, moments_of, picked_from
from core.topics.other_fits.quantities import equation_row, other_fit, prefix_of, probe_quantity

STANDARD = Option("other-fits.standard_units", False)
PICK = Option("other-fits.pick", False)
CUT = ProbePlace(ColumnOption("other-fits.cut"), 0.65)
SD_LINE, X_ON_Y = ESTIMATORS["sd-line"], ESTIMATORS["x-on-y"]
_LINES_ONLY = Undefined(tr("This step is about straight lines with an intercept."))
_LEAD_TIP = tr("How far the picked points' mean is from everyone's, in standard deviations.")


def is_picking(scene: Scene) -> bool:
    return PICK.of(scene) and scene.model == LINE


def moments(results: Results) -> Outcome[Moments]:
    return results.outcome(lambda: moments_of(results.analysis) if results.scene.model == LINE else _LINES_ONLY)


def picked(results: Results) -> Outcome[Picked]:
    def compute() -> Picked | Undefined:
        if isinstance(everyone := results.of(moments).found, Undefined):
            return everyone
        analysis, cut = results.analysis, CUT.x(results.scene, results.view)
        return results.current(
            Job("picked", (analysis.rows, cut), lambda _: picked_from(analysis, cut), analysis.large)
        )

    return results.outcome(compute)


def _standard_slope(results: Results, estimator: Estimator) -> Quantity:
    assert isinstance(estimator, LineThroughMeans)
    key, name = f"{prefix_of(estimator)}.standard_slope", labelled(estimator.name, tr("slope in standard units"))
    tip = tr("How many standard deviations of y the line rises for each one of x.")
    return results.of(moments).quantity(key, name, tip, estimator.standard_slope, formatter=show_share)


def _standard_slopes(results: Results) -> list[Quantity]:
    return [_standard_slope(results, each) for each in (SD_LINE, X_ON_Y)]


def _slope_in_words(slope: Quantity, symbol: str = "") -> Sentence:
    def compute() -> Words:
        if isinstance(slope.value, Undefined):
            return slope.value
        return tr("slope {slope}", slope=show_with_symbol(symbol, slope.text(3)) if symbol else slope.text(3))

    return Sentence(slope.analysis, "equation", compute)


def _lines(results: Results) -> ResultTable:
    analysis = results.analysis
    if STANDARD.of(results.scene):
        sd_line, x_on_y = _standard_slopes(results)
        y_on_x = _slope_in_words(statistic(Subject(analysis), "r"), "r")
        others = [equation_row(SD_LINE, _slope_in_words(sd_line)), equation_row(X_ON_Y, _slope_in_words(x_on_y, "1/r"))]
    else:
        y_on_x = results.outcome(lambda: analysis.equation).sentence("equation", lambda found: found.pieces)
        others = [other_fit(results, each).equation_row for each in (SD_LINE, X_ON_Y)]
    first = ResultRow(
        "y_on_x",
        trc("a regression", "y on x"),
        [words(y_on_x)],
        tr("Least squares: the best guess of y from x."),
        strong=True,
    )
    return ResultTable("lines", tr("The three lines"), [first, *others])


def _count(results: Results) -> Quantity:
    tip = tr("How many points lie at or beyond the cut.")
    return results.of(picked).quantity("picked.n", tr("Points picked"), tip, lambda found: found.n, formatter=as_count)


def _mean_and_lead(results: Results, side: Side) -> tuple[Quantity, Quantity]:
    outcome, axis = results.of(picked), results.scene.data.axes[side == "y"]

    def mean(found: Picked) -> float:
        return found.mean_x if side == "x" else found.mean_y

    def lead(found: Picked) -> Value:
        everyone = results.of(moments).found
        return everyone if isinstance(everyone, Undefined) else everyone.lead(side, mean(found))

    def on_axis(value: Value, digits: int) -> str:
        return show_on_axis(value, axis, moment(Subject(results.analysis), f"sd_{side}").value, digits)

    tip = tr("The average {x_or_y} of the points at or beyond the cut.", x_or_y=side)
    return (
        outcome.quantity(
            f"picked.mean_{side}", tr("Mean {x_or_y} of those picked", x_or_y=side), tip, mean, formatter=on_axis
        ),
        outcome.quantity(
            f"picked.lead_{side}", tr("Lead in {x_or_y} of those picked, in SDs", x_or_y=side), _LEAD_TIP, lead
        ),
    )


def _of_those_picked(results: Results) -> list[Quantity]:
    tip = tr("The points from this x upwards are picked. It is in the column's own units.")
    cut = probe_quantity(results, CUT, "picked.cut", trc("the x from which points are picked", "Cut"), tip)
    return [cut, _count(results), *_mean_and_lead(results, "x"), *_mean_and_lead(results, "y")]


def _means(results: Results) -> ResultTable:
    rows, count = [], _count(results)
    for side in get_args(Side):
        everyone, (mean, lead) = moment(Subject(results.analysis), f"mean_{side}"), _mean_and_lead(results, side)
        cells = [number(everyone), number(mean), number(lead, 3, strong=True)._replace(tone="own")]
        rows.append(ResultRow(everyone.key, tr("Mean {x_or_y}", x_or_y=side), cells))
    if isinstance(count.value, Undefined):
        theirs = trc("points", "Picked")
    else:
        theirs = trn("{count} picked", "{count} picked", int(count.value))
    columns = (
        ResultColumn(trc("points", "All")),
        ResultColumn(theirs, count.tip),
        ResultColumn(tr("Lead, in SDs"), _LEAD_TIP),
    )
    return ResultTable("picking", tr("The means of those picked"), rows, columns)


def _lesson(scene: Scene) -> str:
    if scene.model != LINE:
        return _LINES_ONLY.reason
    if is_picking(scene):
        return tr("Expect their lead in y to be only r times their lead in x: regression to the mean.")
    return tr("Guessing y from x and x from y take two lines. They are one only if r is 1 or −1.")


def _panel(results: Results) -> Iterator[ResultItem]:
    if results.scene.model == LINE:
        yield _lines(results)
    if is_picking(results.scene):
        yield _means(results)
    yield Sentence(results.analysis, "words", partial(_lesson, results.scene), Needs.NOTHING, tone="muted")


def _report(results: Results) -> Iterator[ResultItem]:
    if results.scene.model == LINE:
        yield ResultTable("slopes", tr("Two regressions"), list(map(row_of, _standard_slopes(results))))
    if is_picking(results.scene):
        yield ResultTable("picking", tr("The top scorers"), list(map(row_of, _of_those_picked(results))))


def _find(results: Results, key: str) -> Quantity | None:
    """A text may name these numbers while the step shows none of them."""
    return next((each for each in (*_standard_slopes(results), *_of_those_picked(results)) if each.key == key), None)


def _finding(results: Results) -> Sentence:
    note = "" if results.scene.model == LINE else _LINES_ONLY.reason
    return Sentence(results.analysis, "finding", lambda: note, Needs.NOTHING)


PROCEDURE = Procedure(
    "other-fits/two-regressions",
    tr("Two regressions"),
    ("picked", prefix_of(SD_LINE), prefix_of(X_ON_Y)),
    _panel,
    _report,
    find=_find,
    used=is_picking,
    finding=_finding,
)
