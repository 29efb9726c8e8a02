"""A plot's title and legend, flowed above it. pyqtgraph's legend is a fixed grid that covers the data."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsWidget

from core.base.language import trn
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.drawing.frame import Frame
from gui.drawing.markers import Marker, draw_marker
from gui.drawing.sketch import Fill, Stroke, draw_lines
from gui.drawing.text import in_lines

_ELIDE = Qt.TextElideMode.ElideMiddle  # names often differ only at the end
_WIDEST_ENTRY = 480
_ALWAYS_LISTED = 4
"""A legend of so few entries takes the rows that it needs."""


def _more(count: int) -> str:
    # Translators: This ends a legend that has no room for its other entries.
    return trn("+{count} more", "+{count} more", count)


def _swatch_width(swatch: Marker | Stroke | Fill | None) -> int:
    return theme().px(20 if isinstance(swatch, Stroke) else 12)


@guarded
class PlotHeader(QGraphicsWidget):
    def flow(self, frame: Frame, width: float) -> None:
        """Lays out the title and legend, and sets the height. Entries beyond a few rows become "+3 more"."""
        colours, px = theme(), theme().px
        self._font, self._title_font = colours.font(0.88 if frame.small else 0.95), colours.font(0.92, bold=True)
        metrics, title_metrics = QFontMetricsF(self._font), QFontMetricsF(self._title_font)
        self._title = in_lines(frame.title, self._title_font, width - px(8), 3)
        self._keys: list[tuple[str, Marker | Stroke | Fill | None, float, float]] = []
        x = px(4) + (title_metrics.horizontalAdvance(self._title[-1]) + px(14) if frame.title else 0.0)
        y = (len(self._title) - 1) * title_metrics.height()
        rows_left = 1 if frame.small else 3
        for_more = metrics.horizontalAdvance(_more(len(frame.legend))) + px(22)
        for index, (text, swatch) in enumerate(frame.legend):
            before = _swatch_width(swatch) + px(4)
            if len(frame.legend) > 8 and isinstance(swatch, Marker):
                text = metrics.elidedText(text, _ELIDE, px(130))
            lines = in_lines(text, self._font, min(width - px(4) - before, px(_WIDEST_ENTRY)), 2)
            room = before + max(map(metrics.horizontalAdvance, lines))
            if x > px(4) and x + room > width - (0 if rows_left or index == len(frame.legend) - 1 else for_more):
                is_cut = not rows_left and len(frame.legend) > _ALWAYS_LISTED
                if not is_cut or x + for_more - px(22) > width:
                    x, y, rows_left = px(4), y + metrics.height(), max(rows_left - 1, 0)
                if is_cut:
                    self._keys.append((_more(len(frame.legend) - index), None, x, y))
                    break
            self._keys.append((lines[0], swatch, x, y))
            if lines[1:]:
                y += metrics.height()
                self._keys.append((lines[1], None, x + before, y))
            x += room + px(12)
        self.setMinimumHeight(height := round(y + metrics.height() + px(8)))
        self.setMaximumHeight(height)
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        colours, px, metrics = theme(), theme().px, QFontMetricsF(self._font)
        painter.setClipRect(self.rect())  # Otherwise Qt's SVG writer keeps the clip of the previous item.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._title_font)
        painter.setPen(tint(colours.ink))
        line_height = QFontMetricsF(self._title_font).height()
        for number, line in enumerate(self._title):
            painter.drawText(QPointF(px(4), number * line_height + metrics.ascent()), line)
        painter.setFont(self._font)
        for text, swatch, x, y in self._keys:
            middle, wide = y + metrics.height() / 2, _swatch_width(swatch)
            if isinstance(swatch, Marker):
                draw_marker(painter, x + wide / 2, middle, swatch)
            elif isinstance(swatch, Stroke):
                draw_lines(painter, np.array([[x, middle, x + wide - px(1), middle]]), swatch)
            elif swatch:
                painter.fillRect(QRectF(x, middle - wide / 2, wide, wide), tint(swatch.colour, swatch.opacity))
            painter.setPen(tint(colours.ink))
            painter.drawText(QPointF(x + (wide + px(4) if swatch else 0), y + metrics.ascent()), text)
