"""The small tables of a scene's points that go with it on paper."""

from typing import NamedTuple

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats
from core.base.bidi import isolated
from core.base.numbers import digits_for, show
from core.document.column import Column
from core.document.scene import fitted_flags

_ROWS_ABREAST, _MOST_ROWS = 6, 24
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
    return [f"{isolated(column.name)}, rounded", *short]


def data_tables(analysis: Analysis) -> list[PaperTable]:
    """Returns tables of all the points, or the first of many, with the columns in use and in their own units."""
    scene, data = analysis.scene, analysis.scene.data
    count = len(scene.points)
    points = scene.points.take(np.arange(count if count <= _MOST_ROWS else _ROWS_ABREAST))
    roles, secret = data.roles, data.roles.group if analysis.groups_hidden else None
    others = (index for index in data.columns_with_roles if index not in (roles.x, roles.y, secret))
    columns = [data.table.columns[index] for index in (roles.x, roles.y, *others)]
    cells = [_listed(column, column.cells.take(points.ids)) for column in columns]
    flags = {
        "moved": np.isin(points.ids, data.changes.moved),
        "added": np.isin(points.ids, data.changes.added),
        "left out": ~fitted_flags(points, scene),
    }
    notes = [", ".join(word for word, flagged in flags.items() if flagged[row]) for row in range(len(points))]
    head, *rows = map(list, zip(*cells, *([["", *notes]] if any(notes) else []), strict=True))
    title = "Data" if len(points) == count else f"The first {len(points)} of {count:,} points"
    return [
        PaperTable("" if first else title, [head, *rows[first : first + _ROWS_ABREAST]], names=0)
        for first in range(0, len(rows), _ROWS_ABREAST)
    ]
