"""The value of each derived number, and its standard errors where it has them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from core.analysis.analysis import Needs
from core.base.language import tr
from core.base.undefined import VANISHING_P, Undefined, Value
from core.document.derived import DerivedNumber, DerivedNumbers, keys_behind, name_in
from core.document.keys import group_keys, split_owner
from core.fitting.fit import NoFit
from core.fitting.terms import terms_of
from core.formulas.arithmetic import evaluate_number
from core.formulas.parser import parse
from core.results.quantity import Quantity
from core.results.results import Results
from core.topics.derived.propagation import (
    LOST_DIGITS,
    FittedCoefficient,
    Tracked,
    carried_through,
    standard_errors,
    tracked,
)
from core.topics.fit.subject import Subject
from core.topics.other_fits.error_bars import WEIGHTED, weighted_form
from core.topics.other_fits.quantities import other_fit
from core.topics.other_fits.weighted import WeightedEstimate

LookUp = Callable[[Results, str], Quantity | None]
"""A function that finds a result by its key."""

NO_COEFFICIENT = Undefined(
    tr("It uses no coefficient of a least-squares or weighted fit, so it has no standard error.")
)
_OTHER_ESTIMATES = Undefined(
    tr("It mixes coefficients with other estimates, and how their errors go together is not known.")
)
_SAME_POINTS = Undefined(tr("It mixes two fits of the same points, and how their errors go together is not known."))
_COEFFICIENT = re.compile(
    r"(?:(?P<owner>weighted|(?:group|bin)\[[^\[\]]*\])\.)?(?P<centred>centred\.)?"
    r"(?:intercept|(?P<slope>slope)|power_(?P<power>[2-9]|[1-9]\d))"
)
ONLY_THOSE_ABOVE = tr("A formula can use only the derived numbers above it.")
OF_A_GROUP = "group[", "bin["
_COUNTS = "n", "residual_df"


@lru_cache(maxsize=64)
def sources_of(numbers: DerivedNumbers) -> tuple[frozenset[str], ...]:
    """Says what each number comes from: "pooled", "groups" or "weighted" coefficients, or "other" results."""

    def source(key: str) -> str:
        if not (found := _COEFFICIENT.fullmatch(key)):
            return "other"
        return {None: "pooled", WEIGHTED.key: "weighted"}.get(found["owner"], "groups")

    return tuple(frozenset(map(source, keys_behind(numbers, [number.name]))) for number in numbers)


@dataclass(frozen=True)
class Derivation:
    value: Value
    se: Value = NO_COEFFICIENT
    se_known: Value = NO_COEFFICIENT
    """The standard error from the error bars. It means something only for a number from the weighted fit."""
    tracked: Tracked | Undefined = None
    """The value with its derivatives, or the reason why those are not known. It is None without a coefficient."""
    uses_other_estimates: bool = False


class Derivations:
    """Works out a list of derived numbers from a scene's results, each once and only when it is asked for."""

    def __init__(self, results: Results, numbers: DerivedNumbers, look_up: LookUp) -> None:
        self._results, self._numbers, self._look_up = results, numbers, look_up
        self.sources = sources_of(numbers)
        self._derived: dict[int, Derivation] = {}
        self._inputs: dict[str, Derivation] = {}

    def at(self, place: int) -> Derivation:
        if place not in self._derived:
            self._derived[place] = self._worked_out(self._numbers[place], place)
        return self._derived[place]

    def _worked_out(self, number: DerivedNumber, place: int) -> Derivation:
        formula, values = parse(number.formula), dict[str, float]()
        inputs = {key: self._input(key, place) for key in formula.names}
        for key, each in inputs.items():
            if isinstance(each.value, Undefined):
                return _undefined(each.value)
            values[key] = each.value
        if isinstance(value := evaluate_number(formula, values), Undefined):
            return _undefined(value)
        is_mixed = any(each.uses_other_estimates for each in inputs.values())
        if all(each.tracked is None for each in inputs.values()):
            return Derivation(value, uses_other_estimates=is_mixed)
        reasons = [each.tracked for each in inputs.values() if isinstance(each.tracked, Undefined)]
        reasons += [_OTHER_ESTIMATES] if is_mixed else []
        reasons += [_SAME_POINTS] if len(self.sources[place] - {"other"}) > 1 else []
        known = {key: values[key] if each.tracked is None else each.tracked for key, each in inputs.items()}
        result = reasons[0] if reasons else carried_through(formula, known)
        se, se_known = (result, result) if isinstance(result, Undefined) else standard_errors(result)
        return _undefined(LOST_DIGITS) if se is LOST_DIGITS else Derivation(value, se, se_known, result, is_mixed)

    def _input(self, key: str, before: int) -> Derivation:
        """Returns what a key stands for in the formula at that place in the list."""
        for place, number in enumerate(self._numbers[:before]):
            if number.name == name_in(key):
                found = self.at(place)
                errors = {f"{number.name}.se": found.se, f"{number.name}.se_known": found.se_known}
                return Derivation(errors[key], uses_other_estimates=True) if key in errors else found
        if any(number.name == name_in(key) for number in self._numbers[before:]):
            return _undefined(Undefined(ONLY_THOSE_ABOVE))
        if key not in self._inputs:
            coefficient = _COEFFICIENT.fullmatch(key)
            self._inputs[key] = self._coefficient(coefficient) if coefficient else self._result(key)
        return self._inputs[key]

    def _missing(self, key: str) -> Derivation:
        if self._results.analysis.groups_hidden and key.startswith(OF_A_GROUP):
            return _undefined(Undefined(tr("The groups are hidden.")))
        return _undefined(Undefined(tr("The scene has no number called {key} now.", key=key)))

    def _result(self, key: str) -> Derivation:
        if (quantity := self._look_up(self._results, key)) is None:
            return self._missing(key)
        is_setting = quantity.needs is Needs.NOTHING and not split_owner(key)[0].startswith("pin[")
        is_exact = is_setting or key.rpartition(".")[2] in _COUNTS
        return Derivation(0.0 if quantity.value is VANISHING_P else quantity.value, uses_other_estimates=not is_exact)

    def _coefficient(self, key: re.Match[str]) -> Derivation:
        results, owner, known_sigma = self._results, key["owner"], None
        if owner == WEIGHTED.key:
            weighted = other_fit(results, WEIGHTED).outcome.found
            if not isinstance(weighted, WeightedEstimate):
                return _undefined(cast(Undefined, weighted))
            fit, known_sigma = weighted.fit, weighted.unit
            terms = terms_of(fit, results.of(weighted_form).origin if key["centred"] else 0.0)
        else:
            owners = group_keys(results.scene.data) if owner else []
            if owner and owner not in owners:
                return self._missing(key[0])
            subject = Subject(results.analysis, owners.index(owner) if owner else None)
            if isinstance(found := subject.fit, NoFit):
                return _undefined(found)
            fit, terms = found, results.analysis.terms(found, subject.form.origin if key["centred"] else 0.0)
        power = int(key["power"] or bool(key["slope"]))
        if (term := next((each for each in terms if each.power == power), None)) is None:
            return self._missing(key[0])
        if isinstance(term.estimate, Undefined):
            return _undefined(term.estimate)
        return Derivation(term.estimate, tracked=tracked(term.estimate, FittedCoefficient(fit, term, known_sigma)))


def _undefined(reason: Undefined) -> Derivation:
    return Derivation(reason, reason, reason)
