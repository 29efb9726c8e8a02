import itertools
import json
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from core.analysis.analysis import Analysis
from core.base.axis import Axis
from core.base.limits import RefusedError
from core.base.progress import CancelledError, no_progress
from core.document.conceal import with_hidden
from core.document.data import Data
from core.document.options import LEVEL
from core.document.scales import Scale
from core.document.scene import Scene
from core.editing import columns
from core.exports.plain import as_text
from core.exports.text import export_text
from core.fitting.distributions import t_density
from core.fitting.model import Model
from core.results.results import Results
from core.tables.parsing.typed import split_values
from core.topics.catalogue import PROCEDURES
from core.topics.inference.runs import BOOTSTRAP, SHUFFLE, shuffled
from core.topics.inference.settings import BOOTSTRAPS, SEED, SHUFFLES, readings_of, with_null_slope, with_readings
from main import main
from scripts.made_up import scene_of
from tests.reports import json_report, text_report
from tests.scenes import AWKWARD

X = np.array([1.0, 2.1, 3.3, 4.2, 5.4, 6.6, 7.7, 9.1])
Y = np.array([2.9, 2.4, 4.3, 3.6, 5.9, 5.7, 8.3, 7.6])


def asking(scene, count=200, readings=(5.0, 5.4)):
    return with_readings(with_null_slope(SHUFFLES.set(BOOTSTRAPS.set(scene, count), count), 0.5), readings)


def report(scene):
    return json_report(Analysis(scene))


def calibrated(x, y, readings, level=0.95):
    line = stats.linregress(x, y)
    sxx, found = ((x - x.mean()) ** 2).sum(), (np.mean(readings) - line.intercept) / line.slope
    se = (
        line.stderr
        * sxx**0.5
        / abs(line.slope)
        * (1 / len(readings) + 1 / len(x) + (found - x.mean()) ** 2 / sxx) ** 0.5
    )
    return found, se, stats.t.interval(level, len(x) - 2, found, se)


def test_the_test_is_that_of_the_slope_left_after_the_null_is_taken_away():
    rest, found = stats.linregress(X, Y - 0.5 * X), report(asking(scene_of(X, Y)))["test"]
    assert (found["t"], found["p"], found["df"]) == approx((rest.slope / rest.stderr, rest.pvalue, 6))
    assert t_density(np.array([-3.0, 0.4]), 6) == approx(stats.t.pdf([-3.0, 0.4], 6))


@pytest.mark.parametrize(("shift", "unit"), [(0, 1), (1e9, 0.1), (0, 1e-120)])
def test_shuffling_finds_the_exact_p_with_its_ties(shift, unit):
    x, y = np.arange(6), np.array([1, 3, 1, 2, 3, 3])
    sums = np.abs(np.array(list(itertools.permutations(y))) @ (2 * x - 5))
    found = report(SHUFFLES.set(scene_of(shift + unit * x, shift + unit * y), 40_000))["shuffle"]
    assert found["p"] == approx(np.mean(sums >= sums[0]), abs=0.008)
    assert found["p"] == (1 + found["as_steep"]) / 40_001


def test_evenly_spaced_slopes_make_no_false_spikes_in_the_histogram():
    analysis = Analysis(SHUFFLES.set(scene_of(np.arange(9), np.arange(9)), 40_000))
    slopes = shuffled(analysis, SHUFFLE.run(analysis, no_progress)).slopes
    histogram = slopes.histogram(-1.1, 1.1)
    middles = (histogram.edges[1:] + histogram.edges[:-1]) / 2
    assert histogram.density == approx(slopes.theory(middles), abs=0.13)


def test_the_t_curve_over_slopes_has_the_t_test_in_its_tails():
    analysis, line = Analysis(SHUFFLES.set(scene_of(X, Y), 1)), stats.linregress(X, Y)
    theory = shuffled(analysis, SHUFFLE.run(analysis, no_progress)).slopes.theory
    tail = np.linspace(line.slope, 2, 20_001)
    assert 2 * np.trapezoid(theory(tail), tail) == approx(line.pvalue, rel=1e-3)


@pytest.mark.parametrize("method", [SHUFFLE, BOOTSTRAP])
@pytest.mark.parametrize("far", ["nothing", "all x", "one x", "one y"])
def test_every_sample_is_fitted_as_it_would_be_alone(method, far):
    x, y = np.random.default_rng(1).normal(size=(2, 31))
    x += 1e12 * (far == "all x")
    x[0], y[0] = x[0] + 1e15 * (far == "one x"), y[0] + 1e15 * (far == "one y")
    pile = method.run(Analysis(method.count.set(scene_of(x, y), 7)), no_progress).extended(3_200)
    assert not pile.without_fit
    for number in (*range(12), 3_199):
        own_x, own_y = pile.source.sample(rows := pile.source.rows(number))
        line = stats.linregress(own_x - own_x[0], own_y)
        assert pile.coefficients[number, 1] == approx(line.slope, rel=1e-8, abs=1e-9 * line.stderr)
        if far == "nothing":
            margin = stats.t.ppf(0.975, 29) * line.stderr
            assert np.array(pile.intervals(1, 0.95))[:, number] == approx([line.slope - margin, line.slope + margin])
        assert method is BOOTSTRAP or sorted(rows) == list(range(31))


def test_the_bootstrap_agrees_with_every_possible_resample_and_counts_those_with_no_line():
    x, y = X[:5], Y[:5]
    rows = np.array([each for each in itertools.product(range(5), repeat=5) if len(set(each)) > 1])
    centred = x[rows] - x[rows].mean(axis=1, keepdims=True)
    slopes = (centred * y[rows]).sum(axis=1) / (centred**2).sum(axis=1)
    found = report(LEVEL.set(BOOTSTRAPS.set(scene_of(x, y), 50_000), 0.6))["bootstrap"]
    assert found["se"] == approx(slopes.std(), rel=0.02)
    assert found["ci"] == approx(np.quantile(slopes, [0.2, 0.8]), abs=0.03)
    assert found["without_fit"] == approx(50_000 / 625, abs=30)


