"""The parts of the tour. Each takes the tour, and leaves the window as the next part can use it."""

import json
from contextlib import nullcontext
from dataclasses import replace
from functools import cache, partial
from unittest.mock import patch

from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QPushButton, QToolButton

from core.base.language import tr, trc
from core.challenges.catalogue import CHALLENGES
from core.document.conceal import awaits_reveal
from core.document.options import SHOW_INFERENCE
from core.document.scene import Document, Question, Scene
from core.document.truth import Truth
from core.gallery import SECTIONS, Lesson, Practice
from core.library import examples
from core.library.example_list import Example
from core.library.translation import translated
from core.saving.writer import save_document
from core.topics.inference.settings import SHUFFLES
from core.topics.sampling.settings import drawn_from
from core.worksheets.shipped import load_shipped_master
from gui.challenges.window import play_challenge
from gui.gallery.window import GalleryWindow
from gui.printing.feedback import write_feedback
from gui.printing.handout import export_handout
from gui.printing.lab_report import export_lab_report
from gui.session.column_dialog import add_column
from gui.topics import TOPICS, with_named_topic
from gui.widgets.actions import Command
from gui.widgets.controls import Choice
from gui.widgets.layout import in_reading_order
from scripts.driver import STEPS

_FILLED_BY = {
    "data": examples.penguins,
    "simpson": examples.penguins,
    "least-squares": examples.five_points,
    "diagnostics": examples.far_point,
    "sampling": lambda: drawn_from(Scene(), Truth(), 50),
    "overfitting": examples.eight_from_a_wave,
    "other-fits": examples.retest,
    "other-fits/error-bars": examples.spring,
    "inference": lambda: SHUFFLES.set(examples.faint_slope(), 50),
    "inference/from-y": examples.standards,
}
_FIRST_STEPS = [f"{topic.key}/{next(iter(topic.steps))}" for topic in TOPICS]
_UNCLEAR_TABLE = "Día;Tamaño;Año;Señal\n01/02/20;1,234;5;3\n03/04/21;2,345;7;4\n05/06/22;;9;\n07/08/23;4,100;12;1\n"
_STUDENTS = "Zoë Öz", "Åsa Ñu", "Íñigo Ås"


@cache
def _built(build):
    return translated(build())


def _filled(step):
    return with_named_topic(_built(_FILLED_BY.get(step) or _FILLED_BY[step.partition("/")[0]]), step)


def _some(tour, items):
    """Returns the items or, on a short tour, only the first."""
    return items if tour.is_full else items[:1]


def _entries(tour, kind):
    """Returns the gallery's entries of one kind, with their numbers."""
    found = [entry for section in SECTIONS for entry in section.entries if isinstance(entry.content, kind)]
    return list(enumerate(_some(tour, found), 1))


def _look_at_menus(tour, stop, root):
    for button in root.findChildren(QToolButton):
        if button.isVisible() and button.menu():
            tour.note(stop, tour.inspector.in_menu(button.menu()))


def _ways_to_use(control):
    if isinstance(control, Choice):
        return [partial(control.activated.emit, index) for index in range(min(control.count(), 8))]
    has_menu = isinstance(control, QToolButton | QPushButton) and control.menu()
    return [control.click] if isinstance(control, QAbstractButton) and not has_menu else []


def _try_controls(tour, stop):
    """Looks at the step with each of its boxes ticked, each of its choices made and each of its buttons pressed."""
    document = tour.session.document
    controls = [each for each in in_reading_order(tour.topic) if each.isVisible() and each.isEnabled()]
    for number, control in enumerate(controls, 1):
        for index, use in enumerate(_ways_to_use(control)):
            tour.do(f"{stop} control {number} opens", use)
            tour.look(f"{stop} control {number}.{index}")
            tour.session.open(document)
            tour.settle()


def steps(tour):
    for step in STEPS:
        states = [("empty", with_named_topic(Scene(), step)), ("filled", _filled(step))]
        for state, scene in states if tour.is_full or (tour.is_smallest and step in _FIRST_STEPS) else states[1:]:
            tour.show(scene)
            tour.look(stop := f"{step} {state}")
            _look_at_menus(tour, stop, tour.topic)
        if tour.is_full:
            tour.do(f"{step} show or hide", tour.window.commands["on_show"].trigger)
            _try_controls(tour, step)


