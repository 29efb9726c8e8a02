"""Challenges, played in the real window."""

import numpy as np
import pytest

from core.challenges.catalogue import BEAT_THE_LINE, GUESS_R, MAKE_THE_PARADOX
from gui.base.preferences import preferences
from gui.base.theme import theme, tint
from gui.challenges.pages import EndPage
from gui.challenges.scores import best_score
from gui.challenges.window import ChallengeWindow
from scripts.driver import Driver
from tests.gui.seeing import pixels_of


class Player(Driver):
    """A driver whose mouse and keys go to the window of the challenges."""

    def __init__(self, window):
        self.window = window
        window.resize(900, 560)
        window.show()
        window.activateWindow()
        self.settle()

    board = property(lambda self: self.window.page.board)
    session = property(lambda self: self.window.page.board.session if hasattr(self.window.page, "board") else IDLE)
    canvas = property(lambda self: self.board.plot)

    def enter_code(self, code):
        self.window.code.setFocus()
        self.window.code.selectAll()
        self.type(code)
        self.keys("Return")

    def slide(self, steps):
        big, small = divmod(abs(steps), 10)
        self.keys(*["PgUp" if steps > 0 else "PgDown"] * big, *["Up" if steps > 0 else "Down"] * small)

    def sees(self, colour, at):
        spot, pixels = self.pixel(at), pixels_of(self.canvas.grab().toImage())
        near = pixels[spot.y() - 1 : spot.y() + 2, spot.x() - 1 : spot.x() + 2, :3].astype(int)
        return np.abs(near - tint(colour).getRgb()[:3]).max(axis=2).min() < 30


class IDLE:
    refresh_requested = False


@pytest.fixture
def play(lab):
    def start(challenge):
        players.append(Player(ChallengeWindow(lab.window, challenge)))
        players[-1].enter_code("week 3")
        return players[-1]

    players = []
    yield start
    for player in players:
        player.window.hide()


def test_guess_r_by_keys_to_the_end_keeps_the_best_score(play):
    preferences().setValue("best_score/r", 120)
    player = play(GUESS_R)
    for index in range(5):
        player.keys("Return")  # A stray Enter must not hand in a guess that was never made.
        assert len(player.window.game.outcomes) == index
        player.keys("Right", "Left")
        player.slide(int(GUESS_R.round("WEEK3", index).r / 10) * 10)
        player.keys("Return", "Return")
    total = sum(100 - 2 * (abs(GUESS_R.round("WEEK3", index).r) % 10) for index in range(5))
    assert isinstance(player.window.page, EndPage)
    assert player.window.page.ring.spoken_text() == f"Score: {total} out of 500"
    assert "new best" in player.window.page.standing.text()
    assert best_score(GUESS_R) == total
    player.keys("Return")
    assert (player.window.game.total, player.window.code.text().isdigit()) == (0, True)


def test_the_best_line_is_drawn_only_after_the_players_line_is_checked(play):
    player = play(BEAT_THE_LINE)
    best = player.board.round.best
    spot = 0.0, best.at(0.0)
    player.drag((0.5, 1), (0.5, 9.5))
    player.drag((9.5, 1), (9.5, 9.5))
    assert player.sees(theme().own, (5, 9.5))
    assert not player.sees(theme().ink, spot)
    player.keys("Return")
    player.board.glide.setCurrentTime(player.board.glide.duration())
    assert player.sees(theme().ink, spot)
    assert "too high" in player.window.page.lesson.text()
    player.drag((0.5, 9.5), (0.5, 5))
    player.keys("Ctrl+Z")
    assert player.sees(theme().own, (5, 9.5))


def test_the_paradox_by_keys_and_by_mouse(play):
    player = play(MAKE_THE_PARADOX)
    puzzle = player.board.round
    index, shift = next(
        (index, shift)
        for index, piece in enumerate(puzzle.pieces)
        if any(shift := puzzle.shift_of(puzzle.solution, piece))
    )
    player.keys(*["Down"] * index)
    for steps in shift:
        player.keys("Tab")
        player.slide(steps)
    player.keys("Return")
    assert player.window.game.total == 100
    player.keys("Return")
    first = player.points[0]
    player.drag(first, (first[0] + 1, first[1] + 6))
    assert (player.points[0], player.board.moves.text()) == ((first[0] + 1, first[1] + 6), "Moves: 1")
    player.push(player.control("Give up"))
    assert [outcome.score for outcome in player.window.game.outcomes] == [100, 0]


def test_a_bad_code_or_another_tab_loses_no_game(play, answers):
    player = play(GUESS_R)
    player.keys("Right", "Return")
    game = player.window.game
    player.enter_code("?!")
    assert "A code is" in player.window.note.text()
    player.push(player.control("Beat the line"))
    assert player.window.game.code == "WEEK3"
    player.push(player.control("Guess r"))
    answers.will("Keep playing")
    player.keys("Esc")
    assert (player.window.isVisible(), player.window.game, game.index) == (True, game, 0)


def test_playing_while_presenting_leaves_the_document_alone(lab, answers):
    lab.click((5, 8))
    lab.window.presenter.toggle(full_screen=False)
    lab.settle()

    def state():
        return lab.session.document, lab.session.history.revision, lab.session.unsaved, lab.session.presenting

    def play_a_round(window):
        player = Player(window)
        player.keys("PgUp", "Del", "H", "Ctrl+Z", "Ctrl+Z", "PgUp", "Return")
        assert len(window.game.outcomes) == 1
        window.hide()

    before = state()
    answers.will(play_a_round)
    lab.keys("F6")
    assert state() == before
