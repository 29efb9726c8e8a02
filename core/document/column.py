"""One column of a table, as it is now and as it came."""

import math
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from numpy.typing import ArrayLike

from core.base.axis import Axis
from core.base.numbers import show_coordinate, show_time
from core.document.cells import NO_CELLS, NO_LABELS, Cells, Labels
from core.document.scales import Scale

Kind = Literal["number", "date", "time", "text"]
MOST_DIGITS = 15
"""Of a whole number that a cell is sure to hold exactly."""


@dataclass(frozen=True)
class Column:
    name: str
    cells: Cells = NO_CELLS
    """Numbers, seconds for a time, days since `epoch` for a date, or places in `labels` for text."""
    kind: Kind = "number"
    epoch: datetime | None = None
    labels: Labels = NO_LABELS
    original: Cells | None = None
    """The cells as they came, once they have been changed."""
    scale: Scale = Scale()
    """What it is plotted on, whenever it is on an axis."""
    digits: int = 0
    """For codes such as 007: the width to which zeros fill a whole number."""

    @staticmethod
    def of_values(axis: Axis, cells: Cells) -> "Column":
        return Column(axis.name, cells, "date" if axis.epoch else "time" if axis.clock else "number", axis.epoch)

    @staticmethod
    def of_texts(name: str, places: ArrayLike, texts: tuple[str, ...]) -> "Column":
        return Column(name, Cells.of(places), "text", labels=Labels(texts))

    @property
    def axis(self) -> Axis:
        return Axis(self.name, self.epoch, self.kind == "time")

    @property
    def as_given(self) -> Cells:
        return self.original or self.cells

    def text(self, value: float) -> str:
        if math.isnan(value):
            return ""
        if self.kind == "time":
            return show_time(round(value, 6))
        return self.labels.texts[int(value)] if self.kind == "text" else self.padded(show_coordinate(value, self.axis))

    def padded(self, number: str) -> str:
        return number.zfill(self.digits) if number.isdecimal() else number
