"""Which groups and scenes are compared, and in what state."""

from collections.abc import Mapping
from dataclasses import replace

from core.document.compared import USUALLY_COMPARED, Compared
from core.document.reveal import on_side
from core.document.scene import Document, Scene


def on_offer(scene: Scene, document: Document) -> Compared:
    """`scene` is as it may be shown, so hidden groups are not among them."""
    groups = scene.data.grouping.levels if len(scene.groups) > 1 else ()
    return Compared(groups, tuple(each.id for each in document.scenes) if len(document.scenes) > 1 else ())


def compared_in(scene: Scene, document: Document) -> Compared:
    """The user's choice, in today's order. With none, or none left: the first groups, or the scenes around this one."""
    offered, wanted = on_offer(scene, document), scene.compared
    if wanted is not None:
        found = Compared(
            tuple(level for level in offered.groups if level in wanted.groups),
            tuple(each for each in offered.scenes if each in wanted.scenes),
        )
        if found or not wanted:
            return found
    if offered.groups or not offered.scenes:
        return Compared(offered.groups[:USUALLY_COMPARED])
    first = offered.scenes.index(scene.id) // USUALLY_COMPARED * USUALLY_COMPARED
    return Compared(scenes=offered.scenes[first : first + USUALLY_COMPARED])


def toggled(chosen: Compared, one: Compared) -> Compared:
    return Compared(
        tuple(level for level in (*chosen.groups, *one.groups) if (level in chosen.groups) != (level in one.groups)),
        tuple(sorted(set(chosen.scenes) ^ set(one.scenes))),
    )


def as_prepared(scene: Scene, prepared: Mapping[int, Scene]) -> Scene:
    """With the points and model that a class first meets, if it had any. What is hidden now stays hidden."""
    then = on_side(prepared.get(scene.id, scene), False)
    if (then.data, then.model) == (scene.data, scene.model) or not then.data.table.live_rows:
        return scene
    return replace(scene, data=then.data, model=then.model)
