"""Guess r: the player reads a correlation off a scatter plot."""

import math
from collections.abc import Callable
from functools import lru_cache

from core.analysis.analysis import Analysis
from core.base.language import tr
from core.challenges.draws import Draws, scatter_for, standardised
from core.challenges.game import FULL_MARKS, SIDE, Round, RoundOutcome, scene_of
from core.document.options import Option
from core.document.scene import Scene
from core.fitting.fit import Fit

GUESS = Option("challenge.guess", 0, bounds=(-100, 100))
"""The player's r, in hundredths."""
_MIDDLE = SIDE / 2
_CLOSE = 5
_Points = tuple[list[float], list[float]]


def show_r(hundredths: int) -> str:
    return f"{hundredths / 100:.2f}".replace("-", "−")


def _cloud(r: float, count: int, draws: Draws, wide: float = 4.5, high: float = 4.5) -> _Points:
    """Returns points with that correlation, which reach `wide` and `high` from the middle of the plot."""
    x = standardised([draws.noise() for _ in range(count)])
    y = [r * at + math.sqrt(1 - r * r) * e for at, e in zip(x, scatter_for(x, draws), strict=True)]
    widest, highest = max(map(abs, x)), max(map(abs, y))
    return [_MIDDLE + wide * at / widest for at in x], [_MIDDLE + high * at / highest for at in y]


@lru_cache(maxsize=16)
def cloud_with(hundredths: int, count: int = 60) -> Scene:
    """Returns an ordinary cloud with that r, for the player to compare with."""
    return scene_of(*_cloud(hundredths / 100, count, Draws("comparison")))


def _strong(draws: Draws) -> _Points:
    return _cloud(draws.sign() * draws.between(0.75, 0.98), 60, draws)


def _weak(draws: Draws) -> _Points:
    return _cloud(draws.sign() * draws.between(0.15, 0.7), 60, draws)


def _shallow(draws: Draws) -> _Points:
    return _cloud(draws.sign() * draws.between(0.7, 0.97), 40, draws, high=draws.between(0.9, 1.5))


def _stray(draws: Draws) -> _Points:
    """Returns a cloud in one corner and a point in the opposite one, which makes or breaks the correlation."""
    x, y = _cloud(draws.between(-0.9, 0.1), draws.whole(14, 30), draws, 2.4, 2.4)
    x, y = [at - 2 for at in x] + [draws.between(8, 9.6)], [at - 2 for at in y] + [draws.between(8, 9.6)]
    return x, y if draws.sign() > 0 else [SIDE - at for at in y]


def _arch(draws: Draws) -> _Points:
    x, peak, way = draws.spaced(0.5, SIDE - 0.5, 45), draws.between(3.6, 6.4), draws.sign()
    drops = [(at - peak) * (at - peak) for at in x]
    return x, [_MIDDLE + way * (3.6 - 7.2 * drop / max(drops)) + 0.35 * draws.noise() for drop in drops]


_LEVELS: tuple[tuple[Callable[[Draws], _Points], str, str], ...] = (
    (
        _strong,
        tr(
            "The correlation, r, says how closely points follow a straight line. It runs from −1 for a perfect falling "
            "line, through 0 for no trend, to 1 for a perfect rising line. Slide to your guess."
        ),
        tr("You read it well. The thinner the cloud, the nearer r is to −1 or 1."),
    ),
    (
        _weak,
        tr("This cloud is looser. Does it rise or fall, and how clearly?"),
        tr("You read it well. Even a loose cloud can lean one way."),
    ),
    (
        _shallow,
        tr("These points hardly rise or fall. What is their r?"),
        tr("r is not steepness. A gentle slope has a strong r if the points keep close to it."),
    ),
    (
        _stray,
        tr("One point is far from the rest, and it counts too."),
        tr("One far point can outweigh all the rest."),
    ),
    (
        _arch,
        tr("These points follow a clear pattern. But how well would a straight line do?"),
        tr(
            "r measures only the straight-line trend. In a curve, the rising and falling parts work against each other."
        ),
    ),
)
"""Each level's points, its task, and its lesson. A level without a trap gives that only for a close guess."""


def _r_in(scene: Scene) -> int:
    fit = Analysis(scene).fit
    assert isinstance(fit, Fit)
    assert isinstance(fit.r, float)
    return round(100 * fit.r)


class CorrelationRound(Round):
    def __init__(self, index: int, draws: Draws) -> None:
        make_points, self.task, self._level_lesson = _LEVELS[index]
        self._has_trap = make_points not in (_strong, _weak)
        self._sign_is_plain = make_points not in (_stray, _arch)
        x, y = make_points(draws)
        self.scene = scene_of(x, y)
        self.r = _r_in(self.scene)
        if make_points is _stray:
            # Translators: "it" is the one point that lies far from the rest.
            without = tr("Without it, r would be {r}.", r=show_r(_r_in(scene_of(x[:-1], y[:-1]))))
            self._level_lesson = f"{self._level_lesson} {without}"

    def is_answered(self, scene: Scene) -> bool:
        return GUESS.key in scene.look.display

    def judge(self, scene: Scene) -> RoundOutcome:
        guess = GUESS.of(scene)
        result = tr("You guessed {guess}, and r is {r}.", guess=show_r(guess), r=show_r(self.r))
        return RoundOutcome(max(0, FULL_MARKS - 2 * abs(guess - self.r)), result, self._lesson(guess))

    def _lesson(self, guess: int) -> str:
        if guess * self.r < 0 and self._sign_is_plain:
            return tr("Check the sign first: r is above 0 if the points rise to the right, and below 0 if they fall.")
        if self._has_trap or abs(guess - self.r) <= _CLOSE:
            return self._level_lesson
        if abs(guess) < abs(self.r):
            return tr("The correlation is stronger than you thought. Even with an r of 0.7, a cloud is quite wide.")
        return tr("The correlation is weaker than you thought. To come near −1 or 1, points must hug a line.")


def picture() -> Scene:
    return cloud_with(-80)
