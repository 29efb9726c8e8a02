"""The layers that belong to the scene, whichever step is open."""

from collections.abc import Callable

from core.document.options import SHOW_LINE, SHOW_RESIDUALS
from core.fitting.fit import Fit
from gui.base.theme import theme
from gui.canvas.annotations import Annotations
from gui.canvas.curves import draw_fit, thinning_remark
from gui.canvas.error_bars import ErrorBars
from gui.canvas.other_fits import OtherFitsLayer
from gui.drawing.frame import Key
from gui.drawing.sketch import Sketch, Stroke
from gui.session.session import Session
from gui.steps.layer import Layer
from gui.steps.step import Stage


class Pins(Layer):
    bends = True

    def __init__(self, session: Session, stage: Stage) -> None:
        self._pins = () if stage.shifts else stage.analysis.scene.marks.pins

    def paint_curves(self, sketch: Sketch) -> None:
        for pin in self._pins:
            sketch.curve(pin.curve, Stroke(theme().grey, 2.2, opacity=0.8))

    def paint_over(self, sketch: Sketch) -> None:
        for pin in self._pins:
            sketch.labels.name_curve(pin.curve, pin.label, theme().muted)


class LineBesideCurve(Layer):
    bends = True

    def __init__(self, session: Session, stage: Stage) -> None:
        shown = session.get(SHOW_LINE) and stage.analysis.scene.model.degree != 1
        self._line = stage.analysis.line if shown else None

    @property
    def _stroke(self) -> Stroke:
        return Stroke(theme().muted, 1.8, dashed=True)

    def legend(self) -> list[Key]:
        return [("Least-squares line", self._stroke)] if isinstance(self._line, Fit) else []

    def paint_curves(self, sketch: Sketch) -> None:
        if isinstance(self._line, Fit):
            draw_fit(sketch, self._line, self._stroke)


class Residuals(Layer):
    bends = True

    def __init__(self, session: Session, stage: Stage) -> None:
        self._analysis = stage.analysis
        self._fit = stage.analysis.fit if session.get(SHOW_RESIDUALS) else None

    def paint_under(self, sketch: Sketch) -> None:
        if isinstance(self._fit, Fit):
            sample = self._analysis.sample
            sketch.sticks(sample.x, sample.y, self._fit.curve(sample.x), theme().error)

    def paint_over(self, sketch: Sketch) -> None:
        if isinstance(self._fit, Fit):
            thinning_remark(sketch, self._analysis)


SCENE_LAYERS: tuple[Callable[[Session, Stage], Layer], ...] = (
    ErrorBars,
    OtherFitsLayer,
    Pins,
    LineBesideCurve,
    Residuals,
    Annotations,
)
"""Made anew for each frame, and painted after the open step's."""
