"""This step draws repeated fits at the chosen degree, and plots the squared bias, variance and noise by degree."""

from core.base.language import tr, trn
from core.base.undefined import Undefined
from core.topics.overfitting.errors import REPEATS, least_of
from core.topics.overfitting.results import Repeated, decomposition_job
from gui.base.theme import theme
from gui.drawing.frame import LegendEntry
from gui.drawing.markers import DIAMOND, SQUARE, Marker
from gui.drawing.sketch import Sketch
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.steps.parts import named
from gui.steps.resampled_curves import ResampledCurves
from gui.steps.truth_step import TruthStep
from gui.topics.overfitting.degree_chart import ErrorLine, degree_chart


class BiasVarianceStep(TruthStep):
    title = tr("Bias and variance")
    try_this = tr("Raise the degree and watch the faint fits spread.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._curves = ResampledCurves()
        self.numbers = self.table_view("numbers", 3, 1)
        body = self.stacked(numbers=self.numbers, size=self.size_slider(), noise=self.noise_slider())
        self.subject = named("errors", Plot(session, tr("Bias and variance against degree"), self._chart))
        self.lay_out(self.needing_truth(body))

    @property
    def study(self) -> Repeated | Undefined:
        return self.results.latest(decomposition_job(self.analysis))[0]

    def settle(self) -> None:
        _ = self.study

    def _chart(self) -> Chart | Undefined:
        (study, stale), colours = self.results.latest(decomposition_job(self.analysis)), theme()
        if isinstance(study, Undefined):
            return study
        parts = study[0]
        lines = [
            ErrorLine(tr("bias²"), parts.bias2, Marker(colours.accent, size=7)),
            ErrorLine(tr("variance"), parts.variance, Marker(colours.own, SQUARE, 7)),
            ErrorLine(tr("total"), parts.total, Marker(colours.error, DIAMOND, 7)),
        ]
        return degree_chart(
            self.session, tr("Expected squared error"), lines, parts.noise, least_of(parts.total), stale
        )

    def legend(self) -> list[LegendEntry]:
        keys = super().legend()
        if not isinstance(self.study, Undefined):
            name = trn("Fit to {count} sample, x evenly spaced", "Fits to {count} samples, x evenly spaced", REPEATS)
            keys.append((name, self._curves.stroke))
        return keys

    def paint_under(self, sketch: Sketch) -> None:
        if not isinstance(study := self.study, Undefined):
            self._curves.paint(sketch, study[1])
