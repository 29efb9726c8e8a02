"""How long work tells of its progress, and is cancelled."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[float], None]
"""Told how much is done, from 0 to 1. It may raise to cancel."""


def no_progress(_done: float) -> None:
    """For a caller that shows none."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    return lambda done: progress(start + (end - start) * min(done, 1.0))


def reporting(items: Sequence[T], progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(done / len(items))
        yield item


class CancelledError(Exception):
    pass