def menus(tour):
    """Reads every menu, and opens each command's dialog."""
    window = tour.window
    tour.show(SHOW_INFERENCE.set(_filled("data/table"), True))
    tour.click(tour.points[0])
    tour.look("the card in full")
    for menu in window.menuBar().findChildren(QMenu):
        if menu.parent() is window.menuBar():
            tour.note("the menus", tour.inspector.in_menu(menu))
    _look_at_menus(tour, "the toolbar's menus", window)
    for number, (entry, action) in enumerate(window.commands.made):
        opens = action.text().endswith("…") or action.text() in (tr("&About"), tr("Speaker's &notes"))
        if isinstance(entry, Command) and opens and entry.name not in ("gallery", "challenges") and action.isEnabled():
            tour.do(f"command {entry.name or number}", action.trigger)
    for name, widget, spot in (
        ("a point", tour.canvas, tour.pixel(tour.points[0])),
        ("the canvas", tour.canvas, tour.canvas.rect().center()),
        ("the table", tour.topic.table.viewport(), QPoint(20, 10)),
    ):
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, widget.mapToGlobal(spot))
        tour.do(f"the menu of {name}", partial(QApplication.sendEvent, widget, event))
    tour.do("a new column", partial(add_column, tour.session, window))
    window.fit_panel.derived.edit()
    tour.look("a derived number")
    tour.keys("Esc")
    tour.keys("Del")
    tour.look("changed data")
    tour.do("unsaved work", window.documents.new)


def importing(tour):
    (path := tour.folder / "größe.csv").write_text(_UNCLEAR_TABLE, encoding="utf-8")
    tour.own_names.add(tr("Line {line}: {cells}", line=1, cells="Día, Tamaño, Año, Señal"))
    tour.show(Scene())
    tour.do("import", partial(tour.window.documents.open, path, preview=True))
    (path := tour.folder / "lücke.csv").write_text("Año,Señal\n1,2\n2,\n3,5\n4,ø\n5,9\n6,8\n7,9\n", encoding="utf-8")
    tour.do("import with gaps", partial(tour.window.documents.open, path))
    tour.look("skipped rows")
    tour.do("the list of skipped rows", partial(tour.push, tour.window.status.skipped))
    tour.do("a missing file", partial(tour.window.documents.open, tour.folder / "ø.csv"))


def gallery(tour):
    def search(dialog):
        dialog.search.setText("øø")
        tour.look("the gallery with no match", dialog)

    # The cards' pictures hold no text, and take seconds to make.
    with nullcontext() if tour.is_full else patch.object(GalleryWindow, "_make_next_picture"):
        tour.do("gallery", tour.window.gallery.browse, search)
    for number, entry in _entries(tour, Example):
        tour.show(Scene())
        tour.window.gallery.open(entry)
        tour.look(f"example {number}")


def _page_through(tour, stop, most):
    for index, scene in enumerate(tour.session.document.scenes[:most], 1):
        for side in ("before", "after") if awaits_reveal(scene) else ("whole",):
            tour.look(f"{stop} page {index:02} {side}")
            tour.window.commands["next"].trigger()


def lessons(tour):
    window, most = tour.window, None if tour.is_full else 2
    for number, entry in _entries(tour, Lesson):
        for is_presented in (False, True):
            tour.show(Scene())
            window.gallery.open(entry)
            if is_presented:
                window.presenter.toggle(full_screen=False)
            _page_through(tour, f"lesson {number}" + (" presented" if is_presented else ""), most)
        window.commands["detour"].trigger()
        tour.look(f"lesson {number} detour")
        window.commands["detour"].trigger()
        window.presenter.toggle(full_screen=False)
    tour.session.go_to(1)
    window.commands["write"].trigger()
    tour.look("writing a scene")
    tour.do("inserting a number", window.scene_bar._insert_number)
    tour.keys("Esc")


def challenges(tour):
    def play(number, dialog):
        dialog._use_code("1")
        while not dialog.game.finished:
            if is_seen := tour.is_full or not dialog.game.index:
                tour.look(f"challenge {number} round {dialog.game.index + 1}", dialog)
            dialog.page._hand_in()
            if is_seen:
                tour.look(f"challenge {number} result {len(dialog.game.outcomes)}", dialog)
            if number > 1 and not tour.is_full:  # Every game ends on the same kind of page.
                return
            dialog.page.main_button.click()
        tour.look(f"challenge {number} end", dialog)

    for number, challenge in enumerate(CHALLENGES, 1):
        tour.do(f"challenge {number}", partial(play_challenge, tour.window, challenge), partial(play, number))


