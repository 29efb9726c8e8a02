import csv
import io
import json
import shutil
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from core.base.limits import RefusedError
from core.document.options import LEVEL
from core.document.scene import Document, Scene
from core.document.truth import Truth
from core.document.worksheet import Master, SheetQuestion, Solution, Student, Variation
from core.editing import edits
from core.fitting.model import Model
from core.saving.loader import load_document
from core.saving.writer import save_document
from core.topics.sampling.settings import drawn_from
from core.worksheets import returned
from core.worksheets.alterations import alterations_in
from core.worksheets.class_view import class_lines, spreads
from core.worksheets.decisions import MarksFile
from core.worksheets.feedback import feedback_files
from core.worksheets.marking import mark_folder
from main import main
from tests.core.worksheets.classroom import answer, gradebook_of, hand_out

QUESTIONS = (
    SheetQuestion("slope", "number", "The slope of your {n} points?", solution=Solution("slope"), points=2),
    SheetQuestion("way", "choice", "It", ("rises", "falls"), solution=Solution(choice=0)),
    SheetQuestion("why", "text", "Why?", points=3),
)
CLASS = Student("Ann Lee", "1"), Student("Ann Lee", "2"), Student("Bo", "3"), Student("Cy", "4")


def sheet(questions=QUESTIONS):
    scene = replace(drawn_from(Scene(), Truth(n=8)), questions=questions, variation=Variation("sample"))
    return Document((scene,), master=Master("secret"))


def with_questions(master, **changes):
    questions = tuple(replace(each, **changes.get(each.key, {})) for each in master.scenes[0].questions)
    return master.with_scene(0, replace(master.scenes[0], questions=questions))


def line_of(path):
    points = load_document(path).scenes[0].points.all
    return np.polyfit(points.x, points.y, 1)


def answered_class(folder):
    """Both Anns get the slope right, Bo gets it wrong, and Cy hands in nothing."""
    master, done = hand_out(sheet(), CLASS, folder)
    first, second, bo, cy = done.files
    answer(first, slope=str(line_of(first)[0]), way="rises", why="First words")
    answer(second, slope=str(line_of(second)[0]), way="falls", why="Second words")
    answer(bo, slope="2000", way="Bo was here")
    cy.unlink()
    return master, [first, second, bo]


def decide(marks, student, question, points, comment="", decisions=None):
    result = marks.results[student]
    return result.deciding(decisions or {}, result.counted.answers[question], points, comment)


def rows_of(marks, *columns):
    return [tuple(row[each] for each in columns) for row in csv.DictReader(io.StringIO(gradebook_of(marks)))]


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_the_gradebook_has_everyone_with_the_instructors_points(tmp_path):
    master, _ = answered_class(tmp_path / "in")
    marks = mark_folder(master, tmp_path / "in")
    assert marks.left_to_mark == [0, 0, 2]
    decisions = decide(marks, 2, 0, 0.5, "A slip", decide(marks, 0, 2, 2.5))
    marks = marks.with_decisions(decisions)
    assert rows_of(marks, "Student", "Id", "Status", "Points", "Out of", "Q3", "To mark", "Overruled") == [
        ("Ann Lee", "1", "marked", "5.5", "6", "2.5", "", ""),
        ("Ann Lee", "2", "marked", "2", "6", "", "Q3", ""),
        ("Bo", "3", "marked", "0.5", "6", "0", "", "Q1"),
        ("Cy", "4", "absent", "0", "6", "", "", ""),
    ]
    assert gradebook_of(marks).startswith("Student,File,Points,Out of,Q1,Q1 response,Q2,Q2 response,")
    with pytest.raises(RefusedError, match="from 0 to 3"):
        decide(marks, 0, 2, 4)
    doubled = mark_folder(with_questions(master, why={"points": 6}), tmp_path / "in").with_decisions(decisions)
    assert (doubled.results[0].counted.points, doubled.results[0].out_of) == (8, 9)
    assert "scaled" in doubled.notes[-1]


