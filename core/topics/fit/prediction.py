"""The prediction at an x as quantities, and the table of them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from core.analysis.analysis import Needs
from core.analysis.prediction import MEDIAN_NOTE, Prediction, estimates_median, predicted_at, prediction_of
from core.base.bidi import isolated
from core.base.language import labelled, tr
from core.base.numbers import DASH, show_coordinate, show_level
from core.base.undefined import Undefined, Value
from core.results.quantity import Outcome, Quantity, Sentence
from core.results.results import Results
from core.results.table import ResultItem, ResultRow, ResultTable, interval, row_of
from core.topics.fit.subject import Subject
from core.topics.inference.slope import error_bar_notes

PREDICTION_TIP = tr("The height of the fitted curve at this x.")
CONFIDENCE_TIP = tr("Where the true curve may lie at this x. It narrows as n grows.")
NEW_POINT_TIP = tr("Where one new point may fall. It includes the noise, so it stays wide.")
_NO_X = Undefined(tr("No x has been chosen to predict at."))


class Predicted(NamedTuple):
    outcome: Outcome[Prediction]
    y: Quantity
    low: Quantity
    high: Quantity
    new_low: Quantity
    new_high: Quantity

    @property
    def quantities(self) -> tuple[Quantity, ...]:
        return self[1:]

    @property
    def extrapolating(self) -> bool:
        return isinstance(found := self.outcome.found, Prediction) and found.extrapolating


def predicted(subject: Subject, x: float | None, key: str = "prediction") -> Predicted:
    """Returns the quantities of the prediction at x. Both x and the answers are in the columns' own units."""
    analysis = subject.analysis
    outcome = Outcome(analysis, lambda: _NO_X if x is None else prediction_of(analysis, x, subject.fit))
    data = analysis.scene.data
    whole = tr("prediction at the chosen x")
    if x is not None:
        whole = tr("prediction at x = {x}", x=show_coordinate(x, data.column("x").axis))

    def formatter(value: Value, digits: int) -> str:
        found = outcome.found
        return DASH if isinstance(found, Undefined) else found.shown(value, data.column("y").axis, digits)

    def quantity(part: str, detail: str, tip: str, read: Callable[[Prediction], Value]) -> Quantity:
        named = subject.name(labelled(whole, detail) if detail else whole)
        return outcome.quantity(subject.key(key + part), named, tip, read, "ŷ", formatter)

    tip = f"{PREDICTION_TIP} {MEDIAN_NOTE}" if estimates_median(analysis.scene) else PREDICTION_TIP
    return Predicted(
        outcome,
        quantity("", "", tip, lambda found: found.y),
        quantity(".low", tr("lower confidence limit"), CONFIDENCE_TIP, lambda at: at.confidence_band[0]),
        quantity(".high", tr("upper confidence limit"), CONFIDENCE_TIP, lambda at: at.confidence_band[1]),
        quantity(".new_low", tr("lower limit for a new y"), NEW_POINT_TIP, lambda at: at.prediction_band[0]),
        quantity(".new_high", tr("upper limit for a new y"), NEW_POINT_TIP, lambda at: at.prediction_band[1]),
    )


def predicted_here(results: Results) -> Predicted:
    """Returns the prediction at the x that the scene has chosen."""
    return predicted(Subject(results.analysis), predicted_at(results.scene))


def prediction_x(subject: Subject) -> Quantity:
    analysis = subject.analysis
    x, axis = predicted_at(analysis.scene), analysis.scene.data.column("x").axis

    def formatter(value: Value, _digits: int) -> str:
        return DASH if isinstance(value, Undefined) else show_coordinate(value, axis)

    name, tip = tr("x of the prediction"), tr("The x at which the prediction is made.")
    return Quantity(
        analysis, "prediction.x", name, tip, lambda: _NO_X if x is None else x, "x", formatter, Needs.NOTHING
    )


def interval_rows(subject: Subject, found: Predicted) -> list[ResultRow]:
    level = show_level(subject.analysis.level)
    confidence = interval(found.low, found.high, own_format=True)
    new_point = interval(found.new_low, found.new_high, own_format=True)
    return [
        ResultRow("prediction", tr("{level} confidence interval", level=level), [confidence], CONFIDENCE_TIP),
        ResultRow("prediction", tr("{level} prediction interval", level=level), [new_point], NEW_POINT_TIP),
    ]


def prediction_items(results: Results, with_intervals: bool) -> Iterator[ResultItem]:
    """Yields nothing until the scene has an x to predict at."""
    subject, scene = Subject(results.analysis), results.scene
    if (x := predicted_at(scene)) is None:
        return
    found, across, up = results.of(predicted_here), scene.data.column("x"), scene.data.column("y")
    label = tr(
        "{y_column} at {x_column} = {x}",
        y_column=isolated(up.name),
        x_column=isolated(across.name),
        x=show_coordinate(x, across.axis),
    )
    rows = [row_of(found.y, label), *(interval_rows(subject, found) if with_intervals else ())]
    yield ResultTable("prediction", tr("Prediction"), rows)

    def remarks() -> list[str]:
        median = [MEDIAN_NOTE] if estimates_median(scene) else []
        outside = [tr("This lies outside the range of the data.")] if found.extrapolating else []
        return [*median, *outside, *error_bar_notes(scene)]

    yield Sentence(subject.analysis, "prediction-note", remarks, otherwise="")
