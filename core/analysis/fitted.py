"""The points that are in a scene's fit, in the forms that fits and overlays need."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import ClassVar
from weakref import WeakValueDictionary

import numpy as np

from core.analysis.condensing import QUICK, Merger, Piece, is_condensed, pieces_of, rows_by_group, work
from core.base.arrays import Floats, Ints, golden_ratio_sequence
from core.base.lazy import cached_property
from core.base.progress import Progress, part_of, with_progress
from core.document.points import Block
from core.document.scene import Scene, fitted_flags
from core.fitting.rows import Rows

LARGE = 5_000
"""Above this many points a scene is fitted from condensed blocks, and overlays draw a sample."""
SAMPLE_SIZE = 1_500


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


def joined_by_group(parts: list[dict[int, Rows]], scene: Scene) -> tuple[Rows, ...]:
    """Joins each group's rows from all the parts. A group that is left out gets no rows."""
    return tuple(
        Rows.joined([part[index] for part in parts if index in part and group.included])
        for index, group in enumerate(scene.groups)
    )


class FittedPoints:
    """The points in a scene's fit. Analyses with the same points, groups and degree share one of these."""

    _in_use: ClassVar[WeakValueDictionary[Hashable, "FittedPoints"]] = WeakValueDictionary()

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.large = len(scene.points) > LARGE
        self.degree = max(scene.model.degree, 1)

    @classmethod
    def of(cls, scene: Scene) -> "FittedPoints":
        fresh = cls(scene)
        return cls._in_use.setdefault((scene.points.blocks, scene.groups, fresh.degree), fresh)

    @cached_property
    def _mergers(self) -> list[Merger]:
        """A merger for each group, which is empty if the group is left out."""
        blocks = [pieces_of(block, self.degree) for block in self._scene.points.blocks]
        return [
            Merger([pieces[index] for pieces in blocks if index in pieces and group.included], self.degree)
            for index, group in enumerate(self._scene.groups)
        ]

    @cached_property
    def _groups(self) -> list[Piece]:
        return [merger.merged() for merger in self._mergers]

    @property
    def slow(self) -> bool:
        """Whether the rows would take longer than a few frames. The stages that are quick get done on the way."""
        if not self.large or "rows" in vars(self):
            return False
        blocks = self._scene.points.blocks
        return (
            sum(work(len(block), self.degree) for block in blocks if not is_condensed(block, self.degree)) > QUICK
            or sum(merger.work for merger in self._mergers) > QUICK
            or Merger(self._groups, self.degree).work > QUICK
        )

    def prepare(self, progress: Progress) -> Rows:
        for block in with_progress(self._scene.points.blocks, part_of(progress, 0.0, 0.5)):
            pieces_of(block, self.degree)
        for merger in with_progress(self._mergers, part_of(progress, 0.5, 1.0)):
            merger.merged()
        return self.rows

    @cached_property
    def group_rows(self) -> tuple[Rows, ...]:
        if self.large:
            return tuple(piece.rows for piece in self._groups)
        points = self._scene.points.all
        return joined_by_group([rows_by_group(points, points.included)], self._scene)

    @cached_property
    def rows(self) -> Rows:
        return Merger(self._groups, self.degree).merged().rows if self.large else Rows.joined(self.group_rows)

    @cached_property
    def every(self) -> Block:
        return self._fitted(self._scene.points.all)

    @cached_property
    def sample(self) -> Sample:
        points = self._scene.points
        if self.large:
            some = self._fitted(
                points.take(np.unique((golden_ratio_sequence(SAMPLE_SIZE) * len(points)).astype(np.intp)))
            )
        else:
            some = self.every
        return Sample(some.ids, some.x, some.y, some.group, thinned=self.large)

    def _fitted(self, points: Block) -> Block:
        flags = fitted_flags(points, self._scene)
        return points if flags.all() else points.take(flags)
