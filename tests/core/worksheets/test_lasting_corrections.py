"""Renaming, regrouping, resetting and deleting in a master leave its corrections and its marks alone."""

from dataclasses import replace

import pytest

from core.analysis.carrying import propagate_edit
from core.document.scene import Document
from core.document.worksheet import Master, SheetQuestion, Solution, Variation
from core.editing import columns, groups, scenes
from core.editing.open_document import OpenDocument
from core.editing.questions import with_question, without_question
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions
from tests.core.worksheets.classroom import hand_out, right_answers

TABLE = "x,y,site,depth\n1,1,A,0\n2,2,A,0\n1,2,B,0\n2,4,B,0\n1,3,C,0\n2,6,C,0\n"
"""The slopes of A, B and C are 1, 2 and 3."""


def asking(key):
    return SheetQuestion("q", "number", "The slope?", solution=Solution(key))


@pytest.fixture
def master(tmp_path):
    scene = to_scene(table_from_text(TABLE), ReadOptions(group="site")).scene
    scene = replace(scene, questions=(asking("group[A].slope"),), variation=Variation(columns=("depth",)))
    opened = OpenDocument()
    opened.open(hand_out(replace(Document.of(scene), master=Master("secret")), ["Ann"], tmp_path / "class")[0])
    return opened


def edit(master, change):
    master.history.commit(
        scenes.replaced(master.document, 0, propagate_edit(master.scene, change(master.scene))), "", 0, 0
    )


def correct(master, key):
    master.history.commit(with_question(master.document, 0, asking(key)), "", 0, 0)


def right_answer(document, tmp_path):
    return right_answers(document, tmp_path / "class")["Ann"]["q"]


def test_a_correction_outlasts_its_group(master, tmp_path):
    correct(master, "group[B].slope")
    edit(master, lambda scene: groups.rename_group(scene, 1, "Bay"))
    edit(master, lambda scene: columns.set_groups(scene, None))
    assert right_answer(master.document, tmp_path) == pytest.approx(2)
    for _ in range(3):
        master.history.undo()
    assert right_answer(master.document, tmp_path) == pytest.approx(1)


def test_reset_takes_the_questions_back_to_the_old_names(master, tmp_path):
    for index, name in enumerate("ZA"):
        edit(master, lambda scene, index=index, name=name: groups.rename_group(scene, index, name))
    edit(master, lambda scene: columns.rename_column(scene, 3, "metres"))
    correct(master, "group[A].slope")
    assert master.reset_scene()
    assert (master.scene.questions[0].quantity, master.scene.variation.columns) == ("group[B].slope", ("depth",))
    assert right_answer(master.document, tmp_path) == pytest.approx(2)


def test_a_solution_that_did_not_fit_is_not_used_once_its_question_is_deleted(master, tmp_path):
    correct(master, "power_2")
    assert right_answer(without_question(master.document, 0, "q"), tmp_path) == pytest.approx(1)
