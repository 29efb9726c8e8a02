"""This layer draws the fits that the scene shows beside least squares, and knows none of them by name."""

from dataclasses import replace

from core.analysis.analysis import HIDDEN, PENDING
from core.base.undefined import Undefined
from core.document.showing import is_shown
from core.fitting.fit import Fit
from core.results.work import CATCHING_UP
from core.topics.other_fits.chosen import chosen_in, of_open_step
from core.topics.other_fits.estimator import Estimate
from core.topics.other_fits.quantities import other_fit
from gui.base.theme import theme
from gui.canvas.curves import draw_fit
from gui.drawing.frame import LegendEntry
from gui.drawing.sketch import Sketch
from gui.session.background import BackgroundRunner, results_of
from gui.session.session import Session
from gui.session.shared import Shared
from gui.steps.layer import Layer
from gui.steps.other_fits import colour_of, stroke_of
from gui.steps.step import CanvasSetup

_MOST_TERMS_IN_A_LABEL = 4


class _DroppedFits(Shared):
    """Stops the background work on a fit when the scene no longer shows it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._chosen = set(chosen_in(session.scene))
        session.changed.connect(self._stop)

    def _stop(self) -> None:
        if not self.session.dragging:
            before, self._chosen = self._chosen, set(chosen_in(self.session.scene))
            for estimator in before - self._chosen:
                BackgroundRunner.of(self.session).stop(estimator)


class OtherFitsLayer(Layer):
    bends = True

    def __init__(self, session: Session, stage: CanvasSetup) -> None:
        _DroppedFits.of(session)
        self._results = results = results_of(session)
        shown = (
            []
            if stage.shifts
            else [each for each in chosen_in(results.scene) if is_shown(results.scene, each.curve_key)]
        )
        latest = ((each, *results.latest(each.job(results.analysis))) for each in shown)
        # The card says once that the fit is hidden or on its way, so the canvas does not repeat it for each curve.
        self._found = [(each, found, stale) for each, found, stale in latest if found not in (HIDDEN, PENDING)]

    def legend(self) -> list[LegendEntry]:
        drawn = (estimator for estimator, found, stale in self._found if stale or isinstance(found, Estimate))
        return [(estimator.name, stroke_of(estimator)) for estimator in drawn]

    def paint_curves(self, sketch: Sketch) -> None:
        for estimator, found, stale in self._found:
            stroke = replace(stroke_of(estimator), opacity=0.35 if stale else 1.0)
            if isinstance(found, Undefined):
                continue
            if isinstance(found.shape, Fit):
                draw_fit(sketch, found.shape, stroke)
            elif found.outline:
                sketch.outline(*found.outline, stroke)
            else:
                sketch.curve(found.curve, stroke)

    def paint_over(self, sketch: Sketch) -> None:
        """Writes the equation of each fit that is not in the step's panel, or the reason why it has none."""
        if any(stale for _, _, stale in self._found):
            sketch.labels.remark(CATCHING_UP, theme().error)
        for estimator, found, stale in () if sketch.on_paper else self._found:
            if stale or estimator in of_open_step(self._results.scene):
                continue
            if not isinstance(found, Estimate):
                sketch.labels.remark(f"{estimator.name}: {found.reason}", colour_of(estimator))
                continue
            if found.note:
                sketch.labels.remark(found.note, colour_of(estimator))
            equation = other_fit(self._results, estimator).equation
            if not isinstance(equation.words, Undefined) and len(equation.pieces) <= _MOST_TERMS_IN_A_LABEL:
                sketch.labels.name_curve(found.curve, equation.text, colour_of(estimator))

    def captions(self) -> list[tuple[list[str], str]]:
        captions = []
        for estimator, found, _ in self._found:
            pieces: list[str] = []
            if estimator.polynomial or isinstance(found, Undefined):
                equation = other_fit(self._results, estimator).equation
                pieces += equation.text.split() if isinstance(equation.words, Undefined) else equation.pieces
            if isinstance(found, Estimate) and found.note:
                pieces += ["·", *found.note.split()] if pieces else found.note.split()
            captions.append(([f"{estimator.name}:", *pieces], colour_of(estimator)))
        return captions
