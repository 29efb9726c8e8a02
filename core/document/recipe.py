"""How a scene makes points of its table: the columns' roles, the filter and the groups' looks."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.base.arrays import Flags, Floats
from core.base.language import tr
from core.base.limits import RefusedError
from core.document.column import Column
from core.document.words import as_keys

MOST_CONDITIONS = 20
COLOURS = 10
SHAPES = 11  # This shares no factor with COLOURS, so that each of 100 groups has a marker of its own.

Relation = Literal["=", "!=", "<", "<=", ">", ">=", "filled !="]
"""The last is `!=` as format 2 meant it, which a blank cell does not meet."""
EQUALITIES: tuple[Relation, ...] = ("=", "!=", "filled !=")
"""The relations that a text or a word can take."""
_TESTS: dict[Relation, Callable[[Floats, float], Flags]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "filled !=": lambda cells, value: (cells < value) | (cells > value),
}
_SIGNS = {"!=": "≠", "<=": "≤", ">=": "≥"}


@dataclass(frozen=True)
class StatedCondition:
    """A condition by its column's name and its value's text, which outlasts that column."""

    column: str
    relation: Relation
    value: str | None

    @property
    def words(self) -> str:
        if self.value is None and self.relation == "=":
            return tr("{column} is blank", column=self.column)
        if self.value is None:
            return tr("{column} is not blank", column=self.column)
        if self.relation == "filled !=":
            return tr("{column} is neither blank nor {value}", column=self.column, value=self.value)
        return f"{self.column} {_SIGNS.get(self.relation, self.relation)} {self.value}"


@dataclass(frozen=True)
class Roles:
    """The positions, among the table's columns, of those that have a role."""

    x: int = 0
    y: int = 1
    group: int | None = None
    label: int | None = None
    uncertainty: int | None = None
    adjust: int | None = None
    """The column of numbers that the slope is adjusted for."""


@dataclass(frozen=True)
class Condition:
    column: int
    relation: Relation
    value: float | None
    """The value as the column's cells hold it, or a word's key. None means a blank, and goes only with = and !=."""

    def __post_init__(self) -> None:
        if self.value is None and self.relation not in ("=", "!="):
            raise RefusedError(tr("That condition needs a value to compare with."))

    @property
    def quotes_a_cell(self) -> bool:
        return self.value is not None and self.relation in EQUALITIES

    def holds(self, values: Floats, added: Flags) -> Flags:
        """Flags the values that meet the condition.

        A blank cell differs from every value. In a row that was added by hand, a blank meets any condition, because it
        never had the chance of a value.
        """
        keys = as_keys(values)
        blank = np.isnan(keys)
        if self.value is None:
            return blank if self.relation == "=" else ~blank | added
        return _TESTS[self.relation](keys if self.relation in EQUALITIES else values, self.value) | (blank & added)

    def stated(self, column: Column) -> StatedCondition:
        return StatedCondition(column.name, self.relation, None if self.value is None else column.text(self.value))


@dataclass(frozen=True)
class Group:
    name: str
    colour: int = 0
    shape: int = 0
    included: bool = True

    @staticmethod
    def nth(index: int, name: str) -> "Group":
        return Group(name, index % COLOURS, index % SHAPES)


@dataclass(frozen=True)
class GroupKey:
    column: int | None
    bins: int
    level: float | None
    """A cell's value or a bin's number. It is None for the group of blank cells."""


@dataclass(frozen=True)
class GroupStyle:
    """What the user has chosen for one group. It is kept while other columns make the groups."""

    key: GroupKey
    group: Group | None
    """The group's name and look, or None if it was deleted.

    An empty name means the default one, and a text column's label overrides any name.
    """
