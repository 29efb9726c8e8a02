"""What surrounds a plot's drawing: title, legend, axes and grid."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen, QPixmap

from core.view import View
from gui.plotting.markers import Marker, draw_marker
from gui.plotting.sketch import Fill, Sketch, Stroke, draw_lines
from gui.plotting.ticks import Scale, ticks_of
from gui.plotting.viewport import Viewport
from gui.theme import Theme, theme, tint

Key = tuple[str, Marker | Stroke | Fill]
"""One entry of a legend."""

_ELIDE = Qt.TextElideMode.ElideMiddle  # names often differ only at the end


@dataclass(frozen=True)
class Frame:
    view: View
    x: Scale
    y: Scale
    title: str = ""
    legend: tuple[Key, ...] = ()
    small: bool = True


@lru_cache(maxsize=32)
def _layout(frame: Frame, width: float, height: float, colours: Theme) -> "Layout":
    return Layout(frame, width, height, colours)


def layout_of(frame: Frame, width: float, height: float) -> "Layout":
    return _layout(frame, width, height, theme())


class Layout:
    """A frame measured for one size."""

    def __init__(self, frame: Frame, width: float, height: float, colours: Theme) -> None:
        self.frame, self.width, self.height, self._colours = frame, width, height, colours
        px, view = colours.px, frame.view
        self._font = colours.font(0.88 if frame.small else 0.95)
        self._title_font = self._font if frame.small else colours.font(1.05, bold=True)
        self._metrics = metrics = QFontMetricsF(self._font)
        line, title_line = metrics.height(), QFontMetricsF(self._title_font).height()
        self._keys, top = self._flow_legend()
        bottom = px(4) + line + (title_line if frame.x.title else 0) + px(2 if frame.small else 6)
        high = max(height - top - bottom, 10.0)
        self.y_ticks = ticks_of(frame.y, view.bottom, view.top, high, lambda _: line * (1.5 if frame.small else 2.4))
        widest = min(max(map(metrics.horizontalAdvance, self.y_ticks.labels), default=0.0), width * 0.3)
        # Rounded up, so that the plot seldom shifts as labels change.
        self._label_room = px(12) * np.ceil(max(widest, px(20 if frame.small else 34)) / px(12))
        left = px(4) + (title_line if frame.y.title else 0) + self._label_room + px(6)
        wide = max(width - left - px(12), 10.0)
        gap = px(30 if frame.small else 44)
        self.x_ticks = ticks_of(
            frame.x, view.left, view.right, wide, lambda text: metrics.horizontalAdvance(text) + gap
        )
        self.viewport = Viewport(view, round(left), round(top), round(wide), round(high))
        self.x_title = QRectF(left, top + high + px(3) + line, wide, title_line)
        self.y_title = QRectF(px(4), top, title_line, high)

    def _flow_legend(self) -> tuple[list[tuple[Key | str, float, float]], float]:
        """Entries with their places, and the height used. What does not fit in a few rows is counted instead."""
        frame, px, metrics = self.frame, self._colours.px, self._metrics
        margin, line, end = px(8), metrics.height(), self.width - px(8)
        x, y = float(margin), float(px(4 if frame.small else 6))
        if frame.title:
            x += QFontMetricsF(self._colours.font(0.92, bold=True)).horizontalAdvance(frame.title) + px(14)
        rows_left = 1 if frame.small else 3
        placed: list[tuple[Key | str, float, float]] = []
        for index, (text, swatch) in enumerate(frame.legend):
            text = metrics.elidedText(text, _ELIDE, px(130 if len(frame.legend) > 8 else 280))
            room = self._swatch_width(swatch) + px(4) + metrics.horizontalAdvance(text)
            last = index == len(frame.legend) - 1
            if x + room > end - (0 if rows_left or last else px(70)):
                if not rows_left:
                    placed.append((f"+{len(frame.legend) - index} more", x, y))
                    break
                x, y, rows_left = margin, y + line, rows_left - 1
            placed.append(((text, swatch), x, y))
            x += room + px(12)
        return placed, y + line + px(8)

    def _swatch_width(self, swatch: Marker | Stroke | Fill) -> float:
        return self._colours.px(20 if isinstance(swatch, Stroke) else 12)

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, self.width, self.height), tint(self._colours.paper))
        self._paint_axes(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_legend(painter)

    def _paint_axes(self, painter: QPainter) -> None:
        colours, port, metrics, px = self._colours, self.viewport, self._metrics, self._colours.px
        across, down = np.rint(port.px(self.x_ticks.values)).tolist(), np.rint(port.py(self.y_ticks.values)).tolist()
        painter.setPen(QPen(tint(colours.grid), max(1, px(0.8))))
        painter.drawLines([QLineF(x, port.top, x, port.bottom) for x in across])
        painter.drawLines([QLineF(port.left, y, port.right, y) for y in down])
        painter.setPen(QPen(tint(colours.grey), max(1, px(0.8))))
        painter.drawPolyline([port.rect.topLeft(), port.rect.bottomLeft(), port.rect.bottomRight()])
        painter.setFont(self._font)
        painter.setPen(tint(colours.muted))
        for x, text in zip(across, self.x_ticks.labels, strict=True):
            half = metrics.horizontalAdvance(text) / 2
            if half <= x <= self.width - half:
                painter.drawText(QPointF(x - half, port.bottom + px(3) + metrics.ascent()), text)
        for y, text in zip(down, self.y_ticks.labels, strict=True):
            text = metrics.elidedText(text, _ELIDE, self._label_room + 1)
            painter.drawText(
                QPointF(port.left - px(6) - metrics.horizontalAdvance(text), y + metrics.capHeight() / 2), text
            )
        painter.setFont(self._title_font)
        painter.setPen(tint(colours.muted if self.frame.small else colours.ink))
        self._paint_title(painter, self.x_title, self.frame.x.title)
        painter.save()
        painter.translate(self.y_title.bottomLeft())
        painter.rotate(-90)
        self._paint_title(painter, QRectF(0, 0, self.y_title.height(), self.y_title.width()), self.frame.y.title)
        painter.restore()

    def _paint_title(self, painter: QPainter, box: QRectF, text: str) -> None:
        metrics = QFontMetricsF(self._title_font)
        text = metrics.elidedText(text, _ELIDE, box.width() + self._colours.px(24))
        painter.drawText(
            QPointF(box.center().x() - metrics.horizontalAdvance(text) / 2, box.top() + metrics.ascent()), text
        )

    def _paint_legend(self, painter: QPainter) -> None:
        colours, metrics, px = self._colours, self._metrics, self._colours.px
        if self.frame.title:
            font = colours.font(0.92, bold=True)
            painter.setFont(font)
            painter.setPen(tint(colours.ink))
            title = QFontMetricsF(font).elidedText(self.frame.title, _ELIDE, self.width - px(16))
            painter.drawText(QPointF(px(8), px(4 if self.frame.small else 6) + metrics.ascent()), title)
        painter.setFont(self._font)
        for entry, x, y in self._keys:
            text = entry if isinstance(entry, str) else entry[0]
            if not isinstance(entry, str):
                swatch, middle = entry[1], y + metrics.height() / 2
                wide = self._swatch_width(swatch)
                if isinstance(swatch, Marker):
                    draw_marker(painter, x + wide / 2, middle, swatch)
                elif isinstance(swatch, Stroke):
                    draw_lines(painter, np.array([[x, middle, x + wide - px(1), middle]]), swatch)
                else:
                    painter.fillRect(QRectF(x, middle - wide / 2, wide, wide), tint(swatch.colour, swatch.opacity))
                x += wide + px(4)
            painter.setPen(tint(colours.ink))
            painter.drawText(QPointF(x, y + metrics.ascent()), text)

    @contextmanager
    def sketch(self, painter: QPainter) -> Iterator[Sketch]:
        painter.save()
        try:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(self.viewport.rect.toRect(), Qt.ClipOperation.IntersectClip)
            yield Sketch(painter, self.viewport)
        finally:
            painter.restore()


class Backdrop:
    """A frame kept as an image, since its text is the slowest part of a repaint."""

    def __init__(self) -> None:
        self._of: tuple[Layout, float] | None = None
        self._image = QPixmap()

    def paint(self, painter: QPainter, layout: Layout) -> None:
        ratio = painter.device().devicePixelRatioF()
        if self._of != (layout, ratio):
            self._of = layout, ratio
            size = int(np.ceil(layout.width * ratio)), int(np.ceil(layout.height * ratio))
            if size != (self._image.width(), self._image.height()):
                self._image = QPixmap(*size)
            self._image.setDevicePixelRatio(ratio)
            with QPainter(self._image) as image_painter:
                layout.paint(image_painter)
        painter.drawPixmap(0, 0, self._image)
