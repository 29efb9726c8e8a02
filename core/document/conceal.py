"""Hiding a scene's fit, groups and answer, which are removed here before any panel, overlay or export sees them."""

from dataclasses import replace
from typing import Literal

from core.document.marks import OwnLine
from core.document.options import Option
from core.document.reveal import REVEALED, on_side, only_side_on_show, staged
from core.document.scene import Scene

Hideable = Literal["fit", "groups"]

_HIDDEN = {"fit": Option("hide_fit", False), "groups": Option("hide_groups", False)}

FIT_LOCKED = Option("fit_locked", False)
"""Whether the fit is hidden and no command shows it, as in a student's copy where it is to be found by hand."""

_MOST_GUESSES = 500


def with_guess(scene: Scene, guess: OwnLine | float) -> Scene:
    """Sets the user's own line or σ.

    A guess that is made while the fit is hidden is recorded as unaided, however good it is.
    """
    marks = replace(scene.marks, own_line=guess) if isinstance(guess, OwnLine) else replace(scene.marks, sigma=guess)
    if not is_hidden(scene, "fit"):
        return replace(scene, marks=marks)
    return replace(scene, marks=marks, look=replace(scene.look, unaided=(*scene.look.unaided[-_MOST_GUESSES:], guess)))


def _without_unaided_guesses(scene: Scene) -> Scene:
    return replace(scene, look=replace(scene.look, unaided=())) if scene.look.unaided else scene


def awaits_reveal(scene: Scene) -> bool:
    return scene.question is not None and not REVEALED.of(scene)


def is_hidden(scene: Scene, what: Hideable) -> bool:
    return _HIDDEN[what].of(scene) or (what == "fit" and FIT_LOCKED.of(scene))


def with_hidden(scene: Scene, what: Hideable, hidden: bool) -> Scene:
    """Hides or shows the fit or the groups. If the reveal is what shows them, this makes or takes back the reveal."""
    if what == "fit":
        if FIT_LOCKED.of(scene):
            return scene
        scene = _without_unaided_guesses(scene)
    return with_revealed(scene, not hidden) if _is_shown_by_reveal(scene, what) else _HIDDEN[what].set(scene, hidden)


def with_revealed(scene: Scene, revealed: bool) -> Scene:
    """Returns the scene after or before its reveal. Unaided guesses are forgotten if that hides or shows the fit."""
    turned = on_side(scene, revealed)
    return turned if is_hidden(turned, "fit") == is_hidden(scene, "fit") else _without_unaided_guesses(turned)


def hidden_until_reveal(scene: Scene, what: Hideable) -> Scene:
    """Returns a scene that hides the fit or the groups until its reveal."""
    return staged(_HIDDEN[what].set(scene, True), _HIDDEN[what].set(scene, False))


def as_class_first_sees(scene: Scene) -> Scene:
    """Returns the scene as a class first meets it: before its reveal, and with no unaided guesses recorded."""
    return _without_unaided_guesses(on_side(scene, False))


def as_author_sees(scene: Scene) -> Scene:
    """Returns the side on show with its fit and groups visible, even if the fit was locked."""
    scene = FIT_LOCKED.set(scene, False) if FIT_LOCKED.of(scene) else scene
    return _without_unaided_guesses(_HIDDEN["groups"].set(_HIDDEN["fit"].set(scene, False), False))


def as_answer_key_shows(scene: Scene) -> Scene:
    """Returns the scene for an answer key: after its reveal, and with nothing hidden but a locked fit."""
    shown = as_author_sees(on_side(scene, True))
    return FIT_LOCKED.set(shown, True) if FIT_LOCKED.of(scene) else shown


def _is_shown_by_reveal(scene: Scene, what: Hideable) -> bool:
    """Says whether the fit or the groups are hidden before the reveal and shown after it."""
    there = scene.look.other.display if scene.look.other else {}
    key, before = _HIDDEN[what].key, awaits_reveal(scene)
    return key in there and (is_hidden(scene, what), there[key] is True) == (before, not before)


def as_audience_sees(scene: Scene) -> Scene:
    """Returns the scene as its viewers may see it.

    It lacks the notes, whatever awaits the reveal, hidden groups, and copies of a hidden fit. `Analysis` hides the fit
    itself.
    """
    scene = only_side_on_show(replace(scene, notes="") if scene.notes else scene)
    if scene.question is not None and awaits_reveal(scene):
        scene = replace(scene, question=replace(scene.question, answer=""))
    if is_hidden(scene, "fit"):
        own_line = scene.marks.own_line
        own_line = None if own_line and own_line.from_fit else own_line
        scene = replace(scene, marks=replace(scene.marks, pins=(), own_line=own_line))
    return replace(scene, data=scene.data.as_pooled) if is_hidden(scene, "groups") else scene
