import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from core.analysis.analysis import Analysis
from core.base.numbers import show, show_interval
from core.exports.point_entries import point_entries
from core.fitting.equation import equation_of
from core.fitting.fit import NoFit, fit_points
from core.fitting.influence import influence_of, normal_scores
from core.fitting.model import Model
from core.fitting.terms import terms_of
from core.library.examples import stopping_distances
from core.tables.parsing.typed import typed_value
from scripts.made_up import scene_of
from tests.oracle import exact_coefficients, exact_rss, exact_value
from tests.reports import json_report
from tests.scenes import AWKWARD

seeds = st.integers(0, 10_000)


def reported(x, y, **model):
    return json_report(Analysis(scene_of(x, y, **model)))["fit"]


def test_stopping_distances_agree_with_r():
    """The figures are those of lm(dist ~ speed, cars) in R 4.2."""
    analysis = Analysis(stopping_distances())
    report = json_report(analysis)
    expected = {
        "coefficients": [-17.579095, 3.932409],
        "standard_errors": [6.7584402, 0.4155128],
        "t_values": [-2.601058, 9.463990],
        "p_values": [1.231882e-02, 1.489836e-12],
        "ci_low": [-31.167850, 3.096964],
        "ci_high": [-3.990340, 4.767853],
        "rss": 11353.52,
        "sigma2_unbiased": 236.5317,
        "r_squared": 0.6510794,
        "adjusted_r_squared": 0.6438102,
        "f_statistic": 89.56711,
        "log_likelihood": -206.5784,
        "aic": 419.1569,
        "bic": 424.8929,
        "loocv_mse": 246.4054,
    }
    for key, value in expected.items():
        assert report["fit"][key] == approx(value, rel=1e-6, abs=0), key
    first = next(point_entries(analysis))[0]
    assert [first[key] for key in ("leverage", "standardized_residual", "cooks_distance")] == approx(
        [0.1148613, 0.2660415, 0.004592312], rel=1e-6
    )
    assert [*first["confidence_band"], *first["prediction_band"]] == approx(
        [-12.329543, 8.630624, -34.499842, 30.800923], rel=1e-6
    )


@given(seeds, st.integers(1, 8), st.booleans(), st.sampled_from([0, 7, 2000]))
def test_coefficients_at_rest_are_exact_to_the_last_digits(seed, degree, intercept, offset):
    rng = np.random.default_rng(seed)
    x, y = offset + rng.uniform(0, 20, 25), rng.normal(0, 10, 25)
    exact = list(map(float, exact_coefficients(x, y, degree, intercept)))
    fit = reported(x, y, degree=degree, intercept=intercept)
    assert fit["coefficients"] == approx(exact, rel=2e-15, abs=0)
    assert fit["rss"] == approx(exact_rss(x, y, degree, intercept), rel=1e-11)


def test_refinement_recovers_what_large_residuals_cost():
    x = np.arange(21.0)
    y = np.polyval(np.ones(6), x) + 1e7 * np.append(np.poly(np.ones(6)), np.zeros(14))
    assert reported(x, y, degree=5)["coefficients"] == [1.0] * 6


@given(seeds, st.integers(0, 12), st.integers(-300, 300), st.integers(-300, 300))
def test_order_and_scale_change_nothing(seed, degree, x_power, y_power):
    rng = np.random.default_rng(seed)
    x, y, order = rng.uniform(-3, 9, 30), rng.normal(0, 1, 30), rng.permutation(30)
    plain = fit_points(x, y, Model(degree))
    scaled = fit_points(np.ldexp(x[order], x_power), np.ldexp(y[order], y_power), Model(degree))
    assert np.ldexp(scaled.curve(np.ldexp(x, x_power)), -y_power) == approx(plain.curve(x), abs=1e-10)
    assert scaled.r_squared == approx(plain.r_squared, abs=1e-12)
    assert np.vander(x / 9, degree + 1).T @ plain.residuals(x, y) == approx(0, abs=1e-10)


