"""A worksheet marks derived numbers, and a student's copy holds none that gives an answer away."""

from dataclasses import replace

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.document.conceal import with_hidden
from core.document.derived import DerivedNumber
from core.document.records import new_hand_out
from core.document.scene import Document
from core.document.worksheet import Master, SheetQuestion, Solution, Variation
from core.library.worksheets import WORKSHEETS
from core.results.results import Results
from core.saving.loader import load_document
from core.topics.catalogue import quantity_of
from core.worksheets.copies import Worksheet
from core.worksheets.hand_outs import HandOuts
from scripts.made_up import cloud

FORMULAS = {
    "R": "8.314",
    "scaled": "R*intercept",
    "gap": "group[g0].slope - group[g1].slope",
    "twice": "2*gap",
    "accepted": "9.81",
    "first": "group[g0].slope",
}
QUESTIONS = tuple(SheetQuestion(key, "number", solution=Solution(key)) for key in ("gap", "gap.se"))
SCENE = replace(
    with_hidden(cloud(60, 2), "groups", True),
    derived=tuple(DerivedNumber(*each) for each in FORMULAS.items()),
    caption="{scaled} {twice} {first}",
    questions=QUESTIONS,
    variation=Variation("subset", 20),
)
MASTER = replace(Document.of(SCENE), master=Master("secret"))


def test_a_copy_holds_only_what_its_texts_show_and_no_question_asks_for():
    (scene,) = Worksheet.of(MASTER).copy_for("Ada").scenes
    assert [each.name for each in scene.derived] == ["R", "scaled"]


def test_the_right_answer_is_what_the_student_derives_from_their_own_data():
    master = MASTER.with_scene(0, with_hidden(SCENE, "groups", False))
    sheet = Worksheet.of(master)
    results = Results(Analysis(replace(sheet.copy_for("Ada").scenes[0], derived=SCENE.derived)))
    key = sheet.key_for("Ada")
    for name in ("gap", "gap.se"):
        assert key[name].value == pytest.approx(quantity_of(results, name).value)
        assert quantity_of(results, name).text() in key[name].shown
    assert key["gap"].value != sheet.key_for("Ben")["gap"].value


def test_a_formula_that_is_corrected_after_the_hand_out_corrects_the_marks():
    record = new_hand_out(MASTER, "Lab")
    issued = Worksheet(record).key_for("Ada")["gap"].value
    mended = replace(SCENE, derived=(DerivedNumber("gap", "group[g1].slope - group[g0].slope"),))
    for scene, right, corrected in ((SCENE, issued, set()), (mended, -issued, {"gap", "gap.se"})):
        hand_outs = HandOuts(replace(MASTER.with_scene(0, scene), hand_outs=(record,)))
        assert hand_outs.sheet_of(record).key_for("Ada")["gap"].value == pytest.approx(right)
        assert hand_outs.corrected == corrected


def test_each_student_finds_a_g_of_their_own_from_the_shipped_pendulum():
    sheet = Worksheet.of(load_document(WORKSHEETS["Find g with a pendulum"]))
    (scene,) = sheet.copy_for("Ada").scenes
    length, ten_swings, _ = (column.cells.take(np.arange(9)) for column in scene.data.table.columns)
    assert (scene.derived, scene.credit) == ((), "Simulated data")
    assert scene.data.column("y").formula
    slope = np.polyfit(length, (ten_swings / 10) ** 2, 1)[0]
    assert sheet.key_for("Ada")["q2"].value == pytest.approx(4 * np.pi**2 / slope)
    keys = [sheet.key_for(str(student)) for student in range(20)]
    assert len({key["q2"].value for key in keys}) == 20
    assert np.mean([key["q2"].value for key in keys]) == pytest.approx(9.81, abs=0.08)
    assert all((key["q4"] == "Yes") == (abs(key["q2"].value - 9.81) < 2 * key["q3"].value) for key in keys)
