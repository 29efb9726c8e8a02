"""This step draws Gaussian bells along the user's own line, and plots the log-likelihood against σ."""

from typing import ClassVar

import numpy as np

from core.base.language import tr
from core.base.numbers import rounded
from core.base.undefined import Undefined
from core.document.conceal import with_guess
from core.document.view import View
from core.topics.least_squares.likelihood import Likelihood, bell
from core.topics.least_squares.likelihood_results import (
    SIGMA_TIP,
    assumed_sigma,
    best_likelihood,
    own_likelihood,
    sigma_scale,
)
from gui.base.theme import theme
from gui.canvas.curves import thinning_remark
from gui.drawing.frame import AxisSpec, Frame, LegendEntry
from gui.drawing.markers import DIAMOND, Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.gesture import Gesture, HandleDrag, Pointer
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.steps.parts import named
from gui.topics.least_squares.step import OwnLineStep
from gui.widgets.controls import Binding, Slider
from gui.widgets.layout import button
from gui.widgets.text import Label
from gui.widgets.wrapping import WrappingRow

_LABEL = tr("Change σ")
_MOST_BELLS = 16


class LikelihoodStep(OwnLineStep):
    title = tr("Likelihood")
    try_this = tr("Find the σ at the peak, then move your line.")
    overlays: ClassVar = {"likelihood/estimates": tr("Plotted: both estimates of σ")}

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        binding = Binding(lambda: self.sigma, lambda value: self._set_sigma(value, run=_LABEL))
        self.slider = self.synced(Slider("σ", binding, self._stops, SIGMA_TIP, name_width=14))
        self.numbers = self.table_view("numbers", 1.7, 1, 1)
        self.to_peak = button(
            tr("σ to the peak"), self._go_to_peak, tr("The σ that makes the data most likely under your line.")
        )
        words = Label(tr("Whatever σ is, less RSS means more likelihood."), "muted", wrap=True)
        self.subject = named("log-likelihood", Plot(session, tr("Log-likelihood against σ"), self._chart))
        self.lay_out(
            sigma=self.slider,
            numbers=self.numbers,
            buttons=WrappingRow(None, self.to_peak, self.show_best),
            words=words,
        )

    @property
    def _scale(self) -> float:
        return self.results.of(sigma_scale)

    @property
    def sigma(self) -> float:
        return self.results.of(assumed_sigma)

    def _set_sigma(self, sigma: float, run: str | None = None) -> None:
        self.session.edit(_LABEL, lambda scene: with_guess(scene, sigma), run)

    def _stops(self) -> list[float]:
        return sorted({rounded(value, 2) for value in (self._scale * np.geomspace(0.02, 4, 150)).tolist()})

    def _go_to_peak(self) -> None:
        own = self.results.of(own_likelihood).found
        peak = own if isinstance(own, Undefined) else own.peak
        if isinstance(peak, Undefined):
            self.session.notice.emit(tr("There is no peak. {reason}", reason=peak.reason))
        else:
            self._set_sigma(peak)

    def _chart(self) -> Chart | Undefined:
        own, best = self.results.of(own_likelihood).found, self.results.of(best_likelihood).found
        if isinstance(own, Undefined):
            return own
        peak, sigma_hat, sigma, colours = own.peak, own.sigma_hat, self.sigma, theme()
        if isinstance(peak, Undefined):
            return Undefined(self.wording.no_peak)
        widest = 1.15 * max(2 * peak, sigma, self._scale)
        tops = [each.highest(widest / 60) for each in (own, best) if isinstance(each, Likelihood)]
        low, high = min(tops) - 1.1 * own.n, max(tops) + 0.25 * own.n
        peak_mark, other_mark = Marker(colours.own, DIAMOND, 10), Stroke(colours.muted, 1.3, dashed=True)
        best_stroke, marked = Stroke(colours.ink, 1.6), self.shows("likelihood/estimates")
        here = sigma, float(np.clip(own.log(np.array([sigma]))[0], low + 0.06 * (high - low), high))

        def draw(sketch: Sketch) -> None:
            x = sketch.across(widest / 500, step=4)
            if isinstance(best, Likelihood):
                sketch.curve(best.log, best_stroke, x)
            sketch.curve(own.log, self.own_stroke, x)
            if marked and isinstance(sigma_hat, float):
                sketch.vertical(sigma_hat, other_mark)
            sketch.vertical(sigma, Stroke(colours.accent, 1.3))
            sketch.handle(*here, colours.accent)
            if marked:
                sketch.markers(peak, own.log(np.array([peak])), peak_mark)

        def grab(pointer: Pointer) -> Gesture | None:
            if not pointer.on_handle(*here):
                return None
            return HandleDrag(
                self.session,
                pointer,
                here,
                lambda scene, x, _: with_guess(scene, max(x, widest / 200)),
                "",
                _LABEL,
            )

        legend: list[LegendEntry] = [(self.wording.in_a_legend, self.own_stroke)]
        if isinstance(best, Likelihood):
            legend.append((tr("best fit"), best_stroke))
        if marked:
            legend.append((tr("√(your RSS / n)"), peak_mark))
            legend.append((tr("√(your RSS / (n − {terms}))", terms=own.terms), other_mark))
        return Chart(
            Frame(View(0.0, widest, low, high), AxisSpec("σ"), AxisSpec("log L"), tr("Log-likelihood"), tuple(legend)),
            draw,
            grab,
        )

    def paint_under(self, sketch: Sketch) -> None:
        sample, sigma, area, colours = self.analysis.sample, self.sigma, sketch.area, theme()
        order = np.argsort(sample.x)
        count = len(order) if len(order) <= _MOST_BELLS else _MOST_BELLS // 2
        chosen = order[np.linspace(0, len(order) - 1, count).round().astype(np.intp)]
        self._drawn = len(chosen)
        if not len(chosen):
            return
        x, y = sample.x[chosen], sample.y[chosen]
        middle, z = self.own.at(x), np.linspace(-3, 3, 21)
        # A narrower bell is taller, since its area is always 1.
        height = min(0.35 * self._scale / sigma, 2.5) * colours.px(42) * area.pixel[0]
        outline_x, outline_y = x[:, None] + height * bell(z), middle[:, None] + sigma * z
        # One polygon fills all the bells. The path that links them is walked back, so that it encloses nothing.
        linked_x, linked_y = (
            np.append(np.hstack([each, each[:, :1]]), each[::-1, 0]) for each in (outline_x, outline_y)
        )
        sketch.polygon(linked_x, linked_y, Fill(colours.own, 0.13), smooth=False)
        sketch.curves(outline_x, outline_y, Stroke(colours.own, 1.0, opacity=0.7))
        sketch.segments(x, y, x + height * bell((y - middle) / sigma), y, Stroke(colours.error, 2.2))

    def legend(self) -> list[LegendEntry]:
        return [*super().legend(), (tr("Each point's density"), Stroke(theme().error, 2.2))]

    def paint_over(self, sketch: Sketch) -> None:
        super().paint_over(sketch)
        thinning_remark(sketch, self.analysis, self._drawn)
