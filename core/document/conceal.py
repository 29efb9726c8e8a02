"""What a lecturer has concealed is withheld here, before any panel, overlay or export can see it."""

from dataclasses import replace
from typing import Literal

from core.document.marks import OwnLine
from core.document.options import Option
from core.document.scene import Scene

Secret = Literal["fit", "groups"]

REVEALED = Option("revealed", False)
_HIDDEN = {"fit": Option("hide_fit", False), "groups": Option("hide_groups", False)}

_MOST_GUESSES = 500


def with_guess(scene: Scene, guess: OwnLine | float) -> Scene:
    """An own line or σ. One that is tried while the fit is hidden is the user's own find, however good."""
    marks = replace(scene.marks, own_line=guess) if isinstance(guess, OwnLine) else replace(scene.marks, sigma=guess)
    if not is_hidden(scene, "fit"):
        return replace(scene, marks=marks)
    return replace(scene, marks=marks, look=replace(scene.look, unaided=(*scene.look.unaided[-_MOST_GUESSES:], guess)))


def _without_guesses_noted(scene: Scene) -> Scene:
    return replace(scene, look=replace(scene.look, unaided=())) if scene.look.unaided else scene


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
    if is_hidden(scene, "fit"):
        own_line = scene.marks.own_line
        own_line = None if own_line and own_line.from_fit else own_line
        scene = replace(scene, marks=replace(scene.marks, pins=(), own_line=own_line))
    return replace(scene, data=scene.data.as_pooled) if is_hidden(scene, "groups") else scene
