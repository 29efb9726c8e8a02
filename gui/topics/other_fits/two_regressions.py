"""y on x, x on y and the SD line between them, with regression to the mean."""

from functools import partial
from typing import get_args

from core.base.numbers import show, show_on_axis, show_share, stated
from core.base.undefined import Undefined, Value
from core.document.options import ColumnOption, Option
from core.document.view import Side
from core.fitting.model import LINE
from core.library.examples import RETEST
from core.topics.other_fits.chosen import ESTIMATORS
from core.topics.other_fits.lines import LineThroughMeans, Moments, Picked, moments_of, picked_from
from gui.base.theme import theme
from gui.drawing.frame import Key
from gui.drawing.markers import DIAMOND, Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.gesture import Gesture, Pointer
from gui.session.commands import fit_a_line
from gui.session.deferred import LATE, Deferred
from gui.session.session import Session
from gui.steps.other_fits import OtherFits, colour_of, equation_rows, name_cell
from gui.steps.probe import Probe
from gui.steps.step import Stage, Step
from gui.widgets.controls import Check
from gui.widgets.layout import button, column, row
from gui.widgets.stat_table import Cell, Row, StatTable, heading, number
from gui.widgets.text import Label

STANDARD = Option("other-fits.standard_units", False)
PICK = Option("other-fits.pick", False)
CUT = ColumnOption("other-fits.cut")
LINES_ONLY = Undefined("This step is about straight lines with an intercept.")
_SD_LINE, _X_ON_Y = ESTIMATORS["sd-line"], ESTIMATORS["x-on-y"]


