"""Setting a reveal up: the scene is arranged, and then marked as before or after."""

from dataclasses import replace

from core.base.language import trc
from core.document.conceal import is_hidden
from core.document.data import Data
from core.document.origin import Simulated
from core.document.reveal import REVEALED, is_staged, on_side, with_side_marked
from core.document.scene import OtherLook, OtherSide, Scene


class RevealSetup:
    """Remembers a scene as it was first entered, or last turned or marked. A mark keeps that for the opposite side."""

    def __init__(self, scene: Scene) -> None:
        self._earlier = scene
        self.waiting = False
        """Whether one side has been marked, and nothing yet tells the other from it."""

    @property
    def marked_after(self) -> bool:
        return REVEALED.of(self._earlier)

    def follow(self, scene: Scene) -> None:
        """Remembers the scene anew if it has changed sides, or gained or lost its other side."""
        self.waiting = self.waiting and scene.question is not None and not is_staged(scene)
        turned = REVEALED.of(scene) != REVEALED.of(self._earlier)
        if not self.waiting and (turned or is_staged(scene) != is_staged(self._earlier)):
            self._earlier = scene

    def mark(self, scene: Scene, after: bool) -> Scene:
        """Returns the scene with its present arrangement as the side after the reveal, or the side before it."""
        self.follow(scene)
        # Otherwise all that was done to build the scene would count as the difference.
        has_opposite = self.marked_after != after if self.waiting else is_staged(scene) or (after and self.marked_after)
        self._earlier = with_side_marked(scene, after, on_side(self._earlier, not after) if has_opposite else scene)
        self.waiting = not is_staged(self._earlier)
        return self._earlier


def _data_changes(one: Data, other: Data) -> dict[str, object]:
    table = one.table
    if isinstance(table.origin, Simulated) and table.origin != other.table.origin:
        return {trc("what a reveal changes", "samples"): True}
    but_for_that = replace(other, table=replace(other.table, left_out=table.left_out, origin=table.origin))
    return {
        trc("what a reveal changes", "points left out"): table.left_out is not other.table.left_out,
        trc("what a reveal changes", "data"): but_for_that != one,
    }


def changed_by_reveal(scene: Scene) -> list[str]:
    """Returns the names of the things that the scene's reveal changes, such as "model" and "pins"."""
    other, look, opposite = (
        scene.other or OtherSide(),
        scene.look.other or OtherLook(),
        on_side(scene, not REVEALED.of(scene)),
    )
    steps = {key for key in look.display if key.endswith(".step")}
    secrets = [what for what in ("fit", "groups") if is_hidden(scene, what) != is_hidden(opposite, what)]
    found = {
        **_data_changes(scene.data, opposite.data),
        trc("what a reveal changes", "model"): other.model,
        trc("what a reveal changes", "fit"): "fit" in secrets,
        trc("what a reveal changes", "groups"): "groups" in secrets,
        trc("what a reveal changes", "pins"): scene.marks.pins != opposite.marks.pins,
        trc("what a reveal changes", "labels"): scene.marks.annotations != opposite.marks.annotations,
        trc("what a reveal changes", "your line"): (scene.marks.own_line, scene.marks.sigma)
        != (opposite.marks.own_line, opposite.marks.sigma),
        trc("what a reveal changes", "topic"): look.topic,
        trc("what a reveal changes", "step"): steps and not look.topic,
        trc("what a reveal changes", "view"): look.view,
        trc("what a reveal changes", "settings"): other.settings,
        trc("what a reveal changes", "what is on show"): len(look.display) > len(steps) + len(secrets),
    }
    return [name for name, differs in found.items() if differs]