def test_a_decision_stands_only_for_the_answer_and_verdict_that_it_was_about(tmp_path):
    master, (first, _, bo) = answered_class(folder := tmp_path / "in")
    marks, original = mark_folder(master, folder), first.read_bytes()
    decisions = decide(marks, 0, 2, 3, "Good", decide(marks, 0, 1, 0, "", decide(marks, 2, 0, 1)))
    answer(first, way="rises", why="Other words")
    _, way, why = mark_folder(master, folder).with_decisions(decisions).results[0].counted.answers
    assert (way.points, why.points, why.comment, why.outdated.response) == (0, None, "", "First words")
    first.write_bytes(original)
    assert mark_folder(master, folder).with_decisions(decisions).results[0].counted.answers[2].points == 3

    corrected = with_questions(master, slope={"solution": Solution(value=2000.0)})
    slope = mark_folder(corrected, folder).with_decisions(decisions).results[2].counted.answers[0]
    assert (slope.points, slope.needs_marking) == (2, True)
    answer(bo, slope="7")
    slope = mark_folder(master, folder).with_decisions(decisions).results[2].counted.answers[0]
    assert (slope.points, slope.needs_marking) == (0, True)


def test_a_conflict_stays_settled_until_an_unseen_file_comes(tmp_path):
    master, (first, *_) = answered_class(folder := tmp_path / "in")

    def counted(decisions):
        marked = mark_folder(master, folder).with_decisions(decisions).results[0].counted
        return marked and marked.file

    answer(shutil.copy(first, folder / "copy.reglab"), "Cy", why="Copied")
    assert counted({}) is None
    decisions = mark_folder(master, folder).results[0].settling({}, 0)
    own = first.rename(folder / "renamed.reglab")
    assert counted(decisions) == "renamed.reglab"
    answer(late := shutil.copy(own, folder / "late.reglab"), why="Later")
    assert counted(decisions) is None
    late.unlink()
    own.unlink()
    assert counted(decisions) is None


def test_a_zip_marks_as_its_folder_does_and_nothing_is_written(tmp_path, monkeypatch):
    master, files = answered_class(tmp_path / "in")
    members = {f"{lead}{each.name}": each.read_bytes() for lead, each in zip(("a/", "../", "/"), files, strict=True)}
    (both := tmp_path / "both").mkdir()
    others = {"__MACOSX/._a.reglab": "", "essay.pdf": "", "inner.zip": ""}
    path, before = zipped(both / "site.zip", members | others), sorted(tmp_path.rglob("*"))
    marks = mark_folder(master, path)
    assert rows_of(marks, "Id", "Points") == rows_of(mark_folder(master, tmp_path / "in"), "Id", "Points")
    assert ([each.file for each in marks.unmarked], sorted(tmp_path.rglob("*"))) == (["essay.pdf", "inner.zip"], before)
    hand_out(master, CLASS[3:], both / "late")
    (both / "cut.zip").write_bytes(path.read_bytes()[:200])
    marks = mark_folder(master, both)
    assert [each.status for each in marks.results] == ["marked"] * 4
    assert "damaged" in marks.unmarked[0].reason
    monkeypatch.setattr(returned, "MAX_UNPACKED_BYTES", sum(map(len, members.values())) - 1)
    with pytest.raises(RefusedError, match="unpack to more than"):
        mark_folder(master, path)


def test_classes_are_marked_apart_and_namesakes_get_feedback_of_their_own(tmp_path):
    master, _ = hand_out(sheet(), ["Ann", "Bo"], tmp_path / "in" / "a", class_name="Monday")
    master, _ = hand_out(master, ["Ann"], tmp_path / "in" / "b", class_name="Friday")
    both = mark_folder(master, tmp_path / "in")
    assert [path.name for _, path in feedback_files(both, tmp_path)] == [
        "Ann (Friday) feedback.pdf",
        "Ann (Monday) feedback.pdf",
        "Bo feedback.pdf",
    ]
    assert [each.counted.points for each in both.with_decisions(decide(both, 0, 2, 1)).results] == [1, 0, 0]
    friday = mark_folder(master, tmp_path / "in", class_name="friday")
    assert rows_of(friday, "Student", "File") == [("Ann", "b/Ann.reglab")]
    assert sum("Monday" in each.reason for each in friday.unmarked) == 2
    alone = mark_folder(master, tmp_path / "in" / "b")
    assert (len(alone.results), "Monday" in alone.notes[0]) == (1, True)
    with pytest.raises(RefusedError, match="no class"):
        mark_folder(master, tmp_path / "in", class_name="Sunday")


