"""The loss surface, with your line as a dot on it."""

import numpy as np

from core.base.numbers import show_coordinate
from core.base.undefined import Undefined
from core.document.notation import notation_of
from core.document.scene import Scene
from core.document.view import View, span_of
from core.topics.least_squares.own_curve import LABEL
from core.topics.least_squares.surface import Surface, surface_of
from gui.base.theme import theme
from gui.drawing.frame import Frame, Ruler
from gui.drawing.markers import DIAMOND, Marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, HandleDrag, Pointer
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.topics.least_squares.step import OwnLineStep
from gui.widgets.layout import row
from gui.widgets.stat_table import StatTable, stat_row
from gui.widgets.text import Label

_CONTOURS = np.array([0.25, 0.5, 0.8, 1.15, 1.55, 2.0, 2.6])
_SLOPE_TIP = "How fast RSS changes as this coefficient grows. At the least RSS, no coefficient can lower it: all are 0."


class SurfaceStep(OwnLineStep):
    title = "Loss surface"
    try_this = "drag the dot downhill until both derivatives are 0."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.numbers, self.words = StatTable("RSS and its derivatives", (2, 1)), Label(role="muted", wrap=True)
        self._origin: float | None = None
        self.subject = self._plot = Plot(session, "Loss surface", self._chart)
        self.lay_out(numbers=self.numbers, buttons=row(None, self.show_best), words=self.words)

    @property
    def surface(self) -> Surface | Undefined:
        def compute() -> Surface | Undefined:
            surface = surface_of(self.own, self.analysis.rows, self._origin if self.session.dragging else None)
            self._origin = surface.origin if isinstance(surface, Surface) else None
            return surface

        return self.analysis.cached(("surface", self.session.view), compute)

    def _symbols(self, surface: Surface) -> list[str]:
        notation = notation_of(self.analysis.scene)
        return ["height", "slope"] if surface.origin else list(map(notation.true, surface.powers))

    def _names(self, surface: Surface) -> list[str]:
        notation = notation_of(self.analysis.scene)
        if surface.origin:
            at = f" at x = {show_coordinate(surface.origin, self.analysis.scene.x_axis)}"
            return ["height" + at, "slope" + at * (self.own.model.degree > 1)]
        return [f"{('intercept', 'slope')[power]} {notation.true(power)}" for power in surface.powers]

    def show_numbers(self) -> None:
        surface, rows = self.surface, self.rss_rows()
        if isinstance(surface, Undefined):
            self.words.setText("")
        else:
            names = self._symbols(surface)
            rows += [
                stat_row(f"∂RSS / ∂{name}", _SLOPE_TIP, slope)
                for name, slope in zip(names, surface.gradient, strict=True)
            ]
            words = [
                "Lines on one contour have equal RSS."
                if len(names) == 2
                else "With one coefficient, RSS is a parabola."
            ]
            if surface.origin:
                words.append("x is far from 0, so the plot uses the height amid the points instead of the intercept.")
            if self.own.model.terms > len(names):
                words.append("This is one slice: your higher coefficients stay put, so it may miss the best fit.")
            self.words.setText(" ".join(words))
        self.numbers.set_rows(rows)

    def _chart(self) -> Chart | Undefined:
        surface = self.analysis.unavailable or self.surface
        if isinstance(surface, Undefined):
            return surface
        colours, own, flat = theme(), self.own, len(surface.powers) == 1
        names, lowest = self._names(surface), Marker(colours.ink, DIAMOND, 9)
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
            # No hand can hit the minimum exactly, so it catches the dot.
            wide, high = self._plot.area.pixel if self._plot.area else (0.0, 0.0)
            caught = abs(x - bottom[0]) <= colours.px(4) * wide and (flat or abs(y - bottom[1]) <= colours.px(4) * high)
            return surface.moved(own, bottom if caught else (x, y)).stored_in(scene)

        def grab(pointer: Pointer) -> Gesture | None:
            return HandleDrag(self.session, pointer, dot, move, "", LABEL) if pointer.on_handle(*dot) else None

        least = "least RSS" if own.model.terms == len(names) else "least RSS in this slice"
        legend = (f"your {self.noun}", Marker(colours.own)), (least, lowest)
        title = "RSS" if flat else "Contours of RSS"
        return Chart(Frame(view, Ruler(names[0]), Ruler("RSS" if flat else names[1]), title, legend), draw, grab)
