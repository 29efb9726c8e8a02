"""The results of "Which distance?": the best curve under each of three distances, scored under all three."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from core.analysis.analysis import Needs
from core.base.language import labelled, tr, trc
from core.base.numbers import digits_for
from core.base.undefined import Undefined, Value
from core.document.options import Option
from core.fitting.fit import Fit
from core.fitting.model import LINE
from core.results.quantity import Outcome, Quantity, Sentence, Words
from core.results.results import Procedure, Results
from core.results.table import ResultCell, ResultColumn, ResultItem, ResultRow, ResultTable
from core.results.work import LATE, Job
from core.topics.fit.statistics import statistic
from core.topics.fit.subject import Subject
from core.topics.other_fits.chosen import ESTIMATORS
from core.topics.other_fits.losses import LINES_ONLY, Losses, losses_of
from core.topics.other_fits.quantities import equation_row, other_fit

DISTANCE = Option("other-fits.distance", "squared", choices=Losses._fields)
ABSOLUTE, PERPENDICULAR = ESTIMATORS["absolute"], ESTIMATORS["perpendicular"]


class _Distance(NamedTuple):
    """One way to measure a miss, and the fit that is best under it."""

    symbol: str
    name: str
    tip: str
    lesson: str
    fit_key: str
    fit_name: str
    fit_tip: str
    fit_tone: str | int


_DISTANCES = {
    "squared": _Distance(
        "Σ e²",
        tr("Sum of squared residuals"),
        tr("The vertical distances, squared and added up."),
        tr("Twice as far costs four times as much, so an outlier pulls hard."),
        *("least_squares", tr("Least squares"), tr("The card's fit: the least sum of squared residuals."), ""),
    ),
    "absolute": _Distance(
        "Σ |e|",
        tr("Sum of absolute residuals"),
        tr("The vertical distances, added up."),
        tr("Only a point's side of the line counts: move it further up or down, and the line stays."),
        *(ABSOLUTE.key, ABSOLUTE.name, ABSOLUTE.about, ABSOLUTE.colour),
    ),
    "perpendicular": _Distance(
        "Σ d²",
        tr("Sum of squared perpendicular distances"),
        tr("The perpendicular distances, squared and added up."),
        tr("It mixes distances along x and y, so other units would give another line."),
        *(PERPENDICULAR.key, PERPENDICULAR.name, PERPENDICULAR.about, PERPENDICULAR.colour),
    ),
}


def best_curves(results: Results) -> dict[str, Fit | Undefined]:
    """Returns the best curve under each distance."""
    perpendicular = other_fit(results, PERPENDICULAR).outcome.found if results.scene.model == LINE else LINES_ONLY
    others = other_fit(results, ABSOLUTE).outcome.found, perpendicular
    curves = results.analysis.fit, *(each if isinstance(each, Undefined) else each.fit for each in others)
    return dict(zip(_DISTANCES, curves, strict=True))


class _Contest:
    """The three fits' scores under one distance. Each fit is named by the distance under which it is best."""

    def __init__(self, distance: str, scores: dict[str, Value]) -> None:
        self.scores = scores
        known = {fit: score for fit, score in scores.items() if isinstance(score, float)}
        best, *others = sorted(known.values()) or [0.0]
        self.digits = min(digits_for(best, 10 * (others[0] - best)), 7) if others else 4
        """These digits are enough to tell the winner from the runner-up."""
        # Without the fit that is made for this distance, the best of the rest is not the least there is.
        self.winners = [fit for fit in known if known[fit] <= best * (1 + 1e-12)] if distance in known else []
        self.is_a_tie = len(self.winners) > 1 and best > 0


