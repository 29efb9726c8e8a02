"""Progress reports and cancellation for long work."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[float], None]
"""A callback that is told how much is done, from 0 to 1. It may raise an exception to cancel the work."""


def no_progress(_done: float) -> None:
    """Ignores progress, for a caller that shows none."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """Returns a callback for one stage of the work, which maps 0 to 1 onto `start` to `end`."""
    return lambda done: progress(start + (end - start) * min(done, 1.0))


def with_progress(items: Sequence[T], progress: Progress) -> Iterator[T]:
    """Yields the items, and reports the progress before each."""
    for done, item in enumerate(items):
        progress(done / len(items))
        yield item


class CancelledError(Exception):
    pass
