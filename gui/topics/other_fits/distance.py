"""Squared, absolute and perpendicular distance: each has its own best line."""

from core.base.numbers import digits_for
from core.base.undefined import Undefined
from core.document.options import Option
from core.fitting.fit import Fit
from core.fitting.model import LINE
from core.topics.other_fits.chosen import ESTIMATORS
from core.topics.other_fits.losses import LINES_ONLY, Losses, feet_on, losses_of
from gui.base.theme import theme
from gui.canvas.curves import draw_squares, thinning_remark
from gui.drawing.sketch import Sketch, Stroke
from gui.session.deferred import LATE, Deferred
from gui.session.session import Session
from gui.steps.other_fits import OtherFits, colour_of, equation_rows, name_cell
from gui.steps.step import Stage, Step
from gui.widgets.controls import Check, Tabs, Tie
from gui.widgets.layout import row
from gui.widgets.stat_table import Cell, Row, StatTable, heading, number
from gui.widgets.text import Label

DISTANCE = Option("other-fits.distance", "squared", choices=Losses._fields)
EQUAL_SCALES = Option("other-fits.equal_scales", False)
_ABSOLUTE, _PERPENDICULAR = ESTIMATORS["absolute"], ESTIMATORS["perpendicular"]
_HEADINGS = (
    heading("Σ e²", "The vertical distances, squared and added up."),
    heading("Σ |e|", "The vertical distances, added up."),
    heading("Σ d²", "The perpendicular distances, squared and added up."),
)
_WORDS = {
    "squared": "Twice as far costs four times as much, so an outlier pulls hard.",
    "absolute": "Only a point's side of the line counts: move it further up or down, and the line stays.",
    "perpendicular": "It mixes distances along x and y, so other units would give another line.",
}


class DistanceStep(Step):
    title = "Which distance?"
    try_this = "drag a point far up or down, and see which line follows."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._fits, self._losses = OtherFits.of(session), Deferred[list[Losses]](session, self)
        names = {key: key.capitalize() for key in Losses._fields}
        self.distances = self.synced(Tabs(Tie(lambda: session.get(DISTANCE), self._choose), names))
        tip = "A unit is as long across as it is up, so that a right angle looks like one."
        self.equal = self.synced(Check("Equal scales", self.tie(EQUAL_SCALES), tip))
        self.scores = StatTable("Each fit under each loss", (1.5, 1, 1, 1))
        self.equations, self.words = StatTable("Equations", (1.5, 3), names=2), Label(role="muted", wrap=True)
        choice = row(Label("Draw", "muted"), (self.distances, 1))
        choice.setAccessibleName("The distance to draw")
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
        """The best curve under each distance."""
        is_line = self.analysis.scene.model == LINE
        found = self._fits.current(_ABSOLUTE), self._fits.current(_PERPENDICULAR) if is_line else LINES_ONLY
        shapes = (each if isinstance(each, Undefined) else each.fit for each in found)
        return dict(zip(Losses._fields, (self.analysis.fit, *shapes), strict=True))

    @property
    def losses(self) -> list[Losses]:
        analysis, shapes = self.analysis, tuple(self.shapes.values())

        def score(shape: Fit | Undefined) -> Losses:
            if isinstance(shape, Undefined):
                return Losses(shape, shape, shape)
            return losses_of(shape, analysis.complete_sample.x, analysis.complete_sample.y)

        slow = analysis.large and not analysis.unavailable
        found = self._losses.current(shapes, lambda _: list(map(score, shapes)), slow)
        return [score(found)] * 3 if isinstance(found, Undefined) else found

    def show_numbers(self) -> None:
        analysis, losses, distance = self.analysis, self.losses, self.session.get(DISTANCE)
        least = Cell("Least squares", "The card's fit: the least sum of squared residuals.", bold=True)
        names = least, name_cell(_ABSOLUTE), name_cell(_PERPENDICULAR)
        table, tie = [[name] for name in names], ""
        for owner, column in enumerate(zip(*losses, strict=True)):
            # Enough digits to tell the winner from the runner-up.
            best, *others = sorted(each for each in column if isinstance(each, float)) or [0.0]
            digits = min(digits_for(best, 10 * (others[0] - best)), 7) if others else 4
            for cells, name, value in zip(table, names, column, strict=True):
                cell = number(value, "The least in each column is bold.", digits)
                contested = isinstance(column[owner], float)  # the best of the rest is not the least there is
                wins = contested and isinstance(value, float) and value <= best * (1 + 1e-12)
                cells.append(cell._replace(bold=True, colour=name.colour) if wins else cell._replace(muted=True))
            if sum(cells[-1].bold for cells in table) > 1 and best:
                tie = f"The bold ones tie under {_HEADINGS[owner].text}: move a point to part them."
        self.scores.set_rows([["", *_HEADINGS], *table])
        rows: list[Row] = self._fits.equation_rows(_ABSOLUTE)
        if analysis.scene.model == LINE:
            rows += self._fits.equation_rows(_PERPENDICULAR)
        else:
            rows += equation_rows(names[2], Undefined("For lines only."))
        self.equations.set_rows(rows)
        words = _WORDS[distance]
        shapes = self.shapes[distance], self.shapes["absolute"]
        if why := next((each for each in shapes if isinstance(each, Undefined) and each is not LATE), None):
            words = why.reason
        elif analysis.scene.model.degree == 0:
            words = "At degree 0, least squares is the mean of y, and the absolute fit is its median."
        self.words.setText(f"{words} {tie}".strip())

    def stage(self) -> Stage:
        return Stage(self.analysis, aspect=1.0 if self.session.get(EQUAL_SCALES) else None)

    def paint_under(self, sketch: Sketch) -> None:
        distance, sample = self.session.get(DISTANCE), self.analysis.sample
        self._drawn = len(sample)
        if isinstance(shape := self.shapes[distance], Undefined):
            return
        x, y, few = sample.x, sample.y, len(sample) < 60
        if distance == "absolute":
            sketch.sticks(x, y, shape.curve(x), colour_of(_ABSOLUTE))
        elif distance == "perpendicular":
            stroke = Stroke(colour_of(_PERPENDICULAR), 1.6 if few else 1.0, opacity=1.0 if few else 0.5)
            sketch.segments(x, y, *feet_on(shape, x, y), stroke)
        else:
            self._drawn = draw_squares(sketch, x, y, shape.curve, theme().muted)

    def paint_over(self, sketch: Sketch) -> None:
        if isinstance(self.shapes[self.session.get(DISTANCE)], Fit):
            thinning_remark(sketch, self.analysis, self._drawn)
