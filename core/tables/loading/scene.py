"""From a source table to a scene that keeps its columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.language import tr
from core.base.limits import MAX_GROUPS, MAX_SCENE_POINTS, RefusedError
from core.base.progress import Progress
from core.document import origin
from core.document.cells import Cells, Labels
from core.document.column import Column
from core.document.data import Data
from core.document.recipe import Condition, GroupKey, GroupStyle, Roles
from core.document.scene import Scene
from core.document.table import Table
from core.document.words import as_keys, cell_of_key, word_cells, word_places
from core.editing.columns import has_many_values, set_groups
from core.editing.edits import with_data
from core.tables.loading.importing import read_columns
from core.tables.loading.skipped import remember_skipped
from core.tables.parsing.cells import quoted
from core.tables.parsing.columns import ReadColumn, are_mostly_values, as_values, could_be_values
from core.tables.parsing.groups import has_lookalikes, merged_groups
from core.tables.parsing.options import NO_OPTIONS, ReadOptions
from core.tables.structure.data_rows import Skipped
from core.tables.structure.grid import TOO_MANY_ROWS
from core.tables.structure.table import SourceTable

_verdicts: WeakKeyDictionary[Labels, bool] = WeakKeyDictionary()
"""A cache of whether labels could be values, because panels ask this about every column at each refresh."""


@dataclass(frozen=True)
class ImportedScene:
    scene: Scene
    skipped: Sequence[Skipped]


def as_column(read: ReadColumn) -> Column:
    cells, labels = Cells.of(read.values), Labels(read.labels)
    return Column(read.name, cells, read.kind, read.epoch, labels, digits=read.digits, suffixes=read.suffixes)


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
    remember_skipped(scene.data, read.lines, read.skipped)
    return ImportedScene(set_groups(scene, read.group, options.bins or 0), read.skipped)


def can_be_an_axis(column: Column) -> bool:
    """Says whether the column can be x or y.

    A text column can if it has values among its words, or was kept as text only because 01/02 or the like was
    ambiguous.
    """
    if column.kind == "text" and column.labels not in _verdicts:
        _verdicts[column.labels] = could_be_values(column.labels.texts)
    return column.kind != "text" or _verdicts[column.labels]


def suits_bins(column: Column) -> bool:
    return (column.kind != "text" or are_mostly_values(column.labels.texts)) and has_many_values(column)


def labels_as_values(column: Column, options: ReadOptions) -> ReadColumn:
    """Returns a text column's labels read as values, with a row for each label."""
    texts = column.labels.texts
    return as_values(ReadColumn(column.name, "text", np.arange(float(len(texts))), labels=texts), options)


def with_values(scene: Scene, index: int, options: ReadOptions = NO_OPTIONS) -> Scene:
    """Returns the scene with that text column read as values, if it can be. It may raise AmbiguousError."""
    column = scene.data.table.columns[index]
    if column.kind != "text" or not can_be_an_axis(column):
        return scene
    read = labels_as_values(column, options)
    keys = as_keys(read.values)
    for condition in scene.data.where:
        # As numbers, 07 and 007 would be one, and NA would be blank, so the filter would keep other rows.
        place = _place(column, condition.value) if condition.column == index else -1
        if place >= 0 and np.count_nonzero(keys == keys[place]) != 1:
            raise RefusedError(
                tr("The filter compares {column} as text. Take that condition off first.", column=quoted(column.name))
            )
    new = replace(column, kind=read.kind, epoch=read.epoch, labels=Labels(read.labels), suffixes=read.suffixes)
    return _recoded(scene, index, new, read.values)


def with_merged_groups(scene: Scene, index: int, options: ReadOptions = NO_OPTIONS) -> Scene:
    """Returns the scene with labels such as Easy and easy merged or kept apart, as the options say.

    It may raise AmbiguousError.
    """
    data, column = scene.data, scene.data.table.columns[index]
    texts = column.labels.texts
    if len(texts) <= MAX_GROUPS and not has_lookalikes(texts):
        return scene
    ids = data.table.live_ids
    ids = ids[~np.isnan(data.column("x").cells.take(ids) + data.column("y").cells.take(ids))]
    places = _places(column, column.cells.take(ids))
    # Each label gets a row of its own at the end, from which its new place is read.
    rows = np.append(places[places >= 0], np.arange(float(len(texts))))
    usable = np.arange(len(rows)) < len(rows) - len(texts)
    merged = merged_groups(ReadColumn(column.name, "text", rows, labels=texts), usable, options.group_case)
    if merged.labels == texts:
        return scene
    of_label = merged.values[~usable] if column.kind == "text" else word_cells(merged.values[~usable])
    return _recoded(scene, index, replace(column, labels=Labels(merged.labels)), of_label)


def _places(column: Column, cells: Floats) -> Ints:
    """Returns each cell's index among the column's labels, or -1."""
    return np.nan_to_num(cells, nan=-1).astype(np.intp) if column.kind == "text" else word_places(cells)


def _place(column: Column, key: float | None) -> int:
    """Returns the index among the labels of a condition's value or a group's level, or -1."""
    return -1 if key is None else int(_places(column, np.array([cell_of_key(key)]))[0])


def _recoded(scene: Scene, index: int, new: Column, of_label: Floats) -> Scene:
    """Returns the scene with `new` as that column.

    Each old label becomes its cell in `of_label`, also in the filter and the groups.
    """
    data, old, keys = scene.data, scene.data.table.columns[index], as_keys(of_label)

    def chunk(cells: Floats) -> Floats:
        places = _places(old, cells)
        return np.where(places >= 0, of_label[places], cells)

    def condition(each: Condition) -> Condition:
        place = _place(old, each.value) if each.column == index else -1
        return each if place < 0 else replace(each, value=float(keys[place]))

    styles: dict[GroupKey, GroupStyle] = {}
    for style in data.styles:
        if style.key.column != index or style.key.bins or (place := _place(old, style.key.level)) < 0:
            styles[style.key] = style
        elif not np.isnan(keys[place]):
            key = replace(style.key, level=float(keys[place]))
            styles.setdefault(key, GroupStyle(key, style.group and replace(style.group, name="")))
    original = old.original and Cells(map(chunk, old.original.chunks))
    table = data.table.with_column(index, replace(new, cells=Cells(map(chunk, old.cells.chunks)), original=original))
    where = tuple(dict.fromkeys(map(condition, data.where)))
    return with_data(scene, table=table, where=where, styles=tuple(styles.values()))
