"""A scene's goal, and the praise for a line near the best."""

from dataclasses import replace

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.document.conceal import FIT_LOCKED, with_guess, with_hidden
from core.document.data import Data
from core.document.goal import Goal, Target
from core.document.keys import with_keys
from core.document.marks import OwnLine
from core.document.scene import Document, Scene
from core.results.results import Results
from core.saving.loader import load_document
from core.saving.writer import save_document
from core.topics.goals import goal_numbers, progress_towards
from core.topics.least_squares.praise import earns_praise

# The best line is y = 1 + x, and its RSS is 4.
FOUR = Scene(Data.of([0, 0, 2, 2], [0, 2, 2, 4]))
GOAL = Goal("Pick {n}", (Target("slope", 0.5, None, "Steeper"), Target("selected.y", 3, 5, "Higher")), "{slope}!")


def progress(scene, *selected):
    return progress_towards(GOAL, Results(Analysis(scene)), np.array(selected, np.int32))


def test_the_first_missed_target_gives_the_hint():
    assert progress(Scene(Data.of([0, 2], [4, 4])), 0) == (False, "Steeper")
    assert [progress(FOUR, *ids) for ids in ([], [0], [3], [2, 3])] == [
        (False, ""),
        (False, "Higher"),
        (True, "{slope}!"),
        (False, ""),
    ]


def test_a_hidden_number_meets_no_target_and_earns_no_hint():
    for scene in (FOUR, Scene(Data.of([0, 2], [4, 4]))):
        assert progress(with_hidden(scene, "fit", True), 1) == (False, "")


def test_texts_quote_the_selected_point():
    numbers = goal_numbers(Results(Analysis(FOUR)), np.array([3], np.int32), "{selected.residual} {n}")
    assert numbers == {"selected.residual": "1", "n": "4"}


def test_a_goal_is_saved_and_follows_a_rename(tmp_path):
    scene = replace(FOUR, goal=GOAL)
    save_document(Document.of(scene), tmp_path / "goal.reglab")
    assert load_document(tmp_path / "goal.reglab").scenes[0].goal == GOAL
    renamed = with_keys(scene, lambda key: key.replace("slope", "r")).goal
    assert (renamed.targets[0].key, renamed.response) == ("r", "{r}!")


@pytest.mark.parametrize(("lift", "praised"), [(0.14, True), (0.15, False), (0.0, False)])
def test_a_line_within_two_percent_is_praised_even_blind_but_never_where_it_is_marked(lift, praised):
    line = OwnLine((0.0, 2.0), (1 + lift, 3 + lift))
    scenes = FOUR, with_hidden(FOUR, "fit", True), FIT_LOCKED.set(FOUR, True)
    assert [earns_praise(Results(Analysis(with_guess(each, line)))) for each in scenes] == [praised, praised, False]


def test_hiding_the_fit_takes_away_the_praise_that_would_tell_where_it_is():
    near = with_guess(FOUR, OwnLine((0.0, 2.0), (1.1, 3.1)))
    assert not earns_praise(Results(Analysis(with_hidden(near, "fit", True))))
