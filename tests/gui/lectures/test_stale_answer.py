"""A lecturer's own answer, once the scene has been played with."""

from dataclasses import replace

import numpy as np

from core.document.reveal import staged
from core.document.scene import Question
from core.editing.edits import change_points
from core.editing.texts import with_text
from core.library.examples import five_points

ASKED = replace(five_points(), question=Question("Which way?", "It rises."))


def test_the_prepared_data_come_back_in_one_click_and_no_plot_moves(lab):
    lab.show(staged(ASKED, change_points(ASKED, np.array([0]), included=False)))
    bar, prepared = lab.window.scene_bar, lab.points
    lab.drag((5, 12), (5, 1))
    lab.keys("Shift+F5")
    played, size = lab.points, bar.size()
    assert not bar.stale_note.isVisible()
    lab.keys("PgDown")
    assert (bar.stale_note.isVisible(), bar.stale_note.text(), bar.size()) == (True, "The data have changed.", size)
    assert not bar.asked.verticalScrollBar().maximum()
    lab.push(lab.control("Put them back"))
    assert (lab.points, bar.fields["answer"].text(), bar.stale_note.isVisible()) == (prepared, "It rises.", False)
    lab.keys("PgUp")
    assert lab.points == prepared
    lab.keys("PgDown", "Ctrl+Z")
    assert (lab.points, bar.stale_note.isVisible()) == (played, True)
    lab.keys("Shift+F5")


def test_a_new_answer_is_settled_by_presenting_or_saving(lab):
    lab.show(ASKED)
    note = lab.window.scene_bar.stale_note
    lab.session.edit("Write", lambda scene: with_text(scene, "answer", "It falls."))
    lab.drag((5, 12), (5, 1))
    lab.keys("PgDown")
    assert not note.isVisible()
    lab.keys("Shift+F5", "PgDown")
    assert not note.isVisible()
    lab.keys("+")
    assert note.text() == "The model has changed."
    lab.keys("Shift+F5")
    lab.session.mark_saved()
    lab.drag((1, 2), (1, 9))
    assert note.isVisible()
    lab.menu("Edit the scenes")
    lab.push(lab.control("Mark as after"))
    assert not note.isVisible()
