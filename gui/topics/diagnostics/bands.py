"""Confidence and prediction bands, read out at a draggable x₀."""

from functools import partial

import numpy as np

from core.base.numbers import show_level, show_on_axis, width_of
from core.base.undefined import OUT_OF_RANGE, Undefined
from core.document.options import LEVEL, X0, Option
from core.fitting.fit import Fit
from gui.base.theme import theme
from gui.drawing.frame import Key
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.gesture import Gesture, Pointer
from gui.session.session import Session
from gui.steps.probe import Probe
from gui.topics.diagnostics.step import DiagnosticStep
from gui.widgets.controls import Check, Slider
from gui.widgets.layout import row
from gui.widgets.stat_table import Cell, Row, StatTable, number
from gui.widgets.text import Label

_BANDS = (
    (
        Option("diagnostics.confidence", True),
        "Confidence",
        "For the mean of y",
        "Where the true curve may lie. It narrows as n grows.",
    ),
    (
        Option("diagnostics.prediction", True),
        "Prediction",
        "For one new y",
        "Where one new point may fall. It includes the noise, so it stays wide.",
    ),
)
_LEVELS = [0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.999]


class BandsStep(DiagnosticStep):
    title = "Bands"
    try_this = "drag x₀ out past the last point."
    follows_view = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.probe = Probe(session, X0, "x₀", 0.7)
        checks = [self.synced(Check(f"{name} band", self.tie(option), tip)) for option, name, _, tip in _BANDS]
        self.level = self.synced(
            Slider(
                "Level", self.tie(LEVEL), _LEVELS, "How often such an interval holds what it aims at.", show_level, 40
            )
        )
        self.numbers, self.words = StatTable("The prediction at x₀", (1, 2)), Label(wrap=True)
        self.lay_out(
            self.extra(row(*checks, None)),
            self.level,
            self.extra(self.probe.field(self)),
            self.numbers,
            self.words,
            None,
        )

    def _interval(self, prediction: bool) -> tuple[float, float] | Undefined:
        return self.analysis.cached(("interval", prediction, self.probe.x), lambda: self._band_at_probe(prediction))

    def _band_at_probe(self, prediction: bool) -> tuple[float, float] | Undefined:
        fit = self.analysis.fit
        band = fit.band(np.array([self.probe.x]), self.session.get(LEVEL), prediction) if isinstance(fit, Fit) else fit
        if isinstance(band, Undefined):
            return band
        return (float(band[0][0]), float(band[1][0])) if np.isfinite(band).all() else OUT_OF_RANGE

    def show_numbers(self) -> None:
        fit, x = self.analysis.fit, self.probe.x
        intervals = self._interval(False), self._interval(True)
        # With no interval to go by, ŷ is as fine as the plot.
        spread = (
            width if isinstance(width := width_of(intervals[0]), float) and width else self.session.view.height / 10
        )
        shown = partial(show_on_axis, axis=self.analysis.scene.y_axis, spread=spread)
        height, tip = fit.at(x) if isinstance(fit, Fit) else fit, "The height of the fitted curve at x₀."
        rows: list[Row] = [[Cell("ŷ at x₀", tip), number(height, tip, bold=True)._replace(text=shown(height))]]
        for (_, _, name, tip), ends in zip(_BANDS, intervals, strict=True):
            cell = number(ends) if isinstance(ends, Undefined) else Cell(" to ".join(map(shown, ends)), tip)
            rows.append([Cell(name, tip), cell])
        self.numbers.set_rows(rows)
        outside = isinstance(fit, Fit) and not fit.reach[0] <= x <= fit.reach[1]
        warning = "Extrapolating: there are no data here, and the intervals assume that the curve still holds."
        self.words.setText(warning if outside else intervals[0].reason if isinstance(intervals[0], Undefined) else "")
        self.words.set_role("alert" if outside else "muted")

    def legend(self) -> list[Key]:
        fit, level = self.analysis.fit, show_level(self.session.get(LEVEL))
        shown = [
            (name, opacity)
            for (option, name, _, _), opacity in zip(_BANDS, (0.36, 0.14), strict=True)
            if self.session.get(option)
        ]
        has_bands = isinstance(fit, Fit) and fit.residual_df
        return [(f"{level} {name.lower()} band", Fill(theme().accent, opacity)) for name, opacity in shown if has_bands]

    def paint_under(self, sketch: Sketch) -> None:
        fit = self.analysis.fit
        if isinstance(fit, Fit):
            x = sketch.across(step=12 if fit.model.degree <= 3 else 3)
            for prediction, opacity in ((True, 0.11), (False, 0.24)):
                band = (
                    fit.band(x, self.session.get(LEVEL), prediction)
                    if self.session.get(_BANDS[prediction][0])
                    else None
                )
                if isinstance(band, tuple):
                    sketch.band(x, *band, Fill(theme().accent, opacity))

    def paint_over(self, sketch: Sketch) -> None:
        fit, x = self.analysis.fit, self.probe.x
        outside = isinstance(fit, Fit) and not fit.reach[0] <= x <= fit.reach[1]
        self.probe.paint(sketch, ", extrapolating" if outside else "")
        for prediction, width in ((True, 2.0), (False, 5.0)):
            if self.session.get(_BANDS[prediction][0]) and isinstance(ends := self._interval(prediction), tuple):
                sketch.line(x, ends[0], x, ends[1], Stroke(theme().accent, width))
        super().paint_over(sketch)

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        return self.probe.gesture_at(pointer)
