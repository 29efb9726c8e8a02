"""Many faint fitted curves, kept as an image because they do not change during a drag."""

from dataclasses import replace
from typing import Any

from core.fitting.batch import Resamples
from gui.base.theme import theme
from gui.drawing.kept import KeptDrawing
from gui.drawing.sketch import Sketch, Stroke

_MOST = 100


class ResampledCurves:
    def __init__(self, latest: bool = True) -> None:
        self._latest = latest
        self._kept = KeptDrawing()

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
        self._kept.paint(sketch, pile, lambda onto: self._draw(onto, pile))
