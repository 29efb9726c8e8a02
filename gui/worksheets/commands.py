"""Handing out, trying and handing in, from the window."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QWidget

from core.base.language import tr, trc, trn
from core.base.limits import RefusedError
from core.base.progress import CancelledError
from core.document.scene import Document
from core.editing.questions import for_colleague, with_figure, with_practice
from core.saving import SUFFIX
from core.saving.hand_outs import check_holds_no_record
from core.saving.writer import save_document
from core.worksheets.checking import Finding, check_questions
from core.worksheets.copies import COMMON, Worksheet
from core.worksheets.hand_outs import HandOuts
from core.worksheets.handing_out import Batch, Recipients, not_recorded
from core.worksheets.shipped import load_shipped_master
from gui.files.documents import Documents
from gui.files.exporting import Exporter
from gui.files.waiting import refusals_shown, wait_for
from gui.session.session import Session
from gui.widgets import dialogs
from gui.worksheets.dialogs import HandOutDialog

_ATTACHED_WIDTH = 1600
_MOST_FINDINGS = 6


def _png(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image.scaledToWidth(_ATTACHED_WIDTH, Qt.TransformationMode.SmoothTransformation))
    return bytes(buffer.data().data())


class _WayBack(NamedTuple):
    """How to get from a student's copy that was made in this window to its master."""

    home: object
    """The copy's home, which is another once the copy is saved or closed."""
    open_master: Callable[[], object]
    is_trial: bool
    """Whether the master's author is trying the copy, rather than a student practising."""


