"""Make the paradox: the player makes the pooled line fall while each group's line still rises.

Points lie on a grid of whole numbers, so that the signs of the slopes and the fewest moves are found exactly.
"""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from core.base.arrays import Ints
from core.base.language import tr, trn
from core.base.lazy import cached_property
from core.challenges.draws import Draws
from core.challenges.game import FULL_MARKS, ORIGIN, Round, RoundOutcome
from core.document.data import Data
from core.document.scene import Look, Scene
from core.document.view import View
from core.editing.edits import change_points

_GROUP_NAMES = "ABCDEF"
_COST_OF_A_MOVE = 25
_AROUND_THE_RING = 0, 1, 3, 4
"""A group's points leave a gap at their middle, where its ring is drawn."""


@dataclass(frozen=True)
class ParadoxLevel:
    task: str
    groups: tuple[int, int]
    """The fewest and the most groups."""
    moves: tuple[int, ...]
    """The numbers of moves that a puzzle at this level may need."""
    lesson: str
    """What a player who finds the fewest moves is told."""
    advice: str
    """What any other player is told."""
    whole_groups: bool = True
    """Whether the player moves whole groups, rather than single points."""

    @property
    def side(self) -> int:
        return 20 if self.whole_groups else 12


_LEVELS = (
    ParadoxLevel(
        tr(
            "Each group has a line of its own, and both rise. The thick line is for all the points together. Drag a "
            "group by its ring until the thick line falls. Each group that you shift is one move, and fewer moves "
            "score more."
        ),
        groups=(2, 2),
        moves=(1,),
        lesson=tr("Every group rises, yet together they fall. That is called Simpson's paradox."),
        advice=tr(
            "Every group rises, yet together they fall. That is called Simpson's paradox. It is enough to get the "
            "left group well above the right one."
        ),
    ),
    ParadoxLevel(
        tr("Now there are more groups. Make the thick line fall, and shift as few groups as you can."),
        groups=(3, 4),
        moves=(1, 2),
        lesson=tr("Where the groups sit can outweigh the trend inside each of them."),
        advice=tr("A group can move sideways too. It pulls hardest from the top left or the bottom right corner."),
    ),
    ParadoxLevel(
        tr("With so many groups, which ones matter most? Make the thick line fall in the fewest moves."),
        groups=(5, 6),
        moves=(2, 3),
        lesson=tr("A few groups far from the middle can decide the trend for all the rest."),
        advice=tr("The outer groups hold the line up. Take them to the top left and the bottom right corners."),
    ),
    ParadoxLevel(
        tr("Now you drag single points, and each is one move. Make the thick line fall, but keep both groups rising."),
        groups=(2, 2),
        moves=(1,),
        lesson=tr("One point can tip its own group's line one way, and the line for all the points the other."),
        advice=tr("Try a point high above the left group's right end, or far below the right group's left end."),
        whole_groups=False,
    ),
    ParadoxLevel(
        tr("This time the thick line has further to turn. Move as few points as you can."),
        groups=(2, 2),
        moves=(2,),
        lesson=tr("The line for all the points can hide what happens in every group, so always look at both."),
        advice=tr("A point far above or below its group's middle tilts the thick line, but hardly tilts its own."),
        whole_groups=False,
    ),
)


@dataclass(frozen=True, eq=False)
class GamePiece:
    """A group or a point that the player can move."""

    name: str
    rows: Ints
    across: range
    """The shifts to the right that keep it on the grid."""
    up: range


def _sums(x: Ints, y: Ints) -> Ints:
    """Returns n, Σx, Σy and Σxy of the points along the last axis."""
    return np.stack([each.sum(axis=-1) for each in (np.ones_like(x), x, y, x * y)], axis=-1)


def _trend(sums: Ints) -> Ints:
    """Returns n·Sxy, which has the sign of the slope."""
    trend: Ints = sums[..., 0] * sums[..., 3] - sums[..., 1] * sums[..., 2]
    return trend


def _grid_places(scene: Scene) -> tuple[Ints, Ints]:
    points = scene.points.all
    return points.x.astype(np.int64), points.y.astype(np.int64)


def _layout(level: ParadoxLevel, groups: int, draws: Draws) -> tuple[list[int], list[int]]:
    """Returns the points of each group in turn. The groups climb from left to right."""
    x: list[int] = []
    y: list[int] = []
    for group in range(groups):
        if level.whole_groups:
            along = 1 + 13 * group // (groups - 1)
            left, low = along + draws.whole(-1, 1), max(0, along + draws.whole(-2, 1))
            x += [left + step for step in _AROUND_THE_RING]
            y += [low + step + draws.whole(0, 1) for step in _AROUND_THE_RING]
        else:
            left, low = 2 + 5 * group + draws.whole(0, 1), draws.whole(2, 6)
            x += [left + step for step in range(4)]
            y += [low + step + draws.whole(-1, 1) for step in range(4)]
    return x, y


