"""An estimator has a name, some options, and one method that turns the points into a curve."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Curve, Floats
from core.base.language import tr
from core.base.lazy import cached_property
from core.base.numbers import show
from core.base.progress import Progress
from core.base.undefined import OUT_OF_RANGE, Undefined, Value, representable
from core.document.options import Option
from core.document.scene import Scene
from core.fitting.equation import Equation, equation_of
from core.fitting.fit import Fit, fit_points
from core.fitting.model import Model
from core.fitting.terms import terms_of
from core.results.quantity import Formatter
from core.results.work import Job

NO_POINTS = Undefined(tr("There are no points to fit yet."))
NO_FORMULA = Undefined(tr("It has no formula."))


class NumberSpec(NamedTuple):
    """What one of an estimate's numbers is called, and how it is written."""

    name: str
    tip: str
    formatter: Formatter = show
    of_coefficient: str = ""
    """A number that every coefficient has is a list. Its keys end in this, as "weighted.slope.se" does in "se"."""


@dataclass(frozen=True, eq=False)
class Estimate:
    shape: Fit | Curve
    """A polynomial is held as a `Fit`, which can evaluate and write it without losing digits."""
    numbers: Mapping[str, Value | list[Value]] = field(default_factory=dict)
    note: str = ""
    outline: tuple[Floats, Floats] | None = None
    """A curve that is slow to evaluate is drawn through these corners."""

    @property
    def curve(self) -> Curve:
        return self.shape.curve if isinstance(self.shape, Fit) else self.shape

    @property
    def fit(self) -> Fit:
        """Only an estimate that is a polynomial has a fit."""
        assert isinstance(self.shape, Fit)
        return self.shape

    def at(self, x: float) -> Value:
        return representable(self.curve(np.array([x]))[0])

    def value(self, key: str) -> Value:
        value = self.numbers[key]
        assert not isinstance(value, list)
        return value

    @cached_property
    def equation(self) -> Equation | Undefined:
        return equation_of(self.shape) if isinstance(self.shape, Fit) else NO_FORMULA

    @property
    def coefficients(self) -> list[Value]:
        """Returns a polynomial's coefficients, in rising powers of x."""
        fixed: list[Value] = [] if self.fit.model.intercept else [0.0]
        return fixed + [term.estimate for term in terms_of(self.fit)]


def polynomial_through(x: Floats, y: Floats, model: Model) -> Fit | Undefined:
    """Returns the polynomial that passes through the points, of which there is one for each coefficient."""
    return fit_points(x, y, model) if (np.abs(y) < 1e300).all() else OUT_OF_RANGE


class Estimator:
    key: ClassVar[str]
    name: ClassVar[str]
    about: ClassVar[str]
    colour: ClassVar[int]
    """Its curve has the colour at this place in the groups' palette."""
    dashed: ClassVar[bool] = False
    numbers: ClassVar[Mapping[str, NumberSpec]] = {}
    """These describe an estimate's numbers, by their keys."""
    polynomial: ClassVar[bool] = True
    always_a_line: ClassVar[bool] = False
    """This is true if the estimator fits a straight line, whatever the scene's degree."""
    scripts: ClassVar[Mapping[str, str]]
    """This code repeats the fit in R and in Python, inside the templates resources/scripts/other_fits.*.txt."""

    def __init__(self) -> None:
        self.kept = Option(f"also.{self.key}", False)
        """While this option is on, the curve is drawn whichever step is open."""
        self.curve_key = f"curve/{self.key}"
        """A scene leaves the curve off show by this key."""

    def is_asked_for(self, scene: Scene) -> bool:
        """Says whether the data call for this fit, so that a report holds it even while it is not drawn."""
        return False

    def options(self, analysis: Analysis) -> Hashable:
        """Returns all that the estimate depends on, besides the points and the model."""
        return None

    def inputs(self, analysis: Analysis) -> Mapping[str, float | Floats]:
        """Returns the variables that the scripts need."""
        return {}

    def slow(self, analysis: Analysis) -> bool:
        """Says whether the estimate would take longer than a frame."""
        return False

    def estimate(self, analysis: Analysis, progress: Progress) -> Estimate | Undefined:
        """Every estimator overrides this. It is called with at least one point, and perhaps on another thread."""
        raise NotImplementedError

    def job(self, analysis: Analysis) -> Job[Estimate]:
        inputs = analysis.rows, analysis.scene.model, self.options(analysis)
        return Job(self, inputs, partial(self._estimate_if_any, analysis), self.slow(analysis))

    def _estimate_if_any(self, analysis: Analysis, progress: Progress) -> Estimate | Undefined:
        if not analysis.rows.n:
            return NO_POINTS
        with np.errstate(all="ignore"):
            return self.estimate(analysis, progress)
