"""What is typed counts, and stays in its scene."""

from datetime import datetime

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QLineEdit

from core.base.axis import Axis
from core.base.limits import RefusedError
from core.document.scene import Scene
from core.document.truth import Truth
from core.tables.parsing.typed import typed_value
from core.topics.sampling.settings import drawn_from, truth_of
from main import main
from scripts.made_up import scene_of
from tests.scenes import with_axes

FOUR = scene_of([3, 1, 2, 0], [1, 3, 2, 6])


def click_on(lab, control):
    lab.click(control.rect().center(), plot=control)


def start_typing(lab, box, text):
    click_on(lab, box)
    lab.keys("Ctrl+A")
    lab.type(text)


def type_in_cell(lab, row, column, text):
    table = lab.topic.table
    table.setFocus()
    table.setCurrentIndex(table.model().index(row, column))
    lab.keys("Return", "Ctrl+A")
    lab.type(text)


def simulated(capsys, *options):
    main(["simulate", "--truth", "1,2", *options])
    return [tuple(map(float, line.split(","))) for line in capsys.readouterr().out.split()[1:]]


@pytest.mark.parametrize("keys", [(), ("Return",), ("Tab",)])
@pytest.mark.parametrize("drawn", [0, 40])
def test_the_seed_shown_gives_the_sample_that_simulate_prints(lab, capsys, keys, drawn):
    topic = lab.show(drawn_from(Scene(), Truth(), drawn) if drawn else FOUR, topic="sampling")
    start_typing(lab, topic.seed, "25")
    lab.keys(*keys)
    click_on(lab, topic.draw)
    assert (topic.seed.text(), lab.points) == ("25", simulated(capsys, "--seed", "25"))
    click_on(lab, topic.draw)
    assert (topic.seed.text(), lab.points) == ("26", simulated(capsys, "--seed", "26"))


def test_a_slider_and_a_tab_take_what_is_being_typed(lab):
    topic = lab.open_topic("sampling")
    start_typing(lab, topic.high, "40")
    click_on(lab, topic.n.track)
    assert truth_of(lab.session.scene).high == 40
    start_typing(lab, topic.seed, "7")
    click_on(lab, lab.window.rail.buttons["data"])
    assert truth_of(lab.session.scene).seed == 7


def test_a_name_being_typed_goes_to_its_own_scene(lab):
    lab.show(FOUR, FOUR)
    lab.menu("Rename the x axis")
    lab.type("Dose")
    lab.click(QPoint(200, 20), plot=lab.window.scene_strip.scenes)
    lab.canvas.setFocus()
    assert [scene.x_axis.name for scene in lab.session.document.scenes] == ["Dose", "x"]


def test_a_half_typed_row_is_kept_and_the_order_stays_behind(lab):
    table = lab.show(FOUR).table
    table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    type_in_cell(lab, 4, 0, "77")
    lab.keys("Return")
    assert lab.session.scene.data.column("x").cells.at(4) == 77
    lab.show(FOUR)
    assert [table.model().index(row, 0).data() for row in range(5)] == ["3", "1", "2", "0", ""]


def test_a_click_that_leaves_a_box_adds_no_point_but_the_next_does(lab):
    topic = lab.open_topic("diagnostics/bands")
    start_typing(lab, topic.probe.typed, "3")
    lab.click((2, 9))
    assert (len(lab.points), topic.probe.x) == (12, 3)
    lab.click((2, 9))
    assert len(lab.points) == 13


def test_a_wobbling_click_adds_a_point_and_moves_none(lab):
    wobble, view, before = QPoint(QApplication.startDragDistance() // 2, 3), lab.session.view, lab.points
    for at in (lab.pixel((2, 9)), lab.pixel(before[0])):
        lab.drag(at, at + wobble)
    assert (lab.points, lab.session.view) == ([*before, (2, 9)], view)


@pytest.mark.parametrize(("answer", "value"), [("Dot: 5578", 5578), ("Comma: 5.578", 5.578)])
def test_an_ambiguous_number_is_asked_about_once(lab, answers, answer, value):
    lab.show(FOUR)
    answers.will(answer)
    for column in (0, 1):
        type_in_cell(lab, 0, column, "5,578")
        lab.keys("Return")
    topic = lab.open_topic("diagnostics/bands")
    lab.enter(topic.probe.typed, "5,578")
    assert (lab.points[0], topic.probe.x) == ((value, value), value)


def test_the_coordinates_dialog_says_what_it_cannot_read_and_stays(lab, answers):
    def fill(dialog):
        for texts in (("abc", "1"), ("3 Feb 2026", "1 250,5")):
            for box, text in zip(dialog.findChildren(QLineEdit), texts, strict=True):
                box.setText(text)
            assert dialog.isVisible()
            dialog.findChild(QDialogButtonBox).accepted.emit()

    lab.show(with_axes(FOUR, x_axis=Axis("Day", datetime(2026, 2, 1))))
    answers.will(fill)
    lab.keys("Ctrl+T")
    assert lab.points[-1] == (2, 1250.5)


@pytest.mark.parametrize(
    ("text", "value"),
    [("1.250", 1.25), ("0,125", 0.125), ("1,234,567", 1234567), ("1.234,5", 1234.5), ("−1.5×10⁻⁷", -1.5e-7), ("5%", 5)],
)
def test_numbers_are_read_as_a_table_reads_them(text, value):
    assert typed_value(text) == value


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e999", "2e100", "1,2,3", "ten"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(RefusedError, match="was not taken"):
        typed_value(text)


def test_commands_work_while_a_box_has_the_focus(lab):
    topic = lab.open_topic("sampling")
    start_typing(lab, topic.seed, "9")
    lab.keys("Ctrl+E", "Esc")
    assert truth_of(lab.session.scene).seed == 9
    click_on(lab, topic.seed)
    lab.keys("Ctrl+D")
    assert len(lab.session.document.scenes) == 2
