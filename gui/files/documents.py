"""New, Open, Save and the examples. Nothing here drops unsaved work without asking."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from core import scenes
from core.document import Document, Scene
from core.edits import with_fitting_topic
from core.limits import RefusedError
from core.numbers import counted
from core.saving.loader import is_document, load_document
from core.saving.writer import SUFFIX, save_document
from gui import dialogs
from gui.files.recovery import Recovery, abandoned_copies
from gui.files.waiting import refusals_shown, wait_for
from gui.preferences import preferences
from gui.session import Session

if TYPE_CHECKING:
    from core.tables import Imported, Skipped

_MOST_RECENT = 8


def recent_files() -> list[Path]:
    with suppress(ValueError, TypeError):
        return [Path(name) for name in json.loads(str(preferences().value("recent", "[]")))]
    return []


def _remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    preferences().setValue("recent", json.dumps(list(map(str, paths))[:_MOST_RECENT]))


class Documents:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session
        self.path: Path | None = None
        """Where Save writes. Never an imported table or a shipped lesson."""
        self.imported_from: Path | None = None
        self.title = "Untitled"
        self.skipped: Sequence[Skipped] = ()
        self.recovery = Recovery(session, window)

    def _show(self, document: Document, title: str, path: Path | None = None, unsaved: bool = False) -> None:
        self.path, self.imported_from, self.title, self.skipped = path, None, title, ()
        self._session.open(document, unsaved)

    def may_drop(self) -> bool:
        if not self._session.unsaved:
            return True
        answer = dialogs.ask(self._window, f"Save the changes to “{self.title}”?", ["Save", "Don't save"])
        return answer == "Don't save" or (answer == "Save" and self.save())

    def new(self) -> None:
        if self.may_drop():
            self._show(Document(), "Untitled")

    def choose_and_open(self, preview: bool = False) -> None:
        if path := dialogs.file_to_open(self._window):
            self.open(path, preview)

    def open(self, path: Path, preview: bool = False) -> None:
        with refusals_shown(self._window, f"{path.name} was not opened."):
            if is_document(path):
                document = wait_for(self._window, "Opening…", lambda _: load_document(path))
                saving_over_it = self.path == path.absolute() and self._session.unsaved
                if self.may_drop():
                    self._show(load_document(path) if saving_over_it else document, path.stem, path.absolute())
                    _remember(path)
                return
            imported = self._import(path, preview)
            if self.may_drop():
                self._show(Document.of(with_fitting_topic(imported.scene)), path.stem)
                self.imported_from = path.absolute()
                self.note_skipped(imported.skipped)
                _remember(path)

    def _import(self, path: Path, preview: bool) -> "Imported":
        # Imported late, like the rest of the reader: start-up does not need it.
        from core.tables import ReadOptions, read_table
        from gui.files.importing import import_table

        table = wait_for(self._window, "Reading the file…", lambda progress: read_table(path, ReadOptions(), progress))
        return import_table(self._window, self._session, table, lambda *how: read_table(path, *how), preview)

    def note_skipped(self, skipped: "Sequence[Skipped]") -> None:
        self.skipped = skipped
        if skipped:
            self._session.said.emit(f"Skipped {counted(len(skipped), 'row')}. The button at the bottom lists why.")

    def open_lesson(self, path: Path, title: str) -> None:
        if self.may_drop():
            self._show(load_document(path), title)

    def add_scenes(self, new: Sequence[Scene], title: str, unsaved: bool = False) -> None:
        """They replace a document that holds no work of the user's. Otherwise they join it."""
        session = self._session
        if not (session.unsaved or self.path or self.imported_from or session.presenting):
            self._show(Document.of(*new), title, unsaved=unsaved)
            return
        index = session.scene_index + 1
        if session.edit_document("Add scene", lambda document: scenes.inserted(document, index, *new), index):
            session.said.emit(f"Added as scene {index + 1}. What you had is still in scene {index}: press Page Up.")

    def save(self) -> bool:
        return self._write(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        path = dialogs.file_to_write(self._window, "Save", self.title, SUFFIX)
        return path is not None and self._write(path)

    def _write(self, path: Path) -> bool:
        with refusals_shown(self._window, "The document was not saved."):
            save_document(self._session.kept_document, path)
            self.path, self.title = path, path.stem
            self._session.mark_saved()
            if self._session.presenting:
                self._session.said.emit("Saved as prepared. What you change while presenting is not kept.")
            _remember(path)
            return True
        return False

    def offer_recovery(self) -> None:
        for copy in abandoned_copies():
            with (
                refusals_shown(self._window, f"Unsaved work could not be read. It is kept in {copy.parent}."),
                suppress(OSError),
            ):
                try:
                    document = load_document(copy)
                except RefusedError:
                    copy.rename(copy.with_suffix(".unreadable"))
                    raise
                when = datetime.fromtimestamp(copy.stat().st_mtime).strftime("%d %b at %H:%M")
                points = counted(sum(len(scene.points) for scene in document.scenes), "point")
                question = (
                    f"Regression Lab stopped on {when} with unsaved work: “{document.scenes[0].name[:60]}”, {points}."
                )
                answer = dialogs.ask(self._window, question, ["Recover it", "Discard it"], "Ask next time")
                if answer == "Discard it":
                    copy.unlink()
                elif answer:
                    self._recover(document, copy)

    def _recover(self, document: Document, copy: Path) -> None:
        """The work of a second crashed window joins that of the first as further scenes."""
        session = self._session
        if not session.unsaved:
            self._show(document, "Recovered work", unsaved=True)
        else:
            end = len(session.document.scenes)
            if not session.edit_document("Recover", lambda open_: scenes.inserted(open_, end, *document.scenes), end):
                return
        if self.recovery.copy_now():
            copy.unlink()
