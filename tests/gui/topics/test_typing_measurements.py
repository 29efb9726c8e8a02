"""Typing a lab's measurements into the table, with the slips that people make."""

import gc
import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.analysis.notes import data_notes
from core.document.marks import Annotation
from core.document.scene import Scene
from core.editing.columns import set_groups
from core.editing.edits import with_marks
from core.exports.spreadsheet import as_csv
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions
from core.topics.other_fits.uncertainty import column_of
from scripts.driver import LEFT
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


def start_typing(lab, scene=None, row=0, place=0):
    table = lab.show(scene or Scene(), topic="data").table
    go_to(lab, row, place)
    return table


def go_to(lab, row, place):
    table = lab.topic.table
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(row, place)).center())
    lab.settle()


def type_keys(lab, text):
    """A tab stands for the Tab key, and a new line for Enter."""
    for piece in re.split(r"([\t\n])", text):
        lab.keys({"\t": "Tab", "\n": "Return"}[piece]) if piece in ("\t", "\n") else lab.type(piece)


def paste(lab, text):
    QApplication.clipboard().setText(text)
    lab.keys("Ctrl+V")


def notes(lab):
    return data_notes(lab.session.analysis)


ROWS, THREE = "1\t10\n2\t30\n3\t20\n", [(1, 10), (2, 30), (3, 20)]


@pytest.mark.parametrize("keys", [ROWS, "1\t10\t2\t30\t3\t20\t", "1\t10\n2\t3o\n30\n3\t20\n"])
def test_rows_are_typed_with_tab_and_a_refused_cell_keeps_the_cursor(lab, keys):
    start_typing(lab)
    type_keys(lab, keys)
    assert (lab.points, notes(lab)) == (THREE, [])
    assert all(lab.session.view.contains(*point) for point in THREE)
    assert lab.window.toolbar.pickers.isVisible()


def test_the_table_stays_still_while_a_row_is_half_typed(lab):
    table = start_typing(lab)
    type_keys(lab, ROWS)
    before = table.mapTo(lab.window, QPoint()), table.size()
    type_keys(lab, "4\t")
    assert (table.mapTo(lab.window, QPoint()), table.size()) == before


def test_rows_typed_in_a_presentation_are_work_to_keep(lab):
    start_typing(lab)
    type_keys(lab, ROWS)
    lab.keys("Shift+F5")
    go_to(lab, 3, 0)
    type_keys(lab, "4\t40\n")
    assert [len(scene.points) for scene in lab.session.played_work] == [4]


def test_enter_moves_down_a_column(lab):
    start_typing(lab)
    type_keys(lab, "1\n2\n3\n")
    go_to(lab, 0, 1)
    type_keys(lab, "10\nthirty\n30\n20\n")
    assert (lab.points, notes(lab)) == (THREE, [])


def test_clicks_and_drags_are_what_ifs_while_typing_goes_on_making_measurements(lab):
    table = start_typing(lab)
    type_keys(lab, ROWS)
    lab.canvas.setFocus()
    lab.click((2.5, 12))
    lab.drag((2, 30), (2, 25))
    assert notes(lab) == ["1 moved", "1 added"]
    go_to(lab, table.points.blank_row, 0)
    type_keys(lab, "4\t40\n")
    paste(lab, "5\t50\n")
    go_to(lab, 0, 1)
    type_keys(lab, "11\n")
    lab.enter(lab.open_topic("other-fits/error-bars").typed, "2")
    assert notes(lab) == ["1 moved", "1 added"]
    assert "".join(as_csv(lab.session.analysis)).splitlines()[-1].endswith(",added")
    lab.menu("Restore the table")
    assert (lab.points, notes(lab)) == ([(1, 11), (2, 30), (3, 20), (4, 40), (5, 50)], [])
    assert bars(lab) == [2] * 5


def test_a_row_deleted_in_the_table_is_a_correction_and_one_deleted_on_the_canvas_a_what_if(lab):
    start_typing(lab)
    type_keys(lab, ROWS)
    lab.session.edit("Label", lambda scene: with_marks(scene, annotations=(Annotation("last", (0, 0), 2),)))
    go_to(lab, 0, 0)
    lab.keys("Shift+Right", "Del")
    assert (lab.points, notes(lab)) == (THREE[1:], [])
    assert lab.session.scene.marks.annotations[0].point == 1
    lab.canvas.setFocus()
    lab.click((2, 30))
    lab.keys("Del")
    assert notes(lab) == ["1 deleted"]
    lab.menu("Restore the table")
    assert lab.points == THREE[1:]


