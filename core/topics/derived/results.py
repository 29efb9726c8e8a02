"""Derived numbers as quantities, such as "g" and "g.se", and the table of them."""

import re
from collections.abc import Iterator
from functools import partial

from core.base.bidi import isolated
from core.base.language import labelled, tr
from core.base.lazy import cached_property
from core.base.numbers import DASH, show_error, show_to_error, show_with_error, superscript
from core.base.undefined import Undefined, Value
from core.document.derived import DerivedNumbers, keys_behind, name_in
from core.results.quantity import Quantity
from core.results.results import Procedure, Results
from core.results.table import ResultCell, ResultColumn, ResultItem, ResultRow, ResultTable, words
from core.topics.derived.evaluation import OF_A_GROUP, Derivation, Derivations
from core.topics.fit.abbreviations import SE
from core.topics.other_fits.error_bars import ERROR_TITLES, WEIGHTED
from core.topics.other_fits.uncertainty import column_of

TITLE = tr("Derived numbers")
_SE_TIP = tr("One standard error, carried through the formula from the coefficients' errors and their covariance.")
_BY_SCATTER, _BY_BARS = ERROR_TITLES.values()


def _typeset(unit: str) -> str:
    """Writes m/s^2 as m/s²."""
    return re.sub(r"\^(-?\d+)(?![\d.,/])", lambda power: superscript(int(power[1])), unit)


class DerivedResult:
    """One derived number's quantities, and the ways in which it is written."""

    def __init__(self, results: Results, numbers: DerivedNumbers, place: int, derivations: Derivations) -> None:
        self.number, fits = numbers[place], derivations.sources[place] - {"other"}
        self.is_weighted = fits == {"weighted"}
        self._is_unweighted = bool(fits) and "weighted" not in fits and column_of(results.scene) is not None
        self._is_constant = not derivations.sources[place]
        outcome, name = results.outcome(partial(derivations.at, place)), self.number.name
        tip = tr("A number that is derived from the scene's results.")
        self.value = outcome.quantity(name, name, tip, lambda found: found.value, name, self._value_text)

        def error(part: str, title: str, tip: str) -> Quantity:
            def read(found: Derivation) -> Value:
                value: Value = getattr(found, part)
                return value

            return outcome.quantity(f"{name}.{part}", labelled(name, title), tip, read, SE, show_error)

        self.errors = [error("se", tr("standard error"), _SE_TIP)]
        if self.is_weighted:
            meanings = ((WEIGHTED.numbers[key], title) for key, title in ERROR_TITLES.items())
            self.errors = [error(each.of_coefficient, title, each.tip) for each, title in meanings]

    @property
    def quantities(self) -> list[Quantity]:
        return [self.value, *self.errors]

    @cached_property
    def _leading_error(self) -> Quantity:
        """The value is rounded to this error. Two points have no scatter, but their bars still give an error."""
        return next((each for each in self.errors if not isinstance(each.value, Undefined)), self.errors[0])

    def _value_text(self, value: Value, digits: int) -> str:
        return show_to_error(value, self._leading_error.value, max(digits, 10) if self._is_constant else digits)

    def _with_unit(self, text: str) -> str:
        return f"{text} {isolated(_typeset(self.number.unit))}" if self.number.unit else text

    def _result(self, fewest: int) -> str:
        value, error = self.value.value, self._leading_error.value
        if isinstance(value, Undefined):
            return DASH
        if self._is_constant:
            return self._with_unit(self.value.text())
        return self._with_unit(show_with_error(value, error, max(fewest, 4)))

    def lines(self) -> list[tuple[ResultCell, str]]:
        """Returns the value with its error and then any second error, each with the words that say which it is."""
        leading = self._leading_error
        sources = (self.value,) if self._is_constant else (self.value, leading)
        first = ResultCell(sources, self._result, strong=True, about=lambda: "" if self._is_constant else leading.tip)
        if not self.is_weighted:
            return [(first, tr("unweighted") if self._is_unweighted else "")]
        titles = dict(zip(self.errors, (_BY_SCATTER, _BY_BARS), strict=True))
        (other,) = (each for each in self.errors if each is not leading)
        second = ResultCell((other,), lambda _: self._with_unit(tr("or ± {error}", error=other.text())))
        return [(first, titles[leading]), (second, titles[other])]

    @property
    def sentence(self) -> str:
        """The result as running text, followed by the reason for any dash."""
        lines = self.lines()
        parts = (f"{cell.write(0)} ({remark})" if remark else cell.write(0) for cell, remark in lines)
        return f"{self.number.name} = {' '.join(parts)}\n{lines[0][0].reason}".strip()


def worked_out(results: Results, numbers: DerivedNumbers) -> list[DerivedResult]:
    """Returns those numbers as the results give them, whether or not the scene holds them yet."""
    from core.topics.catalogue import quantity_of  # The catalogue lists this module's procedure.

    derivations = Derivations(results, numbers, quantity_of)
    return [DerivedResult(results, numbers, place, derivations) for place in range(len(numbers))]


def derived_results(results: Results) -> list[DerivedResult]:
    return worked_out(results, results.scene.derived)


def derived_in_sight(results: Results) -> list[DerivedResult]:
    """Leaves out the numbers of a hidden fit or of hidden groups, since a formula alone may give an answer away."""
    analysis, numbers = results.analysis, results.scene.derived
    if analysis.fit_hidden:
        return []

    def names_a_group(result: DerivedResult) -> bool:
        return any(key.startswith(OF_A_GROUP) for key in keys_behind(numbers, [result.number.name]))

    return [each for each in results.of(derived_results) if not (analysis.groups_hidden and names_a_group(each))]


def derived_quantity(results: Results, key: str) -> Quantity | None:
    if all(number.name != name_in(key) for number in results.scene.derived):
        return None
    return next((each for each in _quantities(results) if each.key == key), None)


def _quantities(results: Results) -> Iterator[Quantity]:
    return (quantity for each in results.of(derived_results) for quantity in each.quantities)


def _rows(result: DerivedResult) -> Iterator[ResultRow]:
    number = result.number
    for place, (cell, remark) in enumerate(result.lines()):
        label = "" if place else f"{number.name} = {isolated(number.formula)}"
        yield ResultRow(number.show_key, label, [cell, words(remark, muted=True)])


def _items(results: Results) -> Iterator[ResultItem]:
    if rows := [row for each in derived_in_sight(results) for row in _rows(each)]:
        columns = [ResultColumn(tr("Value ± one standard error")), ResultColumn("")]
        yield ResultTable("numbers", TITLE, rows, columns, tr("Formula"))


DERIVED = Procedure("derived", TITLE, (), _items, more=_quantities, used=lambda scene: bool(scene.derived))
"""Its keys are the user's own names, so it has no prefixes."""
