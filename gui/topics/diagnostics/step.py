"""What every step shares: influence on hover, the fit without a held point, and plots linked to the canvas."""

from collections.abc import Callable

import numpy as np

from core.analysis.fitted import Sample
from core.base.arrays import Floats
from core.base.numbers import show, show_share
from core.base.undefined import Undefined
from core.document.points import Block
from core.fitting.fit import Fit, NoFit, fit_rows
from core.fitting.influence import Influence, influence_of
from gui.base.theme import theme
from gui.canvas.curves import draw_fit, thinning_remark
from gui.canvas.points_layer import PointStyle
from gui.drawing.frame import Frame
from gui.drawing.markers import Marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Click, Gesture, Pointer, grab_radius
from gui.plots.plot import Chart
from gui.session.deferred import CATCHING_UP
from gui.session.session import Session
from gui.steps.step import Step
from gui.topics.diagnostics.survey import Surveyor


class DiagnosticStep(Step):
    bends = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.surveyor = Surveyor(session, self)

    @property
    def points(self) -> Sample | Block:
        return self.surveyor.points(self.analysis, self.analysis.fit)

    @property
    def influence(self) -> Influence | NoFit:
        """Of `points`."""
        fit, points = self.analysis.fit, self.points
        key = "influence", self.surveyor.survey
        return self.analysis.cached(key, lambda: influence_of(fit, points.x, points.y) if isinstance(fit, Fit) else fit)

    def settle(self) -> None:
        self.surveyor.points(self.analysis, self.analysis.fit)

    def remark_on_thinning(self, sketch: Sketch, brief: bool = False) -> None:
        thinning_remark(sketch, self.analysis, len(self.points), brief)
        if self.surveyor.catching_up:
            sketch.labels.remark(CATCHING_UP)

    def about_point(self, x: float, y: float) -> list[str]:
        fit = self.analysis.fit
        if isinstance(fit, NoFit):
            return []
        found = influence_of(fit, np.array([x]), np.array([y]))
        cooks = float(found.cooks_distance[0])
        why = "" if np.isfinite(cooks) else "  (leverage is 1)" if found.leverage[0] == 1 else "  (no noise)"
        return [f"leverage {show_share(float(found.leverage[0]))}", f"Cook's distance {show(cooks, 3)}{why}"]

    def ghost(self) -> Fit | Undefined | None:
        """The fit without what is held."""
        hold, analysis = self.session.hold, self.analysis
        return (analysis.unavailable or fit_rows(hold.still, analysis.scene.model)) if hold else None

    def paint_curves(self, sketch: Sketch) -> None:
        if isinstance(ghost := self.ghost(), Fit):
            draw_fit(sketch, ghost, Stroke(theme().own, 2.0, dashed=True))

    def paint_over(self, sketch: Sketch) -> None:
        ghost, hold = self.ghost(), self.session.hold
        if isinstance(ghost, Fit):
            which = "these points" if hold and len(hold.rows) > 1 else "this point"
            sketch.labels.name_curve(ghost.curve, f"without {which}", theme().own)
        elif ghost is not None and not self.analysis.unavailable:
            sketch.labels.remark("Without it there is no fit")

    def linked_chart(self, frame: Frame, x: Floats, y: Floats, guides: Callable[[Sketch], None]) -> Chart:
        """A scatter of `points`, which share their hover and selection with the canvas."""
        session, analysis = self.session, self.analysis
        sample, style = self.points, PointStyle(analysis, shrink=0.7)

        def draw(sketch: Sketch) -> None:
            guides(sketch)
            style.draw(sketch, x, y, 2 * sample.group)
            chosen = session.selection
            selected = chosen.take(chosen.searchsorted(sample.ids), mode="clip") == sample.ids if len(chosen) else False
            marked = np.flatnonzero(selected | (sample.ids == session.hover))
            sketch.markers(x[marked], y[marked], Marker(theme().accent, size=style.size + 7, hollow=True))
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
