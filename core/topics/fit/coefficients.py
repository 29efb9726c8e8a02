"""A fit's coefficients as quantities, and the one table of them."""

from collections.abc import Callable
from typing import NamedTuple

from core.analysis.analysis import Analysis
from core.base.language import labelled, tr, trc
from core.base.lazy import cached_property
from core.base.numbers import show, show_level
from core.base.undefined import Undefined, Value
from core.document.notation import notation_of
from core.fitting.equation import Equation
from core.fitting.terms import Term
from core.results.quantity import Outcome, Quantity, as_p, end_of
from core.results.table import ResultColumn, ResultRow, ResultTable, interval, number
from core.topics.fit.abbreviations import SE
from core.topics.fit.subject import Subject

POWERS_OF_X = Equation(0.0, (), 4)
CENTRED = "centred."
"""Keys with this prefix are of the coefficients as the card shows them, which may be in powers of (x − centre)."""
SE_TIP = tr("Standard error: how much the estimate would typically vary from one sample to the next.")
T_TIP = tr("How many standard errors the estimate lies from 0.")
P_TIP = tr("How often an estimate this far from 0 would turn up if the true value were 0.")
INTERVAL_TIP = tr("Intervals made this way hold the true value in the stated share of samples, if the model is right.")
SLOPE_TIP = tr("How much the fitted y changes when x grows by 1.")
INTERCEPT_TIP = tr("The fitted y where x is 0.")
_CENTRE_TIP = tr("The fitted y at the centre. Powers of x itself would need too many digits to redraw the curve.")
_POWER_TIP = tr("The multiplier of this power of x. On its own it says little: read the curve.")
_LONGEST_CENTRE = 13


def power_key(power: int) -> str:
    return {0: "intercept", 1: "slope"}.get(power, f"power_{power}")


def shortened(form: Equation) -> Equation:
    """Calls a long centre "centre", for use in a table. The equation already shows it in full."""
    if form.origin and len(form.variable) - len(form.predictor) > _LONGEST_CENTRE:
        variable = tr("{variable} − centre", variable=form.predictor)
        return Equation(0.0, form.coefficients, form.digits, variable, form.response)
    return form


class CoefficientLabel(NamedTuple):
    name: str
    tip: str


def meaning_of(analysis: Analysis, form: Equation, power: int, degree: int) -> CoefficientLabel:
    if power == 0:
        return (
            CoefficientLabel(tr("ŷ at the centre"), _CENTRE_TIP)
            if form.origin
            else CoefficientLabel(tr("intercept"), INTERCEPT_TIP)
        )
    if degree == 1:
        return CoefficientLabel(tr("slope, per day") if analysis.scene.x_axis.epoch else tr("slope"), SLOPE_TIP)
    # Translators: This names the coefficient that multiplies {term}, such as x².
    return CoefficientLabel(tr("times {term}", term=shortened(form).term(power)), _POWER_TIP)


class Coefficient:
    """One coefficient's quantities. Each is made when first asked for, since a drag shows few of them."""

    def __init__(self, subject: Subject, form: Equation, power: int, prefix: str | None) -> None:
        self._subject, self._prefix, self.power = subject, prefix, power
        self.meaning = meaning_of(subject.analysis, form, power, subject.model.degree)
        self._term = Outcome(subject.analysis, lambda: subject.term(power, form.origin))

    def _quantity(self, part: str, detail: str, tip: str, symbol: str, read: Callable[[Term], Value]) -> Quantity:
        key = "" if self._prefix is None else self._subject.key(f"{self._prefix}{power_key(self.power)}{part}")
        name = self._subject.name(labelled(self.meaning.name, detail) if detail else self.meaning.name)
        return self._term.quantity(key, name, tip, read, symbol, as_p if part == ".p" else show)

    @cached_property
    def estimate(self) -> Quantity:
        symbol = notation_of(self._subject.analysis.scene).estimate(self.power)
        return self._quantity("", "", self.meaning.tip, symbol, lambda term: term.estimate)

    @cached_property
    def se(self) -> Quantity:
        return self._quantity(".se", tr("standard error"), SE_TIP, SE, lambda term: term.standard_error)

    @cached_property
    def t(self) -> Quantity:
        return self._quantity(".t", "t", T_TIP, "t", lambda term: term.t)

    @cached_property
    def p(self) -> Quantity:
        return self._quantity(".p", tr("p-value"), P_TIP, "p", lambda term: term.p)

    def _interval(self, term: Term) -> tuple[float, float] | Undefined:
        return term.interval(self._subject.analysis.level)

    @cached_property
    def low(self) -> Quantity:
        name = tr("lower end of its interval")
        return self._quantity(".low", name, INTERVAL_TIP, "", lambda term: end_of(self._interval(term), 0))

    @cached_property
    def high(self) -> Quantity:
        name = tr("upper end of its interval")
        return self._quantity(".high", name, INTERVAL_TIP, "", lambda term: end_of(self._interval(term), 1))

    @property
    def quantities(self) -> tuple[Quantity, ...]:
        return self.estimate, self.se, self.t, self.p, self.low, self.high


def coefficients(subject: Subject, form: Equation = POWERS_OF_X, prefix: str | None = "") -> list[Coefficient]:
    """Returns the coefficients of rising powers of the form's variable. With None for a prefix they have no keys."""
    powers = range(subject.model.degree + 1) if form.origin else subject.model.powers
    return [Coefficient(subject, form, power, prefix) for power in powers]


def prefix_for(subject: Subject, form: Equation) -> str | None:
    """Says which keys name the coefficients in that form, if any do."""
    if not form.origin:
        return ""
    return CENTRED if form.origin == subject.form.origin else None


def coefficient_table(subject: Subject, form: Equation, with_inference: bool) -> ResultTable:
    """Makes the table of coefficients. The estimates have the form's digits, which are enough to redraw the curve."""
    title = tr("In powers of {variable}", variable=shortened(form).variable) if form.origin else tr("Coefficients")
    if subject.analysis.scene.data.roles.uncertainty is not None:
        title = (
            tr("Unweighted, in powers of {variable}", variable=shortened(form).variable)
            if form.origin
            else tr("Unweighted coefficients")
        )
    rows = []
    for each in coefficients(subject, form, prefix_for(subject, form)):
        estimate = each.estimate
        if with_inference:
            cells = [number(estimate, form.digits, each.se, strong=True), number(each.se, 3), number(each.t, 3)]
            label, cells = estimate.symbol, [*cells, number(each.p), interval(each.low, each.high)]
        else:
            label, cells = f"{each.meaning.name}  {estimate.symbol}", [number(estimate, form.digits, strong=True)]
        rows.append(ResultRow(power_key(each.power), label, cells, estimate.tip))
    columns = (
        ResultColumn(tr("estimate")),
        ResultColumn(SE, SE_TIP, "se"),
        ResultColumn("t", T_TIP, "t"),
        ResultColumn("p", P_TIP, "p"),
        # Translators: {level} is a percentage, such as 95%.
        ResultColumn(tr("{level} interval", level=show_level(subject.analysis.level)), INTERVAL_TIP, "low"),
    )
    return ResultTable("coefficients", title, rows, columns if with_inference else (), trc("of a polynomial", "Term"))