def _contests(results: Results) -> Outcome[dict[str, _Contest]]:
    analysis = results.analysis

    def score(curve: Fit | Undefined) -> Losses:
        if isinstance(curve, Undefined):
            return Losses(curve, curve, curve)
        return losses_of(curve, analysis.complete_sample.x, analysis.complete_sample.y)

    def contests(curves: tuple[Fit | Undefined, ...]) -> dict[str, _Contest]:
        columns = zip(_DISTANCES, zip(*map(score, curves), strict=True), strict=True)
        return {key: _Contest(key, dict(zip(_DISTANCES, scores, strict=True))) for key, scores in columns}

    def compute() -> dict[str, _Contest] | Undefined:
        curves = tuple(results.of(best_curves).values())
        return results.current(Job("distances", curves, lambda _: contests(curves), analysis.large))

    return results.outcome(compute)


def _score(results: Results, fit: str, distance: str) -> Quantity:
    """Two of the nine scores have keys already, as numbers of their fits."""
    if fit == distance == "squared":
        return statistic(Subject(results.analysis), "rss")
    if fit == distance == "absolute":
        return other_fit(results, ABSOLUTE).number("loss")
    whose, measure = _DISTANCES[fit], _DISTANCES[distance]
    key, name = f"distance.{whose.fit_key}.{distance}", labelled(whose.fit_name, measure.name)
    tip = " ".join([measure.tip, tr("The least in each column is bold.")])
    return results.of(_contests).quantity(key, name, tip, lambda found: found[distance].scores[fit], measure.symbol)


def _score_cell(results: Results, fit: str, distance: str) -> ResultCell:
    score, contests = _score(results, fit, distance), results.of(_contests)

    def write(fewest: int) -> str:
        found = contests.found
        return score.text(max(fewest, 4 if isinstance(found, Undefined) else found[distance].digits))

    def wins() -> bool:
        return not isinstance(contests.found, Undefined) and fit in contests.found[distance].winners

    return ResultCell((score,), write, wins=wins)


def _scores(results: Results) -> ResultTable:
    rows = []
    for fit, each in _DISTANCES.items():
        cells = [_score_cell(results, fit, distance) for distance in _DISTANCES]
        rows.append(ResultRow(each.fit_key, each.fit_name, cells, each.fit_tip, each.fit_tone, strong=True))
    columns = [ResultColumn(each.symbol, each.tip) for each in _DISTANCES.values()]
    return ResultTable("scores", tr("Each fit under each loss"), rows, columns, trc("noun", "Fit"))


def _equations(results: Results) -> ResultTable:
    perpendicular = other_fit(results, PERPENDICULAR).equation
    if results.scene.model != LINE:
        perpendicular = Sentence(results.analysis, "equation", lambda: Undefined(tr("For lines only.")), Needs.NOTHING)
    rows = other_fit(results, ABSOLUTE).equation_row, equation_row(PERPENDICULAR, perpendicular)
    return ResultTable("equations", tr("Equations"), rows)


def _words(results: Results) -> Words:
    distance, curves, contests = DISTANCE.of(results.scene), results.of(best_curves), results.of(_contests).found
    words = _DISTANCES[distance].lesson
    missing = (each for each in (curves[distance], curves["absolute"]) if isinstance(each, Undefined))
    if why := next((each for each in missing if each is not LATE), None):
        words = why.reason
    elif results.scene.model.degree == 0:
        words = tr("At degree 0, least squares is the mean of y, and the absolute fit is its median.")
    if not isinstance(contests, Undefined) and (tied := [key for key in contests if contests[key].is_a_tie]):
        return [
            words,
            tr("The bold ones tie under {symbol}: move a point to part them.", symbol=_DISTANCES[tied[-1]].symbol),
        ]
    return words


def _panel(results: Results) -> Iterator[ResultItem]:
    yield from (_scores(results), _equations(results))
    yield Sentence(results.analysis, "words", partial(_words, results), tone="muted")


PROCEDURE = Procedure(
    "other-fits/distance", tr("Which distance?"), ("distance",), _panel, report=lambda results: [_scores(results)]
)
