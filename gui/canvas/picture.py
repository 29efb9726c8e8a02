"""What the canvas shows, apart from the widget, so that exported figures are drawn by the same code."""

from core.base.arrays import Floats
from core.base.axis import Axis
from core.base.bidi import isolated
from core.fitting.fit import Fit
from gui.base.theme import theme
from gui.canvas.curves import draw_fit
from gui.canvas.layers import SCENE_LAYERS
from gui.canvas.points_layer import PointStyle
from gui.drawing.frame import Frame, Key, Ruler
from gui.drawing.markers import TRIANGLE, TRIANGLE_DOWN, Marker, draw_marker, group_marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, Pointer
from gui.session.session import Session
from gui.steps.layer import Layer
from gui.steps.step import Step


def ruler_of(axis: Axis, suffix: str = "") -> Ruler:
    return Ruler(isolated(axis.name) + suffix if suffix else axis.name, axis.epoch, clock=axis.clock)


class Picture:
    def __init__(self, session: Session, step: Step) -> None:
        self._session = session
        self.stage = step.stage()
        self.analysis = self.stage.analysis
        self.style = PointStyle(session.analysis, self.stage.shifts)
        self.layers: list[Layer] = [step, *(layer(session, self.stage) for layer in SCENE_LAYERS)]
        self._fit_stroke = Stroke(theme().ink, 2.6)

    @property
    def _crowded(self) -> bool:
        """So many points would bury a curve, so it goes on top of them."""
        return len(self.analysis.scene.points) > 400

    @property
    def frame(self) -> Frame:
        scene, suffix = self.analysis.scene, self.stage.axis_suffix
        legend: list[Key] = []
        if isinstance(self.analysis.fit, Fit):
            degree = scene.model.degree
            name = {0: "Best constant", 1: "Least-squares line"}.get(degree, f"Least-squares curve, degree {degree}")
            legend.append((self.stage.fit_name or name, self._fit_stroke))
        legend += [key for layer in self.layers for key in layer.legend()]
        if scene.grouped:
            legend += [(group.name, group_marker(group)) for group in scene.groups]
        axes = ruler_of(scene.x_axis, suffix), ruler_of(scene.y_axis, suffix)
        return Frame(self._session.view, *axes, legend=tuple(legend), small=False, aspect=self.stage.aspect)

    def paint_under(self, sketch: Sketch) -> None:
        for layer in self.layers:
            layer.paint_under(sketch)
        if not self._crowded:
            self._paint_curves(sketch)

    def paint_over(self, sketch: Sketch) -> None:
        if self._crowded:
            self._paint_curves(sketch)
        else:
            sketch.labels.keep_off(self.analysis.sample.x, self.analysis.sample.y)
        for layer in self.layers:
            layer.paint_over(sketch)

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        """The topmost layer's."""
        return next(filter(None, (layer.gesture_at(pointer) for layer in reversed(self.layers))), None)

    def _paint_curves(self, sketch: Sketch) -> None:
        for layer in reversed(self.layers):
            layer.paint_curves(sketch)
        if isinstance(fit := self.analysis.fit, Fit):
            segments = draw_fit(sketch, fit, self._fit_stroke)
            if fit.model.degree > 1:
                _mark_exits(sketch, segments)


def _mark_exits(sketch: Sketch, segments: Floats) -> None:
    """An arrowhead where the curve leaves through the top or bottom, so that its pieces read as one curve."""
    area, inset = sketch.area, theme().px(6)
    for x0, y0, x1, y1 in segments.tolist():
        for edge, inward, shape in ((area.top, inset, TRIANGLE), (area.bottom, -inset, TRIANGLE_DOWN)):
            if y0 < edge <= y1 or y1 < edge <= y0:
                draw_marker(
                    sketch.painter,
                    x0 + (x1 - x0) * (edge - y0) / (y1 - y0),
                    edge + inward,
                    Marker(theme().ink, shape, 9),
                )
