"""Playing in a presentation: a scratch history, and what is left of it afterwards."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from core.conceal import unanswered
from core.document import Document, Look, Scene
from core.history import History, Step


@dataclass(frozen=True)
class Played:
    """A scene as the play left it."""

    scene: Scene
    is_work: bool
    """Whether it holds points that were added or pasted. Moving points or drawing samples is quickly done again."""

    @property
    def content(self) -> Scene:
        return replace(self.scene, look=Look())


class Play(History):
    def __init__(self, prepared: Document) -> None:
        super().__init__(Document(tuple(map(unanswered, prepared.scenes))))
        self._prepared = {scene.id: scene for scene in prepared.scenes}
        self._grown: WeakKeyDictionary[Step, set[int]] = WeakKeyDictionary({self.step: set()})
        """At each step, the ids of the scenes that have been given points."""

    def commit(self, document: Document, label: str, scene_before: int, scene_after: int, merge: bool = False) -> None:
        before, grown = {scene.id: scene for scene in self.step.document.scenes}, set(self._grown[self.step])
        for scene in document.scenes:
            old, prepared = before.get(scene.id), self._prepared.get(scene.id)
            if prepared and scene.points is prepared.points:
                grown.discard(scene.id)
            # Simulated points come with the settings that make them.
            elif old is None or (len(scene.points) > len(old.points) and scene.settings == old.settings):
                grown.add(scene.id)
        super().commit(document, label, scene_before, scene_after, merge)
        self._grown[self.step] = grown

    @property
    def played(self) -> list[Played]:
        """The scenes that are new or changed, named so that they can stand beside the prepared ones."""
        found = []
        for scene in self.step.document.scenes:
            prepared = self._prepared.get(scene.id)
            if prepared is None or replace(prepared, look=scene.look) != scene:
                named = replace(scene, name=f"{scene.name} (played)") if prepared else scene
                found.append(Played(unanswered(named), scene.id in self._grown[self.step]))
        return found
