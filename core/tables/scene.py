"""From the chosen columns of a SourceTable to a Scene."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Ints
from core.base.axis import Axis
from core.base.progress import Progress
from core.document.points import Points
from core.document.scene import NO_GROUP, Group, Scene
from core.tables.cells import text_of
from core.tables.data_rows import Skipped
from core.tables.importing import read_columns
from core.tables.options import NO_OPTIONS, ReadOptions
from core.tables.packed import numbered
from core.tables.table import SourceTable


@dataclass(frozen=True)
class ImportedScene:
    scene: Scene
    skipped: Sequence[Skipped]


def to_scene(table: SourceTable, options: ReadOptions = NO_OPTIONS, progress: Progress | None = None) -> ImportedScene:
    imported = read_columns(table, replace(options, keep=(), bins=None), progress)
    x, y = imported.columns[imported.x], imported.columns[imported.y]
    usable = ~np.isnan(x.values) & ~np.isnan(y.values)
    indexes: Ints | int = 0
    groups = Scene().groups
    if imported.group is not None:
        column = imported.columns[imported.group]
        found, places = numbered(np.nan_to_num(column.values[usable], nan=np.inf).tolist())
        names, merged = numbered(
            [NO_GROUP if v == np.inf else column.labels[int(v)] if column.labels else text_of(v) for v in found]
        )
        indexes, groups = merged[places], tuple(Group.nth(*each) for each in enumerate(names))
    points = Points.of(x.values[usable], y.values[usable], indexes)
    scene = Scene(points, groups, Axis(x.name, x.epoch), Axis(y.name, y.epoch), name=imported.name)
    return ImportedScene(scene, imported.skipped)
