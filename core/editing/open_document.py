"""The open document: what is kept, what was only played in a presentation, and whether any of it is unsaved."""

from dataclasses import replace
from typing import get_args

from core.base.language import tr
from core.document.cells import CHUNK_ROWS
from core.document.conceal import Hideable, as_class_first_sees, is_hidden, with_revealed
from core.document.data import Data
from core.document.options import chosen_options
from core.document.original import with_view_fixed
from core.document.reveal import REVEALED, is_staged
from core.document.scene import Document, Scene
from core.editing import scenes
from core.editing.detour import WaitingLecture, for_a_detour
from core.editing.history import Checkpoint, History, with_notation_of
from core.editing.play import Play, Played, is_only_played_with

_RECENT_SCENES = 4


def _both_sides(scene: Scene) -> tuple[Data, ...]:
    return (scene.data, scene.other.data) if scene.other and scene.other.data else (scene.data,)


def _is_a_lesson(document: Document) -> bool:
    """Says whether the scenes were prepared with questions for a class, unlike those of an example or a table."""
    return not document.issued and any(scene.question or scene.questions for scene in document.scenes)


def _after_presenting(prepared: Scene, presented: Scene) -> Scene:
    """Returns the prepared scene on the side of its reveal that the presentation left on show.

    The class has met the side before the reveal as it was prepared. If the lecturer then hid the fit or the groups, it
    has not seen those of the other side, so the question stays open.
    """
    before = as_class_first_sees(prepared)
    if not REVEALED.of(presented):
        return before
    after = with_revealed(before, True)
    uncovers = any(is_hidden(presented, what) and not is_hidden(after, what) for what in get_args(Hideable))
    return before if uncovers and is_staged(prepared) else after


def _played_in(history: History) -> list[Played]:
    return history.played if isinstance(history, Play) else []


def _without_defaults(scene: Scene) -> Scene:
    return replace(scene, look=replace(scene.look, display=chosen_options(scene)))


