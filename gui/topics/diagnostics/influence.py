"""This step shows each point's leverage or Cook's distance by the size of its marker."""

from typing import ClassVar

import numpy as np

from core.base.language import tr
from core.base.undefined import Undefined
from core.fitting.fit import Fit
from core.topics.diagnostics.influence import MEASURES, SIZE_BY, fit_without_point, lists_names, measure_of
from gui.base.theme import theme
from gui.canvas.points_layer import PointStyle
from gui.drawing.frame import LegendEntry
from gui.drawing.markers import Marker
from gui.drawing.sketch import Sketch
from gui.session.session import Session
from gui.topics.diagnostics.step import DiagnosticStep
from gui.widgets.controls import Choice
from gui.widgets.text import Label
from gui.widgets.wrapping import WrappingRow


class InfluenceStep(DiagnosticStep):
    title = tr("Influence")
    try_this = tr("Lift an end point, then one in the middle.")
    overlays: ClassVar = {"influence/ghost": tr("The fit without the point pointed at")}

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.size_by = self.synced(Choice(tr("Marker size shows"), self.binding(SIZE_BY), MEASURES))
        self.largest = self.table_view("numbers", 0, 1, 1, 1, 1.1, 1, names=0)
        self.progress, self.words = self.readout_view("progress"), self.sentence_view("words")
        self.lay_out(
            size=WrappingRow(Label(tr("Marker size shows")), (self.size_by, 1)),
            numbers=self.largest,
            progress=self.progress,
            words=self.words,
        )

    def refresh(self) -> None:
        scene = self.analysis.scene
        widths = [2.8 if axis.epoch else 1.4 if axis.clock else 1 for axis in (scene.x_axis, scene.y_axis)]
        self.largest.names = int(lists_names(scene))
        self.largest.widths = (0, *([2.2] if lists_names(scene) else widths), 1, 1.1, 1)
        super().refresh()

    def ghost(self) -> Fit | Undefined | None:
        if not self.shows("influence/ghost"):
            return None
        hover = self.session.hover
        return super().ghost() if self.session.hold or hover is None else fit_without_point(self.analysis, hover)

    def shows_measure(self, measure: str) -> bool:
        return self.largest.count > 0 or (measure == self.session.get(SIZE_BY) and self.shows(self.drawing_key))

    def legend(self) -> list[LegendEntry]:
        name = tr("Size: {measure}", measure=MEASURES[self.session.get(SIZE_BY)])
        return [(name, Marker(theme().grey, size=13, opacity=0.6))]

    def paint_under(self, sketch: Sketch) -> None:
        influence, sample, style = self.influence, self.points, PointStyle(self.analysis)
        if isinstance(influence, Undefined):
            return
        # The added area is in proportion to the measure, on one scale for all data, up to a limit.
        measure = np.nan_to_num(measure_of(influence, self.analysis.scene)).clip(0, 2)
        sizes = np.rint(np.sqrt(style.size**2 + 1600 * measure)).astype(np.intp)
        grown = sizes > style.size
        sketch.markers_by_kind(
            sample.x[grown],
            sample.y[grown],
            (sizes * 256 + sample.group)[grown],
            lambda kind: style.marker(kind % 256)._replace(size=kind // 256, opacity=0.4),
        )

    def paint_over(self, sketch: Sketch) -> None:
        super().paint_over(sketch)
        self.remark_on_thinning(sketch)
