"""Adding pasted rows to a scene."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Floats
from core.base.axis import Axis
from core.base.limits import RefusedError
from core.document.scene import Group, Scene
from core.editing import edits


def _on_axis(values: Floats, theirs: Axis, ours: Axis) -> Floats:
    if theirs.epoch and ours.epoch:
        return values + (theirs.epoch - ours.epoch).total_seconds() / 86_400
    if theirs.epoch:
        raise RefusedError(f"The pasted cells hold dates, but “{ours.name}” holds numbers.")
    return values


def with_pasted(scene: Scene, pasted: Scene, current_group: int) -> Scene:
    """Rows that name a group join the one of that name, which is made if need be."""
    points = pasted.points.all
    x, y = _on_axis(points.x, pasted.x_axis, scene.x_axis), _on_axis(points.y, pasted.y_axis, scene.y_axis)
    if not pasted.grouped:
        return edits.add_points(scene, x, y, current_group)
    groups = list(scene.groups)
    for group in pasted.groups:
        if group.name not in [known.name for known in groups]:
            groups.append(Group.nth(len(groups), group.name))
    names = [group.name for group in groups]
    places = np.array([names.index(group.name) for group in pasted.groups])
    return edits.add_points(replace(scene, groups=tuple(groups)), x, y, places[points.group])
