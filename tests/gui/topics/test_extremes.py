"""A ranking uses every point, and a thinned plot keeps the extremes."""

from datetime import datetime

import numpy as np
import pytest
from PySide6.QtGui import QColor
from pytest import approx

from core.analysis.analysis import Analysis
from core.base.axis import Axis
from core.document.scene import Document
from core.editing.edits import change_points
from core.fitting.influence import influence_of, normal_scores
from core.results.work import CATCHING_UP
from gui.printing.figure import figure_image, windowless_scenes
from gui.topics import with_named_topic
from scripts.made_up import cloud, scene_of
from tests.scenes import with_axes


def with_stray(count, x, y, groups=0):
    """One point that the sample passes over is moved there."""
    scene = cloud(count, groups)
    unseen = np.setdiff1d(np.arange(count), Analysis(scene).sample.ids) if count > 5_000 else np.arange(count)
    return change_points(scene, unseen[9:10], x=x, y=y, group=0)


def is_drawn(lab, plot, at):
    return QColor(plot.grab().toImage().pixel(lab.pixel(at, plot))).saturation() > 60


def test_influence_ranks_every_point(lab):
    scene = with_stray(20_000, 60.0, -200.0)
    step = lab.show(scene, topic="diagnostics/influence")
    points = scene.points.all
    cooks = influence_of(lab.session.analysis.fit, points.x, points.y).cooks_distance
    listed = [float(line.split("\t")[4]) for line in step.largest.text().splitlines()[1:5]]
    assert listed == approx(np.sort(cooks)[::-1][:4], rel=5e-3)
    assert not step.progress.text()
    beside = lab.pixel((60, -200))
    beside.setX(beside.x() - 15)
    assert lab.colour_at(beside).saturation() > 20


def test_a_held_point_is_ranked_at_once_and_the_rest_catch_up(lab):
    step = lab.show(with_stray(20_000, 12.0, 7.0), topic="diagnostics/influence")
    lab.press((12, 7))
    lab.move((12, 2))
    lab.move((12, -2))
    assert step.largest.text().splitlines()[1].startswith("12")
    assert CATCHING_UP in step.progress.text()
    lab.release((12, -2))
    assert not step.progress.text()


def test_residual_plots_keep_an_outlier_at_its_rank_among_all(lab):
    step = lab.show(with_stray(20_000, 5.3, 41.0), topic="diagnostics/residuals")
    found = influence_of(lab.session.analysis.fit, np.array([5.3]), np.array([41.0]))
    for plot, at in zip(
        step.plots[:2], ((5.3, found.residual[0]), (normal_scores(20_000)[-1], found.standardized[0])), strict=True
    ):
        assert plot.area.view.contains(*at)
        assert is_drawn(lab, plot, at)


@pytest.mark.parametrize("count", [4_000, 20_000])
def test_compare_keeps_a_point_that_is_extreme_only_in_its_residual(lab, count):
    scene = with_stray(count, 0.7, 0.0, groups=2)
    points = scene.points.all
    scene = change_points(scene, np.arange(count), y=np.where(points.x == 0.7, 83.0, points.y + 10 * points.x))
    plot = lab.show(scene, topic="diagnostics/compare").grid.plots[0]
    assert is_drawn(lab, plot, (0.7, 83))


def test_a_figure_waits_for_the_extremes(qapp):
    scene = with_named_topic(with_stray(20_000, 5.3, 41.0), "diagnostics/residuals")
    with windowless_scenes(Document.of(scene)) as staged:
        session, step = staged(0)
        figure_image(session, step)
        assert step.plots[0].describe().frame.view.top > 37


def test_influence_lists_dates_as_dates_and_no_leverage_as_one(lab):
    scene = with_axes(scene_of([0, 1, 2, 3, 400], [1, 3, 2, 5, 4]), x_axis=Axis("Day", datetime(2026, 1, 1)))
    x, _, _, leverage, _ = lab.show(scene, topic="diagnostics/influence").largest.text().splitlines()[1].split("\t")
    assert (x, leverage) == ("2027-02-05", "0.999969")
