"""A drag in progress. The still points are summed up once, so a move costs the same at any size."""

from dataclasses import replace

import numpy as np

from core.analysis.analysis import Analysis, Held
from core.analysis.fitted import condensed_block, joined_by_group, rows_by_group
from core.base.arrays import Flags, Ints
from core.document.points import Block
from core.document.scene import Scene
from core.editing.edits import change_points
from core.fitting.rows import Rows


class Hold:
    def __init__(self, scene: Scene, analysis: Analysis, rows: Ints) -> None:
        self._scene, self._base, self.rows = scene, analysis, rows
        self.points = analysis.scene.points.take(rows)
        """The held points where they were picked up."""
        self.offset = 0.0, 0.0
        self._to: tuple[float, float] | None = None
        self._in_sample = np.flatnonzero(np.isin(analysis.sample.ids, self.points.ids))
        still: list[dict[int, Rows]] = []
        held: list[dict[int, Rows]] = []
        for block, local, _ in analysis.scene.points.by_block(rows):
            flags = np.zeros(len(block), np.bool_)
            flags[local] = True
            still.append(self._part(block, ~flags))
            held.append(self._part(block, flags))
        self._still, self._held = self._by_group(still), self._by_group(held)
        self.still = self._condensed(Rows.joined(self._still))
        """The fitted points that are not held."""

    def _condensed(self, rows: Rows) -> Rows:
        return rows.condensed(self._base.degree) if self._base.large else rows

    def _part(self, block: Block, wanted: Flags) -> dict[int, Rows]:
        wanted = wanted & block.included
        if not self._base.large:
            return rows_by_group(block, wanted)
        whole = condensed_block(block, self._base.degree)
        counts = np.bincount(block.group[wanted], minlength=len(self._base.scene.groups))
        part = {}
        for group in np.flatnonzero(counts).tolist():
            if counts[group] == whole[group].n:
                part[group] = whole[group]
            else:
                mine = wanted & (block.group == group)
                part[group] = self._condensed(Rows.of(block.x[mine], block.y[mine]))
        return part

    def _by_group(self, parts: list[dict[int, Rows]]) -> list[Rows]:
        return list(map(self._condensed, joined_by_group(parts, self._base.scene)))

    def move(self, dx: float, dy: float, to: tuple[float, float] | None = None) -> Held:
        """The analysis with the held points moved. `to` puts a lone point on exact coordinates."""
        self.offset, self._to = (dx, dy), to
        base = self._base
        held = [self._moved(rows) for rows in self._held]
        groups = tuple(
            Rows.joined([still, moved]) if moved.n else unchanged
            for still, moved, unchanged in zip(self._still, held, base.group_rows, strict=True)
        )
        rows = groups[0] if len(held) == 1 else Rows.joined([self.still, *held])
        x, y, mine = base.sample.x.copy(), base.sample.y.copy(), self._in_sample
        x[mine], y[mine] = to or (x[mine] + dx, y[mine] + dy)
        return Held(base, groups, rows, replace(base.sample, x=x, y=y))

    def carried(self, points: Block) -> Block:
        """Some of the scene's points, with those that are held where they are now."""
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
