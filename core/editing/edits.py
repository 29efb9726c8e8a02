"""Edits: each takes a scene and returns a new one, or refuses with the reason."""

from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.base.arrays import Ints
from core.base.limits import RefusedError
from core.document.points import Points
from core.document.scene import NO_GROUP, Group, Scene
from core.document.view import Side, View
from core.fitting.model import Model


def add_points(scene: Scene, x: ArrayLike, y: ArrayLike, group: ArrayLike = 0) -> Scene:
    return replace(scene, points=scene.points.appended(x, y, group))


def change_points(scene: Scene, rows: Ints, **columns: ArrayLike) -> Scene:
    return replace(scene, points=scene.points.changed(rows, **columns))


def delete_points(scene: Scene, rows: Ints) -> Scene:
    return replace(scene, points=scene.points.without(rows))


def clear_points(scene: Scene) -> Scene:
    return replace(scene, points=Points(), source="") if len(scene.points) else scene


def set_degree(scene: Scene, degree: int) -> Scene:
    return replace(scene, model=Model(degree, scene.model.intercept))


def rename_axis(scene: Scene, side: Side, name: str) -> Scene:
    name = " ".join(name.split()) or side
    if side == "x":
        return replace(scene, x_axis=replace(scene.x_axis, name=name))
    return replace(scene, y_axis=replace(scene.y_axis, name=name))


def with_view(scene: Scene, view: View | None) -> Scene:
    return replace(scene, look=replace(scene.look, view=view))


def with_topic(scene: Scene, topic: str) -> Scene:
    return replace(scene, look=replace(scene.look, topic=topic))


def framed(scene: Scene) -> Scene:
    """With the view around all the points."""
    blocks = scene.points.blocks
    x = np.array([extreme(block.x) for block in blocks for extreme in (np.min, np.max)])
    y = np.array([extreme(block.y) for block in blocks for extreme in (np.min, np.max)])
    return with_view(scene, View.around(x, y))


def add_group(scene: Scene, name: str = "") -> Scene:
    """Points that had no group become "Group 1", so that there are two to compare."""
    groups = scene.groups if scene.grouped else (replace(scene.groups[0], name="Group 1"),)
    names = {group.name for group in groups}
    name = name or next(f"Group {number}" for number in count(len(groups) + 1) if f"Group {number}" not in names)
    markers = {(group.colour, group.shape) for group in groups}
    new = next(group for index in count() if ((group := Group.nth(index, name)).colour, group.shape) not in markers)
    return replace(scene, groups=(*groups, new))


def change_group(scene: Scene, index: int, **changes: Any) -> Scene:
    groups = scene.groups
    return replace(scene, groups=(*groups[:index], replace(groups[index], **changes), *groups[index + 1 :]))


def rename_group(scene: Scene, index: int, name: str) -> Scene:
    name = " ".join(name.split())
    if not name:
        raise RefusedError("A group needs a name.")
    if any(group.name == name for other, group in enumerate(scene.groups) if other != index):
        raise RefusedError(f"There is already a group called “{name}”.")
    return change_group(scene, index, name=name)


def group_members(scene: Scene, index: int) -> Ints:
    return scene.points.rows_where(lambda block: block.group == index)


def delete_group(scene: Scene, index: int) -> Scene:
    """The group goes, with its points."""
    points = scene.points.without(group_members(scene, index))
    later = points.rows_where(lambda block: block.group > index)
    points = points.changed(later, group=points.take(later).group - 1)
    return replace(scene, points=points, groups=scene.groups[:index] + scene.groups[index + 1 :] or (Group(NO_GROUP),))


def put_in_named_group(scene: Scene, rows: Ints, name: str) -> Scene:
    """The group is made if there is none of that name."""
    name, names = " ".join(name.split()), [group.name for group in scene.groups]
    if name in names:
        return change_points(scene, rows, group=names.index(name))
    return change_points(add_group(scene, name), rows, group=len(names))


def with_fitting_topic(scene: Scene) -> Scene:
    """A table that comes with groups opens on the topic that shows them."""
    return with_topic(scene, "simpson") if scene.grouped else scene
