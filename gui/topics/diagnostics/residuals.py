"""This step plots the residuals in three ways, and splits the total sum of squares."""

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.analysis.extremes import NormalScorer
from core.base.language import tr, trc
from core.base.undefined import Undefined
from core.document.options import SHOW_RESIDUALS, Option
from core.document.view import View, span_of
from core.fitting.influence import LEVERAGE_ONE
from core.results.work import CATCHING_UP
from core.topics.diagnostics.residuals import explained_share, residual_histogram
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.canvas.picture import axis_spec_of
from gui.drawing.frame import AxisSpec, Frame
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.steps.parts import named
from gui.topics.diagnostics.step import DiagnosticStep
from gui.widgets.controls import Choice
from gui.widgets.text import Label, tooltip
from gui.widgets.wrapping import WrappingRow

AGAINST = Option("diagnostics.against", "x", choices=("x", "fitted"))


@guarded
class ShareBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.share: float | None = None
        self.setToolTip(tooltip(tr("The whole bar is TSS. Its explained share is R².")))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, theme().px(14))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tint(colours.border if self.share is None else colours.error))
            painter.fillRect(QRectF(0, 0, self.width() * (self.share or 0), self.height()), tint(colours.accent))


class ResidualsStep(DiagnosticStep):
    title = tr("Residuals")
    try_this = tr("Open “{example}” from the Gallery, then raise the degree.", example=tr("A curve"))

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.against = self.synced(
            Choice(tr("Plot residuals against"), self.binding(AGAINST), {"x": "x", "fitted": tr("fitted values")})
        )
        self._scorer = NormalScorer()
        self.bar, self.sums = ShareBar(), self.table_view("numbers", 2.2, 1)
        words = Label(
            tr("If the model suits, the residuals form an even band, the Q–Q plot a line, and the histogram a bell."),
            "muted",
            wrap=True,
        )
        self.subject = named("residuals", Plot(session, tr("Residuals"), self._residual_chart))
        self.below = [
            named("quantiles", Plot(session, tr("Normal Q–Q plot"), self._quantile_chart)),
            named("histogram", Plot(session, tr("Histogram of the residuals"), self._histogram_chart)),
        ]
        self.bar.setAccessibleName(tr("The bar of explained and left over"))
        self.lay_out(
            against=WrappingRow(Label(tr("Residuals against")), (self.against, 1), None),
            bar=self.bar,
            numbers=self.sums,
            words=words,
        )

    def show_numbers(self) -> None:
        share = explained_share(self.results).value
        self.bar.share = None if isinstance(share, Undefined) else share
        self.bar.update()

    def paint_under(self, sketch: Sketch) -> None:
        influence, sample = self.influence, self.points
        if not isinstance(influence, Undefined) and len(sample) <= 150 and not self.session.get(SHOW_RESIDUALS):
            sketch.sticks(sample.x, sample.y, sample.y - influence.residual, theme().error)

    def _residual_chart(self) -> Chart | Undefined:
        influence, sample, scene = self.influence, self.points, self.analysis.scene
        if isinstance(influence, Undefined):
            return influence
        by_x = self.session.get(AGAINST) == "x"
        across = sample.x if by_x else sample.y - influence.residual
        view = View(*span_of(across), *span_of(np.append(influence.residual, -influence.residual), 0.1))
        frame = Frame(
            view,
            axis_spec_of(scene.x_axis)
            if by_x
            else AxisSpec(tr("fitted value ŷ"), scene.y_axis.epoch, clock=scene.y_axis.clock),
            AxisSpec("y − ŷ"),
            tr("Residuals"),
        )
        return self.linked_chart(
            frame, across, influence.residual, lambda sketch: sketch.horizontal(0.0, Stroke(theme().ink, 1.4))
        )

    def _quantile_chart(self) -> Chart | Undefined:
        influence = self.influence
        if isinstance(influence, Undefined):
            return influence
        values = influence.standardized
        if not np.isfinite(values).any():
            return influence.noiseless or LEVERAGE_ONE
        scores = self._scorer.scores(values, self.surveyed.survey, self.surveyed.catching_up)
        both = np.concatenate([scores, values, -values])
        frame = Frame(
            View(*span_of(scores), *span_of(both)),
            AxisSpec(tr("expected, if Gaussian")),
            AxisSpec(tr("standardized")),
            tr("Normal Q–Q"),
        )
        return self.linked_chart(
            frame, scores, values, lambda sketch: sketch.polyline([-9, 9], [-9, 9], Stroke(theme().ink, 1.4))
        )

    def _histogram_chart(self) -> Chart | Undefined:
        found, colours = self.results.of(residual_histogram), theme()
        if isinstance(found, Undefined):
            return found
        edges, counts, bell = found.edges, found.counts, Stroke(colours.ink, 1.4)
        top = 1.12 * max(counts.max(), found.expected(np.zeros(1))[0])
        view = View(*span_of(np.append(edges, (-3 * found.sigma, 3 * found.sigma)), 0.04), 0.0, float(top))

        def draw(sketch: Sketch) -> None:
            # Among thousands, the bar of a lone outlier would have no height.
            heights = np.where(counts, np.maximum(counts, 3 * sketch.area.pixel[1]), 0)
            sketch.boxes(edges[:-1], 0.0, edges[1:], heights, Fill(colours.error, 0.36), edge=0.8)
            sketch.curve(found.expected, bell)
            if self.surveyed.catching_up:
                sketch.labels.remark(CATCHING_UP)

        return Chart(
            Frame(
                view,
                AxisSpec("y − ŷ"),
                AxisSpec(tr("points"), whole=True),
                tr("Histogram"),
                ((trc("distribution", "normal"), bell),),
            ),
            draw,
        )
