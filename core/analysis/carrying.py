"""An edit on one side of a reveal reaches the other, as far as the two share what it changes."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from core.analysis.analysis import Analysis
from core.base.limits import RefusedError
from core.document.cells import NO_CELLS
from core.document.column import Column
from core.document.conceal import as_author_sees
from core.document.data import Data
from core.document.marks import Pin
from core.document.origin import Typed
from core.document.reveal import REVEALED, on_side
from core.document.scales import Scale
from core.document.scene import Scene
from core.document.table import Table
from core.editing.edits import pin_of, with_marks
from core.editing.renames import with_keys_following
from core.fitting.fit import Fit


def propagate_edit(old: Scene, new: Scene) -> Scene:
    """Returns `new`, which is an edit of `old`, once the other side of its reveal and its keys have followed."""
    return with_keys_following(old, _across_the_reveal(old, new))


def _across_the_reveal(old: Scene, new: Scene) -> Scene:
    """Carries an edit over to the other side of the reveal. An edit that sets the reveal up is left as it is."""
    if new.other is None or new.other is not old.other or (new.data, new.model) == (old.data, old.model):
        return new
    if new.other.data and new.data != old.data:
        new = replace(new, other=replace(new.other, data=_other_side_data(old.data, new.data, new.other.data)))
    return _with_pin_following(old, new)


def _rows(table: Table) -> object:
    return [replace(each, scale=Scale()) for each in table.columns], table.given_rows, table.added_rows, table.deleted


def _continues(old: Table, new: Table) -> bool:
    """Says whether the same ids still mean the same rows, which they do not in a new sample or a pasted table."""
    if isinstance(new.origin, Typed):
        # Typing renumbers the rows when it drops deleted ones, or adds some ahead of what-ifs.
        if not isinstance(old.origin, Typed):
            return old.live_rows == old.rows <= new.rows
        return new.rows >= old.rows and (new.given_rows == old.given_rows or not old.added_rows)
    if old.tracks_changes or new.tracks_changes:
        same_source = old.origin == new.origin and old.columns[0].as_given is new.columns[0].as_given
        return same_source and new.rows >= old.rows
    return new.given_rows == old.given_rows and new.rows >= old.rows


def _other_side_data(old: Data, new: Data, there: Data) -> Data:
    """Returns the other side's data after the edit.

    That side keeps the points that it alone leaves out, and its own columns in use, filter and scales.
    """
    if _rows(old.table) != _rows(there.table) or not _continues(old.table, new.table):
        return _with_formulas_following(old.table, new.table, there)
    table = new.table
    if there.table.left_out is not old.table.left_out:
        table = replace(table, left_out=there.table.left_out)
    if there.table.columns == old.table.columns and replace(there, table=old.table) == old:
        return replace(new, table=table)
    added = tuple(each for each in table.columns[len(old.table.columns) :] if _is_new_or_computed(each))
    if [each.kind for each in table.columns] != [each.kind for each in there.table.columns + added]:
        return there
    pairs = zip(table.columns, there.table.columns + added, strict=True)
    return replace(there, table=replace(table, columns=tuple(replace(ours, scale=its.scale) for ours, its in pairs)))


def _is_new_or_computed(column: Column) -> bool:
    return bool(column.formula) or not column.cells.chunks


def _with_formulas_following(old: Table, new: Table, there: Data) -> Data:
    """Gives a side with other rows each formula that the edit added or changed, if it has that formula's inputs."""
    table, were = there.table, {column.name: column for column in old.columns}
    for index, column in ((at, each) for at, each in enumerate(new.columns) if each.formula):
        place = next((at for at, each in enumerate(table.columns) if each.name == column.name), None)
        was = were.get(column.name)
        # A rename changes a formula's text too, but leaves its cells.
        is_changed = was and was.formula and was.formula != column.formula and was.cells is not column.cells
        with suppress(RefusedError):
            if place is None and index >= len(old.columns):
                table = table.with_column(len(table.columns), replace(column, what_ifs=NO_CELLS))
            elif place is not None and was and is_changed and table.columns[place].formula == was.formula:
                table = table.with_column(place, replace(table.columns[place], formula=column.formula))
    return there if table is there.table else replace(there, table=table)


def _fit_before(scene: Scene) -> Fit | None:
    analysis = Analysis(as_author_sees(on_side(scene, False)))
    return fit if not analysis.slow and isinstance(fit := analysis.fit, Fit) else None


def _with_pin_following(old: Scene, new: Scene) -> Scene:
    """Updates a pin that the reveal brings, if it shows the fit from before the reveal and that fit has changed."""
    before, after = on_side(new, False), on_side(new, True)
    brought = set(after.marks.pins) - set(before.marks.pins)
    if not (brought and before.plane == after.plane == old.plane):
        return new
    was, now = _fit_before(old), _fit_before(new)
    if was is None or now is None:
        return new

    def following(pin: Pin) -> Pin:
        is_of_fit = len(pin.x) == len(pin_of(was).x) and np.allclose(
            was.curve(np.array(pin.x)), pin.y, rtol=0, atol=1e-11 * np.abs(pin.y).max()
        )
        return pin_of(now, pin.label) if pin in brought and is_of_fit else pin

    moved = with_marks(after, pins=tuple(map(following, after.marks.pins)))
    return new if moved.marks == after.marks else on_side(moved, REVEALED.of(new))
