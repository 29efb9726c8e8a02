"""The points of each chunk of a table. A chunk that an edit left alone keeps its points and their fits."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakValueDictionary

import numpy as np

from core.base.arrays import Flags, Floats, Ints
from core.base.lazy import cached_property
from core.document.cells import CHUNK_ROWS, NO_CELLS, padded
from core.document.points import Block
from core.document.recipe import Condition, Roles
from core.document.scales import Scale
from core.document.table import Table
from core.document.words import as_keys

Level = float | None


@dataclass(frozen=True)
class Unplotted:
    """How many rows are not points, by the first reason that applies."""

    filtered_out: int = 0
    missing: int = 0
    outside_scale: int = 0
    incomplete: int = 0
    """All the rows that lack x or y, whether the filter keeps them or not."""


@lru_cache(maxsize=256)
def _ids(index: int, length: int) -> Ints:
    return np.arange(index * CHUNK_ROWS, index * CHUNK_ROWS + length, dtype=np.int32)


def factorize(values: Floats) -> tuple[list[Level], Ints]:
    """Returns the distinct values in order of first appearance (None for a blank), and each value's index in them."""
    values = as_keys(values)
    with np.errstate(invalid="ignore"):
        codes: Ints = values.astype(np.uint8)
    if (codes == values).all():  # The cells of a few labels are small whole numbers, which need no sorting.
        distinct = np.arange(256.0)
    else:
        distinct, codes = np.unique(values, return_inverse=True)
    firsts = np.full(len(distinct), len(values))
    np.minimum.at(firsts, codes, np.arange(len(values)))
    order = firsts.argsort()
    found = distinct[order[: np.count_nonzero(firsts < len(values))]].tolist()
    return [None if value != value else value for value in found], order.argsort().take(codes)


class ChunkPoints:
    """The points that one chunk of a table gives, after the filter and the scales."""

    def __init__(
        self, ids: Ints, given: int, chunks: list[Floats], scales: tuple[Scale, Scale], where: tuple[Condition, ...]
    ) -> None:
        self._chunks = chunks  # Keeping them alive stops other arrays from reusing the ids in this part's key.
        x, y, _, deleted, left_out, *tested = (padded(chunk, len(ids)) for chunk in chunks)
        self._live = passing = deleted != 1
        complete = self._live & ~np.isnan(x) & ~np.isnan(y)
        for condition, values in zip(where, tested, strict=True):
            passing = passing & condition.holds(values, ids >= given)
        x, y = scales[0].forward(x), scales[1].forward(y)
        usable = passing & complete
        plotted = usable & ~np.isnan(x) & ~np.isnan(y) if any(scales) else usable
        counts = [int(np.count_nonzero(flags)) for flags in (self._live, passing, usable, plotted)]
        filtered_out, missing, outside_scale = (-np.diff(counts)).tolist()
        self.unplotted = Unplotted(filtered_out, missing, outside_scale, counts[0] - int(np.count_nonzero(complete)))
        self._kept: Flags | slice = slice(None) if counts[-1] == len(ids) else plotted
        # A slice would make views, and undo counts only arrays that own their memory, as scaled ones do.
        if counts[-1] < len(ids):
            ids, x, y = ids[plotted], x[plotted], y[plotted]
        self.ids, self.x, self.y = ids, x, y
        self.included: Flags = (left_out != 1)[self._kept]
        self._blocks: WeakValueDictionary[Hashable, Block] = WeakValueDictionary()

    @property
    def level(self) -> Floats:
        """Each point's cell in the group column."""
        return padded(self._chunks[2], len(self._live))[self._kept]

    @cached_property
    def signs(self) -> list[set[float]]:
        """The signs that the points' x cells have, and then their y cells. 0 has none."""
        cells = (padded(chunk, len(self._live))[self._kept] for chunk in self._chunks[:2])
        return [{sign for sign in (-1.0, 1.0) if (sign * values > 0).any()} for values in cells]

    @cached_property
    def levels(self) -> list[Level]:
        return factorize(self.level)[0]

    @cached_property
    def live_levels(self) -> list[Level]:
        """The group levels of all the rows that are not deleted, including rows that are not points."""
        if isinstance(self._kept, slice):
            return self.levels
        return factorize(padded(self._chunks[2], len(self._live))[self._live])[0]

    def block(self, key: Hashable, groups_and_flags: Callable[[], tuple[Ints, Flags]]) -> Block:
        """Returns the part's points with their groups. The same key gives the same block, which keeps its cache."""
        if (block := self._blocks.get(key)) is None:
            block = self._blocks[key] = Block(self.ids, self.x, self.y, *groups_and_flags())
        return block


_known: WeakValueDictionary[Hashable, ChunkPoints] = WeakValueDictionary()


def points_by_chunk(
    table: Table, roles: Roles, scales: tuple[Scale, Scale], where: tuple[Condition, ...]
) -> list[ChunkPoints]:
    """Returns a part for each chunk of the table, and reuses those that are still in memory."""
    x, y, level = (NO_CELLS if at is None else table.columns[at].cells for at in (roles.x, roles.y, roles.group))
    sources = [x, y, level, table.deleted, table.left_out, *(table.columns[each.column].cells for each in where)]
    parts = []
    for index, start in enumerate(range(0, table.rows, CHUNK_ROWS)):
        chunks, length = [cells.chunk(index) for cells in sources], min(table.rows - start, CHUNK_ROWS)
        key = index, length, table.given_rows, scales, where, *map(id, chunks)
        if (part := _known.get(key)) is None:
            part = _known[key] = ChunkPoints(_ids(index, length), table.given_rows, chunks, scales, where)
        parts.append(part)
    return parts