class ParadoxRound(Round):
    def __init__(self, index: int, draws: Draws) -> None:
        self.level = _LEVELS[index]
        self.task = self.level.task
        self._group_count = draws.whole(*self.level.groups)
        while not self._set_up(*_layout(self.level, self._group_count, draws)):
            pass

    def _set_up(self, x: list[int], y: list[int]) -> bool:
        """Makes these points the puzzle, and says whether they suit the level."""
        level, size = self.level, len(x) // self._group_count
        self._x, self._y = np.array(x, np.int64), np.array(y, np.int64)
        self._group_sums = _sums(self._x.reshape(-1, size), self._y.reshape(-1, size))
        rises_clearly = 5 * _trend(self._group_sums.sum(axis=0)) > _trend(_sums(self._x, self._x))
        if not rises_clearly or (_trend(self._group_sums) <= 0).any() or len(set(zip(x, y, strict=True))) < len(x):
            return False
        self._group = np.arange(len(x)) // size
        names = tuple(tr("Group {letter}", letter=letter) for letter in _GROUP_NAMES[: self._group_count])
        view = View(-0.8, level.side + 0.8, -0.8, level.side + 0.8)
        self.scene = Scene(Data.of(x, y, self._group, names, origin=ORIGIN), look=Look(view))
        if level.whole_groups:
            self.pieces = [self._piece(name, np.flatnonzero(self._group == at)) for at, name in enumerate(names)]
        else:
            places = product(_GROUP_NAMES[: self._group_count], range(1, size + 1))
            points = (tr("Point {number} of group {letter}", number=at, letter=letter) for letter, at in places)
            self.pieces = [self._piece(name, np.array([row])) for row, name in enumerate(points)]
        for count in range(1, max(level.moves) + 1):
            if any(self._margins(pieces).max() > 0 for pieces in combinations(self.pieces, count)):
                self.fewest = count
                return count in level.moves
        return False

    def _piece(self, name: str, rows: Ints) -> GamePiece:
        across, up = (range(-at.min(), self.level.side - at.max() + 1) for at in (self._x[rows], self._y[rows]))
        return GamePiece(name, rows, across, up)

    def _shifts_to_try(self, piece: GamePiece) -> Ints:
        if not self.level.whole_groups:
            return np.array(list(product(piece.across, piece.up)))
        # A group keeps its slope, and the pooled Sxy is linear in each shift, so the corners are the best places.
        return np.array(list(product((piece.across[0], piece.across[-1]), (piece.up[0], piece.up[-1]))))

    def _margins(self, pieces: tuple[GamePiece, ...]) -> Ints:
        """Returns how clear a paradox each way of shifting these pieces makes. It is one where this is above 0."""
        sums = list(self._group_sums)
        for axis, piece in enumerate(pieces):
            x, y, tried = self._x[piece.rows], self._y[piece.rows], self._shifts_to_try(piece)
            change = _sums(x + tried[:, :1], y + tried[:, 1:]) - _sums(x, y)
            group = self._group[piece.rows[0]]
            # Each piece's shifts lie along an axis of their own, so that every combination is tried at once.
            sums[group] = sums[group] + change.reshape(-1, *[1] * (len(pieces) - axis - 1), 4)
        margin = -_trend(sum(sums[1:], sums[0]))
        for of_group in sums:
            # A group's n·Sxy is smaller than the pooled one by about the square of the number of groups.
            margin = np.minimum(margin, len(sums) ** 2 * _trend(of_group))
        return margin

    @cached_property
    def solution(self) -> Scene:
        """The clearest paradox that can be made in the fewest moves."""
        pieces = max(combinations(self.pieces, self.fewest), key=lambda each: self._margins(each).max())
        scene, margins = self.scene, self._margins(pieces)
        for piece, best in zip(pieces, np.unravel_index(margins.argmax(), margins.shape), strict=True):
            scene = self.shifted(scene, piece, *self._shifts_to_try(piece)[best])
        return scene

    def shift_of(self, scene: Scene, piece: GamePiece) -> tuple[int, int]:
        (x, y), row = _grid_places(scene), piece.rows[0]
        return int(x[row] - self._x[row]), int(y[row] - self._y[row])

    def shifted(self, scene: Scene, piece: GamePiece, across: float, up: float) -> Scene:
        """Returns the scene with the piece that far from where it began, at the nearest place on the grid."""
        dx, dy = (min(max(round(far), room[0]), room[-1]) for far, room in ((across, piece.across), (up, piece.up)))
        return change_points(scene, piece.rows, self._x[piece.rows] + dx, self._y[piece.rows] + dy)

    def moves_in(self, scene: Scene) -> int:
        """Counts the pieces that are not where they began, so that changing one's mind costs nothing."""
        return sum(self.shift_of(scene, piece) != (0, 0) for piece in self.pieces)

    def goals(self, scene: Scene) -> tuple[bool, bool]:
        """Says whether the pooled line falls, and whether every group's line rises."""
        sums = _sums(*(at.reshape(self._group_count, -1) for at in _grid_places(scene)))
        return bool(_trend(sums.sum(axis=0)) < 0), bool((_trend(sums) > 0).all())

    def is_answered(self, scene: Scene) -> bool:
        return all(self.goals(scene))

    def judge(self, scene: Scene) -> RoundOutcome:
        moves, fewest = self.moves_in(scene), self.fewest
        if not self.is_answered(scene):
            result = trn("It can be done in one move.", "It can be done in {count} moves.", fewest)
            return RoundOutcome(0, result, self.level.advice)
        if moves > fewest:
            score = max(_COST_OF_A_MOVE, FULL_MARKS - _COST_OF_A_MOVE * (moves - fewest))
            result = trn(
                "You did it in {count} move. It can be done in {fewest}.",
                "You did it in {count} moves. It can be done in {fewest}.",
                moves,
                fewest=fewest,
            )
            return RoundOutcome(score, result, self.level.advice)
        result = trn("You did it in one move.", "You did it in {count} moves, and nobody can do better.", moves)
        return RoundOutcome(FULL_MARKS, result, self.level.lesson)


def picture() -> Scene:
    return ParadoxRound(2, Draws("picture")).solution
