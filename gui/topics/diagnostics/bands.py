"""This step draws the confidence and prediction bands, and reads them at an x₀ that can be dragged."""

from core.base.language import tr, trc
from core.base.numbers import show_level
from core.document.options import LEVEL
from core.document.original import on_original_axes
from core.topics.diagnostics.bands import LEVEL_TIP, PROBE, at_probe
from gui.base.theme import theme
from gui.canvas.bands import CONFIDENCE, PREDICTION, Bands
from gui.drawing.frame import LegendEntry
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, Pointer
from gui.session.session import Session
from gui.steps.layer import Layer
from gui.steps.probe import Probe
from gui.topics.diagnostics.step import DiagnosticStep
from gui.widgets.controls import Check, Slider
from gui.widgets.wrapping import WrappingRow

_CHECKS = {
    CONFIDENCE: (tr("Confidence band"), tr("Where the true curve may lie. It narrows as n grows.")),
    PREDICTION: (tr("Prediction band"), tr("Where one new point may fall. It includes the noise, so it stays wide.")),
}
_LEVELS = [0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.999]


class BandsStep(DiagnosticStep):
    title = tr("Bands")
    try_this = tr("Drag x₀ out past the last point.")
    follows_view = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.probe = Probe(session, PROBE.option, "x₀", PROBE.share)
        checks = [self.synced(Check(name, self.binding(band.option), tip)) for band, (name, tip) in _CHECKS.items()]
        self.level = self.synced(
            Slider(trc("confidence level", "Level"), self.binding(LEVEL), _LEVELS, LEVEL_TIP, show_level, 40)
        )
        self.numbers, self.words = self.table_view("numbers"), self.sentence_view("words")
        self.lay_out(
            bands=WrappingRow(*checks, None),
            level=self.level,
            place=self.probe.field(self),
            numbers=self.numbers,
            words=self.words,
        )

    def refresh(self) -> None:
        # An interval of dates needs more room than one of numbers.
        self.numbers.widths = (1, 2) if self.analysis.scene.data.column("y").axis.epoch else (1, 1.2)
        super().refresh()

    @property
    def _bands(self) -> Layer:
        """The original axes draw their own bands."""
        return Layer() if on_original_axes(self.analysis.scene) else Bands(self.analysis)

    def legend(self) -> list[LegendEntry]:
        return self._bands.legend()

    def paint_under(self, sketch: Sketch) -> None:
        self._bands.paint_under(sketch)

    def paint_over(self, sketch: Sketch) -> None:
        found, x, scale = self.results.of(at_probe), self.probe.x, self.analysis.scene.data.scale("y")
        self.probe.paint(sketch, found.extrapolating)
        for band, (low, high), width in (
            (PREDICTION, (found.new_low.value, found.new_high.value), 2.0),
            (CONFIDENCE, (found.low.value, found.high.value), 5.0),
        ):
            if self.session.get(band.option) and isinstance(low, float) and isinstance(high, float):
                low, high = scale.forward([low, high]).tolist()
                sketch.line(x, low, x, high, Stroke(theme().accent, width))
        super().paint_over(sketch)

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        return self.probe.gesture_at(pointer)
