"""What a lecturer has concealed is withheld here, before any panel, overlay or export can see it."""

from dataclasses import replace
from typing import Literal

from core.document.marks import OwnLine
from core.document.options import Option
from core.document.reveal import REVEALED, on_side, staged, unstaged
from core.document.scene import Scene

Secret = Literal["fit", "groups"]

_HIDDEN = {"fit": Option("hide_fit", False), "groups": Option("hide_groups", False)}

FIT_LOCKED = Option("fit_locked", False)
"""In a student's copy, where the fit is to be worked out by hand: it is hidden, and no command shows it."""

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
    return _HIDDEN[what].of(scene) or (what == "fit" and FIT_LOCKED.of(scene))


def with_hidden(scene: Scene, what: Secret, hidden: bool) -> Scene:
    """Showing what is hidden until the reveal is that reveal."""
    if what == "fit":
        if FIT_LOCKED.of(scene):
            return scene
        scene = _without_guesses_noted(scene)
    return with_revealed(scene, not hidden) if _is_the_answer(scene, what) else _HIDDEN[what].set(scene, hidden)


def with_revealed(scene: Scene, revealed: bool) -> Scene:
    turned = on_side(scene, revealed)
    return turned if is_hidden(turned, "fit") == is_hidden(scene, "fit") else _without_guesses_noted(turned)


def hidden_until_reveal(scene: Scene, what: Secret) -> Scene:
    return staged(_HIDDEN[what].set(scene, True), _HIDDEN[what].set(scene, False))


def unanswered(scene: Scene) -> Scene:
    """As a class should first meet it."""
    return _without_guesses_noted(on_side(scene, False))


def unhidden(scene: Scene) -> Scene:
    """The side on show, with its fit and its groups."""
    scene = FIT_LOCKED.set(scene, False) if FIT_LOCKED.of(scene) else scene
    return _without_guesses_noted(_HIDDEN["groups"].set(_HIDDEN["fit"].set(scene, False), False))


def disclosed(scene: Scene) -> Scene:
    """After the reveal and with nothing hidden but a locked fit, as an answer key wants it."""
    shown = unhidden(on_side(scene, True))
    return FIT_LOCKED.set(shown, True) if FIT_LOCKED.of(scene) else shown


def _is_the_answer(scene: Scene, what: Secret) -> bool:
    there = scene.look.other.display if scene.look.other else {}
    key, before = _HIDDEN[what].key, awaits_reveal(scene)
    return key in there and (is_hidden(scene, what), there[key] is True) == (before, not before)


def withheld(scene: Scene) -> Scene:
    """Without notes, what awaits the reveal, concealed groups or copies of a hidden fit. `Analysis` hides the fit."""
    scene = unstaged(replace(scene, notes="") if scene.notes else scene)
    if scene.question is not None and awaits_reveal(scene):
        scene = replace(scene, question=replace(scene.question, answer=""))
    if is_hidden(scene, "fit"):
        own_line = scene.marks.own_line
        own_line = None if own_line and own_line.from_fit else own_line
        scene = replace(scene, marks=replace(scene.marks, pins=(), own_line=own_line))
    return replace(scene, data=scene.data.as_pooled) if is_hidden(scene, "groups") else scene
