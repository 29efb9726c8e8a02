import numpy as np
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtTest import QTest

from core.document.conceal import with_hidden
from core.document.recipe import Condition
from core.document.scales import Scale
from core.editing import columns, edits
from core.library import examples
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions
from core.topics.sampling.settings import truth_of
from gui.base.theme import LIGHT
from scripts.driver import LEFT
from scripts.made_up import cloud
from tests.gui.seeing import Sight

TOWNS = """town;size;cost;coast;seen;rain
fir;0;3;yes;01/02/2020;9
Birch;1;2;no;02/02/2020;7
Cedar;2;8;yes;03/02/2020;8
Dale;4;;yes;04/02/2020;3
Elm;8;128;yes;05/02/2020;
Ash;16;512;yes;06/02/2020;4
"""


@pytest.fixture
def towns():
    return to_scene(table_from_text(TOWNS), ReadOptions(x="size", y="cost")).scene


def type_in(lab, row, place, text):
    table = lab.topic.table
    table.setFocus()
    table.setCurrentIndex(table.model().index(row, place))
    lab.keys("Return", "Ctrl+A", "Backspace")
    lab.type(text)
    lab.keys("Return")


def test_the_first_launch_has_a_bare_table(lab):
    step = lab.topic
    assert step.isAncestorOf(step.table)
    assert not any(each.isVisible() for each in (step.filter, step.counts, *step.plots, step.table.verticalHeader()))


def test_rows_that_are_not_fitted_say_why_and_changed_cells_are_marked(lab, towns):
    scene = columns.set_filter(columns.set_scale(towns, "x", Scale("ln")), (Condition(3, "=", 0),))
    step = lab.show(edits.change_points(scene, np.array([0]), included=False))
    table = step.table
    assert table in step.plots
    type_in(lab, 4, 1, "10")
    assert lab.points[1] == (np.log(10), 128)
    margin, cells = Sight.of(table.verticalHeader()), Sight.of(table.viewport())
    for row, word in enumerate(("off scale", "filtered", "left out", "missing", "5")):
        box = table.visualRect(table.model().index(row, 1))
        margin.expect_text(word, QRectF(0, box.top(), margin.width, box.height()), sizes=(11,))
        assert cells.tinted(LIGHT.error, 0.8)[box.top() : box.bottom()].any() == (row == 4)
    assert "It was 8." in table.points.about(4, 1)
    assert step.counts.text() == "6 rows · 1 filtered out · 1 missing x or y · 1 outside a scale"


def test_sorting_shares_the_selection_and_any_cell_can_be_filled_or_emptied(lab, towns):
    table = lab.show(towns).table
    table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    assert [table.points.text(row, 0) for row in (0, 5)] == ["Ash", "fir"]
    table.sortByColumn(2, Qt.SortOrder.DescendingOrder)
    lab.click((8, 128))
    assert [index.row() for index in table.selectionModel().selectedRows()] == [1]
    type_in(lab, 5, 2, "32")
    type_in(lab, 0, 1, "")
    type_in(lab, 1, 0, "Oak")
    assert (lab.points[3:], table.points.text(1, 0)) == ([(4, 32), (8, 128)], "Oak")
    for place, text in ((0, "Yew"), (2, "5"), (1, "3")):
        type_in(lab, 6, place, text)
    assert (lab.points[-1], lab.session.scene.data.changes.added.tolist()) == ((3, 5), [6])
    assert "Yew" in [table.points.text(row, 0) for row in range(7)]


def test_a_long_table_is_sorted_in_the_background_and_stays_so_after_a_deletion(lab):
    table = lab.show(cloud(60_000)).table
    table.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    highest = np.argsort(-lab.session.scene.points.all.y)[:3]
    lab.session.edit("Delete", lambda scene: edits.delete_points(scene, highest[:1]))
    lab.settle()
    assert [table.points.id_at(row) for row in (0, 1, 59_999)] == [*highest[1:], None]


def test_times_are_shown_and_typed_as_times(lab):
    table = lab.show(to_scene(table_from_text("at,n\n8:05:00,1\n26:00:07.25,2\n")).scene).table
    assert [table.points.text(row, 0) for row in (0, 1)] == ["8:05:00", "26:00:07.25"]
    type_in(lab, 0, 0, "9:30")
    assert lab.points[0] == (34_200, 1)


def test_a_held_points_row_follows_the_drag_in_its_own_units(lab, towns):
    table = lab.show(columns.set_scale(towns, "y", Scale("sqrt"))).table
    lab.session.pick_up(np.array([1]))
    lab.session.carry(0, 0, to=(3.0, 5.0))
    lab.settle()
    assert [table.points.text(row, 2) for row in (0, 1)] == ["3", "25"]
    assert table.points.rows_among(range(1, 7), lab.session.hold.points.ids) == [1]
    lab.session.drop_preview()


