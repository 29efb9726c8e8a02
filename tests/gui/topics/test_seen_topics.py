"""The pixels of each step's overlays and small plots, for the topics that work on any data."""

import numpy as np
import pytest
from scipy import stats

from gui.base.theme import LIGHT
from scripts.made_up import scene_of
from tests.gui.seeing import DASHED, Sight
from tests.gui.textbook import ACROSS, GROUP, X, Y, eight, fitted, in_boxes, leverage, slope_margin, variance

BLUE, ORANGE = LIGHT.groups[:2]
LINE = fitted()
RESIDUALS = Y - LINE(X)
COOKS = RESIDUALS**2 * leverage(X) / (2 * variance() * (1 - leverage(X)) ** 2)
OWN = np.poly1d([0.3, 2.5])
PARADOX = np.array([6.1, 7.6, 7.9, 9.4, 1.1, 2.7, 2.9, 4.6])


def with_own_line(lab, step):
    fields = lab.show(eight(), topic="least-squares/guess").fields
    lab.enter(fields[1][1], "0.3")
    lab.enter(fields[0][1], "2.5")
    return lab.open_topic(f"least-squares/{step}")


def test_your_line_has_handles_and_a_square_on_each_residual(lab):
    topic = with_own_line(lab, "guess")
    seen = Sight.of_plot(lab.canvas)
    seen.expect_curve(ACROSS, OWN(ACROSS), LIGHT.own)
    seen.expect_rings(topic.own.x, OWN(topic.own.x), LIGHT.own)
    wide, high = seen.scale
    seen.expect_area(in_boxes(X, Y, X - (Y - OWN(X)) * high / wide, OWN(X)), LIGHT.own, least=0.08)


def test_the_loss_surface_has_your_line_on_its_contour_and_the_best_in_the_middle(lab):
    seen = Sight.of_plot(*with_own_line(lab, "surface").plots)
    best, own = LINE.coeffs[::-1], OWN.coeffs[::-1]
    seen.expect_marks(*best, LIGHT.ink)
    seen.expect_rings(*own, LIGHT.own)
    root = np.linalg.cholesky(np.array([[len(X), X.sum()], [X.sum(), X @ X]])).T
    angles = np.linspace(0, 2 * np.pi, 90)
    unit = np.linalg.solve(root, [np.cos(angles), np.sin(angles)])
    seen.expect_curve(*(best[:, None] + unit * np.linalg.norm(root @ (own - best))), LIGHT.own, 0.7, least=0.5)
    # The contours' levels are a matter of taste, but their shape is not.
    shares = [seen.share(*(best[:, None] + unit * size), LIGHT.accent, 0.25, 1) for size in np.arange(4, 9, 0.1)]
    assert max(shares) > 0.9
    assert min(shares) < 0.4


def test_with_one_coefficient_the_loss_is_a_parabola(lab):
    (plot,) = lab.show(eight(degree=0), topic="least-squares/surface").plots
    seen, levels = Sight.of_plot(plot), np.linspace(0, 10, 80)
    seen.expect_curve(levels, ((Y - levels[:, None]) ** 2).sum(axis=1), LIGHT.accent)
    seen.expect_marks(Y.mean(), len(Y) * Y.var(), LIGHT.ink)


def test_bells_stand_on_your_line_and_the_likelihood_peaks_at_its_sigma(lab):
    topic = with_own_line(lab, "likelihood")
    seen, sigma = Sight.of_plot(lab.canvas), topic.sigma
    # How tall a bell is drawn is free, so it is read off the first.
    steps, below = np.arange(8, 70) / seen.scale[0], OWN(X[0]) - sigma / 2
    tall = next(step for step in steps if not seen.share(X[0] + step, below, LIGHT.own, 0.08, radius=0.8))
    tall = (tall - 1.5 / seen.scale[0]) / np.exp(-1 / 8)

    def bell(x, y):
        return tall * np.exp(-(((y - OWN(x)) / sigma) ** 2) / 2)

    def in_bells(x, y):
        return np.any([(x > at) & (x < at + bell(at, y)) & (abs(y - OWN(at)) < 3 * sigma) for at in X], axis=0)

    seen.expect_area(in_bells, LIGHT.own, least=0.08)
    heights = OWN(X) + sigma * np.linspace(-2, 2, 15)[:, None]
    seen.expect_curve(X + bell(X, heights), heights, LIGHT.own, least=0.25)
    seen.expect_segments(X[0] + 8 / seen.scale[0], Y[0], X[0] + bell(X[0], Y[0]), Y[0], LIGHT.error)

    def log_likelihood(line, sigmas):
        return stats.norm.logpdf(Y, line(X), np.reshape(sigmas, (-1, 1))).sum(axis=1)

    seen, sigmas, peak = Sight.of_plot(*topic.plots), np.linspace(1, 4, 90), np.sqrt(np.mean((Y - OWN(X)) ** 2))
    seen.expect_curve(sigmas, log_likelihood(OWN, sigmas), LIGHT.own)
    seen.expect_curve(sigmas[:25], log_likelihood(LINE, sigmas[:25]), LIGHT.ink, share=0.6, least=0.5)
    seen.expect_marks(peak, log_likelihood(OWN, peak), LIGHT.own)
    seen.expect_rings(sigma, log_likelihood(OWN, sigma), LIGHT.accent)


