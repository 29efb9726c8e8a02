"""What was handed out is marked and remade from the master's record, whatever happens to the master."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from core.document.data import Data
from core.document.options import LEVEL
from core.document.records import with_hand_outs
from core.document.scene import Document, Scene
from core.document.worksheet import Master, SheetQuestion, Solution, Variation
from core.editing import edits, scenes
from core.editing.issued import back_to_issued, differs_from_issued
from core.editing.open_document import OpenDocument
from core.editing.questions import with_choices, with_question, without_question
from core.fitting.model import Model
from core.library.worksheets import WORKSHEETS
from core.saving.loader import decoded, load_document
from core.saving.writer import encoded, save_document
from core.worksheets.marking import mark_folder
from main import main
from tests.core.worksheets.classroom import answer, gradebook_of, hand_out, right_answers

VERSION_2 = Path(__file__).parent / "version-2"
NAMES = ["Ann", "Bo", "Cy"]


def reloaded(document):
    return decoded(b"".join(encoded(document)))


def question(document, key):
    return next(each for _, each in document.questions if each.key == key)


def solved(document, key, **changes):
    old = question(document, key)
    return with_question(document, 0, replace(old, solution=replace(old.solution, **changes)))


def in_scene(change):
    return lambda document: document.with_scene(0, change(document.scenes[0]))


def offering(lines):
    return lambda document: with_question(document, 0, with_choices(question(document, "q2"), lines))


def naming_a_point(scene):
    return edits.with_data(scene, named=(5,))


@pytest.fixture
def penguins():
    master = replace(load_document(WORKSHEETS["Find Simpson's paradox"]), hand_outs=())
    return with_question(master, 0, SheetQuestion("q5", "number", "From?", solution=Solution("slope.low")))


EDITS = {
    "a named point": in_scene(naming_a_point),
    "a moved point": in_scene(lambda scene: edits.change_points(scene, np.array([3]), y=40.0)),
    "the level": in_scene(lambda scene: LEVEL.set(scene, 0.8)),
    "the degree": in_scene(lambda scene: replace(scene, model=Model(3))),
    "the subset": in_scene(lambda scene: replace(scene, variation=Variation("subset", 20))),
    "a typo": lambda document: with_question(document, 0, replace(question(document, "q1"), text="Mended")),
    "a kind": lambda document: with_question(document, 0, replace(question(document, "q1"), kind="text")),
    "a new question": lambda document: with_question(document, 0, SheetQuestion("q9", "number")),
    "a deleted question": lambda document: without_question(document, 0, "q3"),
    "the only scene": lambda document: scenes.removed(scenes.appended(document, Scene()), 0),
    "a reworded choice": offering("Sex\nKind of bird\nYear"),
    "all choices reworded": offering("a\nb\nc"),
    "reordered choices": offering("Island\nYear\nSex\nSpecies"),
    "a deleted right choice": offering("Sex\nYear"),
    "a right choice that was not issued": lambda d: solved(offering("Sex\nSpecies\nYear\nNone")(d), "q2", choice=3),
    "a number that was not issued": lambda document: solved(document, "q1", quantity="power_2"),
    "another secret": lambda document: replace(document, master=Master.new()),
}


@pytest.mark.parametrize("edit", EDITS)
def test_no_edit_changes_a_right_answer_or_a_remade_file(penguins, tmp_path, edit):
    master, first = hand_out(penguins, NAMES, tmp_path / "out")
    before, master = right_answers(master, tmp_path / "out"), reloaded(EDITS[edit](master))
    assert right_answers(master, tmp_path / "out") == before
    same, again = hand_out(master, ["Bo"], tmp_path / "again")
    assert same is master
    assert again.files[0].read_bytes() == first.files[1].read_bytes()


def test_a_correction_remarks_its_question_as_issued_and_outlasts_the_question(penguins, tmp_path):
    master, done = hand_out(penguins, NAMES, tmp_path / "out")
    before = right_answers(master, tmp_path / "out")
    for edit in ("a named point", "the level", "reordered choices"):
        master = EDITS[edit](master)
    master = solved(solved(master, "q2", choice=1), "q3", quantity="intercept", after_reveal=False)
    master = solved(master, "q1", quantity="slope.low")
    after = right_answers(master, tmp_path / "out")
    for name, path in zip(NAMES, done.files, strict=True):
        points = load_document(path).scenes[0].points.all
        intercept = approx(np.polyfit(points.x, points.y, 1)[1])
        assert after[name] == before[name] | {"q1": before[name]["q5"], "q2": "Year", "q3": intercept}
    assert len(mark_folder(master, tmp_path / "out").notes) == 3
    for edit in ("a kind", "all choices reworded", "a deleted question", "the only scene"):
        master = reloaded(EDITS[edit](master))
        assert right_answers(master, tmp_path / "out") == after


def test_a_correction_to_the_reveal_keeps_the_students_rows(penguins, tmp_path):
    master, done = hand_out(solved(penguins, "q3", quantity="slope", after_reveal=False), ["Ann"], tmp_path / "out")
    master = solved(master, "q3", quantity="within_slope", after_reveal=True)
    scene = load_document(done.files[0]).scenes[0]
    points, species = scene.points.all, next(each for each in scene.data.table.columns if each.name == "Species")
    dummies = species.cells.take(points.ids)[:, None] == np.arange(3)
    slope = np.linalg.lstsq(np.column_stack([points.x, dummies]), points.y, rcond=None)[0][0]
    assert right_answers(master, tmp_path / "out")["Ann"]["q3"] == approx(slope)


def test_each_file_is_marked_by_its_own_version(penguins, tmp_path):
    master, _ = hand_out(penguins, NAMES[:2], tmp_path / "in" / "first")
    master, _ = hand_out(reloaded(master), NAMES, tmp_path / "spare")
    assert [len(each.students) for each in master.hand_outs] == [3]
    before = right_answers(master, tmp_path / "spare")
    master = with_question(EDITS["a named point"](master), 0, SheetQuestion("q9", "text", "More?"))
    master, second = hand_out(master, ["Cy"], tmp_path / "in" / "second", new_version=True)
    for key in (tmp_path / "in").glob("*.csv"):
        key.unlink()
    after, points = right_answers(master, tmp_path / "in"), load_document(second.files[0]).scenes[0].points.all
    assert after["Ann"]["q1"] == before["Ann"]["q1"]
    assert before["Cy"]["q1"] != after["Cy"]["q1"] == approx(np.polyfit(points.x, points.y, 1)[0])
    assert hand_out(master, ["Cy"], tmp_path / "lost")[1].files[0].read_bytes() == second.files[0].read_bytes()


def test_undo_and_presenting_keep_the_record(penguins, tmp_path):
    opened = OpenDocument()
    opened.open(Document(), has_file=True)
    opened.history.commit(penguins, "Set", 0, 0)
    opened.mark_saved()
    master, _ = hand_out(opened.kept_document, NAMES, tmp_path / "out")
    opened.take_answers(master)
    assert opened.unsaved
    opened.present(True)
    opened.present(False)
    opened.history.undo()
    assert opened.document.master is None
    assert right_answers(reloaded(opened.kept_document), tmp_path / "out") == right_answers(master, tmp_path / "out")


def test_records_add_little_to_a_large_master_even_when_merged(tmp_path):
    rng = np.random.RandomState(0)
    asked = SheetQuestion("q", "number", "Slope?", solution=Solution("slope"))
    scene = Scene(Data.of(*rng.rand(2, 40_000)), questions=(asked,), variation=Variation("subset", 10))
    master = replace(Document.of(scene), master=Master("secret"))
    size = len(b"".join(encoded(master)))
    for name in NAMES:
        master = with_hand_outs(master, hand_out(reloaded(master), [name], tmp_path / name)[0].hand_outs)
        master = with_question(master, 0, replace(asked, text=name))
    assert len(master.hand_outs) == 3
    assert len(b"".join(encoded(master))) < size + 10_000


def run(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    return capsys.readouterr()


def test_the_command_line_records_remakes_and_exports_no_record(penguins, tmp_path, capsys):
    save_document(penguins, path := tmp_path / "lab.reglab")
    (names := tmp_path / "class.txt").write_text("Ann Quill\n")
    assert "Question 2 has one fixed right answer" in run(capsys, "hand-out", path, names, tmp_path / "a").err
    save_document(EDITS["a typo"](load_document(path)), path)
    assert "--new-version" in run(capsys, "hand-out", path, names, tmp_path / "b").err
    run(capsys, "hand-out", path, names, tmp_path / "c", "--new-version")
    for folder in "abc":
        assert ("Mended" in (tmp_path / folder / "Ann Quill.reglab").read_text(encoding="utf-8")) == (folder == "c")
        assert json.loads(run(capsys, "mark", path, tmp_path / folder, "--json").out)[0]["out_of"] == 4
    for options in ([], ["--answers"]):
        run(capsys, "export", path, out := tmp_path / "shared.reglab", *options)
        assert not load_document(out).hand_outs
        run(capsys, "export", tmp_path / "a" / "Ann Quill.reglab", out, *options)
        assert "Species" not in out.read_text(encoding="utf-8").partition('"labels": [\n')[2]
        assert load_document(out).scenes[0].as_issued is None


@pytest.mark.parametrize("edit", ["a named point", "the level", "a moved point"])
def test_a_master_that_cannot_be_written_marks_only_while_unchanged(penguins, tmp_path, capsys, edit):
    save_document(penguins, path := tmp_path / "lab.reglab")
    path.chmod(0o444)
    (names := tmp_path / "class.txt").write_text("Ann\n")
    assert "could not record" in run(capsys, "hand-out", path, names, tmp_path / "out").err
    assert list(right_answers(load_document(path), tmp_path / "out")) == ["Ann"]
    marks = mark_folder(EDITS[edit](load_document(path)), tmp_path / "out")
    assert not marks.results
    assert "no record" in marks.unmarked[0].reason


PINNED = {
    "subset": {
        "Student A": {"q1": -0.11068300725981159, "q2": "Species", "q3": 0.16677256308395516, "q4": None},
        "Student B": {"q1": -0.0887344497555574, "q2": "Species", "q3": 0.15217725949098646, "q4": None},
    },
    "sample": {
        "Student A": {
            "q1": 2.902857142857143,
            "q2": 10.739999999999998,
            "q3": 23.802857142857142,
            "q4": 1.7970476190476172,
            "q5": "smaller",
            "q6": None,
        },
        "Student B": {
            "q1": 1.8285714285714285,
            "q2": 14.233333333333334,
            "q3": 22.461904761904762,
            "q4": 2.123714285714285,
            "q5": "smaller",
            "q6": None,
        },
    },
}


@pytest.mark.parametrize("source", PINNED)
def test_files_that_version_0_2_handed_out_keep_their_right_answers(source):
    master = load_document(VERSION_2 / f"{source}-master.reglab")
    edited = reloaded(EDITS["a typo"](EDITS["a named point"](master)))
    for document in (master, replace(master, hand_outs=()), edited):
        assert right_answers(document, VERSION_2 / source) == {
            name: approx(key, abs=1e-10) for name, key in PINNED[source].items()
        }


def test_differing_files_of_one_student_are_a_conflict(penguins, tmp_path, capsys):
    folder = tmp_path / "in"
    master, done = hand_out(penguins, ["Ann"], folder)
    for file, responses in {"draft": {"q2": "Species"}, "twin": {"q2": "Species", "q4": "So."}}.items():
        answer(Path(shutil.copy(done.files[0], folder / f"{file}.reglab")), **responses)
    answer(done.files[0], q2="Species", q4="So.")
    marks = mark_folder(master, folder)
    assert ([each.counted.points for each in marks.results], len(marks.unmarked)) == ([1], 2)

    answer(folder / "twin.reglab", q1="1", q2="Sex", q3="1", q4="So.")
    marks = mark_folder(master, folder)
    assert [each.file for each in marks.results[0].files] == ["Ann.reglab", "twin.reglab"]
    assert gradebook_of(marks).splitlines()[1].startswith("Ann,,,,")
    settled = marks.with_decisions(marks.results[0].settling({}, 0))
    assert gradebook_of(settled).splitlines()[1].startswith("Ann,Ann.reglab,1,4,")
    save_document(master, path := tmp_path / "lab.reglab")
    printed = run(capsys, "mark", path, folder, "--json")
    assert [(each["status"], each["file"]) for each in json.loads(printed.out)] == [("conflict", None)]
    assert "Conflict: Ann" in printed.err


def test_a_student_goes_back_to_the_data_as_issued_after_saving(penguins, tmp_path):
    new = hand_out(penguins, ["Ann"], tmp_path / "out")[1].files[0]
    for path in (new, VERSION_2 / "subset" / "Student A.reglab"):
        copy = load_document(path)
        issued = copy.scenes[0]
        assert not differs_from_issued(issued)
        for edit in ("a moved point", "the degree", "the level"):
            copy = reloaded(EDITS[edit](copy))
            assert differs_from_issued(copy.scenes[0])
        back = back_to_issued(copy.scenes[0])
        assert (back.model, LEVEL.of(back), back.questions) == (issued.model, 0.95, issued.questions)
        assert back.points.all.y.tolist() == issued.points.all.y.tolist()
        assert not differs_from_issued(back)
