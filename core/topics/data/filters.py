"""The condition that a filter on a column starts from."""

from dataclasses import replace

import numpy as np

from core.base.bidi import isolated
from core.base.limits import RefusedError
from core.document.data import Data
from core.document.recipe import EQUALITIES, Condition, Relation
from core.document.words import place_of_word
from core.topics.data.rows import passing


def first_condition(data: Data, index: int) -> Condition:
    """For values, a lower end and then an upper one, which keep every row that has a value until they are moved."""
    relations = {condition.relation for condition in data.where if condition.column == index}
    if data.table.columns[index].kind == "text":
        return _with_some_value(data, index, "!=" if relations else "=")
    return _with_some_value(data, index, "<=" if relations & {">", ">="} else ">=")


def with_relation(data: Data, condition: Condition, relation: Relation) -> Condition:
    """One that asked about blanks gets a value to compare with, as does a word that the relation cannot take."""
    if condition.value is not None and (relation in EQUALITIES or place_of_word(condition.value) is None):
        return replace(condition, relation=relation)
    others = tuple(each for each in data.where if each != condition)
    return _with_some_value(replace(data, where=others), condition.column, relation)


def _with_some_value(data: Data, index: int, relation: Relation) -> Condition:
    column = data.table.columns[index]
    values = column.cells.take(passing(data, data.table.live_ids))
    if not len(values := values[~np.isnan(values)]):
        raise RefusedError(f"“{isolated(column.name)}” has no values in the rows that are left.")
    value = values[0] if column.kind == "text" else values.max() if relation in ("<", "<=") else values.min()
    return Condition(index, relation, float(value))
