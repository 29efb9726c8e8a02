"""These results read the confidence and prediction bands at the probe, x₀."""

from collections.abc import Iterator

from core.analysis.analysis import Needs
from core.analysis.prediction import estimates_median, predicted_at
from core.base.language import tr, trc
from core.base.numbers import DASH, show_coordinate, show_level
from core.base.undefined import Undefined, Value
from core.document.options import X0
from core.document.places import ProbePlace
from core.results.quantity import Quantity, Sentence
from core.results.results import Procedure, Results
from core.results.table import ResultItem, ResultRow, ResultTable, interval, row_of
from core.topics.fit.prediction import Predicted, predicted
from core.topics.fit.subject import Subject
from core.topics.inference.slope import error_bar_notes

PROBE = ProbePlace(X0, 0.7)
LEVEL_TIP = tr("How often such an interval holds what it aims at.")
_EXTRAPOLATING = tr("Extrapolating: there are no data here, and the intervals assume that the curve still holds.")


def at_probe(results: Results) -> Predicted:
    """The fit's own `prediction` is undefined until the probe is moved, so these numbers have keys of their own."""
    return predicted(Subject(results.analysis), PROBE.value(results.scene, results.view), "bands.prediction")


def _settings(results: Results) -> tuple[Quantity, Quantity]:
    analysis, axis = results.analysis, results.scene.data.column("x").axis

    def as_x(value: Value, _digits: int) -> str:
        return DASH if isinstance(value, Undefined) else show_coordinate(value, axis)

    def as_level(value: Value, _digits: int) -> str:
        return DASH if isinstance(value, Undefined) else show_level(value)

    def x() -> Value:
        return PROBE.value(results.scene, results.view)

    return (
        Quantity(analysis, "bands.x", "x₀", tr("The x at which the bands are read."), x, "x₀", as_x, Needs.NOTHING),
        Quantity(
            analysis,
            "bands.level",
            trc("confidence level", "Level"),
            LEVEL_TIP,
            lambda: analysis.level,
            "",
            as_level,
            Needs.NOTHING,
        ),
    )


def _remarks(results: Results) -> list[str]:
    found = results.of(at_probe)
    reasons = [each.value.reason for each in found.quantities[1:] if isinstance(each.value, Undefined)]
    return [*([_EXTRAPOLATING] if found.extrapolating else reasons[:1]), *error_bar_notes(results.scene)]


def _table(results: Results, *first: Quantity) -> ResultTable:
    found = results.of(at_probe)
    middle = tr("For the median of y") if estimates_median(results.scene) else tr("For the mean of y")
    confidence = interval(found.low, found.high, own_format=True)
    new_point = interval(found.new_low, found.new_high, own_format=True)
    rows = [
        *map(row_of, first),
        row_of(found.y, tr("ŷ at x₀")),
        ResultRow("confidence", middle, [confidence], found.low.tip),
        ResultRow("new_point", tr("For one new y"), [new_point], found.new_low.tip),
    ]
    return ResultTable("numbers", tr("The prediction at x₀"), rows)


def _words(results: Results) -> Sentence:
    """The remarks hold no number, and say why there is none while the fit is hidden."""
    tone = "alert" if results.of(at_probe).extrapolating else "muted"
    return Sentence(results.analysis, "words", lambda: _remarks(results), Needs.NOTHING, tone=tone)


def _panel(results: Results) -> Iterator[ResultItem]:
    yield from (_table(results), _words(results))


def _report(results: Results) -> Iterator[ResultItem]:
    """Once x₀ has been chosen, the fit's own report holds the same prediction."""
    if predicted_at(results.scene) is None:
        yield from (_table(results, *_settings(results)), _words(results))


BANDS = Procedure("diagnostics/bands", tr("Bands"), ("bands",), _panel, _report, more=_settings)
