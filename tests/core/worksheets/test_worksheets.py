import csv
import io
import json
from dataclasses import replace

import numpy as np
import pytest

from core.base.limits import RefusedError
from core.document.conceal import hidden_until_reveal
from core.document.recipe import Condition
from core.document.reveal import staged
from core.document.scene import Document, Question, Scene
from core.document.truth import Truth
from core.document.worksheet import Master, SheetQuestion, Solution, Variation
from core.editing import columns, edits, scenes
from core.editing.columns import set_filter
from core.editing.edits import with_data
from core.editing.open_document import OpenDocument
from core.library.worksheets import WORKSHEETS
from core.saving.loader import decoded, load_document
from core.saving.writer import encoded, save_document
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.conditions import condition_of
from core.tables.parsing.options import ReadOptions
from core.topics.inference.settings import readings_of, with_readings
from core.topics.sampling.settings import drawn_from
from core.worksheets.class_list import read_class_list
from core.worksheets.copies import Worksheet
from core.worksheets.handing_out import file_name
from core.worksheets.marking import mark_folder
from core.worksheets.responses import RightNumber, is_right
from main import main
from scripts.make_worksheets import worksheets
from tests.core.worksheets.classroom import answer, gradebook_of, hand_out, values

SECRET = "5ec2e7" * 5
LINE, SIMPSON, *_ = WORKSHEETS.values()


def tied(key, quantity, after=False):
    return SheetQuestion(key, "number", f"Ask {key}", solution=Solution(quantity, after, hint="HINTED"))


def master(*scenes_, practice=False):
    return replace(Document.of(*scenes_), master=Master(SECRET, practice))


def bytes_of(document):
    return b"".join(encoded(document))


def wards():
    """Numbered wards, whose order as groups is that of their first rows."""
    rng = np.random.RandomState(1)
    rows = (
        f"P{n:03}x,{rng.uniform(0, 9):.2f},{rng.uniform(0, 9):.2f},{n % 3 + 1},{'HOME' if n % 10 else 'AWAY'},{n}.7771"
        for n in range(200)
    )
    table = table_from_text("\n".join(["who,dose,pulse,ward,site,SALARY", *rows]))
    scene = to_scene(table, ReadOptions(x="dose", y="pulse", group="ward")).scene
    scene = edits.with_data(scene, roles=replace(scene.data.roles, label=0))
    return set_filter(scene, (condition_of(scene.data.table, 4, "=", "HOME", None),))


def with_outlier():
    scene = drawn_from(Scene(), Truth(parameters=(1.2345, 6.789), seed=987654321, n=12))
    scene = edits.change_points(scene, np.array([11]), y=-40.0)
    after = replace(edits.change_points(scene, np.array([11]), included=False), question=None)
    questions = tied("all", "slope"), tied("rest", "slope", True), SheetQuestion("why", "text", "Why?")
    before = replace(scene, questions=questions, notes="NOTED", question=Question("Well?", "ANSWERED"))
    return staged(replace(before, variation=Variation("sample")), after)


def test_a_sample_is_the_students_own_and_the_key_fits_it():
    sheet = Worksheet.of(decoded(bytes_of(master(with_outlier()))))
    points = decoded(bytes_of(sheet.copy_for("Ann Lee"))).scenes[0].points.all
    assert points.y[11] == -40
    assert points.included.all()
    assert all(value == round(value, 1) for value in [*points.x, *points.y])
    key = sheet.key_for(" ann  LEE")
    assert key["all"].value == pytest.approx(np.polyfit(points.x, points.y, 1)[0])
    assert key["rest"].value == pytest.approx(np.polyfit(points.x[:11], points.y[:11], 1)[0])
    assert key != sheet.key_for("Bo")
    assert key != Worksheet.of(replace(master(with_outlier()), master=Master("other"))).key_for("Ann Lee")
    assert key == Worksheet.of(master(with_outlier())).key_for("Ann Lee")


