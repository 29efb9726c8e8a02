"""What a lecturer has concealed is withheld here, before any panel, overlay or export can see it."""

from dataclasses import replace
from typing import Literal

import numpy as np

from core.document import NO_GROUP, Group, Scene
from core.options import Option
from core.pins import without_pins
from core.points import Block, Points

Secret = Literal["fit", "groups"]

REVEALED = Option("revealed", False)
_HIDDEN = {"fit": Option("hide_fit", False), "groups": Option("hide_groups", False)}


def awaits_reveal(scene: Scene) -> bool:
    return scene.question is not None and not REVEALED.of(scene)


def is_hidden(scene: Scene, what: Secret) -> bool:
    return _HIDDEN[what].of(scene) or (_is_the_answer(scene, what) and awaits_reveal(scene))


def with_hidden(scene: Scene, what: Secret, hidden: bool) -> Scene:
    """Showing what a question hides reveals its answer."""
    if _is_the_answer(scene, what):
        return REVEALED.set(_HIDDEN[what].set(scene, False), not hidden)
    return _HIDDEN[what].set(scene, hidden)


def with_revealed(scene: Scene, revealed: bool) -> Scene:
    if scene.question is not None and scene.question.hides != "text":
        return with_hidden(scene, scene.question.hides, not revealed)
    return REVEALED.set(scene, revealed)


def disclosed(scene: Scene) -> Scene:
    """With nothing hidden, as an answer key wants it."""
    return with_hidden(with_hidden(with_revealed(scene, True), "fit", False), "groups", False)


def _is_the_answer(scene: Scene, what: Secret) -> bool:
    return scene.question is not None and scene.question.hides == what


def withheld(scene: Scene) -> Scene:
    """The scene without concealed groups, an unrevealed answer or a hidden fit's pins. `Analysis` withholds the fit."""
    if scene.question is not None and awaits_reveal(scene):
        scene = replace(scene, question=replace(scene.question, answer=""))
    if is_hidden(scene, "fit"):
        scene = without_pins(scene)
    if not is_hidden(scene, "groups"):
        return scene
    included = tuple(group.included for group in scene.groups)
    points = Points(tuple(_ungrouped(block, included) for block in scene.points.blocks))
    return replace(scene, points=points, groups=(Group(NO_GROUP),))


def _ungrouped(block: Block, group_included: tuple[bool, ...]) -> Block:
    key = ("ungrouped", group_included)
    if key not in block.memo:
        included = block.included & np.array(group_included)[block.group]
        block.memo[key] = replace(block, group=np.zeros_like(block.group), included=included)
    ungrouped: Block = block.memo[key]
    return ungrouped
