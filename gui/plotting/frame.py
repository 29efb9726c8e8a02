"""What a plot shows, as plain descriptions."""

from dataclasses import dataclass
from datetime import datetime

from core.view import View
from gui.plotting.markers import Marker
from gui.plotting.sketch import Fill, Stroke

Key = tuple[str, Marker | Stroke | Fill]
"""One entry of a legend."""


@dataclass(frozen=True)
class Scale:
    """An axis's title and how to read its values."""

    title: str = ""
    epoch: datetime | None = None
    log: bool = False
    """The values are base-10 logarithms."""
    whole: bool = False
    names: tuple[str, ...] | None = None
    """Labels for the values 0, 1, 2 and so on."""


@dataclass(frozen=True)
class Frame:
    """What surrounds a plot's drawing."""

    view: View
    x: Scale
    y: Scale
    title: str = ""
    legend: tuple[Key, ...] = ()
    small: bool = True
