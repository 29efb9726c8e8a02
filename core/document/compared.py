"""What a scene sets side by side in Diagnostics > Compare."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

MOST_COMPARED = 6
USUALLY_COMPARED = 4


@dataclass(frozen=True)
class Compared:
    groups: tuple[float | None, ...] = ()
    """The scene's own groups, by their levels, which outlast a change of name or order."""
    scenes: tuple[int, ...] = ()
    """By their ids."""

    def __len__(self) -> int:
        return len(self.groups) + len(self.scenes)

    def with_ids(self, new: Mapping[int, int]) -> "Compared":
        """A scene that has no new id is dropped."""
        return replace(self, scenes=tuple(new[old] for old in self.scenes if old in new))
