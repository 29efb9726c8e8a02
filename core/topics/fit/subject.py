"""The subject of a number: the fit to all the points, or the fit to one group."""

from dataclasses import dataclass

from core.analysis.analysis import Analysis
from core.base.bidi import isolated
from core.base.language import labelled
from core.base.undefined import Undefined
from core.document.keys import group_keys
from core.document.points import Block
from core.fitting.equation import Equation, form_of
from core.fitting.fit import Fit, NoFit
from core.fitting.model import Model
from core.fitting.rows import Rows
from core.fitting.terms import Term


@dataclass(frozen=True)
class Subject:
    """One group of an analysis or, if `group` is None, all of its points."""

    analysis: Analysis
    group: int | None = None

    @property
    def model(self) -> Model:
        return self.analysis.scene.model

    @property
    def rows(self) -> Rows:
        return self.analysis.rows if self.group is None else self.analysis.group_rows[self.group]

    @property
    def fit(self) -> Fit | NoFit:
        return self.analysis.fit_of(self.rows, self.model)

    @property
    def points(self) -> Block:
        points = self.analysis.points_in_fit
        return points if self.group is None else points.take(points.group == self.group)

    @property
    def form(self) -> Equation:
        """The card writes the equation in this form, and the groups' centred coefficients share it."""
        return form_of(self.analysis.equation)

    def term(self, power: int, origin: float = 0.0) -> Term | Undefined:
        fit = self.fit
        if isinstance(fit, NoFit):
            return fit
        return next(term for term in self.analysis.terms(fit, origin) if term.power == power)

    def key(self, key: str) -> str:
        if self.group is None:
            return key
        owners = self.analysis.cached("group_keys", lambda: group_keys(self.analysis.scene.data))
        return f"{owners[self.group]}.{key}"

    def name(self, name: str) -> str:
        return name if self.group is None else labelled(isolated(self.analysis.scene.groups[self.group].name), name)


def groups_of(analysis: Analysis) -> list[Subject]:
    return [Subject(analysis, group) for group in range(len(analysis.scene.groups))] if analysis.scene.grouped else []
