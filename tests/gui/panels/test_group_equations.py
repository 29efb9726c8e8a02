"""With groups, the card gives each group's equation and prediction."""

from core.analysis.prediction import with_prediction_at
from core.document.conceal import with_hidden
from core.document.scene import Look, Scene
from scripts.made_up import cloud, scene_of

TWO = scene_of([1, 2, 3, 1, 2, 3], [3, 5, 7, 9, 8, 7], [0, 0, 0, 1, 1, 1], ["Up", "Down"])


def rows(lab):
    groups = lab.window.fit_panel.groups
    return groups.table.text().splitlines() if groups.isVisible() else []


def test_each_group_has_its_equation_and_prediction_unless_they_are_hidden_or_the_scene_was_staged(lab):
    lab.show(with_prediction_at(TWO, 2.5))
    assert rows(lab) == ["Up\tŷ = 1 + 2 x\t6", "Down\tŷ = 10 − 1 x\t7.5"]
    staged = Scene(TWO.data, look=Look(display={"hide.rss": True}))
    for scene in (with_hidden(TWO, "fit", True), with_hidden(TWO, "groups", True), staged):
        lab.show(scene)
        assert rows(lab) == []


def test_many_groups_take_no_more_room_than_four(lab):
    heights = []
    for groups in (4, 30):
        lab.show(cloud(200, groups))
        heights.append(lab.window.fit_panel.height())
    assert len(rows(lab)) == 30
    assert heights[0] == heights[1]
