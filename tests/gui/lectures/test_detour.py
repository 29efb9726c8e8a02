"""A detour leaves the lecture as it was."""

from dataclasses import replace

from core.document.conceal import hidden_until_reveal
from core.document.scene import Question
from core.library.example_list import EXAMPLES
from scripts.made_up import scene_of
from tests.gui.shell.test_window import FOUR, choose


def present(lab):
    asked = replace(scene_of(*FOUR), name="Asked", caption="A caption.", question=Question("Which?", "This one."))
    lab.show(scene_of(*FOUR), hidden_until_reveal(asked, "fit"), replace(scene_of(*FOUR), name="Last"))
    lab.keys("Shift+F5", "Space")


def test_a_detour_offers_everything_and_returns_to_the_scene_as_it_was_left(lab):
    present(lab)
    lab.drag((2, 2), (2, 4))
    left, selected, bar = lab.session.document, lab.session.selection.tolist(), lab.window.detour_bar
    lab.keys("Q")
    assert not lab.window.scene_bar.isVisible()
    assert lab.equation == ""
    lab.keys("H")
    lab.push(bar.intercept)
    assert lab.equation.count("x") == 1
    assert "+" not in lab.equation
    choose(lab, bar.choices.step, "Loss surface")
    choose(lab, bar.choices.pickers.y_picker, "ln(y)")
    assert (lab.topic.title, lab.equation[:5]) == ("Loss surface", "ln(ŷ)")
    choose(lab, bar.examples, EXAMPLES[0].name)
    assert lab.session.scene.name == EXAMPLES[0].scenes()[0].name
    assert lab.window.present_bar.place.text() == "2/3"
    lab.keys("Q")
    assert (lab.session.document, lab.session.scene_index, lab.session.selection.tolist()) == (left, 1, selected)
    assert lab.window.scene_bar.isVisible()
    assert not bar.isVisible()
    lab.keys("Ctrl+Z")
    assert lab.points == list(zip(*FOUR, strict=True))


def test_points_added_on_a_detour_can_be_kept_and_escape_only_returns(lab):
    present(lab)
    lab.keys("Q", "A")
    lab.click((1.5, 4))
    lab.keys("Esc", "Esc")
    assert (lab.session.presenting, lab.session.lecture, len(lab.points)) == (True, None, 4)
    lab.keys("Q", "Shift+F5")
    assert (lab.session.scene_index, lab.session.scene.caption) == (1, "A caption.")
    assert [len(scene.points) for scene in lab.session.played_work] == [5]


def test_the_page_number_lists_the_scenes_even_on_a_detour(lab):
    present(lab)
    lab.keys("Q")
    menu = lab.window.present_bar.place.menu()
    menu.aboutToShow.emit()
    assert [entry.isChecked() for entry in menu.actions()[:3]] == [False, True, False]
    menu.actions()[2].trigger()
    lab.settle()
    assert (lab.session.lecture, lab.session.scene.name) == (None, "Last")
