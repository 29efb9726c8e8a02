"""What every challenge has in common: five rounds, each scored out of 100."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from core.base.language import tr
from core.challenges.draws import Draws
from core.document.data import Data
from core.document.origin import BuiltIn
from core.document.scene import Look, Scene
from core.document.view import View

ROUNDS = 5
FULL_MARKS = 100
HIGHEST_TOTAL = ROUNDS * FULL_MARKS
SIDE = 10
"""The length of each axis in a round whose points can lie anywhere."""
ORIGIN = BuiltIn(simulated="data")


def scene_of(x: list[float], y: list[float]) -> Scene:
    data = Data.of([round(value, 2) for value in x], [round(value, 2) for value in y], origin=ORIGIN)
    return Scene(data, look=Look(View(-0.3, SIDE + 0.3, -0.3, SIDE + 0.3)))


@dataclass(frozen=True)
class RoundOutcome:
    score: int
    result: str
    """A sentence that sets the player's answer beside the best one."""
    lesson: str
    """What there is to learn from the miss."""


class Round(ABC):
    """One puzzle. The player's answer is a changed copy of its scene."""

    scene: Scene
    task: str

    @abstractmethod
    def is_answered(self, scene: Scene) -> bool:
        """Says whether the scene holds an answer that can be handed in."""

    @abstractmethod
    def judge(self, scene: Scene) -> RoundOutcome:
        """Scores the answer that the scene holds."""


@dataclass(frozen=True)
class Challenge:
    key: str
    """The name that seeds the rounds and stores the best score. It must never change."""
    title: str
    sentence: str
    make_round: Callable[[int, Draws], Round]
    """A function that makes the round at a position from 0 to 4."""
    picture: Callable[[], Scene]
    """A function that returns a scene to show for the challenge in a list."""

    def round(self, code: str, index: int) -> Round:
        return self.make_round(index, Draws(f"{self.key} {code} {index}"))


class Game:
    """One player's way through the rounds of a challenge."""

    def __init__(self, challenge: Challenge, code: str) -> None:
        self.challenge, self.code = challenge, code
        self.outcomes: list[RoundOutcome] = []
        self.index = 0
        self.round = challenge.round(code, 0)
        self.finished = False

    @property
    def outcome(self) -> RoundOutcome | None:
        """The outcome of the present round, or None while it is being played."""
        return self.outcomes[self.index] if self.index < len(self.outcomes) else None

    @property
    def total(self) -> int:
        return sum(outcome.score for outcome in self.outcomes)

    @property
    def under_way(self) -> bool:
        return 0 < len(self.outcomes) < ROUNDS

    def hand_in(self, scene: Scene) -> None:
        if self.outcome is None:
            self.outcomes.append(self.round.judge(scene))

    def go_on(self) -> None:
        """Starts the next round, or finishes the game after the last."""
        if len(self.outcomes) == ROUNDS:
            self.finished = True
        elif self.outcome:
            self.index += 1
            self.round = self.challenge.round(self.code, self.index)


def praise(share: float) -> str:
    """Returns a headline for a score that is this share of the highest."""
    steps = (1.0, tr("Perfect!")), (0.9, tr("Excellent!")), (0.7, tr("Well done")), (0.4, tr("Getting there"))
    return next((words for least, words in steps if share >= least), tr("A tricky one"))
