"""Derived numbers: their values and errors, their keys, and the edits that define them."""

import math
from dataclasses import replace

import numpy as np
import pytest

from core.analysis.analysis import HIDDEN, Analysis
from core.base.limits import RefusedError
from core.base.markup import plain
from core.base.numbers import show_with_error
from core.base.undefined import Undefined
from core.document.cells import Cells
from core.document.column import Column
from core.document.conceal import with_hidden
from core.document.derived import DerivedNumber
from core.document.scene import Document
from core.editing.edits import with_data
from core.editing.groups import rename_group
from core.editing.renames import with_keys_following
from core.exports.json_report import json_of
from core.exports.plain import as_text
from core.exports.report import report_of
from core.results.results import Results
from core.saving.loader import load_document
from core.saving.writer import save_document
from core.topics.catalogue import live_numbers, quantity_of
from core.topics.derived.defining import keys_on_offer, with_derived, without_derived
from core.topics.derived.propagation import LOST_DIGITS
from scripts.made_up import cloud, scene_of

LENGTH, TEN_SWINGS = np.array([20, 35, 50, 65, 80, 100.0]), np.array([9.1, 11.8, 14.3, 16.1, 18.1, 20.0])
PENDULUM = scene_of(LENGTH / 100, (TEN_SWINGS / 10) ** 2)
HILL = [1.0, 3.9, 6.2, 7.1, 7.4, 6.0, 4.3, 0.8]


def derive(scene, **formulas):
    for name, formula in formulas.items():
        scene = with_derived(scene, DerivedNumber(name, formula))
    return scene


def values(scene, *keys):
    results = Results(Analysis(scene))
    return [quantity_of(results, key).value for key in keys]


def with_bars(scene, bars):
    table = scene.data.table.with_column(2, Column("u", Cells.of(bars)))
    return with_data(scene, table=table, roles=replace(scene.data.roles, uncertainty=2))


def test_g_is_in_captions_reports_json_and_saved_files(tmp_path):
    scene = with_derived(PENDULUM, DerivedNumber("g", "4pi^2/slope", "m/s^2"))
    save_document(Document.of(scene), tmp_path / "lab.reglab")
    results = Results(Analysis(load_document(tmp_path / "lab.reglab").scenes[0]))
    report, caption = json_of(results), "{g} ± {g.se}, {other}"
    (entry,) = report["derived"]
    assert [entry["value"], entry["se"]] == pytest.approx([9.851294255132466, 0.1411940150446205], rel=1e-12)
    assert [report["numbers"]["g"], report["numbers"]["g.se"]] == [entry["value"], entry["se"]]
    assert plain(caption, live_numbers(results, caption)) == "9.85 ± 0.14, {other}"
    assert "g = 4pi^2/slope 9.85 ± 0.14 m/s²" in " ".join(as_text(report_of(results)).split())


def test_the_weighted_fit_gives_two_errors_and_a_plain_slope_is_labelled():
    bare = with_bars(scene_of(np.sqrt(LENGTH), TEN_SWINGS), [0.1, 0.1, 0.2, 0.2, 0.3, 0.3])
    scene = derive(bare, g="(2pi/weighted.slope)^2", rough="(2pi/slope)^2")
    expected = [10.076377453044199, 0.29735566157483273, 0.40147654365152446]
    assert values(scene, "g", "g.se", "g.se_known") == pytest.approx(expected, rel=1e-9)
    text = " ".join(as_text(report_of(Results(Analysis(scene)))).split())
    assert "10.08 ± 0.30 SE by scatter or ± 0.40 SE by bars" in text
    assert (
        text.count("unweighted")
        >= 1
        > as_text(report_of(Results(Analysis(derive(PENDULUM, a="slope"))))).count("unweighted")
    )
    assert keys_on_offer(bare)[0] == "weighted.slope"


def test_two_points_with_bars_have_only_the_error_from_the_bars():
    scene = derive(with_bars(scene_of([0, 1], [1, 3]), [0.3, 0.4]), a="2*weighted.slope")
    se, known = values(scene, "a.se", "a.se_known")
    assert isinstance(se, Undefined)
    assert known == pytest.approx(1.0)


@pytest.mark.parametrize("start", [2000, 1e6, 1.7e9])
def test_errors_keep_their_digits_far_from_zero(start):
    near, far = (derive(scene_of(at + np.arange(8), HILL, degree=2), peak="-slope/(2*power_2)") for at in (0, start))
    (peak, error), (far_peak, far_error) = values(near, "peak", "peak.se"), values(far, "peak", "peak.se")
    assert (far_peak - start, far_error) == pytest.approx((peak, error), rel=1e-5)


def test_a_formula_that_loses_its_digits_has_no_value_and_centred_coefficients_give_it():
    height = "{0}intercept - {0}slope^2/(4*{0}power_2)"
    near = derive(scene_of(np.arange(8), HILL, degree=2), top=height.format(""))
    far = derive(scene_of(1.7e9 + np.arange(8), HILL, degree=2), lost=height.format(""), top=height.format("centred."))
    assert values(far, "lost") == [LOST_DIGITS]
    assert values(far, "top", "top.se") == pytest.approx(values(near, "top", "top.se"))


@pytest.mark.parametrize("n", [30, 6000])
def test_a_height_on_the_curve_has_the_error_of_the_textbook_covariance(n):
    scene = derive(cloud(n, degree=2), part="intercept + 3*slope", height="part + 9*power_2")
    design = np.vander(scene.points.all.x, 3, increasing=True)
    (variance,), at = values(scene, "sigma2_unbiased"), np.array([1, 3, 9])
    assert values(scene, "height.se") == pytest.approx(
        [math.sqrt(variance * at @ np.linalg.inv(design.T @ design) @ at)]
    )


