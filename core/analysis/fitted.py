"""The points that are in a scene's fit, in the forms that fits and overlays need."""

import threading
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from core.base.arrays import Flags, Floats, Ints, scattered
from core.document.points import Block
from core.document.scene import Scene, fitted_flags
from core.fitting.rows import Rows

LARGE = 5_000
"""Above this many points a scene is fitted from condensed blocks, and overlays draw a sample."""
SAMPLE_SIZE = 1_500

_condensing = threading.Lock()


@dataclass(frozen=True, eq=False)
class Sample:
    """Fitted points for an overlay to draw: all of them, or an even spread of a large scene's."""

    ids: Ints
    x: Floats
    y: Floats
    group: Ints
    thinned: bool

    def __len__(self) -> int:
        return len(self.ids)


def rows_by_group(block: Block, wanted: Flags) -> dict[int, Rows]:
    groups = block.group[wanted]
    x, y = block.x[wanted], block.y[wanted]
    present = np.flatnonzero(np.bincount(groups)).tolist()
    if len(present) == 1:
        return {present[0]: Rows.of(x, y)}
    return {group: Rows.of(x[groups == group], y[groups == group]) for group in present}


def joined_by_group(parts: list[dict[int, Rows]], scene: Scene) -> tuple[Rows, ...]:
    """Each group's rows from all the parts; none for a group that is left out."""
    return tuple(
        Rows.joined([part[index] for part in parts if index in part and group.included])
        for index, group in enumerate(scene.groups)
    )


def condensed_block(block: Block, degree: int) -> dict[int, Rows]:
    """Each group's included points in a few rows. An edit redoes this only for the blocks that it touched."""
    with _condensing:
        if block.memo.get("degree", -1) < degree:
            groups = rows_by_group(block, block.included)
            block.memo.update(degree=degree, rows={group: rows.condensed(degree) for group, rows in groups.items()})
        return cast(dict[int, Rows], block.memo["rows"])


class FittedPoints:
    """They depend only on the points, the groups and the degree, so one analysis hands them on to the next."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.large = len(scene.points) > LARGE
        self.degree = max(scene.model.degree, 1)
        self.key = scene.points.blocks, scene.groups, self.degree

    @cached_property
    def group_rows(self) -> tuple[Rows, ...]:
        points = self._scene.points
        if self.large:
            return joined_by_group([condensed_block(block, self.degree) for block in points.blocks], self._scene)
        return joined_by_group([rows_by_group(points.all, points.all.included)], self._scene)

    @cached_property
    def rows(self) -> Rows:
        return Rows.joined(self.group_rows)

    @cached_property
    def every(self) -> Block:
        return self._fitted(self._scene.points.all)

    @cached_property
    def sample(self) -> Sample:
        points = self._scene.points
        if self.large:
            some = self._fitted(points.take(np.unique((scattered(SAMPLE_SIZE) * len(points)).astype(np.intp))))
        else:
            some = self.every
        return Sample(some.ids, some.x, some.y, some.group, thinned=self.large)

    def _fitted(self, points: Block) -> Block:
        flags = fitted_flags(points, self._scene)
        return points if flags.all() else points.take(flags)
