"""Scores: the best ones on this computer, and the widgets that show them."""

from PySide6.QtCore import QEasingCurve, QRect, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPen

from core.base.language import labelled, tr, trc
from core.challenges.game import FULL_MARKS, HIGHEST_TOTAL, ROUNDS, Challenge, Game
from gui.base.preferences import preferences
from gui.base.theme import theme, tint
from gui.widgets.live import LiveWidget
from gui.widgets.speech import Readable

_COUNT_UP_MS = 600
_CENTRED = Qt.AlignmentFlag.AlignCenter


def best_score(challenge: Challenge) -> int | None:
    """Returns the best total on this computer, or None if no game has been finished."""
    stored = str(preferences().value(f"best_score/{challenge.key}"))
    return next((total for total in range(HIGHEST_TOTAL + 1) if str(total) == stored), None)


def record_score(game: Game) -> bool:
    """Keeps the game's total if it is the best so far, and says whether it beat an earlier one."""
    before = best_score(game.challenge)
    preferences().setValue(f"best_score/{game.challenge.key}", max(game.total, before or 0))
    return before is not None and game.total > before


def _colour_for(share: float) -> str:
    return theme().truth if share >= 0.7 else theme().accent if share >= 0.4 else theme().error


class ScoreRing(LiveWidget, Readable):
    """A score in a ring, which fills as the number counts up."""

    def __init__(self, side: int, highest: int) -> None:
        super().__init__()
        self._side, self._highest, self._score = side, highest, 0
        self.setFixedSize(theme().px(side), theme().px(side))
        self.count_up = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_COUNT_UP_MS)
        self.count_up.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.count_up.valueChanged.connect(lambda _: self.update())

    def spoken_text(self) -> str:
        return tr("Score: {score} out of {highest}", score=self._score, highest=self._highest)

    def show_score(self, score: int) -> None:
        self._score = score
        self.refresh_speech()
        self.count_up.stop()
        self.count_up.start()

    def paint(self, painter: QPainter, area: QRect) -> None:
        colours, shown = theme(), self._score * self.count_up.currentValue()
        width = self.width() / 12
        ring = QRectF(self.rect()).adjusted(width, width, -width, -width)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(tint(colours.grey, 0.3), width))
        painter.drawEllipse(ring)
        painter.setPen(QPen(tint(_colour_for(self._score / self._highest)), width, c=Qt.PenCapStyle.RoundCap))
        painter.drawArc(ring, 90 * 16, -round(360 * 16 * shown / self._highest))
        painter.setPen(tint(colours.ink))
        painter.setFont(colours.font(self._side / 46, bold=True))
        painter.drawText(ring.translated(0, -0.7 * width), _CENTRED, str(round(shown)))
        painter.setPen(tint(colours.muted))
        painter.setFont(colours.font(max(0.85, self._side / 150)))
        out_of = trc("after a score, as in 80 of 100", "of {highest}", highest=self._highest)
        painter.drawText(ring.translated(0, 1.9 * width), _CENTRED, out_of)


class RoundScores(LiveWidget, Readable):
    """A box for each round, which holds its score once it has been played."""

    def __init__(self) -> None:
        super().__init__()
        self._scores: list[int] = []
        self._present = 0
        self.setFixedSize(theme().px(40 * ROUNDS), theme().px(28))

    def spoken_text(self) -> str:
        return labelled(tr("Scores of the rounds"), ", ".join(map(str, self._scores))) if self._scores else ""

    def show_game(self, game: Game) -> None:
        self._scores, self._present = [outcome.score for outcome in game.outcomes], game.index
        self.refresh_speech()
        self.update()

    def paint(self, painter: QPainter, area: QRect) -> None:
        colours, step, gap = theme(), self.width() / ROUNDS, theme().px(2)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(colours.font(bold=True))
        for index in range(ROUNDS):
            box = QRectF(index * step, 0, step, self.height()).adjusted(gap, gap, -gap, -gap)
            played = index < len(self._scores)
            if played:
                edge = fill = _colour_for(self._scores[index] / FULL_MARKS)
            else:
                edge, fill = colours.accent if index == self._present else colours.border, colours.raised
            painter.setPen(QPen(tint(edge), colours.px(1.5)))
            painter.setBrush(tint(fill))
            painter.drawRoundedRect(box, colours.px(6), colours.px(6))
            if played:
                painter.setPen(tint(colours.paper))
                painter.drawText(box, _CENTRED, str(self._scores[index]))
