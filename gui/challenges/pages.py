"""The two pages of a game: a round, and the end."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from core.base.language import labelled, tr, trc
from core.challenges.catalogue import BEAT_THE_LINE, GUESS_R, MAKE_THE_PARADOX
from core.challenges.game import FULL_MARKS, HIGHEST_TOTAL, ROUNDS, Challenge, Game, praise
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.challenges.board import Board, sized_label
from gui.challenges.correlation_board import CorrelationBoard
from gui.challenges.line_board import LineBoard
from gui.challenges.paradox_board import ParadoxBoard
from gui.challenges.scores import ScoreRing, best_score
from gui.widgets.layout import Scroller, button, column, fill, row, rule
from gui.widgets.speech import announce

_BOARDS: dict[Challenge, Callable[[Any], Board[Any]]] = {
    BEAT_THE_LINE: LineBoard,
    GUESS_R: CorrelationBoard,
    MAKE_THE_PARADOX: ParadoxBoard,
}


@guarded
class MainButton(QPushButton):
    """The button that leads on, which Enter also presses."""

    def __init__(self, text: str, clicked: Callable[[], object]) -> None:
        super().__init__(text)
        self.setStyleSheet(
            f"font-size: {theme().font(1.15).pixelSize()}px; padding: {theme().px(7)}px {theme().px(20)}px"
        )
        self.clicked.connect(lambda: clicked())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignores the second click, which would skip the round's result."""


class ChallengePage(QWidget):
    main_button: MainButton

    def take_focus(self) -> None:
        self.main_button.setFocus()

    def introduction(self) -> list[str]:
        """Returns what a screen reader says when the page comes on show. A subclass must override it."""
        raise NotImplementedError

    def cancel_drag(self) -> bool:
        """Takes back any drag that is under way, and says whether there was one."""
        return False


class RoundPage(ChallengePage):
    handed_in = Signal()

    def __init__(self, game: Game, go_on: Callable[[], None]) -> None:
        super().__init__()
        self._game, self._go_on, px = game, go_on, theme().px
        self.board = board = _BOARDS[game.challenge](game.round)
        self.main_button = MainButton(tr("Check my answer"), self._lead_on)
        self.give_up = button(tr("Give up"), self._hand_in, tr("Shows a solution, and scores 0 for this round."))
        self.ring, self.headline = ScoreRing(104, FULL_MARKS), sized_label(size=1.5, role="heading")
        self.headline.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.result, self.lesson = sized_label(role="heading"), sized_label()
        hint = sized_label(board.keys_hint, 0.95, "muted")
        self._play = column(sized_label(game.round.task), board.controls, hint, spacing=px(14))
        self._feedback = column(
            row(self.ring, (self.headline, 1), spacing=px(12)), self.result, self.lesson, spacing=px(12)
        )
        self._heading = heading = sized_label(
            tr("Round {number} of {rounds}", number=game.index + 1, rounds=ROUNDS), 1.5, "heading"
        )
        text = Scroller(column(heading, self._play, self._feedback, None, spacing=px(10), margins=(px(16), px(12))))
        buttons = row(self.give_up, (self.main_button, 1), margins=(px(16), px(10)))
        side = column((text, 1), buttons, spacing=0)
        fill(QHBoxLayout(self), ((board, 1), rule(upright=True), side), spacing=0)
        self._feedback.hide()
        self.give_up.setVisible(game.challenge is MAKE_THE_PARADOX)
        self.give_up.setStyleSheet(self.main_button.styleSheet())
        side.setFixedWidth(max(px(350), buttons.sizeHint().width()))
        board.session.changed.connect(self._refresh)
        board.refresh()
        self._refresh()

    def take_focus(self) -> None:
        (self.main_button if self.board.revealed else self.board.first_control).setFocus()

    def introduction(self) -> list[str]:
        if self.board.revealed:
            return [self.ring.spoken_text(), self.headline.text(), self.result.text(), self.lesson.text()]
        keys = tr("Shift+Tab leads back to the plot, which the arrow keys read. Enter checks your answer.")
        return [self._heading.text(), self._game.round.task, *self.board.overview(), self.board.keys_hint, keys]

    def cancel_drag(self) -> bool:
        dragging = self.board.plot.gesture is not None
        self.board.plot.abandon_gesture()
        return dragging

    def _refresh(self) -> None:
        answered = self.board.round.is_answered(self.board.answer)
        self.main_button.setEnabled(self.board.revealed or answered)
        self.give_up.setEnabled(not answered)

    def _lead_on(self) -> None:
        if self.board.revealed:
            self._go_on()
        elif not self.board.session.dragging and self.board.round.is_answered(self.board.answer):
            self._hand_in()

    def _hand_in(self) -> None:
        self.cancel_drag()
        game = self._game
        game.hand_in(self.board.answer)
        outcome = game.outcomes[-1]
        self.board.reveal()
        self.ring.show_score(outcome.score)
        self.headline.setText(praise(outcome.score / FULL_MARKS))
        self.result.setText(outcome.result)
        self.lesson.setText(outcome.lesson)
        self.main_button.setText(tr("Next round") if game.under_way else tr("See my total"))
        self._refresh()
        self.take_focus()
        self._play.hide()
        self.give_up.hide()
        self._feedback.show()
        announce(self, *self.introduction())
        self.handed_in.emit()


class EndPage(ChallengePage):
    def __init__(self, game: Game, is_record: bool, play_again: Callable[[], None], other: QPushButton) -> None:
        """`other` is a button that leads to another challenge."""
        super().__init__()
        px, best = theme().px, best_score(game.challenge)
        self.ring = ScoreRing(170, HIGHEST_TOTAL)
        self.ring.show_score(game.total)
        self.main_button = MainButton(tr("Play again"), play_again)
        if is_record:
            self.standing = sized_label(tr("That is a new best score on this computer!"), role="answer")
        elif best == HIGHEST_TOTAL == game.total:
            self.standing = sized_label(tr("No score can beat that."), role="answer")
        else:
            self.standing = sized_label(tr("The score to beat on this computer is {best}.", best=best))
        words = column(
            None,
            sized_label(praise(game.total / HIGHEST_TOTAL), 2.2, "heading"),
            self.standing,
            row(self.main_button, other, None, spacing=px(10)),
            None,
            spacing=px(10),
        )
        lines = []
        names = [sized_label(tr("Round {number}", number=at + 1), role="muted", wrap=False) for at in range(ROUNDS)]
        name_width = max(name.sizeHint().width() for name in names) + px(8)
        for name, outcome in zip(names, game.outcomes, strict=True):
            score = sized_label(str(outcome.score), role="heading", wrap=False)
            for label, width in ((name, name_width), (score, px(36))):
                label.setFixedWidth(width)
                label.setAlignment(Qt.AlignmentFlag.AlignTop)
            lesson = sized_label(outcome.lesson)
            lesson.spoken_heading = labelled(name.text(), trc("noun", "Score {total}", total=outcome.score))
            lesson.refresh_speech()
            lines += [rule(), row(name, score, (lesson, 1), spacing=px(10))]
        card = column(None, row(self.ring, (words, 1), spacing=px(24)), *lines, None, spacing=px(9))
        card.setMaximumWidth(px(820))
        fill(QVBoxLayout(self), (Scroller(row(None, (card, 100), None, margins=(px(16), px(8)))),))

    def introduction(self) -> list[str]:
        return [self.ring.spoken_text(), self.standing.text()]