@pytest.mark.parametrize(("degree", "far"), [(3, 1e9), (10, 1e3), (20, 50.0), (20, 1e6)])
def test_the_drawn_curve_meets_the_exact_fit_beside_a_far_point(degree, far):
    x, y = np.append(np.arange(39) / 32, far), np.resize([3.0, 1, 4, 1, 5, 9, 2], 40)
    exact = exact_coefficients(x, y, degree)
    at = np.append(x, x[:-2] + 1 / 64)
    assert fit_points(x, y, Model(degree)).curve(np.tile(at, 3))[: len(at)] == approx(
        [float(exact_value(exact, a)) for a in at], abs=1e-8
    )


@pytest.mark.parametrize(
    ("x", "y", "model", "expected"),
    [
        ([0, 1, 2, 3], [1, 3, 2, 6], {}, {"coefficients": [0.9, 1.4], "sigma2_unbiased": 2.1, "sigma2_mle": 1.05}),
        ([1, 2, 4], [0.1] * 3, {}, {"coefficients": [0.1, 0], "r_squared": None, "r": None, "rss": 0}),
        (
            [1, 3],
            [2, 8],
            {},
            {"coefficients": [-1, 3], "sigma2_unbiased": None, "standard_errors": None, "sigma2_mle": 0},
        ),
        ([4], [7], {"degree": 0}, {"coefficients": [7], "sigma2_unbiased": None, "loocv_mse": None}),
        (
            [1, 1, 2, 2, 3, 3],
            [1, 2, 4, 5, 3, 4],
            {"degree": 2},
            {"coefficients": [-5.5, 9, -2], "sigma2_unbiased": 0.5},
        ),
        (
            [1, 2, 3],
            [0.3, 0.6, 0.9],
            {},
            {"coefficients": [0, 0.3], "standard_errors": [0, 0], "p_values": None, "aic": None},
        ),
        ([2020.1, 2020.2, 2020.3, 2020.4], [1, 2, 3, 4], {}, {"rss": 0, "t_values": None}),
        (
            [1, 2, 3, 4],
            [1e-20, 3e-20, 2e-20, 6e-20],
            {},
            {"coefficients": [-5e-21, 1.4e-20], "sigma2_unbiased": 2.1e-40},
        ),
        ([0, 1, 2, 3], 1e9 + np.array([1, 3, 2, 6]), {}, {"sigma2_unbiased": 2.1}),
        ([-0.3, -0.1, 0.1, 0.3], [0.7, 0.2, 0.2, 0.7], {}, {"coefficients": [0.45, 0], "r_squared": 0}),
        ([1, 2, 3, 4], [0] * 4, {"degree": 2}, {"coefficients": [0, 0, 0]}),
        ([0, 1, 2, 3], [1, 3, 2, 6], {"intercept": False}, {"coefficients": [0, 25 / 14], "r_squared": 25 / 28}),
        ([1, 2, 3], [5] * 3, {"intercept": False}, {"coefficients": [0, 15 / 7], "r_squared": 6 / 7}),
        ([0, 0, 0, 5], [0, 1, 2, 9], {}, {"loocv_mse": None}),
        ([1, 2, 3, 4], [1e-200, 3e-200, 2e-200, 6e-200], {}, {"rss": None, "r_squared": 0.7}),
    ],
)
def test_edge_cases_have_the_right_value_or_a_reason(x, y, model, expected):
    fit = reported(x, y, **model)
    for key, value in expected.items():
        if value is None:
            assert fit[key] is None
            assert fit["undefined"][key]
        else:
            assert fit[key] == approx(value, rel=1e-12, abs=0), key


