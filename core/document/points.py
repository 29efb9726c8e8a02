"""The points that a scene derives from its table, in blocks that outlive edits to other rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.base.arrays import Flags, Floats, Ints
from core.base.lazy import cached_property

_NO_POSITIONS = np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class Block:
    """Some rows, as parallel arrays. Ids rise down the rows and stay with a point for its life."""

    ids: Ints
    x: Floats
    y: Floats
    group: Ints
    included: Flags
    memo: dict[object, Any] = field(default_factory=dict, init=False, repr=False)
    """Results derived from these rows, which live exactly as long as they do."""

    def __post_init__(self) -> None:
        for column in self.columns:
            column.flags.writeable = False

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def columns(self) -> tuple[NDArray[Any], ...]:
        return self.ids, self.x, self.y, self.group, self.included

    @cached_property
    def extremes(self) -> Floats:
        """The least and greatest x, and below them those of y."""
        return np.array([(values.min(), values.max()) for values in (self.x, self.y)])

    def take(self, rows: Ints | Flags) -> "Block":
        return Block(*(column[rows] for column in self.columns))


NO_ROWS = Block(np.empty(0, np.int32), np.empty(0), np.empty(0), np.empty(0, np.uint8), np.empty(0, np.bool_))


def join(blocks: tuple[Block, ...]) -> Block:
    if len(blocks) == 1:
        return blocks[0]
    return Block(*map(np.concatenate, zip(*(block.columns for block in (NO_ROWS, *blocks)), strict=True)))


# Undo keeps hundreds of versions, so only the latest may hold a joined copy.
_join_recent = lru_cache(maxsize=1)(join)


@dataclass(frozen=True)
class Points:
    """All of a scene's points. A method that takes `rows` wants positions among them, rising and without repeats."""

    blocks: tuple[Block, ...] = ()

    def __len__(self) -> int:
        return self._starts[-1]

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate(map(len, self.blocks), initial=0))

    @property
    def all(self) -> Block:
        """Every row in one piece. This copies a large table, so keep it out of a drag frame."""
        return _join_recent(self.blocks) if len(self.blocks) > 1 else join(self.blocks)

    def by_block(self, rows: Ints) -> Iterator[tuple[Block, Ints, slice]]:
        """Yields each block, the positions in it of those `rows` that it holds, and their slice of `rows`."""
        cuts = rows.searchsorted(self._starts).tolist()
        for block, start, low, high in zip(self.blocks, self._starts, cuts, cuts[1:], strict=False):
            yield block, rows[low:high] - start if low < high else _NO_POSITIONS, slice(low, high)

    def take(self, rows: Ints) -> Block:
        some = ((block, local) for block, local, _ in self.by_block(rows) if len(local))
        return join(tuple(block if len(local) == len(block) else block.take(local) for block, local in some))

    def rows_of(self, ids: ArrayLike) -> Ints:
        """Returns the positions of those rising ids that belong to points."""
        wanted = np.asarray(ids, dtype=np.int32)
        cuts = np.searchsorted(wanted, np.array([block.ids[-1] for block in self.blocks], np.int32), "right").tolist()
        found: list[Ints] = [_NO_POSITIONS]
        for block, start, low, high in zip(self.blocks, self._starts, [0, *cuts], cuts, strict=False):
            if high - low == len(block) and np.array_equal(block.ids, wanted[low:high]):
                found.append(np.arange(start, start + len(block)))
            elif low < high:
                local = np.searchsorted(block.ids, wanted[low:high])
                found.append(local[block.ids[local] == wanted[low:high]] + start)
        return np.concatenate(found)

    def ids_at(self, rows: Ints) -> Ints:
        return np.concatenate([NO_ROWS.ids, *(block.ids[local] for block, local, _ in self.by_block(rows))])

    def with_ids(self, ids: ArrayLike) -> Block:
        return self.take(self.rows_of(ids))

    def rows_where(self, test: Callable[[Block], Flags]) -> Ints:
        found = (np.flatnonzero(test(block)) + start for block, start in zip(self.blocks, self._starts, strict=False))
        return np.concatenate([_NO_POSITIONS, *found])
