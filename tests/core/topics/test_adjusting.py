import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from core.analysis.analysis import Analysis
from core.analysis.hold import Hold
from core.base.undefined import Undefined
from core.document.conceal import with_hidden
from core.document.scales import Scale
from core.editing import columns, edits
from core.exports.json_report import json_of
from core.exports.scripts import as_script
from core.fitting.model import Model
from core.results.results import Results
from core.topics.catalogue import quantity_of
from core.topics.simpson.adjusting import TAKEN_AWAY, with_effect_taken_out
from tests.core.exports.test_exports import needs
from tests.scenes import adjusted_for, confounded


def by_least_squares(x, y, z):
    x, y, z = (each[~np.isnan(z)] for each in (x, y, z))
    design = np.column_stack([np.ones(len(x)), x, z])
    coefficients, (rss,), *_ = np.linalg.lstsq(design, y)
    slope, df = coefficients[1], len(x) - 3
    se = np.sqrt(rss / df * np.linalg.inv(design.T @ design)[1, 1])
    return {"n": len(x), "slope": slope, "se": se, "p": 2 * stats.t.sf(abs(slope / se), df)}


def value(analysis, key):
    return quantity_of(Results(analysis), key).value


@pytest.mark.parametrize("count", [12, 40_000])
def test_the_slope_is_that_of_two_predictors_on_the_scales_and_the_fitted_rows_that_have_z(count):
    x, y, z = confounded(count)
    z[::5] = np.nan
    scene = columns.set_scale(adjusted_for(x, y, z), "x", Scale("ln"))
    scene = edits.change_points(replace(scene, model=Model(2)), np.array([1]), included=False)
    found = json_of(Results(Analysis(scene)))["adjusted"]
    expected = by_least_squares(*(np.delete(each, 1) for each in (np.log(x), y, z)))
    assert {key: found[key] or 0.0 for key in expected} == pytest.approx(expected, rel=1e-9)
    reach = stats.t.ppf(0.975, found["n"] - 3) * found["se"]
    assert found["ci"] == pytest.approx([found["slope"] - reach, found["slope"] + reach])


@pytest.mark.parametrize("count", [12, 40_000])
def test_it_follows_a_drag(count):
    x, y, z = confounded(count)
    scene, rows = adjusted_for(x, y, z), np.array([2, 3, count - 1])
    held = Hold(scene, Analysis(scene), rows)
    held.prepare(lambda _: None)
    x[rows], y[rows] = x[rows] + 30, y[rows] - 50
    assert value(held.move(30.0, -50.0), "adjusted.slope") == pytest.approx(by_least_squares(x, y, z)["slope"])


@pytest.mark.parametrize("share", [0.5, 1.0])
def test_the_line_on_the_plot_is_that_of_the_slid_points_and_ends_as_the_adjusted_one(share):
    x, y, z = confounded(30)
    z[0] = np.nan
    moved, _ = with_effect_taken_out(Results(analysis := Analysis(TAKEN_AWAY.set(adjusted_for(x, y, z), share))))
    slope, intercept = np.polyfit(moved.sample.x, moved.sample.y, 1)
    assert (value(analysis, "aligned.slope"), moved.fit.at(0.0)) == pytest.approx((slope, intercept))
    assert (slope == pytest.approx(value(analysis, "adjusted.slope"))) == (share == 1)


def test_far_and_huge_values_lose_no_digits():
    x, y, z = (np.round(each) for each in confounded(20))
    expected = by_least_squares(x, y, z)["slope"]
    assert value(Analysis(adjusted_for(x + 1e12, y, z - 1e11)), "adjusted.slope") == pytest.approx(expected, rel=1e-9)
    assert value(Analysis(adjusted_for(x * 1e90, y * 1e90, z * 1e-90)), "adjusted.slope") == pytest.approx(expected)


def test_what_does_not_exist_or_is_hidden_has_its_reason():
    x, y, z = confounded(20)
    for scene, key, reason in (
        (adjusted_for(1.8 * z + 32, y, z), "adjusted.slope", "straight-line function"),
        (adjusted_for(x[:2], y[:2], z[:2]), "adjusted.slope", "at least 3 points"),
        (adjusted_for(x, y, z * np.nan), "adjusted.slope", "at least 3 points"),
        (adjusted_for(x[:3], y[:3], z[:3]), "adjusted.slope.se", ""),
        (adjusted_for(x, 2 * x - z, z), "adjusted.slope.p", "exactly"),
        (columns.set_axis_column(adjusted_for(x, y, z), "x", 2), "adjusted.slope", "on an axis"),
        (with_hidden(adjusted_for(x, y, z), "fit", True), "adjusted.slope", "hidden"),
    ):
        found = value(Analysis(scene), key)
        assert isinstance(found, Undefined)
        assert reason in found.reason


@pytest.mark.parametrize(
    ("language", "program"), [("py", sys.executable), pytest.param("R", "Rscript", marks=needs("Rscript"))]
)
def test_a_script_prints_the_adjusted_slope_unless_the_adjusting_is_hidden(tmp_path, language, program):
    x, y, z = confounded(12)
    z[::5] = np.nan
    scene = columns.set_scale(adjusted_for(x, y, z + 1e6), "x", Scale("ln"))
    scene = edits.change_points(scene, np.array([1]), included=False)
    (script := tmp_path / "fit").write_text(as_script(Analysis(scene), language), encoding="utf-8")
    output = subprocess.run([program, script], capture_output=True, text=True, check=True).stdout
    expected = by_least_squares(*(np.delete(each, 1) for each in (np.log(x), y, z)))
    printed = re.findall(r" adjusted \w+: (\S+)", output)
    assert list(map(float, printed)) == pytest.approx([expected["slope"], expected["se"]], rel=1e-7)
    assert "adjust" not in as_script(Analysis(with_hidden(scene, "groups", True)), language)
