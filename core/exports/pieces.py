"""What the report and the results are built from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.analysis.analysis import Analysis
from core.analysis.quantities import Quantity
from core.base.numbers import DASH, show, show_interval, show_p
from core.base.progress import Progress
from core.base.undefined import VANISHING_P, Undefined, Value

DIGITS = 6

Json = dict[str, Any]


class UserText(str):
    """Text that holds something a user wrote, and so may hold anything."""


@dataclass(frozen=True)
class Section:
    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    notes: list[str]


@dataclass(frozen=True)
class Part:
    """A topic's share of the report and of the results. Both are empty for a scene that does not ask for it."""

    entries: Callable[[Analysis, Progress], Json]
    sections: Callable[[Analysis, Progress], list[Section]]


class Dashes:
    """Shows values, and remembers why each dash is one."""

    def __init__(self) -> None:
        self._reasons: dict[str, None] = {}

    def __call__(self, value: Value, shown: Callable[[float], str] = lambda value: show(value, DIGITS)) -> str:
        if value is VANISHING_P:
            return show_p(value)
        if isinstance(value, Undefined):
            self._reasons[value.reason] = None
            return DASH
        return shown(value)

    def of(self, quantity: Quantity, digits: int = DIGITS) -> str:
        return self(quantity.value, lambda _: quantity.text(digits))

    def interval(self, ends: tuple[float, float] | Undefined) -> str:
        return self(ends) if isinstance(ends, Undefined) else show_interval(ends, DIGITS)

    @property
    def notes(self) -> list[str]:
        return [f"{DASH} {reason}" for reason in self._reasons]


def with_reasons(values: dict[str, Any]) -> Json:
    """Undefined values, alone or in lists, become null, with their reasons under "undefined"."""
    entry: Json = {}
    reasons = {}
    for key, value in values.items():
        items = value if isinstance(value, list) else [value]
        missing = [item for item in items if isinstance(item, Undefined)]
        if missing:
            reasons[key] = missing[-1].reason
        if len(missing) == len(items):
            entry[key] = None
        else:
            entry[key] = [None if isinstance(item, Undefined) else item for item in value] if missing else value
    return {**entry, "undefined": reasons}
