"""A ridge penalty calms a curve of high degree."""

from functools import partial

import numpy as np

from core.base.language import tr, trc
from core.base.undefined import Undefined
from core.document.view import span_of
from core.library.example_list import WIGGLES
from core.topics.other_fits.ridge import PENALTY
from core.topics.overfitting.penalty import PENALTIES, PenaltyStudy
from core.topics.overfitting.results import RIDGE, penalty_job
from gui.base.theme import theme
from gui.drawing.frame import AxisSpec
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.steps.parts import named
from gui.steps.step import CanvasSetup
from gui.steps.truth_step import TruthStep
from gui.steps.tuning_chart import TuningSetting, error_chart
from gui.widgets.controls import Slider
from gui.widgets.layout import button, column, row
from gui.widgets.result_views import colour_of
from gui.widgets.text import Label

_WIGGLY_DEGREE = 4


class PenaltyStep(TruthStep):
    title = tr("Penalty")
    bends = True
    try_this = tr("At a high degree, slide λ up from 0 and watch the curve calm down.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.slider = self.synced(
            Slider(tr("Penalty λ"), self.binding(PENALTY), [0.0, *PENALTIES], RIDGE.about, name_width=66)
        )
        self.numbers = self.table_view("numbers", 2, 1.15, 1)
        self.equation = self.table_view("equation", 1, 5, names=2)
        self.example = button(tr("Load a wiggly example"), lambda: session.wants_example.emit(WIGGLES))
        self._too_calm = column(
            Label(tr("There is little to calm at this degree. Raise it, or:"), "muted", wrap=True),
            row(self.example, None),
        )
        self.subject = named("errors", Plot(session, tr("Error against penalty"), self._error_chart))
        self.below = [named("coefficients", Plot(session, tr("Coefficients against penalty"), self._coefficient_chart))]
        self.lay_out(penalty=self.slider, numbers=self.numbers, example=self._too_calm, equation=self.equation)

    @property
    def _latest(self) -> tuple[PenaltyStudy | Undefined, bool]:
        return self.results.latest(penalty_job(self.analysis))

    def settle(self) -> None:
        _ = self._latest

    def show_numbers(self) -> None:
        self._too_calm.setVisible(self.analysis.scene.model.degree < _WIGGLY_DEGREE and not self.session.presenting)

    @property
    def _dial(self) -> TuningSetting:
        return TuningSetting(tr("penalty λ"), PENALTIES, self.session.get(PENALTY), partial(self.session.set, PENALTY))

    def _error_chart(self) -> Chart | Undefined:
        study, stale = self._latest
        if isinstance(study, Undefined):
            return study
        scores, colours = [study.scores[penalty] for penalty in PENALTIES], theme()
        lines = [
            (trc("training error", "training"), [each.training for each in scores], colours.accent),
            (tr("fresh draws") if self.truth else tr("leave-one-out"), [each.unseen for each in scores], colours.error),
        ]
        return error_chart(self._dial, tr("Mean squared error"), lines, stale)

    def _coefficient_chart(self) -> Chart | Undefined:
        study, stale = self._latest
        if isinstance(study, Undefined):
            return study
        if not study.coefficients.size:
            return Undefined(tr("A constant has no coefficient to shrink."))
        dial, paths = self._dial, study.coefficients.T
        # The frame starts a little below the chosen penalty, as unpenalised coefficients can be 1,000 times larger.
        near = paths[:, max(int(np.searchsorted(PENALTIES, min(dial.value, 1.0))) - 6, 0) :]

        def draw(sketch: Sketch) -> None:
            sketch.horizontal(0, Stroke(theme().grey, 1))
            sketch.curves(dial.logs, paths, Stroke(colour_of(RIDGE.colour), 1.5))

        return dial.chart(tr("Coefficients"), span_of(np.append(near, 0.0)), AxisSpec(), draw, stale)

    def stage(self) -> CanvasSetup:
        return CanvasSetup(
            self.analysis, fit_name=tr("Degree {degree}, no penalty", degree=self.analysis.scene.model.degree)
        )
