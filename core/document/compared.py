"""What a scene sets side by side in Diagnostics > Compare."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

T = TypeVar("T")
_HIDDEN_ROW = "hide.diagnostics/compare/numbers/"
MOST_COMPARED = 6
USUALLY_COMPARED = 4


@dataclass(frozen=True)
class Compared:
    groups: tuple[float | None, ...] = ()
    """The levels of the scene's own groups. Levels outlast a change of name or order."""
    scenes: tuple[int, ...] = ()
    """The ids of the scenes that are compared."""

    def __len__(self) -> int:
        return len(self.groups) + len(self.scenes)

    def with_ids(self, new: Mapping[int, int]) -> "Compared":
        """Replaces the scenes' ids, and drops a scene that has no new one."""
        return replace(self, scenes=tuple(new[old] for old in self.scenes if old in new))


def scene_row_key(scene_id: int) -> str:
    """A scene's row in Compare is named by its id, since its name may change or be shared."""
    return f"scene-{scene_id}"


def with_row_ids(display: Mapping[str, T], new: Mapping[int, int]) -> Mapping[str, T]:
    """Returns a look's settings with the same scenes' rows off show, under the scenes' new ids."""
    rows = {key: value for key, value in display.items() if key.startswith(f"{_HIDDEN_ROW}scene-")}
    if not rows:
        return display
    keys = {_HIDDEN_ROW + scene_row_key(old): _HIDDEN_ROW + scene_row_key(now) for old, now in new.items()}
    others = {key: value for key, value in display.items() if key not in rows}
    return others | {keys[key]: value for key, value in rows.items() if key in keys}
