"""What the canvas shows, apart from the widget, so that exported figures are drawn by the same code."""

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats
from core.base.axis import Axis
from core.base.bidi import isolated
from core.document.options import SHOW_LINE, SHOW_RESIDUALS
from core.fitting.fit import Fit
from gui.base.theme import theme
from gui.canvas.points_layer import PointStyle
from gui.drawing.frame import Frame, Key, Ruler
from gui.drawing.markers import TRIANGLE, TRIANGLE_DOWN, Marker, draw_marker, group_marker
from gui.drawing.sketch import Sketch, Stroke
from gui.session.session import Session
from gui.steps.step import Step


def ruler_of(axis: Axis, suffix: str = "") -> Ruler:
    return Ruler(isolated(axis.name) + suffix if suffix else axis.name, axis.epoch)


def draw_fit(sketch: Sketch, fit: Fit, stroke: Stroke, low: float = -np.inf, high: float = np.inf) -> Floats:
    """Returns the segments in pixels, before clipping."""
    x = sketch.across(low, high, step=1e9 if fit.model.degree <= 1 else 6.0 if fit.model.degree <= 3 else 2.0)
    if fit.model.degree <= 1 and len(x) and np.abs(sketch.area.py(fit.curve(x))).max() > 1e6:
        x = sketch.across(low, high)
    return sketch.curve(fit.curve, stroke, x, fit.rows.x if fit.model.degree > 3 and len(fit.rows.x) <= 200 else None)


def thinning_remark(sketch: Sketch, analysis: Analysis, drawn: int | None = None, brief: bool = False) -> None:
    drawn = len(analysis.sample) if drawn is None else drawn
    if drawn < analysis.rows.n:
        share = f"{drawn:,} of {analysis.rows.n:,}"
        sketch.labels.remark(f"{share} drawn" if brief else f"Drawn for {share} points; the numbers use all")


class Picture:
    def __init__(self, session: Session, step: Step) -> None:
        self._session, self._step = session, step
        self.stage = step.stage()
        self.analysis = self.stage.analysis
        self.style = PointStyle(session.analysis, self.stage.shifts)
        self._pins = () if self.stage.shifts else self.analysis.scene.marks.pins
        self._fit_stroke = Stroke(theme().ink, 2.6)
        self._line_stroke = Stroke(theme().muted, 1.8, dashed=True)
        self._pin_stroke = Stroke(theme().grey, 2.2, opacity=0.8)

    @property
    def _crowded(self) -> bool:
        """So many points would bury a curve, so it goes on top of them."""
        return len(self.analysis.scene.points) > 400

    @property
    def _shows_line(self) -> bool:
        return self._session.get(SHOW_LINE) and self.analysis.scene.model.degree != 1

    @property
    def frame(self) -> Frame:
        scene, suffix = self.analysis.scene, self.stage.axis_suffix
        legend: list[Key] = []
        if isinstance(self.analysis.fit, Fit):
            degree = scene.model.degree
            name = {0: "Best constant", 1: "Least-squares line"}.get(degree, f"Least-squares curve, degree {degree}")
            legend.append((self.stage.fit_name or name, self._fit_stroke))
        if self._shows_line and isinstance(self.analysis.line, Fit):
            legend.append(("Least-squares line", self._line_stroke))
        legend += self._step.legend()
        if scene.grouped:
            legend += [(group.name, group_marker(group)) for group in scene.groups]
        axes = ruler_of(scene.x_axis, suffix), ruler_of(scene.y_axis, suffix)
        return Frame(self._session.view, *axes, legend=tuple(legend), small=False)

    def paint_under(self, sketch: Sketch) -> None:
        self._step.paint_under(sketch)
        fit, sample = self.analysis.fit, self.analysis.sample
        if self._session.get(SHOW_RESIDUALS) and isinstance(fit, Fit):
            sketch.sticks(sample.x, sample.y, fit.curve(sample.x), theme().error)
        if not self._crowded:
            self._paint_curves(sketch)

    def paint_over(self, sketch: Sketch) -> None:
        if self._crowded:
            self._paint_curves(sketch)
        else:
            sketch.labels.keep_off(self.analysis.sample.x, self.analysis.sample.y)
        self._step.paint_over(sketch)
        for pin in self._pins:
            sketch.labels.name_curve(pin.curve, pin.label, theme().muted)
        if self._session.get(SHOW_RESIDUALS) and isinstance(self.analysis.fit, Fit):
            thinning_remark(sketch, self.analysis)

    def _paint_curves(self, sketch: Sketch) -> None:
        for pin in self._pins:
            sketch.curve(pin.curve, self._pin_stroke)
        fit, line = self.analysis.fit, self.analysis.line if self._shows_line else None
        if isinstance(line, Fit):
            draw_fit(sketch, line, self._line_stroke)
        self._step.paint_curves(sketch)
        if isinstance(fit, Fit):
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
