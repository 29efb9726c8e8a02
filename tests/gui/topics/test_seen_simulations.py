"""The pixels of the steps that know a true model: Sampling and Overfitting."""

from dataclasses import replace

import numpy as np
from scipy import stats

from core.document.scene import Scene
from core.document.truth import Truth
from core.fitting.model import Model
from core.topics.sampling.settings import drawn_from
from gui.base.theme import LIGHT
from scripts.driver import viewport_of
from tests.gui.seeing import DASHED, Sight
from tests.gui.textbook import ACROSS, X, Y, eight, fitted, in_boxes, slope_margin, variance

TRUTH = Truth(parameters=(1.0, 0.5), sigma=2.0, n=12, seed=3)
TRUE_LINE = np.poly1d([0.5, 1.0])
WAVE = Truth("sine", (10.0, 5.0, 10.0), sigma=2.0, n=30, seed=3)
EVEN = np.linspace(0, 10, TRUTH.n)
DEGREES = np.arange(9)


def samples(count, truth=TRUTH):
    x, many_y = truth.batch(0)
    return [(x[0], y) for y in many_y[:count]]


def wave(x):
    return 10 + 5 * np.sin(2 * np.pi * x / 10)


def expect_upright(seen, x, plot, colour, share=0.7):
    view = viewport_of(plot).view
    seen.expect_segments(x, view.bottom, x, view.top, colour, share)


def expect_histogram(seen, values, colour, plot):
    """Bars may have any width, so the painted area is compared with the values by its size, mean and spread."""
    box, view = seen.rect.toRect(), viewport_of(plot).view
    painted = seen.tinted(colour, 0.3)[box.top() : box.bottom(), box.left() : box.right()]
    heights = painted.sum(axis=0) / seen.scale[1]
    x = view.left + (np.arange(len(heights)) + 0.5) / seen.scale[0]
    assert 0.8 < heights.sum() / seen.scale[0] < 1.1
    mean = np.average(x, weights=heights)
    assert abs(mean - np.mean(values)) * seen.scale[0] < 3
    assert abs(np.sqrt(np.average((x - mean) ** 2, weights=heights)) / np.std(values) - 1) < 0.1


def test_the_truth_is_seen_with_sticks_of_noise_beside_the_residuals(lab):
    lab.show(drawn_from(Scene(), TRUTH), topic="sampling/noise")
    seen, ((x, y),) = Sight.of_plot(lab.canvas), samples(1)
    seen.expect_curve(ACROSS, TRUE_LINE(ACROSS), LIGHT.truth, DASHED)
    aside = 2 / seen.scale[0]
    seen.expect_segments(x - aside, y, x - aside, TRUE_LINE(x), LIGHT.truth)
    seen.expect_segments(x + aside, y, x + aside, fitted(x, y)(x), LIGHT.error)


def test_a_slice_of_the_truth_is_its_density(lab):
    topic = lab.show(drawn_from(Scene(), TRUTH), topic="sampling/slice")
    lab.enter(topic.probe.typed, "4.1")
    seen, mean = Sight.of_plot(lab.canvas), TRUE_LINE(4.1)
    seen.expect_marks(4.1, mean, LIGHT.truth)
    steps = np.arange(10, 300) / seen.scale[0]
    tall = max(step for step in steps if seen.share(4.1 + step, mean - 2, LIGHT.truth, radius=0.8)) / np.exp(-1 / 2)

    def density(y):
        return 4.1 + tall * np.exp(-(((y - mean) / 2) ** 2) / 2)

    heights = mean + np.linspace(-5, 5, 60)
    seen.expect_curve(density(heights), heights, LIGHT.truth)
    seen.expect_area(lambda x, y: (x > 4.1) & (x < density(y)), LIGHT.truth, least=0.15)


def test_a_slice_of_data_is_a_strip_with_its_mean(lab):
    topic = lab.show(eight(), topic="sampling/slice")
    lab.enter(topic.probe.typed, "3.1")
    seen, half = Sight.of_plot(lab.canvas), np.ptp(X) / 6
    seen.expect_area(in_boxes(3.1 - half, -9, 3.1 + half, 19), LIGHT.accent, least=0.07)
    seen.expect_segments(3.1 - half, Y[1:4].mean(), 3.1 + half, Y[1:4].mean(), LIGHT.own)
    assert seen.share(3.1 + half + 0.1, np.linspace(Y[1], Y[2], 30), LIGHT.own, least=0.25) > 0.9
    lab.enter(topic.probe.typed, "20")
    lab.push(topic.all_means)
    thirds = slice(3), slice(3, 5), slice(5, 8)
    x, y = np.array([(X[third].mean(), Y[third].mean()) for third in thirds]).T
    Sight.of_plot(lab.canvas).expect_marks(x, y, LIGHT.error)


def test_earlier_fits_pile_up_behind_the_latest(lab):
    shaky = replace(TRUTH, n=3)
    lab.show(drawn_from(Scene(), shaky, 5), topic="sampling/repeat")
    seen = Sight.of_plot(lab.canvas)
    earlier = [fitted(*sample)(ACROSS) for sample in samples(4, shaky)]
    seen.expect_curve(ACROSS, earlier, LIGHT.accent, share=0.65, least=0.12)


def test_the_histogram_of_slopes_has_its_theory_and_the_true_value(lab):
    (plot,) = lab.show(drawn_from(Scene(), TRUTH, 150), topic="sampling/repeat").plots
    seen, slopes = Sight.of_plot(plot), [fitted(*sample)[1] for sample in samples(150)]
    expect_histogram(seen, slopes, LIGHT.accent, plot)
    expect_upright(seen, 0.5, plot, LIGHT.truth, DASHED)
    expect_upright(seen, np.mean(slopes), plot, LIGHT.accent)
    x, theory = np.linspace(0.1, 0.9, 80), stats.norm(0.5, 2 / np.sqrt(TRUTH.n * EVEN.var()))
    assert seen.share(x, theory.pdf(x), LIGHT.ink, least=0.5) > 0.4


