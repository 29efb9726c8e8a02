"""The fits that the scene shows beside least squares. It knows none of them by name."""

from dataclasses import replace

from core.base.undefined import Undefined
from core.document.showing import is_shown
from core.fitting.fit import Fit
from core.topics.other_fits.chosen import chosen_in, of_open_step
from core.topics.other_fits.estimator import Estimate
from gui.base.theme import theme
from gui.canvas.curves import draw_fit
from gui.drawing.frame import Key
from gui.drawing.sketch import Sketch
from gui.session.deferred import CATCHING_UP
from gui.session.session import Session
from gui.steps.layer import Layer
from gui.steps.other_fits import OtherFits, colour_of, stroke_of
from gui.steps.step import Stage

_MOST_TERMS_IN_A_LABEL = 4


class OtherFitsLayer(Layer):
    bends = True

    def __init__(self, session: Session, stage: Stage) -> None:
        self._scene = session.analysis.scene
        chosen = [] if stage.shifts or session.analysis.unavailable else chosen_in(self._scene)
        self._fits = OtherFits.of(session)
        self._found = [(each, *self._fits.latest(each)) for each in chosen if is_shown(self._scene, each.curve_key)]

    def legend(self) -> list[Key]:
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
        """A fit with no place in the step's panel has its equation, or why it has none, on the canvas."""
        if any(stale for _, _, stale in self._found):
            sketch.labels.remark(CATCHING_UP, theme().error)
        for estimator, found, stale in () if sketch.on_paper else self._found:
            if stale or estimator in of_open_step(self._scene):
                continue
            if not isinstance(found, Estimate):
                sketch.labels.remark(f"{estimator.name}: {found.reason}", colour_of(estimator))
                continue
            if found.note:
                sketch.labels.remark(found.note, colour_of(estimator))
            pieces = self._fits.equation(estimator)
            if not isinstance(pieces, Undefined) and len(pieces) <= _MOST_TERMS_IN_A_LABEL:
                sketch.labels.name_curve(found.curve, " ".join(pieces), colour_of(estimator))

    def captions(self) -> list[tuple[list[str], str]]:
        captions = []
        for estimator, found, _ in self._found:
            if isinstance(found, Undefined):
                pieces = found.reason.split()
            else:
                equation = self._fits.equation(estimator) if estimator.polynomial else []
                words = equation.reason.split() if isinstance(equation, Undefined) else equation
                pieces = [*words, *["·"] * bool(words and found.note), *found.note.split()]
            captions.append(([f"{estimator.name}:", *pieces], colour_of(estimator)))
        return captions
