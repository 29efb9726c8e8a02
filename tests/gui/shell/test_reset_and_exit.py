"""Reset can be undone, a restaged lesson is work, and the end of a presentation gives nothing away."""

from dataclasses import replace

import pytest

from core.document.conceal import awaits_reveal, hidden_until_reveal, with_hidden
from core.document.options import NOTATION, ORIGINAL_AXES
from core.document.reveal import staged
from core.document.scales import Scale
from core.document.scene import Question
from core.document.showing import EQUATION, is_shown, with_shown
from core.document.worksheet import SheetQuestion, Solution
from core.editing import columns, edits
from core.editing.questions import with_question
from core.library import examples
from core.library.lessons import LESSONS
from tests.thorough import one_in

QUESTION = Question("Which line?", "The secret one")
ASKED = hidden_until_reveal(replace(examples.five_points(), question=QUESTION), "fit")
GROUPS_ASKED = hidden_until_reveal(replace(examples.study_time(), question=QUESTION), "groups")
FIRST_LESSON = next(iter(LESSONS.values()))


def open_lesson(lab, path=FIRST_LESSON):
    lab.window.documents.open_lesson(path, "Lesson")
    lab.settle()


@pytest.mark.parametrize("presenting", [False, True])
@pytest.mark.parametrize("edit", [[], ["+"]])
def test_one_undo_brings_back_all_that_reset_discarded(lab, presenting, edit):
    lab.show(examples.five_points(), GROUPS_ASKED)
    lab.keys(*["Shift+F5"] * presenting, "+", "PgDown")
    prepared = lab.session.scene
    lab.keys(*edit, "PgDown", "Ctrl+3", "E", "H", "Ctrl++")
    lab.session.look(lambda scene: with_shown(scene, [EQUATION], False))
    arranged = lab.session.document.scenes
    lab.keys("R", "R")
    assert lab.session.scene == prepared
    lab.keys("Ctrl+Z")
    assert (lab.session.document.scenes, lab.session.scene_index, lab.equation) == (arranged, 1, "")
    lab.keys("Ctrl+Shift+Z")
    assert lab.session.scene == prepared


def test_reset_takes_no_step_where_nothing_differs(lab):
    lab.show(ORIGINAL_AXES.set(columns.set_scale(examples.five_points(), "y", Scale("ln")), True))
    lab.keys("E", "E", "R")
    assert (lab.session.history.undo_label, lab.toast) == (None, "")


@pytest.mark.parametrize("is_saved_meanwhile", [False, True])
def test_a_presentation_does_not_change_what_reset_goes_back_to(lab, is_saved_meanwhile):
    lab.show(examples.five_points())
    lab.keys("+", "Shift+F5", "+", "R")
    assert lab.session.scene.model.degree == 2
    if is_saved_meanwhile:
        lab.session.mark_saved()
    lab.keys("Esc", "+", "R")
    assert lab.session.scene.model.degree == (2 if is_saved_meanwhile else 1)


def test_neither_reset_nor_its_undo_changes_the_notation(lab):
    lab.keys("H")
    lab.session.set_notation("theta")
    lab.keys("R")
    assert NOTATION.of(lab.session.scene) == "theta"
    lab.session.set_notation("c")
    lab.keys("Ctrl+Z")
    assert (NOTATION.of(lab.session.scene), lab.equation) == ("c", "")


def test_looking_round_an_example_is_no_work_even_with_reset(lab):
    lab.from_gallery("Palmer penguins")
    for key in ("Ctrl+3", "E", "H", "R", "Ctrl+Z"):
        lab.keys(key)
        assert not lab.session.holds_work, key


@pytest.mark.parametrize("key", ["Ctrl+8", "E", "L"])
def test_a_restaged_lesson_asks_before_it_closes_until_it_is_reset(lab, answers, key):
    open_lesson(lab)
    lab.push(lab.window.scene_strip.edit)
    lab.keys("PgDown", "PgDown", key)
    lab.push(lab.window.scene_strip.edit)
    answers.will("Cancel")
    assert not lab.window.close()
    lab.keys("R")
    assert not lab.session.holds_work
    lab.keys("Ctrl+Z")
    assert lab.session.holds_work


