"""Pinned fits: curves that stay behind, for comparing before and after."""

from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Floats
from core.base.limits import MAX_DEGREE, RefusedError
from core.base.numbers import show
from core.document.options import Option
from core.document.scene import Scene
from core.fitting.basis import interpolate
from core.fitting.fit import Fit
from core.fitting.terms import slope_of

MOST_PINS = 5
_CURVES = tuple(Option[tuple[float, ...]](f"pin.{n}", (), undo_label="Pin fit") for n in range(1, MOST_PINS + 1))
_LABELS = tuple(Option(f"pin.{n}.label", "", undo_label="Pin fit") for n in range(1, MOST_PINS + 1))


@dataclass(frozen=True, eq=False)
class Pin:
    """A polynomial, kept as points that it passes through."""

    x: Floats
    y: Floats
    label: str

    def curve(self, x: Floats) -> Floats:
        return interpolate(self.x, self.y, x)


def pinned_curves(scene: Scene) -> list[Pin]:
    if not scene.settings:
        return []
    stored = ((curve.of(scene), label.of(scene)) for curve, label in zip(_CURVES, _LABELS, strict=True))
    return [
        Pin(np.array(xy[::2]), np.array(xy[1::2]), label)
        for xy, label in stored
        if 0 < len(xy) <= 2 * (MAX_DEGREE + 1) and len(xy) % 2 == 0
    ]


def with_pin(scene: Scene, fit: Fit) -> Scene:
    slot = next((slot for slot, curve in enumerate(_CURVES) if not curve.of(scene)), None)
    if slot is None:
        raise RefusedError(f"At most {MOST_PINS} fits can be pinned. Clear the pins first.")
    x = fit.nodes if fit.model.intercept else np.append(fit.nodes, 0.0)
    about = f"slope {show(slope_of(fit).estimate, 3)}" if fit.model.degree == 1 else f"degree {fit.model.degree}"
    scene = _CURVES[slot].set(scene, tuple(np.column_stack([x, fit.curve(x)]).ravel().tolist()))
    return _LABELS[slot].set(scene, f"Pin {slot + 1}: {about}")


def without_pins(scene: Scene) -> Scene:
    keys = {option.key for option in _CURVES} | {option.key for option in _LABELS}
    return replace(scene, settings={key: value for key, value in scene.settings.items() if key not in keys})
