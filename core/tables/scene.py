"""From a source table to a scene that keeps its columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.base.limits import MAX_SCENE_POINTS, RefusedError
from core.base.progress import Progress
from core.document import origin
from core.document.cells import Cells, Labels
from core.document.column import Column
from core.document.data import Data
from core.document.recipe import Roles
from core.document.scene import Scene
from core.document.table import Table
from core.editing.columns import set_groups
from core.editing.edits import with_data
from core.tables.cells import quoted
from core.tables.columns import ReadColumn, as_values, could_be_values
from core.tables.data_rows import Skipped
from core.tables.grid import TOO_MANY_ROWS
from core.tables.importing import read_columns
from core.tables.options import NO_OPTIONS, ReadOptions
from core.tables.skipped import note_reading
from core.tables.table import SourceTable


@dataclass(frozen=True)
class ImportedScene:
    scene: Scene
    skipped: Sequence[Skipped]


def as_column(read: ReadColumn) -> Column:
    return Column(read.name, Cells.of(read.values), read.kind, read.epoch, Labels(read.labels), digits=read.digits)


def to_scene(table: SourceTable, options: ReadOptions = NO_OPTIONS, progress: Progress | None = None) -> ImportedScene:
    read = read_columns(table, options, progress)
    kept = Table(tuple(map(as_column, read.columns)), len(read.columns[0].values), origin=origin.Imported())
    if kept.rows > MAX_SCENE_POINTS:
        raise RefusedError(TOO_MANY_ROWS)
    y = read.y
    if y == read.x:  # each axis needs a column of its own, to take a scale or a drag
        y, column = len(kept.columns), kept.columns[y]
        kept = kept.with_column(y, replace(column, name=kept.unused_name(column.name)))
    scene = Scene(Data(kept, Roles(read.x, y)), name=read.name)
    note_reading(scene.data, read.lines, read.skipped)
    return ImportedScene(set_groups(scene, read.group, options.bins or 0), read.skipped)


def can_be_an_axis(column: Column) -> bool:
    """Text can, if it was kept as text only for want of an answer, such as whether 01/02 has its day first."""
    return column.kind != "text" or could_be_values(column.labels.texts)


def with_values(scene: Scene, index: int, options: ReadOptions = NO_OPTIONS) -> Scene:
    """With that column read as numbers, dates or times if it is text that can be. It may raise AmbiguousError."""
    data, column = scene.data, scene.data.table.columns[index]
    if column.kind != "text" or not can_be_an_axis(column):
        return scene
    if any(condition.column == index for condition in data.where):
        raise RefusedError(f"The filter compares {quoted(column.name)} as text. Take that condition off first.")
    texts = column.labels.texts
    read = as_values(ReadColumn(column.name, "text", np.arange(float(len(texts))), labels=texts), options)
    of_label = np.append(read.values, np.nan)

    def converted(cells: Cells) -> Cells:
        return Cells(of_label[np.nan_to_num(chunk, nan=-1).astype(np.intp)] for chunk in cells.chunks)

    original = column.original and converted(column.original)
    values = Column(column.name, converted(column.cells), read.kind, read.epoch, original=original)
    styles = tuple(style for style in data.styles if style.key.column != index)
    return with_data(scene, table=data.table.with_column(index, values), styles=styles)
