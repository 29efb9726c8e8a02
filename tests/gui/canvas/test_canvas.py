import sys
from importlib import import_module
from pkgutil import walk_packages

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QLineEdit, QMenu

import gui
from core.document.view import View
from core.editing.edits import with_view
from core.library import examples
from gui.base.guard import qt_overrides
from gui.base.theme import DARK, theme
from gui.canvas.canvas import Canvas
from gui.canvas.picture import Picture
from gui.panels.fit_panel import FitPanel
from gui.shell import faults
from scripts.driver import CTRL, SHIFT
from scripts.made_up import cloud, scene_of
from tests.scenes import AWKWARD

FOUR = with_view(scene_of([0, 1, 2, 3], [1, 3, 2, 6]), View(-1, 5, -1, 9))


def test_it_opens_on_a_sample_with_its_line(lab):
    assert lab.equation == "ŷ = 1.770 + 0.6467 x"
    assert lab.is_inked((4.25, 1.77 + 0.6467 * 4.25))
    assert not lab.session.unsaved


def test_the_first_three_points_each_read_well(lab):
    panel = lab.window.fit_panel
    lab.keys("Ctrl+N", "S")
    assert "none yet" in panel.equation.note
    lab.click((2.1, 2.9))
    assert (panel.equation.note, panel.remedy.text()) == (
        "A line needs 2 points with different x. There is 1.",
        "Use degree 0",
    )
    lab.click((6, 5))
    assert lab.equation == "ŷ = 2 + 0.5 x"
    assert "no point is left over" in panel.equation.note
    assert [row.split("\t")[2] for row in panel.noise.text().splitlines()] == ["—", "0"]
    assert "uses up every point" in panel.noise.cells(0)[2].tip
    lab.click((4, 7))
    assert panel.noise.text() == "Unbiased σ̂²\tRSS / (n − 2)\t6\tσ̂ = 2.45\nMax. likelihood σ̂²\tRSS / n\t2\tσ̂ = 1.41"
    assert panel.summary.text() == "n = 3\tRSS = 6\tR² = 0.25\tr = 0.5"
    lab.keys("+", "+")
    lab.push(panel.remedy)
    assert lab.session.scene.model.degree == 2


def test_the_curve_and_numbers_follow_a_drag_which_is_one_named_step(lab):
    lab.show(FOUR)
    assert lab.is_inked((4, 6.5))
    grip = QPoint(5, -4)
    lab.press(lab.pixel((3, 6)) + grip)
    lab.move(lab.pixel((3, 4)) + grip)
    lab.move(lab.pixel((3, 2)) + grip)
    assert lab.equation == "ŷ = 1.7 + 0.2 x"
    assert "\t".join(lab.topic.table.points.text(3, column) for column in (0, 1)) == "3\t2"
    assert lab.is_inked((0.5, 1.8))
    assert not lab.is_inked((4, 6.5))
    lab.release(lab.pixel((3, 2)) + grip)
    assert (lab.points[3], lab.session.view) == ((3, 2), FOUR.look.view)
    lab.menu("Undo: Move point")
    assert lab.equation == "ŷ = 0.9 + 1.4 x"
    assert lab.is_inked((4, 6.5))
    lab.keys("Ctrl+Y")
    assert lab.points[3] == (3, 2)


def test_ctrl_holds_x_and_a_point_stays_inside_the_view(lab):
    lab.show(FOUR)
    lab.drag((1, 3), (4, 7), CTRL)
    assert lab.points[1] == (1, 7)
    lab.drag((2, 2), QPoint(3, lab.canvas.height() - 3))
    assert lab.session.view.contains(*lab.points[2])
    assert lab.points[2] == pytest.approx((-1, -1), abs=0.04)


def test_a_key_in_mid_drag_never_moves_the_wrong_point(lab):
    lab.show(FOUR)
    lab.press((1, 3))
    lab.move((1, 7))
    lab.keys("Del")
    lab.move((2, 8))
    lab.release((2, 8))
    assert lab.points == [(0, 1), (2, 2), (3, 6)]


