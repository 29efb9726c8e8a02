"""The list of challenges."""

from core.base.language import tr
from core.challenges import beat_the_line, guess_r, make_the_paradox
from core.challenges.game import Challenge

BEAT_THE_LINE = Challenge(
    "line",
    tr("Beat the line"),
    tr("Place a line by eye, and see how near you come to the best one."),
    beat_the_line.LineRound,
    beat_the_line.picture,
)
GUESS_R = Challenge(
    "r",
    tr("Guess r"),
    tr("Judge how closely a cloud of points follows a straight line."),
    guess_r.CorrelationRound,
    guess_r.picture,
)
MAKE_THE_PARADOX = Challenge(
    "paradox",
    tr("Make the paradox"),
    tr("Make the trend fall overall while it rises in every group."),
    make_the_paradox.ParadoxRound,
    make_the_paradox.picture,
)
CHALLENGES = BEAT_THE_LINE, GUESS_R, MAKE_THE_PARADOX
