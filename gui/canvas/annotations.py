"""The user's labels and their arrows, as they are laid out and painted."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen, QPolygonF

from core.document.marks import Annotation, Spot
from gui.base.theme import theme, tint
from gui.drawing.area import PlotArea
from gui.drawing.sketch import Sketch
from gui.drawing.text import LaidOutText, flowed, lay_out_text
from gui.session.session import Session
from gui.steps.layer import Layer
from gui.steps.step import CanvasSetup

WIDEST = 230
HEAD = 11
_CLEAR_OF_POINT = 10


def label_font() -> QFont:
    return theme().font(1.08)


@dataclass(frozen=True)
class Placed:
    """An annotation in a plot's pixels."""

    index: int
    annotation: Annotation
    rows: list[LaidOutText]
    box: QRectF
    arrow: QLineF | None
    """The line from the box's edge to the tip, or None if there is no arrow or the label covers its target."""


def _arrow(box: QRectF, target: QPointF, short_by: float) -> QLineF | None:
    line = QLineF(box.center(), target)
    reach = max(abs(line.dx()) / (box.width() / 2), abs(line.dy()) / (box.height() / 2))
    if reach <= 1 or line.length() * (1 - 1 / reach) < short_by + theme().px(HEAD):
        return None
    return QLineF(line.pointAt(1 / reach), line.pointAt(1 - short_by / line.length()))


def _placed(index: int, annotation: Annotation, middle: Spot, target: Spot | None, area: PlotArea) -> Placed:
    """Lays out one annotation, keeping the whole label inside the plot."""
    px, font = theme().px, label_font()
    rows = [
        lay_out_text(row, font) for row in flowed(annotation.text.split(), font, min(px(WIDEST), area.width - px(20)))
    ]
    wide, high = max(row.width for row in rows) + px(14), sum(row.height for row in rows) + px(6)
    across, down = area.to_pixels(*middle)
    left = max(min(across - wide / 2, area.right - wide - 2), area.left + 2)
    top = max(min(down - high / 2, area.bottom - high - 2), area.top + 2)
    box, short_by = QRectF(left, top, wide, high), 0 if annotation.point is None else px(_CLEAR_OF_POINT)
    return Placed(index, annotation, rows, box, target and _arrow(box, QPointF(*area.to_pixels(*target)), short_by))


def _paint_arrow(painter: QPainter, arrow: QLineF) -> None:
    colours = theme()
    angle, size = math.atan2(arrow.dy(), arrow.dx()), colours.px(HEAD)
    barbs = [arrow.p2() - QPointF(math.cos(angle + turn), math.sin(angle + turn)) * size for turn in (-0.4, 0.4)]
    painter.setPen(QPen(tint(colours.muted), 1.6 * colours.scale, c=Qt.PenCapStyle.FlatCap))
    painter.drawLine(arrow.p1(), (barbs[0] + barbs[1]) / 2)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tint(colours.muted))
    painter.drawPolygon(QPolygonF([arrow.p2(), *barbs]))


def _paint_label(painter: QPainter, placed: Placed) -> None:
    colours, box = theme(), placed.box
    painter.setPen(QPen(tint(colours.border), colours.scale))
    painter.setBrush(tint(colours.paper, 0.82))
    painter.drawRoundedRect(box, colours.px(5), colours.px(5))
    painter.setFont(label_font())
    painter.setPen(tint(colours.ink))
    for number, row in enumerate(placed.rows):
        row.draw(painter, box.center().x() - row.width / 2, box.top() + colours.px(3) + number * row.height)


class Annotations(Layer):
    bends = True

    def __init__(self, session: Session, stage: CanvasSetup) -> None:
        self._session = session
        self._annotations = () if stage.shifts else stage.analysis.scene.marks.annotations
        self._placed: list[Placed] = []

    def _points(self) -> dict[int, Spot]:
        """Returns the places of the labelled points by id, even during a drag."""
        ids = sorted({each.point for each in self._annotations if each.point is not None})
        if not ids:
            return {}
        found = self._session.points_now(self._session.analysis.scene.points.rows_of(np.array(ids)))
        return dict(zip(found.ids.tolist(), zip(found.x.tolist(), found.y.tolist(), strict=True), strict=True))

    def placed(self, area: PlotArea) -> list[Placed]:
        """Lays out the labels whose arrow points to something in view, or that have no arrow and are in view."""
        points, found = self._points(), []
        for index, each in enumerate(self._annotations):
            middle, target = each.at, each.target
            if isinstance(target, int):
                if (target := points.get(target)) is None:
                    continue
                middle = middle[0] + target[0], middle[1] + target[1]
            if area.contains(*area.to_pixels(*(target or middle))):
                # On the original axes, the label's own place may be one that no value has.
                middle = target if target and math.isnan(sum(area.to_pixels(*middle))) else middle
                found.append(_placed(index, each, middle, target, area))
        return found

    def paint_under(self, sketch: Sketch) -> None:
        self._placed = self.placed(sketch.area)
        for each in self._placed:
            sketch.labels.reserve(each.box)

    def paint_over(self, sketch: Sketch) -> None:
        for each in self._placed:
            if each.arrow:
                _paint_arrow(sketch.painter, each.arrow)
        for each in self._placed:
            _paint_label(sketch.painter, each)
