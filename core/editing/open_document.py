"""The open document: what is kept, what was only played in a presentation, and whether any of it is unsaved."""

from dataclasses import replace

from core.document.conceal import unanswered
from core.document.scene import Document, Scene
from core.editing import scenes
from core.editing.history import Checkpoint, History
from core.editing.play import Play, Played


class OpenDocument:
    presenting = False

    def open(self, document: Document, unsaved: bool = False, has_file: bool = False) -> None:
        self._kept = History(document)
        self._saved = None if unsaved else self.checkpoint
        self._has_file = has_file
        self._played_before: list[Played] = []
        self._begin(document.open_scene)

    def _begin(self, index: int) -> None:
        """A presentation plays on a scratch copy."""
        self.history = Play(self._kept.revision.document) if self.presenting else self._kept
        self.prepared: dict[int, Scene] = {}
        """Each scene as it was when last opened, added, saved or taken into a presentation."""
        self._note_prepared()
        self._enter(index)

    def _note_prepared(self) -> None:
        self.prepared |= {s.id: unanswered(s) for s in self.document.scenes if s.id not in self.prepared}

    def _enter(self, index: int) -> None:
        self.scene_index = index

    @property
    def document(self) -> Document:
        return self.history.revision.document

    @property
    def scene(self) -> Scene:
        """The committed scene, to edit from. To show anything, use `analysis`."""
        return self.document.scenes[self.scene_index]

    @property
    def kept_document(self) -> Document:
        """What Save writes: neither the play in a presentation nor a reveal is part of it."""
        kept = self._kept.revision.document
        kept = replace(kept, issued=kept.issued and replace(kept.issued, worked_in=True))
        return kept.with_scenes(map(unanswered, kept.scenes), self._kept_index)

    def take_answers(self, answered: Document) -> None:
        """They are kept even from a presentation, and no undo takes them back."""
        for history in (self._kept, self.history):
            history.amend(history.revision.document.with_answers_of(answered))

    @property
    def _kept_index(self) -> int:
        """The open scene or, from one that was added in play, the prepared one before it."""
        places = {scene.id: index for index, scene in enumerate(self._kept.revision.document.scenes)}
        return next((places[s.id] for s in self.document.scenes[self.scene_index :: -1] if s.id in places), 0)

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self._kept.revision, self._kept.revision.document)

    def changed_since(self, checkpoint: Checkpoint, looks_count: bool = True) -> bool:
        step = self._kept.revision
        answered = checkpoint.document.answers != step.document.answers
        return checkpoint.revision is not step or answered or (looks_count and checkpoint.looks_differ(step.document))

    @property
    def unsaved(self) -> bool:
        """Looking round an example, a lesson or a table is not work. Staging the scenes of one's own file is."""
        return self._saved is None or self.changed_since(self._saved, self._has_file)

    @property
    def holds_work(self) -> bool:
        """Whether closing the document now would lose anything that matters."""
        return self.unsaved or bool(self.played_work)

    def mark_saved(self, written: Checkpoint | None = None) -> None:
        """`written` is the state that went into the file, if there has been time to change it since."""
        self._saved, self._has_file = written or self.checkpoint, True
        if not self.presenting:
            self.prepared.clear()
            self._note_prepared()

    def present(self, presenting: bool) -> None:
        index, self._played_before = self._kept_index, self.played
        self.presenting = presenting
        self._begin(index)

    @property
    def played(self) -> list[Played]:
        """What the latest play changed, and the work of any before it."""
        latest = self.history.played if isinstance(self.history, Play) else []
        return [each for each in self._played_before if each.is_work or not latest] + latest

    @property
    def played_work(self) -> list[Scene]:
        return [each.scene for each in self.played if each.is_work]

    def _keep_played(self) -> None:
        """Adds the played scenes at the end of the kept document, as one undo step."""
        kept = self.kept_document
        document = scenes.appended(self._kept.revision.document, *(each.scene for each in self.played))
        self._kept.commit(document, "Keep played scenes", kept.open_scene, len(kept.scenes))
        self._played_before = []
        if self.presenting:
            self._begin(kept.open_scene)
        else:
            self._note_prepared()
            self._enter(len(kept.scenes))
