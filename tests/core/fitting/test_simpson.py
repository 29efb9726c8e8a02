import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from core.analysis.analysis import Analysis
from core.base.undefined import Undefined
from core.document.scene import Scene
from core.fitting.simpson import separate_fits
from core.fitting.terms import slope_of
from core.library import examples
from core.topics.simpson import maker as paradox_maker
from core.topics.simpson.verdict import noise_note, verdict_sentence
from scripts.made_up import scene_of
from tests.scenes import AWKWARD

HALVES = [0, 0, 0, 1, 1, 1]


@given(st.integers(0, 10_000), st.integers(2, 9))
def test_the_pooled_slope_is_the_mix_and_within_is_the_dummy_regression(seed, groups):
    rng = np.random.default_rng(seed)
    group = np.append(np.arange(groups), rng.integers(groups - 1, size=30))
    x, y = rng.normal(rng.normal(0, 3, groups)[group]), rng.normal(rng.normal(0, 3, groups)[group])
    analysis = Analysis(scene_of(x, y, group))
    found = analysis.simpson
    assert found.pooled_slope == approx(
        found.within_share * found.within_slope + (1 - found.within_share) * found.between_slope
    )
    design = np.column_stack([x, np.eye(groups)[group]])
    coefficients, (rss,), *_ = np.linalg.lstsq(design, y)
    assert found.within_slope == approx(coefficients[0])
    assert found.within_slope_se**2 == approx(rss / (len(x) - groups - 1) * np.linalg.inv(design.T @ design)[0, 0])
    assert slope_of(analysis.with_groups_shifted(*found.shifts(1.0)).line).estimate == approx(found.within_slope)

    separate = np.column_stack([np.eye(groups)[group], np.eye(groups)[group] * x[:, None]])
    coefficients, _, rank, _ = np.linalg.lstsq(separate, y)
    together = separate_fits(analysis.group_rows, analysis.group_fits, analysis.fit)
    assert together.sigma2_unbiased == approx(np.sum((y - separate @ coefficients) ** 2) / (len(x) - rank))


@pytest.mark.parametrize(
    ("x", "y", "group", "verdict"),
    [
        ([1, 2, 3, 6, 7, 8], [7, 8, 9, 2, 3, 4], HALVES, "reversal"),
        ([1, 2, 3, 6, 7, 8], [7, 10, 13, 4, 3, 2], HALVES, "partial"),
        ([1, 2, 3, 6, 7, 8], [7, 8, 9, 0.3, 0.3, 0.3], HALVES, "partial"),
        ([1, 2, 3, 6, 7, 8], [0.7, 0.7, 0.7, 0.3, 0.3, 0.3], HALVES, "none"),
        ([1, 2, 3, 1, 2, 3], [1, 2, 4, 5, 7, 8], HALVES, "none"),
        ([1, 2, 3, 9], [1, 2, 4, 0], [0, 0, 0, 1], "undefined"),
        ([1, 1, 1, 2, 2, 2], [1, 2, 4, 5, 7, 8], HALVES, "undefined"),
    ],
)
def test_verdicts(x, y, group, verdict):
    assert Analysis(scene_of(x, y, group)).simpson.verdict == verdict


def test_groups_with_the_same_centre_have_no_between_slope():
    found = Analysis(scene_of([0.1, 0.2, 0.3, 0.0, 0.2, 0.4], [1, 2, 4, 5, 7, 8], HALVES)).simpson
    assert isinstance(found.between_slope, Undefined)
    assert found.within_share == 1


@pytest.mark.parametrize(
    ("build", "sentence"),
    [
        (examples.study_time, "Grade rises with Study time in each of the groups, but falls when they are pooled."),
        (examples.penguins, "Bill depth rises with Bill length in each of the groups, but falls when they are pooled."),
        (
            examples.dose_and_recovery,
            "Recovery score rises with Dose in each of the groups, but falls when they are pooled.",
        ),
        (
            examples.grouping_changes_nothing,
            "Plant height rises with Water in each of the groups, and also when they are pooled.",
        ),
        (lambda: paradox_maker.made(Scene()), "y rises with x in each of the groups, but falls when they are pooled."),
    ],
)
def test_the_verdict_speaks_in_the_datas_own_names(build, sentence):
    analysis = Analysis(build())
    assert verdict_sentence(analysis.simpson, analysis.scene) == sentence
    assert not noise_note(analysis.simpson, 0.95)


def test_the_verdict_says_when_groups_disagree_or_have_no_slope():
    x, y = [1, 2, 3, 6, 7, 9, 9], [10, 13, 16, 3, 2, 0, 1]
    analysis = Analysis(scene_of(x, y, [0, 0, 0, 1, 1, 2, 2]))
    assert verdict_sentence(analysis.simpson, analysis.scene) == (
        "y rises with x within the groups on average, though not in each. When the groups are pooled, y falls. "
        "1 group has no slope of its own, so it counts only when pooled."
    )


def test_a_reversal_that_could_be_chance_says_so():
    found = Analysis(scene_of([1, 2, 3, 6, 7, 8], [7, 10, 8, 2, 5, 3], HALVES)).simpson
    assert (found.verdict, noise_note(found, 0.95)) == (
        "reversal",
        "Both slopes' 95% intervals include 0, so this may be noise.",
    )


def test_empty_single_and_vertical_groups_have_no_fit_of_their_own():
    assert [isinstance(fit, Undefined) for fit in Analysis(AWKWARD["odd groups"]).group_fits] == [
        True,
        True,
        False,
        True,
    ]
