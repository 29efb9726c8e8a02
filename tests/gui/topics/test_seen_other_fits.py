"""The Other fits topic and Penalty, worked by hand and checked by their pixels."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage, QPainter
from scipy import stats

from core.document.conceal import with_hidden
from core.document.showing import with_shown
from core.document.view import View
from core.editing.edits import with_view
from core.library.examples import retest, spring, wiggles
from core.results.work import CATCHING_UP
from core.topics.other_fits import absolute
from core.topics.other_fits.chosen import ESTIMATORS
from core.topics.other_fits.nearby import width_of, with_width
from core.topics.other_fits.quantities import other_fit
from core.topics.other_fits.ridge import PENALTY
from core.topics.other_fits.uncertainty import column_of, with_uncertainty
from gui.base.theme import LIGHT
from gui.canvas.picture import Picture
from gui.drawing.plot_view import PlotView
from gui.printing.figure import figure_image
from scripts.made_up import cloud, scene_of
from tests.gui.seeing import DASHED, Sight, pixels_of

X, Y = np.arange(1.0, 10), np.array([2.0, 4.4, 1.6, 5.9, 4.0, 3.1, 8.2, 4.4, 6.0])
ACROSS = np.linspace(1, 9, 60)
COLOUR = {key: LIGHT.groups[each.colour] for key, each in ESTIMATORS.items()}


def nine(degree=1):
    return with_view(scene_of(X, Y, degree=degree), View(0, 10, 0, 10))


def through_means(slope):
    return Y.mean() + slope * (ACROSS - X.mean())


def test_the_absolute_line_has_its_distances_and_stays_while_least_squares_follows(lab):
    step = lab.show(nine(), topic="other-fits/distance")
    lab.push(step.distances.buttons["absolute"])
    line, seen = np.poly1d([0.5, 1.5]), Sight.of_plot(lab.canvas)
    seen.expect_curve(ACROSS, line(ACROSS), COLOUR["absolute"], share=0.6)
    seen.expect_segments(X[[1, 3, 6]], Y[[1, 3, 6]], X[[1, 3, 6]], line(X[[1, 3, 6]]), COLOUR["absolute"])
    before = lab.equation
    lab.press((7, 8.2))
    lab.move((7, 9.8))
    assert lab.equation != before
    assert "ŷ = 1.5 + 0.5 x" in step.equations.text()
    assert [[cell.bold for cell in step.scores.cells(row)[1:]] for row in (1, 2, 3)] == np.eye(3, dtype=bool).tolist()
    lab.release((7, 9.8))


@pytest.mark.parametrize("view", [View(0, 10, 0, 10), View(-8, 20, 1, 9)])
def test_perpendicular_distances_are_drawn_on_equal_scales(lab, view):
    step = lab.show(with_view(nine(), view), topic="other-fits/distance")
    lab.push(step.distances.buttons["perpendicular"])
    seen, centred = Sight.of_plot(lab.canvas), np.array([X - X.mean(), Y - Y.mean()])
    assert seen.scale[0] == pytest.approx(seen.scale[1], rel=3e-3)
    along = np.linalg.eigh(np.cov(X, Y))[1][:, -1]
    feet = np.outer(along, along @ centred) + np.array([[X.mean()], [Y.mean()]])
    far = [1, 2, 3, 5, 6]
    seen.expect_segments(X[far], Y[far], *feet[:, far], COLOUR["perpendicular"], share=0.6)
    areas, page = [], QImage(900, 900, QImage.Format.Format_RGB32)
    with QPainter(page) as painter:
        for place in (QRect(0, 0, 900, 300), QRect(0, 0, 300, 900)):
            drawing = Picture(lab.session, step).frame, lambda sketch: areas.append(sketch.area)
            PlotView.paint_on_page(painter, drawing, place)
    assert [area.pixel[0] / area.pixel[1] for area in areas] == pytest.approx([1, 1], rel=6e-3)


def test_the_scissors_are_drawn_and_standard_units_make_the_slope_r(lab):
    step, r = lab.show(nine(), topic="other-fits/two-regressions"), np.corrcoef(X, Y)[0, 1]
    seen, ratio = Sight.of_plot(lab.canvas), Y.std() / X.std()
    seen.expect_curve(ACROSS, through_means(ratio / r), COLOUR["x-on-y"])
    seen.expect_curve(ACROSS, through_means(ratio), COLOUR["sd-line"], share=DASHED, least=0.6)
    lab.push(step.standard)
    seen, x1 = Sight.of_plot(lab.canvas), X.mean() + X.std(ddof=1)
    assert seen.scale[0] == pytest.approx(ratio * seen.scale[1], rel=3e-3)
    seen.expect_segments(x1, Y.mean(), x1, Y.mean() + r * Y.std(ddof=1), LIGHT.accent)
    assert f"slope r = {r:.3f}" in step.lines.text()
    lab.keys("+")
    assert "straight lines" in step.words.text()
    lab.push(step.fit_line)
    assert lab.session.scene.model.degree == 1


def test_the_top_scorers_fall_back_towards_the_mean(lab):
    step = lab.show(retest())
    first, second = np.array(lab.points).T
    lab.enter(step.probe.typed, "75")
    top = first >= 75
    assert second.mean() < second[top].mean() < first[top].mean()
    assert f"{second[top].mean():.4g}" in step.means.text()
    Sight.of_plot(lab.canvas).expect_marks(first[top].mean(), second[top].mean(), LIGHT.own)


def test_bars_are_typed_for_all_or_some_and_dragged_as_one_undo_step(lab):
    step = lab.show(nine(), topic="other-fits/error-bars")

    def lengths():
        return column_of(lab.session.scene).cells.take(np.arange(9))

    lab.drag(lab.pixel((4, 5.9)) - QPoint(0, 18), (4, 7.9))
    assert lengths()[3] == pytest.approx(2, abs=0.05)
    assert np.isnan(np.delete(lengths(), 3)).all()
    lab.enter(step.typed, "1")
    lab.session.select([0])
    lab.enter(step.typed, "0.5")
    lab.enter(step.typed, "-2")
    assert "greater than 0" in lab.toast
    lab.drag((7, 7.2), (7, 8.0))
    u = lengths()
    assert u == pytest.approx([0.5, 1, 1, 1, 1, 1, 0.2, 1, 1], abs=0.05)
    assert lab.points == list(zip(X, Y, strict=True))
    lab.move(QPoint(2, 2))
    line, seen = np.poly1d(np.polyfit(X, Y, 1, w=1 / u)), Sight.of_plot(lab.canvas)
    seen.expect_curve(ACROSS, line(ACROSS), COLOUR["weighted"])
    seen.expect_segments(X, Y - u, X, Y + u, LIGHT.muted, share=0.5)
    assert f"{(((Y - line(X)) / u) ** 2).sum():.4g}" in step.terms.text()
    lab.keys("Ctrl+Z")
    assert lengths()[6] == 1


def test_the_gauge_has_its_needle_at_chi_squared_and_shades_the_usual_range(lab):
    step = lab.show(spring())
    x, y = np.array(lab.points).T
    u = column_of(lab.session.scene).cells.take(np.arange(9))
    chi2 = np.polyfit(x, y, 1, w=1 / u, full=True)[1][0]
    seen, (low, high) = Sight.of_plot(*step.plots), stats.chi2.interval(0.95, 7)
    seen.expect_segments(chi2, 0, chi2, 1, COLOUR["weighted"])
    assert seen.share(np.linspace(low + 0.3, high - 0.3, 30), 0.04, LIGHT.truth, 0.15) > 0.8
    assert seen.share([low - 0.3, high + 0.3], 0.03, LIGHT.truth, 0.15) == 0


def test_the_window_is_dragged_along_the_curve_that_it_traces(lab):
    step = lab.show(with_width(nine(), 0.8), topic="other-fits/nearby")
    foot = QPoint(0, round(lab.canvas.area.bottom) - 14)
    lab.drag(*(foot + QPoint(lab.pixel((x, 0)).x(), 0) for x in (4, 6.5)))
    assert step.probe.x == pytest.approx(6.5, abs=0.03)
    weights = stats.norm.pdf(X, np.append(ACROSS, step.probe.x)[:, None], 0.8)
    *curve, here = weights @ Y / weights.sum(axis=1)
    seen = Sight.of_plot(lab.canvas)
    seen.expect_curve(ACROSS, np.array(curve), COLOUR["nearby"])
    seen.expect_marks(step.probe.x, here, COLOUR["nearby"])
    assert f"{here:.4g}" in step.numbers.text()
    halos = [seen.share(X[index] + 11 / seen.scale[0], Y[index], COLOUR["nearby"], 0.2, 1) for index in (6, 1)]
    assert halos == [1, 0]
    lab.click((np.log10(3), step.plots[0].area.view.centre[1]), plot=step.plots[0])
    assert width_of(lab.session.analysis) == 3


def test_the_penalty_calms_the_curve_and_is_chosen_in_its_plot(lab):
    step = lab.show(wiggles())
    x, y = np.array(lab.points).T
    lab.click((-1, step.subject.area.view.centre[1]), plot=step.subject)
    assert lab.session.get(PENALTY) == 0.1
    powers = np.vander(x / 5 - 1, 13)
    best = np.linalg.solve(powers.T @ powers + 0.1 * np.diag(np.arange(13) < 12), powers.T @ y)
    Sight.of_plot(lab.canvas).expect_curve(ACROSS, np.polyval(best, ACROSS / 5 - 1), COLOUR["ridge"])
    training = np.mean((y - powers @ best) ** 2)
    assert f"{training:.4g}" in step.numbers.text()
    assert Sight.of_plot(step.subject).share(-1.0, np.log10(training), LIGHT.accent) == 1
    assert Sight.of_plot(step.plots[1]).share(-1.0, best[:-1], COLOUR["ridge"], 0.5, 2.5) > 0.9


def test_a_kept_fit_is_drawn_in_any_topic_and_its_figure_unless_the_fit_is_hidden(lab):
    step = lab.show(nine())
    assert lab.pixels_of(COLOUR["x-on-y"]) == 0
    lab.menu("x on y")
    Sight.of_plot(lab.canvas).expect_curve(ACROSS, through_means(Y.var(ddof=1) / np.cov(X, Y)[0, 1]), COLOUR["x-on-y"])
    figure = Sight(pixels_of(figure_image(lab.session, step))[:130:2, ::2])
    assert figure.tinted(COLOUR["x-on-y"]).sum() > 100, "its equation is not under the first"
    for topic in ("other-fits/two-regressions", "other-fits/nearby", "overfitting/penalty"):
        lab.show(with_hidden(lab.session.scene, "fit", True), topic=topic)
        seen = Sight.of_plot(lab.canvas)
        assert not any(seen.tinted(COLOUR[key], 0.9).any() for key in ("x-on-y", "sd-line", "nearby", "ridge"))


def test_a_slow_fit_says_that_it_is_behind_and_arrives_after_the_drag(lab):
    step = lab.show(cloud(600), topic="other-fits/distance")
    start, before = lab.pixel(lab.points[0]), step.scores.text()
    lab.press(start)
    lab.move(start + QPoint(30, 40))
    assert CATCHING_UP in step.equations.text()
    lab.release(start + QPoint(30, 40))
    assert CATCHING_UP not in step.equations.text()
    assert "—" not in step.scores.text() != before


def test_a_kept_weighted_fit_brings_its_bars_to_any_topic(lab):
    lab.show(with_uncertainty(nine(), np.arange(9), 1.0))
    assert Sight.of_plot(lab.canvas).share(X, Y + 1, LIGHT.muted) < 0.3
    lab.menu("Weighted")
    assert Sight.of_plot(lab.canvas).share(X, Y + 1, LIGHT.muted) > 0.8


def test_a_refused_fit_names_its_limit_and_nobody_wins_its_column(lab, monkeypatch):
    monkeypatch.setattr(absolute, "MOST_CELLS", 16)
    step = lab.show(nine(), topic="other-fits/distance")
    assert "at most 8 points" in step.words.text()
    assert not any(step.scores.cells(row)[2].bold for row in (1, 2, 3))


def test_every_long_term_of_another_fit_is_seen_whole(lab):
    x = np.linspace(1990, 2020, 60)
    scene = with_uncertainty(scene_of(x, np.sin(x) / 1e14, degree=9), np.arange(60), 1e-15)
    step = lab.show(scene, topic="other-fits/error-bars")
    pieces, seen = other_fit(step.results, ESTIMATORS["weighted"]).equation.pieces, Sight.of(step.equation)
    assert max(map(len, pieces)) > 24
    assert [piece for piece in pieces if not seen.find(piece)] == []


def test_an_equation_that_is_off_show_stays_so_with_all_its_lines(lab):
    x = np.linspace(0, 10, 60)
    scene = scene_of(x, np.sin(x), degree=20)
    table = lab.show(scene, topic="other-fits/distance").equations
    assert table.count > 10
    lab.show(with_shown(scene, ["other-fits/distance/equations/absolute"], False), topic="other-fits/distance")
    assert [table.cells(line)[0].text for line in range(table.count)] == ["Perpendicular"]
