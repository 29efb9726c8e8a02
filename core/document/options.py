"""Typed, named settings that are stored in a scene and saved with it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Generic, TypeVar, cast

from core.base.limits import LEVELS
from core.document.scene import Scene, Setting
from core.document.view import Side

T = TypeVar("T", bound=Setting)

_COLUMN_KEY = re.compile(r"[\w.-]+(?:@\d+)+")
_defaults: dict[str, Setting] = {}


@dataclass(frozen=True)
class Option(Generic[T]):
    """A setting's name, default and allowed values. A stored value that is not allowed reads as the default."""

    key: str
    default: T
    choices: tuple[T, ...] = ()
    bounds: tuple[float, float] | None = None
    undo_label: str = ""
    """The name of the undo step for changing the setting. Without one, the setting belongs to the scene's look."""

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
        stored: Setting = float(value) if isinstance(value, float) else value  # JSON cannot hold a numpy float.
        if self.undo_label:
            return replace(scene, settings={**scene.settings, self.key: stored})
        return replace(scene, look=replace(scene.look, display={**scene.look.display, self.key: stored}))


@dataclass(frozen=True)
class ColumnOption:
    """Numbers that belong to the column on an axis, such as readings of y. Each column has its own.

    They are stored under the key, an @ and the column's id, so they need no care when columns change their positions.
    """

    key: str
    sides: tuple[Side, ...] = ("x",)
    undo_label: str = ""

    def _for_columns_of(self, scene: Scene) -> Option[tuple[float, ...]]:
        ids = (scene.data.id_of(getattr(scene.data.roles, side)) for side in self.sides)
        return Option(column_key(self.key, ids), (), undo_label=self.undo_label)

    def of(self, scene: Scene) -> tuple[float, ...]:
        return self._for_columns_of(scene).of(scene)

    def set(self, scene: Scene, values: tuple[float, ...]) -> Scene:
        option = self._for_columns_of(scene)
        return option.set(scene, values) if values else _with_only_keys(scene, lambda key: key != option.key)

    def owns(self, key: str) -> bool:
        """Whether a stored key is this setting's, for any column."""
        return key.startswith(f"{self.key}@")

    def cleared(self, scene: Scene) -> Scene:
        """Returns the scene with this setting taken off every column."""
        return _with_only_keys(scene, lambda key: not self.owns(key))


def column_key(key: str, ids: Iterable[int]) -> str:
    return "@".join([key, *map(str, ids)])


def column_settings(scene: Scene) -> dict[str, Setting]:
    """Returns the undoable settings that belong to columns."""
    return {key: value for key, value in scene.settings.items() if _ids_in(key)}


def without_orphaned_settings(scene: Scene) -> Scene:
    """Returns the scene without the settings of columns that its table no longer has."""
    ids = _column_ids(scene)
    return _with_only_keys(scene, lambda key: ids.issuperset(_ids_in(key)))


def display_carried(left: Scene, reached: Scene) -> Mapping[str, Setting]:
    """The options of the scene that undo or redo leaves, except that a column comes and goes with its own."""
    changed = set() if left.data is reached.data else _column_ids(left) ^ _column_ids(reached)
    if not changed:
        return left.look.display
    kept = {key: value for key, value in left.look.display.items() if changed.isdisjoint(_ids_in(key))}
    return kept | {key: value for key, value in reached.look.display.items() if not changed.isdisjoint(_ids_in(key))}


def _column_ids(scene: Scene) -> set[str]:
    return {str(scene.data.id_of(index)) for index in range(len(scene.data.table.columns))}


def _ids_in(key: str) -> list[str]:
    """Other keys may have an @ too, in the name of a group or a point."""
    return key.split("@")[1:] if _COLUMN_KEY.fullmatch(key) else []


def _with_only_keys(scene: Scene, is_kept: Callable[[str], bool]) -> Scene:
    def kept(stored: Mapping[str, Setting]) -> dict[str, Setting]:
        return {key: value for key, value in stored.items() if is_kept(key)}

    if all(map(is_kept, (*scene.settings, *scene.look.display))):
        return scene
    return replace(scene, settings=kept(scene.settings), look=replace(scene.look, display=kept(scene.look.display)))


def chosen_options(scene: Scene) -> dict[str, Setting]:
    """Returns the options of the scene's look that are not at their defaults."""
    return {key: value for key, value in scene.look.display.items() if value != _defaults.get(key)}


NOTATION = Option("notation", "beta", choices=("beta", "theta", "c"))
SHOW_RESIDUALS = Option("residuals", False)
SHOW_LINE = Option("line_beside_curve", False)
SHOW_INFERENCE = Option("inference", False)
SNAP = Option("snap", False)
LEVEL = Option("diagnostics.level", 0.95, bounds=LEVELS)
"""The confidence level that every interval in the scene uses."""
X0 = ColumnOption("diagnostics.x0")
"""The x to predict at; see core.document.places."""
SLICE = ColumnOption("sampling.slice")
ORIGINAL_AXES = Option("original_axes", False)
OWN_TICKS = Option("own_ticks", True)
"""Whether an axis under ln or log₁₀ has its ticks in the column's own units."""
ORIGINAL_VIEW = ColumnOption("original_axes.view", ("x", "y"))
"""The view in the columns' own units."""