@pytest.mark.parametrize("source", ["same", "sample"])
def test_a_copy_holds_no_secret(source):
    scene = replace(with_outlier(), variation=Variation(source))
    data = bytes_of(Worksheet.of(master(scene)).copy_for("Ann")).decode()
    for secret in (SECRET, "987654321", "1.2345", "6.789", "HINTED", "NOTED", "ANSWERED", "truth", "seed", "slope"):
        assert secret not in data
    copy = decoded(data.encode()).scenes[0]
    assert (copy.other, copy.look.other) == (None, None)
    assert not any(column.original for column in copy.data.table.columns)


def test_a_subset_holds_only_its_rows_and_keeps_each_groups_question():
    scene = replace(wards(), variation=Variation("subset", 15), questions=(tied("g", "group[2].slope"),))
    sheet = Worksheet.of(master(scene))
    for name in "ABCDEF":
        data = bytes_of(sheet.copy_for(name))
        assert not any(word in data for word in (b"SALARY", b".7771", b"AWAY"))
        assert sum(b"P%03dx" % n in data for n in range(200)) == 15
        copy = decoded(data).scenes[0]
        points = copy.points.all
        own = points.take(points.group == [group.name for group in copy.groups].index("2"))
        assert len(own) == 5
        assert sheet.key_for(name)["g"].value == pytest.approx(np.polyfit(own.x, own.y, 1)[0])


@pytest.mark.parametrize("source", ["same", "subset"])
def test_a_column_that_only_the_filter_uses_stays_behind(source):
    scene = wards()
    names = scene.data.roles.label
    scene = columns.set_filter(
        with_data(scene, roles=replace(scene.data.roles, label=None)), (Condition(names, "!=", 3.0),)
    )
    sheet = Worksheet.of(master(replace(scene, variation=Variation(source, 15), questions=(tied("q", "slope"),))))
    data = bytes_of(sheet.copy_for("Ann"))
    assert not any(b"P%03dx" % n in data for n in range(200))
    points = decoded(data).scenes[0].points.all
    assert len(points) == (15 if source == "subset" else len(scene.points))
    assert sheet.key_for("Ann")["q"].value == pytest.approx(np.polyfit(points.x, points.y, 1)[0])


def test_hidden_groups_go_only_where_a_question_needs_them():
    scene = hidden_until_reveal(wards(), "groups")
    for quantity, is_there in (("slope", False), ("within_slope", True)):
        copy = Worksheet.of(master(replace(scene, questions=(tied("q", quantity),)))).copy_for("Ann")
        assert not copy.scenes[0].grouped
        assert (b"ward" in bytes_of(copy)) == is_there


@pytest.mark.parametrize("source", ["sample", "subset"])
def test_a_duplicated_scene_gives_a_student_the_same_data(source):
    scene = replace(with_outlier(), variation=Variation(source, 6))
    first, second = Worksheet.of(scenes.appended(master(scene), scene)).copy_for("Ann").scenes
    assert first.points.all.y.tolist() == second.points.all.y.tolist()
    assert -40 in first.points.all.y


def test_a_practice_copy_holds_its_own_key():
    sheet = Worksheet.of(master(with_outlier(), practice=True))
    solution = sheet.copy_for("Ann").scenes[0].questions[1].solution
    right = sheet.key_for("Ann")["rest"]
    assert solution == Solution(value=right.value, shown=right.shown, hint="HINTED")


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (5.5781, ["5.58", "5,58", "5,578", " 5.5781 ", "558e-2"], ["5.57", "5.59", "5.6", "-5.58", "", "five", "nan"]),
        (5578.1, ["5,578", "5580", "5.58×10³"], ["5.578", "5570"]),
        (-2.34496, ["−2.34", "-2.35"], ["-2.36", "-2.33", "2.34"]),  # the window shows −2.345
        (0.9996, ["1", "1.00", "0.9996", "99.96%"], ["1.01", "0.99"]),
        (0.0, ["0", "0,00"], ["0.001"]),
    ],
)
def test_a_number_is_right_to_its_digits(expected, right, wrong):
    question = SheetQuestion("q", "number", digits=3)
    assert [text for text in right + wrong if is_right(question, text, RightNumber(expected))] == right


