import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtTest import QTest

from core.document.compared import Compared
from core.document.comparing import compared_in
from core.document.conceal import hidden_until_reveal, with_hidden
from core.document.scene import Document, Question
from core.document.showing import CURVE, with_shown
from core.editing import groups, scenes
from core.library.examples import anscombe, study_time
from core.saving.loader import decoded
from core.saving.writer import encoded
from gui.base.theme import LIGHT
from scripts.driver import LEFT, PLAIN
from scripts.made_up import cloud, scene_of
from tests.gui.seeing import Sight

COMPARE = "diagnostics/compare"


def column(step, place):
    return [line.split("\t")[place] for line in step.numbers.text().splitlines()[1:]]


def slopes(step):
    return [float(text) if text[-1].isdigit() else None for text in column(step, 2)]


def test_play_in_any_scene_leaves_the_prepared_fits_and_says_so(lab):
    step = lab.show(*anscombe(), topic=COMPARE)
    lab.keys("+", "PgDown")
    lab.press(lab.points[0])
    lab.move((12, 5))
    assert slopes(step) == [0.5] * 4
    lab.release((12, 5))
    assert slopes(step) == [0.5] * 4
    assert [bool(Sight.of(plot).find("as prepared", sizes=(12,))) for plot in step.grid.plots[1:3]] == [True, False]
    lab.push(step.as_prepared)
    assert [slope == 0.5 for slope in slopes(step)] == [False, False, True, True]


def test_a_scene_that_began_empty_is_compared_as_it_is_now(lab):
    lab.show(cloud(9))
    lab.keys("Ctrl+Shift+N")
    for at in ((2, 2), (5, 6), (8, 7)):
        lab.click(at)
    assert column(lab.open_topic(COMPARE), 1) == ["9", "3"]


def test_ticked_scenes_survive_moving_deleting_and_reopening(lab):
    step = lab.show(*(replace(cloud(9), name=name) for name in "ABCDEFG"), topic=COMPARE)
    step.menu.popup(step.chooser.mapToGlobal(step.chooser.rect().center()))
    ticks = [action for action in step.menu.actions() if action.isCheckable()]
    for place in (4, 6, 5, 1):  # the third would be one too many
        QTest.mouseMove(step.menu, at := step.menu.actionGeometry(ticks[place]).center())
        QTest.mouseClick(step.menu, LEFT, PLAIN, at)
    assert step.menu.isVisible()
    step.menu.hide()
    lab.settle()
    assert column(step, 0) == list("ACDEG")
    document = scenes.removed(scenes.moved(lab.session.kept_document, 6, 1), 3)
    lab.session.open(decoded(b"".join(encoded(document))))
    lab.settle()
    assert column(step, 0) == list("AGDE")


def test_chosen_groups_outlast_the_deletion_of_another():
    scene = groups.delete_group(replace(cloud(40, 5), compared=Compared((1.0, 4.0))), 0)
    levels = scene.data.grouping.levels
    names = [scene.groups[levels.index(level)].name for level in compared_in(scene, Document.of(scene)).groups]
    assert names == [cloud(40, 5).groups[place].name for place in (1, 4)]


@pytest.mark.parametrize(
    ("page", "expected"), [("scenes 4", Compared(scenes=(4, 5))), ("scenes 8", None), ("groups 96", None), (3, None)]
)
def test_the_first_format_s_page_becomes_a_choice(page, expected):
    root = json.loads((Path(__file__).parents[2] / "core/saving/version-1.reglab").read_bytes())
    root["scenes"] = [root["scenes"][0] | {"options": {"diagnostics.compare": page}}] * 6
    assert decoded(json.dumps(root).encode()).scenes[0].compared == expected


def test_what_another_scene_hides_stays_hidden_until_it_is_revealed(lab):
    asked = hidden_until_reveal(replace(anscombe()[0], question=Question("Slope?", "A half.")), "fit")
    step = lab.show(cloud(9), asked, with_hidden(study_time(), "groups", True), topic=COMPARE)
    assert "0.500" not in lab.words()
    assert not Sight.of(step.grid.plots[2]).tinted(LIGHT.groups[1]).any()
    lab.keys("PgDown", "PgDown", "PgDown")
    assert column(step, 2)[1] == "0.500"


def test_what_another_scene_keeps_off_show_is_off_show_here(lab):
    first, second, *_ = anscombe()
    step = lab.show(first, with_shown(second, ["slope", CURVE], False), topic=COMPARE)
    assert slopes(step) == [0.5, None]
    lines = [Sight.of_plot(plot).share([5, 9, 13], [5.5, 7.5, 9.5], LIGHT.ink, 0.5) for plot in step.grid.plots[:2]]
    assert lines == [1, 0]


def test_one_of_many_groups_is_drawn_as_its_cloud_and_not_as_its_extremes(lab):
    rng = np.random.default_rng(3)
    x, y = rng.standard_normal((2, 120_000))
    step = lab.show(scene_of(x, y, np.arange(len(x)) % 40), topic=COMPARE)
    seen, inked = Sight.of_plot(step.grid.plots[0]), []
    for height in (-0.6, 0.6):  # clear of the line, and far from any extreme
        inked.append(seen.share(np.linspace(-0.8, 0.8, 17), height, LIGHT.groups[0], least=0.4, radius=3))
    assert min(inked) > 0.7
