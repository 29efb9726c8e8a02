"""What the numbers along an axis stand for."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Axis:
    name: str
    epoch: datetime | None = None
    """The moment from which a date axis counts its values in days. It is None on any other axis."""
    clock: bool = False
    """Whether the values are times of day or durations, in seconds."""
