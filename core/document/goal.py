"""What a scene asks its user to do, and what it says back."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from core.base.markup import with_keys_changed


@dataclass(frozen=True)
class Target:
    """A range in which one of the scene's numbers must lie. A limit of None leaves that end open."""

    key: str
    """The number's key. A key such as "selected.y" names a number of the one selected point."""
    low: float | None = None
    high: float | None = None
    hint: str = ""
    """What to say while this is the first target that is missed."""

    def holds(self, value: float) -> bool:
        return (self.low is None or value >= self.low) and (self.high is None or value <= self.high)


@dataclass(frozen=True)
class Goal:
    """A task, which is done while all its targets are met. Its texts are markup, and may quote live numbers."""

    task: str
    targets: tuple[Target, ...]
    response: str
    """What to say once the task is done."""

    def with_keys(self, change: Callable[[str], str]) -> "Goal":
        targets = (
            replace(each, key=change(each.key), hint=with_keys_changed(each.hint, change)) for each in self.targets
        )
        return Goal(with_keys_changed(self.task, change), tuple(targets), with_keys_changed(self.response, change))
