"""What the canvas shows, apart from the widget, so that exported figures are drawn by the same code."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.analysis.prediction import estimates_median
from core.base.arrays import Floats
from core.base.axis import Axis
from core.base.bidi import isolated
from core.base.language import tr
from core.document.original import is_folded, on_original_axes, ticked_axis, undone_scales
from core.document.scene import Scene
from core.document.showing import BANDS, CURVE, LEGEND, is_shown
from core.document.view import Side
from core.fitting.fit import Fit
from gui.base.theme import theme
from gui.canvas.bands import Bands
from gui.canvas.curves import draw_fit
from gui.canvas.layers import SCENE_LAYERS
from gui.canvas.names import PointNames
from gui.canvas.points_layer import CROWD, PointStyle
from gui.drawing.bent import BentArea, BentSketch, bent
from gui.drawing.frame import AxisSpec, Frame, LegendEntry
from gui.drawing.markers import TRIANGLE, TRIANGLE_DOWN, Marker, draw_marker, group_marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, Pointer
from gui.session.session import Session
from gui.steps.layer import Handle, Layer
from gui.steps.step import CanvasSetup, Step


def axis_spec_of(axis: Axis, titled: Callable[[str], str] | None = None) -> AxisSpec:
    return AxisSpec(titled(isolated(axis.name)) if titled else axis.name, axis.epoch, clock=axis.clock)


def _ticked_spec(scene: Scene, side: Side, titled: Callable[[str], str] | None) -> AxisSpec:
    axis, scale = ticked_axis(scene, side)
    if not scale:
        return axis_spec_of(axis, titled)
    unity, ten = scale.forward([1.0, 10.0]).tolist()
    name = tr("{column} (seconds)", column=isolated(axis.name)) if axis.clock else axis.name
    return replace(axis_spec_of(Axis(name), titled), log=True, decade=ten - unity, unity=unity)


class Picture:
    """The layers and the fit of one frame of the canvas.

    Its methods take the coordinates that the axes show, and its layers are given those of the fit.
    """

    def __init__(self, session: Session, step: Step) -> None:
        self._session, scene, stage = session, session.analysis.scene, step.stage()
        self.original, self._scales = on_original_axes(scene), undone_scales(scene)
        folded = is_folded(scene)
        self.shows_step = not self.original or (step.bends and not stage.shifts and not folded)
        self.stage = stage if self.shows_step else CanvasSetup(session.analysis)
        self.analysis = self.stage.analysis
        self.style = PointStyle.of(session.analysis, self.stage.shifts, self.stage.shading)
        others = (layer(session, self.stage) for layer in SCENE_LAYERS)
        self.layers: list[Layer] = [
            *([Bands(self.analysis)] if self.original and is_shown(scene, BANDS) else []),
            *([step] if self.shows_step and step.shows(step.drawing_key) else []),
            *(layer for layer in others if not self.original or (layer.bends and not folded)),
        ]
        self._lacks_overlays = folded or (step.draws and not self.shows_step)
        self._fit_stroke = Stroke(theme().ink, 2.6)
        self._fit_segments: Floats = np.empty((0, 4))

    @property
    def _crowded(self) -> bool:
        """Says whether the points are so many that they would bury a curve, which then goes on top of them."""
        return len(self.analysis.scene.points) > CROWD

    @property
    def _cannot_map_back(self) -> bool:
        return self.original and self._scales[1].is_ambiguous

    @property
    def curve(self) -> Fit | None:
        if self._cannot_map_back:
            return None
        return fit if isinstance(fit := self.analysis.fit, Fit) and is_shown(self.analysis.scene, CURVE) else None

    @property
    def _fit_name(self) -> str:
        scene, degree = self.analysis.scene, self.analysis.scene.model.degree
        if scene.data.roles.uncertainty is not None and not self.stage.fit_name:
            return tr("Unweighted fit, mapped back") if self.original else tr("Unweighted fit")
        if self.original:
            return tr("Fit, mapped back: a median") if estimates_median(scene) else tr("Fit, mapped back")
        plain = {0: tr("Best constant"), 1: tr("Least-squares line")}.get(
            degree, tr("Least-squares curve, degree {degree}", degree=degree)
        )
        return self.stage.fit_name or plain

    @property
    def frame(self) -> Frame:
        scene, titled = self.analysis.scene, self.stage.axis_title
        legend: list[LegendEntry] = [(self._fit_name, self._fit_stroke)] if self.curve else []
        legend += [key for layer in self.layers for key in layer.legend()]
        if self.stage.shading:
            legend += self.stage.shading.legend()
        elif scene.grouped:
            legend += [(group.name, group_marker(group)) for group in scene.groups]
        return Frame(
            self._session.shown_view,
            _ticked_spec(scene, "x", titled),
            _ticked_spec(scene, "y", titled),
            legend=tuple(legend) if is_shown(scene, LEGEND) else (),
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

    def paint_over(self, shown: Sketch, navigating: bool = False) -> None:
        """`navigating` says that the view is changing, so that slow work waits for a later frame."""
        sketch = self._for_layers(shown)
        if self._crowded:
            self._paint_curves(sketch)
        else:
            # Points that are left out of the fit are drawn too, so the sample alone would not do.
            for block in self.analysis.scene.points.blocks:
                sketch.labels.keep_off(block.x, block.y)
        if fit := self.curve:
            sketch.labels.curves.append(fit.curve)
        if self._cannot_map_back:
            sketch.labels.remark(tr("y has values of both signs, so a fit of its square cannot be mapped back"))
        elif self._lacks_overlays:
            sketch.labels.remark(tr("Overlays are drawn only on the fitted scales"))
        for layer in self.layers:
            layer.paint_over(sketch)
        if self.style.analysis.scene.data.named:
            PointNames.of(self._session).paint(shown, self.style, self._fit_segments, navigating)

    def handles(self) -> list[Handle]:
        return [handle for layer in self.layers for handle in layer.handles()]

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        """Returns the gesture of the topmost layer that offers one."""
        pointer = self.pointer_for_layers(pointer)
        return next(filter(None, (layer.gesture_at(pointer) for layer in reversed(self.layers))), None)

    def _paint_curves(self, sketch: Sketch) -> None:
        for layer in reversed(self.layers):
            layer.paint_curves(sketch)
        if fit := self.curve:
            self._fit_segments = draw_fit(sketch, fit, self._fit_stroke)
            if fit.model.degree > 1:
                _mark_exits(sketch, self._fit_segments)


def _mark_exits(sketch: Sketch, segments: Floats) -> None:
    """Draws an arrowhead where the curve crosses the top or bottom edge, so its pieces read as one curve."""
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
