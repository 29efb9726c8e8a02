"""The challenges' rounds, scores and feedback."""

import hashlib
from itertools import product

import numpy as np
import pytest

from core.base.limits import RefusedError
from core.challenges.beat_the_line import line_in, with_ends
from core.challenges.catalogue import BEAT_THE_LINE, CHALLENGES, GUESS_R, MAKE_THE_PARADOX
from core.challenges.draws import read_code
from core.challenges.game import ROUNDS, Game
from core.challenges.guess_r import GUESS, cloud_with

CODES = ["1000", "4821", "WEEK3", "A", "0"]


def rounds_of(challenge, codes=CODES):
    return [challenge.round(code, index) for code in codes for index in range(ROUNDS)]


def places(scene):
    return scene.points.all.x, scene.points.all.y


def ends_of_fit(scene, rows=slice(None)):
    x, y = places(scene)
    return np.polyval(np.polyfit(x[rows], y[rows], 1), line_in(scene).x)


def is_paradox(x, y, group):
    def trend(own):
        return (x[own] - x[own].mean()) @ y[own]

    return trend(slice(None)) < -1e-9 and all(trend(group == each) > 1e-9 for each in set(group))


@pytest.mark.parametrize(
    ("challenge", "digest"),
    [(BEAT_THE_LINE, "efeb4edb74553507"), (GUESS_R, "8d42edc355518213"), (MAKE_THE_PARADOX, "7b477bed8df0bd7f")],
)
def test_a_code_gives_the_rounds_that_it_always_has(challenge, digest):
    """Teachers hand codes out, so these digests must never be updated."""
    text = repr([[values.tolist() for values in places(each.scene)] for each in rounds_of(challenge)])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("challenge", CHALLENGES)
def test_rounds_are_fresh_unanswered_and_in_view(challenge):
    rounds = rounds_of(challenge)
    assert len({np.array(places(each.scene)).tobytes() for each in rounds}) == len(rounds)
    assert not any(each.is_answered(each.scene) for each in rounds)
    for scene in (challenge.picture(), *(each.scene for each in rounds)):
        assert all(map(scene.look.view.contains, *places(scene)))


def test_a_code_is_read_as_people_type_it():
    assert {read_code(typed) for typed in ("week3", " Week 3 ", "WEEK-3", "week\uff13")} == {"WEEK3"}
    for typed in ("", " - ", "a/b", "é", "1" * 13):
        with pytest.raises(RefusedError, match="A code is"):
            read_code(typed)


def test_the_best_line_scores_100_even_at_the_nearest_stops_of_the_sliders():
    for each in rounds_of(BEAT_THE_LINE):
        assert each.judge(with_ends(each.scene, *(20 * ends_of_fit(each.scene)).round() / 20)).score == 100


@pytest.mark.parametrize(("excess", "score"), [(0.01, 97), (0.05, 87), (0.2, 58), (1.0, 13)])
def test_a_line_is_scored_as_the_manual_says(excess, score):
    each = BEAT_THE_LINE.round("1000", 1)
    x, y = places(each.scene)
    least = np.polyfit(x, y, 1, full=True)[1][0]
    outcome = each.judge(with_ends(each.scene, *ends_of_fit(each.scene) + np.sqrt(excess * least / len(x))))
    assert outcome.score == score
    assert f"{least * (1 + excess):.2f}. The best line's add up to {least:.2f}" in outcome.result


@pytest.mark.parametrize("code", CODES)
def test_the_lesson_names_the_miss_of_a_line(code):
    each = BEAT_THE_LINE.round(code, 1)
    best = ends_of_fit(each.scene)
    tilt = best - best.mean()
    misses = {"high": best + 0.5, "low": best - 0.5, "steep": best + tilt / 2, "flat": best - tilt / 2}
    for words, ends in (misses | {"wrong way": best[::-1]}).items():
        assert words in each.judge(with_ends(each.scene, *ends)).lesson
    for each in (BEAT_THE_LINE.round(code, index) for index in (3, 4)):
        ignoring_it = with_ends(each.scene, *ends_of_fit(each.scene, slice(-1)))
        assert "pulls harder than you allowed" in each.judge(ignoring_it).lesson


def test_a_guess_is_scored_against_pearsons_r():
    for each in rounds_of(GUESS_R):
        r = round(100 * np.corrcoef(*places(each.scene))[0, 1])
        inward = -1 if r > 0 else 1
        assert [each.judge(GUESS.set(each.scene, r + inward * off)).score for off in (0, 10, 60)] == [100, 80, 0]


def test_the_lesson_names_the_miss_of_a_guess():
    each = GUESS_R.round("1000", 1)
    for factor, words in ((-1, "sign"), (0, "stronger"), (1, "read it well"), (1.4, "weaker")):
        assert words in each.judge(GUESS.set(each.scene, round(factor * each.r))).lesson
    stray = GUESS_R.round("1000", 3)
    others = np.corrcoef(*(values[:-1] for values in places(stray.scene)))[0, 1]
    assert f"would be {others:.2f}".replace("-", "−") in stray.judge(GUESS.set(stray.scene, 0)).lesson


@pytest.mark.parametrize("guess", [-100, -37, 0, 85, 100])
def test_the_cloud_for_a_guess_has_that_r(guess):
    assert np.corrcoef(*places(cloud_with(guess)))[0, 1] == pytest.approx(guess / 100, abs=0.002)


def test_every_paradox_has_a_solution_in_its_fewest_moves():
    for each in rounds_of(MAKE_THE_PARADOX):
        assert is_paradox(*places(each.solution), each.solution.points.all.group)
        assert each.moves_in(each.solution) == each.fewest
        assert (each.judge(each.solution).score, each.judge(each.scene).score) == (100, 0)


@pytest.mark.parametrize("index", [2, 4])
def test_no_single_move_solves_a_paradox_that_needs_two(index):
    each = MAKE_THE_PARADOX.round("4821", index)
    assert each.fewest == 2
    (x, y), group = places(each.scene), each.scene.points.all.group
    for piece in each.pieces:
        moved = np.isin(np.arange(len(x)), piece.rows)
        assert not any(is_paradox(x + moved * dx, y + moved * dy, group) for dx, dy in product(piece.across, piece.up))


def test_an_extra_move_costs_25_until_it_is_put_back():
    each = MAKE_THE_PARADOX.round("1000", 0)
    left, right = each.pieces
    both = each.shifted(each.shifted(each.scene, left, 0, 99), right, 0, -99)
    assert (each.moves_in(both), each.judge(both).score) == (2, 75)
    assert each.moves_in(each.shifted(both, right, 0.3, -0.3)) == 1


def test_a_paradox_does_not_count_if_a_group_falls():
    each = MAKE_THE_PARADOX.round("1000", 3)
    scene = each.shifted(each.shifted(each.scene, each.pieces[0], -99, 99), each.pieces[-1], 99, -99)
    assert each.goals(scene) == (True, False)
    assert each.judge(scene).score == 0


def test_a_round_is_scored_once_and_cannot_be_skipped():
    game = Game(GUESS_R, "1000")
    for index in range(ROUNDS):
        game.go_on()
        assert (game.index, game.finished) == (index, False)
        for guess in (game.round.r, 100):
            game.hand_in(GUESS.set(game.round.scene, guess))
        game.go_on()
    assert (game.total, game.finished) == (500, True)
