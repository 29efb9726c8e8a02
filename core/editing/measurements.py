"""Typed measurements. Typing makes and corrects them, and any other change to them is a what-if."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.base.arrays import Ints, among
from core.document.cells import Cells
from core.document.column import Column
from core.document.marks import Marks
from core.document.origin import Typed
from core.document.scene import Scene
from core.document.table import Table
from core.editing.edits import with_data


def takes_measurements(table: Table) -> bool:
    """Says whether typing in this table enters measurements. In one that came with its rows, typing is a what-if."""
    return isinstance(table.origin, Typed) or not table.tracks_changes or not table.rows


def edit_as_measurement(scene: Scene, edit: Callable[[Scene], Scene]) -> Scene:
    """Makes an edit that the user typed. Points that were clicked in before it become measurements too."""
    if not takes_measurements(scene.data.table) or isinstance(scene.data.table.origin, Typed):
        return edit_as_correction(scene, edit)
    edited = edit(scene)
    return edited if edited.data.table == scene.data.table else _as_typed(edited)


def as_measurements(scene: Scene) -> Scene:
    """Makes measurements of points that were clicked in. Any other table stays as it is."""
    table = scene.data.table
    return _as_typed(scene) if takes_measurements(table) and not isinstance(table.origin, Typed) else scene


def _as_typed(scene: Scene) -> Scene:
    table = scene.data.table
    typed = replace(table, origin=Typed(), given_rows=table.rows, added_rows=0)
    typed = replace(typed, columns=tuple(replace(column, original=None) for column in table.columns))
    return _with_rows(with_data(scene, table=typed), table.live_ids, table.live_rows)


def edit_as_correction(scene: Scene, edit: Callable[[Scene], Scene]) -> Scene:
    """Makes an edit. Among typed measurements, or in an added column, it leaves no what-if for Restore to undo."""
    edited = edit(scene)
    old, new = scene.data.table, edited.data.table
    if new == old:
        return edited
    if not isinstance(old.origin, Typed):
        pairs = zip(old.columns, new.columns, strict=False)
        columns = (_with_corrections(was, now) if was.added_by_user else now for was, now in pairs)
        return with_data(edited, table=replace(new, columns=(*columns, *new.columns[len(old.columns) :])))
    kept = map(_with_corrections, old.columns, new.columns)
    brought = (replace(column, original=None) for column in new.columns[len(old.columns) :])
    edited = with_data(edited, table=replace(new, columns=(*kept, *brought)))
    # The given rows come first in a table, so new measurements move ahead of the points that were clicked in.
    removed = new.deleted.differing(old.deleted)
    given = among(np.r_[: old.given_rows, old.rows : new.rows], removed, invert=True)
    added = among(np.arange(old.given_rows, old.rows), removed, invert=True)
    return _with_rows(edited, np.concatenate([given, added]), len(given))


def _with_corrections(old: Column, new: Column) -> Column:
    if old.original is None or new.formula:
        return replace(new, original=None)
    ids = new.cells.differing(old.cells)
    return replace(new, original=old.original.written(ids, new.cells.take(ids)))


def _with_rows(scene: Scene, ids: Ints, given: int) -> Scene:
    """Keeps those rows, in that order, with the first `given` as measurements. Names and labels follow their rows."""
    table = scene.data.table
    resized = replace(table, given_rows=given, added_rows=len(ids) - given)
    if np.array_equal(ids, all_ids := np.arange(table.rows)):
        return with_data(scene, table=resized)
    places = np.full(table.rows, -1)
    places[ids] = np.arange(len(ids))

    def reordered(cells: Cells) -> Cells:
        return Cells.of(cells.take(all_ids)[ids]) if cells.chunks else cells

    def renumbered(marks: Marks) -> Marks:
        labels = []
        for label in marks.annotations:
            if label.point is None:
                labels.append(label)
            elif label.point < table.rows and places[label.point] >= 0:
                labels.append(replace(label, target=int(places[label.point])))
        return replace(marks, annotations=tuple(labels))

    columns = tuple(column.with_rows(reordered) for column in table.columns)
    moved = replace(resized, columns=columns, deleted=reordered(table.deleted), left_out=reordered(table.left_out))
    named = tuple(sorted(int(places[each]) for each in scene.data.named if places[each] >= 0))
    shelves = tuple(replace(shelf, marks=renumbered(shelf.marks)) for shelf in scene.shelves)
    other = scene.other
    if other and other.marks and not other.data:  # The other side of the reveal has these rows, but its own labels.
        other = replace(other, marks=(other.marks[0], renumbered(other.marks[1]), other.marks[2]))
    scene = replace(scene, marks=renumbered(scene.marks), shelves=shelves, other=other)
    return with_data(scene, table=moved, named=named)
