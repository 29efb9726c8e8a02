"""Confidence and prediction bands, read out at a draggable x₀."""

from core.analysis.prediction import MEDIAN_NOTE, Prediction, estimates_median, prediction_of
from core.base.numbers import show_level
from core.base.undefined import Undefined
from core.document.options import LEVEL, X0
from core.document.original import on_original_axes
from core.topics.inference.slope import error_bar_notes
from gui.base.theme import theme
from gui.canvas.bands import CONFIDENCE, PREDICTION, Bands
from gui.drawing.frame import Key
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, Pointer
from gui.session.session import Session
from gui.steps.layer import Layer
from gui.steps.probe import Probe
from gui.topics.diagnostics.step import DiagnosticStep
from gui.widgets.controls import Check, Slider
from gui.widgets.layout import row
from gui.widgets.stat_table import Cell, Row, StatTable, number
from gui.widgets.text import Label

_TIPS = {
    CONFIDENCE: "Where the true curve may lie. It narrows as n grows.",
    PREDICTION: "Where one new point may fall. It includes the noise, so it stays wide.",
}
_LEVELS = [0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.999]


class BandsStep(DiagnosticStep):
    title = "Bands"
    try_this = "drag x₀ out past the last point."
    follows_view = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.probe = Probe(session, X0, "x₀", 0.7)
        checks = [self.synced(Check(f"{band.name} band", self.tie(band.option), tip)) for band, tip in _TIPS.items()]
        self.level = self.synced(
            Slider(
                "Level", self.tie(LEVEL), _LEVELS, "How often such an interval holds what it aims at.", show_level, 40
            )
        )
        self.numbers, self.words = StatTable("The prediction at x₀", (1, 2)), Label(wrap=True)
        self.lay_out(
            bands=row(*checks, None),
            level=self.level,
            place=self.probe.field(self),
            numbers=self.numbers,
            words=self.words,
        )

    @property
    def _found(self) -> Prediction:
        x = self.probe.value
        return self.analysis.cached(("prediction", x), lambda: prediction_of(self.analysis, x))

    def show_numbers(self) -> None:
        found, scene = self._found, self.analysis.scene
        axis, is_median = scene.data.column("y").axis, estimates_median(scene)
        tip = MEDIAN_NOTE if is_median else "The height of the fitted curve at x₀."
        height = number(found.y, tip, bold=True)._replace(text=found.shown(found.y, axis))
        rows: list[Row] = [[Cell("ŷ at x₀", tip), height]]
        names = f"For the {'median' if is_median else 'mean'} of y", "For one new y"
        reasons = []
        for name, tip, ends in zip(names, _TIPS.values(), (found.confidence_band, found.prediction_band), strict=True):
            reasons += [end.reason for end in ends if isinstance(end, Undefined)]
            cell = number(next((end for end in ends if isinstance(end, Undefined)), 0.0), tip)
            rows.append([Cell(name, tip), cell._replace(text=found.shown_ends(ends, axis))])
        self.numbers.set_rows(rows)
        warning = "Extrapolating: there are no data here, and the intervals assume that the curve still holds."
        remark = warning if found.extrapolating else next(iter(reasons), "")
        self.words.setText(" ".join([remark, *error_bar_notes(scene)]).strip())
        self.words.set_role("alert" if found.extrapolating else "muted")

    @property
    def _bands(self) -> Layer:
        """The original axes have theirs already."""
        return Layer() if on_original_axes(self.analysis.scene) else Bands(self.analysis)

    def legend(self) -> list[Key]:
        return self._bands.legend()

    def paint_under(self, sketch: Sketch) -> None:
        self._bands.paint_under(sketch)

    def paint_over(self, sketch: Sketch) -> None:
        found, x, scale = self._found, self.probe.x, self.analysis.scene.data.scale("y")
        self.probe.paint(sketch, ", extrapolating" if found.extrapolating else "")
        for band, (low, high), width in (
            (PREDICTION, found.prediction_band, 2.0),
            (CONFIDENCE, found.confidence_band, 5.0),
        ):
            if self.session.get(band.option) and isinstance(low, float) and isinstance(high, float):
                low, high = scale.forward([low, high]).tolist()
                sketch.line(x, low, x, high, Stroke(theme().accent, width))
        super().paint_over(sketch)

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        return self.probe.gesture_at(pointer)
