import numpy as np
import pytest
from PySide6.QtCore import QPoint
from pytest import approx
from scipy import stats

from core.base.axis import Axis
from core.document.cells import Cells
from core.document.column import Column
from core.document.data import Data
from core.document.options import ORIGINAL_AXES
from core.document.origin import Imported
from core.document.recipe import Condition, Roles
from core.document.scales import Scale, SignedScale
from core.document.scene import Scene
from core.document.table import Table
from core.document.view import View
from core.editing import columns
from gui.base.theme import theme
from gui.canvas.narrator import Narrator
from gui.drawing.area import PlotArea
from gui.drawing.bent import bent
from gui.printing.figure import figure_image
from scripts.driver import STEPS
from scripts.made_up import scene_of
from tests.gui.seeing import Sight, pixels_of

X = np.array([1.0, 2, 4, 7, 11, 16, 22, 30])
Y = np.array([2.0, 5, 6, 15, 14, 33, 30, 58])
NAMES = ("Ant", "Bee", "Cat", "Dog", "Eel", "Fox", "Gnu", "<b>Hen")


def animals(x_scale="none", y_scale="none", x=X):
    cells = Column("body", Cells.of(x), scale=Scale(x_scale)), Column("brain", Cells.of(Y), scale=Scale(y_scale))
    table = Table((*cells, Column.of_texts("animal", range(8), NAMES)), 8, origin=Imported())
    return Scene(Data(table, Roles(label=2)))


def own_point(lab, row):
    data = lab.session.scene.data
    return tuple(data.column(side).cells.take(np.array([row])).item() for side in "xy")


def test_the_original_axes_show_the_curve_its_band_and_points_that_can_be_dragged(lab):
    lab.show(animals("ln", "ln"))
    lab.menu("Original axes")
    line, along = stats.linregress(np.log(X), np.log(Y)), np.linspace(0.2, 30, 80)
    curve = np.exp(line.intercept) * along**line.slope
    Sight.of_plot(lab.canvas).expect_curve(along, curve, theme().ink, share=0.85)
    assert "median" in lab.words()
    reach = stats.t.ppf(0.975, 6) * line.stderr * np.sqrt(np.log(X).var() * 9 + (np.log(along) - np.log(X).mean()) ** 2)
    edge = lab.pixel((along[70], (curve / np.exp(reach))[70]))
    inside, outside = (lab.colour_at(edge + QPoint(0, step)).lightness() for step in (-4, 4))
    assert inside < outside - 5

    view = lab.canvas.area.view
    lab.drag((16, 33), (10, 50))
    assert own_point(lab, 5) == approx((10, 50), abs=0.15)
    assert all(value == round(value, 2) for value in own_point(lab, 5))
    assert lab.canvas.area.view == view
    lab.click((25, 10))
    assert own_point(lab, 8) == approx((25, 10), abs=0.15)
    lab.keys("Right")
    assert 25 < own_point(lab, 8)[0] < 25.5
    lab.click((-1, 40))
    assert (len(lab.points), lab.toast[:25]) == (9, "ln(body) has no value at ")
    lab.menu("Original axes")
    assert lab.canvas.area.view.right < 4


def test_a_square_keeps_each_point_on_its_own_side(lab):
    x = X * np.resize([1, -1], 8)
    lab.show(ORIGINAL_AXES.set(animals("square", x=x), True))
    line, along = stats.linregress(x**2, Y), np.linspace(-29, 21, 80)
    Sight.of_plot(lab.canvas).expect_curve(along, line.intercept + line.slope * along**2, theme().ink, share=0.85)
    lab.drag((-16, 33), (-10, 45))
    assert own_point(lab, 5) == approx((-10, 45), abs=0.2)


def test_a_square_of_negative_y_is_drawn_below_zero(lab):
    scene = columns.set_scale(scene_of(X, -Y), "y", Scale("square"))
    lab.show(ORIGINAL_AXES.set(scene, True))
    line, along = stats.linregress(X, Y**2), np.linspace(X.min() + 4, X.max(), 60)
    Sight.of_plot(lab.canvas).expect_curve(along, -np.sqrt(line.intercept + line.slope * along), theme().ink, share=0.8)


