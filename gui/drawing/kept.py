"""A slow part of a plot, kept as an image for as long as it stays the same."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPixmap

from gui.base.theme import theme
from gui.drawing.bent import BentSketch
from gui.drawing.sketch import Sketch, render_to_pixmap
from gui.drawing.surfaces import is_vector


class KeptDrawing:
    def __init__(self) -> None:
        self._key: Hashable = None
        self._image = QPixmap()

    def paint(self, sketch: Sketch, key: Hashable, draw: Callable[[Sketch], None]) -> None:
        """Paints the cached image, and calls `draw` first if the plot, the theme or `key` has changed."""
        if is_vector(sketch.painter) or isinstance(sketch, BentSketch):
            draw(sketch)
            return
        area, ratio = sketch.area, sketch.painter.device().devicePixelRatioF()
        if self._key != (key := (key, area, ratio, theme())):
            self._key, self._image = key, render_to_pixmap(area, ratio, draw)
        sketch.painter.drawPixmap(QPointF(area.left, area.top), self._image)
