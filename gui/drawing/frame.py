"""What a plot shows, as plain descriptions."""

from dataclasses import dataclass
from datetime import datetime

from core.document.view import View
from gui.drawing.markers import Marker
from gui.drawing.sketch import Fill, Stroke

Key = tuple[str, Marker | Stroke | Fill]
"""One entry of a legend."""


@dataclass(frozen=True)
class Ruler:
    """An axis's title and how to read its values."""

    title: str = ""
    epoch: datetime | None = None
    log: bool = False
    """The values are base-10 logarithms."""
    whole: bool = False
    names: tuple[str, ...] | None = None
    """Labels for the values 0, 1, 2 and so on."""
    clock: bool = False
    """The values are seconds, to be read as h:mm:ss."""

    @property
    def caption(self) -> str:
        """Uneven ticks alone are easily missed."""
        return ", ".join(filter(None, (self.title, "log scale" * self.log)))


@dataclass(frozen=True)
class Frame:
    """What surrounds a plot's drawing."""

    view: View
    x: Ruler
    y: Ruler
    title: str = ""
    legend: tuple[Key, ...] = ()
    small: bool = True
    aspect: float | None = None
    """The length of y that is drawn as long as one unit of x. The view grows along one axis to keep to it."""
