"""This step slices through the data at one x, to show the conditional density of y."""

import numpy as np

from core.base.arrays import Floats
from core.base.language import tr, trc
from core.base.undefined import Undefined
from core.document.noise import NOISES
from core.document.truth import Truth
from core.topics.sampling.slice_results import ALL_MEANS, PLACE, means_job, slice_job, slice_x, true_moments
from core.topics.sampling.slices import Slice
from gui.base.theme import theme
from gui.drawing.frame import LegendEntry
from gui.drawing.markers import DIAMOND, Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.gesture import Gesture, Pointer
from gui.session.session import Session
from gui.steps.probe import Probe
from gui.steps.truth_step import TruthStep
from gui.widgets.controls import Check
from gui.widgets.wrapping import WrappingRow


class SliceStep(TruthStep):
    title = trc("noun", "Slice")
    try_this = tr("Drag the slice along x, and follow its mean.")
    follows_view = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.probe = Probe(session, PLACE.option, "x", PLACE.share)
        self.all_means = self.synced(
            Check(tr("Means of all slices"), self.binding(ALL_MEANS), tr("They trace E(Y | X) without any model."))
        )
        self.numbers, self.words, self.sigma = (
            self.table_view("numbers", 1.3, 1),
            self.sentence_view("words"),
            self.noise_slider(),
        )
        self.lay_out(
            place=WrappingRow((self.probe.field(self), 1), self.all_means),
            numbers=self.numbers,
            sigma=self.sigma,
            words=self.words,
        )

    @property
    def slice(self) -> Slice | None:
        """The points in the slice are drawn only where there is no truth to draw."""
        found = None if self.truth else self.results.latest(slice_job(self.results))[0]
        return found if isinstance(found, Slice) else None

    @property
    def means(self) -> tuple[Floats, Floats] | None:
        found = self.results.latest(means_job(self.analysis))[0] if self.session.get(ALL_MEANS) else None
        return None if isinstance(found, Undefined) else found

    def settle(self) -> None:
        _ = self.slice, self.means

    def show_numbers(self) -> None:
        self.sigma.setVisible(self.truth is not None)

    @property
    def _mean_marker(self) -> Marker:
        return Marker(theme().error, DIAMOND, 11)

    def legend(self) -> list[LegendEntry]:
        keys = super().legend()
        if not self.truth:
            keys.append((tr("y in the slice, and its mean"), Fill(theme().own, 0.5)))
        if self.session.get(ALL_MEANS):
            keys.append((tr("Means of slices"), self._mean_marker))
        return keys

    def paint_under(self, sketch: Sketch) -> None:
        colours, found = theme(), self.slice
        tall = colours.px(80) * sketch.area.pixel[0]
        if truth := self.truth:
            self._paint_density(sketch, truth, tall)
        elif found:
            sketch.boxes(found.low, sketch.view.bottom, found.high, sketch.view.top, Fill(colours.accent, 0.1))

    def _paint_density(self, sketch: Sketch, truth: Truth, tall: float) -> None:
        colour, x = theme().truth, self.results.of(slice_x)
        mean, spread = true_moments(truth, x)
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
            x = self.results.of(slice_x)
            sketch.markers(x, true_moments(truth, x)[0], Marker(colours.truth, DIAMOND, 11))
        elif found and found.mean is not None:
            bars = found.high + colours.px(56) * sketch.area.pixel[0] * found.shares
            sketch.boxes(found.high, found.edges[:-1], bars, found.edges[1:], Fill(colours.own, 0.35), edge=0.8)
            sketch.line(found.low, found.mean, found.high, found.mean, Stroke(colours.own, 3.5))
        self.probe.paint(sketch)

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        return self.probe.gesture_at(pointer)
