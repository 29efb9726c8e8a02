"""What a plot shows, as plain descriptions."""

from dataclasses import dataclass
from datetime import datetime

from core.base.language import tr
from core.document.view import View
from gui.drawing.markers import Marker
from gui.drawing.sketch import Fill, Stroke

LegendEntry = tuple[str, Marker | Stroke | Fill]
"""One entry of a legend."""


@dataclass(frozen=True)
class AxisSpec:
    """An axis's title and how to read its values."""

    title: str = ""
    epoch: datetime | None = None
    log: bool = False
    """Whether the values are logarithms, whose ticks show the numbers that they stand for."""
    whole: bool = False
    """Whether ticks fall only on whole numbers."""
    names: tuple[str, ...] | None = None
    """Labels for the values 0, 1, 2 and so on."""
    clock: bool = False
    """Whether the values are seconds, to be shown as h:mm:ss."""
    decade: float = 1.0
    """On a log axis, the distance that stands for a factor of 10."""
    unity: float = 0.0
    """On a log axis, the value that stands for 1."""

    @property
    def caption(self) -> str:
        """The title, with a note if the scale is logarithmic, since uneven ticks alone are easily missed."""
        if not self.log:
            return self.title
        return tr("{axis_title}, log scale", axis_title=self.title) if self.title else tr("log scale")


@dataclass(frozen=True)
class Frame:
    """The view, axes, title and legend that surround a plot's drawing."""

    view: View
    x: AxisSpec
    y: AxisSpec
    title: str = ""
    legend: tuple[LegendEntry, ...] = ()
    small: bool = True
    aspect: float | None = None
    """The length of y that is drawn as long as one unit of x. The view grows along one axis to keep to it."""
