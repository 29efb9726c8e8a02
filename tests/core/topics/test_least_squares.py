from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from core.analysis.analysis import Analysis
from core.document.view import View
from core.fitting.model import Model
from core.library import examples
from core.topics.least_squares.likelihood import Likelihood
from core.topics.least_squares.own_curve import own_curve
from core.topics.least_squares.surface import surface_of, surface_origin
from core.topics.least_squares.working import Working
from scripts.made_up import cloud, scene_of

VIEW = View(0, 10, -5, 15)
models = st.builds(lambda degree, intercept: Model(degree, intercept or not degree), st.integers(0, 5), st.booleans())


def guessed(seed, model, n=25):
    analysis = Analysis(replace(cloud(n, seed=seed), model=model))
    own = own_curve(analysis.scene, VIEW)
    return analysis, replace(own, y=np.random.default_rng(seed).normal(3, 2, model.terms))


@given(st.integers(0, 10_000), models, st.sampled_from([25, 6_000]))
def test_no_curve_of_ones_own_beats_the_least_rss(seed, model, n):
    analysis, own = guessed(seed, model, n)
    points, fit = analysis.points_in_fit, analysis.fit
    direct = np.sum((points.y - own.at(points.x)) ** 2)
    assert own.root_rss(analysis.rows) ** 2 == approx(direct)
    assert direct > fit.rss
    assert own.towards(fit, 1.0).root_rss(analysis.rows) == fit.root_rss


@given(st.integers(0, 10_000), models)
def test_the_surface_is_rss_and_its_derivatives_vanish_at_the_best_fit(seed, model):
    analysis, own = guessed(seed, model)
    surface = surface_of(own, analysis.rows, origin := surface_origin(model, analysis.rows))

    def rss(coefficients):
        return surface.moved(own, tuple(coefficients)).root_rss(analysis.rows) ** 2

    for step, slope in zip(np.eye(len(surface.powers)), surface.gradient, strict=True):
        assert slope == approx((rss(surface.own + step) - rss(surface.own - step)) / 2, rel=1e-6)
    assert rss(surface.best) == approx(surface.floor**2)
    if len(surface.powers) == 2:
        assert [rss(point) for point in surface.contour(3.0).T[::12]] == approx([surface.floor**2 + 9] * 5)
    assert set(surface_of(own.towards(analysis.fit, 1.0), analysis.rows, origin).gradient) == {0.0}


def test_with_years_as_x_the_surface_is_measured_amid_the_points():
    scene = replace(examples.census(), model=Model(1))
    rows = Analysis(scene).rows
    surface = surface_of(own_curve(scene, View(1780, 1980, 0, 220)), rows, surface_origin(scene.model, rows))
    assert 1860 <= surface.origin <= 1900
    assert abs(np.corrcoef(surface.contour(1.0))[0, 1]) < 0.5


def test_the_curve_keeps_its_shape_when_the_view_or_the_degree_changes():
    analysis, own = guessed(3, Model(1))
    scene, x = own.stored_in(analysis.scene), np.linspace(0, 10, 7)
    for other, view in ((scene, View(4, 5, -50, 50)), (replace(scene, model=Model(3)), VIEW)):
        again = own_curve(other, view)
        assert len(again.x) == other.model.terms
        assert again.at(x) == approx(own.at(x))
        assert view.left < again.x.min() < again.x.max() < view.right


def test_the_likelihood_peaks_at_the_maximum_likelihood_sigma():
    fit = Analysis(cloud(12)).fit
    best, sigmas = Likelihood(fit.n, 2, fit.root_rss), np.linspace(0.1, 3, 29_001)
    assert sigmas[best.log(sigmas).argmax()] == approx(fit.sigma_mle, abs=1e-4)
    assert (best.peak, best.sigma_hat, best.at(best.peak)) == approx((fit.sigma_mle, fit.sigma, fit.log_likelihood))
    assert (replace(best, root_rss=1.01 * fit.root_rss).log(sigmas) < best.log(sigmas)).all()


@pytest.mark.parametrize(
    "scene", [examples.five_points(), examples.census(), cloud(30), scene_of([-3, -1, -2], [1, 5, 2])]
)
def test_the_workings_numbers_give_the_fits_when_done_by_hand(scene):
    analysis = Analysis(scene)
    fit, x, y = analysis.line, analysis.points_in_fit.x, analysis.points_in_fit.y
    intercept, slope = (term.estimate for term in analysis.terms(fit))
    expected = {
        **{"mean_x": x.mean(), "mean_y": y.mean(), "sxx": len(x) * x.var(), "sxy": (x - x.mean()) @ (y - y.mean())},
        **dict.fromkeys(("slope", "slope_from_sums", "slope_from_moments"), slope),
        **{"intercept": intercept, "rss": fit.rss, "unbiased": fit.sigma2_unbiased, "mle": fit.sigma2_mle},
    }
    for key, line in Working(fit).lines.items():
        assert line.value == approx(expected[key]), key
        if line.above:
            by_hand = f"({line.above}) / ({line.below or 1})".replace("−", "-").replace("·", "*").replace("²", "**2")
            assert eval(by_hand) == approx(line.value, rel=1e-4), key
