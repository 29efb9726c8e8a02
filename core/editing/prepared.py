"""An answer is written for the scene as it was prepared. This module finds what has changed since, and puts it back."""

from dataclasses import replace
from typing import Literal

from core.document.conceal import awaits_reveal
from core.document.data import Data
from core.document.reveal import on_side
from core.document.scene import Scene

Change = Literal["data", "model", "settings"]


def _without_names(data: Data) -> Data:
    return replace(data, named=(), roles=replace(data.roles, label=None))


def change_under_answer(scene: Scene, prepared: Scene) -> Change | None:
    """Returns the first thing that has changed under an answer on show, or None if that answer still stands."""
    if not (scene.question and scene.question.answer) or awaits_reveal(scene) or scene.text_only:
        return None
    prepared = on_side(prepared, True)
    if not prepared.data.table.live_rows:
        return None  # The class supplies the points, so the answer cannot be about particular ones.
    if _without_names(scene.data) != _without_names(prepared.data):
        return "data"
    if scene.model != prepared.model:
        return "model"
    return "settings" if scene.settings != prepared.settings else None


def with_prepared_data(scene: Scene, prepared: Scene) -> Scene:
    """Returns the revealed scene with the prepared data, model, settings, marks and view on both sides of its reveal.

    Its texts stay, and so does whatever it has on show.
    """
    prepared = on_side(prepared, True)
    other_view = prepared.look.other.view if prepared.look.other else None
    other_look = scene.look.other and replace(scene.look.other, view=other_view)
    return replace(
        scene,
        data=prepared.data,
        model=prepared.model,
        settings=prepared.settings,
        marks=prepared.marks,
        shelves=prepared.shelves,
        other=prepared.other,
        look=replace(scene.look, view=prepared.look.view, other=other_look),
    )
