"""The real data sets load whole, and each has its source and a question."""

import pytest

from core.analysis.analysis import Analysis
from core.fitting.terms import slope_of
from core.library import example_list, examples
from resources import ROOT

REAL = [example for example in example_list.EXAMPLES if example.section == example_list.REAL]


@pytest.mark.parametrize(
    ("build", "count", "slope_from_r"),
    [
        (examples.galton, 934, 0.3845050316),
        (examples.boiling_points, 17, 0.5228924008),
        (examples.mammals, 62, 0.9664963677),
        (examples.hill_races, 35, 8.330456192),
        (examples.insulation, 56, -0.2902081505),
        (examples.old_faithful, 272, 10.72964140),
        (examples.hubble, 24, 454.1584409),
        (examples.kepler, 6, 1164.6059314),
        (examples.boyles_law, 19, -1.663455442),
    ],
)
def test_a_data_set_gives_the_slope_that_r_does(build, count, slope_from_r):
    fit = Analysis(build()).fit
    assert fit.n == count
    assert slope_of(fit).estimate == pytest.approx(slope_from_r, rel=1e-9)


def test_each_real_example_has_a_question_a_credit_and_units():
    assert len(REAL) >= 10
    for example in REAL:
        (scene,) = example.scenes()
        assert "?" in scene.caption
        assert scene.data.table.origin.credit
        assert scene.y_axis.name.endswith(")")


def test_every_shipped_table_has_its_source_recorded():
    sources = (ROOT / "data" / "SOURCES.md").read_text("utf-8")
    assert [path.name for path in (ROOT / "data").glob("*.csv") if f"| `{path.name}` |" not in sources] == []
