"""These results rank the points by their influence on the fit."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from core.analysis.analysis import Analysis, Needs
from core.base.arrays import Floats
from core.base.bidi import isolated, one_line
from core.base.language import labelled, tr
from core.base.numbers import show, show_on_axis, show_share
from core.base.undefined import Undefined, Value, representable
from core.document.options import Option
from core.document.scene import Scene
from core.fitting.fit import Fit, NoFit
from core.fitting.influence import Influence, fit_without, influence_of
from core.results.quantity import Formatter, Outcome, Quantity, Sentence
from core.results.results import Procedure, Results
from core.results.table import ResultColumn, ResultItem, ResultRow, ResultTable, number, words
from core.results.work import CATCHING_UP, LATE
from core.topics.diagnostics.survey import influences, surveyed
from core.topics.fit.points import COOKS_TIP, LEVERAGE_TIP

SIZE_BY = Option("diagnostics.size_by", "cooks", choices=("cooks", "leverage"))
MEASURES = {"cooks": tr("Cook's distance"), "leverage": tr("Leverage")}
_RANKS = {
    "first": tr("Most influential point"),
    "second": tr("Second most influential point"),
    "third": tr("Third most influential point"),
    "fourth": tr("Fourth most influential point"),
}
_RESIDUAL_TIP = tr("How far the point lies above the curve.")


class _Ranked(NamedTuple):
    id: int
    x: float
    y: float
    residual: Value
    leverage: Value
    cooks_distance: Value


def measure_of(influence: Influence, scene: Scene) -> Floats:
    """Returns the measure that the scene has chosen to rank and size the points by."""
    return influence.cooks_distance if SIZE_BY.of(scene) == "cooks" else influence.leverage


def _cooks_distance(influence: Influence, row: int) -> Value:
    distance = float(influence.cooks_distance[row])
    return distance if np.isfinite(distance) else influence.why_undefined(row)


def _ranking(results: Results) -> Outcome[list[_Ranked]]:
    """While a large scene is catching up, only the points that have been looked at are ranked."""

    def compute() -> list[_Ranked] | Undefined:
        if isinstance(found := results.of(influences).found, Undefined):
            return found
        points, measure = results.of(surveyed).points, measure_of(found, results.scene)
        return [
            _Ranked(
                int(points.ids[at]),
                float(points.x[at]),
                float(points.y[at]),
                representable(found.residual[at]),
                representable(found.leverage[at]),
                _cooks_distance(found, at),
            )
            for at in np.argsort(-np.nan_to_num(measure, nan=np.inf), kind="stable")[: len(_RANKS)].tolist()
        ]

    return results.outcome(compute)


def _final_ranking(results: Results) -> Outcome[list[_Ranked]]:
    """A caption or a report takes its numbers from this ranking, which waits until every point has been looked at."""
    return results.outcome(lambda: LATE if results.of(surveyed).catching_up else results.of(_ranking).found)


def _ranks(results: Results) -> list[str]:
    return list(_RANKS)[: len(_RANKS) if results.analysis.pending else results.analysis.rows.n]


def _point_at(ranking: Outcome[list[_Ranked]], results: Results, rank: str) -> Outcome[_Ranked]:
    def compute() -> _Ranked | Undefined:
        found, place = ranking.found, list(_RANKS).index(rank)
        return found if isinstance(found, Undefined) else found[place] if place < len(found) else LATE

    return results.outcome(compute)


def _quantities(results: Results, point: Outcome[_Ranked], rank: str) -> list[Quantity]:
    scene, view = results.scene, results.view

    def quantity(part: str, name: str, tip: str, read: Callable[[_Ranked], Value], formatter: Formatter) -> Quantity:
        return point.quantity(f"influence.{rank}.{part}", labelled(_RANKS[rank], name), tip, read, formatter=formatter)

    def as_x(value: Value, digits: int) -> str:
        return show_on_axis(value, scene.x_axis, view.width / 10, digits)

    def as_y(value: Value, digits: int) -> str:
        return show_on_axis(value, scene.y_axis, view.height / 10, digits)

    return [
        quantity("x", "x", tr("The point's x, on the scale of the fit."), lambda found: found.x, as_x),
        quantity("y", "y", tr("The point's y, on the scale of the fit."), lambda found: found.y, as_y),
        quantity("residual", tr("residual"), _RESIDUAL_TIP, lambda found: found.residual, show),
        quantity("leverage", tr("leverage"), LEVERAGE_TIP, lambda found: found.leverage, show_share),
        quantity("cooks_distance", tr("Cook's distance"), COOKS_TIP, lambda found: found.cooks_distance, show),
    ]


def lists_names(scene: Scene) -> bool:
    """Says whether the table gives each point's name, in place of its x and y."""
    return scene.data.roles.label is not None


