"""Numbers and names as people are shown them."""

import re
import subprocess
from datetime import datetime

import numpy as np
import pytest
from pytest import approx

from core.analysis.analysis import Analysis
from core.base.axis import Axis
from core.base.limits import RefusedError
from core.base.numbers import abridged, show_coordinate, show_p, show_percent, show_point, show_share
from core.document.scales import Scale
from core.editing import columns
from core.editing.edits import change_points
from core.editing.groups import change_group, rename_group
from core.exports.plain import as_text
from core.exports.point_entries import point_entries
from core.exports.spreadsheet import copied_points
from core.library import examples
from core.tables.loading.reading import read_table
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions
from core.tables.parsing.typed import typed_value
from core.topics.least_squares.working import Working
from scripts.made_up import cloud, scene_of
from tests.core.exports.test_exports import exported, needs
from tests.reports import json_report, text_report
from tests.scenes import with_axes

CLOCK = Axis("time", datetime(2026, 1, 1, 10))
HEIGHT, WEIGHT, GIRLS = "גובה", "משקל", "בנות"


def value_of(text):
    return float(text.replace("×10", "e").translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")))


def section(scene, title):
    return next(each for each in text_report(Analysis(scene)).sections if each.title == title)


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0.99975, "0.99975"),
        (-0.999874, "−0.99987"),
        (0.9987, "0.999"),
        (1 - 1e-12, "> 0.999999"),
        (1e-12 - 1, "< −0.999999"),
        (1.0, "1"),
        (-3.14159, "−3.14"),
    ],
)
def test_only_a_perfect_share_is_shown_as_one(share, text):
    assert show_share(share) == text


def test_nor_is_a_coverage_or_a_p_value_rounded_to_certainty():
    assert list(map(show_percent, (0.9996, 0.0004, 0.9512, 1.0))) == ["99.96%", "0.04%", "95.1%", "100.0%"]
    assert show_p(0.99712) == "0.9971"


@pytest.mark.parametrize("noise", [1e-4, 1e-9])
def test_no_result_calls_an_imperfect_fit_perfect(noise):
    x = np.arange(10.0)
    scene = scene_of(x, -x + noise * (x % 3), x.astype(int) % 2)
    fit = json_report(Analysis(scene))["fit"]
    assert max(fit["r_squared"], fit["adjusted_r_squared"], -fit["r"]) < 1
    shown = dict(section(scene, "The fit").rows)
    shares = [shown["R²"], shown["Adjusted R²"], shown["Pearson's r"], section(scene, "Groups").rows[0][-1]]
    assert all("0.99999" in text for text in shares)


def test_a_far_point_has_leverage_short_of_one():
    assert next(point_entries(Analysis(scene_of([0, 1, 2, 1e10], [1, 3, 2, 5]))))[-1]["leverage"] < 1


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [1, 3, 5, 9])
def test_the_tables_of_coefficients_redraw_the_curve_with_years_as_x(degree, intercept):
    x = np.arange(1960.0, 2024)
    y = 315 + 0.02 * (x - 1960) ** 2 + np.random.default_rng(0).normal(0, 1, len(x))
    scene = scene_of(x, y, x.astype(int) % 2, degree=degree, intercept=intercept)
    analysis, whole, groups = Analysis(scene), section(scene, "Coefficients"), section(scene, "Groups")
    for table, cells, fit in (
        (whole, [row[1] for row in whole.rows], analysis.fit),
        (groups, groups.rows[0][2:-3], analysis.group_fits[0]),
    ):
        centre = re.search(r"powers of \(x − (\d+)\)", " ".join(table.notes))
        falling = [*map(value_of, reversed(cells)), *[0] * (degree + 1 - len(cells))]
        assert np.polyval(falling, x - (int(centre[1]) if centre else 0)) == approx(fit.curve(x), abs=0.2)


def test_the_working_tells_its_points_and_means_apart_far_from_zero():
    working = Working(Analysis(scene_of(1e9 + np.arange(4), 1e7 + np.array([1, 3, 2, 5]))).line)
    assert (working.lines["mean_x"].result, working.lines["mean_y"].result) == ("1000000001.5", "10000002.75")
    assert working.point_row(1e9 + 3, 1e7 + 5)[:3] == ("1000000003", "10000005", "1.5")


