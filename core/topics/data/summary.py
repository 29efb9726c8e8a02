"""Each column's mean, standard deviation and blank cells, over the rows that the filter keeps."""

import math
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints, norm
from core.base.language import tr
from core.base.progress import Progress, no_progress
from core.base.undefined import Undefined, Value
from core.document.column import Column
from core.document.data import Data
from core.topics.data.rows import passing


@dataclass(frozen=True)
class ColumnSummary:
    mean: Value
    deviation: Value
    missing: int


def deviations_of(values: Floats) -> tuple[float, Floats]:
    """Returns the mean and each distance from it. Measuring from one value keeps the digits of data far from 0."""
    shifted = values - values[0]
    mean = float(shifted.mean())
    return float(values[0]) + mean, shifted - mean


def _summary(column: Column, ids: Ints) -> ColumnSummary:
    values = column.cells.take(ids)
    values = values[~np.isnan(values)]
    missing = len(ids) - len(values)
    if column.kind == "text" or not len(values):
        reason = Undefined(
            tr("The column holds text.") if column.kind == "text" else tr("The column has no values here.")
        )
        return ColumnSummary(reason, reason, missing)
    mean, deviations = deviations_of(values)
    if len(values) == 1:
        return ColumnSummary(mean, Undefined(tr("A standard deviation needs two values.")), missing)
    return ColumnSummary(mean, norm(deviations) / math.sqrt(len(values) - 1), missing)


def summaries_of(data: Data, progress: Progress = no_progress) -> tuple[int, list[ColumnSummary]]:
    """Returns how many rows the filter keeps, and a summary of each column over those rows."""
    ids, found = passing(data, data.table.live_ids), []
    for index, column in enumerate(data.table.columns):
        progress(index / len(data.table.columns))
        found.append(_summary(column, ids))
    return len(ids), found


def is_slow(data: Data) -> bool:
    """Says whether a pass over every column would outlast a frame. A column costs as much as 5,000 more rows."""
    return len(data.table.columns) * (data.table.rows + 5_000) > 200_000