def _row(results: Results, ranking: Outcome[list[_Ranked]], rank: str) -> ResultRow:
    point = _point_at(ranking, results, rank)
    x, y, residual, leverage, cooks = _quantities(results, point, rank)

    def name(found: _Ranked) -> str:
        given = results.scene.data.names_of(np.array([found.id], np.int32))[0]
        return isolated(one_line(given)) or f"({x.text()}, {y.text()})"

    if lists_names(results.scene):
        named = point.sentence("name", name)
        which = [words(named)._replace(about=lambda: f"{named.text}\nx {x.text()},  y {y.text()}")]
    else:
        which = [number(x), number(y)]
    return ResultRow(rank, _RANKS[rank], [*which, number(residual), number(leverage, 3), number(cooks, 3)])


def _table(results: Results, ranking: Outcome[list[_Ranked]]) -> ResultTable:
    which = map(ResultColumn, [tr("name")] if lists_names(results.scene) else ["x", "y"])
    columns = [
        *which,
        ResultColumn(tr("residual"), _RESIDUAL_TIP),
        ResultColumn(tr("leverage"), LEVERAGE_TIP),
        # Translators: This is short for “Cook's distance”, to head a narrow column.
        ResultColumn(tr("Cook's"), COOKS_TIP),
    ]
    rows = list(map(partial(_row, results, ranking), _ranks(results)))
    return ResultTable("numbers", tr("The most influential points"), rows, columns)


def _panel(results: Results) -> Iterator[ResultItem]:
    def progress() -> list[str]:
        return [CATCHING_UP, tr("Not every point is ranked yet.")] if results.of(surveyed).catching_up else []

    yield _table(results, results.of(_ranking))
    yield Sentence(results.analysis, "progress", progress, otherwise="")
    hint = tr("Point at or hold a point to see the fit without it.")
    yield results.of(influences).sentence("words", lambda _: hint, tone="muted")


def _report(results: Results) -> Iterator[ResultItem]:
    yield _table(results, results.of(_final_ranking))
    by_cooks = SIZE_BY.of(results.scene) == "cooks"
    order = tr("The points are ranked by Cook's distance.") if by_cooks else tr("The points are ranked by leverage.")
    yield Sentence(results.analysis, "order", lambda: order, Needs.NOTHING)


def _more(results: Results) -> Iterator[Quantity]:
    for rank in _ranks(results):
        yield from _quantities(results, _point_at(results.of(_final_ranking), results, rank), rank)


def fit_without_held(analysis: Analysis) -> Fit | NoFit | None:
    """Returns the fit to the points that are not being dragged. It is None at rest, and while fits are withheld."""
    if analysis.hold is None or analysis.withheld(Needs.FIT):
        return None
    return analysis.fit_of(analysis.hold.still, analysis.scene.model)


def fit_without_point(analysis: Analysis, point_id: int) -> Fit | NoFit | None:
    """Returns None for a point that is not in a fit, and in a large scene, where one point changes too little."""
    fit, sample = analysis.fit, analysis.sample
    found = np.flatnonzero(sample.ids == point_id)
    if isinstance(fit, NoFit) or analysis.large or not len(found):
        return None
    return fit_without(fit, sample.x[found[0]], sample.y[found[0]])


def influence_lines(analysis: Analysis, x: float, y: float) -> dict[str, str]:
    """Returns a line on each of a fitted point's `MEASURES`, to show while the user points at it."""
    if isinstance(fit := analysis.fit, NoFit):
        return {}
    found = influence_of(fit, np.array([x]), np.array([y]))
    leverage, cooks = float(found.leverage[0]), _cooks_distance(found, 0)
    if not isinstance(cooks, Undefined):
        distance = tr("Cook's distance {number}", number=show(cooks, 3))
    else:
        distance = tr("Cook's distance —  (leverage is 1)") if leverage == 1 else tr("Cook's distance —  (no noise)")
    return {"leverage": tr("leverage {number}", number=show_share(leverage)), "cooks": distance}


INFLUENCE = Procedure("diagnostics/influence", tr("Influence"), ("influence",), _panel, _report, more=_more)
