"""How a scene makes points of its table: the columns' roles, the filter and the groups' looks."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.base.arrays import Flags, Floats
from core.document.table import Table

NO_GROUP = "(none)"
"""The name that is shown for points in no group."""
MOST_CONDITIONS = 20
COLOURS = 10
SHAPES = 11  # shares no factor with COLOURS, so that each of 100 groups has a marker of its own

Relation = Literal["=", "!=", "<", "<=", ">", ">="]
RELATIONS: dict[Relation, tuple[str, Callable[[Floats, float], Flags]]] = {
    "=": ("=", operator.eq),
    "!=": ("≠", operator.ne),
    "<": ("<", operator.lt),
    "<=": ("≤", operator.le),
    ">": (">", operator.gt),
    ">=": ("≥", operator.ge),
}


@dataclass(frozen=True)
class Roles:
    """Positions among the table's columns."""

    x: int = 0
    y: int = 1
    group: int | None = None
    label: int | None = None
    uncertainty: int | None = None


@dataclass(frozen=True)
class Condition:
    column: int
    relation: Relation
    value: float
    """As the column's cells hold it."""

    def holds(self, values: Floats, added: Flags) -> Flags:
        """A blank cell fails, as in R, unless its row was added by hand and never had the chance of a value."""
        return np.where(np.isnan(values), added, RELATIONS[self.relation][1](values, self.value))

    def words(self, table: Table) -> str:
        column = table.columns[self.column]
        return f"{column.name} {RELATIONS[self.relation][0]} {column.text(self.value)}"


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
    """A cell's value or a bin's number. None for the blank cells."""


@dataclass(frozen=True)
class GroupStyle:
    """What the user has chosen for one group. It is kept while other columns make the groups."""

    key: GroupKey
    group: Group | None
    """None for a group that was deleted. A text column's label comes before the name given here."""
