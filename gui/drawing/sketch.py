"""A painter that takes data coordinates. Widths and sizes are in pixels at normal text size."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap, QPolygonF

from core.base.arrays import Curve, Flags, Floats, Ints
from gui.base.theme import theme, tint
from gui.drawing import lines
from gui.drawing.area import PlotArea
from gui.drawing.labels import LabelPlacer
from gui.drawing.markers import Marker, draw_marker, draw_markers
from gui.drawing.surfaces import is_vector


@dataclass(frozen=True)
class Stroke:
    colour: str
    width: float = 2.0
    dashed: bool = False
    opacity: float = 1.0


@dataclass(frozen=True)
class Fill:
    colour: str
    opacity: float = 0.2


@lru_cache(maxsize=256)
def _pen(stroke: Stroke, scale: float) -> QPen:
    # Square ends close the cracks between segments, but would show as spots in a translucent line.
    cap = Qt.PenCapStyle.SquareCap if stroke.opacity == 1 and not stroke.dashed else Qt.PenCapStyle.FlatCap
    pen = QPen(tint(stroke.colour, stroke.opacity), stroke.width * scale, c=cap, j=Qt.PenJoinStyle.BevelJoin)
    if stroke.dashed:
        pen.setDashPattern([2 + 3 / stroke.width, 1.5 + 2 / stroke.width])
    return pen


def _table(*columns: Floats) -> Floats:
    table = np.empty((*np.broadcast(*columns).shape, len(columns)))
    for place, column in enumerate(columns):
        table[..., place] = column
    return table.reshape(-1, len(columns))


def _polygon(corners: Floats) -> QPolygonF:
    polygon: QPolygonF = create_qpolygonf(len(corners))
    ndarray_from_qpolygonf(polygon)[:] = corners
    return polygon


def draw_lines(painter: QPainter, segments: Floats, stroke: Stroke) -> None:
    painter.setPen(_pen(stroke, theme().scale))
    if len(segments) == 1:
        painter.drawLine(QLineF(*segments[0].tolist()))
    elif len(segments) and stroke.dashed:
        for run in lines.runs(segments):  # A polyline lets the dashes run on from one segment into the next.
            painter.drawPolyline(_polygon(run))
    elif len(segments):
        batch = PrimitiveArray(QLineF, 4)
        batch.resize(len(segments))
        batch.ndarray()[:] = segments
        painter.drawLines(*batch.drawargs())


class Sketch:
    def __init__(self, painter: QPainter, area: PlotArea, on_paper: bool = False) -> None:
        self.painter, self.area, self.view = painter, area, area.view
        self.on_paper = on_paper
        """Whether this is an exported figure, where nothing can be dragged."""
        self.labels, self.across = LabelPlacer(painter, area), area.across

    def shifted(self, dx: float, dy: float) -> "Sketch":
        """Returns a sketch that draws everything moved by that much, in data units."""
        return Sketch(self.painter, replace(self.area, view=self.view.panned(-dx, -dy)), self.on_paper)

    def _stroke(self, segments: Floats, stroke: Stroke) -> None:
        draw_lines(self.painter, lines.clipped(segments, self.area), stroke)

    def curve(self, curve: Curve, stroke: Stroke, x: Floats | None = None, through: Floats | None = None) -> Floats:
        """Draws a curve and returns its segments in pixels.

        `through` lists values of x that must be vertices, however steep the curve is there.
        """
        segments = lines.traced(curve, self.across() if x is None else x, through, self.area)
        self._stroke(segments, stroke)
        return segments

    def curves(self, x: Floats, many_y: Floats, stroke: Stroke) -> None:
        """Draws a curve for each row of `many_y`. They share `x`, unless that has rows too."""
        self.segments(x[..., :-1], many_y[:, :-1], x[..., 1:], many_y[:, 1:], stroke)

    def polyline(self, x: ArrayLike, y: ArrayLike, stroke: Stroke) -> None:
        self._stroke(lines.joined(self.area.px(x), self.area.py(y)), stroke)

    def outline(self, x: Floats, y: Floats, stroke: Stroke) -> None:
        """Draws a curve that is known only at these increasing values of x."""
        self.polyline(x, y, stroke)

    def segments(self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, stroke: Stroke) -> None:
        px, py = self.area.px, self.area.py
        self._stroke(_table(px(x0), py(y0), px(x1), py(y1)), stroke)

    def sticks(self, x: Floats, y0: ArrayLike, y1: ArrayLike, colour: str, nudge: float = 0.0) -> None:
        """Draws vertical segments, such as residuals, `nudge` pixels to the right of x.

        When there are many, they are thin and not antialiased, which is ten times as quick.
        """
        x = x + nudge * theme().scale * self.area.pixel[0]
        crowded = len(x) > 150
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, not crowded)
        self.segments(x, y0, x, y1, Stroke(colour, 1 / theme().scale, opacity=0.45) if crowded else Stroke(colour, 1.6))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def line(self, x0: float, y0: float, x1: float, y1: float, stroke: Stroke) -> None:
        """Draws one horizontal or vertical segment. It is not antialiased, and so looks sharper."""
        area = self.area
        (left, right), (top, bottom) = map(sorted, zip(area.to_pixels(x0, y0), area.to_pixels(x1, y1), strict=True))
        if left <= area.right and right >= area.left and top <= area.bottom and bottom >= area.top:
            self.painter.setPen(_pen(stroke, theme().scale))
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            self.painter.drawLine(
                QLineF(max(left, area.left), max(top, area.top), min(right, area.right), min(bottom, area.bottom))
            )
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def vertical(self, x: float, stroke: Stroke) -> None:
        self.line(x, self.view.bottom, x, self.view.top, stroke)

    def horizontal(self, y: float, stroke: Stroke) -> None:
        self.line(self.view.left, y, self.view.right, y, stroke)

    def polygon(self, x: ArrayLike, y: ArrayLike, fill: Fill, smooth: bool = True) -> None:
        area = self.area
        corners = _table(area.px(x), area.py(y))
        corners = corners[~np.isnan(corners).any(axis=1)]
        if len(corners) < 3:
            return
        bounds = (area.left - 50, area.top - 50), (area.right + 50, area.bottom + 50)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(tint(fill.colour, fill.opacity))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
        self.painter.drawPolygon(
            _polygon(np.minimum(np.maximum(corners, bounds[0]), bounds[1])), Qt.FillRule.WindingFill
        )
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def band(self, x: Floats, low: Floats, high: Floats, fill: Fill) -> None:
        self.polygon(np.append(x, x[::-1]), np.append(low, high[::-1]), fill, smooth=False)

    def bars(self, edges: Floats, low: ArrayLike, high: ArrayLike, fill: Fill) -> None:
        """Draws a histogram as one shape, since boxes side by side would show seams."""
        steps = (np.broadcast_to(np.asarray(each, np.float64), len(edges) - 1).repeat(2) for each in (low, high))
        self.band(edges.repeat(2)[1:-1], next(steps), next(steps), fill)

    def boxes(self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, fill: Fill, edge: float = 0.0) -> None:
        """Draws rectangles from their opposite corners, with an outline of opacity `edge`."""
        area = self.area
        left, right = (np.clip(area.px(x), area.left - 2, area.right + 2) for x in (x0, x1))
        top, bottom = (np.clip(area.py(y), area.top - 2, area.bottom + 2) for y in (y0, y1))
        sides = np.minimum(left, right), np.minimum(top, bottom), np.abs(right - left), np.abs(bottom - top)
        table = _table(*sides)
        table = table[(table[:, 2] > 0) & (table[:, 3] > 0)]
        if not len(table):
            return
        batch = PrimitiveArray(QRectF, 4)
        batch.resize(len(table))
        batch.ndarray()[:] = table
        self.painter.setPen(QPen(tint(fill.colour, edge), 1.0) if edge else QPen(Qt.PenStyle.NoPen))
        self.painter.setBrush(tint(fill.colour, fill.opacity))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, is_vector(self.painter))
        self.painter.drawRects(*batch.drawargs())
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def markers(self, x: ArrayLike, y: ArrayLike, marker: Marker) -> None:
        area, room = self.area, marker.size * theme().scale
        if isinstance(x, np.ndarray) and not x.size:
            return
        if isinstance(x, np.ndarray) and isinstance(y, np.ndarray) and x.size == y.size == 1:
            x, y = float(x.item()), float(y.item())
        if isinstance(x, float) and isinstance(y, float):
            if math.dist(at := area.to_pixels(x, y), area.clamped(*at)) < room:
                draw_marker(self.painter, *at, marker)
            return
        px, py, _ = self._in_sight(x, y, room)
        draw_markers(self.painter, px, py, marker)

    def markers_by_kind(self, x: Floats, y: Floats, kinds: Ints, marker_of: Callable[[int], Marker]) -> None:
        """Draws each point with the marker of its kind. Higher kinds lie on top."""
        markers = {kind: marker_of(kind) for kind in np.flatnonzero(np.bincount(kinds)).tolist()}
        if len(markers) == 1:
            self.markers(x, y, *markers.values())
        elif markers:
            px, py, seen = self._in_sight(x, y, max(each.size for each in markers.values()) * theme().scale)
            kinds = kinds[seen]
            for kind, marker in markers.items():
                draw_markers(self.painter, px[own := kinds == kind], py[own], marker)

    def _in_sight(self, x: ArrayLike, y: ArrayLike, room: float) -> tuple[Floats, Floats, Flags]:
        """Returns the pixels of the visible points, and flags that say which points those are."""
        area = self.area
        px, py = _table(area.px(x), area.py(y)).T
        seen = (px > area.left - room) & (px < area.right + room) & (py > area.top - room) & (py < area.bottom + room)
        return px[seen], py[seen], seen

    def handle(self, x: float, y: float, colour: str, shape: int = 0, stands_for_a_value: bool = False) -> None:
        """Draws the handle that marks anything draggable other than a point.

        An exported figure leaves it out, or shows a plain dot if it `stands_for_a_value`.
        """
        if math.dist(at := self.area.to_pixels(x, y), self.area.clamped(*at)) < theme().px(12):
            if not self.on_paper:
                draw_marker(self.painter, *at, Marker(theme().paper, size=24, opacity=0.9))
                draw_marker(self.painter, *at, Marker(colour, size=23, hollow=True))
                draw_marker(self.painter, *at, Marker(colour, shape, size=12))
            elif stands_for_a_value:
                draw_marker(self.painter, *at, Marker(colour, size=12))


def render_to_pixmap(area: PlotArea, ratio: float, draw: Callable[[Sketch], None]) -> QPixmap:
    """Returns a transparent image the size of the plot, with the drawing on it."""
    pixmap = QPixmap(int(area.width * ratio) + 1, int(area.height * ratio) + 1)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(Sketch(painter, replace(area, left=0, top=0)))
    return pixmap
