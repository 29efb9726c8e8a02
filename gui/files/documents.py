"""New, Open, Save and the examples. Nothing here drops unsaved work without asking."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QWidget

from core.base.bidi import isolated
from core.base.language import current_language, tr, trc, trn
from core.base.limits import RefusedError
from core.base.progress import Progress
from core.document.origin import Imported
from core.document.records import with_hand_outs
from core.document.scene import Document, Scene, scene_name
from core.editing import scenes
from core.editing.edits import with_topic_for_groups
from core.library.example_list import Example
from core.library.translation import load_translated
from core.saving import SUFFIX, is_document
from core.saving.file_state import FileState, fingerprint_of, read_home
from core.saving.hand_outs import add_hand_outs, with_saved_hand_outs
from core.saving.in_use import retry_while_locked
from core.saving.loader import load_document
from core.saving.writer import save_document
from core.tables.loading.skipped import SkippedRows
from core.tables.parsing.notes import reading_notes
from core.tables.structure.data_rows import Skipped
from gui.base.preferences import preferences
from gui.files.importing import import_file
from gui.files.recovery import Recovery, abandoned_copies, home_note
from gui.files.waiting import refusals_shown, wait_for
from gui.session.edit_switch import EditSwitch
from gui.session.session import Session
from gui.widgets import dialogs

_MOST_RECENT = 8


class _Answer(Enum):
    ADD = auto()
    SAVE = auto()
    SAVE_WITH_PLAY = auto()
    ON_ITS_OWN = auto()
    DROP = auto()
    ELSEWHERE = auto()
    REPLACE = auto()
    RECOVER = auto()


def recent_files() -> list[Path]:
    with suppress(ValueError, TypeError):
        return [Path(name) for name in json.loads(str(preferences().value("recent", "[]")))]
    return []


def _remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    preferences().setValue("recent", json.dumps(list(map(str, paths))[:_MOST_RECENT]))


def _recovery_question(document: Document, home: FileState, stopped_at: float) -> str:
    when = QDateTime.fromSecsSinceEpoch(int(stopped_at))
    # Translators: This is a date format. d is the day, dd the day in two digits, and MMM the month's short name.
    date_format = trc("date format", "dd MMM")
    return trn(
        "Regression Lab stopped on {date} at {time} with unsaved work: “{name}”, {count} point.",
        "Regression Lab stopped on {date} at {time} with unsaved work: “{name}”, {count} points.",
        sum(len(scene.points) for scene in document.scenes),
        date=QLocale(current_language()).toString(when, date_format),
        time=when.toString("HH:mm"),
        name=(home.path.name if home.path else document.scenes[0].name)[:60],
    )


class Documents:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session
        self.home = FileState("")
        self.recovery = Recovery(session, lambda: self.home, window)

    @property
    def title(self) -> str:
        return self.home.title or tr("Untitled")

    @property
    def skipped(self) -> Sequence[Skipped]:
        """The lines of the open scene's file that are not points, with its x and y as they are now."""
        data = self._session.scene.data
        if not isinstance(data.table.origin, Imported):
            return ()
        return SkippedRows(data)

    def _show(self, document: Document, home: FileState, unsaved: bool = False) -> None:
        self.home = home
        self._session.open(document, unsaved, has_file=home.path is not None)

    def confirm_close(self) -> bool:
        """Says whether the open document may be closed, after asking the user about any unsaved work."""
        return not self._session.holds_work or self._settles_work(self._ask_about_work())

    def _ask_about_work(self) -> _Answer | None:
        session = self._session
        question = tr("Save the changes to “{title}”?", title=self.title)
        answers = [(_Answer.SAVE, tr("Save"))]
        if session.played_work:
            question += "\n\n" + tr(
                "The points or tables that you added while presenting are not yet among its scenes."
            )
            answers = [(_Answer.SAVE_WITH_PLAY, tr("Save with played scenes"))]
            if session.unsaved:
                answers.append((_Answer.SAVE, tr("Save without them")))
        return dialogs.ask(self._window, question, [*answers, (_Answer.DROP, tr("Don't save"))])

    def _settles_work(self, answer: _Answer | None) -> bool:
        if answer is None or (answer is _Answer.SAVE_WITH_PLAY and not self._session.keep_played()):
            return False
        return answer is _Answer.DROP or self.save()

    def new(self) -> None:
        if self.confirm_close():
            self._show(Document.of(Scene(name=scene_name(1))), FileState(""))

    def choose_and_open(self, preview: bool = False) -> None:
        if path := dialogs.file_to_open(self._window):
            self.open(path, preview)

    def open(self, path: Path, preview: bool = False) -> None:
        with refusals_shown(self._window, tr("{file} was not opened.", file=isolated(path.name))):
            if is_document(path):
                loaded, may_save = self._load(path), self._session.holds_work
                if self.confirm_close():
                    outdated = may_save and loaded[1].would_lose_changes(path)
                    self._show(*(self._load(path) if outdated else loaded))
                    _remember(path)
                return
            imported = import_file(self._window, self._session, path, preview)
            scene, answer = with_topic_for_groups(imported.scene), self._ask_where(path)
            if answer is _Answer.ADD:
                if not self.add_scenes([scene], path.stem):
                    return
                self.home = replace(self.home, added_from=(*self.home.added_from, path.absolute()))
            elif answer and self.confirm_close():
                self._show(Document.of(scene), FileState(path.stem, imported_from=path.absolute()))
            else:
                return
            self.announce_skipped(imported.skipped)
            _remember(path)

    def _ask_where(self, table: Path) -> _Answer | None:
        """Asks whether a table joins the open document or takes its place, if there is anything to join."""
        if not self._session.holds_work and (self.home.path or self.home.imported_from) in (None, table.absolute()):
            return _Answer.ON_ITS_OWN
        question = tr(
            "Add {file} to “{title}” as a new scene, or open it on its own?",
            file=isolated(table.name),
            title=isolated(self.title),
        )
        answers = (_Answer.ADD, tr("Add as a scene")), (_Answer.ON_ITS_OWN, tr("Open on its own"))
        return dialogs.ask(self._window, question, answers)

    def _load(self, path: Path) -> tuple[Document, FileState]:
        def load(progress: Progress) -> tuple[Document, FileState]:
            fingerprint = fingerprint_of(path)  # It is taken first, so that saving notices a change in between.
            document = load_document(path, progress)
            document.scenes[document.open_scene].points  # noqa: B018  (derived here, off the main thread)
            return document, FileState(path.stem, path.absolute(), fingerprint)

        return wait_for(self._window, tr("Opening…"), load)

    def announce_skipped(self, skipped: Sequence[Skipped]) -> None:
        """Tells the user what was skipped or dropped in reading the table that is now on show."""
        notes = reading_notes(self._session.scene.data)
        if skipped:
            notes.insert(
                0,
                trn(
                    "Skipped {count} row. The button at the bottom lists why.",
                    "Skipped {count} rows. The button at the bottom lists why.",
                    len(skipped),
                ),
            )
        if notes:
            self._session.notice.emit(" ".join(notes))

    def open_lesson(self, path: Path, title: str) -> None:
        """Opens a shipped lesson for working through."""
        if self.replace_with(load_translated(path), title):
            EditSwitch.of(self._session).turn_off_for_this_document()

    def replace_with(self, document: Document, title: str) -> bool:
        """Opens a document that has no file. Returns False if the user would rather keep what is open."""
        if may := self.confirm_close():
            self._show(document, FileState(title))
        return may

    def add_example(self, example: Example) -> None:
        self.add_scenes(example.scenes(), example.name)

    def add_scenes(self, new: Sequence[Scene], title: str, unsaved: bool = False) -> bool:
        """Adds the scenes, or opens them alone if the document holds no work of the user's.

        Returns False if refused.
        """
        session = self._session
        if not (session.holds_work or self.home.path or self.home.imported_from or session.presenting):
            self._show(Document.of(*new), FileState(title), unsaved=unsaved)
            return True
        index = session.scene_index + 1
        if added := session.edit_document(
            tr("Add scene"), lambda document: scenes.inserted(document, index, *new), index
        ):
            session.notice.emit(
                tr(
                    "Added as scene {new}. What you had is still in scene {old}: press Page Up.",
                    new=index + 1,
                    old=index,
                )
            )
        return added

    def save(self) -> bool:
        return self._write(self.home.path) if self.home.path else self.save_as()

    def save_as(self) -> bool:
        path = dialogs.file_to_write(self._window, tr("Save"), self.title, SUFFIX)
        return path is not None and self._write(path)

    def _write(self, path: Path) -> bool:
        session = self._session
        if is_changed := self.home.would_lose_changes(path):
            question = tr(
                "Another window or program has changed {file} since it was opened or saved here. "
                "Replacing it loses those changes.",
                file=path.name,
            )
            answers = (_Answer.ELSEWHERE, tr("Save under another name…")), (_Answer.REPLACE, tr("Replace it"))
            if (answer := dialogs.ask(self._window, question, answers)) is not _Answer.REPLACE:
                return answer is _Answer.ELSEWHERE and self.save_as()
        with refusals_shown(self._window, tr("The document was not saved.")):
            if is_changed or path.absolute() != self.home.path:
                session.take_answers(self.with_all_hand_outs(session.document, path))
            written = session.checkpoint
            fingerprint = wait_for(self._window, tr("Saving…"), partial(save_document, session.kept_document, path))
            self.home = replace(self.home, title=path.stem, path=path.absolute(), fingerprint=fingerprint)
            session.mark_saved(written)
            if session.presenting or session.played_work:
                session.notice.emit(
                    tr("Saved as prepared. After presenting, Teach > Keep played scenes adds your play.")
                )
            _remember(path)
            return True
        return False

    def with_all_hand_outs(self, document: Document, target: Path | None = None) -> Document:
        """Adds the hand-outs that another window or the command line has recorded in the document's file."""
        return wait_for(
            self._window, tr("Checking the file…"), lambda _: with_saved_hand_outs(document, self.home, target)
        )

    def record_hand_outs(self, master: Document) -> None:
        """Takes that master's hand-outs, and writes them to the file of the open document, which is otherwise saved.

        If writing is refused, they stay in the window as unsaved work.
        """
        session = self._session
        session.take_answers(with_hand_outs(session.document, master.hand_outs))
        written, record = session.checkpoint, partial(add_hand_outs, session.kept_document, self.home)
        fingerprint = wait_for(self._window, tr("Recording the hand-out…"), record)
        self.home = replace(self.home, fingerprint=fingerprint or self.home.fingerprint)
        session.mark_saved(written)

    def offer_recovery(self) -> None:
        for copy in abandoned_copies():
            home = read_home(home_note(copy)) or FileState(tr("Recovered work"))
            if self._session.unsaved and (home.path or self.home.path):
                # Work that has a file of its own is not mixed with other work.
                self._session.notice.emit(tr("There is more unsaved work. Start Regression Lab again to recover it."))
                continue
            with (
                refusals_shown(
                    self._window, tr("Unsaved work could not be read. It is kept in {folder}.", folder=copy.parent)
                ),
                suppress(OSError),
            ):
                try:
                    document = load_document(copy)
                except RefusedError:
                    copy.rename(copy.with_suffix(".unreadable"))
                    raise
                question = _recovery_question(document, home, copy.stat().st_mtime)
                answers = (_Answer.RECOVER, tr("Recover it")), (_Answer.DROP, tr("Discard it"))
                answer = dialogs.ask(self._window, question, answers, tr("Ask next time"))
                if answer is _Answer.DROP:
                    retry_while_locked(copy.unlink)
                elif answer:
                    self._recover(document, home, copy)

    def _recover(self, document: Document, home: FileState, copy: Path) -> None:
        """Opens recovered work. The work of a second crashed window joins that of the first as further scenes."""
        session = self._session
        if not session.unsaved:
            self._show(document, home, unsaved=True)
        else:
            end = len(session.document.scenes)
            if not session.edit_document(tr("Recover"), lambda open_: scenes.appended(open_, *document.scenes), end):
                return
            session.take_answers(with_hand_outs(session.document, document.hand_outs))
        if self.recovery.copy_now():
            retry_while_locked(copy.unlink)
