"""Text inside a plot, kept clear of other text and, where it can be, of the points."""

import math
from copy import copy
from itertools import count

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from core.base.arrays import Curve, Floats
from core.base.bidi import words_of
from gui.base.theme import theme, tint
from gui.drawing.area import PlotArea
from gui.drawing.text import LaidOutText, flowed, lay_out_text

_EDGES = 12
"""The pixels of a plot's width that a label leaves free."""

_QUARTERS = (1, 1), (-1, 1), (1, -1), (-1, -1)


def plot_font() -> QFont:
    return theme().font(0.95)


class LabelPlacer:
    def __init__(self, painter: QPainter, area: PlotArea) -> None:
        self._painter, self._area = painter, area
        self.placed: list[QRectF] = []
        self._points: tuple[Floats, Floats] | None = None
        self.curves: list[Curve] = []
        """The curves that `name_curve` keeps its label clear of."""

    def on(self, area: PlotArea) -> "LabelPlacer":
        """Returns a copy that shares the placed labels, but takes the coordinates of another area."""
        other = copy(self)
        other._area = area
        return other

    def keep_off(self, x: Floats, y: Floats) -> None:
        """Adds points that labels should not cover."""
        px, py = self._points or ((), ())
        self._points = np.concatenate((px, self._area.px(x))), np.concatenate((py, self._area.py(y)))

    def keep_off_line(self, x: Floats, y: Floats) -> None:
        """Adds a line through these vertices that labels should not cover."""
        if len(x):
            along, corners = np.linspace(0, len(x) - 1, 400), np.arange(len(x))
            self.keep_off(np.interp(along, corners, x), np.interp(along, corners, y))

    def reserve(self, box: QRectF) -> None:
        self.placed.append(box)

    def _points_in(self, box: QRectF) -> int:
        if self._points is None:
            return 0
        (px, py), middle, room = self._points, box.center(), theme().px(4)
        return int(
            ((abs(px - middle.x()) < box.width() / 2 + room) & (abs(py - middle.y()) < box.height() / 2 + room)).sum()
        )

    def put(self, x: float, y: float, text: str, colour: str, side: tuple[float, float] = (1, -1)) -> None:
        """Draws plain text beside a spot, inside the plot and clear of earlier labels.

        `side` says how far to the right of the spot and how far below it the text goes.
        """
        self._put_at(*self._area.to_pixels(x, y), text, colour, side)

    def put_clear(self, x: float, y: float, text: str, colour: str, side: tuple[float, float]) -> None:
        """Draws text on that side of a spot if it is free, and otherwise wherever nearby it hides the least."""
        (px, py), rows = self._area.to_pixels(x, y), self._rows(text)
        if math.isnan(px + py):
            return
        ways = ((far * right * side[0], far * down * side[1]) for far in (1, 3, 6) for right, down in _QUARTERS)
        boxes = (self._box(px, py, rows, way) for way in ways)
        best, least = QRectF(), math.inf
        for box in boxes:
            hidden = (
                self._points_in(box) + 3 * sum(map(box.intersects, self.placed)) + (99 if box.contains(px, py) else 0)
            )
            if hidden < least:
                best, least = box, hidden
            if not hidden:
                break
        self._draw(best, rows, colour)

    def _rows(self, text: str) -> list[LaidOutText]:
        return [lay_out_text(row, plot_font(), self._area.width - _EDGES) for row in text.split("\n")]

    def _box(
        self, px: float, py: float, rows: list[LaidOutText], side: tuple[float, float], lower: float = 0.0
    ) -> QRectF:
        """Returns the box for a label beside a pixel. `lower` moves it down by that many of its own heights."""
        colours, area = theme(), self._area
        width, height = max(row.width for row in rows) + colours.px(8), rows[0].height * len(rows)
        left = px - width / 2 + min(max(side[0], -1), 1) * width / 2 + side[0] * colours.px(6)
        top = py - height / 2 + min(max(side[1], -1), 1) * height / 2 + side[1] * colours.px(6) + lower * (height + 1)
        left = min(max(left, area.left + 2), area.right - width - 2)
        return QRectF(left, min(max(top, area.top + 2), area.bottom - height - 2), width, height)

    def _put_at(self, px: float, py: float, text: str, colour: str, side: tuple[float, float]) -> None:
        if math.isnan(px + py):
            return
        rows = self._rows(text)
        places = (self._box(px, py, rows, side, lower) for lower in (0, 0.5, -0.5, 1, -1, 2, -2))
        free = (box for box in places if not any(map(box.intersects, self.placed)))
        if (box := next(free, None)) is None:
            return
        if len(rows) == 1 and self._points_in(box):
            box = next((other for other in free if not self._points_in(other)), box)
        self._draw(box, rows, colour)

    def _draw(self, box: QRectF, rows: list[LaidOutText], colour: str) -> None:
        colours, font = theme(), plot_font()
        self.placed.append(box)
        self._painter.fillRect(box.toRect(), tint(colours.paper, 0.86))
        self._painter.setFont(font)
        self._painter.setPen(tint(colour))
        for number, row in enumerate(rows):
            row.draw(self._painter, box.left() + colours.px(4), box.top() + number * row.height)

    def name_curve(self, curve: Curve, text: str, colour: str, at_start: bool = False) -> None:
        """Labels a curve where it leaves the view, on the side that it is not heading for if that is free."""
        x = self._area.across(step=8)[:: 1 if at_start else -1]
        if not len(x):
            return
        y = curve(x)
        py = self._area.py(y)
        seen = np.flatnonzero((py < self._area.bottom) & (py > self._area.top))
        if not len(seen):
            return
        if self._crowd_at(x[seen[0]], y[seen[0]]) > 3 + self._crowd_at(x[seen[-1]], y[seen[-1]]):
            seen, at_start = seen[::-1], not at_start
        end, inward = seen[0], seen[min(1, len(seen) - 1)]
        right, down, rows = 1 if at_start else -1, 1 if py[inward] < py[end] else -1, self._rows(text)
        spot, along = self._area.to_pixels(x[end], y[end]), self._area.px(x)
        heights = np.array([py, *(self._area.py(other(x)) for other in self.curves)])

        def distance(box: QRectF) -> float:
            return abs(box.center().y() - spot[1]) / box.height()

        def cost(box: QRectF) -> float:
            """Scores a box by what it hides and its distance from the curve, and most if it is nearer another."""
            beside = heights[:, (along > box.left()) & (along < box.right())]
            crossing = ((beside > box.top()) & (beside < box.bottom())).any(axis=1)
            gaps = np.nan_to_num(np.abs(beside - box.center().y()), nan=np.inf).min(axis=1, initial=np.inf)
            misleads = bool(gaps[0] > gaps.min() + 1)
            return 2 * (self._points_in(box) + int(crossing.sum())) + distance(box) + (4 if misleads else 0)

        ways = ((way, way * further) for further in (0, 0.5, 1, 2) for way in (down, -down))
        boxes = (self._box(*spot, rows, (right, way), lower) for way, lower in ways)
        best: tuple[float, QRectF] | None = None
        for box in (box for box in boxes if not any(map(box.intersects, self.placed))):
            # Scoring is slow, and a box whose distance alone costs more than the best cannot win.
            if (best is None or distance(box) < best[0]) and (score := cost(box)) < (best[0] if best else np.inf):
                best = score, box
        if best:
            self._draw(best[1], rows, colour)

    def _crowd_at(self, x: float, y: float) -> int:
        (px, py), wide, high = self._area.to_pixels(x, y), theme().px(130), theme().px(24)
        return self._points_in(QRectF(px - wide, py - high, 2 * wide, 2 * high))

    def remark(self, text: str, colour: str = "") -> None:
        """Writes a line about the drawing in the bottom right corner, wrapped if the plot is too narrow for it."""
        text = "\n".join(flowed(words_of(text), plot_font(), self._area.width - _EDGES))
        colour, before = colour or theme().muted, len(self.placed)
        self._put_at(self._area.right, self._area.bottom, text, colour, (-1, -1))
        if len(self.placed) == before:
            self._draw(self.room_for_remark(text), self._rows(text), colour)

    def room_for_remark(self, text: str) -> QRectF:
        """Returns the box that a remark can always take: the lowest in the corner that is clear of other labels."""
        corner, top, rows = (self._area.right, self._area.bottom), self._area.top + 2, self._rows(text)
        boxes = (self._box(*corner, rows, (-1, -1), -higher) for higher in count())
        return next(box for box in boxes if box.top() <= top or not any(map(box.intersects, self.placed)))
