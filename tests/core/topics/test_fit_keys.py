from dataclasses import replace

import pytest
from scipy.stats import linregress

from core.analysis.analysis import HIDDEN, Analysis
from core.document.conceal import with_hidden
from core.fitting.model import Model
from core.results.results import Results
from core.topics.catalogue import listed_quantities, quantity_of
from core.topics.fit.groups import GROUPS
from core.topics.fit.whole_fit import FIT
from scripts.made_up import cloud


def of_fit_and_groups(scene):
    return [each for _, each in listed_quantities(Results(Analysis(scene)), [FIT, GROUPS])]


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
        "group[g1].slope": second.slope,
        "group[g1].r": second.rvalue,
        "prediction@2.5": line.intercept + 2.5 * line.slope,
    }
    assert {key: quantity_of(Results(analysis), key).value for key in expected} == pytest.approx(expected)


@pytest.mark.parametrize("key", ["power_2", "group[g2].slope", "prediction@nan", "prediction@", ""])
def test_a_key_that_the_scene_lacks_finds_nothing(key):
    assert quantity_of(Results(Analysis(cloud(40, 2))), key) is None


def test_keys_and_names_tell_the_quantities_apart():
    listed = of_fit_and_groups(replace(cloud(40, 2), model=Model(3)))
    assert len({each.key for each in listed}) == len({each.name for each in listed}) == len(listed) > 100


def test_a_hidden_fit_gives_only_what_describes_the_points():
    listed = of_fit_and_groups(with_hidden(cloud(40, 2), "fit", True))
    shown = {each.key.rpartition(".")[2] for each in listed if each.value is not HIDDEN}
    assert shown == {"n", "mean_x", "mean_y", "sd_x", "sd_y"}