def test_both_divisors_have_a_histogram_and_a_running_mean(lab):
    histograms, running = lab.show(drawn_from(Scene(), TRUTH, 150), topic="sampling/divisor").plots
    unbiased, counts = np.array([variance(*sample) for sample in samples(150)]), np.arange(1, 151)
    bars, means = Sight.of_plot(histograms), Sight.of_plot(running)
    for values, colour in ((unbiased, LIGHT.accent), (unbiased * 10 / 12, LIGHT.error)):
        expect_upright(bars, values.mean(), histograms, colour, DASHED)
        means.expect_curve(np.log10(counts), values.cumsum() / counts, colour, share=0.6)
    # The two sets of bars overlap, so only their height together is plain.
    across, down = bars.at(np.linspace(1.5, 6, 40), 0.03).astype(int)
    assert (bars.pixels[down, across].min(axis=1) < 200).mean() > 0.9
    means.expect_segments(0, 4, 1.5, 4, LIGHT.truth, DASHED)


def test_intervals_that_cover_and_that_miss_are_told_apart(lab):
    (plot,) = lab.show(drawn_from(Scene(), TRUTH, 60), topic="sampling/coverage").plots
    seen, places = Sight.of_plot(plot), np.arange(1, 61)
    slope, margin = np.array([(fitted(*sample)[1], slope_margin(*sample)) for sample in samples(60)]).T
    covers = abs(slope - 0.5) <= margin
    for which, colour in ((covers, LIGHT.grey), (~covers, LIGHT.error)):
        x, low, high = places[which], (slope - margin)[which], (slope + margin)[which]
        seen.expect_segments(x, low, x, high, colour, share=0.9)
        assert seen.share(x, high + 7 / seen.scale[1], colour) < 0.1
    seen.expect_segments(0, 0.5, 100, 0.5, LIGHT.truth, DASHED)


def test_errors_are_plotted_by_degree_and_fresh_draws_on_the_canvas(lab):
    (plot,) = lab.show(drawn_from(Scene(model=Model(5)), WAVE), topic="overfitting/errors").plots
    ((x, y),), fresh = samples(1, WAVE), WAVE.fresh(1_000, 0)
    canvas = Sight.of_plot(lab.canvas)
    canvas.expect_curve(ACROSS, wave(ACROSS), LIGHT.truth, DASHED)
    canvas.expect_marks(fresh[0][:30], fresh[1][:30], LIGHT.error, radius=5)

    def left_out(degree):
        return [y[i] - fitted(np.delete(x, i), np.delete(y, i), degree)(x[i]) for i in range(len(x))]

    seen = Sight.of_plot(plot)
    for misses, colour in (
        (lambda degree: y - fitted(x, y, degree)(x), LIGHT.accent),
        (left_out, LIGHT.own),
        (lambda degree: fresh[1] - fitted(x, y, degree)(fresh[0]), LIGHT.error),
    ):
        errors = np.log10([np.mean(np.square(misses(degree))) for degree in DEGREES])
        seen.expect_segments(DEGREES[:-1], errors[:-1], DEGREES[1:], errors[1:], colour, share=0.5)
        assert seen.share(DEGREES, errors + 2.5 / seen.scale[1], colour, radius=1) >= 0.5
    seen.expect_segments(0, np.log10(4), 10, np.log10(4), LIGHT.truth, share=0.3)
    seen.expect_area(in_boxes(4.5, -9, 5.5, 9), LIGHT.accent, least=0.1, share=0.7)


def test_held_out_points_are_ringed_and_the_rest_have_their_own_fit(lab):
    topic = lab.show(eight(), topic="overfitting/errors")
    seen, out = Sight.of_plot(lab.canvas), topic.errors.split.held_out(lab.session.scene.points.all.ids)
    seen.expect_rings(X[out], Y[out], LIGHT.error)
    seen.expect_curve(ACROSS, fitted(X[~out], Y[~out])(ACROSS), LIGHT.error, DASHED)


def test_bias_and_variance_are_plotted_by_degree_under_the_faint_fits(lab):
    truth = replace(WAVE, sigma=3.0)
    (plot,) = lab.show(drawn_from(Scene(model=Model(1)), truth), topic="overfitting/bias-variance").plots
    canvas, x, everywhere = Sight.of_plot(lab.canvas), np.linspace(0, 10, 30), np.linspace(0.005, 9.995, 1_000)
    fits = np.array([fitted(*sample)(ACROSS) for sample in samples(30, truth)])
    canvas.expect_curve(ACROSS, fits.max(axis=0), LIGHT.accent, least=0.12)
    assert canvas.share(ACROSS, fits.max(axis=0) + 4 / canvas.scale[1], LIGHT.accent, least=0.12) < 0.15
    weights = [np.vander(everywhere / 5 - 1, d + 1) @ np.linalg.pinv(np.vander(x / 5 - 1, d + 1)) for d in DEGREES]
    bias2 = np.array([np.mean((each @ wave(x) - wave(everywhere)) ** 2) for each in weights])
    spread = np.array([9 * (each**2).sum(axis=1).mean() for each in weights])
    seen = Sight.of_plot(plot)
    seen.expect_marks(DEGREES[1:5], np.log10(bias2[1:5]), LIGHT.accent, radius=5)
    seen.expect_marks(DEGREES, np.log10(spread), LIGHT.own, radius=5)
    seen.expect_marks(DEGREES, np.log10(bias2 + spread + 9), LIGHT.error, radius=5)