def test_a_selection_moves_by_one_offset_and_letting_go_adds_nothing(lab):
    lab.show(FOUR)
    lab.drag((-0.5, 0), (1.5, 4), SHIFT)
    lab.click((3, 6), SHIFT)
    lab.drag((1, 3), (2, 5))
    rise = round(lab.points[0][1] - 1, 2)
    assert abs(rise - 2) < 0.02  # a pixel, whose place differs between systems
    assert lab.points == [(1, round(1 + rise, 2)), (2, round(3 + rise, 2)), (2, 2), (4, round(6 + rise, 2))]
    assert lab.session.history.undo_label == "Move 3 points"
    lab.click((4, 1))
    assert (len(lab.points), len(lab.session.selection)) == (4, 0)


def test_a_click_that_only_focuses_the_window_adds_nothing(lab):
    lab.show(FOUR)
    QApplication.sendEvent(lab.canvas, QEvent(QEvent.Type.WindowDeactivate))
    lab.click((4, 1))
    assert len(lab.points) == 4
    lab.click((4, 1))
    assert lab.points[4] == (4, 1)


def test_the_context_menu_leaves_out_regroups_and_deletes(lab):
    def choose(at, *texts):
        QApplication.sendEvent(lab.canvas, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, lab.pixel(at), QPoint()))
        top = menu = QApplication.activePopupWidget()
        for text in texts:
            action = next(action for action in menu.actions() if action.text() == text)
            menu = next((sub for sub in menu.findChildren(QMenu) if sub.menuAction() is action), None)
        top.close()
        lab.window.activateWindow()
        action.trigger()
        lab.session.select([])
        lab.settle()

    lab.show(FOUR)
    choose((3, 6), "Leave out of the fit")
    assert lab.equation == "ŷ = 1.5 + 0.5 x"
    assert lab.colour_at((3, 6)).lightness() > 200 > lab.colour_at((1, 3)).lightness()
    choose((1, 3), "Move to group", "New group")
    assert lab.session.scene.points.all.group.tolist() == [0, 1, 0, 0]
    choose((2, 2), "Delete point")
    assert lab.colour_at((2, 2)).lightness() > 200
    lab.menu("Clear all points")
    lab.keys("Ctrl+Z", "Ctrl+Z")
    assert len(lab.points) == 4


def test_pan_zoom_and_fit_view_are_not_edits(lab):
    lab.show(FOUR)
    lab.drag((4, 1), (3, 2))
    assert (lab.session.view.left, lab.session.view.bottom) == pytest.approx((0, -2), abs=0.02)
    at = lab.pixel((3, 6))
    QTest.wheelEvent(lab.window.windowHandle(), lab.canvas.mapTo(lab.window, at), QPoint(0, 240))
    lab.settle()
    assert lab.session.view.width < 5
    assert (lab.pixel((3, 6)) - at).manhattanLength() <= 2
    lab.keys("Ctrl+0")
    assert all(lab.session.view.contains(*point) for point in lab.points)
    assert not lab.session.unsaved


def test_residuals_and_the_line_beside_a_curve_can_be_switched_on(lab):
    lab.show(FOUR)
    assert lab.pixels_of(theme().error) == 0
    lab.keys("E")
    assert lab.pixels_of(theme().error) > 50
    lab.keys("+", "L")
    assert [name for name, _ in lab.canvas.plot_view.plot.frame.legend] == [
        "Least-squares curve, degree 2",
        "Least-squares line",
    ]


def test_a_degree_30_curve_that_leaves_the_view_is_drawn_where_it_is(lab):
    lab.show(cloud(34, degree=30))
    fit, view = lab.session.analysis.fit, lab.session.view
    x = np.linspace(view.left, view.right, 3000)
    y = fit.curve(x)
    assert np.abs(y).max() > 1e8
    gentle = np.flatnonzero(
        (np.abs(np.gradient(lab.canvas.area.py(y))) < 1) & (y > view.bottom + 0.3) & (y < view.top - 0.3)
    )
    clear = [row for row in gentle if np.abs(fit.rows.x - x[row]).min() > 0.12][::3]
    assert len(clear) > 3
    assert all(lab.colour_at((x[row], y[row])).lightness() < 140 for row in clear)


