from dataclasses import replace

import pytest
from scipy.stats import linregress

from core.analysis.analysis import HIDDEN, Analysis
from core.analysis.quantities import quantities_of, quantity_of
from core.document.conceal import with_hidden
from core.fitting.model import Model
from scripts.made_up import cloud


def test_a_key_finds_its_number():
    scene = cloud(40, 2)
    points, analysis = scene.points.all, Analysis(scene)
    line = linregress(points.x, points.y)
    second = linregress(points.x[points.group == 1], points.y[points.group == 1])
    expected = {
        "slope": line.slope,
        "slope.se": line.stderr,
        "slope.p": line.pvalue,
        "intercept.t": line.intercept / line.intercept_stderr,
        "r_squared": line.rvalue**2,
        "pooled_slope": line.slope,
        "group_2.slope": second.slope,
        "group_2.r": second.rvalue,
        "prediction@2.5": line.intercept + 2.5 * line.slope,
    }
    assert {key: quantity_of(analysis, key).value for key in expected} == pytest.approx(expected)


@pytest.mark.parametrize("key", ["power_2", "group_3.slope", "prediction@nan", "prediction@", ""])
def test_a_key_that_the_scene_lacks_finds_nothing(key):
    assert quantity_of(Analysis(cloud(40, 2)), key) is None


def test_keys_and_names_tell_the_quantities_apart():
    listed = list(quantities_of(Analysis(replace(cloud(40, 2), model=Model(3)))))
    assert len({each.key for each in listed}) == len({each.name for each in listed}) == len(listed) > 100


def test_a_hidden_fit_gives_only_counts_of_points():
    listed = quantities_of(Analysis(with_hidden(cloud(40, 2), "fit", True)))
    assert {each.key for each in listed if each.value is not HIDDEN} == {"n", "group_1.n", "group_2.n"}
