"""Point markers: stamped from small images on screen, drawn as outlines in a vector figure."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QIcon, QPainter, QPainterPath, QPen, QPixmap, QTransform

from core.base.arrays import Floats
from core.document.recipe import Group
from gui.base.theme import theme, tint
from gui.drawing.surfaces import is_vector

# pyqtgraph's symbols, each with the size that makes it look as heavy as the circle.
_SHAPES = (
    *(("o", 1.0), ("t1", 1.1), ("s", 0.88), ("d", 1.35), ("t", 1.1), ("p", 1.15)),
    *(("+", 1.25), ("star", 1.45), ("h", 1.1), ("t2", 1.1), ("t3", 1.1)),
)
CIRCLE, TRIANGLE, SQUARE, DIAMOND, TRIANGLE_DOWN = range(5)
_DASHES = 8


class Marker(NamedTuple):
    colour: str
    shape: int = CIRCLE
    size: float = 10.0
    hollow: bool = False
    opacity: float = 1.0
    dashed: bool = False


@lru_cache(maxsize=1024)
def _outline(marker: Marker, scale: float, paper: str) -> tuple[QPainterPath, QPen, QBrush]:
    symbol, weight = _SHAPES[marker.shape]
    size, colour = marker.size * scale * weight, tint(marker.colour, marker.opacity)
    path: QPainterPath = Symbols[symbol]
    rim = QPen(tint(paper, 0.8), 0.8 * scale) if marker.size >= 7 else QPen(Qt.PenStyle.NoPen)
    pen, brush = (QPen(colour, 1.6 * scale), QBrush()) if marker.hollow else (rim, QBrush(colour))
    if marker.dashed:
        # A whole number of dashes goes round, so that the ring has no seam.
        period = path.length() * size / _DASHES / pen.widthF()
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setDashPattern([0.62 * period, 0.38 * period])
    return QTransform.fromScale(size, size).map(path), pen, brush


def _prepare(painter: QPainter, marker: Marker, scale: float, paper: str) -> QPainterPath:
    path, pen, brush = _outline(marker, scale, paper)
    painter.setPen(pen)
    painter.setBrush(brush)
    return path


@lru_cache(maxsize=1024)
def _stamp(marker: Marker, scale: float, paper: str, ratio: float) -> QPixmap:
    side = 2 * math.ceil((marker.size * 0.75 + 1.5) * scale * ratio)
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(ratio, ratio)
        painter.drawPath(_prepare(painter, marker, scale, paper))
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


def draw_marker(painter: QPainter, px: float, py: float, marker: Marker) -> None:
    colours = theme()
    if is_vector(painter):
        painter.drawPath(_prepare(painter, marker, colours.scale, colours.paper).translated(px, py))
        return
    ratio = painter.deviceTransform().m11()
    stamp = _stamp(marker, colours.scale, colours.paper, ratio)
    half = stamp.width() / 2 / ratio
    painter.drawPixmap(QPointF(px - half, py - half), stamp)


def draw_markers(painter: QPainter, px: Floats, py: Floats, marker: Marker) -> None:
    colours = theme()
    if is_vector(painter) or len(px) <= 5:
        for x, y in zip(px.tolist(), py.tolist(), strict=True):
            draw_marker(painter, x, y, marker)
        return
    # A stamp that lands on whole device pixels is a plain copy, which is quick.
    to_device = painter.deviceTransform()
    ratio = to_device.m11()
    stamp = _stamp(marker, colours.scale, colours.paper, ratio)
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(px))
    table = fragments.ndarray()
    table[:, 0], table[:, 1] = np.rint(px * ratio + to_device.dx()), np.rint(py * ratio + to_device.dy())
    table[:, 2:] = 0, 0, stamp.width(), stamp.height(), 1, 1, 0, 1
    painter.save()
    painter.setWorldTransform(to_device.inverted()[0], True)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    first, count = fragments.drawargs()
    painter.drawPixmapFragments(first, count, stamp)
    painter.restore()


def group_marker(group: Group, size: float = 10.0, opacity: float = 1.0) -> Marker:
    return Marker(theme().group_colour(group), group.shape, size, not group.included, opacity)


def selection_ring(point_size: float) -> Marker:
    """Returns the ring round a selected point. It is dashed, unlike that of a handle such as a group's mean."""
    return Marker(theme().accent, size=point_size + 8, hollow=True, dashed=True)


def marker_icon(marker: Marker) -> QIcon:
    return QIcon(_stamp(marker, 4.0, theme().paper, 1.0))
