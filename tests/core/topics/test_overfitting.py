from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from core.base.undefined import Undefined
from core.document.truth import Truth
from core.fitting.batch import Resamples
from core.fitting.fit import fit_points
from core.fitting.model import Model
from core.topics.overfitting.errors import decompose, errors_of, interpolating_degree


def errors(x, y, intercept=True, truth=None):
    return errors_of(np.arange(len(x)), x, y, Model(2, intercept), truth, 0, lambda _: None)


def mean_square(fit, x, y):
    return np.mean((y - fit.curve(x)) ** 2)


@given(st.integers(0, 10_000), st.integers(4, 12), st.booleans(), st.sampled_from([5.0, 1e4]))
def test_every_error_equals_brute_force_and_training_error_never_rises(seed, n, intercept, last):
    rng = np.random.default_rng(seed)
    x, y = np.append(rng.uniform(1, 9, n - 1), last), rng.normal(0, 1, n)
    found = errors(x, y, intercept)
    assert all(first >= second for first, second in pairwise(found.training.values()))
    out = found.split.held_out(np.arange(n))
    assert out.sum() == round(n / 4)
    for degree in list(found.training)[:7]:
        model = Model(degree, intercept)
        assert found.training[degree] == approx(fit_points(x, y, model).sigma2_mle, rel=1e-7)
        if model.terms == n:
            assert isinstance(found.left_out[degree], Undefined)
        else:
            refits = [
                mean_square(fit_points(np.delete(x, i), np.delete(y, i), model), x[i : i + 1], y[i]) for i in range(n)
            ]
            assert found.left_out[degree] == approx(np.mean(refits), rel=1e-6)
        if model.terms <= (~out).sum():
            assert found.unseen[degree] == approx(
                mean_square(fit_points(x[~out], y[~out], model), x[out], y[out]), rel=1e-6
            )


def test_a_large_scene_uses_every_point():
    x, y = Truth(n=40_000, redraw_x=True).sample()
    found, fit = errors(x, y), fit_points(x, y, Model(4))
    assert found.training[4] == approx(fit.sigma2_mle, rel=1e-10)
    assert found.left_out[4] == approx(np.mean((fit.residuals(x, y) / (1 - fit.leverage(x))) ** 2), rel=1e-10)


@pytest.mark.parametrize("noise", ["gaussian", "fan"])
@pytest.mark.parametrize("degree", [1, 3, 8])
def test_bias_variance_and_noise_add_up_to_the_unseen_error(noise, degree):
    truth = Truth("sine", (0.0, 3.0, 8.0), n=12, noise=noise)
    parts = decompose(truth, Model(degree), lambda _: None)
    x, y = truth.fresh(60_000, 0)
    curves = (
        Resamples.none(truth, Model(degree)).extended(20_000).curves(grid := np.linspace(0.025, 9.975, 200), 20_000)
    )
    mean_curve = fit_points(grid, curves.mean(axis=0), Model(degree))
    assert parts.variance[degree] == approx(curves.var(axis=0).mean(), rel=0.03)
    assert parts.total[degree] == approx(mean_square(mean_curve, x, y) + curves.var(axis=0).mean(), rel=0.03)
    assert parts.total[degree] == approx(parts.bias2[degree] + parts.variance[degree] + parts.noise)


def test_the_best_degree_of_a_noiseless_line_is_one():
    truth = replace(Truth(), sigma=0.0)
    assert errors(*truth.sample(), truth=truth).best == (1, 0.0)


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        ([1, 2, 3], [1, 5, 2], 2),
        ([1, 1, 3], [4, 4, 2], 1),
        ([1, 1, 3], [1, 5, 2], "same x"),
        (range(40), range(40), "degree 39"),
        ([], [], "no points"),
    ],
)
def test_the_interpolating_degree_or_why_there_is_none(x, y, expected):
    found = interpolating_degree(np.array(x, float), np.array(y, float), intercept=True)
    assert found == expected if isinstance(expected, int) else expected in found.reason
