"""Any key can be asked for, and it goes on naming the same number."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.analysis.carrying import propagate_edit
from core.base.undefined import Undefined
from core.document.keys import group_keys
from core.document.scene import Document, Scene
from core.document.truth import Truth
from core.document.worksheet import Master, SheetQuestion, Solution, Variation
from core.editing import columns, edits, groups
from core.editing.scenes import with_questions_of
from core.library.examples import penguins, spring
from core.results.results import Results
from core.saving.loader import decoded, load_document
from core.saving.writer import encoded, save_document
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions
from core.topics.catalogue import quantity_of
from core.topics.inference.settings import BOOTSTRAPS, SEED, SHUFFLES, with_null_slope
from core.topics.sampling.settings import drawn_from
from core.worksheets.answers import answers_on_offer, own_key
from core.worksheets.copies import Worksheet
from core.worksheets.marking import mark_folder
from core.worksheets.responses import RightNumber, is_right
from tests.core.worksheets.classroom import hand_out, right_answers
from tests.scenes import set_cell

VERSION_2 = Path(__file__).parent / "version-2"


def asking(scene, *keys):
    questions = tuple(SheetQuestion(f"q{n}", "number", "Find it", solution=Solution(key)) for n, key in enumerate(keys))
    return replace(Document.of(replace(scene, questions=questions)), master=Master("5ec2e7" * 5))


def clinic():
    rng = np.random.RandomState(1)
    rows = (f"P{n},{rng.uniform(0, 9):.2f},{rng.uniform(0, 9):.2f},{'ABC'[n % 3]},{n + 20},{n}.77" for n in range(60))
    table = table_from_text("\n".join(["who,dose,pulse,ward,age,salary", *rows]))
    scene = columns.set_label_column(to_scene(table, ReadOptions(x="dose", y="pulse", group="ward")).scene, 0)
    scene = SEED.set(SHUFFLES.set(BOOTSTRAPS.set(with_null_slope(scene, 0.5), 50), 40), 7)
    return replace(scene, variation=Variation("subset", 20))


def copy_of(sheet, name):
    return decoded(b"".join(encoded(sheet.copy_for(name)))).scenes[0]


@pytest.mark.parametrize(
    ("key", "settings", "extra"),
    [
        ("slope", set(), set()),
        ("point[P7].residual", set(), set()),
        ("group[B].prediction@2.5.high", set(), set()),
        ("bootstrap.se", {"inference.bootstraps", "inference.seed"}, set()),
        ("test.p", {"inference.null_slope"}, set()),
        ("column[age].mean", set(), {"age"}),
        ("predictor[age].r", set(), {"age"}),
        ("error.held_out", set(), set()),
        ("nearby.average", set(), set()),
    ],
)
def test_a_copy_gives_the_right_answer_and_holds_nothing_more(key, settings, extra):
    sheet = Worksheet.of(asking(clinic(), key))
    for name in ("Ann", "Bo", "Cy"):
        copy = copy_of(sheet, name)
        assert quantity_of(Results(Analysis(copy)), key).value == pytest.approx(sheet.key_for(name)["q0"].value)
        assert set(copy.settings) == settings
        assert {column.name for column in copy.data.table.columns} == {"who", "dose", "pulse", "ward", *extra}


def test_chi_squared_can_be_asked_for():
    scene = spring()
    points, errors = scene.points.all, scene.data.table.columns[scene.data.roles.uncertainty]
    residuals = np.polyfit(points.x, points.y, 1, w=1 / errors.cells.take(points.ids), full=True)[1]
    assert own_key(asking(scene, "weighted.chi2"))["q0"].value == pytest.approx(residuals[0])


def test_a_number_of_the_true_model_is_no_answer():
    scene = drawn_from(Scene(), Truth())
    assert not [each for each in answers_on_offer(scene) if each.key.startswith("truth.")]
    assert all(isinstance(each, Undefined) for each in own_key(asking(scene, "truth.slope", "error.fresh")).values())


def test_a_count_s_comma_is_no_decimal_mark():
    document = asking(edits.add_points(Scene(), np.arange(1234.0), np.arange(1234.0) % 7), "n")
    question, expected = document.questions[0][1], own_key(document)["q0"]
    assert [is_right(question, typed, expected) for typed in ("1,234", "1234", "1.234")] == [True, True, False]


def test_renames_after_handing_out_change_no_mark_and_corrections_follow_them(tmp_path):
    keys = "group[A].slope", "point[P7].residual", "column[age].mean", "group[B].slope"
    master, _ = hand_out(asking(clinic(), *keys), ["Ann"], folder := tmp_path / "class")
    issued, scene = right_answers(master, folder)["Ann"], master.scenes[0]
    swap = ((0, "X"), (1, "A"), (0, "B"))
    for change, *arguments in (
        *((groups.rename_group, *each) for each in swap),
        (set_cell, 7, 0, "Pat"),
        (columns.rename_column, 4, "years"),
    ):
        scene = propagate_edit(scene, change(scene, *arguments))
    assert [each.quantity for each in scene.questions][:3] == [
        "group[B].slope",
        "point[Pat].residual",
        "column[years].mean",
    ]
    master = decoded(b"".join(encoded(master.with_scene(0, scene))))
    assert (right_answers(master, folder)["Ann"], mark_folder(master, folder).notes) == (issued, [])

    first, *rest = scene.questions
    corrected = replace(first, solution=Solution(f"{group_keys(scene.data)[1]}.slope"))
    master = master.with_scene(0, replace(scene, questions=(corrected, *rest)))
    assert right_answers(master, folder)["Ann"]["q0"] == issued["q3"]


@pytest.mark.parametrize("saved_again", [False, True])
def test_files_with_the_keys_of_format_2_are_marked_as_that_version_marked_them(tmp_path, saved_again):
    folder, master = (
        shutil.copytree(VERSION_2 / "keys", tmp_path / "class"),
        load_document(VERSION_2 / "keys-master.reglab"),
    )
    if saved_again:
        master = decoded(b"".join(encoded(master)))
        for path in folder.iterdir():
            copy = load_document(path)
            assert all(copy.responses[each.key] in each.choices for _, each in copy.questions if each.choices)
            save_document(copy, path)
    assert master.questions[0][1].text == "Is it {group[1].slope}?"
    marks, before = mark_folder(master, folder), json.loads((VERSION_2 / "keys-marks.json").read_text())
    assert ([each.student for each in marks.results], marks.unmarked, marks.notes) == (list(before), [], [])
    for result in marks.results:
        for answer in result.counted.answers:
            expected, correct = before[result.student][answer.question.key]
            assert answer.correct == correct
            if isinstance(answer.expected, RightNumber):
                assert answer.expected.value == pytest.approx(expected, rel=1e-12)


def test_an_old_copy_shows_the_root_that_it_is_marked_against():
    copy, master = (
        load_document(VERSION_2 / name).scenes[3] for name in ("keys/Student A.reglab", "keys-master.reglab")
    )
    found = (
        quantity_of(Results(Analysis(each)), "prediction@2.5").value
        for each in (copy, columns.set_scale(master, "y", master.data.scale("y")))
    )
    assert list(map(np.sign, found)) == [1, -1]


def test_reset_gives_a_key_its_groups_old_name_though_the_scene_was_ungrouped_meanwhile():
    key = f"{group_keys(penguins().data)[0]}.slope"
    (prepared,) = asking(penguins(), key).scenes
    renamed = propagate_edit(prepared, groups.rename_group(prepared, 0, "Small"))
    ungrouped = propagate_edit(renamed, columns.set_groups(renamed, None))
    assert ungrouped.questions[0].quantity == "group[Small].slope"
    assert with_questions_of(prepared, ungrouped).questions[0].quantity == key
