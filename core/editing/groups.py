"""Edits to a scene's groups."""

from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from core.base.arrays import Ints
from core.base.language import tr
from core.base.limits import MAX_GROUPS, RefusedError
from core.document.cells import Labels
from core.document.column import Column
from core.document.recipe import Group, GroupKey, GroupStyle
from core.document.scene import Scene
from core.document.words import word_cells
from core.editing.edits import delete_points, with_data


def group_name(number: int) -> str:
    return tr("Group {number}", number=number)


def _styled(scene: Scene, key: GroupKey, group: Group | None) -> Scene:
    others = (style for style in scene.data.styles if style.key != key)
    return with_data(scene, styles=(*others, GroupStyle(key, group)))


def with_labelled_groups(scene: Scene) -> tuple[Scene, int]:
    """Returns the scene with its groups in a text column, and that column's position.

    Groups that come from bins or numbers are first copied into a new column.
    """
    data, table, points = scene.data, scene.data.table, scene.points.all
    if data.roles.group is not None and table.columns[data.roles.group].kind == "text":
        return scene, data.roles.group
    places = np.full(table.rows, np.nan if scene.grouped else 0.0)
    places[points.ids] = points.group
    names = tuple(group.name for group in scene.groups) if scene.grouped else (group_name(1),)
    index, column = len(table.columns), Column.of_texts(table.unused_name(tr("Group")), places, names)
    styles = [style for style in data.styles if style.key.column is not None]
    styles += [GroupStyle(GroupKey(index, 0, float(place)), group) for place, group in enumerate(data.stored_groups)]
    roles = replace(data.roles, group=index)
    return with_data(scene, table=table.with_column(index, column), roles=roles, bins=0, styles=tuple(styles)), index


def _labelled(scene: Scene, index: int, place: int, name: str) -> Scene:
    column = scene.data.table.columns[index]
    labels = Labels((*column.labels.texts[:place], name, *column.labels.texts[place + 1 :]))
    return with_data(scene, table=scene.data.table.with_column(index, replace(column, labels=labels)))


def add_group(scene: Scene, name: str = "") -> Scene:
    """Adds a group after the others. Points that had no group become "Group 1", so that there are two to compare."""
    scene, index = with_labelled_groups(scene)
    groups, texts = scene.groups, scene.data.table.columns[index].labels.texts
    if len(groups) >= MAX_GROUPS or len(texts) >= 2 * MAX_GROUPS:
        raise RefusedError(tr("A scene holds from 1 to {limit} groups.", limit=MAX_GROUPS))
    names = {*texts, *(group.name for group in groups)}
    name = name or next(each for each in map(group_name, count(len(groups) + 1)) if each not in names)
    markers = {(group.colour, group.shape) for group in groups}
    new = next(group for place in count() if ((group := Group.nth(place, "")).colour, group.shape) not in markers)
    return _styled(_labelled(scene, index, len(texts), name), GroupKey(index, 0, float(len(texts))), new)


def _groups_called(scene: Scene, name: str) -> list[int]:
    """Returns the positions of the groups that have this name, as it is shown or as keys hold it."""
    names = zip((group.name for group in scene.groups), scene.data.lasting_names, strict=True)
    return [index for index, both in enumerate(names) if name in both]


def with_label(scene: Scene, index: int, name: str) -> tuple[Scene, float]:
    """Returns the scene with that name among a column's labels, and the cell that stands for it."""
    column = scene.data.table.columns[index]
    name, texts = " ".join(name.split()), column.labels.texts
    if column.kind != "text":
        place = texts.index(name) if name in texts else len(texts)
        return scene if name in texts else _labelled(scene, index, place, name), float(word_cells(place))
    makes_groups = index == scene.data.roles.group
    if makes_groups and (called := _groups_called(scene, name)):
        return scene, scene.data.grouping.cell_for(called[0])
    if name in texts:  # It may be a group that the filter has taken away.
        return scene, float(texts.index(name))
    return add_group(scene, name) if makes_groups else _labelled(scene, index, len(texts), name), float(len(texts))


def change_group(scene: Scene, index: int, **changes: Any) -> Scene:
    key, group = scene.data.group_key(index), replace(scene.data.stored_groups[index], **changes)
    # A default name is not stored, so that it follows the language, and follows its bin when the cuts move.
    is_default = changes.get("name") in scene.data.grouping.names[index]
    return _styled(scene, key, replace(group, name="") if is_default else group)


def rename_group(scene: Scene, index: int, name: str) -> Scene:
    name = " ".join(name.split())
    if not name:
        raise RefusedError(tr("A group needs a name."))
    if any(other != index for other in _groups_called(scene, name)):
        raise RefusedError(tr("There is already a group called “{group}”.", group=name))
    if name == scene.groups[index].name:
        return scene
    scene = scene if scene.grouped else with_labelled_groups(scene)[0]
    key = scene.data.group_key(index)
    if key.column is None or key.level is None or scene.data.table.columns[key.column].kind != "text":
        return change_group(scene, index, name=name)
    column = scene.data.table.columns[key.column]
    namesakes = [place for place, text in enumerate(column.labels.texts) if text == name]
    if namesakes and np.isin(column.cells.take(scene.data.table.live_ids), namesakes).any():
        raise RefusedError(tr("There is already a group called “{group}”, whose rows are not on the plot.", group=name))
    return _labelled(scene, key.column, int(key.level), name)


def group_members(scene: Scene, index: int) -> Ints:
    return scene.points.rows_where(lambda block: block.group == index)


def delete_group(scene: Scene, index: int) -> Scene:
    """Deletes the group and its points."""
    emptied = _styled(delete_points(scene, group_members(scene, index)), scene.data.group_key(index), None)
    return emptied if len(scene.groups) > 1 else with_data(emptied, roles=replace(scene.data.roles, group=None), bins=0)
