"""y on x, x on y and the SD line between them, with regression to the mean."""

from functools import partial

from core.base.language import tr, trc
from core.base.numbers import show, show_share, show_with_symbol
from core.base.undefined import Undefined
from core.fitting.model import LINE
from core.library.example_list import RETEST
from core.topics.other_fits.lines import Moments, Picked
from core.topics.other_fits.quantities import other_fit
from core.topics.other_fits.two_regressions import CUT, PICK, SD_LINE, STANDARD, X_ON_Y, is_picking, moments, picked
from gui.base.theme import theme
from gui.drawing.frame import LegendEntry
from gui.drawing.markers import DIAMOND, Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.gesture import Gesture, Pointer
from gui.session.commands import fit_a_line
from gui.session.session import Session
from gui.steps.other_fits import colour_of
from gui.steps.probe import Probe
from gui.steps.step import CanvasSetup, Step
from gui.widgets.controls import Check
from gui.widgets.layout import button, column
from gui.widgets.wrapping import WrappingRow


class TwoRegressionsStep(Step):
    title = tr("Two regressions")
    try_this = tr("Drag the points towards a line, and the scissors close.")
    follows_view = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._aspect: float | None = None
        self.probe = Probe(session, CUT.option, "x", CUT.share)
        tip = tr("Measure x and y from their means, in standard deviations, and draw those equally long.")
        self.standard = self.synced(Check(tr("Standard units"), self.binding(STANDARD), tip))
        tip = tr("Take the points from some x upwards, and compare their two means.")
        self.pick = self.synced(Check(tr("Pick the top scorers"), self.binding(PICK), tip))
        self.lines = self.table_view("lines", 1, 3, names=2)
        self.means = self.table_view("picking", 1.1, 1, 1, 1.3)
        self._picking = column(self.means, self.probe.field(self))
        self.words = self.sentence_view("words")
        self.fit_line = button(tr("Fit a line"), partial(fit_a_line, session))
        self.example = button(tr("Load test and retest"), lambda: session.wants_example.emit(RETEST))
        self._controls_box = self.stacked(
            lines=self.lines, buttons=WrappingRow(self.standard, None, self.pick), picking=self._picking
        )
        self.lay_out(
            column(
                self._controls_box,
                self.stacked(words=self.words, example=WrappingRow(self.fit_line, self.example, None)),
            )
        )

    @property
    def moments(self) -> Moments | Undefined:
        return self.results.of(moments).found

    @property
    def picked(self) -> Picked | Undefined:
        return self.results.of(picked).found

    @property
    def _picks(self) -> bool:
        return is_picking(self.analysis.scene)

    def settle(self) -> None:
        _ = self._picks and self.picked

    def show_numbers(self) -> None:
        is_line = self.analysis.scene.model == LINE
        self._controls_box.setVisible(is_line)
        self.fit_line.setVisible(not is_line)
        self._picking.setVisible(self._picks)
        self.example.setVisible(is_line and not self._picks and not self.session.presenting)

    def stage(self) -> CanvasSetup:
        moments = self.moments
        if not self.session.hold:  # The axes must not slide from under a held point.
            spread = isinstance(moments, Moments) and self.session.get(STANDARD) and moments.sd_y / moments.sd_x
            self._aspect = spread or None
        return CanvasSetup(
            self.analysis,
            fit_name=trc("a regression", "y on x") if self.analysis.scene.model == LINE else "",
            aspect=self._aspect,
        )

    @property
    def _mean_marker(self) -> Marker:
        return Marker(theme().own, DIAMOND, 13)

    def legend(self) -> list[LegendEntry]:
        return [(tr("Mean of those picked"), self._mean_marker)] if self._picks else []

    def paint_under(self, sketch: Sketch) -> None:
        colours, view, moments = theme(), sketch.view, self.moments
        if self._picks and self.probe.x < view.right:
            sketch.boxes(self.probe.x, view.bottom, view.right, view.top, Fill(colours.own, 0.07))
        if isinstance(moments, Undefined):
            return
        stroke = Stroke(colours.grey, 1.2)
        sketch.vertical(moments.mean_x, stroke)
        sketch.horizontal(moments.mean_y, stroke)
        found = other_fit(self.results, X_ON_Y).outcome.found
        if not isinstance(found, Undefined) and self.shows(X_ON_Y.curve_key):
            x = sketch.across(step=4)
            y_on_x = self.analysis.line
            assert not isinstance(y_on_x, Undefined)
            sketch.band(x, y_on_x.curve(x), found.curve(x), Fill(colour_of(X_ON_Y), 0.08))

    def _paint_standard_units(self, sketch: Sketch, moments: Moments) -> None:
        """Draws rulers in standard deviations along the two means, and how far y on x rises over one of them."""
        colours, (wide, high), x0, y0 = theme(), sketch.area.pixel, moments.mean_x, moments.mean_y
        stroke, tick = Stroke(colours.muted, 1.6), colours.px(4)
        if isinstance(r := moments.r, float):
            x1, y1, accent = x0 + moments.sd_x, y0 + r * moments.sd_y, Stroke(colours.accent, 3)
            sketch.polyline([x0, x1, x1], [y0, y0, y1], accent)
            sketch.labels.put(x1, (y0 + y1) / 2, show_with_symbol("r", show_share(r)), colours.accent, (1, 0))
        for z in (1, -1, 2, -2, 3, -3):
            x, y, text = (
                x0 + z * moments.sd_x,
                y0 + z * moments.sd_y,
                trc("standard deviations", "{number} SD", number=show(float(z))),
            )
            if sketch.view.contains(x, y0):
                sketch.line(x, y0 - tick * high, x, y0 + tick * high, stroke)
                sketch.labels.put(x, y0, text, colours.muted, (0, 1))
            if sketch.view.contains(x0, y) and moments.sd_y:
                sketch.line(x0 - tick * wide, y, x0 + tick * wide, y, stroke)
                sketch.labels.put(x0, y, text, colours.muted, (-1, 0))

    def _paint_picked(self, sketch: Sketch, picked: Picked) -> None:
        colour, x, line = theme().own, picked.mean_x, other_fit(self.results, SD_LINE).outcome.found
        if not isinstance(line, Undefined) and isinstance(kept := line.at(x), float):
            sketch.line(x, kept, x, picked.mean_y, Stroke(colour, 2.4))
            sketch.markers(x, kept, self._mean_marker._replace(hollow=True))
            sketch.labels.put(x, kept, tr("if they kept their lead"), colour, (-1.6, -1))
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
