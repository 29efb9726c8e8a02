"""A window that slides along x, the weights inside it, and the curve that its mean traces."""

import math
from functools import partial

import numpy as np

from core.base.undefined import Undefined, Value
from core.document.options import ColumnOption
from core.topics.other_fits.chosen import ESTIMATORS
from core.topics.other_fits.estimator import NO_POINTS, Estimate
from core.topics.other_fits.nearby import errors_by_width, weights_at, width_of, widths_for, with_width
from gui.base.theme import theme
from gui.canvas.points_layer import PointStyle
from gui.drawing.frame import Key
from gui.drawing.markers import DIAMOND, Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.gesture import Gesture, Pointer
from gui.plots.plot import Chart, Plot
from gui.session.deferred import LATE, Deferred
from gui.session.session import Session
from gui.steps.other_fits import OtherFits, colour_of
from gui.steps.probe import Probe
from gui.steps.step import Step
from gui.steps.tuning_chart import Dial, error_chart
from gui.widgets.controls import Slider, Tie
from gui.widgets.stat_table import StatTable, stat_row
from gui.widgets.text import Label

WINDOW = ColumnOption("other-fits.window")
_NEARBY = ESTIMATORS["nearby"]
_MOST_HALOS, _HALO_SIZES, _QUICK_POINTS = 400, 12, 120


class NearbyStep(Step):
    title = "Average nearby"
    try_this = "drag the window along x, then make it narrow and wide."
    follows_view = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._fits, self._height = OtherFits.of(session), Deferred[Value](session, self)
        self._errors = Deferred[dict[float, Value] | Undefined](session, self)
        self.probe = Probe(session, WINDOW, "x", 0.4)
        tie, tip = Tie(lambda: width_of(self.analysis), self._set_width), "The window's standard deviation."
        self.slider = self.synced(Slider("Width", tie, lambda: widths_for(self.analysis), tip, name_width=44))
        self.numbers = StatTable("The average in the window", (2.6, 1))
        words = "No formula is assumed. A narrow window follows every wiggle, and a wide one gives ȳ everywhere."
        self.subject = Plot(session, "Error against width", self._chart)
        note = Label(words, "muted", wrap=True)
        self.lay_out(width=self.slider, numbers=self.numbers, place=self.probe.field(self), words=note)

    def _set_width(self, width: float) -> None:
        self.session.look(lambda scene: with_width(scene, width))

    @property
    def found(self) -> Estimate | Undefined:
        return self._fits.current(_NEARBY)

    @property
    def average(self) -> Value:
        found, x = self.found, self.probe.x
        if isinstance(found, Undefined):
            return found
        return self._height.current((found, x), lambda _: found.at(x), self.analysis.rows.n > 100_000)

    @property
    def errors(self) -> dict[float, Value] | Undefined:
        analysis = self.analysis
        if analysis.unavailable or not analysis.rows.n:
            return analysis.unavailable or NO_POINTS
        slow = analysis.large or analysis.rows.n > _QUICK_POINTS
        return self._errors.get(analysis.rows, partial(errors_by_width, analysis), slow) or LATE

    def settle(self) -> None:
        _ = self.average, self.errors

    def show_numbers(self) -> None:
        found, colour = self.found, colour_of(_NEARBY)
        error = found if isinstance(found, Undefined) else found.value("loocv_mse")
        spread, tip = self.session.view.height / 10, "Each point is predicted by the average of the others near it."
        self.numbers.set_rows(
            [
                stat_row("Leave-one-out error", tip, error),
                stat_row("Average in the window", _NEARBY.about, self.average, colour=colour, spread=spread),
            ]
        )

    def _chart(self) -> Chart | Undefined:
        if isinstance(errors := self.errors, Undefined):
            return errors
        dial = Dial("width", list(errors), width_of(self.analysis), self._set_width)
        line = "", list(errors.values()), colour_of(_NEARBY)
        return error_chart(dial, "Leave-one-out error", [line], self._errors.stale)

    def legend(self) -> list[Key]:
        return [("Weight", Fill(colour_of(_NEARBY), 0.25))]

    def paint_under(self, sketch: Sketch) -> None:
        colour, at, width, view = colour_of(_NEARBY), self.probe.x, width_of(self.analysis), sketch.view
        x = np.union1d(sketch.across(step=4), np.clip(at + width * np.linspace(-4, 4, 41), view.left, view.right))
        bell = weights_at(np.abs(np.append(x, at) - at), width)[:-1]
        heights = view.bottom + 0.24 * view.height * bell
        sketch.boxes(at - width, view.bottom, at + width, view.top, Fill(colour, 0.05))
        sketch.band(x, np.full(len(x), view.bottom), heights, Fill(colour, 0.18))
        sketch.polyline(x, heights, Stroke(colour, 1.2, opacity=0.7))
        sample = self.analysis.sample
        if 0 < len(sample) <= _MOST_HALOS:
            # A halo's area is its point's weight. Sizes come in steps, as each is stamped from its own image.
            steps = np.rint(_HALO_SIZES * np.sqrt(weights_at(np.abs(sample.x - at), width)))
            size = PointStyle(self.analysis).size
            for step in np.unique(steps[steps > 0]).tolist():
                halo = Marker(colour, size=math.hypot(size, 3 * size * step / _HALO_SIZES), opacity=0.25)
                sketch.markers(sample.x[steps == step], sample.y[steps == step], halo)

    def paint_over(self, sketch: Sketch) -> None:
        self.probe.paint(sketch)
        if isinstance(y := self.average, float):
            colour, x, width = colour_of(_NEARBY), self.probe.x, width_of(self.analysis)
            sketch.line(x - width, y, x + width, y, Stroke(colour, 1.4))
            sketch.markers(x, y, Marker(theme().paper, DIAMOND, 18))
            sketch.markers(x, y, Marker(colour, DIAMOND, 14))

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        return self.probe.gesture_at(pointer)