class TwoRegressionsStep(Step):
    title = "Two regressions"
    try_this = "drag the points towards a line, and the scissors close."
    follows_view = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._fits, self._picked = OtherFits.of(session), Deferred[Picked | Undefined](session, self)
        self._aspect: float | None = None
        self.probe = Probe(session, CUT, "cut", 0.65)
        tip = "Measure x and y from their means, in standard deviations, and draw those equally long."
        self.standard = self.synced(Check("Standard units", self.tie(STANDARD), tip))
        tip = "Take the points from some x upwards, and compare their two means."
        self.pick = self.synced(Check("Pick the top scorers", self.tie(PICK), tip))
        self.lines = StatTable("The three lines", (1, 3), names=2)
        self.means = StatTable("The means of those picked", (1.1, 1, 1, 1.3))
        self._picking = column(self.means, self.probe.field(self))
        self.words = Label(role="muted", wrap=True)
        self.fit_line = button("Fit a line", partial(fit_a_line, session))
        self.example = button("Load test and retest", lambda: session.wants_example.emit(RETEST))
        self._controls_box = self.stacked(
            lines=self.lines, buttons=row(self.standard, None, self.pick), picking=self._picking
        )
        self.lay_out(
            column(self._controls_box, self.stacked(words=self.words, example=row(self.fit_line, self.example, None)))
        )

    @property
    def moments(self) -> Moments | Undefined:
        analysis = self.analysis
        return analysis.cached("moments", partial(moments_of, analysis)) if analysis.scene.model == LINE else LINES_ONLY

    @property
    def picked(self) -> Picked | Undefined:
        analysis, cut = self.analysis, self.probe.x
        if isinstance(self.moments, Undefined):
            return self.moments
        return self._picked.current((analysis.rows, cut), lambda _: picked_from(analysis, cut), analysis.large)

    @property
    def _picks(self) -> bool:
        return self.session.get(PICK) and self.analysis.scene.model == LINE

    def settle(self) -> None:
        _ = self._picks and self.picked

    def _line_rows(self) -> list[Row]:
        first, moments = Cell("y on x", "Least squares: the best guess of y from x.", bold=True), self.moments
        if not self.session.get(STANDARD):
            equation = self.analysis.equation
            rows = equation_rows(first, equation if isinstance(equation, Undefined) else equation.pieces)
            return rows + self._fits.equation_rows(_SD_LINE) + self._fits.equation_rows(_X_ON_Y)

        def line(name: Cell, slope: Value, symbol: str) -> list[Row]:
            return equation_rows(
                name, slope if isinstance(slope, Undefined) else [f"slope {symbol}{show_share(slope)}"]
            )

        def slope_of(estimator: object) -> Value:
            assert isinstance(estimator, LineThroughMeans)
            return moments if isinstance(moments, Undefined) else estimator.standard_slope(moments)

        return [
            *line(first, moments if isinstance(moments, Undefined) else moments.r, "r = "),
            *line(name_cell(_SD_LINE), slope_of(_SD_LINE), ""),
            *line(name_cell(_X_ON_Y), slope_of(_X_ON_Y), "1/r = "),
        ]

    def _mean_rows(self) -> list[Row]:
        picked, moments, scene = self.picked, self.moments, self.analysis.scene
        count = f"{picked.n:,} picked" if isinstance(picked, Picked) else "Picked"
        tip = "How far the picked points' mean is from everyone's, in standard deviations."
        rows: list[Row] = [["", heading("All"), heading(count), heading("Lead, in SDs", tip)]]
        for side, axis in zip(get_args(Side), scene.data.axes, strict=True):
            cells = [Cell(f"Mean {side}")]
            if isinstance(moments, Undefined) or isinstance(picked, Undefined):
                cells += [number(picked if isinstance(picked, Undefined) else LATE)] * 3
            else:
                mean, theirs = (getattr(of, f"mean_{side}") for of in (moments, picked))
                sd = getattr(moments, f"sd_{side}")
                cells += [Cell(show_on_axis(value, axis, sd)) for value in (mean, theirs)]
                cells.append(number(moments.lead(side, theirs), tip, 3, bold=True, colour=theme().own))
            rows.append(cells)
        return rows

    def show_numbers(self) -> None:
        is_line, moments = self.analysis.scene.model == LINE, self.moments
        self._controls_box.setVisible(is_line)
        self.fit_line.setVisible(not is_line)
        self._picking.setVisible(self._picks)
        self.example.setVisible(is_line and not self._picks and not self.session.presenting)
        self.lines.set_rows(self._line_rows())
        if self._picks:
            self.means.set_rows(self._mean_rows())
        if moments is LINES_ONLY:
            self.words.setText(LINES_ONLY.reason)
        elif self._picks:
            self.words.setText("Expect their lead in y to be only r times their lead in x: regression to the mean.")
        else:
            self.words.setText("Guessing y from x and x from y take two lines. They are one only if r is 1 or −1.")

    def figure_note(self) -> str:
        return LINES_ONLY.reason if self.moments is LINES_ONLY else ""

    def stage(self) -> Stage:
        moments = self.moments
        if not self.session.hold:  # or the axes would slide from under the held point
            spread = isinstance(moments, Moments) and self.session.get(STANDARD) and moments.sd_y / moments.sd_x
            self._aspect = spread or None
        return Stage(self.analysis, fit_name="y on x" if moments is not LINES_ONLY else "", aspect=self._aspect)

    @property
    def _mean_marker(self) -> Marker:
        return Marker(theme().own, DIAMOND, 13)

    def legend(self) -> list[Key]:
        return [("Mean of those picked", self._mean_marker)] * self._picks

    def paint_under(self, sketch: Sketch) -> None:
        colours, view, moments = theme(), sketch.view, self.moments
        if self._picks and self.probe.x < view.right:
            sketch.boxes(self.probe.x, view.bottom, view.right, view.top, Fill(colours.own, 0.07))
        if isinstance(moments, Undefined):
            return
        stroke = Stroke(colours.grey, 1.2)
        sketch.vertical(moments.mean_x, stroke)
        sketch.horizontal(moments.mean_y, stroke)
        found = self._fits.current(_X_ON_Y)
        if not isinstance(found, Undefined) and self.shows(_X_ON_Y.curve_key):
            x = sketch.across(step=4)
            y_on_x = self.analysis.line
            assert not isinstance(y_on_x, Undefined)
            sketch.band(x, y_on_x.curve(x), found.curve(x), Fill(colour_of(_X_ON_Y), 0.08))

    def _paint_standard_units(self, sketch: Sketch, moments: Moments) -> None:
        """Rulers in standard deviations along the two means, and the step that y on x takes for one of them."""
        colours, (wide, high), x0, y0 = theme(), sketch.area.pixel, moments.mean_x, moments.mean_y
        stroke, tick = Stroke(colours.muted, 1.6), colours.px(4)
        if isinstance(r := moments.r, float):
            x1, y1, accent = x0 + moments.sd_x, y0 + r * moments.sd_y, Stroke(colours.accent, 3)
            sketch.polyline([x0, x1, x1], [y0, y0, y1], accent)
            sketch.labels.put(x1, (y0 + y1) / 2, stated("r", show_share(r)), colours.accent, (1, 0))
        for z in (1, -1, 2, -2, 3, -3):
            x, y, text = x0 + z * moments.sd_x, y0 + z * moments.sd_y, f"{show(float(z))} SD"
            if sketch.view.contains(x, y0):
                sketch.line(x, y0 - tick * high, x, y0 + tick * high, stroke)
                sketch.labels.put(x, y0, text, colours.muted, (0, 1))
            if sketch.view.contains(x0, y) and moments.sd_y:
                sketch.line(x0 - tick * wide, y, x0 + tick * wide, y, stroke)
                sketch.labels.put(x0, y, text, colours.muted, (-1, 0))

    def _paint_picked(self, sketch: Sketch, picked: Picked) -> None:
        colour, x, line = theme().own, picked.mean_x, self._fits.current(_SD_LINE)
        if not isinstance(line, Undefined) and isinstance(kept := line.at(x), float):
            sketch.line(x, kept, x, picked.mean_y, Stroke(colour, 2.4))
            sketch.markers(x, kept, self._mean_marker._replace(hollow=True))
            sketch.labels.put(x, kept, "if they kept their lead", colour, (-1.6, -1))
        sketch.markers(x, picked.mean_y, self._mean_marker)

    def paint_over(self, sketch: Sketch) -> None:
        if self._picks:
            self.probe.paint(sketch)
            if isinstance(picked := self.picked, Picked):
                self._paint_picked(sketch, picked)
        if isinstance(moments := self.moments, Moments) and self.session.get(STANDARD):
            self._paint_standard_units(sketch, moments)

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        return self.probe.gesture_at(pointer) if self._picks else None