@pytest.mark.parametrize(
    ("text", "columns", "names"),
    [
        ("Ann Lee\nBo Ek\n", [], ["Ann Lee", "Bo Ek"]),
        ("Name\r\nAnn\r\n\r\n Zoë \r\n", [], ["Ann", "Zoë"]),
        ("Lee, Ann\nEk, Bo\nCher\n", [], ["Lee, Ann", "Ek, Bo", "Cher"]),
        ('Stats 101\nid,Name,email\n1,"Lee, Ann",a@x\n2,Bo,b@x\n', [], ["Lee, Ann", "Bo"]),
        ("Surname;First name;ID\nLee;Ann;1\nLee;Bo;2\n", [], ["Ann Lee", "Bo Lee"]),
        ("Nom\tGroupe\nAnn\tA\nBo\tA\n", ["Nom"], ["Ann", "Bo"]),
        ("id,name\n007,Ann\n012,Bo\n", ["1"], ["007", "012"]),
        ('Ann\nO"Neil\n"Lee, Bo"\nx; y\n=SUM(1,2)\n', [], ["Ann", 'O"Neil', "Lee, Bo", "x; y", "=SUM(1,2)"]),
        ("who,section\nAnn,A\nBo,B\n", [], "--column"),
        (
            "Student,ID,SIS Login ID,Section,Quiz 1 (101)\n,,,,Manual Posting\n    Points Possible,,,,10.00\n"
            '"Quill, Ada",11,aq1,STAT 1,8.00\n"Moss, Ben",12,bm2,STAT 1,\n',
            [],
            ["Quill, Ada", "Moss, Ben"],
        ),
        ("1001\n1002\n", [], ["1001", "1002"]),
        ("NA\n=1+1\n../x\n", [], ["NA", "=1+1", "../x"]),
        ("Ann Lee\nBo\nann  lee\n", [], "“ann lee” is in the class list twice, on lines 1 and 3"),
        ("Qui;Groupe\nAnn;A\n", [], "--column"),
        *(
            (f"{heading}\nAnn\nBo\n", [], ["Ann", "Bo"])
            for heading in ("Nom", "Estudiante", "ÉLÈVES", "Nome", "Naam", "Imię i nazwisko", "Nom, prénom", "ФИО")
        ),
        ("Nom;Prénom\nLee;Ann\n", [], ["Ann Lee"]),
        ("Cognome;Nome\nLee;Ann\n", [], ["Ann Lee"]),
        ("Naomi\nNomi Lee\n", [], ["Naomi", "Nomi Lee"]),
        ("id,name\n1,Ann\n2,\n", [], "Line 3"),
    ],
)
def test_class_lists(tmp_path, text, columns, names):
    (path := tmp_path / "class.csv").write_bytes(text.encode())
    if isinstance(names, str):
        with pytest.raises(RefusedError, match=names):
            read_class_list(path).students(columns)
    else:
        assert [each.name for each in read_class_list(path).students(columns)] == names


def test_names_cannot_steer_a_path():
    names = ["../../x", "a/b", "a\\b", "a:b", "C:\\x", "CON", "nul.txt", "Ann.", "..", ".a", "é" * 200, "é" * 199]
    files = list(map(file_name, names))
    assert len(set(files)) == len(names)
    for file in files:
        assert not set(file) & set('<>:"/\\|?*')
        assert file.split(".")[0].upper() not in ("", "CON", "NUL")
        assert len(file.encode()) < 100
    assert file_name("Zoë O'Neil") == "Zoë O'Neil.reglab"


