"""A document to pass on: of each table it holds only what its scene needs."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from core.base.arrays import Floats, Ints, among
from core.document.absences import Absence
from core.document.cells import Cells, Labels
from core.document.column import Column
from core.document.computed import without_formula
from core.document.data import Data
from core.document.recipe import Condition, GroupStyle
from core.document.reveal import REVEALED, is_staged, on_side, only_side_on_show, staged
from core.document.scales import Scale
from core.document.scene import Document, Scene
from core.document.table import Table
from core.editing.columns import with_only_columns
from core.editing.edits import with_data, with_marks


def shareable(document: Document) -> Document:
    """Returns the document with only the rows and columns that each scene needs, on both sides of its reveal."""
    made: dict[Data, Data] = {}

    def one_side(whole: Scene) -> Scene:
        scene = with_only_columns(only_side_on_show(whole), [])
        ids = needed_rows(scene.data)
        if scene.data not in made:
            # The rows that failed are gone, so a condition on a private column can go too, and that column with it.
            public = tuple(each for each in scene.data.where if scene.data.is_public(each.column))
            made[scene.data] = _with_only_rows(scene.data, ids, public)
        return with_only_columns(_with_short_data(scene, made[scene.data], ids), [])

    def both_sides(scene: Scene) -> Scene:
        if not is_staged(scene):
            return one_side(scene)
        before, after = (one_side(on_side(scene, side)) for side in (False, True))
        return on_side(staged(before, after), REVEALED.of(scene))

    shared = replace(document, scenes=tuple(map(both_sides, document.scenes)))
    shared.check_size()
    return shared


def narrowed(scene: Scene, columns: list[int], ids: Ints, settled: set[Condition], made: dict[Hashable, Data]) -> Scene:
    """Returns the side on show, with just those rows, and those columns besides the ones in use.

    Every one of the rows meets the `settled` conditions, which go, so that their columns and values can go too.
    Scenes that share a table go on sharing it, through `made`.
    """
    whole = _with_columns_as_given(only_side_on_show(scene))
    names = {whole.data.table.columns[index].name for index in columns}
    kept = [(whole.data.table.columns[each.column].name, each) for each in whole.data.where if each not in settled]
    scene = with_only_columns(whole, columns)
    place = {column.name: index for index, column in enumerate(scene.data.table.columns)}
    where = tuple(replace(each, column=place[name]) for name, each in kept)
    if (key := (scene.data, where, ids.tobytes())) not in made:
        made[key] = _with_only_rows(scene.data, ids, where)
    scene = _with_short_data(scene, made[key], ids)
    return with_only_columns(scene, [place[name] for name in names])


def _with_columns_as_given(scene: Scene) -> Scene:
    """Makes the author's columns the recipient's data. One with what-ifs loses its formula, which would undo them."""

    def given(column: Column) -> Column:
        column = replace(without_formula(column), original=None) if column.what_ifs.chunks else column
        return replace(column, added_by_user=False)

    return with_data(scene, table=replace(scene.data.table, columns=tuple(map(given, scene.data.table.columns))))


def needed_rows(data: Data) -> Ints:
    """Returns the ids of the points, and of the rows that would be points but for the scales."""
    columns = tuple(replace(column, scale=Scale()) for column in data.table.columns)
    return replace(data, table=replace(data.table, columns=columns)).points.all.ids


def _places(ids: Ints, wanted: tuple[int, ...]) -> dict[int, int]:
    return {each: int(ids.searchsorted(each)) for each in among(ids, wanted).tolist()}


def _with_short_data(scene: Scene, short: Data, ids: Ints) -> Scene:
    """Gives the scene the `short` data, which hold only the rows with those ids.

    A label follows its point, and a comparison follows its groups.
    """
    compared = scene.compared
    if compared:
        # The short data list a style for each of the old groups first, in their order.
        levels = dict(zip(scene.data.grouping.levels, (style.key.level for style in short.styles), strict=False))
        compared = replace(compared, groups=tuple(levels[level] for level in compared.groups if level in levels))
    labels = scene.marks.annotations
    places = _places(ids, tuple(each.point for each in labels if each.point is not None))
    kept = (each for each in labels if each.point is None or each.point in places)
    labels = tuple(each if each.point is None else replace(each, target=places[each.point]) for each in kept)
    return replace(with_marks(scene, annotations=labels), data=short, compared=compared, shelves=())


def _taken(cells: Cells, ids: Ints, table: Table) -> Cells:
    """Returns the cells at those ids. If that is every row, they stay the same object, which scenes go on sharing."""
    return cells if len(ids) == table.rows else Cells.of(cells.take(ids))


def _with_only_rows(data: Data, ids: Ints, conditions: tuple[Condition, ...]) -> Data:
    table, columns, where = data.table, [], list(conditions)
    keys = [data.group_key(index) for index in range(len(data.groups))]
    for index, old in enumerate(table.columns):
        only_names = index == data.roles.label and index not in (data.roles.x, data.roles.y, data.roles.group)
        column = (replace(old, original=None) if only_names else old).with_rows(lambda cells: _taken(cells, ids, table))
        tested = [each.value for each in where if each.column == index and each.value is not None]
        levels = [key.level for key in keys if key.column == index and key.level is not None]
        if column.kind != "text":
            column = column.without_unused_words([*tested, *levels])
        else:
            column, used = _with_only_labels(column, [*tested, *levels])
            where = [
                c if c.column != index or c.value is None else replace(c, value=float(used.searchsorted(c.value)))
                for c in where
            ]
            if levels:
                keys = [k if k.level is None else replace(k, level=float(used.searchsorted(k.level))) for k in keys]
        columns.append(column)
    given = int(ids.searchsorted(table.given_rows))
    untraced = among(among(data.changes.moved, ids), replace(data, where=conditions).changes.moved, invert=True)
    moved = [Absence("moved", len(untraced))] if len(untraced) else []
    withheld = (*table.withheld, *moved, *data.absences())
    left_out = _taken(table.left_out, ids, table)
    short = Table(tuple(columns), given, len(ids) - given, table.origin, left_out=left_out, withheld=withheld)
    styles = tuple(map(GroupStyle, keys, data.stored_groups))
    new = replace(data, table=short, where=tuple(where), styles=styles, named=tuple(_places(ids, data.named).values()))
    # A label that only the filter or a what-if still needs would pass for an empty group.
    empty_groups = (key for key in map(new.group_key, range(len(new.groups))) if key not in keys)
    return replace(new, styles=(*styles, *(GroupStyle(key, None) for key in empty_groups)))


def _with_only_labels(column: Column, also: list[float]) -> tuple[Column, Floats]:
    """Drops the labels that neither a cell nor `also` uses. Returns the column, and the kept labels' old places."""
    seen = np.zeros(len(column.labels.texts), np.bool_)
    for chunk in (*column.cells.chunks, *(column.original.chunks if column.original else ())):
        seen[chunk[~np.isnan(chunk)].astype(np.intp)] = True
    used = np.union1d(np.array(also, np.float64), np.flatnonzero(seen))
    used = used[~np.isnan(used)]
    if len(used) == len(column.labels.texts):
        return column, used

    def moved(cells: Cells) -> Cells:
        return Cells(np.where(np.isnan(chunk), np.nan, used.searchsorted(chunk)) for chunk in cells.chunks)

    labels = Labels(column.labels.texts[int(place)] for place in used.tolist())
    original = column.original and moved(column.original)
    return replace(column, cells=moved(column.cells), original=original, labels=labels), used
