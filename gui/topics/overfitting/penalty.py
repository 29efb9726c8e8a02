"""A ridge penalty calms a curve of high degree."""

from functools import partial

import numpy as np

from core.base.undefined import Undefined
from core.document.view import span_of
from core.library.examples import WIGGLES
from core.topics.other_fits.chosen import ESTIMATORS
from core.topics.other_fits.ridge import PENALTY
from core.topics.overfitting.errors import FRESH_POINTS
from core.topics.overfitting.penalty import PENALTIES, Outcome, PenaltyStudy, study_of
from gui.base.theme import theme
from gui.drawing.frame import Ruler
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.plot import Chart, Plot
from gui.session.deferred import LATE, Deferred
from gui.session.session import Session
from gui.steps.other_fits import OtherFits, colour_of, name_cell
from gui.steps.step import Stage
from gui.steps.truth_step import TruthStep
from gui.steps.tuning_chart import Dial, error_chart
from gui.topics.overfitting.errors import UNSEEN_SEED
from gui.widgets.controls import Slider
from gui.widgets.layout import button, column, row
from gui.widgets.stat_table import Cell, Row, StatTable, heading, number
from gui.widgets.text import Label

_RIDGE = ESTIMATORS["ridge"]
_WIGGLY_DEGREE = 4
_QUICK_POINTS = 1_500


class PenaltyStep(TruthStep):
    title = "Penalty"
    bends = True
    try_this = "at a high degree, slide λ up from 0 and watch the curve calm down."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._fits, self._study = OtherFits.of(session), Deferred[PenaltyStudy | Undefined](session, self)
        self.slider = self.synced(
            Slider("Penalty λ", self.tie(PENALTY), [0.0, *PENALTIES], _RIDGE.about, name_width=66)
        )
        self.numbers = StatTable("Without the penalty, and with it", (2, 1.15, 1))
        self.equation = StatTable("The ridge fit", (1, 5), names=2)
        self.example = button("Load a wiggly example", lambda: session.wants_example.emit(WIGGLES))
        self._too_calm = column(
            Label("There is little to calm at this degree. Raise it, or:", "muted", wrap=True), row(self.example, None)
        )
        self.subject = Plot(session, "Error against penalty", self._error_chart)
        self.below = [Plot(session, "Coefficients against penalty", self._coefficient_chart)]
        self.lay_out(penalty=self.slider, numbers=self.numbers, example=self._too_calm, equation=self.equation)

    @property
    def study(self) -> PenaltyStudy | Undefined:
        analysis, truth, seed = self.analysis, self.truth, self.session.get(UNSEEN_SEED)
        if analysis.unavailable:
            return analysis.unavailable
        key = analysis.rows, analysis.scene.model, truth, seed, self.session.get(PENALTY)
        slow = analysis.large or analysis.rows.n > _QUICK_POINTS
        return self._study.get(key, partial(study_of, analysis, truth, seed), slow) or LATE

    def settle(self) -> None:
        _ = self.study

    def show_numbers(self) -> None:
        study, colours = self.study, theme()
        if isinstance(study, PenaltyStudy) and not self._study.stale:
            outcomes = study.outcomes[0.0], study.outcomes[self.session.get(PENALTY)]
        else:
            why = study if isinstance(study, Undefined) else LATE
            outcomes = (Outcome(why, why, why, why),) * 2
        unseen = f"On {FRESH_POINTS:,} fresh draws" if self.truth else "Leave-one-out error"
        names = (
            Cell("Effective df", "Degrees of freedom: how many coefficients' worth of bending is left."),
            Cell("Size, √Σb²", "Of the coefficients of x scaled to [−1, 1], without the intercept."),
            Cell("Training error", "RSS / n. A penalty can only raise it.", colour=colours.accent),
            Cell(unseen, "The mean squared error on points that the fit has not seen.", colour=colours.error),
        )
        rows: list[Row] = [["", heading("No penalty"), name_cell(_RIDGE)]]
        for name, plain, ridge in reversed(list(zip(names, *outcomes, strict=True))):  # the unseen error first
            rows.append([name, number(plain, name.tip), number(ridge, name.tip, bold=True, colour=name.colour)])
        self.numbers.set_rows(rows)
        self.equation.set_rows(self._fits.equation_rows(_RIDGE))
        self._too_calm.setVisible(self.analysis.scene.model.degree < _WIGGLY_DEGREE and not self.session.presenting)

    @property
    def _dial(self) -> Dial:
        return Dial("penalty λ", PENALTIES, self.session.get(PENALTY), partial(self.session.set, PENALTY))

    def _error_chart(self) -> Chart | Undefined:
        if isinstance(study := self.study, Undefined):
            return study
        outcomes, colours = [study.outcomes[penalty] for penalty in PENALTIES], theme()
        lines = [
            ("training", [each.training for each in outcomes], colours.accent),
            ("fresh draws" if self.truth else "leave-one-out", [each.unseen for each in outcomes], colours.error),
        ]
        return error_chart(self._dial, "Mean squared error", lines, self._study.stale)

    def _coefficient_chart(self) -> Chart | Undefined:
        if isinstance(study := self.study, Undefined):
            return study
        if not study.coefficients.size:
            return Undefined("A constant has no coefficient to shrink.")
        dial, paths = self._dial, study.coefficients.T
        # Framed from a little below the chosen penalty, as the unpenalised ones can be thousands of times larger.
        near = paths[:, max(int(np.searchsorted(PENALTIES, min(dial.value, 1.0))) - 6, 0) :]

        def draw(sketch: Sketch) -> None:
            sketch.horizontal(0, Stroke(theme().grey, 1))
            sketch.curves(dial.logs, paths, Stroke(colour_of(_RIDGE), 1.5))

        return dial.chart("Coefficients", span_of(np.append(near, 0.0)), Ruler(), draw, self._study.stale)

    def stage(self) -> Stage:
        return Stage(self.analysis, fit_name=f"Degree {self.analysis.scene.model.degree}, no penalty")