def test_a_number_is_shortened_by_rounding_and_never_into_another():
    assert list(abridged("RSS = 1.2561×10⁹"))[-3:] == ["RSS = 1.3×10⁹", "RSS = 1×10⁹", "RSS = …"]
    assert list(abridged("0.99975"))[-1:] == ["…"]
    assert not any(text.startswith("1") for text in abridged("0.99975"))
    assert list(abridged("1013.361 to 1013.462")) == ["1013.36 to 1013.46", "1013.4 to 1013.5", "…"]
    assert not list(abridged("2026-01-31"))


def test_a_point_shows_what_was_typed_but_not_every_digit_of_a_logarithm():
    assert [show_point(value, Axis("x"), 3) for value in (np.log(10), 1234.56789, 1e9 + np.pi)] == [
        "2.303",
        "1234.56789",
        "1000000003.142",
    ]


@pytest.mark.parametrize("text", ["2026-01-01 10:00:00.100", "2026-03-04 00:00:00.000250", "1700-01-01 10:00:07"])
def test_a_typed_moment_is_shown_as_typed(text):
    assert show_coordinate(typed_value(text, CLOCK, ReadOptions()), CLOCK) == text


def test_fractions_of_a_second_survive_a_copy_and_a_csv(tmp_path):
    scene = with_axes(scene_of(np.arange(10) / 864_000, np.arange(10.0)), x_axis=CLOCK)
    for text in (exported(scene, ".csv"), copied_points(scene, scene.points.all)):
        (tmp_path / "times.csv").write_text(text, encoding="utf-8")
        reopened = to_scene(read_table(tmp_path / "times.csv"), ReadOptions()).scene
        assert reopened.x_axis == CLOCK
        assert reopened.points.all.x == approx(scene.points.all.x, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("mean", "deviation", "axis", "name"),
    [
        (43.921929, 5.4, Axis("x"), "x − 43.9"),
        (2.25, 1.1, Axis("x"), "x − 2.25"),
        (-1700000004.4721, 2.9, Axis("x"), "x + 1700000004.5"),
        (100.3219, 60, CLOCK, "Days since 2026-04-12"),
        (0.4567 / 86_400, 0.3 / 86_400, CLOCK, "Days since 2026-01-01 10:00:00.460"),
    ],
)
def test_centring_subtracts_exactly_the_number_that_it_names(mean, deviation, axis, name):
    scene = with_axes(scene_of([mean], [0]), x_axis=axis)
    centred = columns.set_scale(scene, "x", Scale(centre=columns.centre_for(mean, deviation, axis)))
    named = name.removeprefix("Days since ") if axis.epoch else name[2:].replace("− ", "").replace("+ ", "-")
    assert centred.x_axis.name == name
    assert centred.points.all.x[0] == mean - typed_value(named, axis, ReadOptions())


def test_centring_twice_is_refused():
    scene = scene_of([-1, 1.0426], [0, 1])
    with pytest.raises(RefusedError, match="centred already"):
        columns.centred(scene, "x")


@pytest.mark.parametrize("suffix", [".md", ".tex", ".py", ".r"])
def test_an_export_says_how_many_points_are_left_out(suffix):
    scene = scene_of(range(8), [3, 1, 4, 1, 5, 9, 2, 6], [0, 0, 0, 0, 0, 0, 1, 1])
    assert "left out" not in exported(scene, suffix)
    scene = change_group(change_points(scene, np.array([0]), included=False), 1, included=False)
    assert "Points: 3 left out." in exported(scene, suffix)
    assert "3 left out" in as_text(text_report(Analysis(scene)))


def in_hebrew():
    scene = rename_group(examples.study_time(), 0, GIRLS)
    return with_axes(scene, Axis(HEIGHT), Axis(WEIGHT))


def test_a_right_to_left_name_is_fenced_off_wherever_it_stands():
    for text in (exported(in_hebrew(), ".md"), as_text(text_report(Analysis(in_hebrew())))):
        for name, count in ((HEIGHT, 2), (WEIGHT, 2), (GIRLS, 1)):
            assert text.count(name) == text.count(f"\u2068{name}\u2069") == count
    assert json_report(Analysis(cloud(40, 2)))["simpson"]["sentence"].isascii()


@needs("pdflatex")
def test_latex_with_names_in_other_scripts_compiles(tmp_path):
    latex = exported(change_group(in_hebrew(), 1, name="Café 男"), ".tex")
    (tmp_path / "names.tex").write_text(latex, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "names.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stdout[-600:]
    assert f"{WEIGHT} on {HEIGHT}" in latex
