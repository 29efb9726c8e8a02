from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from core.analysis.analysis import Analysis
from core.base.limits import RefusedError
from core.document.noise import NOISES
from core.document.scene import Scene
from core.document.truth import Truth
from core.editing import columns
from core.fitting.batch import Resamples
from core.fitting.fit import fit_points
from core.fitting.model import LINE, Model
from core.fitting.terms import terms_of
from core.library import examples
from core.topics.sampling.population import moments_of, population, target_of
from core.topics.sampling.settings import drawn_from, truth_of, with_fit_as_truth
from core.topics.sampling.slices import slice_at, slice_means
from core.topics.sampling.summary import coefficient_estimates, coverage_of, variance_estimates

SINE = Truth("sine", (10.0, 5.0, 10.0))


def pile(truth, model=LINE, repeats=20_000):
    return Resamples.none(truth, model).extended(repeats)


def is_unbiased(estimates, target):
    return abs(estimates.mean - target) < 3.5 * estimates.deviation / len(estimates.values) ** 0.5


@pytest.mark.parametrize("noise", NOISES)
def test_every_noise_has_mean_zero_and_variance_sigma_squared_and_its_density(noise):
    truth = Truth(sigma=2.0, noise=noise, n=400_000)
    x, y = truth.sample()
    errors, z = y - truth.mean(x), np.linspace(-40, 40, 400_001)
    assert (errors.mean(), errors.var()) == approx((0, 4), abs=0.05)
    assert [np.trapezoid(NOISES[noise].density(z) * z**power, z) for power in range(3)] == approx([1, 0, 1], abs=2e-3)


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize("redraw_x", [False, True])
def test_the_slope_is_unbiased_under_every_noise(noise, redraw_x):
    assert is_unbiased(coefficient_estimates(pile(Truth(noise=noise, redraw_x=redraw_x)), 1), 2.0)


def test_at_five_points_one_estimate_settles_on_sigma_squared_and_the_other_on_three_fifths_of_it():
    drawn = pile(Truth(sigma=2.0, n=5))
    assert is_unbiased(variance_estimates(drawn, unbiased=True), 4.0)
    assert is_unbiased(variance_estimates(drawn, unbiased=False), 2.4)


def test_histograms_follow_their_theory_only_where_it_holds():
    drawn = pile(Truth(n=6))
    for estimates in (
        coefficient_estimates(drawn, 1),
        variance_estimates(drawn, True),
        variance_estimates(drawn, False),
    ):
        histogram = estimates.histogram(*np.quantile(estimates.values, [0.05, 0.9]))
        middles = (histogram.edges[1:] + histogram.edges[:-1]) / 2
        assert histogram.density == approx(estimates.theory(middles), rel=0.3)
    assert coefficient_estimates(pile(Truth(noise="skewed"), repeats=9), 1).theory is None
    assert variance_estimates(pile(SINE, repeats=9), True).theory is None


def test_intervals_cover_95_percent_under_gaussian_noise_and_less_under_the_fan():
    gaussian = coverage_of(pile(Truth()), 1, 0.95)
    assert abs(gaussian.share - 0.95) < gaussian.chance
    assert coverage_of(pile(Truth(noise="fan")), 1, 0.95).share < 0.9


@pytest.mark.parametrize("model", [LINE, Model(0), Model(4), Model(2, intercept=False)])
@pytest.mark.parametrize("redraw_x", [False, True])
def test_a_batch_fits_each_sample_as_the_single_fit_does_in_any_number_of_steps(model, redraw_x):
    truth = replace(SINE, n=900, low=3.0, high=8.0, redraw_x=redraw_x)
    drawn = pile(truth, model, 7).extended(30).extended(50)
    assert len(drawn) == 50
    for number in (0, 7, 49):
        fit = fit_points(*truth.sample(number), model)
        assert drawn.root_rss[number] == approx(fit.root_rss)
        for term in terms_of(fit):
            assert [ends[number] for ends in drawn.intervals(term.power, 0.8)] == approx(term.interval(0.8))


def test_samples_that_allow_no_fit_are_counted():
    assert pile(Truth(n=2), Model(2), 40).without_fit == 40
    with pytest.raises(RefusedError, match="100,000"):
        pile(Truth(), repeats=100_001)


def test_sigma_rescales_the_same_draws():
    (x, wide), (_, narrow) = Truth(sigma=4.0).sample(3), Truth(sigma=1.0).sample(3)
    assert wide - Truth().mean(x) == approx(4 * (narrow - Truth().mean(x)))


def test_a_family_that_cannot_hold_the_truth_aims_at_its_best_approximation():
    assert target_of(Truth(), Model(3)).holds_truth
    assert not target_of(Truth(), Model(1, intercept=False)).holds_truth
    assert is_unbiased(coefficient_estimates(pile(SINE), 1), target_of(SINE, LINE).coefficients[1])
    assert target_of(replace(SINE, redraw_x=True), LINE).coefficients[1] == approx(-3 / np.pi)


def test_population_moments_are_exact_even_across_a_step():
    found = moments_of(population(Truth("step", (0.0, 1.0, 3.3))))
    covariance = (100 - 3.3**2) / 20 - 5 * 0.67
    assert (found.mean_x, found.mean_y, found.variance, found.covariance) == approx(
        (5, 0.67, 100 / 12, covariance), rel=1e-12
    )


def test_the_fit_can_become_the_truth_and_an_axis_edit_forgets_it():
    scene = examples.census()
    fit, years = Analysis(scene).fit, np.linspace(1790, 1970, 9)
    truth = truth_of(with_fit_as_truth(scene, fit))
    assert truth.mean(years) == approx(fit.curve(years), abs=0.3)
    assert (truth.n, truth.sigma) == (19, 2.78)
    assert truth_of(columns.swapped(drawn_from(Scene(), Truth()))) is None


def test_slices_average_the_points_in_them():
    x, y = np.array([0.0, 1, 2, 8, 9, 10]), np.array([1.0, 2, 6, 4, 4, 7])
    assert (slice_at(x, y, 1.0, 2.5).mean, slice_at(x, y, 5.0, 2.5).mean) == (3, None)
    assert np.array(slice_means(x, y, 2.5)).tolist() == [[1, 9], [3, 5]]