def test_a_seed_decides_the_run():
    first, again, other = (report(SEED.set(asking(scene_of(X, Y)), seed))["bootstrap"]["se"] for seed in (4, 4, 5))
    assert first == again != other


def test_calibration_follows_the_textbook_at_the_scenes_level():
    found = report(LEVEL.set(asking(scene_of(X, Y)), 0.9))["calibration"]
    x, se, ends = calibrated(X, Y, [5.0, 5.4], 0.9)
    assert (found["x"], found["se"], *found["ci"]) == approx((x, se, *ends))


def test_calibration_is_in_the_columns_own_units():
    scene = columns.set_scale(asking(scene_of(X, Y)), "x", Scale("reciprocal"))
    scene = LEVEL.set(columns.set_scale(scene, "y", Scale("ln")), 0.5)
    x, se, (low, high) = calibrated(1 / X, np.log(Y), np.log([5.0, 5.4]), 0.5)
    found = report(scene)["calibration"]
    assert (found["x"], found["se"], *found["ci"]) == approx((1 / x, se / x**2, 1 / high, 1 / low))
    assert "no value at −1" in report(with_readings(scene, [2, -1]))["calibration"]["undefined"]["x"]
    assert not readings_of(columns.swapped(scene))


def test_a_slope_that_may_be_level_gives_an_x_but_no_interval():
    found = report(asking(scene_of(X, Y - 0.6 * X)))["calibration"]
    assert found["x"] == approx(calibrated(X, Y - 0.6 * X, [5.0, 5.4])[0])
    assert (found["ci"], "holds 0" in found["undefined"]["ci"]) == (None, True)


def test_a_curve_has_no_inference_and_a_plain_report_holds_none():
    found = report(asking(replace(scene_of(X, Y), model=Model(2))))
    for part, key in (("test", "p"), ("shuffle", "p"), ("bootstrap", "ci"), ("calibration", "x")):
        assert (found[part][key], "lines only" in found[part]["undefined"][key]) == (None, True)
        assert part not in report(scene_of(X, Y))


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_scenes_give_numbers_or_reasons(name):
    scene = AWKWARD[name]
    scene = asking(replace(scene, model=Model(1, scene.model.intercept)), 30)
    found = json.loads(json.dumps(report(scene), allow_nan=False))
    for part in map(found.get, ("test", "shuffle", "bootstrap", "calibration")):
        assert {key for key, value in part.items() if value is None} == set(part["undefined"])
    assert "From y to x" in as_text(text_report(Analysis(scene)))


def test_results_keep_a_hidden_fit_hidden_and_a_run_can_be_cancelled(tmp_path):
    scene, calls = asking(scene_of(X, Y), 100_000), []
    assert not text_report(Analysis(with_hidden(scene, "fit", True))).sections

    def cancel(done):
        calls.append(done)
        if done > 0.1:
            raise CancelledError

    with pytest.raises(CancelledError):
        export_text(Analysis(scene), tmp_path / "results.md", cancel)
    assert 0.1 < calls[-1] < 0.2
    with pytest.raises(RefusedError, match="at most 1,000 shuffles"):
        SHUFFLE.with_count(scene, 1_000_000, 1_001)


@pytest.mark.parametrize("text", ["0.5 -2 3", "0.5, -2, 3,", "0.5;-2;3", "0.5,-2,3", " 0.5\n-2\t3 "])
def test_readings_may_be_separated_as_people_do(text):
    assert split_values(text, Axis("y")) == ["0.5", "-2", "3"]


def test_commas_between_digits_are_not_guessed_at():
    assert split_values("0,5 0,6", Axis("y")) == ["0,5", "0,6"]
    with pytest.raises(RefusedError, match="one number or several"):
        split_values("520,530,540", Axis("y"))


def test_the_command_line_asks_as_a_scene_does(tmp_path, capsys):
    np.savetxt(path := tmp_path / "points.csv", np.c_[X, Y], delimiter=",", header="x,y", comments="")
    options = "--from-y -1e-1 5 --null-slope -5e-1 --shuffle 200 --bootstrap 200 --seed 9 --json"
    assert main(["report", str(path), *options.split()]) == 0
    printed = json.loads(capsys.readouterr().out)
    scene = SEED.set(with_null_slope(asking(scene_of(X, Y), readings=(-0.1, 5)), -0.5), 9)
    expected = json.loads(json.dumps(report(scene)))
    assert all(printed[part] == expected[part] for part in ("test", "shuffle", "bootstrap", "calibration"))
    for wrong in ("--shuffle 0", "--bootstrap 100001", "--seed -1", "--from-y nan"):
        assert main(["report", str(path), *wrong.split()]) == 1


@pytest.mark.parametrize(
    ("method", "count", "warning"), [(SHUFFLE, 19, "p cannot be small"), (BOOTSTRAP, 199, "at least 200 resamples")]
)
def test_a_run_that_is_too_short_says_so(method, count, warning):
    def words(samples):
        scene = method.count.set(Scene(Data.of(np.arange(9), np.arange(9) ** 2)), samples)
        step = PROCEDURES["inference/shuffle" if method is SHUFFLE else "inference/bootstrap"]
        return next(item.text for item in Results(Analysis(scene)).panel(step) if item.key == "words")

    assert warning in words(count)
    assert warning not in words(count + 1)
