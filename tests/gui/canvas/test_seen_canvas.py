"""The canvas's pixels, whatever the topic."""

from datetime import datetime

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from core.base.axis import Axis
from core.document.data import Data
from core.document.origin import Imported
from core.document.scene import Scene
from core.document.view import View
from core.editing.edits import change_points, with_view
from core.fitting.model import Model
from gui.base.theme import DARK, LIGHT
from scripts.driver import SHIFT
from scripts.made_up import cloud, scene_of
from tests.gui.seeing import DASHED, Sight
from tests.gui.textbook import ACROSS, GROUP, X, Y, eight, fitted
from tests.scenes import with_axes

BLUE, ORANGE = LIGHT.groups[:2]


def test_the_points_and_the_line_are_seen_also_after_a_pan_a_zoom_and_a_resize(lab):
    lab.show(eight(group=GROUP))
    for change in (lab.settle, lambda: lab.keys("Ctrl+-", "Alt+Left"), lambda: lab.window.resize(1100, 660)):
        change()
        lab.settle()
        seen = Sight.of_plot(lab.canvas)
        seen.expect_marks(X[:4], Y[:4], BLUE)
        seen.expect_marks(X[4:], Y[4:], ORANGE)
        seen.expect_curve(ACROSS, fitted()(ACROSS), LIGHT.ink, share=0.98)
        assert seen.share(ACROSS, fitted()(ACROSS) + 0.2, LIGHT.ink) == 0


def test_a_held_point_and_its_line_are_seen_where_they_now_are(lab):
    lab.show(eight())
    lab.press((X[1], Y[1]))
    lab.move((X[1], 5))
    lab.move((X[1], 9))
    seen, y = Sight.of_plot(lab.canvas), np.where(X[1] == X, 9, Y)
    seen.expect_marks(X[1], 9, BLUE, radius=6)
    seen.expect_rings(X[1], 9, LIGHT.accent)
    seen.expect_curve(ACROSS, fitted(X, y)(ACROSS), LIGHT.ink)
    seen.expect_segments(X[1], 8.5, X[1], fitted(X, y)(X[1]), LIGHT.error)
    assert seen.share(X[1], Y[1], BLUE) == 0
    lab.release((X[1], 9))


def test_hover_selection_and_leaving_out_are_seen(lab):
    lab.show(eight())
    lab.move((X[4], Y[4]))
    Sight.of_plot(lab.canvas).expect_label("x 5.4,  y 6.9", X[4], Y[4])
    lab.press((0.3, 6), SHIFT)
    lab.move((2, 3), SHIFT)
    lab.move((3.7, 0.7), SHIFT)
    Sight.of_plot(lab.canvas).expect_segments(0.3, [6, 0.7], 3.7, [6, 0.7], LIGHT.accent, DASHED, least=0.3)
    lab.release((3.7, 0.7), SHIFT)
    Sight.of_plot(lab.canvas).expect_rings(X[:3], Y[:3], LIGHT.accent)
    lab.keys("X", "Esc")
    seen = Sight.of_plot(lab.canvas)
    seen.expect_rings(X[:3], Y[:3], BLUE, radii=(4, 8))
    assert seen.share(X[:3], Y[:3], BLUE, least=0.3) == 0
    seen.expect_curve(ACROSS, fitted(X[3:], Y[3:])(ACROSS), LIGHT.ink)


def test_residuals_pins_and_the_line_beside_a_curve_are_seen(lab):
    lab.show(eight())
    lab.keys("+", "+", "+", "P", "+", "L", "E")
    seen, curve = Sight.of_plot(lab.canvas), fitted(degree=5)
    seen.expect_curve(ACROSS, curve(ACROSS), LIGHT.ink)
    seen.expect_curve(ACROSS, fitted(degree=4)(ACROSS), LIGHT.grey, share=0.7, least=0.6)
    seen.expect_curve(ACROSS, fitted()(ACROSS), LIGHT.muted, DASHED)
    seen.expect_segments(X, Y, X, curve(X), LIGHT.error, share=0.6)
    seen.expect_text("Pin 1: degree 4", seen.rect, slack=0.3)


def test_the_axes_have_labels_and_grid_lines_at_their_values_and_titles_beside_them(lab):
    lab.show(eight(view=(93, 208, -415, -290)))
    seen = Sight.of_plot(lab.canvas)
    for side, value in (("x", 100), ("x", 200), ("y", -300), ("y", -400)):
        assert seen.has_tick(side, value), (side, value)
    seen.expect_segments([100, 200], -400, [100, 200], -300, LIGHT.grid, least=0.4)
    seen.expect_segments(100, [-400, -300], 200, [-400, -300], LIGHT.grid, least=0.4)
    below = seen.expect_text("Dose", QRectF(0, seen.rect.bottom() + 12, seen.width, 60))
    beside = seen.expect_text("Growth", QRectF(0, 0, seen.rect.left() - 12, seen.height), upright=True, slack=0.3)
    assert abs(below.center().x() - seen.rect.center().x()) <= 3
    assert abs(beside.center().y() - seen.rect.center().y()) <= 3