def test_one_click_widens_the_table_and_notation_follows_the_menu(lab):
    lab.show(FOUR)
    lab.push(lab.window.fit_panel.widen)
    lab.menu("θ with W")
    assert lab.window.fit_panel.coefficients.text().splitlines()[2] == "θ̂₁\t1.4\t0.648\t2.16\t0.16\t−1.39 to 4.19"
    lab.keys("Ctrl+N")
    assert "θ̂₁" in lab.window.fit_panel.coefficients.text()


def test_an_axis_is_renamed_in_place(lab):
    lab.click(lab.canvas.title_box("y").center().toPoint())
    lab.type("age <b 30")
    lab.keys("Return")
    assert lab.canvas.plot_view.plot.frame.y.title == "age <b 30"
    assert len(lab.points) == 12


def test_typed_coordinates_are_exact(lab, answers):
    def fill(dialog):
        dialog.findChildren(QLineEdit)[1].setText("0,125")
        dialog.findChild(QDialogButtonBox).accepted.emit()

    lab.show(FOUR)
    lab.click((1, 3))
    answers.will(fill)
    lab.keys("Ctrl+T")
    assert lab.points[1] == (1, 0.125)


def test_a_point_among_a_hundred_thousand_can_be_dragged(lab):
    lab.show(cloud(100_000, degree=12))
    assert lab.window.fit_panel.summary.text().startswith("n = 100,000")
    before, at = lab.session.analysis.fit.rss, (1.0, lab.session.view.top - 0.5)
    lab.drag(lab.points[0], at)
    assert lab.session.analysis.fit.rss > before + 10
    lab.session.select([])
    lab.move(QPoint(0, 0))
    assert lab.colour_at(at).saturation() > 50


def test_dates_label_the_axis_and_the_slope(lab):
    lab.show(examples.mauna_loa())
    assert "1980" in lab.canvas.plot_view.plot.x_axis.ticks.values()
    assert "per day" in lab.window.fit_panel.coefficients.text()


def test_names_are_shown_as_text(lab):
    lab.show(AWKWARD["markup in names"], topic="simpson")
    assert "with age <b 30" in lab.topic.sentence.text()
    tip = lab.window.toolbar.groups.chips[1].toolTip()
    assert "<b>" in tip.replace("\u2060", "")
    assert not GuiQt.mightBeRichText(tip)


def test_the_dark_theme_reaches_the_canvas(lab):
    lab.menu("Dark")
    assert lab.colour_at((1.5, 8.5)).name() == DARK.paper


def test_every_method_that_qt_calls_is_guarded():
    modules = [import_module(found.name) for found in walk_packages(gui.__path__, "gui.")]
    kinds = {kind for module in modules for kind in vars(module).values() if isinstance(kind, type)}
    overrides = [
        method for kind in kinds if kind.__module__.startswith("gui.") for method in qt_overrides(kind).values()
    ]
    assert len(overrides) > 40
    assert [method.__qualname__ for method in overrides if not hasattr(method, "__wrapped__")] == []


@pytest.mark.parametrize(("kind", "method"), [(Picture, "paint_over"), (Canvas, "hovered"), (FitPanel, "refresh")])
def test_a_fault_is_told_once_and_keeps_the_document(lab, answers, monkeypatch, kind, method):
    lab.click((5, 9))
    with monkeypatch.context() as broken:
        broken.setattr(sys, "excepthook", faults.FaultReporter(lab.window, lab.session))
        broken.setattr(kind, method, lambda *_: 1 / 0)
        answers.will("OK")
        lab.click((6, 9))
        lab.keys("+")
    assert (answers.seen, len(lab.points)) == ([faults.MESSAGE], 14)