def test_a_range_is_cleared_copied_and_pasted_at_the_cursor(lab):
    table = start_typing(lab)
    paste(lab, "1\r\n2\r\n3\r\n")
    go_to(lab, 0, 1)
    paste(lab, "10\t0.5\n30\n20\t0.7\n")
    assert (lab.points, [table.points.text(row, 2) for row in range(3)]) == (THREE, ["0.5", "", "0.7"])
    go_to(lab, 0, 1)
    lab.keys("Shift+Down", "Ctrl+C", "Del")
    assert (lab.points, QApplication.clipboard().text()) == (THREE[2:], "10\n30\n")
    paste(lab, "7\nseven\n")
    assert (lab.points, "seven" in lab.toast) == (THREE[2:], True)
    paste(lab, "7")
    assert lab.points == [(1, 7), (2, 7), (3, 20)]
    lab.keys("Ctrl+Z", "Ctrl+Z")
    assert lab.points == THREE


def test_rows_pasted_on_the_canvas_join_the_measurements_and_are_selected(lab):
    start_typing(lab)
    type_keys(lab, ROWS)
    lab.canvas.setFocus()
    lab.click((2.5, 12))
    paste(lab, "4\t40\n5\t50\n")
    assert notes(lab) == ["1 added"]
    assert lab.session.scene.points.take(lab.session.selected_rows).x.tolist() == [4, 5]


def test_a_pasted_table_with_a_header_is_still_read_as_a_table(lab):
    start_typing(lab)
    paste(lab, "Length\tPeriod\n" + ROWS)
    assert (lab.points, lab.session.scene.x_axis.name) == (THREE, "Length")


def test_typing_in_an_opened_table_stays_a_what_if(lab):
    start_typing(lab, to_scene(table_from_text("a\tb\n" + ROWS)).scene, 2, 1)
    type_keys(lab, "21\n")
    lab.keys("Left")
    type_keys(lab, "4\t40\n")
    assert notes(lab) == ["1 moved", "1 added"]


def test_a_long_list_of_columns_is_searched(lab):
    names = [f"Sensor {number}" for number in range(40, 0, -1)]
    text = "\n".join(",".join(map(str, row)) for row in (names, range(40), range(1, 81, 2)))
    lab.show(to_scene(table_from_text(text), ReadOptions(x="Sensor 40", y="Sensor 39")).scene)
    menu = lab.window.toolbar.pickers.x_picker.menu()
    menu.popup(QPoint(0, 0))
    menu.close()
    menu.popup(QPoint(0, 0))
    gc.collect()
    assert len(menu.actions()) < 30
    QTest.keyClicks(menu, "sensor 2x")
    QTest.keyClick(menu, Qt.Key.Key_Backspace)
    QTest.keyClick(menu, Qt.Key.Key_Return)
    assert lab.session.scene.x_axis.name == "Sensor 2"


def add_empty_column(lab, answers):
    start_typing(lab)
    type_keys(lab, ROWS)
    answers.will(lambda dialog: dialog._take())
    QTest.mouseClick(lab.topic.add, LEFT)
    lab.settle()


def third_column(lab):
    column = lab.session.scene.data.table.columns[2]
    return column.kind, [column.text(column.cells.at(row)) for row in range(3)]


@pytest.mark.parametrize(
    ("keys", "kind", "texts"),
    [("Control\nRun 2\n3\n", "text", ["Control", "Run 2", "3"]), ("0.5o\n0.5\nh\n1\n", "number", ["0.5", "1", ""])],
)
def test_a_new_column_takes_the_keys_and_its_first_entry_decides_its_kind(lab, answers, keys, kind, texts):
    add_empty_column(lab, answers)
    type_keys(lab, keys)
    assert (third_column(lab), notes(lab)) == ((kind, texts), [])


def test_names_can_be_pasted_into_an_empty_column_that_already_makes_the_groups(lab, answers):
    add_empty_column(lab, answers)
    lab.session.edit("Change groups", lambda scene: set_groups(scene, 2))
    go_to(lab, 0, 2)
    paste(lab, "none\n5 mM drug\nnone\n")
    assert third_column(lab) == ("text", ["none", "5 mM drug", "none"])
    assert [group.name for group in lab.session.scene.groups] == ["none", "5 mM drug"]
