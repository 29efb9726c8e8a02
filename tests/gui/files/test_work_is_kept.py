"""Saving over a changed file, what counts as unsaved, and the play of a presentation."""

import os

import pytest
from PySide6.QtWidgets import QApplication

from core.base.limits import MAX_SCENES
from core.document.options import SHOW_RESIDUALS
from core.document.scene import Document, Scene
from core.library import examples
from core.library.lessons import LESSONS
from core.saving.loader import load_document
from core.saving.writer import save_document

ELSEWHERE, WITH_PLAY, KEEP = "Save under another name…", "Save with played scenes", "Keep played scenes"


def sizes(document):
    return [len(scene.points) for scene in document.scenes]


def reopen(lab, path):
    lab.window.documents.open(path)
    lab.settle()


@pytest.fixture
def file(lab, tmp_path):
    """Open in the window. One option is written out at its default, as older files have them."""
    first = SHOW_RESIDUALS.set(examples.first_sample(), False)
    save_document(Document.of(first, examples.five_points()), path := tmp_path / "week.reglab")
    reopen(lab, path)
    return path


def change_unnoticeably(path):
    """With the same size and time stamp."""
    before = path.stat()
    path.write_bytes(changed := path.read_bytes().replace(b'"name": "x"', b'"name": "t"'))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    return changed


def test_save_asks_before_replacing_what_somebody_else_wrote(lab, answers, file):
    lab.click((5, 9))
    theirs = change_unnoticeably(file)
    answers.will("Cancel", ELSEWHERE, None, ELSEWHERE, file, "Cancel", "Save", "Cancel")
    lab.keys("Ctrl+S", "Ctrl+S", "Ctrl+S")
    lab.window.close()
    assert (file.read_bytes(), lab.window.isVisible(), lab.session.unsaved) == (theirs, True, True)
    answers.will(ELSEWHERE, mine := file.with_stem("mine"))
    lab.keys("Ctrl+S")
    assert (file.read_bytes(), sizes(load_document(mine))) == (theirs, [13, 5])
    change_unnoticeably(mine)
    answers.will("Replace it")
    lab.keys("Ctrl+S", "Ctrl+S")
    assert load_document(mine).scenes[0].x_axis.name == "x"


def test_save_does_not_ask_where_nothing_would_be_lost(lab, file):
    for harmless in (lambda: os.utime(file, (1e9, 1e9)), file.unlink):
        harmless()
        lab.keys("+", "Ctrl+S")
        assert load_document(file).scenes[0].model == lab.session.scene.model


def test_opening_the_file_that_the_question_saves_shows_what_was_saved(lab, answers, file):
    lab.keys("Ctrl+N", "Return", "Return")
    mine = lab.points
    answers.will("Save", file)
    reopen(lab, file)
    assert lab.points == mine != []


@pytest.mark.parametrize(("there", "back"), [("Ctrl+3", "Ctrl+1"), ("E", "E"), ("L", "L"), ("H", "H"), ("G", "G")])
def test_staging_a_saved_scene_is_unsaved_work_until_it_is_changed_back(lab, file, there, back):
    lab.keys(there)
    assert lab.window.isWindowModified()
    lab.keys("+", "Ctrl+Z", back)
    assert not lab.window.isWindowModified()


def test_moving_x0_is_unsaved_work(lab, answers, file):
    probe = lab.open_topic("diagnostics/bands").probe
    lab.keys("Ctrl+S")
    lab.enter(probe.typed, "3")
    answers.will("Save")
    lab.menu("New")
    reopen(lab, file)
    assert lab.topic.probe.x == 3


def test_stepping_and_zooming_are_not_work_and_a_document_reopens_on_its_scene_unanswered(lab, answers, tmp_path):
    lab.from_gallery("Least squares, likelihood and Simpson's paradox")
    answers.will(path := tmp_path / "lesson.reglab")
    lab.keys("Ctrl+S", *["PgDown"] * 5, "Ctrl++")
    assert not lab.session.unsaved
    lab.keys("Ctrl+S", "Ctrl+N")
    reopen(lab, path)
    assert lab.session.scene_index == 2
    for index, scene in enumerate(lab.session.document.scenes):
        lab.session.go_to(index)
        lab.settle()
        assert scene.question.answer not in lab.words()


def test_a_deleted_scene_that_undo_brings_back_resets_to_itself(lab):
    lab.show(*examples.anscombe())
    lab.keys(*["PgDown"] * 3)
    fourth = lab.points
    lab.menu("Delete this scene")
    lab.keys("Ctrl+Shift+N", "Ctrl+Z", "Ctrl+Z", "R")
    assert lab.points == fourth


def play(lab):
    """Adds a point to the open scene, and pastes a table of two."""
    lab.keys("Shift+F5", "A")
    lab.click((2, 9))
    QApplication.clipboard().setText("dose\tcure\n1\t2\n3\t8\n")
    lab.keys("Ctrl+V")


def test_play_can_be_kept_as_new_scenes_also_after_a_further_presentation(lab, file):
    play(lab)
    lab.keys("Shift+F5")
    assert (sizes(lab.session.document), lab.session.scene_index, KEEP in lab.toast) == ([12, 5], 0, True)
    lab.keys("Shift+F5", "+", "Shift+F5")
    lab.menu(KEEP)
    assert (sizes(lab.session.document), lab.session.scene_index) == ([12, 5, 13, 2, 12], 2)
    lab.keys("Ctrl+Z")
    assert (sizes(lab.session.document), lab.session.unsaved) == ([12, 5], False)


@pytest.mark.parametrize("stop_first", [False, True])
def test_play_with_added_points_is_not_dropped_without_asking(lab, answers, file, stop_first):
    play(lab)
    lab.keys(*["Shift+F5"] * stop_first, "Ctrl+S")
    assert sizes(load_document(file)) == [12, 5]
    documents = lab.window.documents
    answers.will("Cancel", "Cancel", "Cancel", WITH_PLAY)
    lab.window.close()
    documents.open(file)
    documents.open_lesson(next(iter(LESSONS.values())), "Lesson")
    lab.keys("Ctrl+N")
    assert (sizes(load_document(file)), lab.points) == ([12, 5, 13, 2], [])


def test_an_example_does_not_replace_a_document_whose_play_is_waiting(lab):
    play(lab)
    lab.keys("Shift+F5")
    lab.from_gallery("Palmer penguins")
    lab.menu(KEEP)
    assert sizes(lab.session.document) == [12, 342, 13, 2]


def test_play_that_does_not_fit_in_the_document_is_still_not_dropped(lab, answers):
    lab.show(*[Scene()] * MAX_SCENES)
    lab.keys("Shift+F5", "A")
    lab.click((2, 9))
    answers.will(WITH_PLAY)
    lab.keys("Ctrl+N")
    assert (len(lab.points), "200 scenes" in lab.toast) == (1, True)


def test_nudging_simulating_and_what_was_taken_back_do_not_nag(lab):
    lab.keys("Shift+F5", "A")
    for take_back in ("Ctrl+Z", "R"):
        lab.click((2, 9))
        lab.keys(take_back)
        lab.drag(lab.points[0], (1, 9))
        assert not lab.session.holds_work
    lab.open_topic("sampling/truth").draw_new_sample()
    lab.push(lab.open_topic("simpson").example)
    lab.keys("Shift+F5")
    assert KEEP not in lab.toast
    lab.keys("Ctrl+N")
    assert lab.points == []