def test_a_filter_is_built_with_no_syntax(lab, towns):
    control = lab.show(towns).filter

    def add(name):
        control.add.menu().aboutToShow.emit()
        next(action for action in control.add.menu().actions() if action.text() == name).trigger()
        lab.settle()

    add("size")
    assert len(lab.points) == 5
    lab.type("1")
    lab.keys("Return")
    add("size")
    lab.enter(control.lines[1].typed, "8")
    assert [x for x, _ in lab.points] == [1, 2, 8]
    add("coast")
    control.lines[2].relation.activated.emit(1)
    lab.settle()
    assert (control.lines[2].listed.currentText(), [x for x, _ in lab.points]) == ("no", [2, 8])
    lab.enter(control.lines[0].typed, "many")
    assert "not taken" in lab.toast
    lab.push(control.lines[1].remove)
    assert ([x for x, _ in lab.points], control.lines[1].name.text()) == ([2, 8, 16], "coast")


def test_columns_are_summed_up_renamed_used_and_dropped(lab, answers, towns):
    step = lab.show(towns, topic="data/columns")
    assert step.listing.text().splitlines()[5] == "rain\tnumber\t6.2\t2.588\t1"

    def choose(index):
        step.chooser.activated.emit(index)
        lab.settle()

    lab.push(step.names)
    choose(4)
    answers.will("Cancel", "Month first: 02 January 2020")
    lab.push(step.axes["x"])
    assert (lab.session.scene.x_axis.name, step.axes["x"].isEnabled()) == ("size", True)
    lab.push(step.axes["x"])
    assert [x for x, _ in lab.points[:3]] == [0, 31, 60]
    lab.enter(step.name, "Day")
    assert not step.drop.isEnabled()
    lab.push(step.drop_unused)
    data = lab.session.scene.data
    assert [column.name for column in data.table.columns] == ["town", "cost", "Day"]
    assert data.names_of(np.array([1])) == ["Birch"]
    lab.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert lab.session.scene.data.table == towns.data.table


def test_a_click_on_the_strongest_predictor_fits_it_and_a_hidden_fit_hides_the_order(lab):
    step = lab.show(examples.penguins(), topic="data/predictors")
    best, box = step.tiles.predictors[0], step.tiles.box_of(0)
    assert (best.name, best.r) == ("Flipper length (mm)", pytest.approx(-0.5838512))
    seen = Sight.of(step.tiles)
    seen.expect_text("r = −0.584", QRectF(box), sizes=(12,))
    up, across = np.nonzero(seen.tinted(LIGHT.groups[0], 0.5)[box.top() : box.bottom(), box.left() : box.right()])
    assert np.corrcoef(across, -up)[0, 1] < -0.3
    QTest.mouseClick(step.tiles, LEFT, pos=box.center())
    lab.settle()
    assert lab.session.analysis.fit.r == pytest.approx(best.r)
    lab.keys("H")
    assert [each.column for each in step.tiles.predictors] == [0, 3, 4, 7]
    assert "0." not in "".join(map(step.chooser.itemText, range(4)))


def test_hidden_groups_leave_the_table_the_columns_the_predictors_and_the_filter(lab):
    scene = columns.set_filter(examples.exercise_and_age(), (Condition(2, ">", 30),))
    step = lab.show(with_hidden(scene, "groups", True), topic="data")
    assert [step.table.points.column(place).name[:3] for place in range(3)] == ["Exe", "Cho", "Hei"]
    assert (step.table.points.columnCount(), "Age" in lab.words()) == (3, False)
    assert "Age" not in lab.open_topic("data/columns").listing.text() + str(
        step.analysis.scene.data.absences(on_screen=True)
    )
    assert [each.column for each in lab.open_topic("data/predictors").tiles.predictors] == [0, 3]


@pytest.mark.parametrize(("topic", "action"), [("simpson/make", "Draw a sample"), ("sampling/truth", "Draw a sample")])
def test_simulating_opens_a_new_scene_on_plain_axes(lab, towns, topic, action):
    step = lab.show(columns.set_scale(towns, "x", Scale("ln")), topic=topic)
    own = lab.session.scene
    lab.push(lab.control(action, step))
    first, made = lab.session.document.scenes
    assert (first, lab.session.scene, made.x_axis.name) == (own, made, "x")
    assert (truth_of(made) is None) == (topic == "simpson/make")
    lab.keys("Ctrl+Z")
    assert lab.session.document.scenes == (own,)


def test_make_one_after_log_x_puts_no_unlogged_points_under_a_logged_name(lab):
    step = lab.open_topic("simpson/make")
    lab.push(step.draw)
    lab.session.edit("Log x", lambda scene: columns.set_scale(scene, "x", Scale("ln")))
    lab.settle()
    step.sliders["Noise"].track.setValue(3)
    lab.settle()
    assert (lab.session.scene.x_axis.name, len(lab.session.document.scenes)) == ("x", 1)
    assert all(lab.session.view.contains(*point) for point in lab.points)
