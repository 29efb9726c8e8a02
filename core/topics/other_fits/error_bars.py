"""The results of "Error bars": the weighted fit's coefficients, as its equation has them, and its χ²."""

from collections.abc import Iterator

from core.base.language import labelled, tr, trc
from core.base.numbers import DASH, show_with_symbol
from core.base.undefined import Undefined, Value
from core.document.notation import notation_of
from core.fitting.equation import Equation, form_of
from core.results.quantity import Quantity, Sentence, Words, as_typed
from core.results.results import Procedure, Results
from core.results.table import ResultCell, ResultColumn, ResultItem, ResultRow, ResultTable, filled, number, row_of
from core.topics.fit.coefficients import CENTRED, POWERS_OF_X, meaning_of, power_key
from core.topics.other_fits.chosen import ESTIMATORS
from core.topics.other_fits.quantities import other_fit
from core.topics.other_fits.uncertainty import column_of
from core.topics.other_fits.weighted import NO_UNCERTAINTIES, WeightedEstimate

WEIGHTED = ESTIMATORS["weighted"]
ERROR_TITLES = {key: WEIGHTED.numbers[key].name for key in ("standard_errors", "standard_errors_known")}
_INVITATION = tr("Give the points an uncertainty: choose a column, type one, or drag the tick above a point.")


def weighted_form(results: Results) -> Equation:
    """The weighted equation is written in this form, which is centred where powers of x need too many digits."""
    found = other_fit(results, WEIGHTED).outcome.found
    return POWERS_OF_X if isinstance(found, Undefined) else form_of(found.equation)


def _powers(results: Results) -> range:
    model = results.scene.model
    return range(model.degree + 1) if results.of(weighted_form).origin else model.powers


def _plain(results: Results, power: int) -> list[Quantity]:
    """Returns the coefficient of that power of x, and its two standard errors."""
    weighted = other_fit(results, WEIGHTED)
    return [weighted.coefficient(power), *(weighted.number(key, power) for key in ERROR_TITLES)]


def _centred_terms(results: Results) -> dict[int, tuple[Value, Value, Value]]:
    found = other_fit(results, WEIGHTED).outcome.found
    assert isinstance(found, WeightedEstimate)
    terms = found.terms(results.of(weighted_form).origin)
    return {term.power: (term.estimate, term.standard_error, known) for term, known in terms}


def _centred(results: Results, power: int) -> list[Quantity]:
    """Returns what `_plain` does, but for that power of the equation's own variable."""
    outcome, symbol = other_fit(results, WEIGHTED).outcome, notation_of(results.scene).estimate(power)
    name, tip = meaning_of(results.analysis, results.of(weighted_form), power, results.scene.model.degree)
    key = f"{WEIGHTED.key}.{CENTRED}{power_key(power)}"
    name = tr("Weighted, centred: {coefficient}", coefficient=name)

    def quantity(place: int, key: str, name: str, tip: str, symbol: str = "") -> Quantity:
        return outcome.quantity(key, name, tip, lambda _: results.of(_centred_terms)[power][place], symbol)

    errors = enumerate((WEIGHTED.numbers[each] for each in ERROR_TITLES), 1)
    return [
        quantity(0, key, name, tip, symbol),
        *(quantity(at, f"{key}.{each.of_coefficient}", labelled(name, each.name), each.tip) for at, each in errors),
    ]


def _centre(results: Results) -> Quantity:
    key, name = f"{WEIGHTED.key}.centre", tr("Weighted: centre")
    tip = tr("The centred coefficients multiply powers of x less this number.")
    outcome = other_fit(results, WEIGHTED).outcome
    return outcome.quantity(key, name, tip, lambda _: results.of(weighted_form).origin, formatter=as_typed)


def _coefficient_rows(results: Results) -> Iterator[ResultRow]:
    form = results.of(weighted_form)
    for power in _powers(results):
        estimate, se, se_known = (_centred if form.origin else _plain)(results, power)
        cells = [number(estimate, form.digits, se_known, strong=True), number(se, 3), number(se_known, 3)]
        yield ResultRow(power_key(power), estimate.symbol, cells, estimate.tip)


def _chi2_row(results: Results) -> ResultRow:
    chi2, df, p = map(other_fit(results, WEIGHTED).number, ("chi2", "residual_df", "p"))

    def write_p(_fewest: int) -> str:
        return DASH if isinstance(chi2.value, Undefined) else show_with_symbol("p", p.text())

    # Translators: This follows the value of χ². df stands for degrees of freedom.
    freedom = filled(lambda df: tr("on {df} df", df=df), df=df)
    cells = [number(chi2, strong=True), freedom, ResultCell((p,), write_p)]
    return ResultRow("chi2", "χ²", cells, chi2.tip)


def _numbers(results: Results) -> ResultTable:
    errors = (ResultColumn(title, WEIGHTED.numbers[key].tip) for key, title in ERROR_TITLES.items())
    rows = [*_coefficient_rows(results), _chi2_row(results)]
    return ResultTable("numbers", tr("Its coefficients and χ²"), rows, [ResultColumn(trc("noun", "Estimate")), *errors])


def _panel(results: Results) -> Iterator[ResultItem]:
    weighted = other_fit(results, WEIGHTED)
    if column_of(results.scene):
        yield from (ResultTable("equation", tr("The weighted fit"), [weighted.equation_row]), _numbers(results))

    def words() -> Words:
        if (found := weighted.outcome.found) is NO_UNCERTAINTIES:
            return _INVITATION
        return found if isinstance(found, Undefined) else found.note

    yield Sentence(results.analysis, "words", words, tone="muted")


def _report(results: Results) -> Iterator[ResultItem]:
    """The estimator's own table has the coefficients of powers of x, so only centred ones are left to report."""
    if results.of(weighted_form).origin:
        quantities = [_centre(results), *(each for power in _powers(results) for each in _centred(results, power))]
        yield ResultTable("centred", tr("The weighted fit about its centre"), list(map(row_of, quantities)))


def _find(results: Results, key: str) -> Quantity | None:
    """While the equation is not centred, these keys name the coefficients of powers of x."""
    centred = (each for power in _powers(results) for each in _centred(results, power))
    return next((each for each in (_centre(results), *centred) if each.key == key), None)


PROCEDURE = Procedure("other-fits/error-bars", tr("Error bars"), (WEIGHTED.key,), _panel, _report, find=_find)
