"""A window that slides along x, the weights inside it, and the curve that its mean traces."""

import math

import numpy as np

from core.base.language import tr
from core.base.undefined import Undefined, Value
from core.topics.other_fits.nearby import weights_at, width_of, widths_for, with_width
from core.topics.other_fits.window import NEARBY, WINDOW, average, errors_job
from gui.base.theme import theme
from gui.canvas.points_layer import PointStyle
from gui.drawing.frame import LegendEntry
from gui.drawing.markers import DIAMOND, Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.gesture import Gesture, Pointer
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.steps.other_fits import colour_of
from gui.steps.parts import named
from gui.steps.probe import Probe
from gui.steps.step import Step
from gui.steps.tuning_chart import TuningSetting, error_chart
from gui.widgets.controls import Binding, Slider

_MOST_HALOS, _HALO_SIZES = 400, 12


class NearbyStep(Step):
    title = tr("Average nearby")
    try_this = tr("Drag the window along x, then make it narrow and wide.")
    follows_view = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.probe = Probe(session, WINDOW.option, "x", WINDOW.share)
        binding, tip = Binding(lambda: width_of(self.analysis), self._set_width), tr("The window's standard deviation.")
        self.slider = self.synced(Slider(tr("Width"), binding, lambda: widths_for(self.analysis), tip, name_width=44))
        self.numbers, note = self.table_view("numbers", 2.6, 1), self.sentence_view("words")
        self.subject = named("errors", Plot(session, tr("Error against width"), self._chart))
        self.lay_out(width=self.slider, numbers=self.numbers, place=self.probe.field(self), words=note)

    def _set_width(self, width: float) -> None:
        self.session.look(lambda scene: with_width(scene, width))

    @property
    def average(self) -> Value:
        return self.results.of(average).value

    def settle(self) -> None:
        _ = self.average, self.results.latest(errors_job(self.analysis))

    def _chart(self) -> Chart | Undefined:
        errors, stale = self.results.latest(errors_job(self.analysis))
        if isinstance(errors, Undefined):
            return errors
        dial = TuningSetting(tr("width"), list(errors), width_of(self.analysis), self._set_width)
        line = "", list(errors.values()), colour_of(NEARBY)
        return error_chart(dial, tr("Leave-one-out error"), [line], stale)

    def legend(self) -> list[LegendEntry]:
        return [(tr("Weight"), Fill(colour_of(NEARBY), 0.25))]

    def paint_under(self, sketch: Sketch) -> None:
        colour, at, width, view = colour_of(NEARBY), self.probe.x, width_of(self.analysis), sketch.view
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
            colour, x, width = colour_of(NEARBY), self.probe.x, width_of(self.analysis)
            sketch.line(x - width, y, x + width, y, Stroke(colour, 1.4))
            sketch.markers(x, y, Marker(theme().paper, DIAMOND, 18))
            sketch.markers(x, y, Marker(colour, DIAMOND, 14))

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        return self.probe.gesture_at(pointer)
