"""Beat the line: the player places a line by eye, and is scored against the least RSS."""

import math
from dataclasses import dataclass

import numpy as np

from core.analysis.analysis import Analysis
from core.base.language import tr
from core.challenges.draws import Draws, scatter_for
from core.challenges.game import FULL_MARKS, SIDE, Round, RoundOutcome, scene_of
from core.document.scene import Scene
from core.fitting.fit import Fit, fit_points
from core.fitting.model import LINE
from core.topics.least_squares.own_curve import OwnCurve, own_curve

_HANDLES = np.array([0.5, SIDE - 0.5])
_START = OwnCurve(_HANDLES, np.array([1.0, 1.0]), LINE)


@dataclass(frozen=True)
class LineLevel:
    task: str
    lesson: str
    """What a player is told whose line has no miss to speak of."""
    count: int
    scatter: float
    slopes: tuple[float, float]
    """The least and the greatest steepness."""
    last_x: float = SIDE - 0.6
    stray: bool = False
    """Whether one more point lies far from the others' line."""
    shows_total: bool = False
    shows_squares: bool = False
    shows_misses: bool = False


_LEVELS = (
    LineLevel(
        tr(
            "Drag the two rings to lay your line through the points. Each point's miss, straight up or down to your "
            "line, is drawn as a square. Make their total area as small as you can."
        ),
        tr("No line has a smaller total than the best one, which is why it is called the least-squares line."),
        count=7,
        scatter=0.75,
        slopes=(0.35, 0.65),
        shows_total=True,
        shows_squares=True,
    ),
    LineLevel(
        tr("The total is hidden from now on. Make the squares as small as you can by eye."),
        tr("The best line need not touch any point. Its misses above and below cancel exactly."),
        count=10,
        scatter=0.85,
        slopes=(0.3, 0.6),
        shows_squares=True,
    ),
    LineLevel(
        tr("Here is a wider cloud, with only the misses drawn. Imagine their squares."),
        tr("The best line always passes through the middle of the cloud: the average x and the average y."),
        count=30,
        scatter=1.2,
        slopes=(0.2, 0.45),
        shows_misses=True,
    ),
    LineLevel(
        tr("Now you have only your eye. One point has strayed from the rest, and its square counts too."),
        tr("You allowed for the stray point. One big square can outweigh many small ones."),
        count=10,
        scatter=0.45,
        slopes=(0.45, 0.7),
        stray=True,
    ),
    LineLevel(
        tr("One point is far out to the side. How hard does it pull?"),
        tr("A point far out to the side works like a long lever, and can turn the whole line."),
        count=12,
        scatter=0.4,
        slopes=(0.5, 0.9),
        last_x=5.0,
        stray=True,
    ),
)


def _points(level: LineLevel, draws: Draws) -> tuple[list[float], list[float]]:
    """Returns points that fit on the plot, with the stray one last."""
    while True:
        x, slope = draws.spaced(0.6, level.last_x, level.count), draws.between(*level.slopes)
        middle, height = (0.6 + level.last_x) / 2, draws.between(4.2, 5.8)
        y = [height + slope * (at - middle) + level.scatter * e for at, e in zip(x, scatter_for(x, draws), strict=True)]
        if level.stray:
            x.append(draws.between(7.8, 9.4))
            y.append(draws.between(0.6, 2.6))
        if all(0.3 < value < SIDE - 0.3 for value in y):
            break
    across, up = draws.sign(), draws.sign()
    return [at if across > 0 else SIDE - at for at in x], [at if up > 0 else SIDE - at for at in y]


def line_in(scene: Scene) -> OwnCurve:
    return own_curve(scene, scene.look.view or scene.framing)


def with_ends(scene: Scene, left: float, right: float) -> Scene:
    """Returns the scene with the player's line through these heights, each kept on the plot."""
    return OwnCurve(_HANDLES, np.array([left, right]).clip(0, SIDE), LINE).stored_in(scene)


def own_rss(scene: Scene) -> float:
    return line_in(scene).root_rss(Analysis(scene).rows) ** 2


def _rise(fit: Fit) -> float:
    return float(np.diff(fit.curve(_HANDLES))[0])


class LineRound(Round):
    def __init__(self, index: int, draws: Draws) -> None:
        self.level = _LEVELS[index]
        self.task = self.level.task
        self.scene = _START.stored_in(scene_of(*_points(self.level, draws)))
        best = Analysis(self.scene).fit
        assert isinstance(best, Fit)
        self.best = best

    def is_answered(self, scene: Scene) -> bool:
        return scene.marks.own_line != self.scene.marks.own_line

    def judge(self, scene: Scene) -> RoundOutcome:
        own, least = own_rss(scene), self.best.root_rss**2
        # The cube spreads the scores, since any sensible line comes within a fifth or so of the least RSS.
        score = min(FULL_MARKS, math.floor(FULL_MARKS * (least / own) ** 3 + 0.9))
        result = tr(
            "Your squares add up to {own}. The best line's add up to {least}.", own=f"{own:.2f}", least=f"{least:.2f}"
        )
        return RoundOutcome(score, result, self._lesson(line_in(scene), score))

    def _lesson(self, own: OwnCurve, score: int) -> str:
        """Names the larger of the two parts of the excess RSS: that from the line's height, or from its tilt."""
        if score >= 98:
            return self.level.lesson
        points = self.scene.points.all
        gaps = own.at(points.x) - self.best.curve(points.x)
        rise, best_rise = float(own.y[1] - own.y[0]), _rise(self.best)
        if self.level.stray and isinstance(others := fit_points(points.x[:-1], points.y[:-1], LINE), Fit):
            pull = self.best.curve(points.x) - others.curve(points.x)
            # The stray point explains the miss only if the gap between the lines has the shape of its pull.
            likeness = float(gaps @ pull / np.linalg.norm(gaps) / np.linalg.norm(pull))
            if likeness < -0.7:
                return tr("The stray point pulls harder than you allowed. Twice the miss makes four times the square.")
            if likeness > 0.7:
                return tr("You gave the stray point too much. It pulls hard, but all the other points pull back.")
        if gaps.mean() ** 2 > gaps.var():
            if gaps.mean() > 0:
                return tr("Your line was too high. The best line balances the misses above it against those below.")
            return tr("Your line was too low. The best line balances the misses above it against those below.")
        if rise * best_rise < 0:
            return tr(
                "Your line tilted the wrong way. Compare the points' average height at the left and at the right."
            )
        if abs(rise) > abs(best_rise):
            return tr(
                "Your line was too steep. Misses count straight up and down, so the best line is flatter than it looks."
            )
        return tr("Your line was too flat. The points at the far left and right have the most say in the tilt.")


def picture() -> Scene:
    return LineRound(1, Draws("picture")).scene
