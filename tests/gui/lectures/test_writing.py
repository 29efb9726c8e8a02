"""Writing a lecture: the bar, the reveal, the strip and the speaker's notes."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.base.numbers import DASH
from core.document.conceal import hidden_until_reveal, is_hidden
from core.document.options import SHOW_RESIDUALS
from core.document.reveal import is_staged, staged
from core.document.scene import Document, Question, Scene
from core.editing import edits
from core.library import examples
from core.saving.loader import load_document
from core.saving.writer import save_document
from gui.base.theme import theme
from gui.drawing import formula
from gui.lectures import thumbnails
from main import main
from scripts.made_up import cloud
from tests.scenes import AWKWARD

FIVE = examples.five_points()
ASKED = replace(FIVE, question=Question("Which?", "It is {slope}."), notes="Pause here")


def fields(lab):
    return lab.window.scene_bar.fields


def names(lab):
    return "".join(scene.name for scene in lab.session.document.scenes)


def pixels(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def count(widget, colour):
    return int((np.abs(pixels(widget) - QColor(colour).getRgb()[:3]).max(axis=2) < 40).sum())


def test_text_is_written_in_place_and_counts_before_any_command(lab, answers, tmp_path):
    assert not lab.window.scene_bar.isVisible()
    assert not lab.window.scene_strip.isVisible()
    lab.keys("Ctrl+E")
    lab.type("On $\\beta_1$\rone\r\rtwo")
    answers.will(path := tmp_path / "a.reglab")
    lab.keys("Ctrl+S")
    saved = load_document(path).scenes[0]
    assert (saved.name, saved.heading, saved.caption) == ("On β₁", "On $\\beta_1$", "one\n\ntwo")
    lab.type(" hr")
    lab.click((2, 9))
    assert (lab.session.scene.caption, len(lab.points), lab.canvas.hasFocus()) == ("one\n\ntwo hr", 12, True)
    lab.keys("Ctrl+D")
    assert fields(lab)["title"].text() == "On β₁ (copy)"
    lab.click(QPoint(300, 8), plot=fields(lab)["caption"])
    lab.type("!")
    lab.keys("PgUp")
    assert [scene.caption[:4] for scene in lab.session.document.scenes] == ["one\n", "one!"]
    lab.keys(*["Ctrl+Z"] * 5)
    assert not lab.window.scene_bar.isVisible()


def test_nothing_is_written_while_presenting(lab):
    lab.show(ASKED)
    lab.keys("Shift+F5")
    lab.click(QPoint(20, 8), plot=fields(lab)["question"])
    assert (lab.window.scene_bar.writing, "Mark as" in lab.words()) == (False, False)


def test_the_height_follows_this_scene_alone_and_no_reveal_or_drag_moves_the_canvas(lab):
    long = replace(ASKED, question=Question("Which?", "It is {slope}, $\\frac{{rss}}{n}$. " * 9))
    lab.show(hidden_until_reveal(long, "fit"), FIVE, replace(FIVE, caption="word " * 3000))
    bar, place = lab.window.scene_bar, lab.canvas.geometry()
    assert (count(bar, theme().truth), "It is" in lab.words()) == (0, False)
    lab.keys("PgDown")
    assert "It is 2.4" in lab.words()
    assert count(bar.asked, theme().truth) > 100
    assert not bar.asked.verticalScrollBar().isVisible()
    still = pixels(bar)
    lab.press(lab.points[-1])
    lab.move((5, 4))
    assert ("It is 2.4" in lab.words(), lab.canvas.geometry()) == (False, place)
    assert not np.array_equal(pixels(bar), still)
    lab.release((5, 4))
    assert lab.canvas.geometry() == place
    lab.keys("PgDown")
    assert bar.height() < 45
    lab.keys("PgDown")
    assert bar.height() < 200
    assert bar.told.verticalScrollBar().isVisible()


def test_formulas_are_set_off_the_main_thread_and_go_with_a_hidden_fit(lab, monkeypatch):
    threads, typeset = set(), formula._typeset
    monkeypatch.setattr(formula, "_typeset", lambda *both: threads.add(threading.current_thread()) or typeset(*both))
    lab.show(replace(FIVE, caption="$q_{17} = {slope}$"))
    assert threads
    assert threading.main_thread() not in threads
    inked = count(fields(lab)["caption"], theme().accent)
    lab.keys("H")
    assert fields(lab)["caption"].text().endswith(DASH)
    assert count(fields(lab)["caption"], theme().accent) < inked


def test_a_scene_of_text_alone_takes_the_canvas_s_place_and_gives_it_back(lab):
    lab.show(ASKED, replace(ASKED, text_only=True))
    lab.keys("PgDown", "PgDown")
    assert not lab.canvas.isVisible()
    assert lab.window.scene_bar.height() > 500
    assert QApplication.focusWidget() is lab.window.scene_bar
    lab.keys("PgUp")
    assert lab.canvas.hasFocus()


@pytest.mark.parametrize(
    "moves",
    [
        "before + E after",
        "before + E PgDown after",
        "PgDown + E after",
        "+ E after - E before",
        "E before E before + E after",
        "before + after E after",
    ],
)
def test_any_order_of_arranging_and_marking_gives_the_same_reveal(lab, moves):
    lab.show(ASKED)
    lab.menu("Edit the scenes")
    for move in moves.split():
        lab.push(lab.control(f"Mark as {move}")) if move in ("before", "after") else lab.keys(move)
    lab.keys("PgUp")
    assert (lab.session.scene.model.degree, lab.session.get(SHOW_RESIDUALS)) == (1, False)
    assert "Before the reveal" in lab.words()
    lab.keys("H", "PgDown")
    assert (lab.session.scene.model.degree, lab.session.get(SHOW_RESIDUALS)) == (2, True)
    assert is_hidden(lab.session.scene, "fit")
    lab.menu("Make both sides like this")
    assert not is_staged(lab.session.scene)
    lab.keys("Ctrl+Z", "PgUp")
    assert (lab.session.scene.model.degree, lab.session.get(SHOW_RESIDUALS)) == (1, False)


def test_a_reveal_may_take_away_the_selected_points_and_the_current_group(lab):
    lab.show(staged(cloud(40, 3), FIVE))
    lab.session.set_current_group(2)
    lab.keys("Ctrl+A", "PgDown")
    assert (len(lab.session.selection), lab.session.current_group, lab.session.unsaved) == (5, 0, False)


def test_the_strip_goes_to_scenes_and_reorders_them(lab):
    lab.show(*(replace(FIVE, name=name) for name in "abcd"))
    strip = lab.window.scene_strip.scenes
    first, _, third, last = (strip.visualItemRect(strip.item(place)) for place in range(4))
    lab.click(third.center(), plot=strip)
    assert (lab.session.scene.name, lab.canvas.hasFocus()) == ("c", True)
    lab.drag(first.center(), third.center() + QPoint(40, 0), plot=strip)
    assert (names(lab), lab.session.scene.name) == ("bcad", "a")
    lab.press(last.center(), plot=strip)
    lab.move(first.center(), plot=strip)
    lab.keys("Esc")
    lab.release(first.center(), plot=strip)
    lab.keys("Ctrl+Z")
    assert names(lab) == "abcd"
    strip.setFocus()
    lab.keys("End", "Ctrl+Left", "Left", "Del", "Home", "Ctrl+Left")
    assert names(lab) == "adc"
    QApplication.sendEvent(strip.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QPoint()))
    menu = QApplication.activePopupWidget()
    assert lab.window.commands["duplicate"] in menu.actions()
    menu.close()
    lab.window.activateWindow()
    lab.push(lab.window.scene_strip.edit)
    lab.push(lab.window.scene_strip.add)
    assert names(lab) == "aScene 4dc"
    lab.keys("Shift+F5")
    assert not strip.isVisible()


def test_a_thumbnail_shows_the_scene_unanswered(lab):
    lab.show(hidden_until_reveal(examples.study_time(), "groups"), Scene())
    strip, orange = lab.window.scene_strip.scenes, theme().groups[1]
    lab.keys("PgDown")
    assert count(lab.canvas, orange)
    assert not count(strip, orange)
    lab.menu("Make both sides like this")
    assert count(strip, orange)


def test_only_thumbnails_in_sight_are_made_once_and_none_in_a_drag(lab, monkeypatch):
    made, thumbnail_data_of = [], thumbnails.thumbnail_data_of
    monkeypatch.setattr(
        thumbnails, "thumbnail_data_of", lambda scene, *more: made.append(scene.id) or thumbnail_data_of(scene, *more)
    )
    lab.show(*(edits.add_points(FIVE, number, 0) for number in range(200)))
    lab.keys("PgDown", "PgUp")
    assert 4 < len(made) == len(set(made)) < 12
    made.clear()
    lab.press(lab.points[0])
    lab.move((2, 8))
    lab.window.scene_strip.scenes.horizontalScrollBar().setValue(300)
    lab.settle()
    assert not made
    lab.release((2, 8))
    assert made


def test_the_notes_are_in_their_own_window_where_the_clicker_works(lab):
    lab.show(hidden_until_reveal(ASKED, "fit"), replace(FIVE, name="Second"))
    lab.keys("Ctrl+Shift+E")
    notes = lab.window.scene_bar.notes

    def press(key):
        QTest.keyClick(notes.windowHandle(), key)
        lab.settle()

    assert all(text in lab.words(notes) for text in ("Pause here", "It is 2.4", "Second"))
    assert not any(text in lab.words() for text in ("Pause here", "It is"))
    for key in (Qt.Key.Key_Return, "!", Qt.Key.Key_PageDown, Qt.Key.Key_Right):
        press(key)
    assert (lab.session.scene.notes, "It is" in lab.words()) == ("Pause here!", False)
    press(Qt.Key.Key_Escape)
    press(Qt.Key.Key_PageDown)
    assert "It is 2.4" in lab.words()
    press(Qt.Key.Key_Space)
    assert "Pause here" not in lab.words(notes)
    notes.close()


@pytest.mark.parametrize("with_answers", [False, True])
def test_an_export_has_the_notes_and_the_after_side_only_with_the_answers(tmp_path, monkeypatch, with_answers):
    save_document(Document.of(staged(ASKED, edits.add_points(FIVE, 77, 1)), ASKED), path := tmp_path / "a.reglab")
    for name in ("b.reglab", "b.csv"):
        monkeypatch.setattr("sys.argv", ["", "export", str(path), str(tmp_path / name), *["--answers"] * with_answers])
        assert not main()
    assert (b"Pause here" in (tmp_path / "b.reglab").read_bytes()) == with_answers
    assert (b"\n77,1" in (tmp_path / "b.csv").read_bytes()) == with_answers


def test_a_scene_made_from_a_staged_one_has_no_reveal_and_can_be_saved(lab, tmp_path):
    topic = lab.show(
        staged(replace(examples.study_time(), question=Question("?")), SHOW_RESIDUALS.set(FIVE, True)),
        topic="sampling/truth",
    )
    lab.push(topic.draw)
    save_document(lab.session.kept_document, path := tmp_path / "a.reglab")
    assert [is_staged(scene) for scene in load_document(path).scenes] == [True, False]


def test_every_awkward_scene_has_a_thumbnail(lab):
    lab.show(*AWKWARD.values())
    strip = lab.window.scene_strip.scenes
    for offset in range(0, strip.horizontalScrollBar().maximum() + 1000, 1000):
        strip.horizontalScrollBar().setValue(offset)
        lab.settle()
        assert count(strip, theme().groups[0])


def test_the_canvas_stays_put_under_a_press_that_ends_the_writing(lab):
    lab.keys("Ctrl+E", "Tab")
    lab.type("New words")
    size = lab.canvas.size()
    lab.press(lab.points[0])
    lab.move((2, 8))
    assert (lab.canvas.size(), fields(lab)["caption"].text()) == (size, "New words")
    lab.release((2, 8))
    assert lab.canvas.height() > size.height()
