"""Squared, absolute and perpendicular distance: each has its own best line."""

from core.base.language import tr, trc
from core.base.undefined import Undefined
from core.document.options import Option
from core.fitting.fit import Fit
from core.topics.other_fits.distance import ABSOLUTE, DISTANCE, PERPENDICULAR, best_curves
from core.topics.other_fits.losses import feet_on
from gui.base.theme import theme
from gui.canvas.curves import draw_squares, thinning_remark
from gui.drawing.sketch import Sketch, Stroke
from gui.session.session import Session
from gui.steps.other_fits import colour_of
from gui.steps.step import CanvasSetup, Step
from gui.widgets.controls import Binding, Check, Tabs
from gui.widgets.text import Label
from gui.widgets.wrapping import WrappingRow

EQUAL_SCALES = Option("other-fits.equal_scales", False)


class DistanceStep(Step):
    title = tr("Which distance?")
    try_this = tr("Drag a point far up or down, and see which line follows.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        names = {
            "squared": trc("distance", "Squared"),
            "absolute": trc("distance", "Absolute"),
            "perpendicular": trc("distance", "Perpendicular"),
        }
        self.distances = self.synced(Tabs(Binding(lambda: session.get(DISTANCE), self._choose), names))
        tip = tr("A unit is as long across as it is up, so that a right angle looks like one.")
        self.equal = self.synced(Check(tr("Equal scales"), self.binding(EQUAL_SCALES), tip))
        self.scores, self.words = self.table_view("scores", 1.9, 1, 1, 1), self.sentence_view("words")
        self.equations = self.table_view("equations", 1.9, 3, names=2)
        choice = WrappingRow(Label(trc("which distances to paint", "Draw"), "muted"), (self.distances, 1))
        choice.setAccessibleName(tr("The distance to draw"))
        self.lay_out(
            choice=choice,
            scores=self.scores,
            equations=self.equations,
            equal=self.equal,
            words=self.words,
        )

    def _choose(self, distance: str) -> None:
        self.session.look(lambda scene: EQUAL_SCALES.set(DISTANCE.set(scene, distance), distance == "perpendicular"))

    @property
    def shapes(self) -> dict[str, Fit | Undefined]:
        return self.results.of(best_curves)

    def stage(self) -> CanvasSetup:
        return CanvasSetup(self.analysis, aspect=1.0 if self.session.get(EQUAL_SCALES) else None)

    def paint_under(self, sketch: Sketch) -> None:
        distance, sample = self.session.get(DISTANCE), self.analysis.sample
        self._drawn = len(sample)
        if isinstance(shape := self.shapes[distance], Undefined):
            return
        x, y, few = sample.x, sample.y, len(sample) < 60
        if distance == "absolute":
            sketch.sticks(x, y, shape.curve(x), colour_of(ABSOLUTE))
        elif distance == "perpendicular":
            stroke = Stroke(colour_of(PERPENDICULAR), 1.6 if few else 1.0, opacity=1.0 if few else 0.5)
            sketch.segments(x, y, *feet_on(shape, x, y), stroke)
        else:
            self._drawn = draw_squares(sketch, x, y, shape.curve, theme().muted)

    def paint_over(self, sketch: Sketch) -> None:
        if isinstance(self.shapes[self.session.get(DISTANCE)], Fit):
            thinning_remark(sketch, self.analysis, self._drawn)
