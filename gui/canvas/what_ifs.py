"""The marks of changed points: a box round each moved or added one, and a trace of where a moved one was."""

from collections.abc import Callable

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.language import tr, trc
from core.document.data import Data
from core.document.points import Block
from gui.base.theme import theme
from gui.drawing.frame import LegendEntry
from gui.drawing.markers import SQUARE, Marker
from gui.drawing.sketch import Sketch, Stroke

_MOST_TRACES = 300


def spread(ids: Ints, most: int) -> Ints:
    """Returns at most `most` of the ids, evenly spaced."""
    return ids[:: 1 + (len(ids) - 1) // most] if len(ids) else ids


def _box(size: float) -> Marker:
    return Marker(theme().ink, SQUARE, size * 1.3 + 4, hollow=True, opacity=0.8)


def _trace(size: float) -> Marker:
    return Marker(theme().grey, size=size, opacity=0.45)


def what_if_keys(data: Data) -> list[LegendEntry]:
    moved, added = len(data.changes.moved), len(data.changes.added)
    if not moved:
        return [(trc("points", "Added"), _box(6))] if added else []
    name = trc("points", "Moved or added") if added else trc("points", "Moved")
    return [(name, _box(6)), (tr("Where it was"), _trace(10))]


class WhatIfs:
    """The boxes and traces of some changed points. Its methods take the points' present places."""

    def __init__(
        self, data: Data, points: Block, placed: Callable[[Block], tuple[Floats, Floats]], size: float
    ) -> None:
        self._size, self._traced = size, spread(np.flatnonzero(points.ids < data.table.given_rows), _MOST_TRACES)
        given, columns = points.take(self._traced), (data.column("x"), data.column("y"))
        x, y = (column.scale.forward(column.as_given.take(given.ids)) for column in columns)
        self._origins = placed(Block(given.ids, x, y, given.group, given.included))

    def paint_traces(self, sketch: Sketch, x: Floats, y: Floats) -> None:
        if len(self._traced):
            sketch.segments(*self._origins, x[self._traced], y[self._traced], Stroke(theme().grey, 1.0, opacity=0.7))
            sketch.markers(*self._origins, _trace(self._size))

    def paint_boxes(self, sketch: Sketch, x: Floats, y: Floats) -> None:
        box = _box(self._size)
        if len(x) > _MOST_TRACES:  # So many boxes would merge into a blot, so neighbours share one.
            cells = np.array([sketch.area.px(x), sketch.area.py(y)]) // theme().px(2.5 * box.size)
            firsts = np.unique(cells[0] + 1j * cells[1], return_index=True)[1]
            x, y = x[firsts], y[firsts]
        sketch.markers(x, y, box)
