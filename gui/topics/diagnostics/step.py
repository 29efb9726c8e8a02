"""These steps all describe a hovered point, draw the fit without a held one, and link their plots to the canvas."""

from collections.abc import Callable

import numpy as np

from core.analysis.fitted import Sample
from core.base.arrays import Floats
from core.base.language import tr
from core.base.undefined import Undefined
from core.document.points import Block
from core.fitting.fit import Fit
from core.fitting.influence import Influence
from core.results.work import CATCHING_UP
from core.topics.diagnostics.influence import fit_without_held, influence_lines
from core.topics.diagnostics.survey import Surveyed, influences, surveyed
from gui.base.theme import theme
from gui.canvas.curves import draw_fit, thinning_remark
from gui.canvas.points_layer import PointStyle
from gui.drawing.frame import Frame
from gui.drawing.markers import selection_ring
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Click, Gesture, Pointer, grab_radius
from gui.plots.plot import Chart
from gui.steps.step import Step


class DiagnosticStep(Step):
    bends = True

    @property
    def surveyed(self) -> Surveyed:
        return self.results.of(surveyed)

    @property
    def points(self) -> Sample | Block:
        return self.surveyed.points

    @property
    def influence(self) -> Influence | Undefined:
        """The influence has a row for each of `points`."""
        return self.results.of(influences).found

    def settle(self) -> None:
        self.results.of(surveyed)

    def remark_on_thinning(self, sketch: Sketch, brief: bool = False) -> None:
        thinning_remark(sketch, self.analysis, len(self.points), brief)
        if self.surveyed.catching_up:
            sketch.labels.remark(CATCHING_UP)

    def about_point(self, x: float, y: float) -> list[str]:
        lines = influence_lines(self.analysis, x, y)
        return [line for measure, line in lines.items() if not self.session.on_stage or self.shows_measure(measure)]

    def shows_measure(self, measure: str) -> bool:
        """Says whether that measure of influence is on show. A step may override it."""
        return False

    def ghost(self) -> Fit | Undefined | None:
        """Returns the fit without the points that are held, or None if there is nothing to draw or to say."""
        return fit_without_held(self.analysis)

    def paint_curves(self, sketch: Sketch) -> None:
        if isinstance(ghost := self.ghost(), Fit):
            draw_fit(sketch, ghost, Stroke(theme().own, 2.0, dashed=True))

    def paint_over(self, sketch: Sketch) -> None:
        ghost, hold = self.ghost(), self.session.hold
        if isinstance(ghost, Fit):
            name = tr("without these points") if hold and len(hold.rows) > 1 else tr("without this point")
            sketch.labels.name_curve(ghost.curve, name, theme().own)
        elif ghost is not None:
            sketch.labels.remark(tr("Without it there is no fit"))

    def linked_chart(self, frame: Frame, x: Floats, y: Floats, guides: Callable[[Sketch], None]) -> Chart:
        """Returns a scatter plot of `points`, which share their hover and selection with the canvas."""
        session, analysis = self.session, self.analysis
        sample, style = self.points, PointStyle(analysis, shrink=0.7)

        def draw(sketch: Sketch) -> None:
            guides(sketch)
            style.draw(sketch, x, y, 2 * sample.group)
            chosen = session.selection
            selected = chosen.take(chosen.searchsorted(sample.ids), mode="clip") == sample.ids if len(chosen) else False
            marked = np.flatnonzero(selected | (sample.ids == session.hover))
            sketch.markers(x[marked], y[marked], selection_ring(style.size))
            self.remark_on_thinning(sketch, brief=True)

        def point_at(pointer: Pointer) -> int | None:
            area = pointer.area
            distances = np.nan_to_num(np.hypot(area.px(x) - pointer.px, area.py(y) - pointer.py), nan=np.inf)
            return int(sample.ids[distances.argmin()]) if distances.min(initial=np.inf) <= grab_radius() else None

        def grab(pointer: Pointer) -> Gesture | None:
            found = point_at(pointer)
            if found is None:
                return None
            return Click(lambda: session.select(np.setxor1d(session.selection, [found]) if pointer.shift else [found]))

        return Chart(frame, draw, grab, point_at)
