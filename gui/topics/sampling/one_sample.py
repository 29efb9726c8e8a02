"""These steps set one sample beside its truth: the noise beside the residuals, and the moments of each."""

from core.base.language import tr
from core.base.numbers import HAT
from core.document.notation import notation_of
from core.fitting.fit import Fit
from core.topics.sampling.settings import LABEL
from gui.base.theme import theme
from gui.canvas.curves import thinning_remark
from gui.drawing.frame import LegendEntry
from gui.drawing.sketch import Sketch, Stroke
from gui.session.session import Session
from gui.steps.truth_step import DRAW_TIP, TruthStep
from gui.widgets.layout import button
from gui.widgets.wrapping import WrappingRow

_MOST_STICKS = 500


class NoiseStep(TruthStep):
    title = tr("Noise")
    try_this = tr("Draw new samples. Can the fit's sum ever lose?")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.numbers, self.words = self.table_view("numbers", 3, 1), self.sentence_view("words")
        again = button(LABEL, self.draw_new_sample, DRAW_TIP)
        body = self.stacked(numbers=self.numbers, size=WrappingRow((self.size_slider(), 1), again), words=self.words)
        self.lay_out(self.needing_truth(body))

    def legend(self) -> list[LegendEntry]:
        noise = notation_of(self.analysis.scene).noise
        sticks: list[LegendEntry] = [
            (tr("Noise {symbol}", symbol=noise), Stroke(theme().truth, 1.6)),
            (tr("Residual {symbol}", symbol=noise + HAT), Stroke(theme().error, 1.6)),
        ]
        return super().legend() + sticks if self.truth else []

    def paint_under(self, sketch: Sketch) -> None:
        sample, fit = self.analysis.sample, self.analysis.fit
        if truth := self.truth:
            every = 1 + len(sample) // (_MOST_STICKS + 1)
            x, y = sample.x[::every], sample.y[::every]
            sketch.sticks(x, y, truth.mean(x), theme().truth, nudge=-2)
            if isinstance(fit, Fit):
                sketch.sticks(x, y, fit.curve(x), theme().error, nudge=2)
            thinning_remark(sketch, self.analysis, len(x))


class MomentsStep(TruthStep):
    title = tr("Moments")
    try_this = tr("Raise n and watch the two columns meet.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.numbers, self.n = self.table_view("numbers", 1.6, 1, 1), self.size_slider()
        self.lay_out(numbers=self.numbers, size=self.needing_truth(self.n))
