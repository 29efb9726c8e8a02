"""One column of a table, with its present and its original values."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from core.base.axis import Axis
from core.base.numbers import show_coordinate, show_time
from core.document.cells import NO_CELLS, NO_LABELS, Cells, Labels
from core.document.scales import Scale
from core.document.words import place_of_word, word_places

ColumnKind = Literal["number", "date", "time", "text"]
MOST_DIGITS = 15
"""The most digits that a whole number can have and be sure to fit a cell exactly."""


@dataclass(frozen=True)
class Suffixes:
    """What stood after a column's numbers when they were read."""

    unit: str = ""
    """The suffix that every number had."""
    multiplied: bool = False
    """Whether a k, M or B was multiplied out."""
    flags: str = ""
    """The letters that were dropped from some of the numbers."""
    partly_percent: bool = False
    """Whether some numbers had a percent sign and others had none."""


NO_SUFFIXES = Suffixes()


@dataclass(frozen=True)
class Column:
    name: str
    cells: Cells = NO_CELLS
    """Numbers, seconds for a time, days since `epoch` for a date, or places in `labels` for text."""
    kind: ColumnKind = "number"
    epoch: datetime | None = None
    labels: Labels = NO_LABELS
    """The texts of a text column, or the words that stand among the values of another (see `words.py`)."""
    original: Cells | None = None
    """The cells as they were before the first change. It is None until then."""
    scale: Scale = Scale()
    """The scale that the column is plotted on, whenever it is on an axis."""
    digits: int = 0
    """The width to which zeros fill a whole number, for codes such as 007."""
    suffixes: Suffixes = NO_SUFFIXES
    added_by_user: bool = False
    """Whether the user added the column. Typing then fills it in, even in a table where typing is a what-if."""
    formula: str = ""
    """The formula of a computed column. Its table keeps `cells` and `original` up to date (see `computed.py`)."""
    what_ifs: Cells = NO_CELLS
    """The values that were dragged or typed over a computed column's own. Its other cells are blank."""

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
        """The cells as they were before any tracked change."""
        return self.original or self.cells

    def with_rows(self, taken: Callable[[Cells], Cells]) -> "Column":
        """Returns the column with the same rows taken from each set of cells that it stores."""
        if self.formula:
            return replace(self, what_ifs=taken(self.what_ifs)) if self.what_ifs.chunks else self
        return replace(self, cells=taken(self.cells), original=self.original and taken(self.original))

    def text(self, value: float) -> str:
        """Formats a cell, a condition's value or a group's level."""
        if (word := place_of_word(value)) is not None:
            return self.labels.texts[word]
        if math.isnan(value):
            return ""
        if self.kind == "time":
            return show_time(round(value, 6))
        return self.labels.texts[int(value)] if self.kind == "text" else self.padded(show_coordinate(value, self.axis))

    def without_unused_words(self, keys: Iterable[float | None] = ()) -> "Column":
        """Blanks each word of a column of values that no cell or key refers to. The other words keep their places."""
        if not self.labels.texts:
            return self
        used = {place_of_word(key) for key in keys if key is not None}
        for chunk in (*self.cells.chunks, *self.as_given.chunks):
            used.update(np.unique(word_places(chunk)).tolist())
        texts = tuple(text if place in used else "" for place, text in enumerate(self.labels.texts))
        return self if texts == self.labels.texts else replace(self, labels=Labels(texts))

    def padded(self, number: str) -> str:
        return number.zfill(self.digits) if number.isdecimal() else number
