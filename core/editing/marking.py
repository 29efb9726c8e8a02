"""Setting a reveal up: the scene is arranged, and then marked as before or after."""

from core.document.conceal import is_hidden
from core.document.reveal import REVEALED, is_staged, marked, on_side
from core.document.scene import OtherLook, OtherSide, Scene


class Marking:
    """Remembers the open scene as it was last entered, turned or marked. A mark keeps that for the opposite side."""

    def __init__(self, scene: Scene) -> None:
        self._earlier = scene
        self.waiting = False
        """Whether one side has been marked, and nothing yet tells the other from it."""

    @property
    def marked_after(self) -> bool:
        return REVEALED.of(self._earlier)

    def follow(self, scene: Scene) -> None:
        self.waiting = self.waiting and scene.question is not None and not is_staged(scene)
        turned = REVEALED.of(scene) != REVEALED.of(self._earlier)
        if not self.waiting and (turned or is_staged(scene) != is_staged(self._earlier)):
            self._earlier = scene

    def mark(self, scene: Scene, after: bool) -> Scene:
        self.follow(scene)
        # Otherwise all that was done to build the scene would count as the difference.
        has_opposite = self.marked_after != after if self.waiting else is_staged(scene) or (after and self.marked_after)
        self._earlier = marked(scene, after, on_side(self._earlier, not after) if has_opposite else scene)
        self.waiting = not is_staged(self._earlier)
        return self._earlier


def changed_by_reveal(scene: Scene) -> list[str]:
    other, look, opposite = (
        scene.other or OtherSide(),
        scene.look.other or OtherLook(),
        on_side(scene, not REVEALED.of(scene)),
    )
    steps = {key for key in look.display if key.endswith(".step")}
    secrets = [what for what in ("fit", "groups") if is_hidden(scene, what) != is_hidden(opposite, what)]
    found = {
        "data": other.data,
        "model": other.model,
        **dict.fromkeys(secrets, True),
        "marks": other.marks and scene.marks != opposite.marks,
        "topic": look.topic,
        "step": steps and not look.topic,
        "view": look.view,
        "settings": other.settings,
        "display": len(look.display) > len(steps) + len(secrets),
    }
    return [name for name, differs in found.items() if differs]
