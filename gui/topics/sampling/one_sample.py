"""One sample against its truth: noise or residual, and moments."""

from core.analysis.analysis import HIDDEN
from core.base.numbers import HAT
from core.base.undefined import Value
from core.document.notation import notation_of
from core.fitting.fit import Fit
from core.topics.sampling.population import moments_of, noise_sum, population, target_of
from gui.base.theme import theme
from gui.canvas.curves import thinning_remark
from gui.drawing.frame import Key
from gui.drawing.sketch import Sketch, Stroke
from gui.session.deferred import Deferred
from gui.session.session import Session
from gui.steps.truth_step import NO_TRUTH, TruthStep
from gui.widgets.layout import button, row
from gui.widgets.stat_table import StatTable, heading, stat_row
from gui.widgets.text import Label

_MOST_STICKS = 500


class NoiseStep(TruthStep):
    title = "Noise"
    try_this = "draw new samples. Can the fit's sum ever lose?"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.sums, self.words = StatTable("Sums of squares", (3, 1)), Label(wrap=True)
        self._noise = Deferred[Value](session, self)
        again = button("New sample", self.draw_new_sample)
        body = self.stacked(numbers=self.sums, size=row((self.size_slider(), 1), again), words=self.words)
        self.lay_out(self.needing_truth(body))

    def show_numbers(self) -> None:
        analysis, truth, colours = self.analysis, self.truth, theme()
        if truth is None:
            return
        fit, noise = analysis.fit, notation_of(analysis.scene).noise
        true_sum = self._noise.current(
            analysis, lambda _: noise_sum(truth, analysis.complete_sample.x, analysis.complete_sample.y), analysis.large
        )
        fitted_sum = fit.rss if isinstance(fit, Fit) else fit
        self.sums.set_rows(
            [
                stat_row(
                    f"Noise, to the truth: Σ{noise}²",
                    "With real data nobody can see this.",
                    true_sum,
                    colour=colours.truth,
                ),
                stat_row(f"Residuals, to the fit: Σ{noise}{HAT}²", "This is RSS.", fitted_sum, colour=colours.error),
            ]
        )
        if target_of(truth, analysis.scene.model).holds_truth:
            self.words.setText(
                "The fit was chosen to make its sum least, so it beats even the truth. That is why RSS / n runs low."
            )
        else:
            self.words.setText(
                "This model cannot hold the truth. The lack of fit adds to the residuals, so they can lose."
            )

    def legend(self) -> list[Key]:
        noise = notation_of(self.analysis.scene).noise
        sticks: list[Key] = [
            (f"Noise {noise}", Stroke(theme().truth, 1.6)),
            (f"Residual {noise}{HAT}", Stroke(theme().error, 1.6)),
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
    title = "Moments"
    try_this = "raise n and watch the two columns meet."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.numbers = StatTable("Population and sample", (1.6, 1, 1))
        self.n = self.size_slider()
        self.lay_out(numbers=self.numbers, size=self.needing_truth(self.n))

    def show_numbers(self) -> None:
        analysis, truth = self.analysis, self.truth
        names = {
            "E(X)": "The mean of x. In the population, x is uniform over its range.",
            "E(Y)": "The mean of y.",
            "Cov(X, Y)": "The mean of the products of deviations. The sample's divides by n.",
            "Var(X)": "The mean squared deviation of x. The sample's divides by n.",
            "Cov / Var, the slope": "The slope of the best line, whatever the shape of the noise.",
        }
        seen = moments_of(analysis.rows)
        sample = [
            seen.mean_x,
            HIDDEN if analysis.mean_y_hidden else seen.mean_y,
            *(analysis.unavailable or value for value in (seen.covariance, seen.variance, seen.ratio)),
        ]
        whole = list(vars(moments_of(population(truth))).values()) if truth else [NO_TRUTH] * len(names)
        spreads = self.session.view.width / 10, self.session.view.height / 10, 0.0, 0.0, 0.0
        lines = zip(names.items(), spreads, whole, sample, strict=True)
        rows = [stat_row(name, tip, *pair, spread=spread) for (name, tip), spread, *pair in lines]
        self.numbers.set_rows([["", heading("population"), heading("sample")], *rows])
