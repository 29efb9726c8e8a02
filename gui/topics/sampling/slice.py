"""The conditional density: a slice through the data at one x."""

from functools import partial

import numpy as np

from core.base.arrays import Floats
from core.base.undefined import Undefined, Value
from core.document.noise import NOISES
from core.document.options import SLICE, Option
from core.document.truth import Truth
from core.fitting.fit import Fit
from core.topics.sampling.slices import Slice, slice_at, slice_means, slice_width
from gui.base.theme import theme
from gui.drawing.frame import Key
from gui.drawing.markers import DIAMOND, Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.gesture import Gesture, Pointer
from gui.session.deferred import CATCHING_UP, Deferred
from gui.session.session import Session
from gui.steps.probe import Probe
from gui.steps.truth_step import TruthStep
from gui.widgets.controls import Check
from gui.widgets.layout import row
from gui.widgets.stat_table import StatTable, stat_row
from gui.widgets.text import Label

ALL_MEANS = Option("sampling.all_means", False)
_EMPTY = Undefined("No point lies in this slice.")
_DENSITY = "The sideways curve is f(y | x): where y may fall at this x. Its mean lies on r(x)."
_SPIKE = "With no noise, x decides y completely, so f(y | x) is a single spike at r(x)."
_STAND_INS = "The truth is unknown, so the points near this x stand in for f(y | x)."


class SliceStep(TruthStep):
    title = "Slice"
    try_this = "drag the slice along x, and follow its mean."
    follows_view = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.probe = Probe(session, SLICE, "x", 0.4)
        self._slice, self._means = Deferred[Slice](session, self), Deferred[tuple[Floats, Floats]](session, self)
        self.all_means = self.synced(
            Check("Means of all slices", self.tie(ALL_MEANS), "They trace E(Y | X) without any model.")
        )
        self.numbers, self.words, self.sigma = StatTable("The slice", (2.4, 1)), Label(wrap=True), self.noise_slider()
        self.lay_out(
            place=row((self.probe.field(self), 1), self.all_means),
            numbers=self.numbers,
            sigma=self.sigma,
            words=self.words,
        )

    @property
    def _width(self) -> float:
        return slice_width(*self.analysis.rows.reach, self.analysis.rows.n)

    @property
    def slice(self) -> Slice | None:
        analysis, x = self.analysis, self.probe.x
        if self.truth or not analysis.rows.n:
            return None
        width = self._width
        return self._slice.get(
            (analysis.rows, x),
            lambda _: slice_at(analysis.complete_sample.x, analysis.complete_sample.y, x, width),
            analysis.large,
        )

    @property
    def means(self) -> tuple[Floats, Floats] | None:
        analysis = self.analysis
        if not (self.session.get(ALL_MEANS) and analysis.rows.n):
            return None
        width = self._width
        return self._means.get(
            analysis.rows,
            lambda _: slice_means(analysis.complete_sample.x, analysis.complete_sample.y, width),
            analysis.large,
        )

    def settle(self) -> None:
        _ = self.slice, self.means

    def _at(self, truth: Truth) -> float:
        return min(max(self.probe.x, truth.low), truth.high)

    def _moments(self, truth: Truth) -> tuple[float, float]:
        """The mean and standard deviation of y in the slice."""
        x = np.array([self._at(truth)])
        return float(truth.mean(x)[0]), float(truth.deviation(x)[0])

    def show_numbers(self) -> None:
        truth, fit, found = self.truth, self.analysis.fit, self.slice
        x = self._at(truth) if truth else self.probe.x
        self.sigma.setVisible(truth is not None)
        height_row = partial(stat_row, spread=self.session.view.height / 10)
        if truth:
            mean, spread = self._moments(truth)
            rows = [
                height_row("Its mean, r(x)", "The regression function E(Y | X = x).", mean, colour=theme().truth),
                stat_row("Its standard deviation", "The better x predicts y, the narrower the density.", spread),
            ]
            self.words.setText(_DENSITY if spread else _SPIKE)
        else:
            level: Value = _EMPTY if found is None or found.mean is None else found.mean
            name = f"Mean y of the {found.n if found else 0:,} in the slice"
            rows = [height_row(name, "An estimate of E(Y | X) that needs no model.", level, colour=theme().own)]
            self.words.setText(CATCHING_UP if self._slice.stale else _STAND_INS)
        height = fit.at(x) if isinstance(fit, Fit) else fit
        self.numbers.set_rows([*rows, height_row("The fit, ŷ", "The fitted curve's height here.", height)])

    @property
    def _mean_marker(self) -> Marker:
        return Marker(theme().error, DIAMOND, 11)

    def legend(self) -> list[Key]:
        in_slice: list[Key] = [] if self.truth else [("y in the slice, and its mean", Fill(theme().own, 0.5))]
        return super().legend() + in_slice + [("Means of slices", self._mean_marker)] * self.session.get(ALL_MEANS)

    def paint_under(self, sketch: Sketch) -> None:
        colours, found = theme(), self.slice
        tall = colours.px(80) * sketch.area.pixel[0]
        if truth := self.truth:
            self._paint_density(sketch, truth, tall)
        elif found:
            sketch.boxes(found.low, sketch.view.bottom, found.high, sketch.view.top, Fill(colours.accent, 0.1))

    def _paint_density(self, sketch: Sketch, truth: Truth, tall: float) -> None:
        colour, x = theme().truth, self._at(truth)
        mean, spread = self._moments(truth)
        z = np.linspace(-4.5, 4.5, 181)
        # A narrower density is a taller one, up to what fits.
        height = tall * min(sketch.view.height / 6 / spread, 6.0) if spread else 6 * tall
        across = x + height * NOISES[truth.noise].density(z)
        if spread:
            sketch.polygon(np.append(across, [x, x]), mean + spread * np.append(z, z[[-1, 0]]), Fill(colour, 0.22))
            sketch.polyline(across, mean + spread * z, Stroke(colour, 1.8))
        sketch.line(x, mean, across[len(z) // 2], mean, Stroke(colour, 1.4 if spread else 3.5))

    def paint_over(self, sketch: Sketch) -> None:
        colours, found = theme(), self.slice
        if means := self.means:
            sketch.polyline(*means, Stroke(colours.error, 1.4))
            sketch.markers(*means, self._mean_marker)
        if truth := self.truth:
            sketch.markers(self._at(truth), self._moments(truth)[0], Marker(colours.truth, DIAMOND, 11))
        elif found and found.mean is not None:
            bars = found.high + colours.px(56) * sketch.area.pixel[0] * found.shares
            sketch.boxes(found.high, found.edges[:-1], bars, found.edges[1:], Fill(colours.own, 0.35), edge=0.8)
            sketch.line(found.low, found.mean, found.high, found.mean, Stroke(colours.own, 3.5))
        self.probe.paint(sketch)

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        return self.probe.gesture_at(pointer)
