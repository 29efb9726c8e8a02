"""Typed, named settings that are stored in a scene and saved with it."""

from dataclasses import dataclass, replace
from typing import Generic, TypeVar, cast

from core.base.limits import LEVELS
from core.document.scene import Scene, Setting

T = TypeVar("T", bound=Setting)

_defaults: dict[str, Setting] = {}


@dataclass(frozen=True)
class Option(Generic[T]):
    """A setting's name, default and allowed values. A stored value that is not allowed reads as the default."""

    key: str
    default: T
    choices: tuple[T, ...] = ()
    bounds: tuple[float, float] | None = None
    undo_label: str = ""
    """With a label, changing the setting is an edit. Without, it belongs to the scene's look."""

    def __post_init__(self) -> None:
        _defaults[self.key] = self.default

    def of(self, scene: Scene) -> T:
        value = (scene.settings if self.undo_label else scene.look.display).get(self.key, self.default)
        if type(self.default) is float and type(value) is int:
            value = float(value)
        allowed = (
            type(value) is type(self.default)
            and (not self.choices or value in self.choices)
            and (self.bounds is None or self.bounds[0] <= cast(float, value) <= self.bounds[1])
        )
        return cast(T, value) if allowed else self.default

    def set(self, scene: Scene, value: T) -> Scene:
        stored: Setting = float(value) if isinstance(value, float) else value  # a numpy float is not JSON
        if self.undo_label:
            return replace(scene, settings={**scene.settings, self.key: stored})
        return replace(scene, look=replace(scene.look, display={**scene.look.display, self.key: stored}))


def chosen_options(scene: Scene) -> dict[str, Setting]:
    """Those of the scene's look that are not at their default."""
    return {key: value for key, value in scene.look.display.items() if value != _defaults.get(key)}


NOTATION = Option("notation", "beta", choices=("beta", "theta", "c"))
SHOW_RESIDUALS = Option("residuals", False)
SHOW_LINE = Option("line_beside_curve", False)
SHOW_INFERENCE = Option("inference", False)
SNAP = Option("snap", False)
LEVEL = Option("diagnostics.level", 0.95, bounds=LEVELS)
"""Of every interval."""
X0 = Option[tuple[float, ...]]("diagnostics.x0", ())
"""Where to predict; see core.document.places."""
SLICE = Option[tuple[float, ...]]("sampling.slice", ())
ORIGINAL_AXES = Option("original_axes", False)
ORIGINAL_VIEW = Option[tuple[float, ...]]("original_axes.view", ())
"""The positions of the x and y columns, and the view in their own units."""