@pytest.mark.parametrize("function", ["ln", "log10", "exp", "sqrt", "abs", "sin", "cos", "tan", "radians", "2^", "-"])
def test_every_function_carries_an_error(function):
    formulas = {"a": f"{function}(slope)", "above": f"{function}(slope + 1e-6)", "below": f"{function}(slope - 1e-6)"}
    error, above, below, se = values(derive(PENDULUM, **formulas), "a.se", "above", "below", "slope.se")
    assert error == pytest.approx(abs(above - below) / 2e-6 * se, rel=1e-6)


def test_groups_are_independent_and_a_formula_follows_their_names():
    scene = derive(cloud(40, 2), gap="group[g0].slope - group[g1].slope")
    error, *own = values(scene, "gap.se", "group[g0].slope.se", "group[g1].slope.se")
    assert error == pytest.approx(math.hypot(*own))
    renamed = with_keys_following(scene, rename_group(scene, 0, "With [inhibitor]"))
    assert renamed.derived[0].formula == "group[With %5Binhibitor%5D].slope - group[g1].slope"
    assert values(renamed, "gap.se") == [error]


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("2*sigma", "no coefficient"),
        ("slope*mean_x", "other estimates"),
        ("slope*noisy", "other estimates"),
        ("slope - group[g0].slope", "two fits"),
        ("pooled - group[g0].slope", "two fits"),
        ("abs(slope - pooled)", "corner"),
        ("sqrt(slope - pooled)", "corner"),
    ],
)
def test_some_numbers_have_a_value_but_no_error(formula, reason):
    value, error = values(derive(cloud(40, 2), noisy="sigma", pooled="slope", a=formula), "a", "a.se")
    assert isinstance(value, float)
    assert reason in error.reason


def test_a_constant_adds_no_error_and_a_lost_input_gives_a_reason():
    scene = derive(cloud(20, degree=2), R="8.314", a="R*n*power_2")
    error, se = values(scene, "a.se", "power_2.se")
    assert error == pytest.approx(8.314 * 20 * se)
    assert "power_2" in values(replace(scene, model=PENDULUM.model), "a")[0].reason


def test_hidden_groups_withhold_only_the_formulas_that_name_one():
    scene = with_hidden(derive(cloud(20, 2), own="group[g1].slope", twice="2*own", a="slope"), "groups", True)
    results = Results(Analysis(scene))
    assert [each["name"] for each in json_of(results)["derived"]] == ["a"]
    assert "g1" not in as_text(report_of(results)) + str(json_of(results))


def test_a_hidden_fit_withholds_the_numbers_and_their_formulas():
    scene = with_hidden(derive(PENDULUM, g="4pi^2/slope"), "fit", True)
    results = Results(Analysis(scene))
    assert values(scene, "g", "g.se") == [HIDDEN, HIDDEN]
    assert "4pi" not in as_text(report_of(results)) + str(json_of(results))


@pytest.mark.parametrize(
    ("name", "formula", "words"),
    [
        ("slope", "1", "already names"),
        ("power_2", "1", "already names"),
        ("bootstrap", "1", "already names"),
        ("g", "1", "already names"),
        ("x", "1", "a column"),
        ("ln", "1", "meaning"),
        ("my g", "1", "one word"),
        ("a", "slop", "Did you mean slope"),
        ("a", "y/2", "is a column"),
        ("a", "a + 1", "Nothing is named"),
        ("a", "g.se_known", "Nothing is named"),
    ],
)
def test_a_bad_name_or_formula_is_refused(name, formula, words):
    with pytest.raises(RefusedError, match=words):
        derive(derive(PENDULUM, g="4pi^2/slope"), **{name: formula})


def test_a_word_that_only_starts_other_keys_is_a_free_name():
    scene = derive(PENDULUM, power="slope", test="power", a="test + test.df")
    assert values(scene, "a") == pytest.approx([values(scene, "slope")[0] + 4])


def test_texts_and_formulas_follow_a_new_name_and_a_number_in_use_stays():
    scene = replace(derive(PENDULUM, g="4pi^2/slope", off="(g - 9.81)/g.se"), caption="{g} ± {g.se}")
    scene = with_derived(scene, DerivedNumber("G", "4pi^2/slope"), "g")
    assert (scene.caption, scene.derived[1].formula) == ("{G} ± {G.se}", "(G - 9.81)/G.se")
    with pytest.raises(RefusedError, match="above it"):
        with_derived(scene, DerivedNumber("G", "off"), "G")
    with pytest.raises(RefusedError, match="“off” is worked out from “G”"):
        without_derived(scene, "G")
    assert without_derived(without_derived(scene, "off"), "G").derived == ()


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (9.8513, 0.1412, "9.85 ± 0.14"),
        (10.0, 0.0996, "10.00 ± 0.10"),
        (-54467.4, 383.2, "−54470 ± 380"),
        (3446782.0, 526459.0, "(3.45 ± 0.53)×10⁶"),
        (6.626e-34, 2.1e-36, "(6.626 ± 0.021)×10⁻³⁴"),
        (-0.0002, 0.0868, "0.000 ± 0.087"),
        (2.5, 0.0, "2.5 ± 0"),
        (2.5, Undefined("none"), "2.5 ± —"),
    ],
)
def test_an_error_has_two_digits_and_its_value_the_same_place(value, error, text):
    assert show_with_error(value, error) == text
