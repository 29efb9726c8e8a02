"""What the canvas shows, apart from the widget, so that exported figures are drawn by the same code."""

from dataclasses import replace

from core.analysis.prediction import estimates_median
from core.base.arrays import Floats
from core.base.axis import Axis
from core.base.bidi import isolated, one_line
from core.document.original import is_folded, on_original_axes, shown_axes, undone_scales
from core.document.showing import CURVE, LEGEND, is_shown
from core.fitting.fit import Fit
from gui.base.theme import theme
from gui.canvas.bands import Bands
from gui.canvas.curves import draw_fit
from gui.canvas.layers import SCENE_LAYERS
from gui.canvas.points_layer import PointStyle
from gui.drawing.bent import BentArea, BentSketch, bent
from gui.drawing.frame import Frame, Key, Ruler
from gui.drawing.markers import TRIANGLE, TRIANGLE_DOWN, Marker, draw_marker, group_marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, Pointer
from gui.session.session import Session
from gui.steps.layer import Layer
from gui.steps.step import Stage, Step


def ruler_of(axis: Axis, suffix: str = "") -> Ruler:
    return Ruler(isolated(axis.name) + suffix if suffix else axis.name, axis.epoch, clock=axis.clock)


class Picture:
    """Its methods take the coordinates that the axes show. Its layers are given those of the fit."""

    def __init__(self, session: Session, step: Step) -> None:
        self._session, scene, stage = session, session.analysis.scene, step.stage()
        self.original, self._scales = on_original_axes(scene), undone_scales(scene)
        folded = is_folded(scene)
        self.shows_step = not self.original or (step.bends and not stage.shifts and not folded)
        self.stage = stage if self.shows_step else Stage(session.analysis)
        self.analysis = self.stage.analysis
        self.style = PointStyle.of(session.analysis, self.stage.shifts)
        others = (layer(session, self.stage) for layer in SCENE_LAYERS)
        self.layers: list[Layer] = [
            *([Bands(self.analysis)] if self.original else []),
            *([step] if self.shows_step and step.shows(step.drawing_key) else []),
            *(layer for layer in others if not self.original or (layer.bends and not folded)),
        ]
        self._lacks_overlays = folded or (step.draws and not self.shows_step)
        self._fit_stroke = Stroke(theme().ink, 2.6)

    @property
    def _crowded(self) -> bool:
        """So many points would bury a curve, so it goes on top of them."""
        return len(self.analysis.scene.points) > 400

    @property
    def curve(self) -> Fit | None:
        return fit if isinstance(fit := self.analysis.fit, Fit) and is_shown(self.analysis.scene, CURVE) else None

    @property
    def _fit_name(self) -> str:
        scene, degree = self.analysis.scene, self.analysis.scene.model.degree
        if self.original:
            return "Fit, mapped back: a median" if estimates_median(scene) else "Fit, mapped back"
        plain = {0: "Best constant", 1: "Least-squares line"}.get(degree, f"Least-squares curve, degree {degree}")
        return self.stage.fit_name or plain

    @property
    def frame(self) -> Frame:
        scene, suffix = self.analysis.scene, self.stage.axis_suffix
        legend: list[Key] = [(self._fit_name, self._fit_stroke)] if self.curve else []
        legend += [key for layer in self.layers for key in layer.legend()]
        if scene.grouped:
            legend += [(group.name, group_marker(group)) for group in scene.groups]
        x, y = (ruler_of(axis, suffix) for axis in shown_axes(scene))
        return Frame(
            self._session.shown_view,
            x,
            y,
            legend=tuple(legend) * is_shown(scene, LEGEND),
            small=False,
            aspect=self.stage.aspect,
        )

    def _for_layers(self, sketch: Sketch) -> Sketch:
        area = bent(sketch.area, *self._scales) if self.original else None
        return BentSketch(sketch, area) if isinstance(area, BentArea) else sketch

    def pointer_for_layers(self, pointer: Pointer) -> Pointer:
        return replace(pointer, area=bent(pointer.area, *self._scales))

    def paint_under(self, shown: Sketch) -> None:
        sketch = self._for_layers(shown)
        for layer in self.layers:
            layer.paint_under(sketch)
        if not self._crowded:
            self._paint_curves(sketch)

    def paint_over(self, shown: Sketch) -> None:
        sketch = self._for_layers(shown)
        if self._crowded:
            self._paint_curves(sketch)
        else:
            sketch.labels.keep_off(self.analysis.sample.x, self.analysis.sample.y)
        if fit := self.curve:
            sketch.labels.curves.append(fit.curve)
        if self._lacks_overlays:
            sketch.labels.remark("Overlays are drawn only on the fitted scales")
        for layer in self.layers:
            layer.paint_over(sketch)
        self._paint_names(shown)

    def _paint_names(self, shown: Sketch) -> None:
        scene = self._session.analysis.scene
        if scene.data.named:
            points = self._session.points_now(scene.points.rows_of(scene.data.named))
            for x, y, name in zip(*self.style.placed(points), scene.data.names_of(points.ids), strict=True):
                if name and shown.view.contains(x, y):
                    side = 1.0 if x < shown.view.left + 0.8 * shown.view.width else -1.0
                    shown.labels.put(x, y, isolated(one_line(name)), theme().ink, (1.8 * side, 0))

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        """The topmost layer's."""
        pointer = self.pointer_for_layers(pointer)
        return next(filter(None, (layer.gesture_at(pointer) for layer in reversed(self.layers))), None)

    def _paint_curves(self, sketch: Sketch) -> None:
        for layer in reversed(self.layers):
            layer.paint_curves(sketch)
        if fit := self.curve:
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
