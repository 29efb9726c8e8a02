"""The commands for worksheets: the author's in the Teach menu, and the student's."""

from PySide6.QtWidgets import QWidget

from core.base.language import tr, trc
from core.editing.issued import back_to_issued, differs_from_issued
from core.editing.questions import with_practice
from gui.files.documents import Documents
from gui.files.exporting import Exporter
from gui.panels import manual
from gui.session.edit_switch import EditSwitch
from gui.session.session import Session
from gui.widgets.actions import Command, MenuEntry
from gui.worksheets.commands import Worksheets
from gui.worksheets.marking.commands import mark
from gui.worksheets.panel import QuestionsPanel


def worksheets_of(window: QWidget, session: Session, documents: Documents, exporter: Exporter) -> Worksheets:
    def edit_question(number: int) -> None:
        if panel := window.findChild(QuestionsPanel):
            panel.edit_question(number)

    files = Worksheets(window, session, documents, exporter, edit_question)
    session.wants_figure.connect(files.attach_figure)
    return files


def edit_switch(session: Session, files: Worksheets) -> Command:
    """Makes the Edit switch. In a worksheet it goes between the master and a student's copy."""
    switch = EditSwitch.of(session)

    def toggle() -> None:
        if session.document.issued:
            files.back_to_master()
        elif session.document.questions:
            files.try_out()
        else:
            switch.turn(not switch.is_on)

    return Command(
        tr("&Edit the scenes"),
        toggle,
        enabled=lambda: not session.presenting and (files.has_master or not session.document.issued),
        checked=lambda: switch.is_on,
        name="edit_switch",
    )


def back_to_issued_command(session: Session) -> Command:
    return Command(
        tr("Bac&k to the data as issued"),
        lambda: session.edit(tr("Back to the data as issued"), back_to_issued),
        enabled=lambda: differs_from_issued(session.scene),
        name="back_to_issued",
        offered=lambda: session.document.issued,
    )


def next_question_command(window: QWidget, session: Session) -> Command:
    def go_on() -> None:
        if panel := window.findChild(QuestionsPanel):
            panel.go_to_unanswered()

    return Command(tr("Next question to answer"), go_on, "F8", offered=lambda: session.document.issued)


def setting_commands(window: QWidget, session: Session, documents: Documents, files: Worksheets) -> list[MenuEntry]:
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
        session.edit_document(tr("Change practice"), lambda d: with_practice(d, not is_practice()), session.scene_index)

    return [
        Command(tr("&Add question"), add_question, enabled=authoring, name="add_question"),
        Command(tr("For &practice"), toggle_practice, enabled=has_questions, checked=is_practice, name="practice"),
        Command(tr("&Try as a student"), files.try_out, enabled=has_questions, name="try_worksheet"),
        Command(
            tr("Back to the master"),
            files.back_to_master,
            enabled=lambda: files.is_trying,
            name="back_to_master",
            listed=False,
        ),
        Command(tr("&Hand out…"), files.hand_out, enabled=is_master, name="hand_out"),
        Command(
            trc("verb: to grade", "&Mark…"), lambda: mark(window, session, documents), enabled=is_master, name="mark"
        ),
        Command(tr("Copy for a &colleague…"), files.save_for_colleague, enabled=has_questions, name="for_colleague"),
        Command(tr("How worksheets work"), lambda: manual.show_page(window, "worksheets.md")),
    ]
