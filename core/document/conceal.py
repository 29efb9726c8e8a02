"""What a lecturer has concealed is withheld here, before any panel, overlay or export can see it."""

from dataclasses import replace
from typing import Literal, TypeVar

import numpy as np

from core.document.options import Option
from core.document.pins import without_pins
from core.document.points import Block, Points
from core.document.scene import NO_GROUP, Group, Scene, Setting

T = TypeVar("T", bound=Setting)
Secret = Literal["fit", "groups"]

REVEALED = Option("revealed", False)
_HIDDEN = {"fit": Option("hide_fit", False), "groups": Option("hide_groups", False)}


_GUESSED = "guessed."
_FROM_FIT = ".from_fit"
_MOST_GUESSES = 500


class Guess(Option[T]):
    """A setting that can be brought onto the fit. The look notes the values that it got since the fit was hidden."""

    def set(self, scene: Scene, value: T) -> Scene:
        scene = super().set(scene, value)
        if not is_hidden(scene, "fit"):
            return scene
        return self._tried.set(scene, (*self._tried.of(scene)[-_MOST_GUESSES:], self._hash(scene)))

    def made_unaided(self, scene: Scene) -> bool:
        return self._hash(scene) in self._tried.of(scene)

    @property
    def _tried(self) -> Option[tuple[float, ...]]:
        return Option(_GUESSED + self.key, ())

    def _hash(self, scene: Scene) -> float:
        return float(hash(self.of(scene)))


def _without_guesses_noted(scene: Scene) -> Scene:
    options = {key: value for key, value in scene.look.display.items() if not key.startswith(_GUESSED)}
    return (
        scene if len(options) == len(scene.look.display) else replace(scene, look=replace(scene.look, display=options))
    )


def marked_from_fit(scene: Scene, family: str, from_fit: bool) -> Scene:
    """Settings whose keys start with "family." and that were copied from the fit are withheld along with it."""
    settings = {key: value for key, value in scene.settings.items() if key != family + _FROM_FIT}
    return replace(scene, settings=settings | ({family + _FROM_FIT: True} if from_fit else {}))


def without_copies_of_hidden_fit(scene: Scene) -> Scene:
    if not is_hidden(scene, "fit"):
        return scene
    families = {key.removesuffix(_FROM_FIT) for key in scene.settings if key.endswith(_FROM_FIT)}
    settings = {key: value for key, value in scene.settings.items() if key.partition(".")[0] not in families}
    return without_pins(replace(scene, settings=settings))


def awaits_reveal(scene: Scene) -> bool:
    return scene.question is not None and not REVEALED.of(scene)


def is_hidden(scene: Scene, what: Secret) -> bool:
    return _HIDDEN[what].of(scene) or (_is_the_answer(scene, what) and awaits_reveal(scene))


def with_hidden(scene: Scene, what: Secret, hidden: bool) -> Scene:
    """Showing what a question hides reveals its answer."""
    if what == "fit":
        scene = _without_guesses_noted(scene)
    if _is_the_answer(scene, what):
        return REVEALED.set(_HIDDEN[what].set(scene, False), not hidden)
    return _HIDDEN[what].set(scene, hidden)


def with_revealed(scene: Scene, revealed: bool) -> Scene:
    if scene.question is not None and scene.question.hides != "text":
        return with_hidden(scene, scene.question.hides, not revealed)
    return REVEALED.set(scene, revealed)


def unanswered(scene: Scene) -> Scene:
    """As a class should first meet it."""
    return _without_guesses_noted(with_revealed(scene, False) if REVEALED.of(scene) else scene)


def disclosed(scene: Scene) -> Scene:
    """With nothing hidden, as an answer key wants it."""
    return with_hidden(with_hidden(with_revealed(scene, True), "fit", False), "groups", False)


def _is_the_answer(scene: Scene, what: Secret) -> bool:
    return scene.question is not None and scene.question.hides == what


def withheld(scene: Scene) -> Scene:
    """Without concealed groups, an unrevealed answer or copies of a hidden fit. `Analysis` withholds the fit."""
    if scene.question is not None and awaits_reveal(scene):
        scene = replace(scene, question=replace(scene.question, answer=""))
    scene = without_copies_of_hidden_fit(scene)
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
