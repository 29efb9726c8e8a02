"""Finds places for the names of points, so that none can be taken for the name of another point.

A name touches its point if no other point is near it. Otherwise it stands in the clear, with a leader line.
All lengths are in pixels. A box is a row of four numbers: its centre, half its width and half its height.
"""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Flags, Floats

_TOUCHING = np.radians([0, 180, -90, 90, -45, -135, 45, 135])
"""The directions from a point in which a name may touch it, with the most readable first."""
_LEADER_ANGLES = np.radians(np.arange(0, 360, 22.5))
_LEADER_LENGTHS = np.array([14, 26, 42, 64, 92, 126, 166])
_GAP = 2.5
"""The room that a touching name leaves for a ring or a box round its point."""
_CLEARANCE = 10
"""The least distance from a touching name to any other point's marker."""
_COST_OF_POINT, _COST_OF_CURVE = 60, 40
"""A leader grows by up to this much to keep clear of one point, or to keep its name off the curve."""


@dataclass(frozen=True, eq=False)
class Obstacles:
    plot: Floats
    """The box that names must stay inside."""
    taken: Floats
    """The boxes of other labels."""
    points: Floats
    """The places of the points that are drawn, apart from the named ones."""
    curve: Floats
    """Places along the fitted curve."""
    radius: float
    """The radius of a point's marker."""
    scale: float
    """The text size, as a multiple of the normal one."""
    crowded: bool
    """Whether the points are too many to keep clear of. Each name then has a leader, and may cover unnamed ones."""


@dataclass(frozen=True)
class Place:
    box: Floats
    leader: Floats | None
    """The places of the leader's two ends, in one row."""
    crosses_points: bool = False
    """Whether the leader may pass over unnamed points, so that its own point needs a mark."""


def _boxes_at(spots: Floats, radius: float) -> Floats:
    return np.hstack((spots, np.full_like(spots, radius)))


def _overlap(boxes: Floats, others: Floats) -> Flags:
    """Returns a row for each box, which says which of the others it overlaps."""
    x, y, wide, high = boxes.T[..., None]
    found: Flags = (abs(x - others[:, 0]) < wide + others[:, 2]) & (abs(y - others[:, 1]) < high + others[:, 3])
    return found


def _crossings(leaders: Floats, boxes: Floats) -> Flags:
    """Returns a row for each leader, which says which of the boxes it crosses."""
    middle, half = (leaders[:, 2:] + leaders[:, :2]) / 2, (leaders[:, 2:] - leaders[:, :2]) / 2
    (x, y), (dx, dy) = middle.T[..., None], half.T[..., None]
    aside = abs(dx * (boxes[:, 1] - y) - dy * (boxes[:, 0] - x))
    on_line: Flags = aside < abs(dy) * boxes[:, 2] + abs(dx) * boxes[:, 3]
    return on_line & _overlap(np.hstack((middle, abs(half))), boxes)


def _offers(spots: Floats, sizes: Floats, angles: Floats, lengths: Floats, radius: float) -> tuple[Floats, Floats]:
    """Returns for each name the box and the leader at each of those pairs of an angle and a length."""
    ways, spots = np.column_stack((np.cos(angles), np.sin(angles))), spots[:, None]
    starts, ends = spots + radius * ways, spots + (radius + lengths)[:, None] * ways
    halves = np.broadcast_to(sizes[:, None] / 2, ends.shape)
    centres = ends + halves * np.clip(3 * ways, -1, 1)
    return np.dstack((centres, halves)), np.dstack((starts, ends))


class _Layout:
    def __init__(self, spots: Floats, around: Obstacles) -> None:
        self._around, self._named = around, len(spots)
        self._points = np.vstack((spots, around.points))
        self._taken, self._leaders = around.taken, np.empty((0, 4))
        self._curve = _boxes_at(around.curve, around.scale)

    def _inside(self, boxes: Floats) -> Flags:
        plot = self._around.plot
        fits = abs(boxes[..., :2] - plot[:2]) + boxes[..., 2:] <= plot[2:]
        inside: Flags = fits[..., 0] & fits[..., 1]
        return inside

    def _take(self, box: Floats, leader: Floats | None, crosses_points: bool = False) -> Place:
        self._taken = np.vstack((self._taken, box))
        if leader is not None:
            self._leaders = np.vstack((self._leaders, leader))
        return Place(box, leader, crosses_points)

    def touching(self, boxes: Floats) -> list[Place | None]:
        """Gives each name the best of its boxes that is near no point but its own, if it has one."""
        around, flat = self._around, boxes.reshape(-1, 4)
        near = _overlap(flat, _boxes_at(self._points, around.radius + _CLEARANCE * around.scale))
        clear = self._inside(boxes) & (near.sum(axis=1) == 1).reshape(boxes.shape[:2])
        on_curve = _overlap(flat, self._curve).any(axis=1).reshape(clear.shape)
        places: list[Place | None] = []
        for offered, usable, covers_curve in zip(boxes, clear, on_curve, strict=True):
            free = np.flatnonzero(usable & ~_overlap(offered, self._taken).any(axis=1))
            places.append(self._take(offered[free[covers_curve[free].argmin()]], None) if len(free) else None)
        return places

    def with_leader(self, boxes: Floats, leaders: Floats, lengths: Floats) -> Place | None:
        """Gives a name its best box that touches no point, and whose leader crosses no label or named point."""
        around = self._around
        points = _boxes_at(self._points, around.radius + _CLEARANCE * around.scale * 2 / 3)
        kept_clear = points[: self._named] if around.crowded else points
        free = np.flatnonzero(self._inside(boxes) & ~_overlap(boxes, np.vstack((self._taken, kept_clear))).any(axis=1))
        markers = _boxes_at(kept_clear[:, :2], 0.7 * around.radius)  # A leader starts outside its own.
        free = free[~_crossings(leaders[free], np.vstack((self._taken, markers[: self._named]))).any(axis=1)]
        free = free[~_crossings(self._leaders, boxes[free]).any(axis=0)]
        if not len(free):
            return None
        boxes, leaders = boxes[free], leaders[free]
        met = (_overlap(boxes, points) if around.crowded else _crossings(leaders, markers)).sum(axis=1)
        costs = lengths[free] + _COST_OF_POINT * met + _COST_OF_CURVE * _overlap(boxes, self._curve).any(axis=1)
        return self._take(boxes[best := costs.argmin()], leaders[best], around.crowded or bool(met[best]))


def place_names(spots: Floats, sizes: Floats, around: Obstacles) -> list[Place | None]:
    """Takes each name's point and its width and height. Returns its place, or None if there is no room for it."""
    layout, places = _Layout(spots, around), list[Place | None]([None] * len(spots))
    if not around.crowded:
        gaps = np.full(len(_TOUCHING), _GAP * around.scale)
        places = layout.touching(_offers(spots, sizes, _TOUCHING, gaps, around.radius)[0])
    angles, lengths = (each.ravel() for each in np.meshgrid(_LEADER_ANGLES, _LEADER_LENGTHS))
    boxes, leaders = _offers(spots, sizes, angles, lengths * around.scale, around.radius)
    return [place or layout.with_leader(boxes[at], leaders[at], lengths) for at, place in enumerate(places)]
