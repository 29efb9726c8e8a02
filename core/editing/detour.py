"""A detour from a presentation: a copy of the open scene to try things on, while the lecture waits as it is."""

from dataclasses import dataclass, replace

from core.document.reveal import REVEALED, only_side_on_show
from core.document.scene import Scene
from core.editing.history import History


@dataclass(frozen=True)
class WaitingLecture:
    history: History
    prepared: dict[int, Scene]
    scene_index: int


def for_a_detour(scene: Scene) -> Scene:
    """Returns the scene as it looks now, without its texts and questions or anything that waits for its reveal."""
    shown = REVEALED.set(only_side_on_show(scene), False)
    return replace(shown, caption="", try_this="", question=None, questions=(), text_only=False)
