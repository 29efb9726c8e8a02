"""The layers that belong to the scene, whichever step is open."""

import math
from collections.abc import Callable

from core.analysis.prediction import predicted_at
from core.base.language import tr
from core.document.options import SHOW_LINE, SHOW_RESIDUALS
from core.document.showing import PINS, PREDICTION, is_shown
from core.fitting.fit import Fit
from core.topics.catalogue import pin_labels
from gui.base.theme import theme
from gui.canvas.annotations import Annotations
from gui.canvas.curves import draw_fit, thinning_remark
from gui.canvas.error_bars import ErrorBars
from gui.canvas.group_lines import GroupLines
from gui.canvas.other_fits import OtherFitsLayer
from gui.drawing.frame import LegendEntry
from gui.drawing.markers import DIAMOND, Marker
from gui.drawing.sketch import Sketch, Stroke
from gui.session.background import results_of
from gui.session.session import Session
from gui.steps.layer import Layer
from gui.steps.step import CanvasSetup


class Pins(Layer):
    bends = True

    def __init__(self, session: Session, stage: CanvasSetup) -> None:
        self._pins = () if stage.shifts or not is_shown(stage.analysis.scene, PINS) else stage.analysis.scene.marks.pins
        self._labels = results_of(session).of(pin_labels) if self._pins else []

    def paint_curves(self, sketch: Sketch) -> None:
        for pin in self._pins:
            sketch.curve(pin.curve, Stroke(theme().grey, 2.2, opacity=0.8))

    def paint_over(self, sketch: Sketch) -> None:
        for pin, label in zip(self._pins, self._labels, strict=True):
            sketch.labels.name_curve(pin.curve, label, theme().muted)


class LineBesideCurve(Layer):
    bends = True

    def __init__(self, session: Session, stage: CanvasSetup) -> None:
        shown = session.get(SHOW_LINE) and stage.analysis.scene.model.degree != 1
        self._line = stage.analysis.line if shown else None

    @property
    def _stroke(self) -> Stroke:
        return Stroke(theme().muted, 1.8, dashed=True)

    def legend(self) -> list[LegendEntry]:
        return [(tr("Least-squares line"), self._stroke)] if isinstance(self._line, Fit) else []

    def paint_curves(self, sketch: Sketch) -> None:
        if isinstance(self._line, Fit):
            draw_fit(sketch, self._line, self._stroke)


class Residuals(Layer):
    bends = True

    def __init__(self, session: Session, stage: CanvasSetup) -> None:
        self._analysis = stage.analysis
        self._fit = stage.analysis.fit if session.get(SHOW_RESIDUALS) else None

    def paint_under(self, sketch: Sketch) -> None:
        if isinstance(self._fit, Fit):
            sample = self._analysis.sample
            sketch.sticks(sample.x, sample.y, self._fit.curve(sample.x), theme().error)

    def paint_over(self, sketch: Sketch) -> None:
        if isinstance(self._fit, Fit):
            thinning_remark(sketch, self._analysis)


class PredictionMark(Layer):
    """Dashed lines from the x that the card predicts at up to the curve, and across to the predicted y."""

    bends = True

    def __init__(self, session: Session, stage: CanvasSetup) -> None:
        scene, fit = stage.analysis.scene, stage.analysis.fit
        x = predicted_at(scene) if is_shown(scene, PREDICTION) and not stage.shifts else None
        at = math.nan if x is None else float(scene.data.scale("x").forward(x))
        y = fit.at(at) if isinstance(fit, Fit) and math.isfinite(at) else None
        self._spot = (at, y) if isinstance(y, float) else None

    def paint_curves(self, sketch: Sketch) -> None:
        if self._spot:
            (x, y), view, stroke = self._spot, sketch.view, Stroke(theme().accent, 1.0, dashed=True)
            sketch.line(x, view.bottom, x, y, stroke)
            sketch.line(view.left, y, x, y, stroke)

    def paint_over(self, sketch: Sketch) -> None:
        if self._spot:
            sketch.markers(*self._spot, Marker(theme().accent, DIAMOND, 10))


SCENE_LAYERS: tuple[Callable[[Session, CanvasSetup], Layer], ...] = (
    ErrorBars,
    OtherFitsLayer,
    GroupLines,
    Pins,
    LineBesideCurve,
    Residuals,
    PredictionMark,
    Annotations,
)
"""The layers that are made afresh for each frame, and painted after the open step's layer."""
