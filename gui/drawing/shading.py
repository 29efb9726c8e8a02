"""Colouring points by their values in a column of numbers."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from PySide6.QtGui import QColor

from core.base.arrays import Floats, Ints
from core.base.language import tr
from core.base.numbers import show_point
from core.document.column import Column
from gui.base.theme import theme
from gui.drawing.frame import LegendEntry
from gui.drawing.markers import Marker

_MOST_SHADES = 9
# Both ramps grow lighter from end to end, so that their order can be seen without telling hues apart.
_ON_LIGHT = np.array([(28, 26, 140), (150, 32, 158), (224, 92, 92), (245, 175, 35)])
_ON_DARK = np.array([(84, 104, 240), (196, 84, 208), (250, 132, 110), (250, 228, 80)])


@cache
def _colour_at(share: float, paper: str) -> str:
    ramp = _ON_LIGHT if QColor(paper).lightness() > 128 else _ON_DARK
    return "#" + "".join(f"{round(np.interp(share, np.linspace(0, 1, len(ramp)), each)):02x}" for each in ramp.T)


@dataclass(frozen=True)
class Shading:
    """Each shade has about as many points as any other, so that a few far values do not leave the rest alike."""

    column: Column
    edges: tuple[float, ...]
    """The largest value of each shade but the last."""
    keyed: tuple[float, ...]
    """The values that the legend shows."""
    has_blanks: bool

    @staticmethod
    def of(column: Column, ids: Ints) -> "Shading":
        """Chooses the shades from the values in those rows."""
        values = column.cells.take(ids)
        filled = np.sort(values[~np.isnan(values)])
        cuts = filled[np.linspace(0, len(filled) - 1, _MOST_SHADES + 1).astype(np.intp)] if len(filled) else filled
        edges = np.unique(cuts[1:-1][cuts[1:-1] < cuts[-1:]]) if len(filled) else filled
        keyed = np.unique(filled[[0, len(filled) // 2, -1]]) if len(filled) else filled
        return Shading(column, tuple(edges.tolist()), tuple(keyed.tolist()), len(filled) < len(values))

    @property
    def count(self) -> int:
        """The number of shades, of which the last is the grey of a blank."""
        return len(self.edges) + 2

    def shades(self, values: Floats) -> Ints:
        return np.where(np.isnan(values), self.count - 1, np.searchsorted(self.edges, values)).astype(np.uint8)

    def colour(self, shade: int) -> str:
        if shade == self.count - 1:
            return theme().grey
        return _colour_at(shade / max(len(self.edges), 1), theme().paper)

    def legend(self) -> list[LegendEntry]:
        span = self.keyed[-1] - self.keyed[0] if self.keyed else 0.0
        texts = [show_point(value, self.column.axis, span) for value in self.keyed]
        texts[:1] = [f"{self.column.name} = {first}" for first in texts[:1]]
        shades = self.shades(np.array(self.keyed)).tolist()
        keys: list[LegendEntry] = [(text, Marker(self.colour(each))) for text, each in zip(texts, shades, strict=True)]
        return [*keys, (tr("no value"), Marker(theme().grey))] if self.has_blanks else keys
