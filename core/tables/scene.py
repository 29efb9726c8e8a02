"""From a source table to a scene that keeps its columns."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.base.limits import MAX_SCENE_POINTS, RefusedError
from core.base.progress import Progress
from core.document import origin
from core.document.cells import Cells, Labels
from core.document.data import Data
from core.document.recipe import Roles
from core.document.scene import Scene
from core.document.table import Column, Table
from core.editing.columns import set_groups
from core.tables.columns import ReadColumn
from core.tables.data_rows import Skipped
from core.tables.grid import TOO_MANY_ROWS
from core.tables.importing import read_columns
from core.tables.options import NO_OPTIONS, ReadOptions
from core.tables.table import SourceTable


@dataclass(frozen=True)
class ImportedScene:
    scene: Scene
    skipped: Sequence[Skipped]


def as_column(read: ReadColumn) -> Column:
    return Column(read.name, Cells.of(read.values), read.kind, read.epoch, Labels(read.labels))


def to_scene(table: SourceTable, options: ReadOptions = NO_OPTIONS, progress: Progress | None = None) -> ImportedScene:
    read = read_columns(table, options, progress)
    kept = Table(tuple(map(as_column, read.columns)), len(read.columns[0].values), origin=origin.Imported())
    if kept.rows > MAX_SCENE_POINTS:
        raise RefusedError(TOO_MANY_ROWS)
    scene = Scene(Data(kept, Roles(read.x, read.y)), name=read.name)
    return ImportedScene(set_groups(scene, read.group, options.bins or 0), read.skipped)
