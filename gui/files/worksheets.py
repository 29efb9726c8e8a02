"""Handing out, trying, marking and handing in, from the window."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QWidget

from core.base.progress import CancelledError
from core.document.scene import Document
from core.editing.questions import with_figure, with_practice
from core.saving.atomic import write_atomically
from core.worksheets.copies import COMMON, Worksheet
from core.worksheets.handing_out import hand_out, key_cells
from core.worksheets.marking import gradebook, mark_folder
from gui.files.documents import Documents
from gui.files.exporting import Exporter
from gui.files.lab_report import export_lab_report
from gui.files.marks_dialog import MarksDialog
from gui.files.waiting import progress_shown, refusals_shown, wait_for
from gui.files.worksheet_dialogs import HandOutDialog, ask_about_report
from gui.session.session import Session
from gui.widgets import dialogs

_ATTACHED_WIDTH = 1600


def _png(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image.scaledToWidth(_ATTACHED_WIDTH, Qt.TransformationMode.SmoothTransformation))
    return bytes(buffer.data().data())


class Worksheets:
    def __init__(self, window: QWidget, session: Session, documents: Documents, exporter: Exporter) -> None:
        self._window, self._session, self._documents, self._exporter = window, session, documents, exporter
        self._way_back: tuple[object, Callable[[], None]] | None = None
        """The home of a trial copy, and how to reopen its master."""

    def _saved_master(self, why: str) -> Worksheet | None:
        """Checked first, so that a fault is told before any question is asked."""
        sheet = Worksheet(self._session.kept_document)
        wait_for(self._window, "Checking the questions…", lambda _: key_cells(sheet, COMMON))
        if self._session.unsaved and not (
            dialogs.ask(self._window, f"Save the master first? {why}", [(True, "Save")]) and self._documents.save()
        ):
            return None
        return Worksheet(self._session.kept_document, self._documents.title)

    def hand_out(self) -> None:
        with refusals_shown(self._window, "The worksheet was not handed out."):
            if not (sheet := self._saved_master("Marking will need it exactly as it is now.")):
                return
            home = self._documents.home.path
            folder = (home.parent if home else Path(dialogs.usual_folder())) / f"{sheet.title} for students"
            if not dialogs.run(asked := HandOutDialog(self._window, folder, sheet.practice)):
                return
            try:
                done = wait_for(self._window, "Handing out…", partial(hand_out, sheet, asked.names, asked.folder))
            except CancelledError:
                self._session.notice.emit("Stopped. Some files may be missing: hand out again before you share them.")
                raise
            dialogs.tell(self._window, done.summary, warning=False)

    def mark(self) -> None:
        if not (folder := dialogs.folder_to_use(self._window, "Folder of students' files")):
            return
        with refusals_shown(self._window, "Nothing was marked."):
            sheet, master = Worksheet(self._session.kept_document), self._documents.home.path
            marks = wait_for(self._window, "Marking…", partial(mark_folder, sheet, folder, master))

            def save(parent: QWidget) -> None:
                if path := dialogs.file_to_write(parent, "Save the marks", f"{self._documents.title} marks", ".csv"):
                    with refusals_shown(parent, "The marks were not saved."):
                        write_atomically(path, [gradebook(marks).encode("utf-8-sig", "replace")])

            dialogs.run(MarksDialog(self._window, marks, folder, save))

    def try_out(self) -> None:
        documents = self._documents
        with refusals_shown(self._window, "The worksheet cannot be tried yet."):
            if not self._saved_master("A student's copy will take its place in this window."):
                return
            master, home = self._session.kept_document, documents.home
            trial = Worksheet(with_practice(master, True), home.title)
            copy = wait_for(self._window, "Making a copy…", partial(trial.copy_for, COMMON))
            if documents.replace_with(copy, f"{home.title} (trial)"):
                back = partial(documents.open, home.path) if home.path else partial(self._reopen, master, home.title)
                self._way_back = documents.home, back
                self._session.notice.emit("This is what a student gets, but with Check switched on for you.")

    def _reopen(self, master: Document, title: str) -> None:
        self._documents.replace_with(master, title)

    @property
    def is_trying(self) -> bool:
        return self._way_back is not None and self._way_back[0] is self._documents.home

    def back_to_master(self) -> None:
        if self._way_back:
            self._way_back[1]()

    def attach_figure(self, key: str) -> None:
        with refusals_shown(self._window, "The figure was not attached."):
            image = self._exporter.finished_figure()
            png = wait_for(self._window, "Attaching the figure…", lambda _: _png(image))
            self._session.take_answers(with_figure(self._session.document, key, png))

    def lab_report(self) -> None:
        session, issued = self._session, self._session.document.issued
        if not (asked := ask_about_report(self._window, session.document.student, bool(issued and not issued.common))):
            return
        name, paper = asked
        session.take_answers(replace(session.document, student=name))

        def write(path: Path) -> None:
            with progress_shown(self._window, "Writing the report…") as progress:
                export_lab_report(session.document, path, paper, self._documents.title, progress)

        self._exporter.to_file("Lab report", "report", ".pdf", write)
