"""An estimator's numbers as quantities, such as "weighted.slope"."""

from core.analysis.analysis import Needs
from core.analysis.prediction import in_own_units
from core.analysis.wording import with_variable_names
from core.base.language import labelled, tr
from core.base.numbers import DASH, show_coordinate
from core.base.undefined import Undefined, Value
from core.document.notation import notation_of
from core.document.places import ProbePlace
from core.fitting.model import LINE, Model
from core.results.quantity import Quantity, Sentence, Words
from core.results.results import Results
from core.results.table import ResultRow, words
from core.topics.fit.coefficients import POWERS_OF_X, meaning_of, power_key
from core.topics.fit.prediction import PREDICTION_TIP
from core.topics.other_fits.chosen import ESTIMATORS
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
        return f"{prefix_of(self.estimator)}.{key}", labelled(self.estimator.name, name)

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
            own_key, name = f"{power_key(power)}.{ending}", labelled(whose, name)
        else:
            own_key = key
        return self.outcome.quantity(*self._named(own_key, name), tip, read, formatter=formatter)

    def prediction(self, x: float) -> Quantity:
        """x and the answer are in the columns' own units."""
        data = self._results.scene.data
        key, name = self._named("prediction", tr("prediction at x = {x}", x=show_coordinate(x, data.column("x").axis)))
        return self.outcome.quantity(key, name, PREDICTION_TIP, lambda found: in_own_units(found.curve, data, x), "ŷ")

    @property
    def equation(self) -> Sentence:
        def pieces(found: Estimate) -> Words:
            equation = found.equation
            return (
                equation
                if isinstance(equation, Undefined)
                else with_variable_names(equation, self._results.scene.data).pieces
            )

        return self.outcome.sentence("equation", pieces)

    @property
    def equation_row(self) -> ResultRow:
        return equation_row(self.estimator, self.equation)


def equation_row(estimator: Estimator, equation: Sentence) -> ResultRow:
    """Sets an equation beside the estimator's name, which has the colour of its curve."""
    cells = [words(equation)]
    return ResultRow(prefix_of(estimator), estimator.name, cells, estimator.about, estimator.colour, strong=True)


def _other_fits(results: Results) -> dict[Estimator, OtherFit]:
    return {each: OtherFit(results, each) for each in ESTIMATORS.values()}


def other_fit(results: Results, estimator: Estimator) -> OtherFit:
    """Returns the one `OtherFit` that the panel, the canvas and the report share."""
    return results.of(_other_fits)[estimator]


def probe_quantity(results: Results, probe: ProbePlace, key: str, name: str, tip: str) -> Quantity:
    """Returns the place of a step's probe, which is written as the user would type it."""
    scene = results.scene

    def as_x(value: Value, _digits: int) -> str:
        return DASH if isinstance(value, Undefined) else show_coordinate(value, scene.data.column("x").axis)

    return Quantity(results.analysis, key, name, tip, lambda: probe.value(scene, results.view), "", as_x, Needs.NOTHING)
