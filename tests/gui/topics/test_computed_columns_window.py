"""Adding a computed column in the window, and working with it."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.editing.columns import set_axis_column
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from core.topics.data.formulas import add_column
from gui.base.theme import theme


def swings():
    return to_scene(table_from_text("Length (cm),Ten swings (s)\n20,9\n50,14\n100,20\n")).scene


def press(key):
    QTest.keyClick(QApplication.activePopupWidget(), key)


def marked(box):
    """Returns the x of each pixel in the box that has the colour of a mistake."""
    image, colour = box.grab().toImage(), QColor(theme().error)
    return [x for x in range(image.width()) for y in range(image.height()) if image.pixelColor(x, y) == colour]


def test_the_editor_completes_a_name_marks_a_mistake_and_previews(lab, answers):
    def write(dialog):
        box = dialog.formula
        dialog.name.setText("T2")
        QTest.keyClicks(box, "(ten")
        press(Qt.Key.Key_Return)
        QTest.keyClicks(box, "/10)^2 + log(3)")
        QTest.keyClick(box, Qt.Key.Key_Return)
        start, width = (box.fontMetrics().horizontalAdvance(text) for text in ("([Ten swings]/10)^2 + ", "log"))
        assert dialog.isVisible()
        assert "log10" in box.message.text()
        assert box.message.palette().windowText().color() == QColor(theme().error)
        assert start < min(marked(box)) < start + 12
        assert max(marked(box)) - min(marked(box)) == pytest.approx(width, abs=3)
        box.setText("([Ten swings]/10)^2")
        assert (box.message.text().split()[2:], marked(box)) == (["0.81", "1.96", "4"], [])
        QTest.keyClick(box, Qt.Key.Key_Return)

    lab.show(swings())
    step = lab.open_topic("data/columns")
    answers.will(write)
    step.add.click()
    lab.settle()
    assert (step.name.text(), step.formula.text()) == ("T2", "([Ten swings]/10)^2")
    lab.session.undo()
    assert len(lab.session.scene.data.table.columns) == 2


def test_the_editor_asks_what_a_comma_means_and_keeps_the_answer_in_the_formula(lab, answers):
    def write(dialog):
        dialog.formula.setText("1,250*Length + 0,5")
        QTest.keyClick(dialog.formula, Qt.Key.Key_Return)

    lab.show(swings())
    answers.will(write, "Comma: 1.25")
    lab.open_topic("data/columns").add.click()
    assert lab.session.scene.data.table.columns[2].formula == "1.25*Length + 0.5"


def test_tab_passes_over_a_computed_column(lab):
    lab.show(add_column(swings(), "Double", "2[Ten swings]"))
    table = lab.open_topic("data").table
    table.setCurrentIndex(table.points.index(0, 1))
    QTest.keyClick(table, Qt.Key.Key_Tab)
    assert (table.currentIndex().row(), table.currentIndex().column()) == (1, 0)


def test_a_point_that_is_clicked_onto_a_computed_axis_is_a_what_if(lab):
    lab.show(set_axis_column(add_column(swings(), "Third", "[Ten swings]/3"), "y", 2))
    model = lab.open_topic("data").table.points
    lab.click((40, 6))
    assert lab.session.scene.data.changes.added.tolist() == [3]
    assert (model.text(3, 1), float(model.text(3, 2))) == ("", pytest.approx(6, abs=0.05))
    assert (model.text(1, 2, brief=True), model.text(1, 2)) == ("4.666667", "4.66666666666667")


def test_computed_cells_follow_a_drag_of_their_input(lab):
    lab.show(add_column(swings(), "Double", "2[Ten swings]"))
    model = lab.open_topic("data").table.points
    lab.session.pick_up(np.array([0]))
    lab.session.carry(0.0, 1.0)
    lab.settle()
    assert [model.text(0, place) for place in range(3)] == ["20", "10", "20"]


def test_a_presentation_does_not_show_the_formula_of_a_held_back_input(lab):
    lab.show(set_axis_column(add_column(swings(), "T", "[Ten swings]/10"), "y", 2))

    def tips():
        model = lab.open_topic("data").table.points
        places = range(model.columnCount())
        return " ".join(model.headerData(at, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole) for at in places)

    assert "[Ten swings]/10" in tips()
    lab.session.present(True)
    assert "Ten swings" not in tips()


def test_the_list_of_names_leaves_the_message_in_sight(lab, answers):
    def write(dialog):
        QTest.keyClicks(dialog.formula, "2*ten")
        message, popup = dialog.formula.message, QApplication.activePopupWidget()
        assert dialog.formula.mistake
        assert not popup.geometry().intersects(message.rect().translated(message.mapToGlobal(message.rect().topLeft())))
        press(Qt.Key.Key_Escape)
        dialog.reject()

    lab.show(swings())
    answers.will(write)
    lab.open_topic("data/columns").add.click()
    assert not answers.queue
