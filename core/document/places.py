"""A place along x that a scene remembers. It is stored with its column and in that column's own units, so that it
stays put when the scale changes."""

import math

from core.base.limits import MAX_VALUE
from core.document.options import ORIGINAL_VIEW, SLICE, X0, Option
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


def with_columns_moved(scene: Scene, kept: list[int]) -> Scene:
    """For a table that is left with the columns at those positions."""
    for option in (X0, SLICE):
        if stored := option.of(scene):
            scene = option.set(scene, (float(kept.index(int(stored[0]))), *stored[1:]) if stored[0] in kept else ())
    return ORIGINAL_VIEW.set(scene, ()) if ORIGINAL_VIEW.of(scene) else scene
