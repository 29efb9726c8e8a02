"""Playing in a presentation: a scratch history, and what is left of it afterwards."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from core.document.conceal import unanswered
from core.document.scene import Document, Scene
from core.editing.history import History, Revision


@dataclass(frozen=True)
class Played:
    """A scene as the play left it."""

    scene: Scene
    is_work: bool
    """Whether it holds points that were added or pasted. Moving points or drawing samples is quickly done again."""


def _was_given_points(before: Scene | None, scene: Scene) -> bool:
    """An example comes with its source, and simulated points with the settings that make them."""
    if before is None:
        return not scene.source
    return len(scene.points) > len(before.points) and scene.settings == before.settings


class Play(History):
    def __init__(self, prepared: Document) -> None:
        super().__init__(Document(tuple(map(unanswered, prepared.scenes))))
        self._prepared = {scene.id: scene for scene in prepared.scenes}
        self._grown: WeakKeyDictionary[Revision, set[int]] = WeakKeyDictionary({self.revision: set()})
        """At each step, the ids of the scenes that have been given points."""

    def commit(self, document: Document, label: str, scene_before: int, scene_after: int, merge: bool = False) -> None:
        before, grown = {scene.id: scene for scene in self.revision.document.scenes}, set(self._grown[self.revision])
        for scene in document.scenes:
            old, prepared = before.get(scene.id), self._prepared.get(scene.id)
            if prepared and scene.points is prepared.points:
                grown.discard(scene.id)
            elif _was_given_points(old, scene):
                grown.add(scene.id)
        super().commit(document, label, scene_before, scene_after, merge)
        self._grown[self.revision] = grown

    @property
    def played(self) -> list[Played]:
        """The scenes that are new or changed, named so that they can stand beside the prepared ones."""
        found = []
        for scene in self.revision.document.scenes:
            prepared = self._prepared.get(scene.id)
            if prepared is None or replace(prepared, look=scene.look) != scene:
                named = replace(scene, name=f"{scene.name} (played)") if prepared else scene
                found.append(Played(unanswered(named), scene.id in self._grown[self.revision]))
        return found
