"""The results of the Slice step: how y is spread at one x."""

from collections.abc import Iterator

import numpy as np

from core.analysis.analysis import Analysis, Needs
from core.base.arrays import Floats
from core.base.language import tr
from core.base.numbers import DASH, show_coordinate
from core.base.undefined import Undefined, Value
from core.document.options import SLICE, Option
from core.document.places import ProbePlace, place_of
from core.document.simulation import simulation_of
from core.document.truth import Truth
from core.fitting.fit import Fit
from core.results.quantity import Quantity, as_count
from core.results.results import Procedure, Results
from core.results.table import ResultItem, ResultRow, ResultTable, filled, row_of
from core.results.work import Job
from core.topics.sampling.settings import truth_of
from core.topics.sampling.slices import Slice, slice_at, slice_means, slice_width
from core.topics.sampling.true_values import as_height, known_truth

PLACE = ProbePlace(SLICE, 0.4)
ALL_MEANS = Option("sampling.all_means", False)
_NO_POINTS = Undefined(tr("There are no points."))
_EMPTY = Undefined(tr("No point lies in this slice."))
_DENSITY = tr("The sideways curve is f(y | x): where y may fall at this x. Its mean lies on r(x).")
_SPIKE = tr("With no noise, x decides y completely, so f(y | x) is a single spike at r(x).")
_STAND_INS = tr("The truth is unknown, so the points near this x stand in for f(y | x).")


def slice_x(results: Results) -> float:
    """Returns the slice's x on the scale of the fit. A known truth keeps it inside its own range."""
    x, truth = PLACE.x(results.scene, results.view), results.of(known_truth).found
    return x if isinstance(truth, Undefined) else min(max(x, truth.low), truth.high)


def _width(analysis: Analysis) -> float:
    return slice_width(*analysis.rows.reach, analysis.rows.n)


def slice_job(results: Results) -> Job[Slice]:
    analysis, x = results.analysis, results.of(slice_x)

    def compute(_: object) -> Slice | Undefined:
        points = analysis.complete_sample
        return slice_at(points.x, points.y, x, _width(analysis)) if analysis.rows.n else _NO_POINTS

    return Job("slice", (analysis.rows, x), compute, analysis.large, Needs.POINTS)


def means_job(analysis: Analysis) -> Job[tuple[Floats, Floats]]:
    def compute(_: object) -> tuple[Floats, Floats] | Undefined:
        points = analysis.complete_sample
        return slice_means(points.x, points.y, _width(analysis)) if analysis.rows.n else _NO_POINTS

    return Job("slice_means", analysis.rows, compute, analysis.large, Needs.POINTS)


def true_moments(truth: Truth, x: float) -> tuple[float, float]:
    """Returns the mean and the standard deviation of y at that x."""
    at = np.array([x])
    return float(truth.mean(at)[0]), float(truth.deviation(at)[0])


def _place(results: Results) -> Quantity:
    scene = results.scene

    def compute() -> Value:
        # A truth is known only on unscaled axes, so its x is already in the column's own units.
        return results.of(slice_x) if truth_of(scene) else PLACE.value(scene, results.view)

    def formatter(value: Value, _digits: int) -> str:
        return DASH if isinstance(value, Undefined) else show_coordinate(value, scene.data.column("x").axis)

    tip = tr("The x at which the slice is taken.")
    return Quantity(results.analysis, "slice.x", tr("x of the slice"), tip, compute, "x", formatter, Needs.NOTHING)


def _true_rows(results: Results) -> list[ResultRow]:
    known = results.of(known_truth)
    mean = known.quantity(
        "slice.true_mean",
        tr("True mean of y in the slice"),
        tr("The regression function E(Y | X = x)."),
        lambda truth: true_moments(truth, results.of(slice_x))[0],
        "r(x)",
        as_height(results),
    )
    spread = known.quantity(
        "slice.true_sd",
        tr("True standard deviation of y in the slice"),
        tr("The better x predicts y, the narrower the density."),
        lambda truth: true_moments(truth, results.of(slice_x))[1],
    )
    return [row_of(mean, tr("Its mean, r(x)"), "truth"), row_of(spread, tr("Its standard deviation"))]


def _seen_rows(results: Results) -> list[ResultRow]:
    seen = results.outcome(lambda: results.current(slice_job(results)), Needs.POINTS)
    count = seen.quantity(
        "slice.n",
        tr("Points in the slice"),
        tr("How many points lie near this x."),
        lambda found: found.n,
        "",
        as_count,
    )
    mean = seen.quantity(
        "slice.mean_y",
        tr("Mean y in the slice"),
        tr("An estimate of E(Y | X) that needs no model."),
        lambda found: _EMPTY if found.mean is None else found.mean,
        formatter=as_height(results),
    )
    return [
        ResultRow(mean.key, mean.name, [filled("{mean} (n = {n})".format, True, mean=mean, n=count)], mean.tip, "own")
    ]


def _table(results: Results) -> ResultTable:
    def height() -> Value:
        fit = results.analysis.fit
        return fit.at(results.of(slice_x)) if isinstance(fit, Fit) else fit

    name, tip = tr("The fit at the slice"), tr("The fitted curve's height here.")
    fitted = Quantity(results.analysis, "slice.fitted", name, tip, height, "ŷ", as_height(results))
    rows = _true_rows(results) if truth_of(results.scene) else _seen_rows(results)
    return ResultTable("numbers", tr("The slice"), [*rows, row_of(fitted, tr("The fit, ŷ"))])


def _panel(results: Results) -> Iterator[ResultItem]:
    def about(truth: Truth) -> str:
        return _DENSITY if true_moments(truth, results.of(slice_x))[1] else _SPIKE

    yield _table(results)
    yield results.of(known_truth).sentence("words", about, otherwise=_STAND_INS)


def _report(results: Results) -> Iterator[ResultItem]:
    table = _table(results)
    yield ResultTable(table.key, table.title, [row_of(_place(results)), *table.rows])


def _quantities(results: Results) -> Iterator[Quantity]:
    """The table has only the truth's rows or only the points', but a caption may name either."""
    return (each for row in (*_true_rows(results), *_seen_rows(results)) for each in row.quantities)


SLICE_RESULTS = Procedure(
    "sampling/slice",
    tr("The slice"),
    ("slice",),
    _panel,
    _report,
    more=_quantities,
    # A report gives a truth away only while a step that shows it is open.
    used=lambda scene: place_of(scene, SLICE) is not None and not simulation_of(scene),
)
