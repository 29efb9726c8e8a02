"""Each estimator's numbers as quantities, such as "weighted.slope", and its table in a report."""

from collections.abc import Iterator
from functools import partial

from core.analysis.prediction import in_own_units, predicted_at
from core.analysis.wording import worded
from core.base.numbers import show_coordinate
from core.base.undefined import Undefined, Value
from core.document.notation import notation_of
from core.document.scene import Scene
from core.fitting.equation import equation_of
from core.fitting.fit import Fit
from core.fitting.model import LINE, Model
from core.results.quantity import Quantity, Sentence, Words
from core.results.results import Procedure, Results
from core.results.table import Item, ResultTable, row_of
from core.topics.fit.coefficients import POWERS_OF_X, meaning_of, power_key
from core.topics.fit.prediction import PREDICTION_TIP
from core.topics.fit.whole_fit import REPORT_DIGITS
from core.topics.other_fits.chosen import ESTIMATORS, reported_in
from core.topics.other_fits.estimator import Estimate, Estimator


def prefix_of(estimator: Estimator) -> str:
    """A hyphen in a key would read as a minus sign in a formula."""
    return estimator.key.replace("-", "_")


class OtherFit:
    """One estimator's results for one scene."""

    def __init__(self, results: Results, estimator: Estimator) -> None:
        self._results, self.estimator = results, estimator
        self.outcome = results.outcome(lambda: results.current(estimator.job(results.analysis)))
        self.model: Model = LINE if estimator.always_a_line else results.scene.model

    def _named(self, key: str, name: str) -> tuple[str, str]:
        return f"{prefix_of(self.estimator)}.{key}", f"{self.estimator.name}: {name}"

    def coefficient(self, power: int) -> Quantity:
        name, tip = meaning_of(self._results.analysis, POWERS_OF_X, power, self.model.degree)
        symbol = notation_of(self._results.scene).estimate(power)
        key, name = self._named(power_key(power), name)
        return self.outcome.quantity(key, name, tip, lambda found: found.coefficients[power], symbol)

    def number(self, key: str, power: int = 0) -> Quantity:
        """Returns one of the estimator's `numbers`. If every coefficient has such a number, `power` says which."""
        name, tip, formatter, ending = self.estimator.numbers[key]

        def read(found: Estimate) -> Value:
            return value[power] if isinstance(value := found.numbers[key], list) else value

        if ending:
            whose = meaning_of(self._results.analysis, POWERS_OF_X, power, self.model.degree).name
            own_key, name = f"{power_key(power)}.{ending}", f"{whose}, {name}"
        else:
            own_key = key
        return self.outcome.quantity(*self._named(own_key, name), tip, read, formatter=formatter)

    def prediction(self, x: float) -> Quantity:
        """x and the answer are in the columns' own units."""
        data = self._results.scene.data
        key, name = self._named("prediction", f"prediction at x = {show_coordinate(x, data.column('x').axis)}")
        return self.outcome.quantity(key, name, PREDICTION_TIP, lambda found: in_own_units(found.curve, data, x), "ŷ")

    @property
    def equation(self) -> Sentence:
        def pieces(found: Estimate) -> Words:
            equation = found.equation
            return equation if isinstance(equation, Undefined) else worded(equation, self._results.scene.data).pieces

        return self.outcome.sentence("equation", pieces)


def _report(estimator: Estimator, results: Results) -> Iterator[Item]:
    other, scene = OtherFit(results, estimator), results.scene
    estimates = [other.coefficient(power) for power in other.model.powers] if estimator.polynomial else []
    rows = [row_of(each, f"{each.symbol}: Estimate") for each in estimates]
    for key, meaning in estimator.numbers.items():
        if meaning.of_coefficient:
            pairs = zip(other.model.powers, estimates, strict=True)
            rows += [row_of(other.number(key, power), f"{each.symbol}: {meaning.name}") for power, each in pairs]
        else:
            rows.append(row_of(other.number(key), meaning.name))
    if (x := predicted_at(scene)) is not None:
        rows.append(row_of(other.prediction(x), f"At x = {show_coordinate(x, scene.data.column('x').axis)}"))
    yield ResultTable("numbers", f"Another fit: {estimator.name}", rows)

    def equation(found: Estimate) -> Words:
        plain = equation_of(found.shape, REPORT_DIGITS) if isinstance(found.shape, Fit) else Undefined("")
        return plain if isinstance(plain, Undefined) else str(worded(plain, scene.data))

    yield other.outcome.sentence("equation", equation, otherwise="")
    yield other.outcome.sentence("about", lambda _: estimator.about, otherwise="")
    yield other.outcome.sentence("note", lambda found: found.note, otherwise="")


def _is_reported(estimator: Estimator, scene: Scene) -> bool:
    return estimator in reported_in(scene)


def procedure_of(estimator: Estimator) -> Procedure:
    return Procedure(
        estimator.key,
        f"Another fit: {estimator.name}",
        (prefix_of(estimator),),
        report=partial(_report, estimator),
        used=partial(_is_reported, estimator),
    )


PROCEDURES = tuple(map(procedure_of, ESTIMATORS.values()))
