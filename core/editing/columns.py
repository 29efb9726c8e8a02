"""Edits to how a scene reads its table, and to the table's columns."""

import math
from dataclasses import astuple, replace
from datetime import timedelta
from typing import Any

import numpy as np

from core.base.arrays import Ints, among, norm, sorted_unique
from core.base.axis import Axis
from core.base.language import tr
from core.base.limits import MAX_GROUPS, RefusedError
from core.base.numbers import clock_step, round_moment, rounded
from core.document.axes import with_marks_for_new_axes
from core.document.cells import NO_CELLS
from core.document.column import Column
from core.document.computed import only_columns
from core.document.options import without_orphaned_settings
from core.document.origin import BuiltIn, Simulated
from core.document.recipe import MOST_CONDITIONS, Condition, Roles
from core.document.records import POSITIVE_ROOT
from core.document.reveal import REVEALED, is_staged, on_side, only_side_on_show, staged
from core.document.scales import Scale
from core.document.scene import Scene, fitted_flags
from core.document.view import Side
from core.editing.edits import kept_in_view, with_data

MOST_NAMED = 100
_FEW_VALUES = 12


def replotted(scene: Scene, **changes: Any) -> Scene:
    """Changes fields of the scene's data. If that changes the axes, their marks and view are exchanged too."""
    new = with_data(scene, **changes)
    if new.data.roles.y != scene.data.roles.y:  # The uncertainty belonged to the old y.
        new = with_data(new, roles=replace(new.data.roles, uncertainty=None))
    if new.data.grouping.too_many:
        raise RefusedError(tr("That would make more than the limit of {limit} groups.", limit=MAX_GROUPS))
    if new.plane == scene.plane:
        return new
    return with_marks_for_new_axes(new, scene.plane, None if scene.look.view == scene.framing else scene.look.view)


def set_axis_column(scene: Scene, side: Side, index: int) -> Scene:
    """Puts a column on an axis, with the scale that it last had. If it is on the other axis, the two are swapped."""
    data, column = scene.data, scene.data.table.columns[index]
    if column.kind == "text":
        raise RefusedError(tr("“{column}” holds text, which cannot be plotted.", column=column.name))
    if index in (data.roles.x, data.roles.y) and index != getattr(data.roles, side):
        return swapped(scene)
    return replotted(scene, roles=replace(data.roles, **{side: index}))


def set_groups(scene: Scene, index: int | None, bins: int = 0) -> Scene:
    if bins and (index is None or scene.data.table.columns[index].kind == "text"):
        raise RefusedError(tr("Only a group column of numbers, dates or times can be cut into bins."))
    if bins and not 2 <= bins < MAX_GROUPS:
        raise RefusedError(tr("The number of bins must be from 2 to {limit}.", limit=MAX_GROUPS - 1))
    return replotted(scene, roles=replace(scene.data.roles, group=index), bins=bins, splits_one_bin=True)


def has_many_values(column: Column) -> bool:
    """Says whether bins would make better groups than the column's values would."""
    found: set[float] = set()
    for chunk in column.cells.chunks:
        found.update(np.unique(chunk[~np.isnan(chunk)]).tolist())
        if len(found) > _FEW_VALUES:
            return True
    return False


def set_label_column(scene: Scene, index: int | None) -> Scene:
    return with_data(scene, roles=replace(scene.data.roles, label=index))


def show_names(scene: Scene, ids: Ints, shown: bool) -> Scene:
    named = sorted_unique(scene.data.named, ids) if shown else among(sorted_unique(scene.data.named), ids, invert=True)
    if len(named) > MOST_NAMED:
        raise RefusedError(tr("At most {limit} points can show their names.", limit=MOST_NAMED))
    return with_data(scene, named=tuple(named.tolist()))


def set_scale(scene: Scene, side: Side, scale: Scale) -> Scene:
    if scale.kind != "none" and scene.data.column(side).kind == "date":
        raise RefusedError(tr("{axis} holds dates, which take no scale but centring.", axis=side))
    if side == "y" and POSITIVE_ROOT.of(scene) and any(each.follows_data for each in scene.questions):
        scene = POSITIVE_ROOT.set(scene, False)  # A master's record keeps it for what was handed out.
    table, index = scene.data.table, getattr(scene.data.roles, side)
    return replotted(scene, table=table.with_column(index, replace(table.columns[index], scale=scale)))


def swapped(scene: Scene) -> Scene:
    roles = scene.data.roles
    return replotted(scene, roles=replace(roles, x=roles.y, y=roles.x))


