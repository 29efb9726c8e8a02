"""Marking from the window, and what follows from it: the gradebook, feedback and the projector."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QVBoxLayout, QWidget

from core.base.bidi import isolated
from core.base.language import tr, trc, trn
from core.base.limits import RefusedError
from core.base.progress import CancelledError, Progress, part_of
from core.document.scene import Document
from core.saving.atomic import write_atomically
from core.worksheets.alterations import alterations_in
from core.worksheets.class_view import class_lines, spreads
from core.worksheets.decisions import MarksFile, master_digest
from core.worksheets.gradebook import gradebook
from core.worksheets.hand_outs import HandOuts
from core.worksheets.marking import files_beside, mark_folder
from core.worksheets.marks import ClassMarks
from gui.base.preferences import preferences
from gui.base.theme import theme
from gui.files.documents import Documents
from gui.files.waiting import progress_shown, refusals_shown, wait_for
from gui.printing.feedback import write_feedback
from gui.printing.pages import usual_paper
from gui.session.session import Session
from gui.widgets import dialogs
from gui.widgets.layout import button, fill, row
from gui.widgets.text import Label
from gui.widgets.wrapping import fit_to_words
from gui.worksheets.marking.dialog import MarksDialog
from gui.worksheets.marking.projector import Page, Projector
from gui.worksheets.marking.review import Review


class FeedbackDialog(QDialog):
    def __init__(self, parent: QWidget, folder: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Feedback"))
        self.folder, self._where = folder, QLineEdit(str(folder), readOnly=True)
        self._where.setAccessibleName(tr("Folder"))
        self.with_key = QCheckBox(tr("Include the right answers"))
        about = Label(tr("Each marked student gets a PDF with their answers, points and comments."), wrap=True)
        where = row(Label(tr("Folder")), (self._where, 1), button(tr("Change…"), self._choose_folder))
        fill(
            QVBoxLayout(self),
            (about, where, self.with_key, dialogs.ok_or_cancel(self, trc("files", "Write"))),
            10,
            (14, 12),
        )
        self.setMinimumWidth(theme().px(480))
        fit_to_words(self, self.sizeHint().width())

    def _choose_folder(self) -> None:
        self.folder = dialogs.folder_to_use(self, tr("Folder for the feedback")) or self.folder
        self._where.setText(str(self.folder))


def _confirm_unfinished(parent: QWidget, marks: ClassMarks, go_on: str) -> None:
    """Raises CancelledError unless the marking is finished, or the instructor wants to go on all the same."""
    if lines := marks.unfinished:
        question = "\n".join([tr("The marking is not finished, so some totals are not final."), "", *lines])
        if not dialogs.ask(parent, question, [(True, go_on)], tr("Go back")):
            raise CancelledError


def _pages(marks: ClassMarks, progress: Progress) -> list[Page]:
    return [*spreads(marks, part_of(progress, 0.0, 0.3)), *class_lines(marks, part_of(progress, 0.3, 1.0))]


class Marking:
    """The marking of one folder or zip, for as long as its dialog is open."""

    def __init__(self, window: QWidget, master: Document, documents: Documents, source: Path) -> None:
        self._window, self._master, self._documents, self._source = window, master, documents, source
        self.classes: Sequence[str] = HandOuts(master).classes
        self.class_name: str | None = None
        self._remembered_as = f"marks/{master_digest(master)}"
        self._late: list[Path] = []
        file = self._marks_file()
        self._review = Review(self._marked(window, file, None), file, self._file_of_saved_master)

    def _marks_file(self) -> MarksFile | None:
        """Returns the file beside the master. If the master has moved without it, it offers to bring it along."""
        if not (path := self._documents.home.path):
            return None
        file, last = MarksFile.beside(self._master, path), Path(str(preferences().value(self._remembered_as, "")))
        if not file.path.exists() and last.is_file():
            question = tr(
                "You have marked this worksheet before, and those marks are in {file}. Copy them here?", file=last
            )
            answer = dialogs.ask(
                self._window, question, [(True, tr("Copy the marks")), (False, tr("Start without them"))]
            )
            if answer is None:
                raise CancelledError
            if answer:
                file.write(MarksFile(last, master_digest(self._master)).read())
        preferences().setValue(self._remembered_as, str(file.path))
        return file

    def _file_of_saved_master(self) -> MarksFile:
        question = tr("Your marks are kept in a file beside the master. Save the master first?")
        if dialogs.ask(self._dialog, question, [(True, tr("Save"))]) and self._documents.save_as():
            assert self._documents.home.path is not None
            file = MarksFile.beside(self._master, self._documents.home.path)
            preferences().setValue(self._remembered_as, str(file.path))
            return file
        raise RefusedError(tr("This cannot be kept until the master is saved."))

    def _offer_late_files(self, parent: QWidget) -> None:
        beside = wait_for(parent, tr("Looking for late files…"), lambda _: files_beside(self._master, self._source))
        if not (new := [each for each in beside if each not in self._late]):
            return
        question = trn(
            "{file} lies beside the zip. Mark it too?",
            "{count} answered files lie beside the zip, such as {file}. Mark them too?",
            len(new),
            file=isolated(new[0].name),
        )
        if dialogs.ask(parent, question, [(True, trc("verb: to grade", "Mark all"))], tr("Not now")):
            self._late = beside

    def _marked(self, parent: QWidget, file: MarksFile | None, class_name: str | None) -> ClassMarks:
        own = [path for path in (self._documents.home.path, file.path if file else None) if path]
        self._offer_late_files(parent)
        work = partial(mark_folder, self._master, self._source, own, class_name=class_name, late=self._late)
        return wait_for(parent, tr("Marking…"), work)

    def run(self) -> None:
        self._dialog = MarksDialog(self._window, self._review, self)
        self._review.setParent(self._dialog)
        dialogs.run(self._dialog)
        self._review.stop()
        # The marks are closed first, so that leaving the projector cannot put names on the screen.
        if self._dialog.wants_projector:
            marks = self._review.marks
            if pages := wait_for(self._window, tr("Gathering the answers…"), partial(_pages, marks)):
                dialogs.run(Projector(self._window, pages))

    def mark_again(self, parent: QWidget, class_name: str | None) -> None:
        with refusals_shown(parent, tr("Nothing was marked again.")):
            self._review.show(self._marked(parent, self._review.file, class_name))
            self.class_name = class_name

    @property
    def _title(self) -> str:
        return " ".join(filter(None, (self._documents.title, self.class_name)))

    def save_gradebook(self, parent: QWidget) -> None:
        with refusals_shown(parent, tr("The marks were not saved.")):
            _confirm_unfinished(parent, marks := self._review.marks, tr("Save anyway"))
            stem = trc("name of a file", "{title} marks", title=self._title)
            if path := dialogs.file_to_write(parent, tr("Save the marks"), stem, ".csv"):
                compare = partial(alterations_in, marks.counted)
                alterations = self._review.alterations or wait_for(parent, tr("Looking for changed data…"), compare)
                write_atomically(path, [gradebook(marks, alterations).encode("utf-8-sig", "replace")])

    def write_feedback(self, parent: QWidget) -> None:
        marks, home = self._review.marks, self._documents.home
        with refusals_shown(parent, tr("Not all the feedback was written.")):
            _confirm_unfinished(parent, marks, tr("Write anyway"))
            beside = home.path.parent if home.path else Path(dialogs.usual_folder())
            usual = beside / trc("name of a folder", "{title} feedback", title=home.title)
            if not dialogs.run(asked := FeedbackDialog(parent, usual)):
                return
            folder, with_key = asked.folder, asked.with_key.isChecked()
            paper = preferences().value("paper") or usual_paper(QLocale.system())
            try:
                with progress_shown(parent, tr("Writing the feedback…")) as progress:
                    paths = write_feedback(
                        marks, folder, "letter" if paper == "letter" else "a4", home.title, with_key, progress
                    )
            except CancelledError:
                dialogs.tell(
                    parent, tr("Stopped. Some files are missing or old: write the feedback again before you share it.")
                )
                return
            done = trn("Wrote {count} file to {folder}.", "Wrote {count} files to {folder}.", len(paths), folder=folder)
            dialogs.tell(parent, done, warning=False)


def mark(window: QWidget, session: Session, documents: Documents) -> None:
    question = tr("Are the students' files in a folder, or in a zip from the course site?")
    if not (kind := dialogs.ask(window, question, [("folder", tr("A folder…")), ("zip", tr("A zip…"))])):
        return
    if kind == "zip":
        source = dialogs.file_to_open(window, tr("Zip of students' files"), tr("Zip files") + " (*.zip)")
    else:
        source = dialogs.folder_to_use(window, tr("Folder of students' files"))
    if source:
        with refusals_shown(window, tr("Nothing was marked.")):
            Marking(window, documents.with_all_hand_outs(session.kept_document), documents, source).run()