@pytest.mark.parametrize("scales", [("ln", "sqrt"), ("reciprocal", "reciprocal")])
def test_every_step_paints_on_the_original_axes_and_leaves_the_points_in_place(lab, scales):
    lab.show(ORIGINAL_AXES.set(animals(*scales), True))
    for step in STEPS:
        lab.open_topic(step)
        assert Sight.of_plot(lab.canvas).share(X, Y, theme().groups[0]) >= 0.75, step


def test_a_curve_breaks_at_a_pole_and_reaches_the_end_of_its_domain():
    area = PlotArea(View(-1, 10, -50, 50), 0, 0, 500, 400)
    x, y = bent(area, SignedScale(), SignedScale("reciprocal")).traced(lambda x: (x - 3.21) / 9)
    (gap,) = np.flatnonzero(np.isnan(y))
    assert (x[gap], y[gap - 1] < -50, y[gap + 1] > 50) == (approx(3.21, abs=1e-3), True, True)
    x, y = bent(area, SignedScale(), SignedScale("square")).traced(lambda x: 900 * (x - 3.21))
    assert np.nanmin(y) < area.pixel[1]
    x, y = bent(area, SignedScale("ln"), SignedScale()).traced(lambda x: x)
    assert (np.nanmin(y) < -50, np.isnan(y[x <= 0]).all()) == (True, True)


@pytest.mark.parametrize("scale", ["none", "ln"])
def test_a_moved_point_wears_a_box_and_leaves_a_trace_from_the_first_move(lab, scale):
    lab.show(animals(scale, scale))
    start, end = (Scale(scale).forward(spot) for spot in ((30, 58), (3, 40)))

    def has_trace():
        return 8 < 255 - lab.colour_at(lab.pixel(start) + QPoint(0, 3)).lightness() < 90

    lab.press(start)
    lab.move(end)
    assert has_trace()
    lab.release(end)
    assert "moved from x 30,  y 58" in heard(lab)
    lab.keys("Escape")
    lab.move(lab.pixel(end) * 0)
    corner = lab.pixel(end) + QPoint(8, 8)
    assert has_trace()
    assert min(lab.colour_at(corner - QPoint(step, step)).lightness() for step in (-1, 0, 1)) < 140
    boxed = pixels_of(figure_image(lab.session, lab.topic))
    lab.session.edit("Restore", columns.restored)
    lab.settle()
    assert min(lab.colour_at(corner - QPoint(step, step)).lightness() for step in (-1, 0, 1)) > 200
    assert not np.array_equal(boxed, pixels_of(figure_image(lab.session, lab.topic)))


def heard(lab):
    lab.window.findChild(Narrator).speak()
    return lab.canvas.accessibleDescription()


def test_a_point_is_named_in_words_on_the_canvas_and_in_influence(lab):
    lab.show(animals("ln", "ln"), topic="diagnostics/influence")
    assert "<b>Hen" in lab.topic.largest.text()
    lab.click(np.log((7, 15)))
    assert heard(lab).startswith("Selected: Dog, x 7,  y 15, ln(x) = 1.946,  ln(y) = 2.708, residual")
    lab.menu("Show name")
    lab.keys("Escape")
    lab.move(lab.pixel((0, 0)) * 0)
    Sight.of_plot(lab.canvas).expect_label("Dog", *np.log((7, 15)), reach=20)


def test_a_point_that_the_filter_takes_does_not_vanish_without_a_word(lab):
    lab.show(columns.set_filter(animals(), (Condition(1, "<", 35.0),)))
    lab.drag((11, 14), (11, 36))
    assert lab.toast.startswith("1 point is now outside the filter")


def test_a_time_axis_reads_as_a_clock(lab):
    lab.show(Scene(Data.of(X * 240 + 9 * 3600, Y, axes=(Axis("Time", clock=True), Axis("Heat")))))
    assert lab.canvas.plot_view.plot.x_axis.ticks[10 * 3600] == "10:00:00"
    lab.click((9 * 3600 + 7 * 240, 15))
    assert "x 9:28:00" in heard(lab)
