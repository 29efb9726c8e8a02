"""A place along x that a scene remembers. It is stored with its column and in that column's own units, so that it
stays put when the scale changes."""

import math
from dataclasses import dataclass

import numpy as np

from core.base.limits import MAX_VALUE
from core.document.options import ColumnOption
from core.document.scales import FUNCTIONS
from core.document.scene import Scene
from core.document.view import View, round_step, round_to_step


def place_of(scene: Scene, option: ColumnOption) -> float | None:
    """Returns the stored place in the column's own units, or None until one has been chosen for this x column."""
    stored = option.of(scene)
    return stored[0] if len(stored) == 1 and abs(stored[0]) <= 4 * MAX_VALUE else None


def with_place(scene: Scene, option: ColumnOption, x: float) -> Scene:
    return option.set(scene, (float(x),)) if math.isfinite(x) else scene


@dataclass(frozen=True)
class ProbePlace:
    """Where a probe stands. Until it is moved, that is a round x which lies `share` of the way across the view."""

    option: ColumnOption
    share: float

    def value(self, scene: Scene, view: View) -> float:
        """Returns the place in the column's own units."""
        place = place_of(scene, self.option)
        if place is not None and math.isfinite(scene.data.column("x").scale.forward(place)):
            return place
        start = view.left + self.share * view.width
        near = (self.rounded(scene, x, view.width / 25) for x in (start, view.right, view.left))
        return next(filter(math.isfinite, near), 1.0)

    def x(self, scene: Scene, view: View) -> float:
        """Returns the place on the scale of the fit."""
        return float(scene.data.column("x").scale.forward(self.value(scene, view)))

    def rounded(self, scene: Scene, x: float, step: float) -> float:
        """Turns an x on the scale of the fit into the column's own units, as round as that step along it allows."""
        scale = scene.data.signed_scale("x")
        if not scale:
            return round_to_step(x, round_step(step))
        value = float(scale.inverse_from(x, place_of(scene, self.option) or 0.0))
        own_step = step / abs(float(FUNCTIONS[scale.kind].derivative(np.array(value or 1.0))))
        if not 0 < own_step < math.inf or math.isnan(value):
            return value
        near = round_to_step(value, round_step(own_step))
        return near if math.isfinite(scale.forward(near)) else value
