"""An axis's scale: a function of a column's values that can be taken off again."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.base.arrays import Floats
from core.base.axis import Axis
from core.base.language import tr
from core.base.limits import MAX_VALUE
from core.base.numbers import show_coordinate, show_exactly

ScaleKind = Literal["none", "ln", "log10", "sqrt", "reciprocal", "square"]


class Function(NamedTuple):
    form: str
    """The template that writes the function around a name, such as "ln({})"."""
    forward: Callable[[Floats], Floats]
    inverse: Callable[[Floats], Floats]
    derivative: Callable[[Floats], Floats]


FUNCTIONS: dict[ScaleKind, Function] = {
    "none": Function("{}", np.asarray, np.asarray, np.ones_like),
    "ln": Function("ln({})", np.log, np.exp, np.reciprocal),
    "log10": Function("log₁₀({})", np.log10, lambda v: 10.0**v, lambda v: 1 / (v * np.log(10))),
    "sqrt": Function("√({})", np.sqrt, lambda v: np.where(v < 0, np.nan, v * v), lambda v: 0.5 / np.sqrt(v)),
    "reciprocal": Function("1/({})", np.reciprocal, np.reciprocal, lambda v: -1 / (v * v)),
    "square": Function("({})²", np.square, np.sqrt, lambda v: 2 * v),
}


@dataclass(frozen=True)
class Scale:
    kind: ScaleKind = "none"
    centre: float = 0.0
    """A fixed number that is subtracted afterwards."""

    def __bool__(self) -> bool:
        return self.kind != "none" or self.centre != 0

    def forward(self, values: ArrayLike) -> Floats:
        """Applies the scale to the values, and gives NaN outside its domain."""
        plain = np.asarray(values, np.float64)
        if not self:
            return plain
        with np.errstate(all="ignore"):
            return _within_limits(FUNCTIONS[self.kind].forward(plain) - self.centre)

    def inverse(self, values: ArrayLike) -> Floats:
        """Undoes the scale, and gives NaN where that is impossible.

        A square gives its positive root; see SignedScale.
        """
        with np.errstate(all="ignore"):
            plain = _within_limits(FUNCTIONS[self.kind].inverse(np.asarray(values, np.float64) + self.centre))
        return np.where(np.isnan(self.forward(plain)), np.nan, plain)

    def written_around(self, name: str) -> str:
        form = FUNCTIONS[self.kind].form
        # One word needs no brackets, unless they are a function's.
        inner = (form.replace("({})", "{}") if name.isalnum() and not form[0].isalpha() else form).format(name)
        return f"{inner} {'−' if self.centre > 0 else '+'} {show_exactly(abs(self.centre))}" if self.centre else inner

    def applied_to(self, axis: Axis) -> Axis:
        if axis.epoch and self.kind == "none" and self.centre:
            return Axis(tr("Days since {date}", date=show_coordinate(self.centre, axis)))
        return Axis(self.written_around(axis.name)) if self else axis


@dataclass(frozen=True)
class SignedScale(Scale):
    """A scale that knows its column's values, so that a square goes back to their sign. It is never saved."""

    sign: float = 1.0
    """The sign of the column's values, 1 or −1. It is NaN for a square of both signs, which cannot be undone."""

    @property
    def is_ambiguous(self) -> bool:
        return math.isnan(self.sign)

    def inverse(self, values: ArrayLike) -> Floats:
        return self.sign * super().inverse(values) + 0.0

    def inverse_from(self, values: ArrayLike, before: ArrayLike) -> Floats:
        """Undoes the scale for things that have moved from the places `before`, which are in the column's own units.

        On a square each keeps its sign, and one that was at 0 or had no place takes the column's sign.
        """
        roots, before = super().inverse(values), np.asarray(before, np.float64)
        if self.kind != "square":
            return roots
        from_zero = 1.0 if self.is_ambiguous else self.sign
        signs: Floats = np.select([np.isnan(before), before == 0], [self.sign, from_zero], np.sign(before))
        return roots * signs + 0.0


def _within_limits(values: Floats) -> Floats:
    return np.where(np.abs(values) <= MAX_VALUE, values, np.nan)
