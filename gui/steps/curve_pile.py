"""Many faint fitted curves, kept as an image because they do not change during a drag."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPixmap

from core.fitting.batch import Resamples
from gui.base.theme import theme
from gui.drawing.sketch import Sketch, Stroke, layer_of
from gui.drawing.surfaces import is_vector

_MOST = 100


class CurvePile:
    def __init__(self, latest: bool = True) -> None:
        self._latest = latest
        self._key: Hashable = None
        self._image = QPixmap()

    @property
    def stroke(self) -> Stroke:
        return Stroke(theme().accent, 1.0, opacity=0.3)

    def _draw(self, sketch: Sketch, pile: Resamples[Any]) -> None:
        x = sketch.across(pile.source.low, pile.source.high, step=1e9 if pile.model.degree <= 1 else 8)
        if len(x):
            sketch.curves(
                x, pile.curves(x, _MOST, self._latest), replace(self.stroke, opacity=0.3 if len(pile) <= 40 else 0.16)
            )

    def paint(self, sketch: Sketch, pile: Resamples[Any]) -> None:
        if is_vector(sketch.painter):
            self._draw(sketch, pile)
            return
        area, ratio = sketch.area, sketch.painter.device().devicePixelRatioF()
        if self._key != (pile, area, ratio, theme()):
            self._key = pile, area, ratio, theme()
            self._image = layer_of(area, ratio, lambda onto: self._draw(onto, pile))
        sketch.painter.drawPixmap(QPointF(area.left, area.top), self._image)