def test_the_command_reads_the_marks_file_and_never_changes_it(tmp_path, capsys):
    master, _ = answered_class(tmp_path / "in")
    save_document(master, path := tmp_path / "renamed.reglab")
    marks, windows = (
        mark_folder(master, tmp_path / "in"),
        [MarksFile.beside(master, tmp_path / "lab.reglab") for _ in "ab"],
    )
    for window, student in zip(windows * 2, (0, 1, 0), strict=False):
        window.write(decide(marks, student, 2, 1 + student, "Fine", window.read()))
    kept = windows[0].path
    before = kept.read_bytes()
    assert main(["mark", str(path), str(tmp_path / "in"), "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [(each["id"], each["points"]) for each in rows] == [("1", 4), ("2", 4), ("3", 0), ("4", 0)]
    assert (rows[0]["answers"][2]["comment"], rows[3]["status"], rows[3]["file"]) == ("Fine", "absent", None)
    assert kept.read_bytes() == before
    other = MarksFile.beside(replace(sheet(), master=Master("another")), tmp_path / "lab.reglab")
    assert (other.path != kept, other.read()) == (True, {})
    kept.rename(tmp_path / "renamed.marks.json").write_bytes(before[:40])
    assert main(["mark", str(path), str(tmp_path / "in")]) == 1
    assert "damaged" in capsys.readouterr().err


def test_changed_data_models_and_levels_are_found(tmp_path, capsys):
    master, done = hand_out(sheet(), CLASS, tmp_path / "in")
    changes = (
        lambda scene: edits.change_points(scene, np.array([2]), included=False),
        lambda scene: replace(scene, model=Model(2)),
        lambda scene: LEVEL.set(edits.change_points(scene, np.array([0]), y=99.0), 0.9),
        edits.framed,
    )
    for path, change in zip(done.files, changes, strict=True):
        copy = load_document(path)
        save_document(copy.with_scene(0, change(copy.scenes[0])), path)
    found = alterations_in([each.counted for each in mark_folder(master, tmp_path / "in").results])
    assert list(found.values()) == [{"data"}, {"model"}, {"data", "level"}, set()]
    assert rows_of(mark_folder(master, tmp_path / "in"), "Changed") == [("data",), ("model",), ("data level",), ("",)]
    save_document(master, path := tmp_path / "lab.reglab")
    assert main(["mark", str(path), str(tmp_path / "in"), "--json"]) == 0
    assert [each["changed"] for each in json.loads(capsys.readouterr().out)] == [
        ["data"],
        ["model"],
        ["data", "level"],
        [],
    ]


@pytest.mark.parametrize(
    ("change", "is_shown"),
    [
        ({"text": "Predict the length at 4.5."}, True),
        ({"text": "Predict the length at 5.4.", "solution": Solution("prediction@5.4")}, True),
        ({"text": "Predict the length at 5.4."}, False),
        ({"text": "Predict the length at 4.5: {slope}"}, False),
        ({"text": "How heavy is a cat of 4.5 years?"}, False),
    ],
)
def test_marks_show_a_mended_wording_but_not_another_question(tmp_path, change, is_shown):
    issued = SheetQuestion("at", "number", "Predict the lenght at 4.5.", solution=Solution("prediction@4.5"))
    master, done = hand_out(sheet((issued,)), CLASS[:1], tmp_path / "in")
    marks = mark_folder(mended := with_questions(master, at=change), tmp_path / "in")
    shown = {spreads(marks)[0].question.text, marks.counted[0].answers[0].question.text}
    assert shown == {change["text"] if is_shown else issued.text}
    assert hand_out(mended, CLASS[:1], tmp_path / "again")[1].files[0].read_bytes() == done.files[0].read_bytes()


def test_the_class_view_has_everyones_line_and_no_students_words(tmp_path):
    master, files = answered_class(tmp_path / "in")
    marks = mark_folder(master, tmp_path / "in")
    marks = marks.with_decisions(decide(marks, 0, 2, 2, "Ann is right", decide(marks, 1, 2, 2, "Say more")))
    assert marks.earlier_comments(2) == [("Say more", 2)]
    slope, way, why = shown = spreads(marks)
    assert (slope.shape.right.sum(), slope.shape.wrong.sum() + slope.shape.further_out) == (2, 1)
    assert way.shape == [("rises", 1, 0), ("falls", 0, 1)]
    assert why.shape == [("3 of 3", 0, 0), ("2 of 3", 2, 0), ("1 of 3", 0, 0), ("0 of 3", 0, 0)]
    assert not any(word in repr(shown) for word in ("Ann", "Bo ", "words"))
    (lines,) = class_lines(marks)
    assert lines.curves == pytest.approx(
        np.array(sorted(np.polyval(line_of(each), lines.x).tolist() for each in files))
    )
    assert lines.truth == pytest.approx(1 + 2 * lines.x)
