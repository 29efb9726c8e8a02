"""A parsed formula, and the error for a mistake in one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from core.base.limits import RefusedError

T = TypeVar("T")

FUNCTIONS = "ln", "log10", "exp", "sqrt", "abs", "sin", "cos", "tan", "radians"
OPERATORS = "+", "-", "*", "/", "^"

Arithmetic = Mapping[str, Callable[..., Any]]
"""What each of `FUNCTIONS` and `OPERATORS` does to one type of number. "negate" is the minus sign before a value, and
"number" makes that type from a float."""


class FormulaError(RefusedError):
    """A mistake in a formula. It lies in the characters from `start` up to `end`, which are equal if one is missing."""

    def __init__(self, message: str, start: int = 0, end: int = 0) -> None:
        super().__init__(message)
        self.start, self.end = start, end


@dataclass(frozen=True)
class Name:
    """One use of a column's name or a number's key."""

    text: str
    """The name, without any square brackets around it."""
    start: int
    end: int


Instruction = float | Name | str
"""A number, a name, or a key of an `Arithmetic`."""


@dataclass(frozen=True)
class Formula:
    text: str
    steps: tuple[Instruction, ...]
    """The steps in postfix order, so that a long formula needs no recursion."""

    @property
    def uses(self) -> list[Name]:
        """Every use of a name, from left to right."""
        return [step for step in self.steps if isinstance(step, Name)]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(use.text for use in self.uses))

    def evaluate(self, values: Mapping[str, T], arithmetic: Arithmetic) -> T:
        """Works the formula out from a value for each of its names. Whatever the arithmetic raises is passed on."""
        stack: list[T] = []
        for step in self.steps:
            if isinstance(step, Name):
                stack.append(values[step.text])
            elif isinstance(step, float):
                stack.append(arithmetic["number"](step))
            else:
                taken = 2 if step in OPERATORS else 1
                stack[-taken:] = [arithmetic[step](*stack[-taken:])]
        return stack[0]