def test_a_date_axis_is_labelled_with_dates(lab):
    start = datetime(2001, 3, 1)
    lab.show(with_axes(eight(view=(-900, 8000, 0, 10)), x_axis=Axis("Day", start)))
    seen = Sight.of_plot(lab.canvas)
    years = range(2000, 2023)
    assert sum(seen.has_tick("x", (datetime(y, 1, 1) - start).days, str(y), sizes=(12, 13)) for y in years) >= 2


def test_the_legend_shows_each_name_after_its_swatch(lab):
    lab.show(eight(group=GROUP, names=["Shade", "Sun"]))
    seen = Sight.of_plot(lab.canvas)
    for name, colour in (("Least-squares line", LIGHT.ink), ("Shade", BLUE), ("Sun", ORANGE)):
        seen.expect_key(name, colour)


def test_an_empty_canvas_invites_a_click(lab):
    lab.show(Scene())
    seen = Sight.of_plot(lab.canvas)
    box = seen.expect_text("Click anywhere to add a point", seen.rect, sizes=(17, 16, 18), slack=0.3)
    assert (box.center() - seen.rect.center()).manhattanLength() <= 6


def test_a_crowd_is_seen_as_its_shape_and_a_stray_point_as_a_marker(lab):
    x, y = (each.ravel() for each in np.meshgrid(np.linspace(2, 4, 160), np.linspace(6, 8, 120)))
    lab.show(with_view(scene_of([*x, 8.0], [*y, 2.0]), View(0, 10, 0, 10)))
    seen = Sight.of_plot(lab.canvas)
    seen.expect_area(lambda x, y: (abs(x - 3) < 1.01) & (abs(y - 7) < 1.01), BLUE, least=0.15)
    seen.expect_marks(8, 2, BLUE, radius=4, least=0.4)


def test_many_held_points_are_seen_where_they_are_carried(lab):
    x, y = (each.ravel() for each in np.meshgrid(np.linspace(1, 5, 20), np.linspace(1, 7, 16)))
    lab.show(with_view(scene_of(x, y), View(0, 10, 0, 10)))
    lab.keys("Ctrl+A")
    lab.press((1, 1))
    lab.move((3, 2))
    lab.move((5.5, 3))
    seen = Sight.of_plot(lab.canvas)
    seen.expect_marks(x[:100] + 4.5, y[:100] + 2, BLUE, radius=4)
    assert seen.share(x, y, BLUE) == 0
    lab.release((5.5, 3))


def test_the_keyboard_cursor_is_seen_where_enter_then_adds_a_point(lab):
    lab.show(eight())
    lab.keys("Up", "Shift+Up", "Shift+Left")
    seen = Sight.of_plot(lab.canvas)
    lab.keys("Return")
    x, y = lab.points[8]
    seen.expect_rings(x, y, LIGHT.accent)
    seen.expect_segments([0, x], [y, 0], [10, x], [y, 10], LIGHT.accent, least=0.25)


def test_an_arrowhead_marks_where_a_curve_leaves_the_view(lab):
    lab.show(eight(6 * (X - 5) ** 2, degree=2))
    seen = Sight.of_plot(lab.canvas)
    exits = 5 + np.array([-1, 1]) * np.sqrt(10.5 / 6)
    for across in (-3, 3):  # the corners at its foot
        assert seen.share(exits + across / seen.scale[0], 10.5 - 9.5 / seen.scale[1], LIGHT.ink, radius=1) == 1


def test_the_dark_theme_paints_light_on_dark(lab):
    lab.show(eight())
    lab.menu("Dark")
    seen = Sight.of_plot(lab.canvas)
    across, down = seen.at([2, X[1], 5], [9, Y[1], fitted()(5)]).astype(int)
    wanted = [QColor(colour).getRgb()[:3] for colour in (DARK.paper, DARK.groups[0], DARK.ink)]
    assert np.abs(seen.pixels[down, across] - wanted).max() < 30
    seen.expect_text("Dose", slack=0.3)


def test_a_moved_crowd_keeps_its_colour_and_a_lone_moved_point_its_box(lab):
    x, y = np.random.default_rng(2).standard_normal((2, 4_000))
    scene = Scene(Data.of(x, y, origin=Imported()), Model(0))
    x[77], y[77] = 9.0, 3.0
    lab.show(change_points(scene, np.arange(4_000), x + 0.01, y))
    seen = Sight.of_plot(lab.canvas)
    assert seen.share(np.linspace(-1, 1, 41), 0.7, LIGHT.groups[0], radius=1) > 0.5
    assert seen.share(9.01, 3.0, LIGHT.ink, least=0.5, radius=7) == 1


def test_many_groups_do_not_shorten_the_name_of_the_fit(lab):
    lab.show(cloud(300, 30, degree=3))
    assert Sight.of(lab.canvas).find("Least-squares curve, degree 3")
