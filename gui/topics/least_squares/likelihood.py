"""Gaussian bells along your line, and the log-likelihood against σ."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np

from core.base.numbers import rounded
from core.base.undefined import Undefined, Value
from core.document.conceal import with_guess
from core.document.view import View
from core.fitting.fit import Fit
from core.topics.least_squares.likelihood import Likelihood, bell, deviation_of_y
from gui.base.theme import theme
from gui.canvas.curves import thinning_remark
from gui.drawing.frame import Frame, Key, Ruler
from gui.drawing.markers import DIAMOND, Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.gesture import Gesture, HandleDrag, Pointer
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.topics.least_squares.step import OwnLineStep
from gui.widgets.controls import Slider, Tie
from gui.widgets.layout import button, row
from gui.widgets.stat_table import StatTable, heading, stat_row
from gui.widgets.text import Label

_LABEL = "Change σ"
_MOST_BELLS = 16
_NO_POINTS = Undefined("There are no points to be likely or unlikely.")


class LikelihoodStep(OwnLineStep):
    title = "Likelihood"
    try_this = "find the σ at the peak, then move your line."
    overlays: ClassVar = {"likelihood/estimates": "Plotted: both estimates of σ"}

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        tie = Tie(lambda: self.sigma, lambda value: self._set_sigma(value, run=_LABEL))
        self.slider = self.synced(
            Slider("σ", tie, self._stops, "The width of the bells: how much noise you assume.", name_width=14)
        )
        self.numbers = StatTable("Likelihood", (1.7, 1, 1))
        self.to_peak = button(
            "σ to the peak", self._go_to_peak, "The σ that makes the data most likely under your line."
        )
        words = Label("Whatever σ is, less RSS means more likelihood.", "muted", wrap=True)
        self.subject = Plot(session, "Log-likelihood against σ", self._chart)
        self.lay_out(
            sigma=self.slider, numbers=self.numbers, buttons=row(None, self.to_peak, self.show_best), words=words
        )

    @property
    def _scale(self) -> float:
        return self.analysis.cached("deviation of y", lambda: deviation_of_y(self.analysis.rows))

    @property
    def sigma(self) -> float:
        return self.guesses.marks.sigma or rounded(0.6 * self._scale, 1)

    def _set_sigma(self, sigma: float, run: str | None = None) -> None:
        self.session.edit(_LABEL, lambda scene: with_guess(scene, sigma), run)

    def _stops(self) -> list[float]:
        return sorted({rounded(value, 2) for value in (self._scale * np.geomspace(0.02, 4, 150)).tolist()})

    @property
    def likelihoods(self) -> tuple[Likelihood, Likelihood | Undefined]:
        """Of your curve and of the best."""
        n, fit, terms = self.analysis.rows.n, self.analysis.fit, self.analysis.scene.model.terms
        return Likelihood(n, terms, self.own_root_rss), Likelihood(n, terms, fit.root_rss) if isinstance(
            fit, Fit
        ) else fit

    def _go_to_peak(self) -> None:
        peak = self.likelihoods[0].peak
        if isinstance(peak, Undefined):
            self.session.notice.emit(f"There is no peak. {peak.reason if self.analysis.rows.n else _NO_POINTS.reason}")
        else:
            self._set_sigma(peak)

    def show_numbers(self) -> None:
        both = self.likelihoods if self.analysis.rows.n else (_NO_POINTS, _NO_POINTS)
        terms, sigma = self.analysis.scene.model.terms, self.sigma
        lines: tuple[tuple[str, str, Callable[[Likelihood], Value]], ...] = (
            (
                "log L at this σ",
                "The log of the density of all the points together. Higher is more likely.",
                lambda each: each.at(sigma),
            ),
            ("Peak: σ = √(RSS / n)", "The maximum-likelihood estimate of σ.", lambda each: each.peak),
            (
                f"√(RSS / (n − {terms}))",
                "The root of the unbiased estimate of σ². It lies to the right of the peak.",
                lambda each: each.unbiased,
            ),
        )
        # Only differences of log L mean anything, and a difference of 1 matters however large it is.
        rows = [
            stat_row(name, tip, *(each if isinstance(each, Undefined) else of(each) for each in both), spread=spread)
            for (name, tip, of), spread in zip(lines, (1.0, 0.0, 0.0), strict=True)
        ]
        self.numbers.set_rows([["", heading(f"your {self.noun}"), heading("best fit")], *rows])

    def _chart(self) -> Chart | Undefined:
        if not self.analysis.rows.n:
            return _NO_POINTS
        (own, best), sigma, colours = self.likelihoods, self.sigma, theme()
        peak, unbiased = own.peak, own.unbiased
        if isinstance(peak, Undefined):
            return Undefined(
                f"Your {self.noun} passes through every point, so the likelihood grows without end as σ shrinks."
            )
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
            if marked and isinstance(unbiased, float):
                sketch.vertical(unbiased, other_mark)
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

        legend: list[Key] = [
            (f"your {self.noun}", self.own_stroke),
            *([("best fit", best_stroke)] if isinstance(best, Likelihood) else []),
        ]
        legend += [("√(your RSS / n)", peak_mark), (f"√(your RSS / (n − {own.terms}))", other_mark)] * marked
        return Chart(
            Frame(View(0.0, widest, low, high), Ruler("σ"), Ruler("log L"), "Log-likelihood", tuple(legend)), draw, grab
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
        # A narrower bell is a taller one: its area is always 1.
        height = min(0.35 * self._scale / sigma, 2.5) * colours.px(42) * area.pixel[0]
        outline_x, outline_y = x[:, None] + height * bell(z), middle[:, None] + sigma * z
        # One polygon for all: each bell is closed, and the path that links them is walked back, enclosing nothing.
        linked_x, linked_y = (
            np.append(np.hstack([each, each[:, :1]]), each[::-1, 0]) for each in (outline_x, outline_y)
        )
        sketch.polygon(linked_x, linked_y, Fill(colours.own, 0.13), smooth=False)
        sketch.curves(outline_x, outline_y, Stroke(colours.own, 1.0, opacity=0.7))
        sketch.segments(x, y, x + height * bell((y - middle) / sigma), y, Stroke(colours.error, 2.2))

    def legend(self) -> list[Key]:
        return [*super().legend(), ("Each point's density", Stroke(theme().error, 2.2))]

    def paint_over(self, sketch: Sketch) -> None:
        super().paint_over(sketch)
        thinning_remark(sketch, self.analysis, self._drawn)
