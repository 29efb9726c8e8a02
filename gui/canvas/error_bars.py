"""Each point's uncertainty, wherever the weighted fit is on show."""

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats
from core.base.language import tr
from core.document.original import on_original_axes, places_in_own_units
from core.document.points import Block
from core.topics.other_fits.chosen import ESTIMATORS, chosen_in
from core.topics.other_fits.uncertainty import bar_lengths, column_of, stretch_at
from gui.base.theme import theme
from gui.canvas.curves import thinning_remark
from gui.drawing.bent import BentSketch
from gui.drawing.frame import LegendEntry
from gui.drawing.sketch import Sketch, Stroke
from gui.session.session import Session
from gui.steps.layer import Layer
from gui.steps.step import CanvasSetup

MOST_CAPPED, CAP_PIXELS = 150, 6


def draw_caps(sketch: Sketch, x: Floats, y: Floats, stroke: Stroke) -> None:
    half = theme().px(CAP_PIXELS) * sketch.area.pixel[0]
    sketch.segments(x - half, y, x + half, y, stroke)


def shown_bars(analysis: Analysis) -> tuple[Floats, Floats, Floats]:
    """Returns each drawn point's x, y and uncertainty, in the units that the axes show."""
    scene, sample, lengths = analysis.scene, analysis.sample, bar_lengths(analysis)
    if not on_original_axes(scene):
        return sample.x, sample.y, lengths
    points = Block(sample.ids, sample.x.copy(), sample.y.copy(), sample.group, np.ones(len(sample), np.bool_))
    return *places_in_own_units(scene.data, points), lengths / stretch_at(scene, sample.y)


def shown_sketch(sketch: Sketch) -> Sketch:
    return sketch.own if isinstance(sketch, BentSketch) else sketch


class ErrorBars(Layer):
    bends = True

    def __init__(self, session: Session, stage: CanvasSetup) -> None:
        self._analysis, scene = stage.analysis, stage.analysis.scene
        self._shown = column_of(scene) is not None and ESTIMATORS["weighted"] in chosen_in(scene) and not stage.shifts

    def legend(self) -> list[LegendEntry]:
        return [(tr("y ± its uncertainty"), Stroke(theme().muted, 1.6))] if self._shown else []

    def paint_under(self, sketch: Sketch) -> None:
        if self._shown:
            sample, sketch, bars = self._analysis.sample, shown_sketch(sketch), shown_bars(self._analysis)
            x, y, lengths = (each[np.isfinite(bars[2])] for each in bars)
            sketch.sticks(x, y - lengths, y + lengths, theme().muted)
            for ends in (y - lengths, y + lengths) if len(sample) <= MOST_CAPPED else ():
                draw_caps(sketch, x, ends, Stroke(theme().muted, 2))

    def paint_over(self, sketch: Sketch) -> None:
        if self._shown:
            thinning_remark(sketch, self._analysis)
