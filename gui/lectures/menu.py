"""The Scene menu."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.document.conceal import awaits_reveal
from core.document.reveal import is_staged, only_side_on_show
from gui.lectures.bar import SceneBar
from gui.lectures.staging import Stager
from gui.session import commands
from gui.session.session import Session
from gui.widgets import dialogs
from gui.widgets.actions import Command, Menu, MenuEntry


def scene_menu(window: QWidget, session: Session) -> Menu:
    def bar() -> SceneBar:
        """Finds the scene bar when it is needed, because it is built from these commands and so after them."""
        found = window.findChild(SceneBar)
        assert found is not None
        return found

    def preparing() -> bool:
        """Says whether scenes may be written, which they may not be in a presentation's scratch copy."""
        return not session.presenting

    def earlier() -> int:
        return session.scene_index

    def later() -> int:
        return len(session.document.scenes) - 1 - session.scene_index

    def duplicate() -> None:
        with_questions: bool | None = False
        if session.scene.questions and not session.document.issued:
            question = "This scene has worksheet questions. Should its copy ask them again?"
            with_questions = dialogs.ask(window, question, [(False, "Leave them out"), (True, "Copy the questions")])
        if with_questions is not None:
            commands.add_scene(session, True, with_questions)

    mark, add, move = (
        Stager.of(session).mark,
        partial(commands.add_scene, session),
        partial(commands.move_scene, session),
    )
    entries: list[MenuEntry] = [
        Command(
            "Reveal, or &next scene",
            partial(commands.forward, session),
            "PgDown",
            lambda: later() or awaits_reveal(session.scene),
            name="next",
        ),
        Command(
            "Hide the answer, or &previous scene",
            partial(commands.back, session),
            "PgUp",
            lambda: earlier() or (session.scene.question and not awaits_reveal(session.scene)),
            name="previous",
        ),
        Command("Reveal or hide the answer", partial(commands.toggle_reveal, session), name="reveal", listed=False),
        Command("&Reset as prepared", partial(commands.reset_scene, session), "R", name="reset"),
        Command(
            "Take a det&our, or return from it",
            session.toggle_detour,
            "Q",
            lambda: session.presenting,
            lambda: session.lecture is not None,
            "detour",
        ),
        Command("&Keep played scenes", session.keep_played, enabled=lambda: preparing() and session.played),
        None,
        Command("&Write title, caption and question", lambda: bar().write(), "Ctrl+E", preparing, name="write"),
        Command(
            "&Text alone",
            partial(commands.toggle_text_only, session),
            enabled=preparing,
            checked=lambda: session.scene.text_only,
            name="text_only",
        ),
        Command("&Speaker's notes", lambda: bar().show_notes(), "Ctrl+Shift+E", name="notes"),
        None,
        Command("Mark as &before the reveal", partial(mark, False), enabled=preparing, name="mark_before"),
        Command("Mark as a&fter the reveal", partial(mark, True), enabled=preparing, name="mark_after"),
        Command(
            "&Make both sides like this",
            lambda: session.edit("Make both sides alike", only_side_on_show),
            enabled=lambda: preparing() and is_staged(session.scene),
        ),
        None,
        Command("&Add an empty scene", partial(add, duplicate=False), "Ctrl+Shift+N", preparing, name="add_scene"),
        Command("D&uplicate", duplicate, "Ctrl+D", preparing, name="duplicate"),
        Command("Move &earlier", partial(move, -1), enabled=earlier, name="earlier"),
        Command("Move &later", partial(move, 1), enabled=later, name="later"),
        Command(
            "&Delete this scene",
            partial(commands.delete_scene, session),
            enabled=lambda: earlier() or later(),
            name="delete_scene",
        ),
    ]
    return Menu("&Scene", entries)
