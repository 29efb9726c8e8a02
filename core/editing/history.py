"""Undo: a list of labelled documents that share whatever an edit left alone."""

from dataclasses import dataclass, field, replace

from core.base.language import tr
from core.document.conceal import as_class_first_sees
from core.document.options import NOTATION, ORIGINAL_VIEW, chosen_options, display_carried
from core.document.reveal import REVEALED, on_side
from core.document.scene import Document, OtherLook, Scene

MAX_STEPS = 500
MAX_BYTES = 120_000_000


@dataclass(eq=False)
class Revision:
    document: Document
    label: str = ""
    scene_before: int = 0
    scene_after: int = 0
    reframes: bool = False
    """Whether the edit set the view, which undo then restores. The rest of a look is never undone."""
    new_bytes: int = 0
    restaged: frozenset[int] = frozenset()
    """The ids of the scenes that the step reset, or whose reveal it set up. Undo restores their whole look."""
    content: object = field(default_factory=object)
    """A token that is shared by steps which differ only in their looks."""


def differ_beyond_look(one: Scene, other: Scene) -> bool:
    """Says whether an edit separates the two scenes, whichever side of its reveal each is on."""
    one, other = as_class_first_sees(one), as_class_first_sees(other)
    return replace(one, look=other.look) != other


@dataclass(frozen=True)
class Checkpoint:
    """A step, with the looks that it had at some moment."""

    revision: Revision
    document: Document

    def looks_differ(self, document: Document) -> bool:
        """Says whether a topic, an overlay or what is hidden has changed.

        Panning, zooming and revealing do not count.
        """

        def staging(scene: Scene) -> object:
            scene = as_class_first_sees(scene)
            after = scene.look.other or OtherLook()
            options = (
                {key: value for key, value in each.items() if not ORIGINAL_VIEW.owns(key)}
                for each in (chosen_options(scene), after.display)
            )
            return scene.look.topic, after.topic, *options

        pairs = zip(self.document.scenes, document.scenes, strict=True)
        return any(then.look is not now.look and staging(then) != staging(now) for then, now in pairs)


def _array_sizes(document: Document, shown: int) -> dict[int, int]:
    """Returns the size in bytes of each array, by identity, in the tables and in one scene's derived points."""
    derived = document.scenes[min(shown, len(document.scenes) - 1)].points.blocks
    sizes = {key: 8 * cells for key, cells in document.chunk_sizes.items()}
    return sizes | {id(column): column.nbytes for block in derived for column in block.columns if column.base is None}


def _reveal_of(scene: Scene) -> object:
    return REVEALED.of(scene), scene.look.other


def with_notation_of(scene: Scene, other: Scene) -> Scene:
    """Gives the scene the other's notation. That is chosen for a whole course, so Reset and undo leave it alone."""
    return scene if NOTATION.of(scene) == NOTATION.of(other) else NOTATION.set(scene, NOTATION.of(other))


def _looking_like(scene: Scene, now: Scene, step: Revision) -> Scene:
    """Returns a scene from the far side of a step, with as much of its present look as that step left alone."""
    if scene.id in step.restaged:
        return with_notation_of(scene, now)
    scene = on_side(scene, REVEALED.of(now))
    display = display_carried(now, scene)
    look = now.look if display is now.look.display else replace(now.look, display=display)
    if step.reframes:
        other = look.other and replace(look.other, view=(scene.look.other or OtherLook()).view)
        look = replace(look, view=scene.look.view, other=other)
    return replace(scene, look=look)


class History:
    def __init__(self, document: Document) -> None:
        self._revisions = [Revision(document)]
        self._at = 0

    @property
    def revision(self) -> Revision:
        """The current state. Its identity tells whether there has been an edit since."""
        return self._revisions[self._at]

    @property
    def undo_label(self) -> str | None:
        return self.revision.label if self._at else None

    @property
    def redo_label(self) -> str | None:
        return self._revisions[self._at + 1].label if self._at + 1 < len(self._revisions) else None

    def commit(self, document: Document, label: str, scene_before: int, scene_after: int, merge: bool = False) -> None:
        """Adds a step. With `merge` it replaces the latest one, so that a run of nudges is undone at once."""
        del self._revisions[self._at + 1 :]
        if merge and self._at:
            replaced = self._revisions.pop()
            reframes, previous, scene_before = replaced.reframes, replaced.document, replaced.scene_before
            restaged = replaced.restaged
        else:
            reframes, previous, restaged = False, self.revision.document, frozenset[int]()
        views = {scene.id: scene.look.view for scene in previous.scenes}
        reframes = reframes or any(views.get(scene.id, scene.look.view) != scene.look.view for scene in document.scenes)
        reveals = {scene.id: _reveal_of(scene) for scene in previous.scenes}
        restaged |= {s.id for s in document.scenes if reveals.get(s.id, _reveal_of(s)) != _reveal_of(s)}
        before, after = _array_sizes(self._revisions[-1].document, scene_before), _array_sizes(document, scene_after)
        changed = max(
            sum(after[key] for key in after.keys() - before), sum(before[key] for key in before.keys() - after)
        )
        self._revisions.append(Revision(document, label, scene_before, scene_after, reframes, changed, restaged))
        while len(self._revisions) > MAX_STEPS or (
            len(self._revisions) > 2 and sum(step.new_bytes for step in self._revisions[1:]) > MAX_BYTES
        ):
            del self._revisions[0]
        self._at = len(self._revisions) - 1

    def reset(self, document: Document, index: int) -> None:
        """Adds a step that replaces one scene together with its look, all of which undo brings back."""
        before, scene = self.revision, document.scenes[index]
        self.commit(document, tr("Reset scene"), index, index)
        self.revision.restaged |= {scene.id}
        if not differ_beyond_look(before.document.scenes[index], scene):
            self.revision.content = before.content

    def amend(self, document: Document) -> None:
        """Replaces the current document without adding a step, for changes that are outside undo."""
        self.revision.document = document

    def undo(self) -> int:
        """Returns the index of the scene that changed."""
        undone = self.revision
        self._move(-1, undone)
        return undone.scene_before

    def redo(self) -> int:
        self._move(1, self._revisions[self._at + 1])
        return self.revision.scene_after

    def _move(self, direction: int, step: Revision) -> None:
        left = self.revision.document
        now = {scene.id: scene for scene in left.scenes}
        self._at += direction
        reached = self.revision.document
        scenes = (_looking_like(s, now[s.id], step) if s.id in now else s for s in reached.scenes)
        self.amend(reached.with_scenes(scenes).with_answers_of(left))