@pytest.mark.parametrize(
    ("x", "model", "words", "workable"),
    [
        ([], Model(1), "needs 2 points", None),
        ([0.1] * 3, Model(1), "1 x value", 0),
        ([1, 1, 2, 2, 3, 3], Model(3), "needs 4 points", 2),
        ([0, 0, 5], Model(2, False), "non-zero x", 1),
        ([0], Model(1, False), "non-zero x", None),
        ([1e-30, 2e-30, 1, 2, 3], Model(4), "too close", 3),
        ([0, 1, 2, 3, 1e16], Model(2), "too close", 1),
    ],
)
def test_no_fit_says_what_is_needed_and_what_would_work(x, model, words, workable):
    fit = fit_points(np.array(x, float), np.arange(len(x), dtype=float), model)
    assert isinstance(fit, NoFit)
    assert words in fit.reason
    assert fit.workable_degree == workable


@pytest.mark.parametrize("name", AWKWARD)
def test_a_report_is_strict_json_with_a_reason_for_every_null(name):
    analysis = Analysis(AWKWARD[name])
    report, blocks = json.loads(json.dumps([json_report(analysis), list(point_entries(analysis))], allow_nan=False))
    assert all(None not in point.values() or point["undefined"] for block in blocks for point in block)
    if report["fit"] is None:
        assert report["no_fit"]
    else:
        assert {key for key, value in report["fit"].items() if value is None} <= report["fit"]["undefined"].keys()


@pytest.mark.parametrize("far", [12.0, 1e3, 1e7])
def test_leaving_one_out_is_right_as_leverage_nears_one(far):
    x, y = np.append(np.arange(8.0), far), np.array([3.0, 1, 4, 1, 5, 9, 2, 6, 5])
    found = influence_of(fit_points(x, y, Model(2)), x, y)
    refits = (exact_coefficients(np.delete(x, row), np.delete(y, row), 2) for row in range(9))
    expected = [float(b - exact_value(refit, a)) for a, b, refit in zip(x, y, refits, strict=True)]
    assert found.left_out_error == approx(expected, rel=1e-8)


def test_normal_scores_are_those_of_r():
    assert normal_scores(4)[0] == approx(-1.0491314)
    assert normal_scores(20)[0] == approx(-1.959964)


def evaluate(text, x):
    plain = text.removeprefix("ŷ = ").replace("−", "-").replace("×10", "e")
    raised = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
    plain = re.sub(r"(?<=[x)])[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: f"**{power[0]}", plain).translate(raised)
    return eval(re.sub(r"(?<=\d) (?=[x(])", "*", plain), {"x": x})


@given(
    seeds, st.integers(0, 14), st.sampled_from([0, -50, 1990, 1.7e9, 1.7e15]), st.sampled_from([0, 1e6]), st.booleans()
)
def test_the_printed_equation_reproduces_the_curve(seed, degree, offset, level, intercept):
    x = offset + np.arange(1.0, 31)
    y = level + np.random.default_rng(seed).normal(0, 1, 30)
    fit = fit_points(x, y, Model(degree, intercept or not degree))
    between = np.linspace(x[0], x[-1], 300)
    curve = fit.curve(between)
    assert evaluate(str(equation_of(fit)), between) == approx(
        curve, abs=2e-3 * max(np.ptp(y), np.ptp(curve), np.abs(curve - y.mean()).max()), rel=0
    )


def test_centred_coefficients_are_the_same_curve():
    x, y = np.arange(2015.0, 2025), np.array([3.0, 1, 4, 1, 5, 9, 2, 6, 5, 3])
    fit = reported(x, y, degree=9)
    assert np.polyval(fit["centred_coefficients"][::-1], x - fit["centre"]) == approx(y, abs=1e-9)
    assert terms_of(fit_points(x, y, Model(9)))[9].estimate == approx(fit["centred_coefficients"][9])


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2.5, "2.5"),
        (2.50001, "2.500"),
        (-0.08502, "−0.08502"),
        (12345.6, "12346"),
        (9.99996, "10.00"),
        (1.5e-20, "1.5×10⁻²⁰"),
        (-0.0, "0"),
    ],
)
def test_numbers_read_well_and_can_be_typed_back(value, text):
    assert show(value) == text
    assert typed_value(text) == approx(value, rel=1e-3, abs=0)


def test_an_interval_shows_the_digits_that_differ():
    assert show_interval((1000.01, 1000.02)) == "1000.01 to 1000.02"
