"""Setting a question for credit, what a student then sees, and handing out to a class with ids."""

import shutil

from core.document.worksheet import Tolerance
from core.saving.loader import load_document
from core.worksheets.hand_outs import HandOuts
from tests.core.worksheets.test_setting import CANVAS, LINE
from tests.gui.worksheets.test_worksheets_in_the_window import open_file, pick, take_the_keys, write


def test_what_the_author_sets_reaches_the_student(lab, answers, tmp_path):
    sheet = open_file(lab, shutil.copy(LINE, tmp_path / "lab.reglab"))
    sheet.edit("q2")
    editor = sheet.cards[1].editor
    pick(lab, editor.precision.digits, "10 significant digits")
    pick(lab, editor.precision.digits, "a tolerance")
    assert (lab.session.scene.questions[1].digits, editor.precision.tolerance.selectedText()) == (3, "1%")
    lab.enter(editor.precision.tolerance, "0.5")
    lab.enter(editor.points, "2.5")
    lab.enter(editor.points, "-1")
    lab.push(editor.figure)
    write(lab, editor.precision.unit, "cm")
    write(lab, editor.carried.box, "2*answer[2]")
    assert "not another question" in editor.carried.box.message.text()
    editor.carried.box.setText("2*answer[1]")
    lab.settle()
    question = lab.session.scene.questions[1]
    assert (question.out_of, question.tolerance, question.unit) == (2.5, Tolerance(0.5), "cm")
    answers.will("Save")
    lab.menu("Try as a student")
    take_the_keys(lab)
    first, second, _ = sheet.cards
    assert (second.unit.text(), second.note.text()) == ("cm", "To within 0.5 · 2.5 points")
    assert [card._attach.isVisible() for card in sheet.cards] == [False, True, False]
    write(lab, first.box, "40")
    write(lab, second.box, "80.4 cm")
    lab.keys("Return")
    assert "given your other answers" in second.verdict.text()


def test_a_canvas_list_with_namesakes_and_a_copy_for_a_colleague(lab, answers, tmp_path):
    (path := tmp_path / "class.csv").write_text(CANVAS)
    open_file(lab, master := shutil.copy(LINE, tmp_path / "lab.reglab"))

    def choose(dialog):
        lab.push(lab.control("Choose a list…", dialog))
        pick(lab, dialog.id_column, "No ids")
        assert "twice" in dialog.about.text()
        pick(lab, dialog.id_column, "SIS User ID")
        dialog.class_box.setCurrentText("Monday")
        dialog.accept()

    answers.will(choose, path, "Hand out as it is", "OK")
    lab.menu("Hand out…")
    take_the_keys(lab)
    files = sorted(each.name for each in (tmp_path / "lab for students, Monday").iterdir())
    assert files == ["Lee, Ann 0071.reglab", "Lee, Ann 8802.reglab"]
    for given in ((master, "OK"), (copy := tmp_path / "colleague.reglab",)):
        answers.will(*given)
        lab.menu("Copy for a colleague…")
        take_the_keys(lab)
    assert (HandOuts(load_document(master)).classes, load_document(copy).hand_outs) == (["Monday"], ())


def test_duplicating_a_scene_asks_about_its_questions(lab, answers):
    lab.session.open(load_document(LINE))
    for choice in ("Cancel", "Leave them out", "Copy the questions"):
        lab.session.go_to(0)
        answers.will(choice)
        lab.menu("Duplicate")
    assert [len(scene.questions) for scene in lab.session.document.scenes] == [3, 3, 0, 3]
