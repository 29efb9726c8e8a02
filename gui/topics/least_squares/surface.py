"""This step draws the loss surface, with the user's own line as a dot on it."""

import numpy as np

from core.base.language import tr
from core.base.undefined import Undefined
from core.document.scene import Scene
from core.document.view import View, span_of
from core.topics.fit.abbreviations import RSS
from core.topics.least_squares.own_curve import LABEL
from core.topics.least_squares.surface import Surface
from core.topics.least_squares.surface_results import axis_titles, loss_surface
from gui.base.theme import theme
from gui.drawing.frame import AxisSpec, Frame
from gui.drawing.markers import DIAMOND, Marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, HandleDrag, Pointer
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.steps.parts import named
from gui.topics.least_squares.step import OwnLineStep
from gui.widgets.layout import row

_CONTOURS = np.array([0.25, 0.5, 0.8, 1.15, 1.55, 2.0, 2.6])


class SurfaceStep(OwnLineStep):
    title = tr("Loss surface")
    try_this = tr("Drag the dot downhill until both derivatives are 0.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.numbers, self.words = self.table_view("numbers", 2, 1), self.sentence_view("words")
        self.subject = self._plot = named("surface", Plot(session, tr("Loss surface"), self._chart))
        self.lay_out(numbers=self.numbers, buttons=row(None, self.show_best), words=self.words)

    @property
    def surface(self) -> Surface | Undefined:
        return self.results.of(loss_surface)

    def _chart(self) -> Chart | Undefined:
        surface = self.surface
        if isinstance(surface, Undefined):
            return surface
        colours, own, flat = theme(), self.own, len(surface.powers) == 1
        names, lowest = axis_titles(self.results), Marker(colours.ink, DIAMOND, 9)
        excess = max(1.6 * surface.reach, 1.1 * surface.own_excess)
        if flat:
            ends = surface.best[0] + np.array([-1, 1]) * excess / abs(surface.root[0, 0])
            view = View(*span_of(ends, 0.0), *span_of(np.append(surface.parabola(ends), 0.0), 0.05))
            dot, bottom = ((float(c[0]), float(surface.parabola(c)[0])) for c in (surface.own, surface.best))
        else:
            across, up = surface.contour(excess)
            view = View(*span_of(across, 0.0), *span_of(up, 0.03))
            dot, bottom = ((float(c[0]), float(c[1])) for c in (surface.own, surface.best))

        def draw(sketch: Sketch) -> None:
            if flat:
                sketch.curve(surface.parabola, Stroke(colours.accent, 2.0))
                if isinstance(slope := surface.gradient[0], float):
                    run = np.array([-1, 1]) * sketch.view.width / 10
                    sketch.polyline(dot[0] + run, dot[1] + slope * run, Stroke(colours.own, 1.5))
            else:
                # Seen from a line far away, the usual contours shrink to a dot, so wider ones join them.
                wider = 2.0 ** (np.floor(np.log2(excess / surface.reach)) - np.arange(4))
                x, y = surface.contour(surface.reach * np.append(_CONTOURS, wider[wider > _CONTOURS[-1]])[:, None])
                sketch.curves(x, y, Stroke(colours.accent, 1.0, opacity=0.7))
                level = surface.contour(surface.own_excess)
                sketch.polyline(level[0], level[1], Stroke(colours.own, 1.6))
            sketch.handle(*dot, colours.own, stands_for_a_value=True)
            sketch.markers(*bottom, lowest)

        def move(scene: Scene, x: float, y: float) -> Scene:
            # No hand can hit the minimum exactly, so the dot snaps to it.
            wide, high = self._plot.area.pixel if self._plot.area else (0.0, 0.0)
            caught = abs(x - bottom[0]) <= colours.px(4) * wide and (flat or abs(y - bottom[1]) <= colours.px(4) * high)
            return surface.moved(own, bottom if caught else (x, y)).stored_in(scene)

        def grab(pointer: Pointer) -> Gesture | None:
            return HandleDrag(self.session, pointer, dot, move, "", LABEL) if pointer.on_handle(*dot) else None

        least = tr("least RSS") if own.model.terms == len(names) else tr("least RSS in this slice")
        legend = (self.wording.in_a_legend, Marker(colours.own)), (least, lowest)
        title = RSS if flat else tr("Contours of RSS")
        return Chart(Frame(view, AxisSpec(names[0]), AxisSpec(RSS if flat else names[1]), title, legend), draw, grab)
