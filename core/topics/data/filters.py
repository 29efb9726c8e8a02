"""The condition that a filter on a column starts from."""

from dataclasses import replace

import numpy as np

from core.base.bidi import isolated
from core.base.language import tr
from core.base.limits import RefusedError
from core.document.data import Data
from core.document.recipe import EQUALITIES, Condition, Relation
from core.document.words import place_of_word
from core.topics.data.rows import passing


def first_condition(data: Data, index: int) -> Condition:
    """A column of values gets a lower end and then an upper one. Until moved, they keep every row with a value."""
    relations = {condition.relation for condition in data.where if condition.column == index}
    if data.table.columns[index].kind == "text":
        return _with_some_value(data, index, "!=" if relations else "=")
    return _with_some_value(data, index, "<=" if relations & {">", ">="} else ">=")


def with_relation(data: Data, condition: Condition, relation: Relation) -> Condition:
    """The condition gets a new value if it asked about blanks, or held a word that the relation cannot take."""
    if condition.value is not None and (relation in EQUALITIES or place_of_word(condition.value) is None):
        return replace(condition, relation=relation)
    others = tuple(each for each in data.where if each != condition)
    return _with_some_value(replace(data, where=others), condition.column, relation)


def _with_some_value(data: Data, index: int, relation: Relation) -> Condition:
    column = data.table.columns[index]
    values = column.cells.take(passing(data, data.table.live_ids))
    if not len(values := values[~np.isnan(values)]):
        raise RefusedError(tr("“{column}” has no values in the rows that are left.", column=isolated(column.name)))
    value = values[0] if column.kind == "text" else values.max() if relation in ("<", "<=") else values.min()
    return Condition(index, relation, float(value))
