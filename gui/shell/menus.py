"""The table of menus and keys."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from core.base.language import tr, trc
from core.base.limits import MAX_DEGREE
from core.document.conceal import FIT_LOCKED, is_hidden
from core.document.options import NOTATION, ORIGINAL_AXES, SHOW_LINE, SHOW_RESIDUALS, SNAP, Option
from core.document.original import is_scaled
from core.document.view import Side
from core.editing import columns, edits
from core.exports import FIGURE_SUFFIXES
from core.topics.other_fits.chosen import ESTIMATORS
from gui.base.appearance import Appearance
from gui.canvas import selection
from gui.canvas.canvas import Canvas
from gui.challenges.window import play_challenge
from gui.files import clipboard
from gui.files.documents import Documents, recent_files
from gui.files.exporting import EXPORTS, Exporter
from gui.gallery.opening import Gallery
from gui.lectures.menu import paging_commands, writing_commands
from gui.lectures.pen import Pen
from gui.lectures.presenting import Presenter
from gui.panels import manual
from gui.panels.derived_list import DerivedList
from gui.panels.on_show import OnShow
from gui.panels.pickers import fill_axis_menu, fill_groups_menu
from gui.panels.plot_board import PlotBoard
from gui.panels.showables import showables
from gui.panels.step_panel import StepPanel
from gui.session import commands
from gui.session.session import Session
from gui.shell.language_menu import fill_language_menu
from gui.topics import TOPICS, open_topic
from gui.widgets.actions import Command, Menu, MenuEntry
from gui.widgets.text import menu_text
from gui.widgets.tools import Tool
from gui.worksheets.commands import Worksheets
from gui.worksheets.menu import back_to_issued_command, edit_switch, next_question_command, setting_commands

SIDES: tuple[Side, Side] = "x", "y"
_REDO_KEYS, _DELETE_KEYS, _ZOOM_IN_KEYS = "Ctrl+Shift+Z; Ctrl+Y", "Del; Backspace", "Ctrl++; Ctrl+="  # not translated


@dataclass(frozen=True)
class WindowParts:
    """What the commands act on."""

    window: QWidget
    session: Session
    canvas: Canvas
    documents: Documents
    exporter: Exporter
    appearance: Appearance
    presenter: Presenter
    steps: StepPanel
    board: PlotBoard
    derived: DerivedList
    worksheets: Worksheets
    gallery: Gallery


def menus_of(parts: WindowParts) -> list[Menu]:
    return [_file(parts), _edit(parts), _view(parts), _teach(parts), _help(parts)]


def _switch(session: Session, text: str, option: Option[bool], keys: str = "", name: str = "") -> Command:
    return Command(
        text, lambda: session.set(option, not session.get(option)), keys, checked=lambda: session.get(option), name=name
    )


def _file(parts: WindowParts) -> Menu:
    documents, exporter, session = parts.documents, parts.exporter, parts.session

    def list_recent(menu: QMenu) -> None:
        for path in recent_files():
            menu.addAction(menu_text(path.name), partial(documents.open, path))
        if menu.isEmpty():
            menu.addAction(tr("No recent files")).setEnabled(False)

    def can_export(suffix: str) -> bool:
        return suffix not in FIGURE_SUFFIXES or not session.scene.text_only

    exports: list[MenuEntry] = [
        Command(f"{title}…", partial(exporter.export, suffix), enabled=partial(can_export, suffix))
        for suffix, title in EXPORTS.items()
    ]
    handouts = [
        Command(tr("Handout without answers…"), partial(exporter.handout, answers=False)),
        Command(tr("Handout with answers…"), partial(exporter.handout, answers=True)),
    ]
    for_paper = Command(tr("Figure for a paper…"), exporter.figure_for_paper, enabled=partial(can_export, ".pdf"))
    entries: list[MenuEntry] = [
        Command(trc("new document", "&New"), documents.new, "Ctrl+N"),
        Command(tr("&Open…"), documents.choose_and_open, "Ctrl+O"),
        Command(tr("Open with &preview…"), partial(documents.choose_and_open, preview=True), "Ctrl+Shift+O"),
        Menu(tr("Open &recent"), fill=list_recent),
        None,
        Command(tr("&Gallery of lessons and examples…"), parts.gallery.browse, "F7", name="gallery"),
        Command(tr("C&hallenges…"), partial(play_challenge, parts.window), "F6", name="challenges"),
        None,
        Command(tr("&Save"), documents.save, "Ctrl+S", name="save"),
        Command(tr("Save &as…"), documents.save_as, "Ctrl+Shift+S"),
        None,
        Menu(trc("menu", "&Export"), [*exports[:3], for_paper, None, *exports[3:], None, *handouts]),
        Command(tr("&Lab report…"), exporter.lab_report, name="lab_report"),
        Command(tr("Copy &figure"), exporter.copy_figure, "Ctrl+Shift+C", partial(can_export, ".png")),
        Command(tr("Copy equa&tion"), partial(clipboard.copy_equation, session)),
        Command(tr("Copy &coefficient table"), partial(clipboard.copy_coefficients, session)),
        None,
        Command(tr("&Quit"), parts.window.close, "Ctrl+Q"),
    ]
    return Menu(trc("menu", "&File"), entries)


def _edit(parts: WindowParts) -> Menu:
    session = parts.session

    def selected() -> int:
        return len(session.selection)

    def has_points() -> int:
        return len(session.scene.points)

    def groups_shown() -> bool:
        return not session.analysis.groups_hidden

    def undo_text() -> str:
        label = session.history.undo_label
        # Translators: {edit} is the name of the last edit, such as "Move point".
        return tr("&Undo: {edit}", edit=menu_text(label)) if label else tr("&Undo")

    def redo_text() -> str:
        label = session.history.redo_label
        # Translators: {edit} is the name of the edit that was undone, such as "Move point".
        return tr("&Redo: {edit}", edit=menu_text(label)) if label else tr("&Redo")

    selecting = [
        Command(tr("Select &all"), partial(selection.select_all, session), "Ctrl+A", has_points),
        Command(
            tr("Select the current group"),
            lambda: selection.select_group(session, session.current_group),
            "Ctrl+G",
            groups_shown,
        ),
        # Many keyboards have [ and ] only with AltGr.
        Command(tr("Select next point"), partial(selection.select_neighbour, session, 1), "]; N", has_points),
        Command(
            tr("Select previous point"), partial(selection.select_neighbour, session, -1), "[; Shift+N", has_points
        ),
        Command(
            tr("Select next ring of your line"),
            parts.canvas.select_next_handle,
            "Y",
            lambda: parts.steps.step().handles(),
        ),
    ]
    model = [
        Command(
            tr("&Higher degree"),
            partial(commands.step_degree, session, 1),
            "+; =",
            lambda: session.scene.model.degree < MAX_DEGREE,
            name="higher",
        ),
        Command(
            tr("Lo&wer degree"),
            partial(commands.step_degree, session, -1),
            "-",
            lambda: session.scene.model.terms > 1,
            name="lower",
        ),
        Command(
            tr("Fit an &intercept"),
            partial(commands.toggle_intercept, session),
            enabled=lambda: session.scene.model.degree,
            checked=lambda: session.scene.model.intercept,
            name="intercept",
        ),
    ]
    axes: list[MenuEntry] = [
        *(
            Menu(tr("Column and scale of {axis}", axis=side), fill=partial(fill_axis_menu, session=session, side=side))
            for side in SIDES
        ),
        Menu(tr("Column of the groups"), fill=partial(fill_groups_menu, session=session), enabled=groups_shown),
        Command(tr("&Swap x and y"), partial(session.edit, tr("Swap x and y"), columns.swapped), name="swap"),
        Command(tr("Rename the &x axis"), partial(parts.canvas.rename_axis, "x")),
        Command(tr("Rename the &y axis"), partial(parts.canvas.rename_axis, "y")),
    ]
    entries: list[MenuEntry] = [
        Command(undo_text, session.undo, "Ctrl+Z", lambda: session.history.undo_label, name="undo"),
        Command(redo_text, session.redo, _REDO_KEYS, lambda: session.history.redo_label, name="redo"),
        None,
        Command(tr("&Copy points"), partial(clipboard.copy_points, parts.window, session), "Ctrl+C", has_points),
        Command(tr("&Paste"), partial(clipboard.paste, parts.window, session, parts.documents), "Ctrl+V"),
        Menu(trc("menu", "&Select"), selecting),
        None,
        Command(tr("&Type a point…"), partial(selection.type_coordinates, session, parts.window), "Ctrl+T"),
        Command(tr("Add a la&bel"), parts.canvas.add_label, "T", lambda: parts.canvas.annotator.available),
        Command(tr("&Delete"), partial(selection.delete_selected, session), _DELETE_KEYS, selected),
        Command(
            lambda: tr("Put back in the fit") if selection.all_left_out(session) else tr("&Leave out of the fit"),
            partial(selection.toggle_left_out, session),
            "X",
            selected,
        ),
        Command(
            partial(selection.naming_words, session),
            partial(selection.toggle_names, session, parts.window),
            enabled=selected,
            name="names",
        ),
        Menu(
            tr("&Move to group"),
            fill=lambda menu: selection.fill_group_menu(menu, session),
            enabled=lambda: selected() and groups_shown(),
        ),
        Command(tr("Add &group"), partial(commands.add_group, session), enabled=groups_shown, name="add_group"),
        None,
        Menu(tr("Degree and &intercept"), model),
        Menu(tr("Derived numbers"), fill=parts.derived.fill_menu, enabled=lambda: parts.derived.can_edit),
        Menu(tr("Columns and a&xes"), axes),
        None,
        Command(
            tr("Clear all points"),
            lambda: session.edit(trc("removing all points", "Clear"), edits.clear_points),
            enabled=has_points,
        ),
        Command(
            tr("Rest&ore the table"),
            partial(session.edit, tr("Restore the table"), columns.restored),
            enabled=lambda: session.scene.data.changes,
            name="restore",
        ),
        Command(tr("Reset as prepar&ed"), partial(commands.reset_scene, session), "R", name="reset"),
        back_to_issued_command(session),
    ]
    return Menu(trc("menu", "&Edit"), entries)


def _view(parts: WindowParts) -> Menu:
    session, appearance, pen = parts.session, parts.appearance, Pen(parts.window, parts.session)

    def topic(number: int, key: str, title: str) -> Command:
        opened = partial(session.look, lambda scene: edits.with_topic(scene, key))
        return Command(title, opened, f"Ctrl+{number}", checked=lambda: open_topic(session.scene).key == key)

    def notation(key: str, text: str) -> Command:
        return Command(text, partial(session.set_notation, key), checked=lambda: session.get(NOTATION) == key)

    def colours(key: str, text: str) -> Command:
        return Command(text, partial(appearance.choose, key), checked=lambda: appearance.choice == key)

    def list_showables() -> None:
        button = next(each for each in parts.window.findChildren(Tool, "on_show") if each.isVisible())
        OnShow(parts.window, session, showables(parts.steps)).open_beside(button)

    def turn_step(by: int) -> None:
        topic = open_topic(session.scene)
        keys = list(topic.steps)
        session.set(topic.step_option, keys[(keys.index(topic.step_option.of(session.scene)) + by) % len(keys)])

    def enlarge_text() -> None:
        before = appearance.scale
        appearance.step_text_size(1)
        if appearance.scale == before:
            session.notice.emit(tr("The text is as large as this window has room for."))

    themes = {
        "system": tr("As the system"),
        "light": trc("theme", "Light"),
        "dark": trc("theme", "Dark"),
        "contrast": tr("High contrast"),
    }
    pans = (
        (tr("Pan left"), (-1, 0), "Alt+Left"),
        (tr("Pan right"), (1, 0), "Alt+Right"),
        (tr("Pan up"), (0, 1), "Alt+Up"),
        (tr("Pan down"), (0, -1), "Alt+Down"),
    )
    zooming = [
        Command(tr("Zoom &in"), partial(commands.zoom, session, 1.25), _ZOOM_IN_KEYS),
        Command(tr("Zoom &out"), partial(commands.zoom, session, 0.8), "Ctrl+-"),
        *(
            Command(tr("Range of the {axis} axis…", axis=side), partial(parts.canvas.type_range, side))
            for side in SIDES
        ),
        *(Command(text, partial(commands.pan, session, *way), keys, listed=False) for text, way, keys in pans),
    ]
    on_canvas: list[MenuEntry] = [
        _switch(session, tr("&Line beside the curve"), SHOW_LINE, "L"),
        replace(_switch(session, tr("Original a&xes"), ORIGINAL_AXES, "O"), enabled=lambda: is_scaled(session.scene)),
        _switch(session, tr("&Snap to grid"), SNAP, "S"),
        None,
        Command(tr("Pi&n this fit"), partial(commands.pin_fit, session), "P", name="pin"),
        Command(
            tr("&Clear pins"),
            lambda: session.edit(tr("Clear pins"), edits.without_pins),
            "Shift+P",
            lambda: session.scene.marks.pins,
        ),
    ]
    topics = [topic(number, entry.key, entry.title) for number, entry in enumerate(TOPICS, 1)]
    going: list[MenuEntry] = [
        *paging_commands(session),
        next_question_command(parts.window, session),
        None,
        Command(tr("Next step"), partial(turn_step, 1), "Ctrl+PgDown"),
        Command(tr("Previous step"), partial(turn_step, -1), "Ctrl+PgUp"),
        None,
        *topics,
    ]
    text_sizes = [
        Command(tr("Larger text"), enlarge_text, "Ctrl+."),
        Command(tr("Smaller text"), partial(appearance.step_text_size, -1), "Ctrl+,"),
    ]
    entries: list[MenuEntry] = [
        Command(tr("&Zoom to data"), partial(session.look, edits.framed), "Ctrl+0", name="fit_view"),
        Menu(tr("Zoom and ra&nge"), zooming),
        None,
        Command(tr("Sho&w/hide…"), list_showables, "W", lambda: not session.scene.text_only, name="on_show"),
        Command(tr("Enlarge the next plot"), parts.board.enlarge_next, "Z", lambda: parts.board.has_several),
        _switch(session, tr("&Residuals"), SHOW_RESIDUALS, "E", "residuals"),
        Command(
            tr("&Hide the fit"),
            partial(commands.toggle_hidden, session, "fit"),
            "H",
            enabled=lambda: not FIT_LOCKED.of(session.scene),
            checked=lambda: is_hidden(session.scene, "fit"),
        ),
        Command(
            tr("Hide the &groups"),
            partial(commands.toggle_hidden, session, "groups"),
            "G",
            checked=lambda: is_hidden(session.scene, "groups"),
        ),
        Menu(tr("On the &canvas"), on_canvas),
        Menu(
            tr("Keep other fits on show"), [_switch(session, each.name, each.kept, "") for each in ESTIMATORS.values()]
        ),
        None,
        Menu(tr("G&o to"), going),
        Menu(
            tr("Not&ation"),
            [notation("beta", tr("β with ε")), notation("theta", tr("θ with W")), notation("c", "c")],
        ),
        Menu(tr("The&me"), [colours(*each) for each in themes.items()]),
        Menu(tr("&Text size"), text_sizes),
        Menu(tr("&Language"), fill=partial(fill_language_menu, parts.window, parts.documents)),
        None,
        Command(
            lambda: tr("Stop presenting") if session.presenting else trc("verb", "&Present"),
            partial(parts.presenter.toggle, full_screen=True),
            "F5",
            name="present",
        ),
        Command(tr("Present in the win&dow"), partial(parts.presenter.toggle, full_screen=False), "Shift+F5"),
        Command(tr("P&en"), pen.toggle, "D", checked=pen.isVisible, name="pen"),
        Command(
            tr("Let the pointer add points and pan"),
            partial(commands.toggle_pointing_edits, session),
            "A",
            lambda: session.presenting,
            lambda: session.pointing_edits,
            "pointing_edits",
            listed=False,
        ),
    ]
    return Menu(trc("menu", "&View"), entries)


def _teach(parts: WindowParts) -> Menu:
    window, session, worksheets = parts.window, parts.session, parts.worksheets
    entries: list[MenuEntry] = [
        edit_switch(session, worksheets),
        None,
        *writing_commands(window, session),
        None,
        *setting_commands(window, session, parts.documents, worksheets),
    ]
    return Menu(trc("menu", "&Teach"), entries, offered=lambda: not session.document.issued)


def _help(parts: WindowParts) -> Menu:
    show = partial(manual.show_page, parts.window)
    entries = [
        Command(tr("&Help with this step"), lambda: show(manual.link_for(parts.session.scene)), "F1"),
        Command(tr("&Tutorial"), partial(show, "tutorial.md")),
        Command(tr("&Manual"), partial(show, "index.md")),
        Command(tr("&Glossary"), partial(show, "glossary.md")),
        Command(tr("&Keys and gestures"), partial(show, "keys.md")),
        None,
        Command(tr("&About"), partial(manual.show_about, parts.window)),
    ]
    return Menu(trc("menu", "&Help"), entries)
