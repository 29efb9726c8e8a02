"""Taking a student's scene back to the data and the model that the questions are marked against."""

from dataclasses import replace

from core.document.conceal import as_class_first_sees
from core.document.options import LEVEL
from core.document.reveal import only_side_on_show
from core.document.scene import Scene


def differs_from_issued(scene: Scene) -> bool:
    def state(each: Scene) -> object:
        return each.data, each.model, each.settings, LEVEL.of(each)

    return scene.as_issued is not None and state(scene) != state(scene.as_issued)


def back_to_issued(scene: Scene) -> Scene:
    """Restores the issued data, model and settings.

    The student keeps the open topic, and the labels and lines that still belong to the same axes.
    """
    if not (issued := scene.as_issued):
        return scene
    scene = only_side_on_show(as_class_first_sees(scene))
    marks = scene.marks if scene.plane == issued.plane else issued.marks
    look = replace(scene.look, view=issued.look.view or issued.framing)
    back = replace(
        scene, data=issued.data, model=issued.model, settings=issued.settings, marks=marks, shelves=(), look=look
    )
    return LEVEL.set(back, LEVEL.of(issued))
