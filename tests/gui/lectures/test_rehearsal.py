"""What a lecturer meets in building a lecture and playing with it."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from core.analysis.analysis import Analysis
from core.analysis.carrying import propagate_edit
from core.base.numbers import show
from core.document.marks import Annotation
from core.document.reveal import is_staged, on_side, staged
from core.document.scales import Scale
from core.document.scene import Document, Question
from core.editing import columns, edits
from core.fitting.terms import slope_of
from core.library import examples
from core.results.results import Results
from core.saving.loader import load_document
from core.topics.catalogue import pin_labels
from gui.printing.handout import export_handout
from gui.topics import with_named_topic
from scripts.made_up import cloud
from tests.gui.files.pdfs import texts_of

FIVE = replace(examples.five_points(), question=Question("Which?", "That."))


def test_a_drag_survives_a_reveal_that_leaves_the_point_out_and_the_pin_follows(lab, answers, tmp_path):
    outlier = lab.points[-1]
    lab.click(outlier)
    lab.keys("Ctrl+E")
    lab.push(lab.control("Mark as before"))
    lab.keys("P", "X")
    lab.menu("Mark as after the reveal")
    assert "After the reveal: points left out, pins" in lab.words()
    answers.will(path := tmp_path / "a.reglab")
    lab.keys("Ctrl+S")
    lab.session.open(load_document(path))
    lab.keys("Shift+F5")
    for place in ((9, 1), (8, 3)):
        lab.drag(lab.points[-1], place)
        dragged = lab.points
        lab.keys("PgDown" if place == (9, 1) else "PgUp")
        assert lab.points == dragged
        before, after = (Analysis(on_side(lab.session.scene, side)) for side in (False, True))
        (pin,) = after.scene.marks.pins
        assert pin.y == pytest.approx([before.fit.at(x) for x in pin.x])
        assert (before.fit.n, after.fit.n, pin.label) == (12, 11, "")
        assert pin_labels(Results(after)) == [f"Pin 1: slope {show(slope_of(before.fit).estimate, 3)}"]
    lab.keys("R", "PgDown")
    assert (lab.points[-1], pin_labels(Results(lab.session.analysis))) == (outlier, ["Pin 1: slope 0.647"])


def test_new_points_reach_a_side_on_another_scale_but_not_one_with_other_rows():
    def after_adding(after):
        scene = staged(FIVE, after)
        return on_side(propagate_edit(scene, edits.add_points(scene, 6, 100)), True).points.all.y.tolist()

    assert after_adding(columns.set_scale(FIVE, "y", Scale("sqrt")))[5:] == [10]
    assert after_adding(edits.add_points(FIVE, 7, 7))[5:] == [7]


def test_a_first_mark_outlasts_other_scenes_and_a_rehearsal_but_not_the_document(lab):
    for reopens in (False, True):
        lab.show(FIVE, FIVE)
        lab.menu("Mark as before the reveal")
        lab.keys("+")
        lab.session.go_to(1)
        lab.settle()
        assert not lab.toast
        lab.keys("PgUp", "Shift+F5", "-", "Esc")
        if reopens:
            lab.show(edits.set_degree(FIVE, 2))
        lab.menu("Mark as after the reveal")
        assert is_staged(lab.session.scene) != reopens


def test_a_click_anywhere_on_the_notes_writes_them(lab):
    lab.keys("Ctrl+Shift+E")
    notes = lab.window.scene_bar.notes
    QTest.mouseClick(notes.windowHandle(), Qt.MouseButton.LeftButton, pos=QPoint(200, 220))
    QTest.keyClick(notes.windowHandle(), "a")
    notes.close()
    assert lab.session.scene.notes == "a"


def test_compare_fits_a_large_scene_that_was_never_opened(lab, tmp_path):
    large = replace(cloud(110_000, 1), text_only=True)
    assert Analysis(large).slow
    export_handout(Document.of(with_named_topic(FIVE, "diagnostics/compare"), large), tmp_path / "a.pdf", False, "a4")
    assert "110,000" in " ".join(texts_of(tmp_path / "a.pdf"))


@pytest.mark.parametrize("outlier", [1.3, 3.65])
def test_a_pin_s_name_hides_neither_line_and_is_not_beyond_the_fit(lab, outlier):
    scene = lab.session.scene
    pinned = edits.with_pin(scene, Analysis(edits.add_points(scene, 9, outlier)).fit)
    lab.show(replace(pinned, question=Question("Which?")))
    lab.keys("Shift+F5")
    image, (pin,), along = lab.canvas.grab().toImage(), pinned.marks.pins, np.linspace(8.7, 9.9, 30)

    def lightness(heights):
        return [image.pixelColor(lab.pixel(at)).lightness() for at in zip(along, heights, strict=True)]

    assert max(lightness(lab.session.analysis.fit.curve(along))) < 120
    assert max(lightness(pin.curve(along))) < 215
    assert min(min(lightness(along * 0 + y)) for y in np.linspace(8.4, 9.6, 12)) > 215


def test_labels_are_spoken_with_their_points(lab):
    labels = Annotation("Odd", (1, 1), 0), Annotation("Gone", (1, 1), 99), Annotation("Gap", (2, 2))
    lab.show(edits.with_marks(FIVE, annotations=labels))
    lab.window.narrator.speak()
    heard = lab.canvas.accessibleDescription()
    assert ("“Odd” on the point at x 1," in heard, "Gap" in heard, "Gone" in heard) == (True, True, False)


def test_a_slide_of_text_says_nothing_of_its_data(lab):
    lab.show(replace(edits.add_points(examples.study_time(), 5, 50), text_only=True))
    for _ in range(2):
        assert not any(word in lab.words() for word in ("added", "Simulated", "Degree", "Restore", "Sampling", "Pin"))
        lab.keys("Shift+F5")


def test_no_drag_moves_a_presented_canvas_and_space_turns_from_the_table(lab):
    lab.keys("Ctrl+D", "PgUp", "Shift+F5")
    size = lab.canvas.size()
    lab.drag(lab.points[-1], (9, 1))
    assert lab.canvas.size() == size
    lab.topic.table.setFocus()
    lab.keys("Space")
    assert lab.session.scene_index == 1
