"""These steps draw again and again, to show an estimate's spread, the two divisors of RSS, and coverage."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.base.language import tr, trc, trn
from core.base.numbers import SIGMA_HAT
from core.base.undefined import Undefined
from core.document.notation import notation_of
from core.document.truth import Truth
from core.fitting.batch import Resamples
from core.results.work import LATE
from core.topics.fit.statistics import divisor_of
from core.topics.sampling.run import DIVISORS, POWER, chosen_power, coverage, estimates, samples, variances
from core.topics.sampling.settings import LABEL
from core.topics.sampling.true_values import holds_truth
from gui.base.theme import theme
from gui.drawing.frame import LegendEntry
from gui.drawing.sketch import Sketch
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.steps.parts import named
from gui.steps.resampled_curves import ResampledCurves
from gui.steps.sample_run import MANY, DrawButtons, RunTexts
from gui.steps.truth_step import TruthStep
from gui.topics.sampling.charts import Series, histogram_chart, intervals_chart, running_means_chart
from gui.topics.sampling.truth_run import TruthRun
from gui.widgets.controls import Binding, Choice
from gui.widgets.layout import row
from gui.widgets.result_views import colour_of
from gui.widgets.text import Label
from gui.widgets.wrapping import WrappingRow

_BUTTON_TEXTS = RunTexts(
    LABEL,
    tr("Draw one more sample and fit it."),
    tr("Keep drawing samples, or stop."),
    trn("Draw {count} sample at once.", "Draw {count} samples at once.", MANY),
    lambda count: trn("{count} sample", "{count} samples", count),
)


class PileStep(TruthStep):
    """A step that shows the run of samples from the truth. `widths` are the shares of its table's columns."""

    first_draw = 200

    def __init__(self, session: Session, *widths: float) -> None:
        super().__init__(session)
        self.pile = TruthRun.of(session)
        self.buttons = self.synced(DrawButtons(self.pile, _BUTTON_TEXTS))
        self.numbers, self.words = self.table_view("numbers", *widths), self.sentence_view("words")
        self.which: Choice | None = None
        self._curves = ResampledCurves()
        self._charts: dict[str, tuple[Hashable, Chart | Undefined]] = {}

    def arrange(self, controls: QWidget) -> None:
        body = self.stacked(buttons=self.buttons, controls=controls, numbers=self.numbers, words=self.words)
        self.lay_out(self.needing_truth(body))

    @property
    def samples(self) -> Resamples[Truth] | Undefined:
        return self.results.of(samples).found

    def plot(self, name: str, title: str, describe: Callable[[], Chart | Undefined]) -> Plot:
        """Makes a plot of the run. Its chart is kept through a drag, which does not change the run."""

        def chart() -> Chart | Undefined:
            state = self.samples, theme(), notation_of(self.analysis.scene), self.power, self.analysis.level
            if name not in self._charts or self._charts[name][0] != state:
                self._charts[name] = state, describe()
            return self._charts[name][1]

        return named(name, Plot(self.session, title, chart))

    @property
    def power(self) -> int:
        return chosen_power(self.analysis.scene)

    @property
    def symbol(self) -> str:
        return notation_of(self.analysis.scene).estimate(self.power)

    def estimate_and_noise(self) -> QWidget:
        self.which = self.synced(
            Choice(trc("noun", "Estimate"), Binding(lambda: self.power, partial(self.session.set, POWER)), {})
        )
        self.noise = self.noise_choice()
        estimate = row(Label(trc("noun", "Estimate")), (self.which, 1))
        return WrappingRow((estimate, 1), (row(Label(tr("Noise")), (self.noise, 1)), 1), spacing=9)

    def show_numbers(self) -> None:
        if self.which:
            model, notation = self.analysis.scene.model, notation_of(self.analysis.scene)
            self.which.offer({power: notation.estimate(power) for power in model.powers})

    def settle(self) -> None:
        if isinstance(self.samples, Resamples) or self.samples is LATE:
            self.buttons.settle()

    def legend(self) -> list[LegendEntry]:
        keys = super().legend()
        if isinstance(self.samples, Resamples) and self.pile.wanted > 1:
            keys.append((tr("Earlier fits"), self._curves.stroke))
        return keys

    def paint_under(self, sketch: Sketch) -> None:
        if isinstance(run := self.samples, Resamples):
            self._curves.paint(sketch, run)


class RepeatStep(PileStep):
    title = tr("Repeat")
    try_this = tr("Draw 10,000 samples, then skew the noise.")

    def __init__(self, session: Session) -> None:
        super().__init__(session, 0.3, 1, 0.9, 1.8)
        self.subject = self.plot("histogram", tr("Histogram of the estimate"), self._chart)
        self.arrange(self.estimate_and_noise())

    def _chart(self) -> Chart | Undefined:
        if isinstance(found := estimates(self.results, self.power).found, Undefined):
            return found
        target = tr("true value") if holds_truth(self.results) else tr("best approximation")
        return histogram_chart(
            tr("{symbol} in every sample", symbol=self.symbol), [Series(tr("mean"), found, theme().accent)], target
        )


class DivisorStep(PileStep):
    title = tr("Noise size")
    try_this = tr("Set n to 5 and draw 10,000 samples.")

    def __init__(self, session: Session) -> None:
        super().__init__(session, 1.6, 1, 1)
        histograms = partial(histogram_chart, f"{SIGMA_HAT}²", target_name="σ²", from_zero=True)
        self.subject = self.plot("histogram", tr("Histograms of both estimates"), partial(self._chart, histograms))
        self.below = [self.plot("running-means", tr("Running means"), partial(self._chart, running_means_chart))]
        self.n = self.size_slider()
        self.arrange(self.n)

    def _chart(self, describe: Callable[[list[Series]], Chart | Undefined]) -> Chart | Undefined:
        series = []
        for key, tone in DIVISORS.items():
            if isinstance(found := variances(self.results, key).found, Undefined):
                return found
            series.append(Series(divisor_of(self.analysis.scene.model, key), found, colour_of(tone)))
        return describe(series)


class CoverageStep(PileStep):
    title = tr("Coverage")
    try_this = tr("Draw 10,000 samples, then let the noise fan out.")

    def __init__(self, session: Session) -> None:
        super().__init__(session, 1, 1.4)
        self.subject = self.plot("intervals", tr("Intervals"), self._chart)
        self.arrange(self.estimate_and_noise())

    def _chart(self) -> Chart | Undefined:
        return intervals_chart(coverage(self.results, self.power).found, self.symbol)