def practice(tour):
    for number, entry in _entries(tour, Practice):
        tour.show(Scene())
        tour.window.gallery.open(entry)
        document = tour.session.document
        for index in range(len(document.scenes)):
            tour.session.go_to(index)
            tour.look(f"practice {number} scene {index + 1}")
        tour.session.take_answers(replace(document, responses={each.key: "1" for _, each in document.questions}))
        tour.settle()
        for button in tour.window.questions.findChildren(QAbstractButton):
            if button.isVisible() and button.text() == trc("verb: see whether an answer is right", "Check"):
                button.click()
        tour.look(f"practice {number} checked")
        tour.window.questions.sheet.fold.click()
        tour.look(f"practice {number} folded")


def marking(tour):
    """Writes a master, hands it out, and marks what comes back."""
    window, folder = tour.window, tour.folder / "clase"
    (_, entry), *_ = _entries(tour, Practice)
    save_document(load_shipped_master(entry.content.master), path := tour.folder / "prüfung.reglab")
    (names := tour.folder / "schüler.txt").write_text("\n".join(_STUDENTS), encoding="utf-8")
    tour.show(Scene())
    window.documents.open(path)
    tour.look("a master")
    for number in _some(tour, range(1, len(tour.session.document.questions) + 1)):
        window.questions.edit_question(number)
        tour.look(f"question {number} of a master")

    tour.session.edit("", lambda scene: replace(scene, question=Question("ø", "ø")))
    tour.look("a master with a reveal")
    window.commands["mark_before"].trigger()
    tour.look("a master whose reveal is half marked")
    tour.session.mark_saved()
    window.documents.open(path)

    def hand_out(dialog):
        tour.do("a class list", dialog._choose_list, names)
        tour.do("a folder", dialog._choose_folder, folder)
        tour.look("handing out to a list", dialog)
        dialog.accept()

    tour.do("handing out", window.commands["hand_out"].trigger, hand_out, 1)
    first, second, third = sorted(folder.iterdir())
    keys = [question.key for _, question in tour.session.document.questions]
    for file, copy, response in ((first, first, "1"), (second, second, "2"), (second, folder / "ø.reglab", "3")):
        copy.write_text(json.dumps(json.loads(file.read_bytes()) | {"responses": dict.fromkeys(keys, response)}))
    save_document(Document.of(Scene()), third)

    def review(dialog):
        for page, tab in dialog.tabs.buttons.items():
            tab.click()
            tour.look(f"marks tab {page}", dialog)
        dialog.tabs.buttons[1].click()
        for place in _some(tour, range(len(keys))):
            dialog.one_question.show_question(place, 0)
            tour.look(f"marking question {place + 1}", dialog)
        tour.do("feedback", partial(dialog._commands.write_feedback, dialog), 0)
        marks = dialog._review.marks
        tour.look_at_print("feedback", lambda path: write_feedback(marks, path.with_suffix(""), "a4", "ø", True))
        dialog._show_the_class()

    def project(dialog):
        for page in _some(tour, range(len(dialog._pages))):
            dialog.key.click()
            tour.look(f"projector page {page + 1}", dialog)
            dialog.turn(1)

    tour.do("marking", window.commands["mark"].trigger, 0, folder, review, project)


def printing(tour):
    if not tour.is_smallest:  # Paper is the same whatever the window's size, so once is enough.
        return
    chosen = STEPS if tour.is_full else ["simpson/why"]
    documents = {"steps": Document.of(*map(_filled, chosen))}
    for number, entry in _entries(tour, Lesson) if tour.is_full else ():
        tour.show(Scene())
        tour.window.gallery.open(entry)
        documents[f"lesson {number}"] = tour.session.document
    for name, document in documents.items():
        tour.session.open(document)
        for layout in ("a4", "slides"):
            tour.look_at_print(f"{name} {layout}", partial(export_handout, document, answers=True, layout=layout))
        tour.look_at_print(f"{name} report", partial(export_lab_report, document, paper="a4", title="ø"))


SIZED_BY_THE_WINDOW = steps, lessons, practice
"""A short tour takes only these parts in a larger window. A dialog that fits a small screen fits a large one too."""
PARTS = {
    part.__name__: part for part in (steps, menus, importing, gallery, lessons, challenges, practice, marking, printing)
}
