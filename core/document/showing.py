"""Which numbers, plots, overlays and sentences a scene has on show. Each is shown unless its key is listed."""

from collections.abc import Iterable
from dataclasses import replace

from core.document.options import Option
from core.document.scene import Scene

_PREFIX = "hide."
EQUATION, PREDICTION, CURVE, LEGEND, PINS = "equation", "prediction", "curve", "legend", "pins"
"""Keys that are neither a quantity's nor a step's."""
ENLARGED = Option("enlarged", "")
"""The key of the plot that has the room of all, if any."""


def is_shown(scene: Scene, key: str) -> bool:
    return not scene.look.display.get(_PREFIX + key)


def with_shown(scene: Scene, keys: Iterable[str], shown: bool) -> Scene:
    flags = dict.fromkeys((_PREFIX + key for key in keys), True)
    display = {key: value for key, value in (dict(scene.look.display) | flags).items() if not shown or key not in flags}
    return replace(scene, look=replace(scene.look, display=display))