class Worksheets:
    def __init__(
        self,
        window: QWidget,
        session: Session,
        documents: Documents,
        exporter: Exporter,
        edit_question: Callable[[int], None],
    ) -> None:
        """`edit_question` opens the editor of the question with a number."""
        self._edit_question = edit_question
        self._window, self._session, self._documents, self._exporter = window, session, documents, exporter
        self._way_back: _WayBack | None = None

    def _ensure_saved(self, question: str) -> bool:
        """Asks to save a master that has unsaved changes. One whose file is read-only is saved under another name."""
        documents = self._documents
        if not self._session.unsaved:
            return True
        is_read_only = documents.home.path is not None and not os.access(documents.home.path, os.W_OK)
        save = documents.save_as if is_read_only else documents.save
        return bool(dialogs.ask(self._window, question, [(True, tr("Save"))])) and save()

    def _check_questions(self) -> None:
        sheet = Worksheet.of(self._session.kept_document)
        self._stop_at(wait_for(self._window, tr("Checking the questions…"), lambda _: check_questions(sheet)).faults)

    def _stop_at(self, findings: list[Finding], may_go_on: bool = False) -> None:
        """Lists what is wrong with the questions, if anything is, and offers to edit the first of them."""
        if not findings:
            return
        lines = [each.text for each in findings[:_MOST_FINDINGS]]
        if len(findings) > _MOST_FINDINGS:
            others = ", ".join(map(str, dict.fromkeys(each.number for each in findings[_MOST_FINDINGS:])))
            lines.append(tr("Also look at these questions: {numbers}.", numbers=others))
        # A hand-out that is remade from its record may have numbered its questions in another way.
        numbers = {each.key: number for number, (_, each) in enumerate(self._session.document.questions, 1)}
        if not (first := next((numbers[each.key] for each in findings if each.key in numbers), None)):
            raise RefusedError("\n\n".join(lines))
        edit, go_on = ("edit", tr("Edit question {number}", number=first)), ("proceed", tr("Hand out as it is"))
        answer = dialogs.ask(self._window, "\n\n".join(lines), [edit, go_on] if may_go_on else [edit])
        if answer == "edit":
            self._edit_question(first)
        if answer != "proceed":
            raise CancelledError

    def hand_out(self) -> None:
        session, documents = self._session, self._documents
        with refusals_shown(self._window, tr("The worksheet was not handed out.")):
            # A faulty question is reported before any dialog opens, unless the files may be remade from a record.
            if not any(each.students for each in session.document.hand_outs):
                self._check_questions()
            if not self._ensure_saved(tr("Save the master first? It keeps the record of what you hand out.")):
                return
            master, home = documents.with_all_hand_outs(session.kept_document), documents.home
            beside = home.path.parent if home.path else Path(dialogs.usual_folder())
            folder = beside / trc("name of a folder", "{title} for students", title=home.title)
            is_practice = bool(master.master and master.master.practice)
            asked = HandOutDialog(self._window, folder, is_practice, HandOuts(master))
            if not dialogs.run(asked):
                return
            folder, listed, class_name = asked.folder, asked.listed, asked.class_name
            recipients = wait_for(
                self._window, tr("Checking the record…"), lambda _: Recipients(master, home.title, listed, class_name)
            )
            new_version = self._wants_new_version(recipients)
            trial = wait_for(self._window, tr("Trying each student's copy…"), partial(recipients.tried, new_version))
            self._stop_at(trial.findings.faults)
            self._stop_at(trial.findings.doubts, may_go_on=True)
            batch = wait_for(self._window, tr("Checking the folder…"), partial(trial.batch, folder))
            self._send(batch, is_new=batch.master is not master)

    def _wants_new_version(self, recipients: Recipients) -> bool:
        if not (outdated := wait_for(self._window, tr("Checking the record…"), lambda _: recipients.outdated)):
            return False
        question = trn(
            "The master has changed since it issued {count} of these files. Remake it as it was issued, or give "
            "out the master as it is now?\n\nEither way, the files that are already out can still be marked.",
            "The master has changed since it issued {count} of these files. Remake them as they were issued, or give "
            "out the master as it is now?\n\nEither way, the files that are already out can still be marked.",
            len(outdated),
        )
        answer = dialogs.ask(
            self._window, question, [(False, tr("Remake as issued")), (True, tr("Give out the new version"))]
        )
        if answer is None:
            raise CancelledError
        return answer

    def _send(self, batch: Batch, is_new: bool) -> None:
        unrecorded = ""
        try:
            if is_new:
                self._documents.record_hand_outs(batch.master)
        except RefusedError as refusal:
            unrecorded = not_recorded(refusal)
        try:
            done = wait_for(self._window, tr("Handing out…"), batch.write)
        except CancelledError:
            self._session.notice.emit(tr("Stopped. Some files may be missing: hand out again before you share them."))
            raise
        if not unrecorded:
            dialogs.tell(self._window, done.summary, warning=False)
        elif dialogs.ask(
            self._window, f"{done.summary}\n\n{unrecorded}", [(True, tr("Save a copy with the record…"))], tr("OK")
        ):
            self._documents.save_as()

    def save_for_colleague(self) -> None:
        def write(path: Path) -> None:
            if (own := self._documents.home.path) and path.resolve() == own.resolve():
                raise RefusedError(tr("That is your own master. Choose another name."))
            wait_for(self._window, tr("Saving the copy…"), lambda _: check_holds_no_record(path))
            copy = for_colleague(self._session.kept_document)
            wait_for(self._window, tr("Saving the copy…"), partial(save_document, copy, path))

        self._exporter.to_file(
            tr("Copy for a colleague"), trc("end of a file's name", "for a colleague"), SUFFIX, write
        )

    def try_out(self) -> None:
        documents = self._documents
        with refusals_shown(self._window, tr("The worksheet cannot be tried yet.")):
            self._check_questions()
            if not self._ensure_saved(
                tr("Save the master first? A student's copy will take its place in this window.")
            ):
                return
            master, home = self._session.kept_document, documents.home
            back = (
                partial(documents.open, home.path) if home.path else partial(documents.replace_with, master, home.title)
            )
            title = trc("a worksheet that its author is trying", "{title} (trial)", title=home.title)
            if documents.replace_with(self._practice_copy(master, home.title), title):
                self._way_back = _WayBack(documents.home, back, is_trial=True)
                self._session.notice.emit(tr("This is what a student gets, but with Check switched on for you."))

    def practise(self, path: Path, title: str) -> None:
        """Opens a student's practice copy of a shipped master."""
        documents = self._documents
        with refusals_shown(self._window, tr("The worksheet was not opened.")):
            master = load_shipped_master(path)
            if documents.replace_with(self._practice_copy(master, title), title):
                self._way_back = _WayBack(
                    documents.home, partial(documents.replace_with, master, title), is_trial=False
                )

    def _practice_copy(self, master: Document, title: str) -> Document:
        sheet = Worksheet.of(with_practice(master, True), title)
        return wait_for(self._window, tr("Making a copy…"), partial(sheet.copy_for, COMMON, ""))

    @property
    def has_master(self) -> bool:
        """Says whether the open document is a student's copy whose master this window can open."""
        way = self._way_back
        return way is not None and way.home is self._documents.home and self._session.document.issued is not None

    @property
    def is_trying(self) -> bool:
        return self.has_master and self._way_back is not None and self._way_back.is_trial

    def back_to_master(self) -> None:
        if self._way_back:
            self._way_back.open_master()

    def attach_figure(self, key: str) -> None:
        with refusals_shown(self._window, tr("The figure was not attached.")):
            image = self._exporter.finished_figure()
            png = wait_for(self._window, tr("Attaching the figure…"), lambda _: _png(image))
            self._session.take_answers(with_figure(self._session.document, key, png))
