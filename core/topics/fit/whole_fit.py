"""The fit to all the points: what the card shows, what a report starts with, and every key of one fit."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from core.analysis.prediction import predicted_at
from core.analysis.wording import with_variable_names
from core.base.language import tr
from core.base.numbers import SIGMA_HAT, show_with_symbol
from core.base.undefined import Undefined
from core.document.options import SHOW_INFERENCE
from core.fitting.equation import Equation, equation_about, equation_of, form_of
from core.fitting.fit import Fit
from core.fitting.model import LINE
from core.results.quantity import Quantity, Sentence
from core.results.results import Procedure, Results
from core.results.table import ResultCell, ResultItem, ResultRow, ResultTable, number, row_of, words
from core.topics.fit.coefficients import CENTRED, coefficient_table, coefficients, power_key
from core.topics.fit.prediction import predicted, prediction_items, prediction_x
from core.topics.fit.reading import reading
from core.topics.fit.statistics import MOMENTS, STATISTICS, divisor_of, moment, statistic, statistic_keys
from core.topics.fit.subject import Subject

REPORT_DIGITS = 6
_MOST_PLAIN_DIGITS = 15  # A page has room for long numbers, and other programs print plain powers of x.
_VARIANCES = {
    "sigma2_unbiased": (tr("Unbiased {symbol}", symbol=f"{SIGMA_HAT}²"), "sigma"),
    "sigma2_mle": (tr("Max. likelihood {symbol}", symbol=f"{SIGMA_HAT}²"), "sigma_mle"),
}
_PREDICTION_KEY = re.compile(r"(prediction@([-+\d.eE]*\d\.?))(\.[a-z_]+)?")


def with_symbol(quantity: Quantity, digits: int) -> ResultCell:
    """Makes a cell such as "r = 0.5"."""

    def write(fewest: int) -> str:
        text = quantity.text(max(digits, fewest))
        return (
            f"{quantity.symbol}  {text}"
            if isinstance(quantity.value, Undefined)
            else show_with_symbol(quantity.symbol, text)
        )

    return ResultCell((quantity,), write)


def _variance_row(subject: Subject, key: str) -> ResultRow:
    (label, root), variance = _VARIANCES[key], statistic(subject, key)
    divisor = words(divisor_of(subject.model, key), muted=True)
    cells = [divisor, number(variance, strong=True), with_symbol(statistic(subject, root), 3)]
    return ResultRow(key, label, cells, variance.tip)


def _summary_row(quantity: Quantity) -> ResultRow:
    return ResultRow(quantity.key, quantity.symbol, [number(quantity, 4 if quantity.key == "rss" else 3)], quantity.tip)


def _card(results: Results) -> Iterator[ResultItem]:
    subject, with_inference = Subject(results.analysis), SHOW_INFERENCE.of(results.scene)
    yield reading(results.analysis)
    yield coefficient_table(subject, subject.form, with_inference)
    yield ResultTable(
        "noise", tr("Estimates of the noise variance"), [_variance_row(subject, key) for key in _VARIANCES]
    )
    keys = ("n", "rss", "r_squared", "r") if subject.model == LINE else ("n", "rss", "r_squared")
    yield ResultTable("summary", tr("Summary"), [_summary_row(statistic(subject, key)) for key in keys])
    yield from prediction_items(results, with_inference)


def report_form(fits: list[Fit]) -> Equation:
    """Returns one form for a table of these fits' coefficients, which is centred only if some fit needs that."""
    forms = (form_of(equation_of(fit, REPORT_DIGITS, _MOST_PLAIN_DIGITS)) for fit in fits)
    return next((form for form in forms if form.origin), Equation(0.0, (), REPORT_DIGITS))


def digits_to_redraw(fit: Fit, form: Equation) -> int:
    return form_of(equation_about(fit, form.origin, REPORT_DIGITS), fewest=17).digits


def centring_note(results: Results, form: Equation) -> Sentence:
    variable = with_variable_names(form, results.scene.data).variable
    note = tr("These are the coefficients of powers of {variable}.", variable=variable) if form.origin else ""
    return Sentence(results.analysis, "centring", lambda: note, otherwise="")


def _report(results: Results) -> Iterator[ResultItem]:
    subject = Subject(results.analysis)
    if isinstance(fit := subject.fit, Fit):
        form = report_form([fit])
        table = coefficient_table(subject, replace(form, digits=digits_to_redraw(fit, form)), with_inference=True)
        has_error_bars = results.scene.data.roles.uncertainty is not None
        yield replace(table, title=tr("Unweighted coefficients") if has_error_bars else tr("Coefficients"))
        yield centring_note(results, form)
        rows = []
        for key in statistic_keys(subject.model):
            quantity, divisor = statistic(subject, key), divisor_of(subject.model, key)
            rows.append(row_of(quantity, f"{quantity.name}, {divisor}" if divisor else quantity.name))
        yield ResultTable("statistics", tr("The fit"), rows)
        yield ResultTable("moments", tr("The points in the fit"), [row_of(moment(subject, key)) for key in MOMENTS])
    yield from prediction_items(results, with_intervals=True)


def quantities_of(subject: Subject) -> Iterator[Quantity]:
    """Yields the numbers of one fit. Centred ones are listed only while the card shows them."""
    for coefficient in coefficients(subject):
        yield from coefficient.quantities
    for coefficient in coefficients(subject, subject.form, CENTRED) if subject.form.origin else ():
        yield from coefficient.quantities
    yield from (statistic(subject, key) for key in statistic_keys(subject.model))
    yield from (moment(subject, key) for key in MOMENTS)
    if (x := predicted_at(subject.analysis.scene)) is not None:
        yield from predicted(subject, x).quantities


def quantity_of(subject: Subject, key: str) -> Quantity | None:
    """Looks up one number of one fit, without building the others."""
    if key in STATISTICS:
        return statistic(subject, key) if key in statistic_keys(subject.model) else None
    if key in MOMENTS:
        return moment(subject, key)
    if key.startswith("prediction"):
        candidates = _predictions(subject, key)
    else:
        prefix = CENTRED if key.startswith(CENTRED) else ""
        found = coefficients(subject, subject.form, prefix) if prefix else coefficients(subject)
        wanted = key.removeprefix(prefix).partition(".")[0]
        candidates = next((each.quantities for each in found if power_key(each.power) == wanted), ())
    return next((each for each in candidates if each.key == subject.key(key)), None)


def _predictions(subject: Subject, key: str) -> tuple[Quantity, ...]:
    if not (match := _PREDICTION_KEY.fullmatch(key)):
        return (prediction_x(subject), *predicted(subject, predicted_at(subject.analysis.scene)).quantities)
    try:
        x = float(match[2])
    except ValueError:
        return ()
    return predicted(subject, x, match[1]).quantities if math.isfinite(x) else ()


def _all_quantities(results: Results) -> Iterator[Quantity]:
    yield from quantities_of(subject := Subject(results.analysis))
    if predicted_at(results.scene) is not None:
        yield prediction_x(subject)


FIT = Procedure(
    "fit",
    tr("The fit"),
    ("intercept", "slope", "power", "centred", "prediction", *STATISTICS, *MOMENTS),
    panel=_card,
    report=_report,
    more=_all_quantities,
    find=lambda results, key: quantity_of(Subject(results.analysis), key),
    used=lambda _: True,
)