def test_the_working_marks_the_means_and_rectangles_show_each_product_by_its_sign(lab):
    topic = lab.show(eight(), topic="least-squares/working")
    seen, centre = Sight.of_plot(lab.canvas), (X.mean(), Y.mean())
    seen.expect_segments(0, centre[1], 10, centre[1], LIGHT.muted, DASHED, least=0.4)
    seen.expect_segments(centre[0], 0, centre[0], 10, LIGHT.muted, DASHED, least=0.4)
    seen.expect_marks(*centre, LIGHT.ink, radius=9)
    assert seen.share(8, 5.2, LIGHT.accent, least=0.08) == 0
    lab.push(lab.control("Rectangles", topic))
    seen, positive = Sight.of_plot(lab.canvas), (X - centre[0]) * (Y - centre[1]) > 0
    seen.expect_area(in_boxes(*centre, X[positive], Y[positive]), LIGHT.accent, least=0.08)
    seen.expect_area(in_boxes(*centre, X[~positive], Y[~positive]), LIGHT.error, least=0.08, share=0.7)


def test_the_worked_line_is_seen_beside_a_curve(lab):
    lab.show(eight(degree=5), topic="least-squares/working")
    Sight.of_plot(lab.canvas).expect_curve(ACROSS, LINE(ACROSS), LIGHT.accent)


def test_both_bands_and_their_intervals_at_the_probe_are_seen(lab):
    topic = lab.show(eight(view=(-0.5, 10.5, -6, 16)), topic="diagnostics/bands")
    lab.enter(topic.probe.typed, "7.2")
    seen = Sight.of_plot(lab.canvas)

    def margin(x, noise):
        return stats.t.ppf(0.975, 6) * np.sqrt(variance() * (noise + leverage(x)))

    seen.expect_area(lambda x, y: abs(y - LINE(x)) < margin(x, 1), LIGHT.accent, least=0.07)
    seen.expect_area(lambda x, y: abs(y - LINE(x)) < margin(x, 0), LIGHT.accent, least=0.25)
    seen.expect_segments(7.2, LINE(7.2) - margin(7.2, 1), 7.2, LINE(7.2) + margin(7.2, 1), LIGHT.accent, share=0.9)
    seen.expect_segments(7.2, 12, 7.2, 16, LIGHT.accent, DASHED)
    seen.expect_label("x₀ = 7.2", 7.2, -6)


def test_the_residual_and_quantile_plots_hold_every_point(lab):
    topic = lab.show(eight(), topic="diagnostics/residuals")
    Sight.of_plot(lab.canvas).expect_segments(X, Y, X, LINE(X), LIGHT.error)
    lab.click((X[2], Y[2]))
    residuals, quantiles = map(Sight.of_plot, topic.plots[:2])
    residuals.expect_marks(X, RESIDUALS, BLUE, radius=5)
    residuals.expect_segments(1, 0, 9, 0, LIGHT.ink)
    residuals.expect_rings(X[2], RESIDUALS[2], LIGHT.accent, radii=(5, 10))
    scores = stats.norm.ppf((np.arange(1, 9) - 3 / 8) / (8 + 1 / 4))
    quantiles.expect_marks(scores, np.sort(RESIDUALS / np.sqrt(variance() * (1 - leverage(X)))), BLUE, radius=5)
    quantiles.expect_segments(-1.4, -1.4, 1.4, 1.4, LIGHT.ink, least=0.5)


def test_influence_adds_area_in_proportion_and_shows_the_fit_without_a_point(lab):
    lab.show(eight(), topic="diagnostics/influence")
    seen = Sight.of_plot(lab.canvas)
    seen.expect_marks(X, Y, BLUE, radius=20, least=0.25, fill=0.05)
    mask, spots = seen.tinted(BLUE, 0.25), seen.at(X, Y).T.astype(int)
    areas = [mask[row - 20 : row + 21, column - 20 : column + 21].sum() for column, row in spots]
    assert np.corrcoef(areas, COOKS)[0, 1] > 0.97
    assert max(areas) > 1.8 * min(areas)
    lab.move((X[7], Y[7]))
    Sight.of_plot(lab.canvas).expect_curve(ACROSS, fitted(X[:7], Y[:7])(ACROSS), LIGHT.own, DASHED)


