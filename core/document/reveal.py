"""A scene before and after its reveal.

The scene's own fields are the side on show. Where the other side differs, its values wait in `Scene.other` and
`Look.other`, and a reveal exchanges the two. So each side keeps its edits, and whatever they share carries across.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from core.document.axes import with_marks_for_new_axes
from core.document.options import NOTATION, Option, chosen_options
from core.document.scene import OtherLook, OtherSide, Question, Scene, Setting

T = TypeVar("T")
_Settings = Mapping[str, Setting]
_Waiting = Mapping[str, Setting | None]

REVEALED = Option("revealed", False)


def is_staged(scene: Scene) -> bool:
    """Says whether the reveal changes more than the answer's text."""
    return scene.other is not None or scene.look.other is not None


def _exchanged(shown: T, waiting: T | None) -> tuple[T, T | None]:
    return (shown, None) if waiting is None else (waiting, shown)


def _exchanged_keys(shown: _Settings, waiting: _Waiting) -> tuple[_Settings, _Waiting]:
    arrived = {key: value for key, value in {**shown, **waiting}.items() if value is not None}
    return arrived, {key: shown.get(key) for key in waiting}


def on_side(scene: Scene, after: bool) -> Scene:
    """Returns the scene with the side after its reveal on show, or the side before it."""
    if REVEALED.of(scene) == after:
        return scene
    left, look = scene.plane, scene.look
    other, other_look = scene.other or OtherSide(), look.other or OtherLook()
    data, other_data = _exchanged(scene.data, other.data)
    model, other_model = _exchanged(scene.model, other.model)
    (plane, marks, shelves), other_marks = _exchanged((left, scene.marks, scene.shelves), other.marks)
    settings, other_settings = _exchanged_keys(scene.settings, other.settings)
    topic, other_topic = _exchanged(look.topic, other_look.topic)
    (view_plane, view), other_view = _exchanged((left, look.view), other_look.view)
    display, other_display = _exchanged_keys(look.display, other_look.display)
    waiting = look.other and OtherLook(other_topic, other_view, other_display)
    turned = replace(
        scene,
        data=data,
        model=model,
        marks=marks,
        shelves=shelves,
        settings=settings,
        look=replace(look, topic=topic, view=view, display=display, other=waiting),
        other=scene.other and OtherSide(other_data, other_model, other_marks, other_settings),
    )
    # The axes may have been changed since these marks and this view were last on show.
    turned = with_marks_for_new_axes(turned, plane)
    if view_plane != turned.plane:
        view = look.view if left == turned.plane else turned.look.view if plane != turned.plane else turned.framing
    return REVEALED.set(replace(turned, look=replace(turned.look, view=view)), after)


def staged(before: Scene, after: Scene) -> Scene:
    """Returns a scene that looks like `before` until its reveal, and then like `after`. It has `before`'s texts."""
    replotted = before.plane != after.plane
    marks_differ = replotted or (before.marks, before.shelves) != (after.marks, after.shelves)
    other = OtherSide(
        after.data if after.data != before.data else None,
        after.model if after.model != before.model else None,
        (after.plane, after.marks, after.shelves) if marks_differ else None,
        _differing(before.settings, after.settings),
    )
    view = after.look.view or (after.framing if replotted or other.data or before.look.view else None)
    reframed = view is not None and (replotted or view != (before.look.view or before.framing))
    display = _differing(chosen_options(before), chosen_options(after))
    other_look = OtherLook(
        after.look.topic if after.look.topic != before.look.topic else None,
        (after.plane, view) if reframed else None,
        {key: value for key, value in display.items() if key not in (REVEALED.key, NOTATION.key)},
    )
    scene = replace(
        before,
        question=before.question or Question(""),
        other=None if other == OtherSide() else other,
        look=replace(before.look, other=None if other_look == OtherLook() else other_look),
    )
    return REVEALED.set(scene, False)


def _differing(shown: _Settings, waiting: _Settings) -> _Waiting:
    return {key: waiting.get(key) for key in {**shown, **waiting} if shown.get(key) != waiting.get(key)}


def only_side_on_show(scene: Scene) -> Scene:
    """Discards the other side of the reveal, so that both sides look like the one on show."""
    return replace(scene, other=None, look=replace(scene.look, other=None)) if is_staged(scene) else scene


def with_side_marked(scene: Scene, after: bool, opposite: Scene) -> Scene:
    """Makes the scene the side after or before its reveal, and leaves it on show. `opposite` gives the other side."""
    pair = on_side(staged(opposite, scene), True) if after else staged(scene, opposite)
    question = scene.question or Question("")
    look = replace(scene.look, other=pair.look.other)
    return REVEALED.set(replace(scene, question=question, other=pair.other, look=look), after)
