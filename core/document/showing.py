"""Which numbers, plots, overlays and sentences a scene has on show. Each is shown unless its key is listed."""

from collections.abc import Iterable
from dataclasses import replace

from core.document.options import Option
from core.document.scene import Scene

_HIDE, _SHOW = "hide.", "show."
GROUP_EQUATIONS, GROUP_LINES, READING = "groups/equations", "groups/lines", "fit/reading"
ADDED_KEYS: frozenset[str] = frozenset({"simpson/verdict/adjust", GROUP_EQUATIONS, GROUP_LINES, READING})
"""The keys of whatever a step or the card has gained since 0.2.0. Add a key here when you add what it names.

The author of a scene that has anything off show chose what the class sees, so that scene shows one of these only if it
lists it as shown.
"""
EQUATION, PREDICTION, CURVE, LEGEND, PINS = "equation", "prediction", "curve", "legend", "pins"
"""Keys that are neither a quantity's nor a step's."""
GOAL = "goal"
TOOLS = "tools"
"""The key of the topics, their tabs and the controls of the model, which a scene for beginners can do without."""
BANDS = "diagnostics/bands/drawing"
"""The key of the Bands step's drawing. The bands on the original axes go on and off show with it."""
CANVAS = "canvas"
"""The key of the main plot, which can be enlarged as a step's plots can."""
ENLARGED = Option("enlarged", "")
"""The key of the plot that is enlarged to take the room of all the plots, if any."""


def _hides_any(display: Iterable[str]) -> bool:
    return any(key.startswith(_HIDE) for key in display)


def leaves_any_off_show(scene: Scene) -> bool:
    return _hides_any(scene.look.display)


def show_flags(scene: Scene) -> set[str]:
    """Returns the flags by which the scene puts things on or off show."""
    return {key for key in scene.look.display if key.startswith((_HIDE, _SHOW))}


def with_all_shown(scene: Scene) -> Scene:
    display = {key: value for key, value in scene.look.display.items() if not key.startswith((_HIDE, _SHOW))}
    return ENLARGED.set(replace(scene, look=replace(scene.look, display=display)), "")


def is_shown(scene: Scene, key: str) -> bool:
    display = scene.look.display
    if key in ADDED_KEYS and _hides_any(display):
        return bool(display.get(_SHOW + key))
    return not display.get(_HIDE + key)


def with_shown(scene: Scene, keys: Iterable[str], shown: bool) -> Scene:
    """Puts those keys on or off show. While anything is off show, it also lists the `ADDED_KEYS` that are on show."""
    changed = dict.fromkeys(keys, shown)
    flags = {key: is_shown(scene, key) for key in sorted(ADDED_KEYS)} | changed
    replaced = {prefix + key for key in flags for prefix in (_HIDE, _SHOW)}
    display = {key: value for key, value in scene.look.display.items() if key not in replaced}
    display |= {_HIDE + key: True for key, is_on in flags.items() if not is_on}
    if _hides_any(display):
        display |= {_SHOW + key: True for key, is_on in flags.items() if is_on and key in ADDED_KEYS}
    return replace(scene, look=replace(scene.look, display=display))