class OpenDocument:
    presenting = False

    def open(self, document: Document, unsaved: bool = False, has_file: bool = False) -> None:
        self._kept = History(document)
        self._saved = None if unsaved else self.checkpoint
        self._looks_are_work = has_file or _is_a_lesson(document)
        self._is_worked_through = False
        self._played_before: list[Played] = []
        self._visited: list[int] = []
        self._as_saved: dict[int, Scene] = {}
        self.marked_since_save: set[int] = set()
        """The ids of the scenes whose reveal has been set up anew since the document was opened or saved."""
        self._begin(document.open_scene)

    def work_through(self) -> None:
        """Takes the document for a lesson that a student follows, in which playing leaves nothing to save."""
        self._is_worked_through = self._looks_are_work = True

    def stop_working_through(self) -> None:
        """Makes every change to the lesson count as work, since an author has taken it up."""
        self._is_worked_through = False

    def _begin(self, index: int) -> None:
        """Starts editing at that scene. A presentation gets a scratch history, and otherwise the kept one is used."""
        self.lecture: WaitingLecture | None = None
        """The presentation that waits during a detour."""
        self.history = Play(self._kept.revision.document) if self.presenting else self._kept
        self.prepared = {} if self.presenting else self._as_saved
        """Each scene as it was when last opened, added or saved. In a presentation, it is as that began."""
        self._note_prepared()
        self._enter(index)

    def _note_prepared(self) -> None:
        self.prepared |= {s.id: as_class_first_sees(s) for s in self.document.scenes if s.id not in self.prepared}

    def _enter(self, index: int) -> None:
        self.scene_index = index
        self._release_other_scenes()

    def _release_other_scenes(self) -> None:
        """Frees the derived points of large scenes that were not visited lately, since they take tens of megabytes."""
        self._visited = [*(each for each in self._visited if each != self.scene.id), self.scene.id][-_RECENT_SCENES:]
        scenes = self.document.scenes
        recent = {id(data) for scene in scenes if scene.id in self._visited for data in _both_sides(scene)}
        for scene in (*scenes, *self.prepared.values(), *self._as_saved.values()):
            for data in _both_sides(scene):
                if data.table.rows > CHUNK_ROWS and id(data) not in recent:
                    data.release_points()

    @property
    def document(self) -> Document:
        return self.history.revision.document

    @property
    def scene(self) -> Scene:
        """The committed scene, to edit from. To show anything, use `analysis`."""
        return self.document.scenes[self.scene_index]

    @property
    def kept_document(self) -> Document:
        """The document that Save writes. It holds neither the changes made in a presentation nor any reveal."""
        kept = self._kept.revision.document
        kept = replace(kept, issued=kept.issued and replace(kept.issued, worked_in=True))
        return kept.with_scenes(map(as_class_first_sees, kept.scenes), self._kept_index)

    def take_answers(self, answered: Document) -> None:
        """Takes the answers and hand-outs of that document. They outlast a presentation, and undo leaves them alone."""
        for history in (self._kept, self.history, *([self.lecture.history] if self.lecture else [])):
            history.amend(history.revision.document.with_answers_of(answered))

    @property
    def _kept_index(self) -> int:
        """The open scene's position in the kept document.

        A scene that was added in play gives the kept one before it.
        """
        places = {scene.id: index for index, scene in enumerate(self._kept.revision.document.scenes)}
        scenes, index = self.place_in_lecture
        return next((places[s.id] for s in scenes[index::-1] if s.id in places), 0)

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self._kept.revision, self._kept.revision.document)

    def changed_since(self, checkpoint: Checkpoint, looks_count: bool = True) -> bool:
        step = self._kept.revision
        answered = checkpoint.document.answers != step.document.answers
        edited = checkpoint.revision.content is not step.content
        return edited or answered or (looks_count and checkpoint.looks_differ(step.document))

    @property
    def unsaved(self) -> bool:
        """Whether there are changes to save.

        A change of look counts in a lesson or the user's own file, but not in an example or a table. Playing does
        not count in a lesson that is being worked through.
        """
        if self._saved is None:
            return True
        if not self.changed_since(self._saved, self._looks_are_work):
            return False
        then, now = self._saved.document.scenes, self._kept.revision.document.scenes
        if not self._is_worked_through or len(then) != len(now):
            return True
        return not all(old is new or is_only_played_with(old, new) for old, new in zip(then, now, strict=True))

    @property
    def holds_work(self) -> bool:
        """Whether closing the document now would lose anything that matters."""
        return self.unsaved or bool(self.played_work)

    def mark_saved(self, written: Checkpoint | None = None) -> None:
        """Records a save. `written` is the state that went into the file, if it may have changed since."""
        self._saved, self._looks_are_work = written or self.checkpoint, True
        self.stop_working_through()
        self._as_saved.clear()
        self.marked_since_save.clear()
        self._as_saved |= {scene.id: as_class_first_sees(scene) for scene in self._kept.revision.document.scenes}

    def reset_scene(self) -> bool:
        """Puts the open scene back as it was prepared, in one undo step. Returns False if it is so already."""
        now = self.scene
        prepared = scenes.with_questions_of(self.prepared.get(now.id, now), now)
        prepared = with_view_fixed(with_notation_of(prepared, now))
        if differs := _without_defaults(prepared) != _without_defaults(now):
            self.history.reset(scenes.replaced(self.document, self.scene_index, prepared), self.scene_index)
        return differs

    @property
    def answered_scene(self) -> Scene | None:
        """The open scene as it was when its answer was written for it. It is None while that is still being prepared.

        Opening and saving settle a scene. So does presenting one whose answer or reveal is newer than that.
        """
        now = self.scene
        saved = None if now.id in self.marked_since_save else self._as_saved.get(now.id)
        earlier = saved, self.prepared.get(now.id) if self.presenting else None
        return next((scene for scene in earlier if scene and scene.question == now.question), None)

    def start_detour(self) -> None:
        """Sets the presentation aside, and opens a copy of its scene in a scratch history of its own."""
        if self.presenting and self.lecture is None:
            self.lecture = WaitingLecture(self.history, self.prepared, self.scene_index)
            self.history, self.prepared = Play(self.document.with_scenes([for_a_detour(self.scene)])), {}
            self._note_prepared()
            self._enter(0)

    def end_detour(self) -> None:
        """Returns to the presentation as it was left. Points that were added on the detour can still be kept."""
        if lecture := self.lecture:
            self._played_before = self._played_before + [each for each in _played_in(self.history) if each.is_work]
            self.history, self.prepared, self.lecture = lecture.history, lecture.prepared, None
            self._enter(lecture.scene_index)

    @property
    def place_in_lecture(self) -> tuple[tuple[Scene, ...], int]:
        """The scenes and the open one's position. During a detour they are those of the presentation that waits."""
        if lecture := self.lecture:
            return lecture.history.revision.document.scenes, lecture.scene_index
        return self.document.scenes, self.scene_index

    def present(self, presenting: bool) -> None:
        self.end_detour()
        index, self._played_before = self._kept_index, self.played
        if self.presenting:
            kept, presented = self._kept.revision.document, {scene.id: scene for scene in self.document.scenes}
            left = (
                _after_presenting(scene, presented.get(scene.id, as_class_first_sees(scene))) for scene in kept.scenes
            )
            self._kept.amend(kept.with_scenes(left, kept.open_scene))
        self.presenting = presenting
        self._begin(index)

    @property
    def played(self) -> list[Played]:
        """The scenes that the latest presentation changed, and those of earlier ones that hold work."""
        latest = (_played_in(self.lecture.history) if self.lecture else []) + _played_in(self.history)
        return [each for each in self._played_before if each.is_work or not latest] + latest

    @property
    def played_work(self) -> list[Scene]:
        return [each.scene for each in self.played if each.is_work]

    def _keep_played(self) -> None:
        """Adds the played scenes at the end of the kept document, as one undo step."""
        kept = self.kept_document
        document = scenes.appended(self._kept.revision.document, *(each.scene for each in self.played))
        self._kept.commit(document, tr("Keep played scenes"), kept.open_scene, len(kept.scenes))
        self._played_before = []
        if self.presenting:
            self._begin(kept.open_scene)
        else:
            self._note_prepared()
            self._enter(len(kept.scenes))
