"""The commands for scenes: going through them, and writing them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.base.language import tr, trc
from core.document.conceal import awaits_reveal
from core.document.reveal import is_staged, only_side_on_show
from gui.lectures.bar import SceneBar
from gui.lectures.staging import Stager
from gui.session import commands
from gui.session.edit_switch import EditSwitch
from gui.session.session import Session
from gui.widgets import dialogs
from gui.widgets.actions import Command, Menu, MenuEntry


def _scenes_after(session: Session) -> int:
    return len(session.document.scenes) - 1 - session.scene_index


def paging_commands(session: Session) -> list[MenuEntry]:
    return [
        Command(
            tr("Reveal, or &next scene"),
            partial(commands.forward, session),
            "PgDown",
            lambda: _scenes_after(session) or awaits_reveal(session.scene),
            name="next",
        ),
        Command(
            tr("Hide the answer, or &previous scene"),
            partial(commands.back, session),
            "PgUp",
            lambda: session.scene_index or (session.scene.question and not awaits_reveal(session.scene)),
            name="previous",
        ),
        Command(tr("Reveal or hide the answer"), partial(commands.toggle_reveal, session), name="reveal", listed=False),
        Command(
            tr("Take a det&our, or return from it"),
            session.toggle_detour,
            "Q",
            lambda: session.presenting,
            lambda: session.lecture is not None,
            "detour",
        ),
    ]


def writing_commands(window: QWidget, session: Session) -> list[MenuEntry]:
    def bar() -> SceneBar:
        """Finds the scene bar when it is needed, because it is built from these commands and so after them."""
        found = window.findChild(SceneBar)
        assert found is not None
        return found

    def preparing() -> bool:
        """Says whether scenes may be written, which they may not be in a presentation's scratch copy."""
        return not session.presenting

    def duplicate() -> None:
        with_questions: bool | None = False
        if session.scene.questions and not session.document.issued:
            question = tr("This scene has worksheet questions. Should its copy ask them again?")
            with_questions = dialogs.ask(
                window, question, [(False, tr("Leave them out")), (True, tr("Copy the questions"))]
            )
        if with_questions is not None:
            commands.add_scene(session, True, with_questions)

    def authoring(text: str, run: Callable[[], object], keys: str = "", name: str = "") -> Command:
        """Makes a command that only an author gives, and that therefore turns the Edit switch on."""

        def edit_and_run() -> None:
            EditSwitch.of(session).turn(True)
            run()

        return Command(text, edit_and_run, keys, preparing, name=name)

    mark, move = Stager.of(session).mark, partial(commands.move_scene, session)
    reveal = [
        authoring(tr("Mark as &before the reveal"), partial(mark, False), name="mark_before"),
        authoring(tr("Mark as &after the reveal"), partial(mark, True), name="mark_after"),
        Command(
            tr("&Make both sides like this"),
            lambda: session.edit(tr("Make both sides alike"), only_side_on_show),
            enabled=lambda: preparing() and is_staged(session.scene),
        ),
    ]
    scenes = [
        authoring(tr("&Add an empty scene"), partial(commands.add_scene, session, False), "Ctrl+Shift+N", "add_scene"),
        authoring(trc("verb", "D&uplicate"), duplicate, "Ctrl+D", "duplicate"),
        Command(tr("Move &earlier"), partial(move, -1), enabled=lambda: session.scene_index, name="earlier"),
        Command(tr("Move &later"), partial(move, 1), enabled=partial(_scenes_after, session), name="later"),
        Command(
            tr("&Delete this scene"),
            partial(commands.delete_scene, session),
            enabled=lambda: len(session.document.scenes) > 1,
            name="delete_scene",
        ),
    ]
    return [
        authoring(tr("&Write title, caption and question"), lambda: bar().write(), "Ctrl+E", "write"),
        Command(
            tr("Te&xt alone"),
            partial(commands.toggle_text_only, session),
            enabled=preparing,
            checked=lambda: session.scene.text_only,
            name="text_only",
        ),
        Command(
            tr("Speaker's &notes"),
            lambda: bar().show_notes(),
            "Ctrl+Shift+E",
            name="notes",
            offered=lambda: not session.document.issued,
        ),
        Menu(trc("the moment when the answer is shown", "&Reveal"), reveal),
        Menu(tr("&Scenes"), scenes),
        Command(tr("&Keep played scenes"), session.keep_played, enabled=lambda: preparing() and session.played),
    ]
