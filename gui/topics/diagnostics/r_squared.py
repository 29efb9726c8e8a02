"""This step draws what R² means: the squares about the mean shrink to the squares about the fit."""

from functools import partial

from core.base.language import tr
from core.fitting.fit import Fit
from core.topics.diagnostics.r_squared import TURNED, level_of, turning_curve
from gui.base.theme import theme
from gui.canvas.curves import draw_squares, thinning_remark
from gui.drawing.frame import LegendEntry
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.session.session import Session
from gui.steps.step import Step
from gui.widgets.controls import Slider

_STOPS = [stop / 50 for stop in range(51)]


class RSquaredStep(Step):
    title = "R²"
    try_this = tr("Slide from the mean to the fit, and watch the squares shrink.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        tip = tr("Turn the level line into the fit. The share of the squares' area that goes is R².")
        self.slider = self.synced(Slider(tr("Mean to fit"), self.binding(TURNED), _STOPS, tip, "{:.0%}".format, 80))
        self.numbers = self.table_view("numbers", 2.2, 1)
        self.lay_out(turn=self.slider, numbers=self.numbers)
        self._drawn = 0

    def legend(self) -> list[LegendEntry]:
        if not isinstance(fit := self.analysis.fit, Fit):
            return []
        start = tr("Squares about ȳ") if fit.model.intercept else tr("Squares about 0")
        if not self.session.get(TURNED):
            return [(start, Fill(theme().error, 0.35))]
        return [(start, Fill(theme().grey, 0.35)), (tr("Squares now"), Fill(theme().error, 0.35))]

    def paint_under(self, sketch: Sketch) -> None:
        if isinstance(fit := self.analysis.fit, Fit):
            sample, turned = self.analysis.sample, self.session.get(TURNED)
            first, last = fit.curve(sketch.across()[[0, -1]])
            # Every square keeps the side that it will have about the fit, so that none jumps as the line turns.
            draw = partial(draw_squares, sketch, sample.x, sample.y, rising=bool(last >= first))
            if turned:
                draw(turning_curve(fit, 0.0), theme().grey)
            self._drawn = draw(turning_curve(fit, turned), theme().error)

    def paint_curves(self, sketch: Sketch) -> None:
        if isinstance(fit := self.analysis.fit, Fit):
            sketch.horizontal(level_of(fit), Stroke(theme().muted, 1.2, dashed=True))
            sketch.curve(turning_curve(fit, self.session.get(TURNED)), Stroke(theme().error, 2.4))

    def paint_over(self, sketch: Sketch) -> None:
        if isinstance(self.analysis.fit, Fit):
            thinning_remark(sketch, self.analysis, self._drawn)
