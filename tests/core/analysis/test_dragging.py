"""Large scenes and drags are fitted from condensed rows, and must agree with a fit to every point."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from core.analysis.analysis import Analysis
from core.analysis.fitted import LARGE
from core.analysis.hold import Hold
from core.document.cells import CHUNK_ROWS
from core.editing import edits
from core.editing.groups import change_group, group_members
from core.fitting.fit import Fit, NoFit, fit_points
from core.fitting.influence import influence_of
from scripts.made_up import cloud, scene_of

SHAPES = {
    "even": lambda rng, n: rng.uniform(0, 10, n),
    "skewed": lambda rng, n: rng.lognormal(0, 1.5, n),
    "few values": lambda rng, n: rng.integers(0, 7, n).astype(float),
    "two clusters": lambda rng, n: rng.normal(0, 1, n) + 1e4 * rng.integers(0, 2, n),
    "timestamps": lambda rng, n: 1.7e12 + np.arange(n),
}


def assert_agrees(analysis, scene):
    points = Analysis(scene).points_in_fit
    parts = [np.ones(len(points), bool), *(points.group == index for index in range(len(scene.groups)))]
    for fast, mine in zip((analysis.fit, *analysis.group_fits), parts, strict=True):
        x, y = points.x[mine], points.y[mine]
        full = fit_points(x, y, scene.model)
        assert type(fast) is type(full)
        if isinstance(full, Fit):
            some = np.append(x[:50], full.reach)
            assert (fast.n, fast.reach) == (full.n, approx(full.reach))
            assert fast.curve(some) == approx(full.curve(some), rel=1e-8, abs=1e-7)
            assert fast.rss == approx(full.rss, rel=1e-9)
            assert fast.leverage(some) == approx(full.leverage(some), rel=1e-7)


@given(
    st.integers(0, 10_000),
    st.sampled_from([12, LARGE + 1, CHUNK_ROWS + 500]),
    st.sampled_from(list(SHAPES)),
    st.sampled_from([0, 1, 3, 6, 12]),
    st.sampled_from([0.5, 1e3, -1e7]),
    st.booleans(),
)
def test_a_held_point_gives_the_full_fit_however_far_it_goes(seed, n, shape, degree, distance, intercept):
    rng = np.random.default_rng(seed)
    x = SHAPES[shape](rng, n)
    scene = scene_of(x, rng.normal(3, 1, n), rng.integers(0, 2, n), ["a", "b"], degree, intercept or not degree)
    row = rng.integers(n, size=1)
    hold = Hold(scene, Analysis(scene), row)
    moving = hold.move(distance, 2.0, (x[row[0]] + distance, 5.0))
    assert_agrees(moving, hold.scene)
    assert_agrees(Analysis(hold.scene), hold.scene)


@pytest.mark.parametrize("n", [9, 2 * CHUNK_ROWS])
def test_the_held_point_can_be_the_one_that_makes_the_fit_possible(n):
    scene = scene_of(np.arange(n) % 3, np.arange(n) % 5, degree=3)
    hold = Hold(scene, Analysis(scene), np.array([4]))
    moving = hold.move(0.5, 0.0, (1.5, 7.0))
    assert_agrees(moving, hold.scene)
    assert moving.fit.at(1.5) == approx(7.0)
    assert influence_of(moving.fit, np.array([1.5]), np.array([7.0])).leverage[0] == 1
    assert isinstance(hold.move(1.0, 0.0, (2.0, 7.0)).fit, NoFit)


@pytest.mark.parametrize("n", [60, 40_000])
@pytest.mark.parametrize("whole_group", [True, False])
def test_many_held_points_give_the_full_fit(n, whole_group):
    scene = edits.change_points(cloud(n, 3, degree=3), np.arange(0, n, 7), included=False)
    scene = change_group(scene, 2, included=False)
    hold = Hold(scene, Analysis(scene), group_members(scene, 1) if whole_group else np.arange(0, n, 2))
    moving = hold.move(4.25, -30.0)
    assert_agrees(moving, hold.scene)
    assert moving.simpson.within_slope == approx(Analysis(hold.scene).simpson.within_slope, rel=1e-10)


def test_condensed_rows_are_few_and_keep_an_exact_fit_exact():
    x = np.random.default_rng(1).uniform(0, 10, 50_000)
    analysis = Analysis(scene_of(x, 0.3 * x + 1, degree=2))
    assert len(analysis.rows.x) < 20
    assert [term.estimate for term in analysis.terms(analysis.fit)] == approx([1, 0.3, 0], rel=1e-13, abs=0)
    assert analysis.fit.rss == 0


def test_a_large_scene_keeps_small_noise_on_whole_number_timestamps():
    x = 1.7e12 + np.arange(LARGE + 1)
    y = (x - x[0]) + np.random.default_rng(0).normal(0, 3e-4, len(x))
    assert Analysis(scene_of(x, y)).fit.sigma == approx(3e-4, rel=0.05)


@pytest.mark.parametrize(("far", "degree"), [(1e12, 1), (3e3, 6)])
def test_a_large_scene_refits_without_a_far_point(far, degree):
    rng = np.random.default_rng(0)
    x, y = np.append(rng.lognormal(0, 1, LARGE), far), rng.normal(0, 1, LARGE + 1)
    scene = scene_of(x, y, degree=degree)
    expected = y[-1] - fit_points(x[:-1], y[:-1], scene.model).at(far)
    assert influence_of(Analysis(scene).fit, x, y).left_out_error[-1] == approx(expected, rel=1e-7)
