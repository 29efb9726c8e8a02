"""Each key of the Sampling topic, against numpy and textbook arithmetic."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from core.analysis.analysis import HIDDEN, Analysis
from core.document.conceal import with_hidden
from core.document.data import Data
from core.document.options import SLICE
from core.document.places import with_place
from core.document.scene import Scene
from core.document.showing import is_shown, with_shown
from core.document.truth import Truth
from core.exports.json_report import json_of
from core.fitting.model import Model
from core.library.examples import opened_at
from core.results.results import Results
from core.saving.old_keys import with_parts_named
from core.topics.catalogue import listed_quantities, quantity_of
from core.topics.sampling.results import PROCEDURES
from core.topics.sampling.settings import drawn_from, with_fit_as_truth
from core.topics.sampling.true_values import NO_TRUTH

LINE = Truth(parameters=(3.0, -0.5), sigma=2.0, n=12, low=1.0, high=7.0, seed=5)


def check(scene, expected):
    results = Results(Analysis(scene))
    assert {key: quantity_of(results, key).value for key in expected} == pytest.approx(expected)


def values_of(scene):
    return {each.key: each.value for _, each in listed_quantities(Results(Analysis(scene)), list(PROCEDURES))}


@pytest.mark.parametrize(
    ("truth", "expected"),
    [
        (LINE, {"intercept": 3, "slope": -0.5, "sigma": 2, "sigma2": 4, "n": 12, "low": 1, "high": 7, "seed": 5}),
        (Truth("sine", (10.0, 5.0, 12.0)), {"level": 10, "height": 5, "period": 12}),
        (Truth("step", (1.0, 2.0, 3.0)), {"before": 1, "after": 2, "at": 3}),
        (
            Truth("polynomial", (1.0, 2.0, 3.0), origin=4.0),
            {"intercept": 41, "slope": -22, "power_2": 3, "centre": 4, "centred.intercept": 1, "centred.slope": 2},
        ),
    ],
)
def test_the_truths_parameters(truth, expected):
    check(drawn_from(Scene(), truth), {f"truth.{key}": value for key, value in expected.items()})


def test_a_line_aims_at_the_best_approximation_of_a_parabola():
    scene = drawn_from(Scene(), Truth("polynomial", (0.0, 0.0, 1.0), low=0.0, high=1.0, redraw_x=True))
    check(scene, {"target.intercept": -1 / 6, "target.slope": 1, "truth.slope": 0})


def test_one_sample_beside_its_population():
    x, y = LINE.sample()
    expected = {
        "noise.sum_of_squares": np.sum((y - 3 + 0.5 * x) ** 2),
        "population.mean_x": 4,
        "population.mean_y": 1,
        "population.variance": 3,
        "population.covariance": -1.5,
        "population.ratio": -0.5,
        "sample.variance": x.var(),
        "sample.covariance": np.cov(x, y, ddof=0)[0, 1],
        "sample.ratio": np.polyfit(x, y, 1)[0],
    }
    check(drawn_from(Scene(), LINE), expected)


def test_values_that_cancel_have_a_mean_of_zero():
    assert values_of(drawn_from(Scene(), Truth(low=-0.7, high=0.7, n=23)))["mean_x"] == 0


def test_a_slice_stays_inside_its_truth():
    truth = replace(LINE, noise="fan")
    fitted = np.polyval(np.polyfit(*truth.sample(), 1), 7)
    expected = {"slice.x": 7, "slice.true_mean": -0.5, "slice.true_sd": 2 * 5**0.5, "slice.fitted": fitted}
    check(with_place(drawn_from(Scene(), truth), SLICE, 9.0), expected)


def test_a_slice_with_no_truth():
    scene = with_place(Scene(Data.of([0, 1, 2, 8], [1, 2, 6, 20])), SLICE, 1.0)
    check(scene, {"slice.x": 1, "slice.n": 3, "slice.mean_y": 3})
    values = values_of(scene)
    assert {values[key] for key in ("truth.slope", "slice.true_mean", "population.ratio", "run.count")} == {NO_TRUTH}


def test_a_run_of_samples():
    fits = [stats.linregress(*LINE.sample(number)) for number in range(200)]
    rss = np.array([np.polyfit(*LINE.sample(number), 1, full=True)[1][0] for number in range(200)])
    expected = {"run.count": 200, "run.without_fit": 0}
    for key, error, true in (("intercept", "intercept_stderr", 3), ("slope", "stderr", -0.5)):
        estimates, errors = (np.array([getattr(fit, name) for fit in fits]) for name in (key, error))
        expected[f"run.{key}.mean"], expected[f"run.{key}.sd"] = estimates.mean(), estimates.std(ddof=1)
        expected[f"run.{key}.coverage"] = np.mean(abs(estimates - true) <= stats.t.ppf(0.975, 10) * errors)
    for key, divisor in (("sigma2_unbiased", 10), ("sigma2_mle", 12)):
        expected[f"run.{key}.mean"], expected[f"run.{key}.share"] = rss.mean() / divisor, rss.mean() / divisor / 4
    check(drawn_from(Scene(), LINE, 200), expected)


def test_a_report_holds_a_run_from_any_step_but_the_truth_only_from_a_step_that_shows_it():
    scene = with_place(drawn_from(Scene(), LINE, 3), SLICE, 2.0)
    numbers = json_of(Results(Analysis(scene)))["numbers"]
    assert numbers["run.count"] == 3
    assert not [key for key in numbers if key.startswith(("truth", "target", "slice", "population"))]
    assert json_of(Results(Analysis(opened_at(scene, "sampling", "truth"))))["numbers"]["truth.seed"] == 5


def test_a_truth_that_was_copied_from_a_fit_is_hidden_with_it():
    scene = drawn_from(Scene(), LINE)
    copied = with_fit_as_truth(scene, Analysis(scene).fit)
    hidden = values_of(with_hidden(copied, "fit", True))
    assert hidden.keys() == values_of(copied).keys()
    shown = {key for key, value in hidden.items() if value is not HIDDEN}
    assert shown == {"mean_x", "mean_y", "slice.x", "slice.n", "slice.mean_y"}
    check(with_hidden(scene, "fit", True), {"truth.slope": -0.5})


@pytest.mark.parametrize(
    ("scene", "table", "position", "name"),
    [
        (drawn_from(Scene(), LINE), "truth", 3, "slope"),
        (drawn_from(Scene(model=Model(1, False)), LINE), "truth", 3, "sigma2"),
        (drawn_from(Scene(), LINE), "slice", 2, "slice.true_sd"),
        (Scene(), "slice", 2, "slice.fitted"),
    ],
)
def test_a_row_that_was_hidden_by_its_position_stays_hidden(scene, table, position, name):
    named = with_parts_named(with_shown(scene, [f"sampling/{table}/numbers/{position}"], False))
    assert not is_shown(named, f"sampling/{table}/numbers/{name}")
