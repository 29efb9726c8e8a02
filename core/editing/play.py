"""Playing in a presentation: a scratch history, and what is left of it afterwards."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from core.base.language import tr
from core.document.conceal import as_class_first_sees
from core.document.origin import Imported, Typed
from core.document.reveal import on_side
from core.document.scene import Document, Scene
from core.document.showing import show_flags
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


def is_only_played_with(prepared: Scene, scene: Scene) -> bool:
    """Says whether all that has changed is quickly done again, such as moving points or a line, or pinning a fit.

    New points, columns, annotations and texts are more than that, and so is choosing what is on show.
    """

    def lasting(whole: Scene, after: bool) -> object:
        side = on_side(whole, after)
        columns = [(column.name, column.formula) for column in side.data.table.columns]
        rest = replace(side, data=prepared.data, model=prepared.model, settings=prepared.settings, look=prepared.look)
        notes = [each for marks in (side.marks, *(shelf.marks for shelf in side.shelves)) for each in marks.annotations]
        return columns, notes, show_flags(side), replace(rest, marks=prepared.marks, shelves=(), other=None)

    return all(
        lasting(prepared, after) == lasting(scene, after)
        and not _was_given_points(on_side(prepared, after), on_side(scene, after))
        for after in (False, True)
    )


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
                # Translators: this names a scene as it was left after a presentation.
                name = tr("{scene} (played)", scene=scene.name)
                named = replace(scene, name=name, questions=()) if prepared else scene
                found.append(Played(named, scene.id in self._grown[self.revision]))
        return found
