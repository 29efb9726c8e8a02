"""A drag in progress. The still points are summed up once, so a move costs the same at any size."""

from dataclasses import replace

import numpy as np

from core.analysis.analysis import Analysis, Held, HeldPending
from core.analysis.condensing import QUICK, condense_if_large, pieces_of, work
from core.base.arrays import Flags, Ints
from core.base.progress import Progress, no_progress
from core.document.points import Block
from core.document.scene import Scene
from core.editing.edits import change_points
from core.fitting.rows import Rows

_NOTHING = Rows.joined([])


def _flags(block: Block, positions: Ints) -> Flags | None:
    if not len(positions):
        return None
    flags = np.zeros(len(block), np.bool_)
    flags[positions] = True
    return flags


class Hold:
    """The points that are being dragged, and the summed-up rows from which each move is fitted."""

    def __init__(self, scene: Scene, analysis: Analysis, rows: Ints) -> None:
        self._scene, self._base, self.rows = scene, analysis, rows
        self.points = analysis.scene.points.take(rows)
        """The held points where they were picked up."""
        self.offset = 0.0, 0.0
        self._to: tuple[float, float] | None = None
        self._in_sample = np.flatnonzero(np.isin(analysis.sample.ids, self.points.ids))
        self.ready = False
        """Whether `prepare` has finished. Until then, the points move without their fits."""
        self.touched = np.bincount(self.points.group[self.points.included], minlength=len(analysis.scene.groups))
        """How many fitted points of each group are held."""
        if not self._slow:
            self.prepare(no_progress)

    def _is_split(self, group: int) -> bool:
        return bool(0 < self.touched[group] < self._base.group_rows[group].n)

    @property
    def _slow(self) -> bool:
        """Whether `prepare` would take longer than a few frames.

        Only groups that are partly held are condensed again, and only in the blocks that hold those points.
        """
        base = self._base
        if not base.large or base.slow:
            return base.large
        split = [group for group in range(len(self.touched)) if self._is_split(group)]
        touched = (block for block, local, _ in base.scene.points.by_block(self.rows) if len(local))
        points = sum(piece.rows.n for b in touched for g, piece in pieces_of(b, base.degree).items() if g in split)
        return work(points, base.degree) > 2 * QUICK

    def prepare(self, progress: Progress) -> None:
        """Splits each group into its still and held rows. It may run on any thread."""
        base = self._base
        if base.large:
            base.prepare(progress)
        blocks = [(block, _flags(block, local)) for block, local, _ in base.scene.points.by_block(self.rows)]
        self._still: list[Rows] = []
        self._held: list[Rows] = []
        for group, whole in enumerate(base.group_rows):
            if self._is_split(group):
                parts = [self._split(block, flags, group, progress) for block, flags in blocks]
                still, held = (self._condensed(Rows.joined(side)) for side in zip(*parts, strict=True))
            else:
                still, held = (_NOTHING, whole) if self.touched[group] else (whole, _NOTHING)
            self._still.append(still)
            self._held.append(held)
        self.still = self._condensed(Rows.joined(self._still))
        """The fitted points that are not held."""
        self.ready = True

    def _condensed(self, rows: Rows) -> Rows:
        return rows.condensed(self._base.degree) if self._base.large else rows

    def _split(self, block: Block, held: Flags | None, group: int, progress: Progress) -> tuple[Rows, ...]:
        """Returns the group's still and held rows in one block."""
        base = self._base
        progress(0.0)
        if base.large and held is None:
            piece = pieces_of(block, base.degree).get(group)
            return piece.rows if piece else _NOTHING, _NOTHING
        mine = block.included & (block.group == group)
        sides = (mine, np.zeros_like(mine)) if held is None else (mine & ~held, mine & held)
        both = (Rows.of(block.x[side], block.y[side]) for side in sides)
        return tuple(condense_if_large(rows, base.degree) if base.large else rows for rows in both)

    def move(self, dx: float, dy: float, to: tuple[float, float] | None = None) -> Held | HeldPending:
        """Returns the analysis with the held points moved. `to` puts a lone point on exact coordinates."""
        self.offset, self._to = (dx, dy), to
        base = self._base
        if not self.ready:
            return HeldPending(self._scene)
        held = [self._moved(rows) for rows in self._held]
        groups = tuple(
            Rows.joined([still, moved]) if moved.n else unchanged
            for still, moved, unchanged in zip(self._still, held, base.group_rows, strict=True)
        )
        rows = groups[0] if len(held) == 1 else Rows.joined([self.still, *held])
        x, y, mine = base.sample.x.copy(), base.sample.y.copy(), self._in_sample
        x[mine], y[mine] = to or (x[mine] + dx, y[mine] + dy)
        return Held(base, groups, rows, replace(base.sample, x=x, y=y), self)

    def again(self) -> Held | HeldPending:
        """Repeats the latest move, which gives its fits if they have become ready since."""
        return self.move(*self.offset, self._to)

    def carried(self, points: Block) -> Block:
        """Returns some of the scene's points, with the held ones where they are now."""
        place = np.minimum(self.points.ids.searchsorted(points.ids), len(self.rows) - 1)
        held = self.points.ids[place] == points.ids
        x, y = self._to or (points.x + self.offset[0], points.y + self.offset[1])
        return Block(
            points.ids, np.where(held, x, points.x), np.where(held, y, points.y), points.group, points.included
        )

    def _moved(self, rows: Rows) -> Rows:
        if not rows.n:
            return rows
        return (
            replace(rows, x=np.array(self._to[:1]), y=np.array(self._to[1:]), extent=None)
            if self._to
            else rows.shifted(*self.offset)
        )

    @property
    def scene(self) -> Scene:
        """The scene after the latest `move`."""
        x, y = self._to or (self.points.x + self.offset[0], self.points.y + self.offset[1])
        return change_points(self._scene, self.rows, x, y)
