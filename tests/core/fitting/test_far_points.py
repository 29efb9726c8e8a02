"""Beside a far point a fit is right, or there is none."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx

from core.analysis.analysis import Analysis
from core.fitting.fit import NoFit, fit_points
from core.fitting.model import Model
from core.fitting.terms import terms_of
from core.topics.overfitting.errors import FitsByDegree
from scripts.made_up import scene_of
from tests.oracle import exact_coefficients, exact_rss, exact_value


def ordinary(count, seed=0):
    """In 64ths, which keeps the oracle's fractions short."""
    rng = np.random.default_rng(seed)
    x = rng.integers(0, 640, count) / 64
    return x, np.round(64 * (1 + x / 2 + rng.normal(0, 1, count))) / 64


def with_far(count, far_x, far_y, seed=0):
    x, y = ordinary(count, seed)
    return np.append(x, far_x), np.append(y, far_y)


def assert_exact(x, y, degree, intercept=True):
    analysis = Analysis(scene_of(x, y, degree=degree, intercept=intercept))
    fit, exact = analysis.fit, exact_coefficients(x, y, degree, intercept)
    for terms in (analysis.terms(fit), terms_of(fit)):
        assert [term.estimate for term in terms] == approx(list(map(float, exact[not intercept :])), rel=1e-4, abs=0)
    rss = exact_rss(x, y, degree, intercept)
    assert fit.rss == approx(rss, rel=1e-5)
    curve = np.array([float(exact_value(exact, at)) for at in x[:10]])
    leeway = 1e-5 * np.abs(curve).max()
    assert fit.curve(x[:10]) == approx(curve, abs=leeway)
    assert fit.residuals(x[:10], y[:10]) == approx(y[:10] - curve, abs=leeway)


@pytest.mark.parametrize(
    ("count", "far_x", "far_y", "degree"),
    [
        (20, 1.7e9, 1e20, 2),
        (20, [1.7e9, 1.7e9], [1e20, 2e20], 2),
        (20, 1.7e18, 8.5e17, 1),
        (20, -3e10, 0.5, 4),
        (5_100, 1.7e9, 1e20, 2),
        (5_100, [2.0**60, 2.0**60], [2.0**59, 2.0**59], 1),
        (5_100, 5.0, 1e30, 3),
        (5_100, 1e9, 2.0, 3),
    ],
)
def test_ordinary_points_are_not_lost_beside_a_far_one(count, far_x, far_y, degree):
    assert_exact(*with_far(count, far_x, far_y), degree)


far_fits = {
    "seed": st.integers(0, 10_000),
    "x_power": st.sampled_from([0, 3, 6, 9, 11, 15]),
    "y_power": st.sampled_from([0, 6, 12, 20, 40, 99]),
    "degree": st.integers(1, 4),
    "intercept": st.booleans(),
}


def assert_exact_or_undefined(count, seed, x_power, y_power, degree, intercept):
    rng = np.random.default_rng(seed)
    far = rng.uniform(1, 2, (2, rng.integers(1, 3))) * [[10.0**x_power], [10.0**y_power]] * rng.choice([-1, 1], (2, 1))
    x, y = with_far(count, *far, seed)
    if isinstance(Analysis(scene_of(x, y, degree=degree, intercept=intercept)).fit, NoFit):
        assert x_power > 9
    else:
        assert_exact(x, y, degree, intercept)


@given(**far_fits)
def test_a_few_points_and_far_ones(seed, x_power, y_power, degree, intercept):
    assert_exact_or_undefined(20, seed, x_power, y_power, degree, intercept)


@settings(max_examples=5)
@example(seed=1, x_power=9, y_power=40, degree=3, intercept=True)
@given(**far_fits)
def test_condensed_points_and_far_ones(seed, x_power, y_power, degree, intercept):
    assert_exact_or_undefined(5_010, seed, x_power, y_power, degree, intercept)


def test_a_curve_that_hangs_on_last_digits_is_undefined():
    far = np.array([4.1e7, 5.3e7, 7.7e7])
    fit = fit_points(*with_far(20, far, 17.3 * far**3), Model(3))
    assert isinstance(fit, NoFit)
    assert fit.workable_degree == 2
    assert isinstance(fit_points(*with_far(20, 100 * far, 17.3 * (100 * far) ** 2), Model(2)), NoFit)


def test_points_on_a_curve_have_no_noise_whatever_their_sizes():
    x = np.append(np.arange(1, 20) / 10, 1.7e9)
    fit = fit_points(x, 0.3 * x**2, Model(2))
    assert (fit.rss, [term.estimate for term in terms_of(fit)]) == (0, [0, 0, approx(0.3)])
    assert not fit.residuals(x, 0.3 * x**2).any()
    assert fit_points(np.array([2020.1, 2020.2, 2020.3, 2020.4]), np.arange(4.0), Model(1)).rss == 0


def test_zeros_among_counts_take_the_quick_way():
    x, y = ordinary(100)
    assert fit_points(x, np.round(y) % 2, Model(10)).graded is None


def test_the_ladder_of_degrees_and_the_groups_see_the_ordinary_points_too():
    x, y = with_far(20, 1.7e9, 1e20)
    analysis = Analysis(scene_of(x, y, [0] * 10 + [1] * 10 + [2]))
    assert FitsByDegree(analysis.rows, True, 3).training_errors()[2] == approx(exact_rss(x, y, 2) / 21)
    near = Analysis(scene_of(x[:20], y[:20], [0] * 10 + [1] * 10))
    assert analysis.simpson.within_slope == approx(near.simpson.within_slope)
