"""What a newcomer does first: answer an import's question, paste into an empty scene, try the switches."""

from datetime import datetime, timedelta

import pytest
from PySide6.QtWidgets import QApplication

from core.document.scene import Scene
from gui.base.theme import LIGHT
from tests.gui.seeing import Sight
from tests.gui.textbook import ACROSS, GROUP, X, Y, eight, fitted


@pytest.mark.parametrize(("answer", "unit"), [("Dot: 1250", 1000), ("Comma: 1.25", 1)])
def test_the_answer_about_the_decimal_mark_decides_the_values(lab, answers, tmp_path, answer, unit):
    (path := tmp_path / "table.csv").write_text("x\ty\n1\t1,250\n2\t2,500\n3\t3,750\n")
    answers.will(path, answer)
    lab.keys("Ctrl+O")
    assert lab.points == [(1, 1.25 * unit), (2, 2.5 * unit), (3, 3.75 * unit)]


@pytest.mark.parametrize(
    ("answer", "days"),
    [("Day first: 01 February 2026", [(2, 1), (4, 3)]), ("Month first: 02 January 2026", [(1, 2), (3, 4)])],
)
def test_the_answer_about_day_and_month_decides_pasted_dates(lab, answers, answer, days):
    lab.show(Scene())
    QApplication.clipboard().setText("01/02/2026\t5\n03/04/2026\t7\n")
    answers.will(answer)
    lab.keys("Ctrl+V")
    epoch = lab.session.scene.x_axis.epoch
    assert [epoch + timedelta(x) for x, _ in lab.points] == [datetime(2026, *day) for day in days]


@pytest.mark.parametrize(("header", "names"), [("", ["x", "y"]), ("Dose\tGrowth\n", ["Dose", "Growth"])])
def test_a_paste_fills_an_empty_scene_and_brings_the_points_into_view(lab, header, names):
    lab.show(Scene())
    QApplication.clipboard().setText(header + "".join(f"{x + 100}\t{-y}\n" for x, y in zip(X, Y, strict=True)))
    lab.keys("Ctrl+V")
    (scene,) = lab.session.document.scenes
    assert [scene.x_axis.name, scene.y_axis.name] == names
    assert lab.points == list(zip(X + 100, -Y, strict=True))
    Sight.of_plot(lab.canvas).expect_marks(X + 100, -Y, LIGHT.groups[0])
    lab.keys("Ctrl+Z")
    assert (lab.points, lab.session.scene.x_axis.name) == ([], "x")


def test_without_the_intercept_the_line_passes_through_the_origin(lab):
    lab.show(eight())
    switch = lab.control("Intercept")
    lab.push(switch)
    slope = X @ Y / (X @ X)
    assert float(lab.equation.split()[2]) == pytest.approx(slope, rel=1e-3)
    assert (switch.isChecked(), len(lab.window.fit_panel.coefficients.text().splitlines())) == (False, 1)
    Sight.of_plot(lab.canvas).expect_curve(ACROSS, slope * ACROSS, LIGHT.ink)
    lab.keys("-")
    assert lab.session.scene.model.degree == 1
    lab.keys("Ctrl+Z")
    assert switch.isChecked()
    Sight.of_plot(lab.canvas).expect_curve(ACROSS, fitted()(ACROSS), LIGHT.ink)
    lab.keys("-")
    assert not switch.isEnabled()


def test_enter_where_the_table_has_no_cursor_does_nothing(lab):
    table = lab.show(eight(group=GROUP)).table
    table.setFocus()
    table.setCurrentIndex(table.model().index(-1, -1))
    lab.keys("Return")
    assert table.hasFocus()
