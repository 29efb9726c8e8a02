"""A place along x that a scene remembers. It is stored with its column and in that column's own units, so that it
stays put when the scale changes."""

import math

from core.base.limits import MAX_VALUE
from core.document.options import ColumnOption
from core.document.scene import Scene


def place_of(scene: Scene, option: ColumnOption) -> float | None:
    """None until one has been chosen for this x column."""
    stored = option.of(scene)
    return stored[0] if len(stored) == 1 and abs(stored[0]) <= 4 * MAX_VALUE else None


def with_place(scene: Scene, option: ColumnOption, x: float) -> Scene:
    return option.set(scene, (float(x),)) if math.isfinite(x) else scene
