"""The confidence and prediction bands around the fit."""

from typing import NamedTuple

import numpy as np

from core.analysis.analysis import Analysis
from core.analysis.prediction import band_to_fill
from core.base.language import tr
from core.base.numbers import show_level
from core.document.options import Option
from core.fitting.fit import Fit
from gui.base.theme import theme
from gui.drawing.bent import BentSketch
from gui.drawing.frame import LegendEntry
from gui.drawing.sketch import Fill, Sketch
from gui.steps.layer import Layer


class Band(NamedTuple):
    option: Option[bool]
    for_a_point: bool
    opacity: float
    key_opacity: float
    """The opacity in the legend. It differs because the confidence band is seen through the prediction band."""


CONFIDENCE = Band(Option("diagnostics.confidence", True), False, 0.24, 0.36)
PREDICTION = Band(Option("diagnostics.prediction", True), True, 0.11, 0.14)


class Bands(Layer):
    bends = True

    def __init__(self, analysis: Analysis) -> None:
        self._fit, self._level = analysis.fit, analysis.level
        has_bands = isinstance(self._fit, Fit) and self._fit.residual_df
        self._shown = [band for band in (CONFIDENCE, PREDICTION) if has_bands and band.option.of(analysis.scene)]

    def legend(self) -> list[LegendEntry]:
        level = show_level(self._level)
        names = {
            CONFIDENCE: tr("{level} confidence band", level=level),
            PREDICTION: tr("{level} prediction band", level=level),
        }
        return [(names[band], Fill(theme().accent, band.key_opacity)) for band in self._shown]

    def paint_under(self, sketch: Sketch) -> None:
        if not (isinstance(fit := self._fit, Fit) and self._shown):
            return
        if isinstance(sketch, BentSketch):
            own = sketch.area.traced(fit.curve)[0]
            x = sketch.area.x_scale.forward(own)
            own, x = own[~np.isnan(x)], x[~np.isnan(x)]
        else:
            x = sketch.across(step=12 if fit.model.degree <= 3 else 3)
        for band in reversed(self._shown) if len(x) else ():
            ends, fill = fit.band(x, self._level, band.for_a_point), Fill(theme().accent, band.opacity)
            if isinstance(ends, tuple) and isinstance(sketch, BentSketch):
                sketch.own.band(own, *band_to_fill(sketch.area.y_scale, fit.curve(x), *ends), fill)
            elif isinstance(ends, tuple):
                sketch.band(x, *ends, fill)
