"""The Worksheet menu."""

from PySide6.QtWidgets import QWidget

from core.editing.questions import with_practice
from gui.files.documents import Documents
from gui.files.exporting import Exporter
from gui.files.worksheets import Worksheets
from gui.panels.worksheet.panel import QuestionsPanel
from gui.session.session import Session
from gui.shell import manual
from gui.widgets.actions import Command, Entry, Menu


def worksheet_menu(window: QWidget, session: Session, documents: Documents, exporter: Exporter) -> Menu:
    files = Worksheets(window, session, documents, exporter)

    def add_question() -> None:
        """The panel is built from these commands, and so after them."""
        if panel := window.findChild(QuestionsPanel):
            panel.add_question()

    def authoring() -> bool:
        return not (session.presenting or session.document.issued)

    def has_questions() -> bool:
        return authoring() and any(scene.questions for scene in session.document.scenes)

    def is_practice() -> bool:
        return bool(session.document.master and session.document.master.practice)

    def toggle_practice() -> None:
        session.edit_document("Change practice", lambda d: with_practice(d, not is_practice()), session.scene_index)

    def is_trying() -> bool:
        return session.document.issued is not None and files.is_trying

    session.wants_figure.connect(files.attach_figure)
    entries: list[Entry] = [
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
        Command("&Hand out…", files.hand_out, enabled=has_questions, name="hand_out"),
        Command("&Mark a folder…", files.mark, enabled=has_questions, name="mark"),
        None,
        Command("Lab &report…", files.lab_report, name="lab_report"),
        None,
        Command("How worksheets work", lambda: manual.show_page(window, "worksheets.md")),
    ]
    return Menu("&Worksheet", entries)
