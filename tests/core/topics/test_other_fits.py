"""The other fits against their definitions, worked out here by other means."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from core.analysis.analysis import Analysis
from core.base.limits import RefusedError
from core.base.progress import CancelledError, no_progress
from core.base.undefined import Undefined
from core.document.cells import Cells
from core.document.column import Column
from core.document.conceal import with_hidden
from core.document.scales import Scale
from core.editing.columns import set_scale, swapped
from core.editing.edits import with_data
from core.library.examples import five_points, wiggles
from core.results.results import Results
from core.topics.other_fits import absolute, nearby
from core.topics.other_fits.chosen import ESTIMATORS
from core.topics.other_fits.lines import NO_DIRECTION, VERTICAL
from core.topics.other_fits.losses import feet_on, losses_of
from core.topics.other_fits.ridge import with_penalty
from core.topics.other_fits.uncertainty import with_uncertainty, with_uncertainty_column
from core.topics.overfitting.penalty import PENALTIES, study_of
from scripts.made_up import cloud, scene_of
from tests.scenes import AWKWARD

seeds = pytest.mark.parametrize("seed", range(6))


def drawn(seed, n=11):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-3, 9, n)
    return x, rng.normal() * x + 20 + 2 * rng.standard_t(3, n), rng


def fitted(key, scene):
    analysis = Analysis(scene)
    return Results(analysis).current(ESTIMATORS[key].job(analysis))


def with_bars(scene, lengths):
    for index, length in enumerate(lengths):
        scene = with_uncertainty(scene, np.array([index]), length) if length else scene
    return scene


@seeds
def test_no_line_beats_an_estimator_under_its_own_loss(seed):
    x, y, rng = drawn(seed)
    scene = scene_of(x, y)
    lines = Analysis(scene).fit, fitted("absolute", scene).fit, fitted("perpendicular", scene).fit
    least = np.diagonal([losses_of(line, x, y) for line in lines])
    own = np.array([np.polyfit(x, line.curve(x), 1) for line in lines])
    through_two = [np.polyfit(x[list(pair)], y[list(pair)], 1) for pair in combinations(range(len(x)), 2)]
    slope, intercept = np.vstack([own, through_two, *(own + rng.normal(0, 1e-3, (40, 3, 2)))]).T
    misses = y - intercept[:, None] - slope[:, None] * x
    rivals = (misses**2).sum(1), np.abs(misses).sum(1), (misses**2).sum(1) / (1 + slope**2)
    assert least == pytest.approx(np.min(rivals, axis=1), rel=1e-10)


@pytest.mark.parametrize(("degree", "intercept"), [(2, True), (3, True), (1, False), (2, False)])
def test_the_absolute_curve_is_the_best_of_those_through_as_many_points_as_it_has_terms(degree, intercept):
    x, y, _ = drawn(degree)
    powers = x[:, None] ** np.arange(not intercept, degree + 1)
    some = map(list, combinations(range(len(x)), powers.shape[1]))
    least = min(np.abs(y - powers @ np.linalg.solve(powers[rows], y[rows])).sum() for rows in some)
    assert fitted("absolute", scene_of(x, y, degree=degree, intercept=intercept)).value("loss") == pytest.approx(least)


@pytest.mark.parametrize("far", [1e3, 1e9, 1e14, 1e60])
def test_the_absolute_line_stays_however_far_an_outlier_goes(far):
    x, y, _ = drawn(1)
    near, moved = (fitted("absolute", scene_of(x, np.append(y[:-1], height))) for height in (200, far))
    assert moved.coefficients == pytest.approx(near.coefficients, rel=1e-9)


def test_at_degree_0_the_absolute_fit_is_the_median():
    assert fitted("absolute", scene_of([1, 2, 3, 4], [1, 2, 4, 90], degree=0)).coefficients == [3]


def test_a_fit_that_cannot_use_every_point_is_refused_with_its_limit(monkeypatch):
    monkeypatch.setattr(absolute, "MOST_CELLS", 40)
    monkeypatch.setattr(nearby, "MOST_LEFT_OUT", 20)
    assert "at most 20 points" in fitted("absolute", cloud(21)).reason
    assert "at most 20 points" in fitted("nearby", cloud(21)).value("loocv_mse").reason
    assert fitted("absolute", cloud(20)).value("loss") > 0 < fitted("nearby", cloud(20)).value("loocv_mse")


@pytest.mark.parametrize("scene", [*(scene_of(*drawn(seed)[:2]) for seed in range(6)), cloud(6_000)])
def test_the_two_regression_slopes_multiply_to_r_squared_with_the_sd_line_between(scene):
    x, y = scene.points.all.x, scene.points.all.y
    slope, r = np.polyfit(x, y, 1)[0], np.corrcoef(x, y)[0, 1]
    x_on_y, sd_line = fitted("x-on-y", scene), fitted("sd-line", scene)
    assert slope / x_on_y.coefficients[1] == pytest.approx(r * r)
    assert abs(r) * sd_line.coefficients[1] == pytest.approx(slope)
    assert [x_on_y.at(x.mean()), sd_line.at(x.mean())] == pytest.approx([y.mean()] * 2)


def test_uncorrelated_points_have_a_line_only_where_it_is_level():
    def cross(height):
        return scene_of([1, -1, 0, 0], [0, 0, height, -height])

    assert [fitted(key, cross(1)) for key in ("perpendicular", "x-on-y", "sd-line")] == [
        *(NO_DIRECTION, VERTICAL, NO_DIRECTION)
    ]
    assert fitted("perpendicular", cross(2)) is VERTICAL
    assert fitted("perpendicular", cross(0.5)).coefficients == [0, 0]


def test_each_foot_is_on_the_line_at_a_right_angle():
    x, y, _ = drawn(0)
    line = fitted("perpendicular", scene_of(x, y))
    across, up = feet_on(line.fit, x, y)
    assert line.curve(across) == pytest.approx(up)
    assert (across - x) + line.coefficients[1] * (up - y) == pytest.approx(0 * x, abs=1e-12)


@seeds
def test_equal_uncertainties_and_a_zero_penalty_give_least_squares(seed):
    x, y, _ = drawn(seed)
    scene, expected = scene_of(x, y, degree=seed % 4), np.polyfit(x, y, seed % 4)[::-1]
    assert fitted("weighted", with_uncertainty(scene, np.arange(len(x)), 0.3)).coefficients == pytest.approx(expected)
    for penalty in (0, 1e-13):
        assert fitted("ridge", with_penalty(scene, penalty)).coefficients == pytest.approx(expected)


@pytest.mark.parametrize("on_logs", [False, True])
@pytest.mark.parametrize("degree", [0, 1, 2])
def test_the_weighted_fit_has_both_standard_errors_and_counts_rows_with_no_uncertainty(degree, on_logs):
    x, y, rng = drawn(degree)
    y, u = np.abs(y), np.append([0, 0], rng.uniform(0.1, 3, len(x) - 2))
    scene = with_bars(scene_of(x, y, degree=degree), u)
    found = fitted("weighted", set_scale(scene, "y", Scale("ln")) if on_logs else scene)
    x, y, u = (each[2:] for each in (x, *((np.log(y), u / y) if on_logs else (y, u))))
    best, known = np.polyfit(x, y, degree, w=1 / u, cov="unscaled")
    chi2, df = (((y - np.polyval(best, x)) / u) ** 2).sum(), len(x) - degree - 1
    assert found.coefficients == pytest.approx(best[::-1])
    assert found.numbers["standard_errors_known"] == pytest.approx(np.sqrt(known.diagonal())[::-1])
    assert found.numbers["standard_errors"] == pytest.approx(np.sqrt(known.diagonal() * chi2 / df)[::-1])
    assert [found.value("chi2"), found.value("p")] == pytest.approx([chi2, stats.chi2.sf(chi2, df)])
    assert found.value("without_uncertainty") == 2
    assert "2 points" in found.note
    assert ("first order" in found.note) == on_logs


def with_many_bars(degree, spread):
    rng = np.random.default_rng(degree)
    x, u = rng.uniform(-1, 1, 40_000), 10 ** rng.uniform(-spread, spread, 40_000)
    u[0] = 10.0**spread
    y = 2 + x + u * rng.standard_normal(len(x))
    scene = scene_of(x, y, degree=degree)
    table = scene.data.table.with_column(2, Column("u", Cells.of(u)))
    return with_uncertainty_column(with_data(scene, table=table), 2), x, y, u


@pytest.mark.parametrize(("degree", "spread"), [(0, 4.4), (1, 0.5), (4, 0.5), (4, 3)])
def test_a_weighted_fit_of_many_points_is_the_same_from_few_rows(degree, spread):
    scene, x, y, u = with_many_bars(degree, spread)
    found = fitted("weighted", scene)
    best, known = np.polyfit(x, y, degree, w=1 / u, cov="unscaled")
    assert found.coefficients == pytest.approx(best[::-1], abs=1e-11)
    assert found.numbers["standard_errors_known"] == pytest.approx(np.sqrt(known.diagonal())[::-1], rel=1e-10)
    assert found.value("chi2") == pytest.approx((((y - np.polyval(best, x)) / u) ** 2).sum(), rel=1e-10)
    assert (found.value("n"), found.value("residual_df")) == (len(x), len(x) - degree - 1)
    assert len(found.fit.rows.x) < len(x) / 20


def test_a_weighted_fit_of_many_points_can_be_cancelled_on_the_way():
    def cancel_halfway(done):
        if done > 0.5:
            raise CancelledError

    with pytest.raises(CancelledError):
        ESTIMATORS["weighted"].job(Analysis(with_many_bars(2, 1)[0])).compute(cancel_halfway)


def test_a_point_with_a_huge_uncertainty_costs_a_weighted_mean_no_digits():
    found = fitted("weighted", with_bars(scene_of([0, 1, 2], [1e9, 0.1, 0.3], degree=0), [1e9, 1, 1]))
    assert found.coefficients == pytest.approx([0.2 + 0.5e-9], rel=1e-14)


def test_two_points_have_errors_from_their_bars_but_none_from_scatter():
    found = fitted("weighted", with_bars(scene_of([0, 1], [5, 7]), [3, 4]))
    assert found.numbers["standard_errors_known"] == pytest.approx([3, 5])
    assert all(isinstance(each, Undefined) for each in (*found.numbers["standard_errors"], found.value("p")))


def test_typed_uncertainties_are_positive_move_no_point_and_belong_to_their_y():
    with pytest.raises(RefusedError, match="greater than 0"):
        with_uncertainty(five_points(), np.arange(5), -1.0)
    scene = with_uncertainty(five_points(), np.arange(5), 0.5)
    assert not scene.data.changes
    assert isinstance(fitted("weighted", swapped(scene)), Undefined)


def test_the_average_nearby_runs_from_the_nearest_point_to_the_mean():
    x, y, _ = drawn(2)

    def averaged(width):
        return fitted("nearby", nearby.with_width(scene_of(x, y), width))

    weights = stats.norm.pdf(x, x[:, None], 0.9) * (1 - np.eye(len(x)))
    assert averaged(0.9).at(4) == pytest.approx(np.average(y, weights=stats.norm.pdf(x, 4, 0.9)))
    assert averaged(0.9).value("loocv_mse") == pytest.approx(np.mean((y - weights @ y / weights.sum(1)) ** 2))
    assert averaged(1e-300).curve(np.append(x + 1e-6, 1e6)) == pytest.approx([*y, y[x.argmax()]])
    assert averaged(1e9).curve(x) == pytest.approx(np.full(len(x), y.mean()))


@pytest.mark.parametrize("n", [5, 30, 6_000])
def test_ridge_and_its_errors_match_the_normal_equations(n):
    scene = with_penalty(cloud(n, degree=7), 0.03)
    x, y = scene.points.all.x, scene.points.all.y
    powers = np.vander(2 * (x - x.min()) / np.ptp(x) - 1, 8, increasing=True)
    solver = np.linalg.solve(powers.T @ powers + 0.03 * np.diag(np.arange(8) > 0), powers.T)
    leverage, misses = (powers * solver.T).sum(1), y - powers @ (solver @ y)
    assert fitted("ridge", scene).curve(x) == pytest.approx(y - misses)
    expected = (
        leverage.sum(),
        np.hypot.reduce(solver[1:] @ y),
        np.mean(misses**2),
        np.mean((misses / (1 - leverage)) ** 2),
    )
    assert study_of(Analysis(scene), None, 0, no_progress).scores[0.03] == pytest.approx(expected)


def test_a_growing_penalty_shrinks_the_coefficients_while_the_unseen_error_falls_and_rises():
    scene = wiggles()
    study = study_of(Analysis(scene), scene.data.table.origin.truth, 0, no_progress)
    df, size, training, unseen = np.array([study.scores[penalty] for penalty in (0.0, *PENALTIES)]).T
    assert (np.diff([df, size, -training]) < 0).all()
    assert 2 * unseen.min() < min(unseen[0], unseen[-1])


@pytest.mark.parametrize("key", ESTIMATORS)
def test_every_estimator_gives_a_curve_or_a_reason_on_awkward_scenes_and_keeps_a_hidden_fit(key):
    for name, scene in AWKWARD.items():
        if name != "large":
            found = fitted(key, with_uncertainty(scene, scene.points.all.ids, 0.5))
            assert isinstance(found, Undefined) or np.isfinite(found.curve(scene.points.all.x[:1])).all(), name
    assert "hidden" in fitted(key, with_hidden(five_points(), "fit", True)).reason
