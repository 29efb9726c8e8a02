"""The keys of Other fits, Simpson's paradox and Data, against numpy and scipy."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from core.analysis.analysis import HIDDEN, Analysis
from core.document.conceal import with_hidden
from core.document.places import with_place
from core.exports.json_report import json_of
from core.exports.report import report_of
from core.library.examples import opened_at, penguins
from core.results.results import Results
from core.topics.catalogue import quantity_of
from core.topics.other_fits.nearby import widths_for, with_width
from core.topics.other_fits.two_regressions import CUT, PICK
from core.topics.other_fits.uncertainty import with_uncertainty
from core.topics.other_fits.window import WINDOW
from core.topics.simpson.adjusting import TAKEN_AWAY
from scripts.made_up import scene_of

X, Y = np.arange(1.0, 10), np.array([2.0, 4.4, 1.6, 5.9, 4.0, 3.1, 8.2, 4.4, 6.0])
GROUP = np.array([0, 0, 0, 0, 1, 1, 1, 1, 1])


def check(scene, step, expected, not_secret=()):
    """Each key has its value in a text while another step is open, and in JSON while its own is."""
    elsewhere, hidden = (Results(Analysis(each)) for each in (scene, with_hidden(scene, "fit", True)))
    assert {key: quantity_of(elsewhere, key).value for key in expected} == pytest.approx(expected, rel=1e-7)
    numbers = json_of(Results(Analysis(opened_at(scene, *step.split("/")))))["numbers"]
    assert {key: numbers[key] for key in expected} == pytest.approx(expected, rel=1e-7)
    assert {key for key in expected if quantity_of(hidden, key).value is not HIDDEN} == set(not_secret)


def test_each_fit_is_scored_under_each_distance():
    across, up = np.linalg.eigh(np.cov(X, Y))[1][:, -1]
    lines = {
        "least_squares": np.polyfit(X, Y, 1),
        "absolute": (0.5, 1.5),
        "perpendicular": (up / across, Y.mean() - up / across * X.mean()),
    }
    expected = {}
    for fit, (slope, intercept) in lines.items():
        e = Y - intercept - slope * X
        losses = {"squared": e @ e, "absolute": abs(e).sum(), "perpendicular": e @ e / (1 + slope**2)}
        expected |= {f"distance.{fit}.{distance}": loss for distance, loss in losses.items()}
    expected["rss"] = expected.pop("distance.least_squares.squared")
    expected["absolute.loss"] = expected.pop("distance.absolute.absolute")
    check(scene_of(X, Y), "other-fits/distance", expected)


def test_the_top_scorers_have_their_means_and_leads():
    expected = {"picked.cut": 6.5, "picked.n": 3, "sd_line.standard_slope": 1}
    expected["x_on_y.standard_slope"] = 1 / np.corrcoef(X, Y)[0, 1]
    for side, values in (("x", X), ("y", Y)):
        expected[f"picked.mean_{side}"] = values[6:].mean()
        expected[f"picked.lead_{side}"] = stats.zscore(values, ddof=1)[6:].mean()
    scene = PICK.set(with_place(scene_of(X, Y), CUT.option, 6.5), True)
    check(scene, "other-fits/two-regressions", expected, ["picked.cut"])


def test_a_centred_weighted_fit_has_both_sets_of_coefficients():
    x, u = X + 1e6, np.linspace(0.5, 2, 9)
    scene = with_uncertainty(scene_of(x, Y, degree=2), np.arange(9), u[0])
    for point, value in enumerate(u):
        scene = with_uncertainty(scene, np.array([point]), value)
    results = Results(Analysis(scene))
    centre = quantity_of(results, "weighted.centre").value
    assert x[0] < centre < x[-1]
    expected = {}
    for ending, scaling in ((".se", True), (".se_known", "unscaled")):
        estimates, covariance = np.polyfit(x - centre, Y, 2, w=1 / u, cov=scaling)
        for name, estimate, variance in zip(
            ("power_2", "slope", "intercept"), estimates, np.diag(covariance), strict=True
        ):
            expected |= {f"weighted.centred.{name}": estimate, f"weighted.centred.{name}{ending}": variance**0.5}
    check(scene, "other-fits/error-bars", expected)
    assert quantity_of(results, "weighted.slope").value == pytest.approx(estimates[1] - 2 * centre * estimates[0])


def test_the_window_has_its_average_and_a_best_width():
    scene = with_place(with_width(scene_of(X, Y + X), 0.8), WINDOW.option, 4.5)

    def error(width):
        weights = stats.norm.pdf(X, X[:, None], width) * (1 - np.eye(9))
        return np.mean((Y + X - weights @ (Y + X) / weights.sum(axis=1)) ** 2)

    best = min((width for width in widths_for(Analysis(scene)) if width > 0.1), key=error)
    average = np.average(Y + X, weights=stats.norm.pdf(X, 4.5, 0.8))
    expected = {"nearby.x": 4.5, "nearby.average": average, "nearby.best_width": best}
    check(scene, "other-fits/nearby", expected, ["nearby.x"])


def test_separate_and_aligned_groups_have_keys():
    rss = sum(np.polyfit(X[each == GROUP], Y[each == GROUP], 1, full=True)[1][0] for each in (0, 1))
    x, y = (each - 0.5 * (np.bincount(GROUP, each) / np.bincount(GROUP))[GROUP] for each in (X, Y))
    expected = {
        "separate.n": 9,
        "separate.sigma2_unbiased": rss / 5,
        "separate.sigma2_mle": rss / 9,
        "separate.r_squared": 1 - rss / (9 * Y.var()),
        "aligned.share": 0.5,
        "aligned.slope": np.polyfit(x, y, 1)[0],
    }
    check(TAKEN_AWAY.set(scene_of(X, Y, GROUP), 0.5), "simpson/verdict", expected, ["aligned.share"])


def values_of(scene, name):
    column = next(each for each in scene.data.table.columns if each.name == name)
    return column.cells.take(scene.data.table.live_ids)


def test_a_column_has_its_mean_and_its_correlation_with_y():
    scene, name = penguins(), "Body mass (g)"
    mass, depth = values_of(scene, name), values_of(scene, "Bill depth (mm)")
    mass, depth = mass[~np.isnan(mass)], depth[~np.isnan(mass)]
    of_column = {"mean": mass.mean(), "sd": mass.std(ddof=1), "missing": 2}
    expected = {f"column[{name}].{key}": value for key, value in of_column.items()} | {"rows.kept": 344}
    check(scene, "data/columns", expected, expected)
    expected = {f"predictor[{name}].r": np.corrcoef(mass, depth)[0, 1], f"predictor[{name}].n": 342}
    check(scene, "data/predictors", expected, [f"predictor[{name}].n"])
    expected = {"rows.n": 344, "rows.missing": 2, "rows.filtered_out": 0, "rows.outside_scale": 0}
    check(scene, "data/table", expected, expected)


@pytest.mark.parametrize("step", ["table", "columns", "predictors"])
def test_only_the_step_that_lists_an_unused_column_reports_it(step):
    results = Results(Analysis(opened_at(penguins(), "data", step)))
    assert ["Body mass" in str(export(results)) for export in (json_of, report_of)] == [step != "table"] * 2


def test_a_column_gives_away_neither_hidden_groups_nor_a_hidden_constant():
    scene = penguins()
    scene = with_hidden(with_hidden(replace(scene, model=replace(scene.model, degree=0)), "fit", True), "groups", True)
    results = Results(Analysis(scene))
    assert quantity_of(results, "column[Species].missing") is None
    assert quantity_of(results, "column[Bill depth (mm)].mean").value is HIDDEN