def test_compared_groups_each_have_their_points_and_line(lab):
    topic = lab.show(eight(group=GROUP), topic="diagnostics/compare")
    for group, colour in enumerate((BLUE, ORANGE)):
        seen, x, y = Sight.of_plot(topic.grid.plots[group]), X[group == GROUP], Y[group == GROUP]
        seen.expect_marks(x, y, colour, radius=5)
        seen.expect_curve(ACROSS, fitted(x, y)(ACROSS), LIGHT.ink, least=0.6)


def test_groups_have_lines_handles_and_slopes_with_intervals(lab):
    topic = lab.show(eight(PARADOX, group=GROUP, names=["Shade", "Sun"]), topic="simpson/why")
    seen, slopes = Sight.of_plot(lab.canvas), Sight.of_plot(topic.plots[1])
    parts = [(X[group == GROUP], PARADOX[group == GROUP]) for group in (0, 1)]
    for (x, y), colour in zip(parts, (BLUE, ORANGE), strict=True):
        line = fitted(x, y)
        seen.expect_segments(x[0], line(x[0]), x[-1], line(x[-1]), colour)
        assert seen.share(x[-1] + 1.2, line(x[-1] + 1.2), colour) == 0
        seen.expect_rings(x.mean(), y.mean(), colour)
        seen.expect_label(f"{line[1]:.3f}", x[-1], line(x[-1]))
    between = fitted(*np.mean(parts, axis=2).T)
    seen.expect_curve(ACROSS, between(ACROSS), LIGHT.own, DASHED)
    rows = zip([(X, PARADOX), *parts], ("Pooled", "Shade", "Sun"), (LIGHT.ink, BLUE, ORANGE), (2, 1, 0), strict=True)
    for (x, y), name, colour, place in rows:
        slope, margin = fitted(x, y)[1], slope_margin(x, y)
        slopes.expect_marks(slope, place, colour, fill=0.25)
        slopes.expect_segments(slope - margin, place, slope + margin, place, colour, share=0.9)
        assert slopes.has_tick("y", place, name)


def test_the_lines_of_many_groups_are_seen_and_one_follows_a_drag(lab):
    group, x = np.arange(25).repeat(2), np.tile([1.0, 9.0], 25)
    lab.show(scene_of(x, group + x / 20, group, names=[f"{n:02}" for n in range(25)]), topic="simpson/groups")
    seen = Sight.of_plot(lab.canvas)
    for height, colour in ((0, BLUE), (1, ORANGE), (20, BLUE)):
        seen.expect_segments(2, height + 0.1, 8, height + 0.4, colour, least=0.3)
    lab.press((9, 20.45))
    lab.move((9, 24.9))
    seen = Sight.of_plot(lab.canvas)
    seen.expect_segments(1, 20.05, 9, 24.9, BLUE, least=0.3)
    seen.expect_segments(2, 1.1, 8, 1.4, ORANGE, least=0.3)
    assert seen.share(np.linspace(5, 8, 9), 20 + np.linspace(5, 8, 9) / 20, BLUE, least=0.3) == 0
    lab.release((9, 24.9))
    Sight.of_plot(lab.canvas).expect_segments(1, 20.05, 9, 24.9, BLUE, least=0.3)


@pytest.mark.parametrize("intercept", [True, False])
def test_aligned_groups_have_their_lines_where_their_points_now_are(lab, intercept):
    topic = lab.show(scene_of(X, PARADOX, GROUP, intercept=intercept), topic="simpson/verdict")
    topic.take_away.track.setValue(topic.take_away.track.maximum() // 2)
    lab.settle()
    x, y = (each[4:] + (each.mean() - each[4:].mean()) / 2 for each in (X, PARADOX))
    line = fitted(x, y) if intercept else np.poly1d([x @ y / (x @ x), 0])
    Sight.of_plot(lab.canvas).expect_segments(x[0], line(x[0]), x[-1], line(x[-1]), ORANGE, share=0.6)


def test_aligned_centres_draw_the_groups_on_top_of_each_other(lab):
    topic = lab.show(eight(PARADOX, group=GROUP), topic="simpson/verdict")
    topic.take_away.track.setValue(topic.take_away.track.maximum())
    lab.settle()
    x, y = (each - np.repeat(each.reshape(2, 4).mean(axis=1), 4) + each.mean() for each in (X, PARADOX))
    seen = Sight.of_plot(lab.canvas)
    seen.expect_marks(x[4:], y[4:], ORANGE, fill=0.08)
    seen.expect_curve(ACROSS, fitted(x, y)(ACROSS), LIGHT.ink)
