"""Typing a lab's measurements into the table, with the slips that people make."""

import pytest

from core.topics.other_fits.uncertainty import column_of
from tests.gui.textbook import eight


def bars(lab):
    return column_of(lab.session.scene).cells.take(lab.session.scene.points.all.ids).tolist()


@pytest.mark.parametrize("left_by", ["another step", "a drag", "a new point"])
def test_an_uncertainty_is_for_all_points_though_one_happens_to_be_selected(lab, left_by):
    lab.show(eight(), topic="other-fits/error-bars")
    x, y = lab.points[2]
    if left_by == "another step":
        lab.open_topic("data")
        lab.click((x, y))
    elif left_by == "a drag":
        lab.drag((x, y), (x, y + 1))
    else:
        lab.click((x + 0.5, y + 2))
    step = lab.open_topic("other-fits/error-bars")
    assert (len(lab.session.selection), step.scope.currentText()) == (1, "all points")
    lab.enter(step.typed, "0.5")
    assert set(bars(lab)) == {0.5}


def test_points_that_are_selected_for_an_uncertainty_are_counted_beside_the_box(lab):
    step = lab.show(eight(), topic="other-fits/error-bars")
    lab.enter(step.typed, "0.5")
    lab.canvas.setFocus()
    lab.click(lab.points[2])
    assert step.scope.currentText() == "1 selected"
    lab.enter(step.typed, "2")
    assert bars(lab) == [0.5, 0.5, 2, *[0.5] * 5]
    step.scope.activated.emit(0)
    lab.enter(step.typed, "1")
    assert set(bars(lab)) == {1}
