"""This step works the line out by hand, with each point's deviations and their product."""

from typing import ClassVar

import numpy as np

from core.base.language import tr, trc
from core.base.undefined import Undefined
from core.document.notation import notation_of
from core.document.options import Option
from core.exports.report import data_note
from core.fitting.fit import Fit
from core.fitting.model import LINE
from core.topics.least_squares.working import Working, formulas
from core.topics.least_squares.working_results import FORMULA_GROUPS, POINTS_TITLE, lines_on_show, worked
from gui.base.theme import theme
from gui.canvas.curves import draw_fit, thinning_remark
from gui.drawing.budget import shapes_within_budget
from gui.drawing.frame import LegendEntry
from gui.drawing.markers import Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.session.commands import copy_text
from gui.session.session import Session
from gui.steps.parts import named
from gui.steps.step import Step
from gui.topics.least_squares.formulas import FormulaSheet
from gui.widgets.controls import Check
from gui.widgets.layout import Scroller, button, column, growing
from gui.widgets.wrapping import WrappingRow

SHOW_MEANS = Option("least-squares.means", True)
SHOW_RECTANGLES = Option("least-squares.rectangles", False)
_PLUS = 6


class WorkingStep(Step):
    title = trc("a calculation shown step by step", "Working")
    # Translators: “Rectangles” is a checkbox in this step.
    try_this = tr("Switch on Rectangles and drag a point across ȳ.")
    overlays: ClassVar = {key: title for key, (title, *_) in FORMULA_GROUPS.items()}

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.sheet = self.subject = named("formulas", FormulaSheet())
        self.points = self.table_view("table", 0.25, 1, 1, 1.1, 1.1, 1.2, 1.2)
        self.points.title = POINTS_TITLE
        means = Check(
            trc("averages", "Means"),
            self.binding(SHOW_MEANS),
            tr("The line always passes through the point of means (x̄, ȳ)."),
        )
        rectangles = Check(
            tr("Rectangles"),
            self.binding(SHOW_RECTANGLES),
            tr("Each point's product as a signed area. Together they make Sxy."),
        )
        self.copy = button(tr("Copy as LaTeX"), self._copy)
        tools = WrappingRow(self.synced(means), self.synced(rectangles), None, self.copy)
        table = growing(Scroller(column(self.points, None, spacing=0)))
        table.setAccessibleName(POINTS_TITLE)
        self.lay_out(tools=tools, note=self.sentence_view("note"), table=table)

    @property
    def working(self) -> Working | Undefined:
        return self.results.of(worked).found

    @property
    def _is_the_model(self) -> bool:
        return self.analysis.scene.model == LINE

    def _copy(self) -> None:
        working, points = self.working, self.analysis.points_in_fit
        text = (
            working
            if isinstance(working, Undefined)
            else working.as_latex(notation_of(self.analysis.scene), points.x, points.y, data_note(self.analysis))
        )
        copy_text(self.session, text, tr("Copied the working."))

    def working_in_latex(self) -> list[str]:
        if not (isinstance(self.working, Working) and self.plots_on_show):
            return []
        notation = notation_of(self.analysis.scene)
        lines = dict(zip(formulas(notation), self.working.in_latex(notation), strict=True))
        return [lines[key] for key in lines_on_show(self.analysis.scene)]

    def show_numbers(self) -> None:
        scene, steady = self.analysis.scene, self.session.dragging
        keys = lines_on_show(scene)
        self.sheet.show_working(self.working, keys, notation_of(scene), steady)

    def legend(self) -> list[LegendEntry]:
        if isinstance(self.working, Undefined):
            return []
        keys: list[LegendEntry] = [] if self._is_the_model else [(tr("The worked line"), Stroke(theme().accent, 1.8))]
        if self.session.get(SHOW_RECTANGLES):
            keys += [
                (tr("Positive product"), Fill(theme().accent, 0.35)),
                (tr("Negative product"), Fill(theme().error, 0.35)),
            ]
        return keys

    def paint_under(self, sketch: Sketch) -> None:
        working, sample, area = self.working, self.analysis.sample, sketch.area
        self._drawn = self.analysis.rows.n
        if isinstance(working, Undefined):
            return
        if self.session.get(SHOW_RECTANGLES):
            centre = area.to_pixels(working.mean_x, working.mean_y)
            areas = (area.px(sample.x) - centre[0]) * (centre[1] - area.py(sample.y))
            drawn = shapes_within_budget(np.minimum(np.abs(areas), area.width * area.height))
            self._drawn, few = len(drawn), len(drawn) <= 30
            for colour, chosen in ((theme().accent, drawn[areas[drawn] > 0]), (theme().error, drawn[areas[drawn] < 0])):
                fill = Fill(colour, 0.13 if few else 0.04)
                sketch.boxes(
                    working.mean_x, working.mean_y, sample.x[chosen], sample.y[chosen], fill, edge=0.6 if few else 0.0
                )
        if self.session.get(SHOW_MEANS):
            sketch.vertical(working.mean_x, Stroke(theme().muted, 1.0, dashed=True))
            sketch.horizontal(working.mean_y, Stroke(theme().muted, 1.0, dashed=True))

    def paint_curves(self, sketch: Sketch) -> None:
        if not self._is_the_model and isinstance(line := self.analysis.line, Fit):
            draw_fit(sketch, line, Stroke(theme().accent, 1.8))

    def paint_over(self, sketch: Sketch) -> None:
        working = self.working
        if isinstance(working, Working) and self.session.get(SHOW_MEANS):
            sketch.markers(working.mean_x, working.mean_y, Marker(theme().ink, _PLUS, 14))
            sketch.labels.put(working.mean_x, working.mean_y, "(x̄, ȳ)", theme().ink, (-1.5, -1.5))
        thinning_remark(sketch, self.analysis, self._drawn)
