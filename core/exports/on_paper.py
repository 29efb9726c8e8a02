"""The small tables of a scene's points that go with it on paper."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats
from core.base.bidi import isolated
from core.base.language import tr, trc, trn
from core.base.numbers import digits_for, show
from core.document.column import Column
from core.document.computed import with_inputs
from core.document.data import Data
from core.document.scene import fitted_flags
from core.topics.data.formulas import reported_columns

_ROWS_ABREAST, _MOST_ROWS = 6, 24
MOST_REPORTED_ROWS = 200
_ROWS_IN_A_PART, _COLUMNS_ABREAST = 17, 7
_LONGEST_NUMBER = 13


class PaperTable(NamedTuple):
    """A small table of text. `headed` says whether it has a header row, and `names` counts its left-set columns."""

    title: str
    rows: list[list[str]]
    headed: bool = True
    names: int = 1


def _listed(column: Column, values: Floats) -> list[str]:
    """Returns the column's name and then its values as text.

    Numbers with more digits than anyone measures are rounded, and the name says so.
    """
    texts = list(map(column.text, values.tolist()))
    if column.kind != "number" or max(map(len, texts), default=0) <= _LONGEST_NUMBER:
        return [column.name, *texts]
    spread = float(np.nanmax(values) - np.nanmin(values)) / 100
    short = [
        text and show(value, digits_for(value, spread, 5)) for value, text in zip(values.tolist(), texts, strict=True)
    ]
    return [tr("{column}, rounded", column=isolated(column.name)), *short]


def _in_order(data: Data, indexes: Iterable[int]) -> list[int]:
    """Puts the measurements behind any formulas first, then x and y, and then the columns with other roles."""
    inputs = (index for index in indexes if index not in data.columns_with_roles)
    wanted = dict.fromkeys((*inputs, data.roles.x, data.roles.y, *data.columns_with_roles))
    return [index for index in wanted if index in data.shown_columns]


def _listing(analysis: Analysis, indexes: list[int], count: int) -> tuple[list[str], list[list[str]]]:
    """Returns the headings, and a row for each of the first so many points, in the columns' own units."""
    scene, data = analysis.scene, analysis.scene.data
    points = scene.points.take(np.arange(count))
    cells = [_listed(column, column.cells.take(points.ids)) for column in (data.table.columns[at] for at in indexes)]
    flags = (
        (trc("a point", "moved"), np.isin(points.ids, data.changes.moved)),
        (trc("a point", "added"), np.isin(points.ids, data.changes.added)),
        (trc("a point", "left out"), ~fitted_flags(points, scene)),
    )
    notes = [", ".join(label for label, flagged in flags if flagged[row]) for row in range(len(points))]
    head, *rows = map(list, zip(*cells, *([["", *notes]] if any(notes) else []), strict=True))
    return head, rows


def _in_parts(title: str, head: list[str], rows: list[list[str]], length: int) -> list[PaperTable]:
    """Cuts a table into parts of that many rows, which can stand side by side."""
    starts = range(0, len(rows), length)
    return [PaperTable("" if first else title, [head, *rows[first : first + length]], names=0) for first in starts]


def _title(shown: int, count: int) -> str:
    if shown == count:
        return tr("Data")
    return trn("The first {shown} of {count} point", "The first {shown} of {count} points", count, shown=shown)


def data_tables(analysis: Analysis) -> list[PaperTable]:
    """Returns a handout's tables of all the points, or of the first of many, with the columns in use."""
    count = len(analysis.scene.points)
    head, rows = _listing(analysis, _in_order(analysis.scene.data, ()), count if count <= _MOST_ROWS else _ROWS_ABREAST)
    return _in_parts(_title(len(rows), count), head, rows, _ROWS_ABREAST)


def report_columns(data: Data, with_private_inputs: bool) -> list[int]:
    """Returns the columns of a lab report. Those that an opened table's formulas use may be private."""
    everything = with_inputs(data.table.columns, data.columns_with_roles)
    return _in_order(data, everything if with_private_inputs else reported_columns(data))


def has_private_inputs(data: Data) -> bool:
    return report_columns(data, True) != report_columns(data, False)


def report_data_tables(analysis: Analysis, indexes: list[int]) -> list[PaperTable]:
    """Returns a lab report's tables of the points, with those columns."""
    count = len(analysis.scene.points)
    shown = min(count, MOST_REPORTED_ROWS)
    title = _title(shown, count)
    tables = []
    for first in range(0, len(indexes), _COLUMNS_ABREAST):
        head, rows = _listing(analysis, indexes[first : first + _COLUMNS_ABREAST], shown)
        parts = math.ceil(shown / _ROWS_IN_A_PART) or 1
        tables += _in_parts(tr("Data, further columns") if first else title, head, rows, math.ceil(shown / parts) or 1)
    return tables
