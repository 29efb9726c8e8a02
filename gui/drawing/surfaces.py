"""What a painter paints on, and the box that cards and tiles share."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPen


def is_vector(painter: QPainter) -> bool:
    return painter.paintEngine().type() != QPaintEngine.Type.Raster


def draw_box(painter: QPainter, box: QRect, edge: QPen | QColor | Qt.PenStyle, inside: QColor, radius: float) -> None:
    """Draws a box with round corners, and with its edge on whole pixels."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(edge)
    painter.setBrush(inside)
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
