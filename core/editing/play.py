"""Playing in a presentation: a scratch history, and what is left of it afterwards."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from core.document.conceal import as_class_first_sees
from core.document.origin import Imported, Typed
from core.document.scene import Document, Scene
from core.document.table import Table
from core.editing.history import History, Revision, differ_beyond_look


@dataclass(frozen=True)
class Played:
    """A scene as the play left it."""

    scene: Scene
    is_work: bool
    """Whether it holds points that were added or pasted. Moving points or drawing samples is quickly done again."""


def _was_given_points(old: Scene | None, scene: Scene) -> bool:
    table, before = scene.data.table, old.data.table if old else Table()
    if isinstance(table.origin, Imported) and table.columns[0].as_given is not before.columns[0].as_given:
        return True
    if isinstance(table.origin, Typed) and table.live_rows > before.live_rows and table.given_rows != before.given_rows:
        return True
    return table.added_rows > before.added_rows or (old is None and not scene.credit)


class Play(History):
    """The scratch history of a presentation, which tracks the scenes that were given new points."""

    def __init__(self, prepared: Document) -> None:
        super().__init__(prepared.with_scenes(map(as_class_first_sees, prepared.scenes)))
        self._prepared = {scene.id: scene for scene in self.revision.document.scenes}
        self._grown: WeakKeyDictionary[Revision, set[int]] = WeakKeyDictionary({self.revision: set()})
        """At each step, the ids of the scenes that have been given points."""

    def commit(self, document: Document, label: str, scene_before: int, scene_after: int, merge: bool = False) -> None:
        before, grown = {scene.id: scene for scene in self.revision.document.scenes}, set(self._grown[self.revision])
        for scene in document.scenes:
            old, prepared = before.get(scene.id), self._prepared.get(scene.id)
            if prepared and as_class_first_sees(scene).tables == prepared.tables:
                grown.discard(scene.id)
            elif _was_given_points(old, scene):
                grown.add(scene.id)
        super().commit(document, label, scene_before, scene_after, merge)
        self._grown[self.revision] = grown

    @property
    def played(self) -> list[Played]:
        """The scenes that are new or changed, named so that they can stand beside the prepared ones."""
        found = []
        for scene in map(as_class_first_sees, self.revision.document.scenes):
            prepared = self._prepared.get(scene.id)
            if prepared is None or differ_beyond_look(prepared, scene):
                named = replace(scene, name=f"{scene.name} (played)", questions=()) if prepared else scene
                found.append(Played(named, scene.id in self._grown[self.revision]))
        return found
