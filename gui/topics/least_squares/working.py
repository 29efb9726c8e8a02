"""The working: the line by hand, with each point's deviations and product."""

from functools import cache
from typing import ClassVar

import numpy as np

from core.base.undefined import Undefined
from core.document.notation import notation_of
from core.document.options import Option
from core.exports.report import data_note
from core.fitting.fit import Fit
from core.fitting.model import LINE
from core.topics.least_squares.working import POINT_COLUMNS, Working, formulas
from gui.base.theme import theme
from gui.canvas.curves import draw_fit, thinning_remark
from gui.drawing.budget import affordable
from gui.drawing.frame import Key
from gui.drawing.markers import Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.session.commands import copy_text
from gui.session.session import Session
from gui.steps.step import Step
from gui.topics.least_squares.formulas import FormulaSheet
from gui.widgets.controls import Check
from gui.widgets.layout import Scroller, button, column, growing, row
from gui.widgets.stat_table import Cell, Row, StatTable, heading
from gui.widgets.text import Label

SHOW_MEANS = Option("least-squares.means", True)
SHOW_RECTANGLES = Option("least-squares.rectangles", False)
_LINES = {
    "working/means": ("Formulas: the means", "mean_x", "mean_y"),
    "working/sums": ("Formulas: Sxx and Sxy", "sxx", "sxy"),
    "working/slope": ("Formula: the slope", "slope"),
    "working/slope-from-sums": ("Formula: the slope from plain sums", "slope_from_sums"),
    "working/slope-from-moments": ("Formula: the slope as Cov / Var", "slope_from_moments"),
    "working/intercept": ("Formula: the intercept", "intercept"),
    "working/rss": ("Formula: RSS", "rss"),
    "working/variances": ("Formulas: both estimates of σ²", "unbiased", "mle"),
}
_PLUS = 6
_MOST_LIVE_ROWS = 200
_TIPS = (
    "",
    "",
    "How far x is from its mean.",
    "How far y is from its mean.",
    "These add up to Sxx.",
    "(x − x̄)(y − ȳ). These add up to Sxy.",
)


class WorkingStep(Step):
    title = "Working"
    try_this = "switch on Rectangles and drag a point across ȳ."
    overlays: ClassVar = {key: title for key, (title, *_) in _LINES.items()}

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._has_rows = False
        self.sheet = FormulaSheet()
        self.subject = self.sheet
        self.points = StatTable("Each point's deviations", (0.25, 1, 1, 1.1, 1.1, 1.2, 1.2))
        means = Check("Means", self.tie(SHOW_MEANS), "The line always passes through the point of means (x̄, ȳ).")
        rectangles = Check(
            "Rectangles", self.tie(SHOW_RECTANGLES), "Each point's product as a signed area. Together they make Sxy."
        )
        self.copy = button("Copy as LaTeX", self._copy)
        self._note = Label(role="muted", wrap=True)
        tools = row(self.synced(means), self.synced(rectangles), None, self.copy)
        table = growing(Scroller(column(self.points, None, spacing=0)))
        table.setAccessibleName(self.points.accessibleName())
        self.lay_out(tools=tools, note=self._note, table=table)

    @property
    def working(self) -> Working | Undefined:
        line = self.analysis.line
        return self.analysis.cached("working", lambda: Working(line) if isinstance(line, Fit) else line)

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
        copy_text(self.session, text, "the working")

    def working_in_latex(self) -> list[str]:
        if not (isinstance(self.working, Working) and self.plots_on_show):
            return []
        notation = notation_of(self.analysis.scene)
        lines = dict(zip(formulas(notation), self.working.in_latex(notation), strict=True))
        return [lines[key] for key in self._lines_on_show]

    @property
    def _lines_on_show(self) -> list[str]:
        return [line for key, (_, *lines) in _LINES.items() if self.shows(key) for line in lines]

    def show_numbers(self) -> None:
        working, sample = self.working, self.analysis.sample
        self.sheet.show_working(
            working, self._lines_on_show, notation_of(self.analysis.scene), steady=self.session.dragging
        )
        notes = ["The working is for the straight line with an intercept."] * (not self._is_the_model)
        notes += ["The table lists some of the points; its sums use all."] * sample.thinned
        self._note.setText(" ".join(notes))

        # In a long table every row would change on every frame. They wait, dimmed, for the end of the drag.
        waits = self.session.hold is not None and len(sample) > _MOST_LIVE_ROWS and self._has_rows
        if isinstance(working, Working) and not waits:
            self._point_row = cache(lambda at: working.point_row(float(sample.x[at]), float(sample.y[at])))
        self._has_rows = isinstance(working, Working)

        def row_at(index: int) -> Row:
            if index == 0 or isinstance(working, Undefined):
                return ["", *map(heading, POINT_COLUMNS, _TIPS)]
            if index == 1:
                return [Cell(text, "The column's sum.", bold=True) for text in ("Σ", *working.sums_row)]
            return ["", *(Cell(text, muted=waits) for text in self._point_row(index - 2))]

        self.points.set_source(0 if isinstance(working, Undefined) else len(sample) + 2, row_at)

    def legend(self) -> list[Key]:
        if isinstance(self.working, Undefined):
            return []
        keys: list[Key] = [] if self._is_the_model else [("The worked line", Stroke(theme().accent, 1.8))]
        if self.session.get(SHOW_RECTANGLES):
            keys += [("Positive product", Fill(theme().accent, 0.35)), ("Negative product", Fill(theme().error, 0.35))]
        return keys

    def paint_under(self, sketch: Sketch) -> None:
        working, sample, area = self.working, self.analysis.sample, sketch.area
        self._drawn = self.analysis.rows.n
        if isinstance(working, Undefined):
            return
        if self.session.get(SHOW_RECTANGLES):
            centre = area.to_pixels(working.mean_x, working.mean_y)
            areas = (area.px(sample.x) - centre[0]) * (centre[1] - area.py(sample.y))
            drawn = affordable(np.minimum(np.abs(areas), area.width * area.height))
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
