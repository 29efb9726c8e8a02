"""The condition that a filter on a column starts from."""

import numpy as np

from core.base.bidi import isolated
from core.base.limits import RefusedError
from core.document.data import Data
from core.document.recipe import Condition
from core.topics.data.rows import passing


def first_condition(data: Data, index: int) -> Condition:
    """For values, a lower end and then an upper one, which keep every row until they are moved."""
    column = data.table.columns[index]
    values = column.cells.take(passing(data, data.table.live_ids))
    if not len(values := values[~np.isnan(values)]):
        raise RefusedError(f"“{isolated(column.name)}” has no values in the rows that are left.")
    relations = {condition.relation for condition in data.where if condition.column == index}
    if column.kind == "text":
        return Condition(index, "!=" if relations else "=", float(values[0]))
    if relations & {">", ">="}:
        return Condition(index, "<=", float(values.max()))
    return Condition(index, ">=", float(values.min()))
