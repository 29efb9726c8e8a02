"""Classes and ids, how a number is marked, errors carried forward, and the checks before a hand-out."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from core.base.limits import RefusedError
from core.document.carried import shown_formula, stored_formula, with_carried
from core.document.conceal import with_hidden
from core.document.data import Data
from core.document.reveal import staged
from core.document.scene import Document, Question, Scene
from core.document.worksheet import Master, SheetQuestion, Solution, Student, Tolerance, Variation
from core.editing import scenes
from core.editing.edits import change_points
from core.editing.questions import for_colleague, with_question, with_question_moved, without_question
from core.library.worksheets import WORKSHEETS
from core.saving.hand_outs import check_holds_no_record
from core.saving.loader import load_document, load_submission
from core.saving.writer import encoded, save_document
from core.worksheets.class_list import read_class_list
from core.worksheets.copies import Worksheet
from core.worksheets.hand_outs import HandOuts
from core.worksheets.handing_out import Recipients
from core.worksheets.responses import RightNumber, is_right, judge
from tests.core.worksheets.classroom import hand_out

LINE = next(iter(WORKSHEETS.values()))
OLD = Path(__file__).parent / "version-2"
ANN, NAMESAKE, BO = Student("Ann Lee", "0071"), Student("Ann Lee", "8802"), Student("Bo Ek", "9903")
MOODLE = (
    '\ufeff"First name","Last name","ID number","Email address",Groups\n'
    "Ann,Lee,{},a@example.org,A\nAnn,Lee,8802,b@example.org,A\nAnn,Lee,8802,b@example.org,B\n"
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (12)\n    Points Possible,,,,,10.00\n"
    '"Lee, Ann",11,0071,al1,S1,\n"Lee, Ann",12,8802,al2,S1,\n"Student, Test",99,,5f1e,S1,\n'
)


def asked(key, quantity, **more):
    return SheetQuestion(key, "number", "What is it?", solution=Solution(quantity), **more)


def master_of(scene, *questions):
    return replace(Document.of(replace(scene, questions=questions)), master=Master("secret"))


def five_points():
    return Scene(Data.of([1.0, 2, 3, 4, 5], [2.1, 3.9, 6.2, 7.8, 15]))


def listed(tmp_path, text):
    (path := tmp_path / "class.csv").write_text(text, encoding="utf-8")
    return read_class_list(path)


@pytest.mark.parametrize(
    ("text", "name", "ids"),
    [
        (MOODLE.format("0071"), "Ann Lee", ["0071", "8802"]),
        (MOODLE.format(""), "Ann Lee", ["a@example.org", "b@example.org"]),
        ("Vorname;Nachname;ID-Nummer\nAnn;Lee;1\nAnn;Lee;2\n", "Ann Lee", ["1", "2"]),
        (CANVAS, "Lee, Ann", ["11", "12"]),
    ],
)
def test_a_course_sites_list_is_read_as_it_comes(tmp_path, text, name, ids):
    found = listed(tmp_path, text)
    assert found.students_in(found.likely_columns, found.likely_id_column) == [Student(name, each) for each in ids]


def test_ids_must_tell_students_apart(tmp_path):
    assert [each.id for each in listed(tmp_path, CANVAS).students(id_column="sis user id")] == ["0071", "8802"]
    for text, column, message in (
        (CANVAS, None, "twice, on lines 3 and 4"),
        (MOODLE.format(""), "ID number", "Line 2 of the class list has no id"),
        ("Name,ID\nAnn,1\nBo,1\n", "ID", "Two students have the id “1”"),
    ):
        with pytest.raises(RefusedError, match=message):
            listed(tmp_path, text).students(id_column=column)


def test_data_follow_the_id_and_a_file_holds_nobody_else(tmp_path):
    master, done = hand_out(load_document(LINE), [ANN, NAMESAKE, BO], tmp_path / "out")
    _, first, second, _ = csv.reader(done.key.read_text(encoding="utf-8-sig").splitlines())
    assert (first[:3], first[3] != second[3]) == (["Ann Lee", "0071", "Ann Lee 0071.reglab"], True)
    assert not any(word in done.files[0].read_text(encoding="utf-8") for word in ("Bo Ek", '"8802"', '"9903"'))
    master, again = hand_out(master, [renamed := Student("Ann Ray", ANN.id), "bo ek"], tmp_path / "again")
    assert again.files[0].read_bytes() == done.files[0].read_bytes().replace(b"Ann Lee", b"Ann Ray")
    assert again.files[1].read_bytes() == done.files[2].read_bytes()
    assert HandOuts(master).roll_of().students == [renamed, NAMESAKE, BO]


def test_each_class_keeps_its_own_list(tmp_path):
    master, _ = hand_out(load_document(LINE), [ANN, NAMESAKE], tmp_path / "a", class_name="Monday")
    master, _ = hand_out(master, [BO], tmp_path / "b", class_name="Tuesday")
    master, _ = hand_out(master, [late := Student("Cy", "4")], tmp_path / "a", class_name=" monday")
    assert Recipients(master, "", [ANN, NAMESAKE, Student("Di", "5")]).class_name == "Monday"
    same, done = hand_out(master, [BO], tmp_path / "lost")
    assert (same is master, load_submission(done.files[0]).issued.class_name) == (True, "Tuesday")
    hand_outs = HandOuts(master)
    rolls = {name: hand_outs.roll_of(name).students for name in hand_outs.classes}
    assert rolls == {"Monday": [ANN, NAMESAKE, late], "Tuesday": [BO]}
    with pytest.raises(RefusedError, match="Several students are called"):
        hand_out(master, ["Ann Lee"], tmp_path / "c", class_name="Monday")


def test_a_colleague_gets_the_solutions_and_nothing_of_the_class(tmp_path):
    master, _ = hand_out(load_document(LINE), [ANN], tmp_path / "out", class_name="Monday")
    copy = for_colleague(replace(master, student="Ann Lee", responses={"q6": "My words"}))
    text = b"".join(encoded(copy)).decode()
    assert not any(word in text for word in ("Ann Lee", "Monday", "My words", master.master.secret))
    assert copy.questions == master.questions
    save_document(master, path := tmp_path / "master.reglab")
    with pytest.raises(RefusedError, match="holds the record"):
        check_holds_no_record(path)


@pytest.mark.parametrize(
    ("how", "right", "wrong"),
    [
        ({"tolerance": Tolerance(0.1)}, ["9.7", "9.9", "9,75"], ["9.69", "9.91", "9.8 m"]),
        ({"tolerance": Tolerance(5, is_percent=True)}, ["9.31", "10.29"], ["9.3", "10.3", "< 9.8"]),
        ({"unit": "m/s²"}, ["9.8", "9.80 m/s²", "9.8m/s^2", "g = 9,8 (M / s2)"], ["9.8 cm/s²", "9.8 m/s", "m/s²"]),
        ({"unit": "N"}, ["9.80 ± 0.14 N", "9.8+/-0.1", "(0.98 ± 0.05)×10¹ N"], ["9.7 ± 0.1 N", "9.8 ± 0.1×10³"]),
        ({"unit": "1/s"}, ["9.8 1/s", "9.8/s"], ["9.81/s", "9.8 s"]),
        ({"unit": "°C"}, ["9.8°C", "9.8 C"], ["9.8 °F"]),
    ],
)
def test_tolerances_and_units(how, right, wrong):
    question = asked("q", "slope", **how)
    assert [text for text in right + wrong if is_right(question, text, RightNumber(9.8))] == right


@pytest.mark.parametrize(
    ("slope", "intercept", "prediction", "verdict"),
    [
        ("2.79", "11.1", "23.7", "carried"),
        ("2.79 cm/N", "11,1", "23.655", "carried"),
        ("2.79", "11.1", "23.6", "right"),
        ("5", "", "23.6", "right"),
        ("5", "1", "23.5", "carried"),
        ("5", "1", "23.7", "wrong"),
        ("5", "", "22.5", "wrong"),
        ("5", "0", "22.5", "wrong"),
        ("0", "7", "7", "wrong"),
        ("> 5", "1", "23.5", "wrong"),
    ],
)
def test_an_error_is_carried_forward(slope, intercept, prediction, verdict):
    questions = [asked("a", "slope", unit="cm/N"), asked("b", "intercept"), asked("c", "prediction@4.5")]
    questions[2] = with_carried(questions[2], stored_formula("answer[2] + answer[1] × 4.5", questions))
    responses = {"a": slope, "b": intercept, "c": prediction}
    assert judge(questions[2], RightNumber(23.59), responses, questions) == verdict


def test_a_formula_follows_its_questions():
    def formulas(document):
        questions = [each for _, each in document.questions]
        return [shown_formula(each.carried, questions) for each in questions if each.carried]

    master = load_document(LINE)
    moved = master.with_scene(0, with_question_moved(master.scenes[0], "q3", -2))
    assert formulas(moved) == ["answer[3] + 4.5*answer[2]"]
    doubled = scenes.appended(master, master.scenes[0])
    assert formulas(doubled) == ["answer[2] + 4.5*answer[1]", "answer[8] + 4.5*answer[7]"]
    with pytest.raises(RefusedError, match=r"Question 2 cannot be marked\. .* has been deleted"):
        Recipients(without_question(master, 0, "q1"), "", [ANN]).tried().findings.refuse_faults()
    assert b"answer[" not in b"".join(encoded(Worksheet.of(master).copy_for("Ann")))


def test_points_and_marking_follow_the_master_after_hand_out(tmp_path):
    master, _ = hand_out(
        master_of(five_points(), asked("a", "slope", unit="cm"), asked("b", "r")), [ANN], tmp_path / "a"
    )
    master = with_question(master, 0, asked("a", "slope", unit="m", points=2.5, tolerance=Tolerance(0.5)))
    master = with_question(master, 0, asked("b", "power_2", points=3))
    for document in (master, without_question(master, 0, "a")):
        first, second = HandOuts(document).latest_for(ANN).questions
        assert (first.out_of, first.tolerance, first.unit) == (2.5, Tolerance(0.5), "cm")
        assert (second.out_of, second.quantity) == (3, "r")


def test_format_2_keeps_its_points_figures_and_marks():
    copy = load_document(path := OLD / "shipped-line.reglab")
    assert [(each.out_of, each.wants_figure) for _, each in copy.questions] == [(1, True)] * 5 + [(0, True)]
    sheet = HandOuts(load_document(LINE)).source_of(load_submission(path).issued, copy.student)
    key = sheet.key_for(copy.student)
    assert judge(sheet.questions[2], key["q3"], {"q1": "50", "q2": "1", "q3": "226"}, sheet.questions) == "wrong"


def findings_for(master):
    return Recipients(master, "", [Student(f"Student {number}") for number in range(8)]).tried().findings


def test_every_question_without_an_answer_is_listed():
    scene = Scene(Data.of([1.0, 1, 1, 1, 1, 2], [1.0, 2, 3, 4, 5, 6]), variation=Variation("subset", 3))
    first, second = findings_for(master_of(scene, asked("a", "slope"), asked("b", "n"), asked("c", "power_2"))).faults
    assert "Question 1 cannot be marked for" in first.text
    assert "students, such as “Student" in first.text
    assert second.text.startswith("Question 3 cannot be marked. ")


def test_an_answer_that_is_not_in_the_copy_is_listed():
    before = replace(five_points(), question=Question("What if?"))
    revealed = SheetQuestion("a", "number", "And then?", solution=Solution("slope", after_reveal=True))
    left_out, moved = change_points(before, np.array([4]), included=False), change_points(before, np.array([4]), y=10.0)
    assert not findings_for(master_of(staged(before, left_out), revealed)).doubts
    assert "points that are not in the copy" in findings_for(master_of(staged(before, moved), revealed)).doubts[0].text
    locked = master_of(with_hidden(five_points(), "fit", True), asked("a", "slope"), asked("b", "bootstrap.se"))
    assert [each.number for each in findings_for(locked).doubts] == [2]


def test_a_flawed_formula_or_a_missing_number_is_listed():
    master = load_document(LINE)
    assert [each.number for each in findings_for(master).doubts] == [5]
    slope, _, prediction = master.scenes[0].questions
    master = with_question(master, 0, with_carried(prediction, prediction.carried.replace("4.5", "5.4")))
    master = with_question(master, 0, replace(slope, text="Is it near {truth.slope}?"))
    first, third, _ = findings_for(master).doubts
    assert ("truth.slope" in first.text, "points for a wrong answer" in third.text) == (True, True)
