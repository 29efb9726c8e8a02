"""What the numbers along an axis stand for."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Axis:
    name: str
    epoch: datetime | None = None
    """Set on a date axis, whose values are days since this moment."""
    clock: bool = False
    """Set for times of day and durations, whose values are seconds."""
