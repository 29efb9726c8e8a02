"""The family of curves that is fitted."""

from dataclasses import dataclass

from core.base.language import tr
from core.base.limits import MAX_DEGREE, RefusedError


@dataclass(frozen=True)
class Model:
    degree: int = 1
    intercept: bool = True

    def __post_init__(self) -> None:
        if not 0 <= self.degree <= MAX_DEGREE:
            raise RefusedError(tr("The degree must be from 0 to {limit}.", limit=MAX_DEGREE))
        if self.terms == 0:
            raise RefusedError(tr("Degree 0 with no intercept leaves nothing to fit."))

    @property
    def terms(self) -> int:
        return self.degree + self.intercept

    @property
    def powers(self) -> range:
        """The powers of x that have a coefficient."""
        return range(not self.intercept, self.degree + 1)


LINE = Model()
