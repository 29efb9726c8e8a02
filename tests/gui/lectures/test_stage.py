"""What a presentation writes is whole, and does not cover the points."""

import pytest

from core.library.lessons import LESSONS
from core.saving.loader import load_document
from gui.widgets.result_views import TableView


def present(lab, lesson, name):
    scenes = load_document(list(LESSONS.values())[lesson]).scenes
    lab.window.resize(1280, 720)
    lab.show(next(scene for scene in scenes if scene.name == name))
    lab.keys("Shift+F5", "Space")


@pytest.mark.parametrize(
    ("lesson", "name", "expected"),
    [
        (2, "Study time and grades", ("Grade", "Study", "Group")),
        (4, "Unequal error bars", ("Length", "Load", "no ")),
    ],
)
def test_the_bar_spends_its_spare_room_on_the_names_of_the_columns(lab, lesson, name, expected):
    present(lab, lesson, name)
    bar = lab.window.present_bar
    pickers = bar.choices.pickers
    for picker, start in zip((pickers.y_picker, pickers.x_picker, pickers.groups), expected, strict=True):
        assert picker.text().startswith(start)
        assert picker.width() >= picker.sizeHint().width()
    assert bar.sizeHint().width() <= 1280


def test_a_pins_label_keeps_off_a_point_that_is_left_out(lab):
    present(lab, 3, "Leverage")
    far, cluster = lab.points[-1], max(lab.points[:-1])

    def around_far_point():
        at = lab.pixel(far)
        return lab.canvas.grab().toImage().copy(at.x() - 7, at.y() - 7, 14, 14)

    before = around_far_point()
    lab.drag(cluster, (15.55, 4.7))
    assert around_far_point() == before


def test_a_part_with_nothing_in_it_gets_no_column(lab):
    present(lab, 4, "Unequal error bars")
    (table,) = (each for each in lab.window.steps.findChildren(TableView) if each.isVisible())
    assert abs(table.mapTo(lab.window, table.rect().center()).x() - 640) < 30
