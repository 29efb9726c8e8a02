import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from gui.base.theme import LIGHT
from scripts.driver import LEFT, PLAIN
from scripts.made_up import scene_of


@pytest.fixture
def drawn(lab):
    lab.show(*[scene_of([1, 3, 5, 7], [1, 4, 2, 5])] * 2)
    lab.keys("Shift+F5", "D")
    lab.drag((3, 4), (7, 2))
    return lab


def test_the_pen_draws_from_a_point_without_moving_it(drawn):
    assert drawn.window.commands["pen"].isChecked()
    assert (drawn.points[1], drawn.session.history.undo_label) == ((3, 4), None)
    seen = drawn.window.grab().toImage()
    for at in ((3.4, 3.8), (5, 3), (6.2, 2.4)):
        assert seen.pixelColor(drawn.canvas.mapTo(drawn.window, drawn.pixel(at))).name() == LIGHT.error


@pytest.mark.parametrize(("key", "in_hand"), [("Esc", False), ("D", False), ("R", True), ("PgDown", True)])
def test_its_marks_pass(drawn, key, in_hand):
    assert drawn.pixels_of(LIGHT.error) > 500
    drawn.keys(key)
    assert (drawn.pixels_of(LIGHT.error), drawn.session.presenting) == (0, True)
    drawn.drag((3, 4), (4, 3))
    assert (drawn.points[1] == (3, 4)) == in_hand == drawn.window.commands["pen"].isChecked()


def test_buttons_work_under_the_pen_and_esc_is_given_back(drawn):
    tools = drawn.window.present_bar.findChildren(QAbstractButton)
    (reset,) = (tool for tool in tools if tool.accessibleName() == "Reset as prepared")
    QTest.mouseClick(drawn.window.windowHandle(), LEFT, PLAIN, reset.mapTo(drawn.window, QPoint(8, 8)))
    drawn.settle()
    assert drawn.pixels_of(LIGHT.error) == 0
    drawn.keys("Esc", "Esc")
    assert not drawn.session.presenting
