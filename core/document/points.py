"""An immutable table of points, kept in blocks so that an edit copies only what it touches."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.base.arrays import Flags, Floats, Ints
from core.base.limits import MAX_SCENE_POINTS, MAX_VALUE, RefusedError

BLOCK_ROWS = 16_384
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

    def take(self, rows: Ints | Flags) -> "Block":
        return Block(*(column[rows] for column in self.columns))


COLUMN_TYPES = dict(
    zip((f.name for f in fields(Block)), (np.int32, np.float64, np.float64, np.uint8, np.bool_), strict=False)
)
NO_ROWS = Block(*(np.empty(0, kind) for kind in COLUMN_TYPES.values()))


def join(blocks: tuple[Block, ...]) -> Block:
    if len(blocks) == 1:
        return blocks[0]
    return Block(*map(np.concatenate, zip(*(block.columns for block in (NO_ROWS, *blocks)), strict=True)))


# Undo keeps hundreds of versions, so only the latest may hold a joined copy.
_join_recent = lru_cache(maxsize=1)(join)


def check_values(values: ArrayLike) -> None:
    if not (np.abs(values) <= MAX_VALUE).all():
        raise RefusedError("A value must be a number no larger than 1e100 in size.")


@dataclass(frozen=True, eq=False)
class Points:
    """Every method that takes `rows` wants positions in this table, rising and without repeats."""

    blocks: tuple[Block, ...] = ()

    @staticmethod
    def of(x: ArrayLike, y: ArrayLike, group: ArrayLike = 0, included: ArrayLike = True) -> "Points":
        return Points().appended(x, y, group, included)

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
        """Each block, its own positions of `rows`, and where in `rows` those stand."""
        cuts = rows.searchsorted(self._starts).tolist()
        for block, start, low, high in zip(self.blocks, self._starts, cuts, cuts[1:], strict=False):
            yield block, rows[low:high] - start if low < high else _NO_POSITIONS, slice(low, high)

    def take(self, rows: Ints) -> Block:
        return join(tuple(block.take(local) for block, local, _ in self.by_block(rows) if len(local)))

    def rows_of(self, ids: ArrayLike) -> Ints:
        """The rows of those rising ids that are in the table."""
        wanted = np.asarray(ids, dtype=np.int32)
        cuts = np.searchsorted(wanted, np.array([block.ids[-1] for block in self.blocks], np.int32), "right").tolist()
        found: list[Ints] = [_NO_POSITIONS]
        for block, start, low, high in zip(self.blocks, self._starts, [0, *cuts], cuts, strict=False):
            if low < high:
                local = np.searchsorted(block.ids, wanted[low:high])
                found.append(local[block.ids[local] == wanted[low:high]] + start)
        return np.concatenate(found)

    def rows_where(self, test: Callable[[Block], Flags]) -> Ints:
        found = (np.flatnonzero(test(block)) + start for block, start in zip(self.blocks, self._starts, strict=False))
        return np.concatenate([_NO_POSITIONS, *found])

    def appended(self, x: ArrayLike, y: ArrayLike, group: ArrayLike = 0, included: ArrayLike = True) -> "Points":
        count = np.size(x)
        if len(self) + count > MAX_SCENE_POINTS:
            raise RefusedError(f"A scene holds at most {MAX_SCENE_POINTS:,} points.")
        check_values(x)
        check_values(y)
        first_id = int(self.blocks[-1].ids[-1]) + 1 if self.blocks else 0
        given = (np.arange(first_id, first_id + count), x, y, group, included)
        kinds = COLUMN_TYPES.values()
        new = Block(*(np.broadcast_to(np.asarray(c, kind), count) for c, kind in zip(given, kinds, strict=True)))
        tail = join((*self.blocks[-1:], new))
        pieces = (
            Block(*(column[start : start + BLOCK_ROWS].copy() for column in tail.columns))
            for start in range(0, len(tail), BLOCK_ROWS)
        )
        return Points((*self.blocks[:-1], *pieces))

    def changed(self, rows: Ints, **columns: ArrayLike) -> "Points":
        """New values, one for all or one a row, in the named columns: x, y, group, included."""
        for name in columns.keys() & {"x", "y"}:
            check_values(columns[name])
        spread = {name: np.broadcast_to(values, len(rows)) for name, values in columns.items()}
        blocks = []
        for block, local, part in self.by_block(rows):
            copies = {}
            for name, values in spread.items():
                old = getattr(block, name)
                if len(local) and (old[local] != values[part]).any():
                    copies[name] = old.copy()
                    copies[name][local] = values[part]
            blocks.append(replace(block, **copies) if copies else block)
        return self if tuple(blocks) == self.blocks else Points(tuple(blocks))

    def without(self, rows: Ints) -> "Points":
        kept = (
            block.take(np.delete(np.arange(len(block)), local)) if len(local) else block
            for block, local, _ in self.by_block(rows)
        )
        return Points(tuple(block for block in kept if len(block))) if len(rows) else self


def same_places(first: Points, second: Points) -> bool:
    return np.array_equal(first.all.x, second.all.x) and np.array_equal(first.all.y, second.all.y)