def test_handing_out_again_spares_work(tmp_path):
    sheet, first = hand_out(master(with_outlier()), ["Ann", "Bo"], tmp_path / "out")
    assert hand_out(sheet, ["Ann", "Bo"], tmp_path / "out") == (sheet, first)
    assert first.key.parent == tmp_path.resolve()
    answer(first.files[1], all="1")
    with pytest.raises(RefusedError, match=r"Bo\.reglab"):
        hand_out(sheet, ["Cy", "Bo"], tmp_path / "out")
    assert sorted((tmp_path / "out").iterdir()) == first.files
    assert load_document(first.files[1]).responses == {"all": "1"}
    opened = OpenDocument()
    opened.open(load_document(first.files[0]))
    save_document(opened.kept_document, first.files[0])
    with pytest.raises(RefusedError, match=r"Ann\.reglab"):
        hand_out(sheet, ["Ann"], tmp_path / "out")


def test_nothing_goes_out_that_could_not_be_marked(tmp_path):
    sheet = master(replace(with_outlier(), questions=(tied("q", "power_2"),)))
    with pytest.raises(RefusedError, match="Question 1 cannot be marked"):
        hand_out(sheet, ["Ann"], tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_each_bad_file_has_its_reason_and_the_rest_are_marked(tmp_path):
    scene, folder = with_outlier(), tmp_path / "in"
    sheet = Worksheet.of(master(scene))
    ann, bo, cy = hand_out(master(scene), ["Ann", "=Bo", "Cy"], folder)[1].files
    (folder / "again.reglab").write_bytes(ann.read_bytes())
    answer(ann, all=str(sheet.key_for("Ann")["all"].value), why='=HYPERLINK("x")\nmore')
    (folder / "Di.reglab").write_bytes(ann.read_bytes())
    answer(folder / "Di.reglab", "Di", all=str(sheet.key_for("Ann")["all"].value))
    cy.write_bytes(cy.read_bytes()[:300])
    older = Worksheet.of(master(replace(scene, questions=scene.questions[:2])))
    save_document(older.copy_for("Ed"), folder / "old.reglab")
    save_document(Worksheet.of(load_document(LINE)).copy_for("Flo"), folder / "other.reglab")
    save_document(Document(), folder / "own.reglab")
    marks = mark_folder(master(scene), folder)
    assert [(each.student, each.counted.points, each.out_of) for each in marks.results] == [
        ("=Bo", 0, 2),
        ("Ann", 1, 2),
        ("Di", 0, 2),
    ]
    words = {"Cy": "damaged", "again": "repeats Ann", "old": "earlier", "other": "another", "own": "not handed out"}
    assert [each.file for each in marks.unmarked] == [f"{file}.reglab" for file in words]
    assert all(word in each.reason for word, each in zip(words.values(), marks.unmarked, strict=True))
    rows = list(csv.reader(io.StringIO(gradebook_of(marks))))
    assert rows[1][:2] == ["'=Bo", bo.name]
    assert rows[2][rows[0].index("Id") - 1] == '\'=HYPERLINK("x") more'


def test_a_corrected_key_or_a_new_look_is_the_same_edition():
    scene = with_outlier()
    corrected = replace(scene, questions=(tied("all", "intercept"), *scene.questions[1:]), caption="New")
    moved = edits.change_points(scene, np.array([11]), y=-41.0)
    same, edition, other = (Worksheet.of(master(each)).edition for each in (edits.framed(corrected), scene, moved))
    assert same == edition != other


def test_answers_outlast_undo_and_presenting_and_a_copied_question_is_new():
    opened = OpenDocument()
    opened.open(Worksheet.of(master(with_outlier())).copy_for("Ann"))
    opened.take_answers(replace(opened.document, responses={"all": "1"}))
    assert opened.unsaved
    opened.history.commit(scenes.inserted(opened.document, 1, opened.scene), "Duplicate", 0, 1)
    assert len(opened.document.questions) == 3
    opened.present(True)
    opened.take_answers(replace(opened.document, responses={"all": "2"}))
    opened.present(False)
    opened.history.undo()
    assert (opened.kept_document.student, opened.kept_document.responses) == ("Ann", {"all": "2"})
    twice = scenes.appended(master(with_outlier()), with_outlier())
    assert len({question.key for _, question in twice.questions}) == 6


@pytest.mark.parametrize("listed", [True, False])
def test_the_command_line_hands_out_and_marks(tmp_path, capsys, listed):
    (names := tmp_path / "class.txt").write_text("Ann\n")
    assert main(["hand-out", str(SIMPSON), *[str(names)] * listed, str(tmp_path / "out")]) == 0
    (path,) = (tmp_path / "out").iterdir()
    points = load_document(path).scenes[0].points.all
    answer(path, "Ann", q1=f"{np.polyfit(points.x, points.y, 1)[0]:.3g}".replace(".", ","), q2="Sex", q4="Because")
    capsys.readouterr()
    assert main(["mark", str(SIMPSON), str(tmp_path / "out"), "--json"]) == 0
    (ann,) = json.loads(capsys.readouterr().out)
    assert (ann["student"], ann["points"], ann["out_of"]) == ("Ann", 1, 3)
    assert [each["correct"] for each in ann["answers"]] == [True, False, False, None]
    assert ann["answers"][1]["expected"] == "Species"


def test_the_shipped_worksheets_are_current_and_true_of_every_student():
    for made, path in zip(worksheets(), WORKSHEETS.values(), strict=True):
        assert Worksheet.of(made).edition == Worksheet.of(load_document(path)).edition
        assert {question.kind for _, question in made.questions} == {"number", "choice", "text"}
    keys = list(map(values, map(Worksheet.of(load_document(SIMPSON)).key_for, map(str, range(30)))))
    assert len({key["q1"] for key in keys}) == 30
    assert all(key["q1"] < 0 < key["q3"] for key in keys)


@pytest.mark.parametrize("practice_copy", [False, True])
def test_an_export_holds_the_key_only_if_asked(tmp_path, practice_copy):
    document = master(with_outlier(), practice=True)
    save_document(Worksheet.of(document).copy_for("Ann") if practice_copy else document, path := tmp_path / "in.reglab")
    out = tmp_path / "out.reglab"
    for asked in ([], ["--answers"]):
        assert main(["export", str(path), str(out), *asked]) == 0
        text, questions = out.read_text(encoding="utf-8"), load_document(out).scenes[0].questions
        assert [each.text for each in questions] == ["Ask all", "Ask rest", "Why?"]
        assert any(each.solution for each in questions) == ("HINTED" in text) == bool(asked)
        assert (SECRET in text) == (bool(asked) and not practice_copy)


@pytest.mark.parametrize(
    ("encoding", "options", "is_guess"),
    [("cp1252", [], True), ("cp1252", ["--encoding", "cp1252"], False), ("utf-8-sig", [], False)],
)
def test_a_guessed_encoding_is_told_with_the_names(tmp_path, capsys, encoding, options, is_guess):
    (names := tmp_path / "class.csv").write_text("Name\nAnn Lee\nJosé Müller\n", encoding=encoding)
    assert main(["hand-out", str(LINE), str(names), str(tmp_path / "out"), *options]) == 0
    assert ("José Müller" in capsys.readouterr().err) == is_guess


def test_scenes_that_share_a_filtered_table_share_it_in_a_copy():
    scene = replace(wards(), questions=(tied("slope", "slope"),))
    alone = Worksheet.of(master(scene)).copy_for("Ann")
    several = Worksheet.of(master(scene, *[replace(scene, questions=(tied(key, "rss"),)) for key in "abc"])).copy_for(
        "Ann"
    )
    assert sum(several.chunk_sizes.values()) == sum(alone.chunk_sizes.values())


def test_a_copy_keeps_the_calibration_readings():
    scene = with_readings(replace(wards(), questions=(tied("q", "slope"),)), (4.0, 4.5))
    assert readings_of(Worksheet.of(master(scene)).copy_for("Ann").scenes[0]) == (4.0, 4.5)
