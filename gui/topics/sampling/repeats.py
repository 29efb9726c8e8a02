"""Drawing again and again: the spread of an estimate, the two divisors, and coverage."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar, cast

from PySide6.QtWidgets import QWidget

from core.base.numbers import SIGMA_HAT, digits_for, show, show_level, show_percent
from core.base.undefined import Undefined
from core.document.noise import NOISES
from core.document.notation import notation_of
from core.document.options import Option
from core.document.truth import Truth
from core.fitting.batch import Resamples
from core.topics.sampling.population import target_of
from core.topics.sampling.summary import coefficient_estimates, coverage_of, variance_estimates
from gui.base.theme import theme
from gui.drawing.frame import Key
from gui.drawing.sketch import Sketch
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.steps.curve_pile import CurvePile
from gui.steps.pile import DrawButtons
from gui.steps.truth_step import NO_TRUTH, TruthStep
from gui.topics.sampling.charts import Series, histogram_chart, intervals_chart, running_means_chart
from gui.topics.sampling.pile import TruthPile
from gui.widgets.controls import Choice, Tie
from gui.widgets.layout import row
from gui.widgets.stat_table import Cell, Row, StatTable, heading, number, stat_row
from gui.widgets.text import Label

T = TypeVar("T")

POWER = Option("sampling.power", 1, bounds=(0, 30))


class PileStep(TruthStep):
    def __init__(self, session: Session, numbers: StatTable) -> None:
        super().__init__(session)
        self.pile = TruthPile.of(session)
        self.buttons = self.synced(DrawButtons(self.pile, "Draw again"))
        self.numbers, self.words = numbers, Label(wrap=True)
        self.which: Choice | None = None
        self._curves = CurvePile()
        self._derived: tuple[Hashable, dict[Hashable, Any]] = None, {}

    def arrange(self, controls: QWidget) -> None:
        body = self.stacked(buttons=self.buttons, controls=controls, numbers=self.numbers, words=self.words)
        self.lay_out(self.needing_truth(body))

    def derived(self, key: Hashable, compute: Callable[[Resamples[Truth]], T]) -> T | Undefined:
        """Worked out once for each state of the pile, which a drag does not change."""
        pile = self.pile.current()
        if pile is None or self.analysis.fit_hidden:
            return self.analysis.unavailable or NO_TRUTH
        state = pile, theme(), notation_of(self.analysis.scene), self.power, self.analysis.level
        if self._derived[0] != state:
            self._derived = state, {}
        if key not in self._derived[1]:
            self._derived[1][key] = compute(pile)
        return cast(T, self._derived[1][key])

    def plot(self, name: str, chart: Callable[[Resamples[Truth]], Chart | Undefined]) -> Plot:
        return Plot(self.session, name, partial(self.derived, name, chart))

    @property
    def power(self) -> int:
        model = self.analysis.scene.model
        return min(max(self.session.get(POWER), int(not model.intercept)), model.degree)

    def estimate_and_noise(self) -> QWidget:
        self.which = self.synced(Choice("Estimate", Tie(lambda: self.power, partial(self.session.set, POWER)), {}))
        self.noise = self.noise_choice()
        return row(Label("Estimate"), (self.which, 2), Label(" Noise"), (self.noise, 3))

    def describe(self, pile: Resamples[Truth]) -> tuple[list[Row], str]:
        raise NotImplementedError

    def show_numbers(self) -> None:
        if self.which:
            model, notation = self.analysis.scene.model, notation_of(self.analysis.scene)
            self.which.offer({power: notation.estimate(power) for power in model.powers})
        found = self.derived("panel", self.describe)
        rows, words = ([], found.reason) if isinstance(found, Undefined) else found
        self.numbers.set_rows(rows)
        self.words.setText(words)

    def settle(self) -> None:
        if not self.analysis.fit_hidden:
            self.buttons.settle()

    def legend(self) -> list[Key]:
        return super().legend() + [("Earlier fits", self._curves.stroke)] * (
            self.pile.wanted > 1 and not self.analysis.fit_hidden
        )

    def paint_under(self, sketch: Sketch) -> None:
        pile = self.pile.current()
        if pile is not None and not self.analysis.fit_hidden:
            self._curves.paint(sketch, pile)


class RepeatStep(PileStep):
    title = "Repeat"
    try_this = "draw 10,000 samples, then skew the noise."

    def __init__(self, session: Session) -> None:
        super().__init__(session, StatTable("The estimate over all samples", (1, 1, 1), names=0))
        self.subject = self.plot("Histogram of the estimate", self._chart)
        self.arrange(self.estimate_and_noise())

    def describe(self, pile: Resamples[Truth]) -> tuple[list[Row], str]:
        found, holds = coefficient_estimates(pile, self.power), target_of(pile.source, pile.model).holds_truth
        columns = (
            ("true value" if holds else "aimed at", "What the estimate is aiming at.", found.target),
            ("mean", "If this settles on the true value, the estimate is unbiased.", found.mean),
            (
                "standard deviation",
                "How much the estimate varies between samples. The standard error estimates this.",
                found.deviation,
            ),
        )
        rows: list[Row] = [
            [heading(name, tip) for name, tip, _ in columns],
            [number(value, tip, digits_for(value, found.deviation), bold=True) for _, tip, value in columns],
        ]
        if not holds:
            return rows, "This model cannot hold the truth, so the estimates aim at its best approximation."
        return rows, "The mean settles on the truth with any noise." + (
            "" if found.theory else " The exact bell needs Gaussian noise and fixed x."
        )

    def _chart(self, pile: Resamples[Truth]) -> Chart | Undefined:
        name = notation_of(self.analysis.scene).estimate(self.power)
        target = "true value" if target_of(pile.source, pile.model).holds_truth else "best approximation"
        return histogram_chart(
            f"{name} in every sample", [Series("mean", coefficient_estimates(pile, self.power), theme().accent)], target
        )


class DivisorStep(PileStep):
    title = "n − 2"
    try_this = "set n to 5 and draw 10,000 samples."

    def __init__(self, session: Session) -> None:
        super().__init__(session, StatTable("The mean of each estimate of σ²", (1.6, 1, 1)))
        self.subject = self.plot(
            "Histograms of both estimates",
            lambda pile: histogram_chart(f"{SIGMA_HAT}²", self._series(pile), "σ²", from_zero=True),
        )
        self.below = [self.plot("Running means", lambda pile: running_means_chart(self._series(pile)))]
        self.n = self.size_slider()
        self.arrange(self.n)

    def _series(self, pile: Resamples[Truth]) -> list[Series]:
        return [
            Series(f"RSS / (n − {pile.model.terms})", variance_estimates(pile, unbiased=True), theme().accent),
            Series("RSS / n", variance_estimates(pile, unbiased=False), theme().error),
        ]

    def describe(self, pile: Resamples[Truth]) -> tuple[list[Row], str]:
        rows: list[Row] = [["", heading("mean"), heading("share of σ²")]]
        for each in self._series(pile):
            tip = "The estimate's mean over all samples, and that mean divided by the true σ²."
            rows.append(
                stat_row(each.name, tip, each.estimates.mean, each.estimates.mean_over_target, colour=each.colour)
            )
        if not target_of(pile.source, pile.model).holds_truth:
            return rows, "This model cannot hold the truth, so both include the lack of fit."
        if pile.df <= 0:
            return rows, "No point is left over to measure the noise."
        if NOISES[pile.source.noise].fans:
            return rows, "The noise fans out, so σ² is only its average."
        long_run = f"In the long run RSS / n gives {pile.df} / {pile.source.n} of σ²."
        return rows, long_run if len(pile) >= 100 else "Draw more samples to see where each settles."


class CoverageStep(PileStep):
    title = "Coverage"
    try_this = "draw 10,000 samples, then let the noise fan out."

    def __init__(self, session: Session) -> None:
        super().__init__(session, StatTable("Coverage", (2, 1)))
        self.subject = self.plot("Intervals", self._chart)
        self.arrange(self.estimate_and_noise())

    def describe(self, pile: Resamples[Truth]) -> tuple[list[Row], str]:
        coverage, found = coverage_of(pile, self.power, self.analysis.level), coefficient_estimates(pile, self.power)
        level = show_level(self.analysis.level)
        tip = f"The share of all the {level} intervals that hold the true value."
        share = (
            number(coverage) if isinstance(coverage, Undefined) else Cell(show_percent(coverage.share), tip, bold=True)
        )
        rows: list[Row] = [[Cell("Covered the truth", tip), share]]
        name = f"Mean estimate (true: {show(found.target, digits_for(found.target, found.deviation))})"
        rows.append(stat_row(name, "It is unbiased whatever the noise.", found.mean, spread=found.deviation))
        if isinstance(coverage, Undefined):
            return rows, coverage.reason
        if len(coverage.covered) < coverage.fewest_to_judge:
            return rows, f"It takes at least {coverage.fewest_to_judge:,} samples to compare this with {level}."
        if abs(coverage.share - coverage.level) <= coverage.chance:
            return rows, f"With this many samples, that is within chance of {level}."
        cause = " The intervals assume even spread." if NOISES[pile.source.noise].fans else ""
        cause = cause if target_of(pile.source, pile.model).holds_truth else " This model cannot hold the truth."
        return rows, f"That is further from {level} than chance usually puts it.{cause}"

    def _chart(self, pile: Resamples[Truth]) -> Chart | Undefined:
        return intervals_chart(
            coverage_of(pile, self.power, self.analysis.level), notation_of(self.analysis.scene).estimate(self.power)
        )
