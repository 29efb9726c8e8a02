"""A place along x that a scene remembers. It is stored with its column and in that column's own units, so that it
stays put when the scale changes."""

import math

from core.base.limits import MAX_VALUE
from core.document.options import Option
from core.document.scene import Scene

Place = Option[tuple[float, ...]]


def place_of(scene: Scene, option: Place) -> float | None:
    """None until one has been chosen for this x column."""
    stored = option.of(scene)
    return (
        stored[1] if len(stored) == 2 and stored[0] == scene.data.roles.x and abs(stored[1]) <= 4 * MAX_VALUE else None
    )


def with_place(scene: Scene, option: Place, x: float) -> Scene:
    return option.set(scene, (float(scene.data.roles.x), float(x))) if math.isfinite(x) else scene
