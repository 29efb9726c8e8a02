"""The Worksheet menu."""

from PySide6.QtWidgets import QWidget

from core.editing.issued import back_to_issued, differs_from_issued
from core.editing.questions import with_practice
from gui.files.documents import Documents
from gui.files.exporting import Exporter
from gui.panels import manual
from gui.session.session import Session
from gui.widgets.actions import Command, Menu, MenuEntry
from gui.worksheets.commands import Worksheets
from gui.worksheets.marking.commands import mark
from gui.worksheets.panel import QuestionsPanel


def worksheet_menu(window: QWidget, session: Session, documents: Documents, exporter: Exporter) -> Menu:
    def edit_question(number: int) -> None:
        if panel := window.findChild(QuestionsPanel):
            panel.edit_question(number)

    files = Worksheets(window, session, documents, exporter, edit_question)

    def add_question() -> None:
        """Finds the panel only now, because it is built from these commands and so after them."""
        if panel := window.findChild(QuestionsPanel):
            panel.add_question()

    def authoring() -> bool:
        return not (session.presenting or session.document.issued)

    def has_questions() -> bool:
        return authoring() and any(scene.questions for scene in session.document.scenes)

    def is_master() -> bool:
        """Says whether the document is a master. One with no questions left can still mark and remake its hand-outs."""
        return has_questions() or (authoring() and bool(session.document.hand_outs))

    def is_practice() -> bool:
        return bool(session.document.master and session.document.master.practice)

    def toggle_practice() -> None:
        session.edit_document("Change practice", lambda d: with_practice(d, not is_practice()), session.scene_index)

    def is_trying() -> bool:
        return session.document.issued is not None and files.is_trying

    session.wants_figure.connect(files.attach_figure)
    entries: list[MenuEntry] = [
        Command("&Add question", add_question, enabled=authoring, name="add_question"),
        Command("For &practice", toggle_practice, enabled=has_questions, checked=is_practice, name="practice"),
        Command("&Try as a student", files.try_out, enabled=has_questions, name="try_worksheet"),
        Command(
            "Back to the master",
            files.back_to_master,
            enabled=is_trying,
            name="back_to_master",
            listed=False,
        ),
        None,
        Command("&Hand out…", files.hand_out, enabled=is_master, name="hand_out"),
        Command("&Mark…", lambda: mark(window, session, documents), enabled=is_master, name="mark"),
        Command("Copy for a &colleague…", files.save_for_colleague, enabled=has_questions, name="for_colleague"),
        None,
        Command(
            "&Back to the data as issued",
            lambda: session.edit("Back to the data as issued", back_to_issued),
            enabled=lambda: differs_from_issued(session.scene),
            name="back_to_issued",
        ),
        Command("Lab &report…", exporter.lab_report, name="lab_report"),
        None,
        Command("How worksheets work", lambda: manual.show_page(window, "worksheets.md")),
    ]
    return Menu("&Worksheet", entries)
