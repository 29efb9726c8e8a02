"""This step shows the training, leave-one-out and unseen errors, and draws the unseen points on the canvas."""

from typing import ClassVar

from core.base.language import tr, trc, trn
from core.base.undefined import Undefined
from core.document.scene import Scene
from core.fitting.fit import Fit, NoFit
from core.topics.overfitting.errors import FRESH_POINTS, Errors, interpolating_degree
from core.topics.overfitting.results import SHOW_UNSEEN, UNSEEN_SEED, errors_job
from gui.base.theme import theme
from gui.canvas.curves import draw_fit
from gui.canvas.points_layer import PointStyle
from gui.drawing.frame import LegendEntry
from gui.drawing.markers import DIAMOND, SQUARE, Marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.plot import Chart, Plot
from gui.session.commands import set_degree
from gui.session.session import Session
from gui.steps.parts import named
from gui.steps.step import CanvasSetup
from gui.steps.truth_step import TruthStep
from gui.topics.overfitting.degree_chart import ErrorLine, degree_chart
from gui.widgets.controls import Check
from gui.widgets.layout import button
from gui.widgets.wrapping import WrappingRow

_FRESH_DRAWN = 30
_MOST_RINGED = 100
_THROUGH, _NEW_DATA = tr("Through every point"), tr("New data")


class ErrorsStep(TruthStep):
    bends = True
    title = tr("Error by degree")
    try_this = tr("Press “{first_button}”, then “{second_button}”.", first_button=_THROUGH, second_button=_NEW_DATA)
    overlays: ClassVar = TruthStep.overlays | {
        "errors/training": tr("Plotted: training error"),
        "errors/left-out": tr("Plotted: leave-one-out error"),
        "errors/unseen": tr("Plotted: error on unseen points"),
        "errors/best": tr("Plotted: the best degree and the noise"),
    }

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.numbers, self.words = self.table_view("numbers", 3, 1), self.sentence_view("words")
        self.through = button(
            _THROUGH,
            self._interpolate,
            tr("Choose the degree at which the curve must hit every point."),
        )
        self.new_data = button(_NEW_DATA, lambda: session.look(self._with_new_data), tr("Show other unseen points."))
        show = self.synced(
            Check(trc("verb", "Show"), self.binding(SHOW_UNSEEN), tr("Draw the unseen points on the canvas."))
        )
        show.setAccessibleName(tr("Show unseen points"))
        self.subject = named("errors", Plot(session, tr("Error against degree"), self._chart))
        self.lay_out(
            numbers=self.numbers, buttons=WrappingRow(self.through, None, self.new_data, show), words=self.words
        )

    @staticmethod
    def _with_new_data(scene: Scene) -> Scene:
        return UNSEEN_SEED.set(SHOW_UNSEEN.set(scene, True), UNSEEN_SEED.of(scene) + SHOW_UNSEEN.of(scene))

    def _interpolate(self) -> None:
        points = self.analysis.points_in_fit
        degree = interpolating_degree(points.x, points.y, self.analysis.scene.model.intercept)
        if isinstance(degree, Undefined):
            self.session.notice.emit(tr("No curve here passes through every point. {reason}", reason=degree.reason))
        else:
            set_degree(self.session, degree)

    @property
    def errors(self) -> Errors | Undefined:
        """These may be from before the latest change, while a large scene catches up."""
        return self.results.latest(errors_job(self.analysis))[0]

    def settle(self) -> None:
        _ = self.errors

    def _lines(self, errors: Errors) -> list[ErrorLine]:
        colours = theme()
        return [
            ErrorLine(trc("training error", "training"), errors.training, Marker(colours.accent, size=7)),
            ErrorLine(tr("leave-one-out"), errors.left_out, Marker(colours.own, SQUARE, 7)),
            ErrorLine(
                tr("fresh draws") if errors.split is None else tr("held out"),
                errors.unseen,
                Marker(colours.error, DIAMOND, 7),
            ),
        ]

    def _chart(self) -> Chart | Undefined:
        errors, stale = self.results.latest(errors_job(self.analysis))
        if isinstance(errors, Undefined):
            return errors
        keyed = zip(("training", "left-out", "unseen"), self._lines(errors), strict=True)
        lines = [line for key, line in keyed if self.shows(f"errors/{key}")]
        if not lines:
            return Undefined(tr("This scene has every error off show."))
        floor, best = (errors.noise_floor, errors.best) if self.shows("errors/best") else (None, None)
        return degree_chart(self.session, tr("Mean squared error"), lines, floor, best, stale)

    def stage(self) -> CanvasSetup:
        name = trn(
            "Degree {degree}, fitted to {count} point",
            "Degree {degree}, fitted to all {count} points",
            self.analysis.rows.n,
            degree=self.analysis.scene.model.degree,
        )
        return CanvasSetup(self.analysis, fit_name=name)

    @property
    def _split_fit(self) -> Fit | None:
        errors, shown = self.results.current(errors_job(self.analysis)), self.session.get(SHOW_UNSEEN)
        return errors.split_fit if shown and isinstance(errors, Errors) and isinstance(errors.split_fit, Fit) else None

    def legend(self) -> list[LegendEntry]:
        keys, colour, errors = super().legend(), theme().error, self.errors
        if self.truth and self.session.get(SHOW_UNSEEN):
            name = trn("{count} of the fresh draws, not fitted", "{count} of the fresh draws, not fitted", _FRESH_DRAWN)
            keys.append((name, Marker(colour, DIAMOND, 8)))
        elif self.session.get(SHOW_UNSEEN) and isinstance(errors, Errors) and isinstance(fit := errors.split_fit, Fit):
            keys.append((tr("Held out"), Marker(colour, size=12, hollow=True)))
            # Translators: This counts the points that are not held out.
            name = trn(
                "Degree {degree}, fitted to the other {count}",
                "Degree {degree}, fitted to the other {count}",
                fit.n,
                degree=fit.model.degree,
            )
            keys.append((name, Stroke(colour, 1.8, dashed=True)))
        return keys

    def paint_curves(self, sketch: Sketch) -> None:
        super().paint_curves(sketch)
        if fit := self._split_fit:
            draw_fit(sketch, fit, Stroke(theme().error, 1.8, dashed=True))

    def paint_over(self, sketch: Sketch) -> None:
        colour, errors, sample = theme().error, self.errors, self.analysis.sample
        fit: Fit | NoFit | None
        if self.truth and self.session.get(SHOW_UNSEEN):
            x, y = (values[:_FRESH_DRAWN] for values in self.truth.fresh(FRESH_POINTS, self.session.get(UNSEEN_SEED)))
            fit, marker = self.analysis.fit, Marker(colour, DIAMOND, 8)
        elif (fit := self._split_fit) and isinstance(errors, Errors) and errors.split:
            out = errors.split.held_out(sample.ids)
            x, y = sample.x[out], sample.y[out]
            marker = Marker(colour, size=PointStyle(self.analysis).size + 4, hollow=True)
            if sample.thinned:
                sketch.labels.remark(tr("Only some of the held-out points are ringed"))
        else:
            return
        if isinstance(fit, Fit) and len(x) <= _MOST_RINGED:
            sketch.segments(x, y, x, fit.curve(x), Stroke(colour, 1.0, opacity=0.6))
        sketch.markers(x, y, marker)
