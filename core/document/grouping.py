"""The groups that a column makes, by its values or cut into bins, and the points in each."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.language import tr, trc
from core.base.limits import MAX_GROUPS
from core.base.numbers import show_point, show_range
from core.document.chunk_points import ChunkPoints, Level, factorize
from core.document.column import Column
from core.document.words import cell_of_key

_LONGEST_PREFIX = 16


class DefaultName(NamedTuple):
    lasting: str
    """The name in keys and JSON, which is the same in every language."""
    shown: str


NO_GROUP = DefaultName("(none)", trc("the group of points that have no group", "(none)"))
_ALL_OTHERS = DefaultName("(all others)", trc("the last group", "(all others)"))  # not translated


@dataclass(frozen=True)
class Grouping:
    """A division of the points into groups. This base class is for no group column, and puts them all in one."""

    levels: tuple[Level, ...] = (None,)
    names: tuple[DefaultName, ...] = (NO_GROUP,)
    looks: tuple[int, ...] = (0,)
    """For each group, the number that gives its default colour and shape."""
    too_many: bool = False
    """Whether there are more values than the limit on groups. The last group then takes the rest."""

    def key_for(self, part: ChunkPoints) -> Hashable:
        """Returns a cache key for what `indexes` gives for this part. Override the two together."""
        return None

    def indexes(self, part: ChunkPoints) -> Ints:
        """Returns the index of the group of each point in the part."""
        return np.zeros(len(part.ids), np.uint8)

    def cell_for(self, index: int) -> float:
        """Returns the value of the group column that puts a row in that group."""
        level = self.levels[index]
        return np.nan if level is None else cell_of_key(level)


class ByValue(Grouping):
    def key_for(self, part: ChunkPoints) -> tuple[int, ...]:
        places = {level: index for index, level in enumerate(self.levels)}
        return tuple(places.get(level, len(self.levels) - 1) for level in part.levels)

    def indexes(self, part: ChunkPoints) -> Ints:
        return np.array(self.key_for(part), np.uint8).take(factorize(part.level)[1])


def by_value(column: Column, parts: list[ChunkPoints], deleted: set[Level]) -> Grouping:
    """Makes a group of each value. A label whose rows are all off the plot makes none, but one with no rows does."""
    found: dict[Level, None] = {}
    for part in parts:
        if len(found) <= MAX_GROUPS:
            found |= dict.fromkeys(part.levels)
    levels = list(found)
    if column.kind == "text":
        if len(column.labels.texts) <= 2 * MAX_GROUPS:
            taken = {*chain.from_iterable(part.live_levels for part in parts), *deleted, *levels}
            levels += [float(place) for place in range(len(column.labels.texts)) if place not in taken]
        blank = levels.index(None) if None in found else None
        levels = [*sorted(level for level in levels if level is not None)]
        if blank is not None:
            levels.insert(blank, None)
    too_many, levels = len(levels) > MAX_GROUPS, levels[:MAX_GROUPS] or [None]
    names = [NO_GROUP if level is None else DefaultName(text := column.text(level), text) for level in levels]
    names[-1] = _ALL_OTHERS if too_many else names[-1]
    # A label keeps its colour when a filter takes others away.
    steady = column.kind == "text" and len(column.labels.texts) < MAX_GROUPS
    looks = [
        int(len(column.labels.texts) if level is None else level) if steady else at for at, level in enumerate(levels)
    ]
    return ByValue(tuple(levels), tuple(names), tuple(looks), too_many)


@dataclass(frozen=True)
class ByBins(Grouping):
    cuts: tuple[float, ...] = ()

    def key_for(self, part: ChunkPoints) -> Hashable:
        return self.cuts, len(self.levels)

    def indexes(self, part: ChunkPoints) -> Ints:
        values = part.level
        return np.where(np.isnan(values), len(self.levels) - 1, np.searchsorted(self.cuts[1:-1], values)).astype(
            np.uint8
        )

    def cell_for(self, index: int) -> float:
        return np.nan if self.levels[index] is None else self.cuts[index] / 2 + self.cuts[index + 1] / 2


def _cut_near_middle(ordered: Floats) -> float:
    """Returns the cut, halfway between two different values, that divides the sorted values most evenly."""
    changes = np.flatnonzero(np.diff(ordered)) + 1
    at = changes[np.abs(2 * changes - len(ordered)).argmin()]
    low, high = ordered[at - 1 : at + 1].tolist()
    return float(min(low / 2 + high / 2, np.nextafter(high, low)))


def _bin_name(column: str, low: str, high: str) -> DefaultName:
    lasting = f"{low} to {high}"  # not translated
    if len(column) > _LONGEST_PREFIX:
        return DefaultName(lasting, show_range(low, high))
    # Translators: this names a bin, such as "Age 20 to 35".
    return DefaultName(f"{column} {lasting}", tr("{column} {low} to {high}", column=column, low=low, high=high))


def by_bins(column: Column, parts: list[ChunkPoints], count: int, splits_one_bin: bool) -> Grouping:
    """Cuts the column at R's default quantiles, into bins that are closed on the right.

    A what-if moves points between bins, but never moves the cuts.
    """
    for cells in (column.as_given, column.cells):  # The present cells are used only if no point came with a value.
        given: Floats = np.concatenate([[], *(cells.take(part.ids) for part in parts)])
        if len(given := given[~np.isnan(given)]):
            break
    else:
        return Grouping()
    # Places are worked out in whole numbers, so that a cut that falls on a value is exactly that value.
    ordered, (places, steps) = np.sort(given), np.divmod((len(given) - 1) * np.arange(count + 1), count)
    low, high = ordered[places], ordered[places + (steps > 0)]
    distinct = np.unique(low + (high - low) * steps / count).tolist()
    if len(distinct) == 2 and splits_one_bin:
        distinct.insert(1, _cut_near_middle(ordered))
    cuts = distinct * 2 if len(distinct) == 1 else distinct
    closest = float(np.diff(cuts).min())
    ends = [show_point(cut, column.axis, 100 * closest) for cut in cuts]
    names = [_bin_name(column.name, *pair) for pair in pairwise(ends)]
    levels: list[Level] = list(map(float, range(len(names))))
    if any(np.isnan(part.level).any() for part in parts):
        levels, names = [*levels, None], [*names, NO_GROUP]
    return ByBins(tuple(levels), tuple(names), tuple(range(len(names))), cuts=tuple(cuts))
