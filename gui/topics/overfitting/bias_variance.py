"""Repeated fits at the chosen degree, and squared bias, variance and noise by degree."""

from functools import partial

from core.base.undefined import Undefined, Value
from core.document.truth import Truth
from core.fitting.batch import Resamples
from core.topics.overfitting.errors import REPEATS, Decomposition, least_of, with_repeats
from gui.base.theme import theme
from gui.drawing.frame import Key
from gui.drawing.markers import DIAMOND, SQUARE, Marker
from gui.drawing.sketch import Sketch
from gui.plots.plot import Chart, Plot
from gui.session.deferred import LATE, Deferred
from gui.session.session import Session
from gui.steps.curve_pile import CurvePile
from gui.steps.truth_step import NO_TRUTH, TruthStep
from gui.topics.overfitting.degree_chart import ErrorLine, degree_chart
from gui.widgets.stat_table import StatTable, stat_row

_BIAS = "How far the average fit lies from the truth, squared and averaged over the x range."
_VARIANCE = "How much the fit changes from one sample to the next, with x evenly spaced."
_TOTAL = "The mean squared error on fresh draws, averaged over samples."
_TOO_HIGH = Undefined("A sample of this size allows no fit at this degree.")


class BiasVarianceStep(TruthStep):
    title = "Bias and variance"
    try_this = "raise the degree and watch the faint fits spread."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._study = Deferred[tuple[Decomposition, Resamples[Truth]]](session, self)
        self._curves = CurvePile()
        self.numbers = StatTable("The expected error and its parts", (3, 1))
        body = self.stacked(numbers=self.numbers, size=self.size_slider(), noise=self.noise_slider())
        self.subject = Plot(session, "Bias and variance against degree", self._chart)
        self.lay_out(self.needing_truth(body))

    @property
    def study(self) -> tuple[Decomposition, Resamples[Truth]] | Undefined:
        truth, model = self.truth, self.analysis.scene.model
        if truth is None or self.analysis.fit_hidden:
            return self.analysis.unavailable or NO_TRUTH
        return self._study.get((truth, model), partial(with_repeats, truth, model), truth.n > 2_000) or LATE

    def settle(self) -> None:
        _ = self.study

    def show_numbers(self) -> None:
        study, degree, colours = self.study, self.analysis.scene.model.degree, theme()
        values: list[Value]
        if isinstance(study, Undefined) or self._study.stale:
            values = [study if isinstance(study, Undefined) else LATE] * 4
        else:
            parts = study[0]
            values = [
                parts.bias2.get(degree, _TOO_HIGH),
                parts.variance.get(degree, _TOO_HIGH),
                parts.noise,
                parts.total.get(degree, _TOO_HIGH),
            ]
        bias, variance, noise, total = values
        self.numbers.set_rows(
            [
                stat_row("Bias²", _BIAS, bias, colour=colours.accent),
                stat_row("+ Variance", _VARIANCE, variance, colour=colours.own),
                stat_row("+ Noise σ²", "What no fit can predict.", noise, colour=colours.truth),
                stat_row("= Expected error on new data", _TOTAL, total, colour=colours.error),
            ]
        )

    def _chart(self) -> Chart | Undefined:
        study, colours = self.study, theme()
        if isinstance(study, Undefined):
            return study
        parts = study[0]
        lines = [
            ErrorLine("bias²", parts.bias2, Marker(colours.accent, size=7)),
            ErrorLine("variance", parts.variance, Marker(colours.own, SQUARE, 7)),
            ErrorLine("total", parts.total, Marker(colours.error, DIAMOND, 7)),
        ]
        return degree_chart(
            self.session, "Expected squared error", lines, parts.noise, least_of(parts.total), self._study.stale
        )

    def legend(self) -> list[Key]:
        shown = not isinstance(self.study, Undefined)
        return super().legend() + [(f"Fits to {REPEATS} samples, x evenly spaced", self._curves.stroke)] * shown

    def paint_under(self, sketch: Sketch) -> None:
        if not isinstance(study := self.study, Undefined):
            self._curves.paint(sketch, study[1])
