"""Scenes, presenting, the keyboard and the manual."""

import re

from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication

from core.editing import columns
from core.library import examples
from core.saving.loader import load_document
from gui.base.theme import theme
from gui.widgets.layout import in_reading_order
from tests.gui.files.pdfs import choosing, texts_of

LESSON_2 = "Least squares, likelihood and Simpson's paradox"


def names(lab):
    return [scene.name for scene in lab.session.document.scenes]


def test_scenes_are_added_named_moved_and_deleted_and_undo_shows_each(lab):
    lab.keys("Ctrl+D", "Ctrl+E")
    lab.type("Ask\t\t\tWhich way?\tUpwards")
    lab.keys("Esc", "H")
    lab.menu("Mark as before the reveal")
    lab.keys("H")
    lab.menu("Mark as after the reveal")
    lab.keys("PgUp", "Ctrl+Shift+N")
    lab.menu("Move earlier")
    assert names(lab) == ["Scene 1", "Scene 3", "Ask"]
    lab.keys("PgDown")
    assert (lab.equation, "Upwards" in lab.words()) == ("", False)
    lab.keys("PgDown")
    assert (lab.equation, "Upwards" in lab.words()) == ("ŷ = 1.770 + 0.6467 x", True)
    lab.menu("Delete this scene")
    lab.keys("PgUp", "Ctrl+Z")
    assert lab.session.scene.name == "Ask"
    lab.keys(*["Ctrl+Z"] * 8)
    assert names(lab) == ["Scene 1"]


def test_pointing_does_not_edit_and_playing_never_changes_the_prepared_scene(lab):
    prepared, view = lab.points, lab.session.view
    lab.window.resize(1920, 1080)
    lab.keys("Shift+F5")
    assert not lab.window.menuBar().isVisible()
    assert theme().font().pixelSize() >= 27
    lab.click((2, 9))
    lab.drag((2, 9), (5, 8))
    assert (lab.points, lab.session.view) == (prepared, view)
    assert lab.window.presenter.halo.geometry().contains(lab.canvas.mapTo(lab.window, lab.pixel((5, 8))))
    lab.keys("P")
    lab.drag(prepared[-1], (9, 1))
    assert lab.colour_at((9.8, 1.77 + 0.6467 * 9.8)).lightness() < 200  # the pinned fit
    lab.keys("A")
    lab.click((2, 9))
    assert len(lab.points) == 13
    lab.keys("R")
    assert lab.points == prepared
    lab.drag(prepared[0], (1, 9))
    lab.keys("Esc", "Esc")
    assert (lab.session.presenting, lab.points, lab.session.unsaved, theme().scale) == (False, prepared, False, 1.25)


def test_undo_and_pins_do_not_give_away_what_is_hidden(lab):
    lab.show(examples.study_time(), topic="data")
    lab.session.edit("Swap x and y", columns.swapped)
    lab.keys("G", "Ctrl+Z", "P")
    assert "Easy" not in lab.words()
    on_line = 13.5, lab.session.analysis.fit.at(13.5)
    lab.keys("H")
    assert lab.colour_at(on_line).lightness() > 220


def test_scenes_cannot_be_written_on_the_scratch_copy(lab):
    lab.keys("F5", "Ctrl+E", "Ctrl+D")
    assert len(lab.session.document.scenes) == 1
    lab.keys("F5")


def test_a_clicker_reveals_then_steps(lab):
    lab.from_gallery(LESSON_2)
    lab.keys("F5", *["PgDown"] * 18)
    assert (lab.session.scene.name, "Easy" in lab.words()) == ("Study time and grades", False)
    size = lab.canvas.size()
    lab.keys("PgDown")
    assert "Easy class" in lab.words()
    assert lab.canvas.size() == size
    lab.keys("PgUp")
    assert "Easy" not in lab.words()
    lab.keys("F5")


def test_the_handout_has_a_page_a_scene_and_answers_only_if_asked(lab, answers, tmp_path):
    lab.from_gallery(LESSON_2)
    lab.keys("PgDown")
    for entry, has_answers in (("Handout without answers…", False), ("Handout with answers…", True)):
        answers.will(choosing("Slides"), path := tmp_path / "handout.pdf")
        lab.menu(entry)
        assert len(re.findall(rb"/Type /Page\b", path.read_bytes())) == 11
        assert ("Gentoo" in " ".join(texts_of(path))) == has_answers


def test_a_fit_is_built_edited_and_saved_by_keyboard_alone(lab, answers, tmp_path):
    lab.keys("Ctrl+N", "S", "Return", "Return", "Right", "Up", "Return", "Shift+Right", "Return")
    assert lab.points == [(5, 5), (6, 6), (8, 6)]
    lab.keys("[", "Up", "Up")
    assert (lab.equation, lab.session.history.undo_label) == ("ŷ = 1 x", "Move point")
    lab.keys("]", "]", "X")
    lab.window.narrator.speak()
    heard = QAccessible.queryAccessibleInterface(lab.canvas).text(QAccessible.Text.Description)
    assert heard.startswith("Selected: x 6,  y 6, residual 0, left out of the fit. Fit: ŷ = 1 x.")
    answers.will(path := tmp_path / "keys.reglab")
    lab.keys("Backspace", "-", "Ctrl+S")
    scene = load_document(path).scenes[0]
    assert (scene.points.all.y.tolist(), scene.model.degree) == ([5, 8], 0)


def test_tab_goes_round_in_reading_order(lab):
    lab.show(examples.study_time())
    visited = []
    while not visited or QApplication.focusWidget() is not lab.canvas:
        lab.keys("Tab")
        visited.append(QApplication.focusWidget())
        assert len(visited) < 40
    expected = [
        lab.window.fit_panel.widen,
        lab.window.steps.tabs["simpson"].buttons["verdict"],
        lab.topic.reveal,
        lab.topic.take_away.track,
        lab.window.toolbar.groups.chips[0],
        lab.canvas,
    ]
    assert [widget for widget in visited if widget in expected] == expected


def test_text_size_and_high_contrast(lab):
    lab.keys("Ctrl+.", "Ctrl+.")
    lab.menu("High contrast")
    assert (theme().font().pixelSize(), lab.colour_at((1.5, 8.5)).name()) == (16, "#000000")


def test_reading_order_reaches_into_nested_layouts(lab):
    lab.show(examples.study_time())
    tabs = lab.window.steps.tabs["simpson"]
    assert in_reading_order(tabs) == list(tabs.buttons.values())


def test_a_step_that_was_away_during_a_change_of_theme_looks_as_if_it_had_been_there(new_lab):
    def after(*steps):
        lab = new_lab()
        lab.menu("Light")
        lab.show(examples.study_time())
        for step in steps:
            lab.open_topic(step)
        lab.menu("Dark")
        lab.keys("Ctrl+.")
        lab.open_topic("simpson/groups")
        pictures = [part.grab().toImage() for part in (lab.window.steps, lab.window.board)]
        lab.keys("Ctrl+,")
        return pictures

    assert after("simpson/groups", "data/table") == after("data/table", "simpson/groups")