@pytest.mark.parametrize("path", list(LESSONS.values())[:2], ids=lambda path: path.stem)
def test_working_through_a_lesson_is_no_work_but_new_points_and_choosing_what_shows_are(lab, path):
    open_lesson(lab, path)
    session = lab.session
    session.go_to(next(at for at, scene in enumerate(session.document.scenes) if len(scene.points)))
    lab.keys("E", "L", "Ctrl+3", "P", "+")
    session.edit("Move", lambda scene: edits.change_points(scene, scene.points.all.ids[:1], y=1.5))
    assert session.history.undo_label == "Move"
    assert not session.holds_work
    session.edit("Add", lambda scene: edits.with_data(scene, table=scene.data.table.with_new_rows(1)[0]))
    assert session.holds_work
    lab.keys("Ctrl+Z")
    assert not session.holds_work
    session.look(lambda scene: with_shown(scene, [EQUATION], not is_shown(scene, EQUATION)))
    assert session.holds_work


@pytest.mark.parametrize("path", one_in(3, LESSONS.values()), ids=lambda path: path.stem)
def test_paging_and_zooming_through_a_lesson_is_no_work(lab, path):
    open_lesson(lab, path)
    for scene in lab.session.document.scenes:
        for _ in range(1 + awaits_reveal(scene)):
            lab.session.set_view(lab.session.shown_view.zoomed(2, *lab.session.shown_view.centre))
            lab.keys("PgDown")
            assert not lab.session.holds_work, scene.name


def test_zooming_on_the_original_axes_is_no_work(lab):
    lab.show(ORIGINAL_AXES.set(columns.set_scale(ASKED, "y", Scale("ln")), True))
    lab.keys("Ctrl++")
    assert not lab.session.holds_work


@pytest.mark.parametrize("way_out", ["Esc", "F5", "Shift+F5"])
def test_a_question_that_was_only_answered_in_rehearsal_stays_open_after_presenting(lab, way_out):
    lab.show(ASKED, GROUPS_ASKED)
    lab.keys(*["PgDown"] * 3, "Shift+F5")
    lab.keys(way_out)
    assert not lab.session.presenting
    assert ("secret" in lab.words(), "Easy" in lab.words()) == (False, False)
    lab.keys("PgUp")
    assert ("secret" in lab.words(), lab.equation) == (False, "")


def test_each_question_is_left_as_the_presentation_had_it(lab):
    lab.show(ASKED, GROUPS_ASKED, ASKED)
    kept = lab.session.kept_document.scenes
    lab.keys("Shift+F5", *["PgDown"] * 3, "Esc")
    assert [awaits_reveal(scene) for scene in lab.session.document.scenes] == [False, False, True]
    assert ("secret" in lab.words(), "Easy" in lab.words(), lab.session.unsaved) == (True, True, False)
    assert lab.session.kept_document.scenes == kept


@pytest.mark.parametrize(("key", "what"), [("H", "fit"), ("G", "groups")])
def test_the_end_of_a_presentation_does_not_uncover_what_a_reveal_brought_while_it_was_hidden(lab, key, what):
    before = replace(examples.study_time(), question=QUESTION)
    lab.show(staged(before, edits.set_degree(before, 2)))
    lab.keys("Shift+F5")
    first_seen = lab.equation
    lab.keys(key, "PgDown")
    assert lab.session.scene == with_hidden(lab.session.scene, what, True)
    lab.keys("Esc")
    assert (lab.equation, lab.session.unsaved) == (first_seen, False)


def test_a_masters_solutions_stay_folded_away_when_its_presentation_ends(lab):
    asked = SheetQuestion("q1", "number", "What is the slope?", solution=Solution("slope"))
    lab.session.edit_document("Add question", lambda document: with_question(document, 0, asked), 0)
    lab.settle()
    assert lab.window.questions.sheet.isVisible()
    lab.keys("Shift+F5", "Esc")
    assert (lab.window.questions.sheet.isVisible(), lab.window.questions.unfold.isVisible()) == (False, True)
