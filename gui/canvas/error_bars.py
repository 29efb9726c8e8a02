"""Each point's uncertainty, wherever the weighted fit is on show."""

import numpy as np

from core.base.arrays import Floats
from core.topics.other_fits.chosen import ESTIMATORS, chosen_in
from core.topics.other_fits.uncertainty import bar_lengths, column_of
from gui.base.theme import theme
from gui.canvas.curves import thinning_remark
from gui.drawing.frame import LegendEntry
from gui.drawing.sketch import Sketch, Stroke
from gui.session.session import Session
from gui.steps.layer import Layer
from gui.steps.step import CanvasSetup

MOST_CAPPED, CAP_PIXELS = 150, 6


def draw_caps(sketch: Sketch, x: Floats, y: Floats, stroke: Stroke) -> None:
    half = theme().px(CAP_PIXELS) * sketch.area.pixel[0]
    sketch.segments(x - half, y, x + half, y, stroke)


class ErrorBars(Layer):
    def __init__(self, session: Session, stage: CanvasSetup) -> None:
        self._analysis, scene = stage.analysis, stage.analysis.scene
        self._shown = column_of(scene) is not None and ESTIMATORS["weighted"] in chosen_in(scene) and not stage.shifts

    def legend(self) -> list[LegendEntry]:
        return [("y ± its uncertainty", Stroke(theme().muted, 1.6))] if self._shown else []

    def paint_under(self, sketch: Sketch) -> None:
        if self._shown:
            sample, lengths = self._analysis.sample, bar_lengths(self._analysis)
            x, y, lengths = (each[np.isfinite(lengths)] for each in (sample.x, sample.y, lengths))
            sketch.sticks(x, y - lengths, y + lengths, theme().muted)
            for ends in (y - lengths, y + lengths) if len(sample) <= MOST_CAPPED else ():
                draw_caps(sketch, x, ends, Stroke(theme().muted, 2))

    def paint_over(self, sketch: Sketch) -> None:
        if self._shown:
            thinning_remark(sketch, self._analysis)
