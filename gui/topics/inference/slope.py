"""The t test: how far the fitted slope lies from a null slope, in standard errors."""

from functools import partial

import numpy as np

from core.base.language import show_count, tr, trc
from core.base.limits import MAX_VALUE, RefusedError
from core.base.numbers import digits_for, show, show_level, show_p, show_with_symbol
from core.base.undefined import Undefined
from core.document.scene import Scene
from core.document.view import View, round_to_pixel
from core.fitting.distributions import t_critical, t_density
from core.fitting.fit import Fit
from core.topics.inference.settings import NULL_SLOPE, with_null_slope
from core.topics.inference.slope import SlopeTest, pivot_of, slope_test
from gui.base.theme import theme
from gui.drawing.area import PlotArea
from gui.drawing.frame import AxisSpec, Frame, LegendEntry
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.gesture import Gesture, HandleDrag, Pointer
from gui.plots.plot import Chart, Plot
from gui.session.session import Session
from gui.steps.parts import named
from gui.topics.inference.step import LineStep
from gui.widgets.controls import Binding, NumberField
from gui.widgets.text import Label
from gui.widgets.wrapping import WrappingRow

_FURTHEST_T = 12.0  # On a wider axis the density would shrink to a spike.


class SlopeTestStep(LineStep):
    title = trc("a statistical test", "Test")
    try_this = tr("Tilt the null line into the wedge, and watch p.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        binding = Binding(lambda: self.test.null, lambda value: session.set(NULL_SLOPE, (value,)))
        self.null = self.synced(
            NumberField(tr("Null slope"), binding, session.notice.emit, tr("The true slope to test against."))
        )
        self.numbers, self.words = self.table_view("numbers", 1.7, 1.3), self.paragraph_view("words", 4)
        self.subject = named("t-distribution", Plot(session, tr("The t distribution"), self._chart))
        self.arrange(
            null=WrappingRow(Label(tr("Suppose the true slope is")), (self.null, 1)),
            numbers=self.numbers,
            words=self.words,
        )

    @property
    def test(self) -> SlopeTest:
        return self.analysis.cached("slope_test", partial(slope_test, self.analysis))

    def _chart(self) -> Chart | Undefined:
        test, colours = self.test, theme()
        if isinstance(t := test.t, Undefined):
            return t
        df, reach = test.slope.df, min(max(4.5, 1.2 * abs(t)), _FURTHEST_T)
        critical, density = t_critical(df, test.level), partial(t_density, df=df)
        tails, observed, cut = Fill(colours.error, 0.5), Stroke(colours.ink, 2.6), Stroke(colours.accent, 1.4, True)
        curve = Stroke(colours.own, 2.2)

        def draw(sketch: Sketch) -> None:
            edge = max(-sketch.view.left, sketch.view.right)
            x = sketch.across(step=3)
            sketch.band(x, np.zeros(len(x)), density(x), Fill(colours.own, 0.1))
            for side in (-1, 1):
                if abs(t) < edge:
                    tail = side * np.linspace(abs(t), edge, 60)
                    sketch.band(tail, np.zeros(len(tail)), density(tail), tails)
                sketch.line(side * critical, 0.0, side * critical, 0.2, cut)
            sketch.curve(density, curve, x)
            sketch.line(t, 0.0, t, 0.425, observed)
            seen, text = min(max(t, sketch.view.left), sketch.view.right), f"t = {show(t, 3)}"
            text = text if seen == t else f"{text} →" if t > 0 else f"← {text}"
            sketch.labels.put(seen, 0.425, text, colours.ink, (0, -1))

        legend = (
            (tr("t on {df} df", df=show_count(df)), curve),
            (show_with_symbol("p", show_p(test.p)), tails),
            (f"±{show(critical, 3)}", cut),
        )
        title = tr("t, if the true slope were {null}", null=show(test.null, 6))
        return Chart(Frame(View(-reach, reach, 0.0, 0.47), AxisSpec("t"), AxisSpec(names=()), title, legend), draw)

    @property
    def _null_stroke(self) -> Stroke:
        return Stroke(theme().own, 2.2, dashed=True)

    def legend(self) -> list[LegendEntry]:
        if not isinstance(self.line, Fit):
            return []
        wedge = tr("Slopes in the {level} interval", level=show_level(self.test.level)), Fill(theme().accent, 0.3)
        null_line = tr("Null line"), self._null_stroke
        return [null_line, wedge] if self.line.residual_df else [null_line]

    def paint_under(self, sketch: Sketch) -> None:
        if isinstance(line := self.line, Fit) and isinstance(ends := self.test.slope.interval(self.test.level), tuple):
            (x0, y0), x = pivot_of(line), sketch.across(step=6)
            with np.errstate(all="ignore"):
                sketch.band(x, y0 + ends[0] * (x - x0), y0 + ends[1] * (x - x0), Fill(theme().accent, 0.15))

    def paint_curves(self, sketch: Sketch) -> None:
        if isinstance(line := self.line, Fit):
            (x0, y0), null = pivot_of(line), self.test.null
            sketch.curve(lambda x: y0 + null * (x - x0), self._null_stroke, sketch.across(step=40))

    def _handle(self, line: Fit, area: PlotArea) -> tuple[float, float]:
        """Returns the handle's position on the null line.

        It lies towards the side of the view that has more room, and nearer the pivot where the line is steep.
        """
        (x0, y0), view, null = pivot_of(line), area.view, self.test.null
        run = (
            view.right - 0.06 * view.width if x0 < view.left + 0.6 * view.width else view.left + 0.06 * view.width
        ) - x0
        room = abs((view.top if null * run > 0 else view.bottom) - y0) - 0.06 * view.height
        if 0 < room < abs(null * run):
            run *= room / abs(null * run)
        return x0 + run, y0 + null * run

    def paint_over(self, sketch: Sketch) -> None:
        if isinstance(line := self.line, Fit):
            x, y = self._handle(line, sketch.area)
            sketch.handle(x, y, theme().own)
            digits = digits_for(self.test.null, self.test.slope.standard_error)
            text = tr("slope {slope}", slope=show(self.test.null, digits))
            sketch.labels.put(x, y, text, theme().own, (0, 2.6))

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        if not isinstance(line := self.line, Fit) or not pointer.on_handle(*(at := self._handle(line, pointer.area))):
            return None
        (x0, y0), (wide, high) = pivot_of(line), pointer.area.pixel

        def tilted(scene: Scene, x: float, y: float) -> Scene:
            if abs(x - x0) < wide or not 1 / MAX_VALUE < (step := high / abs(x - x0)) < MAX_VALUE / 1e4:
                raise RefusedError(tr("The null line cannot be that steep."))
            return with_null_slope(scene, round_to_pixel((y - y0) / (x - x0), 2 * step))

        return HandleDrag(self.session, pointer, at, tilted, tr("Drag to tilt the null line."), NULL_SLOPE.undo_label)