def centre_for(mean: float, deviation: float, axis: Axis) -> float:
    """Returns a round number or moment near a mean, given the standard deviation. A round mean is its own centre."""
    if axis.epoch:
        try:
            return (round_moment(mean, axis.epoch, clock_step(deviation)) - axis.epoch) / timedelta(days=1)
        except OverflowError:
            raise RefusedError(tr("The mean lies beyond the calendar.")) from None
    if not deviation:
        return rounded(mean, 15)
    places = 1 - math.floor(math.log10(deviation))  # This reaches the deviation's second digit.
    finer = round(mean, places + 1)
    return (finer if abs(finer - mean) <= 1e-12 * deviation + 4 * math.ulp(mean) else round(mean, places)) + 0.0


def centred(scene: Scene, side: Side) -> Scene:
    """Centres an axis on a round number near the fitted points' mean. The centre stays fixed as they move."""
    plain = set_scale(scene, side, Scale(scene.data.scale(side).kind))
    points = plain.points.all
    values = getattr(points, side)[fitted_flags(points, plain)]
    if not len(values):
        raise RefusedError(tr("There are no points to centre yet."))
    mean = float(values[0] + (values - values[0]).mean())
    centre = centre_for(mean, norm(values - mean) / math.sqrt(len(values)), plain.data.axes[side == "y"])
    if not centre:
        raise RefusedError(tr("{axis} is centred already: its mean is about 0.", axis=side))
    return set_scale(scene, side, replace(scene.data.scale(side), centre=centre))


def set_filter(scene: Scene, where: tuple[Condition, ...]) -> Scene:
    if len(where) > MOST_CONDITIONS:
        raise RefusedError(tr("A filter holds at most {limit} conditions.", limit=MOST_CONDITIONS))
    return kept_in_view(scene, replotted(scene, where=tuple(dict.fromkeys(where))))


def rename_column(scene: Scene, index: int, name: str) -> Scene:
    table, name = scene.data.table, " ".join(name.split())
    if not name or name == table.columns[index].name:
        return scene
    return with_data(scene, table=table.with_column(index, replace(table.columns[index], name=table.unused_name(name))))


def restored(scene: Scene) -> Scene:
    """Takes back every what-if. Points that are left out stay out, and error bars that were added stay on."""
    table = scene.data.table
    if not table.tracks_changes:
        return scene
    columns = tuple(
        column
        if index == scene.data.roles.uncertainty and not column.as_given.chunks
        else replace(column, cells=column.as_given, original=None, what_ifs=NO_CELLS)
        for index, column in enumerate(table.columns)
    )
    deleted = NO_CELLS.written(np.arange(table.given_rows, table.rows), 1.0)
    styles = tuple(style for style in scene.data.styles if style.group)
    return kept_in_view(scene, with_data(scene, table=replace(table, columns=columns, deleted=deleted), styles=styles))


def with_only_columns(scene: Scene, wanted: list[int]) -> Scene:
    """Drops every column that is neither wanted nor in use."""
    data, kept = scene.data, sorted({*wanted, *scene.data.columns_in_use})
    place: dict[int | None, Any] = {None: None} | {old: new for new, old in enumerate(kept)}
    styles = (replace(s, key=replace(s.key, column=place[s.key.column])) for s in data.styles if s.key.column in place)
    shelves = (
        replace(shelf, plane=replace(shelf.plane, x=place[shelf.plane.x], y=place[shelf.plane.y]))
        for shelf in scene.shelves
        if shelf.plane.x in place and shelf.plane.y in place
    )
    origin = data.table.origin
    if isinstance(origin, Simulated) and kept[:2] != [0, 1]:  # A truth describes the first two columns.
        origin = BuiltIn(simulated="truth")
    scene = with_data(
        replace(scene, shelves=tuple(shelves)),
        column_ids=data.with_column_ids([data.id_of(index) for index in kept]).column_ids,
        table=replace(data.table, columns=only_columns(data.table.columns, kept), origin=origin),
        roles=Roles(*(place[index] for index in astuple(data.roles))),
        where=tuple(replace(condition, column=place[condition.column]) for condition in data.where),
        styles=tuple(styles),
    )
    return without_orphaned_settings(scene)


def without_columns(scene: Scene, names: set[str]) -> Scene:
    """Drops the named columns from both sides of the reveal, so that a saved file no longer holds them.

    A side keeps the columns that it uses.
    """

    def one_side(side: Scene) -> Scene:
        kept = [index for index, column in enumerate(side.data.table.columns) if column.name not in names]
        return with_only_columns(only_side_on_show(side), kept)

    if not is_staged(scene):
        return one_side(scene)
    return on_side(staged(one_side(on_side(scene, False)), one_side(on_side(scene, True))), REVEALED.of(scene))
