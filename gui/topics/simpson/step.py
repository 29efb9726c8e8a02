"""What every step of the topic shares: group lines, draggable means, the table and the slope plot."""

from functools import cached_property
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from core.base.arrays import Ints
from core.base.language import tr
from core.editing.groups import group_members
from core.fitting.adjusting import Summary
from core.fitting.fit import Fit
from core.fitting.simpson import Spread
from core.library.example_list import EXAMPLES, SIMPSON
from core.topics.fit.subject import Subject
from core.topics.simpson.adjusting import TAKEN_AWAY, summary_of
from core.topics.simpson.group_table import slope_in
from core.topics.simpson.results import aligned_slope
from gui.base.theme import theme
from gui.canvas.curves import draw_fit
from gui.canvas.gestures import MovePoints
from gui.canvas.selection import select_group
from gui.drawing.kept import KeptDrawing
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, Pointer
from gui.plots.plot import Plot
from gui.session.session import Session
from gui.steps.example import example_button
from gui.steps.parts import named
from gui.steps.step import CanvasSetup, Step
from gui.topics.simpson.plots import GroupTable, slopes_chart

_MOST_LABELS = 6
_MOST_HANDLES = 20

_GroupLine = tuple[Fit, Stroke, tuple[float, float] | None]


class MoveGroup(MovePoints):
    hint = tr("Drag the group's mean to move the whole group.")

    def __init__(self, session: Session, start: Pointer, index: int, spread: Spread) -> None:
        super().__init__(session, start, (spread.mean_x, spread.mean_y), None)
        self._index = index

    def rows(self) -> Ints:
        return group_members(self._session.scene, self._index)

    def label(self, count: int) -> str:
        return tr("Move group")

    def click(self) -> None:
        select_group(self._session, self._index)


def name_line(sketch: Sketch, line: Fit, text: str, colour: str) -> None:
    sketch.labels.name_curve(line.curve, text, colour, at_start=True)


def _draw_lines(sketch: Sketch, lines: list[_GroupLine]) -> None:
    for fit, stroke, shift in lines:
        draw_fit(sketch.shifted(*shift) if shift else sketch, fit, stroke, *fit.reach)


class SimpsonStep(Step):
    bends = True
    overlays: ClassVar = {
        "group-lines": tr("Each group's line"),
        "group-means": tr("Group means"),
        "slopes": tr("Slopes on the lines"),
    }

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table, self._still_lines = named("groups", GroupTable(self.table_view("groups"))), KeptDrawing()
        self.below = [self.table, named("slopes", Plot(session, tr("Slopes"), lambda: slopes_chart(self.analysis)))]

    @cached_property
    def example(self) -> QWidget:
        """The button that fills an empty step. It is made only for a step that lays it out."""
        first = next(example for example in EXAMPLES if example.section == SIMPSON)
        return example_button(self, tr("Open an example with groups"), first)

    def refresh(self) -> None:
        self.table.make_room_for(self.analysis.scene)
        super().refresh()

    @property
    def is_empty(self) -> bool:
        return not (self.analysis.scene.grouped or self.analysis.groups_hidden)

    def stage(self) -> CanvasSetup:
        return CanvasSetup(self.analysis, fit_name=tr("Pooled") if self.analysis.scene.grouped else "")

    def _spreads(self) -> list[tuple[int, Spread]]:
        stage = self.stage()
        simpson = None if stage.shading else stage.analysis.simpson
        return [(index, spread) for index, spread in enumerate(simpson.groups) if spread] if simpson else []

    def paint_curves(self, sketch: Sketch) -> None:
        stage, hold = self.stage(), self.session.hold
        # With an intercept, a group that is shifted takes its curve along, and need not be fitted again.
        shifts = stage.shifts if self.analysis.scene.model.intercept and isinstance(stage.shifts, tuple) else None
        analysis = self.analysis if shifts else stage.analysis
        if stage.shading or not (analysis.scene.grouped and self.shows("group-lines")):
            return
        many = len(analysis.scene.groups) > _MOST_HANDLES
        still: list[_GroupLine] = []
        live: list[_GroupLine] = []
        for index, (group, fit) in enumerate(zip(analysis.scene.groups, analysis.group_fits, strict=True)):
            if isinstance(fit, Fit):
                stroke = Stroke(theme().group_colour(group), 1.0 if many else 2.4)
                shift = (shifts[0][index], shifts[1][index]) if shifts else None
                (still if many and not (hold and hold.touched[index]) else live).append((fit, stroke, shift))
        if still:
            self._still_lines.paint(sketch, tuple(still), lambda onto: _draw_lines(onto, still))
        _draw_lines(sketch, live)

    def _handles(self) -> list[tuple[int, Spread]]:
        spreads = self._spreads() if self.shows("group-means") else []
        return (
            spreads
            if len(spreads) <= _MOST_HANDLES
            else [each for each in spreads if each[0] == self.session.current_group]
        )

    @property
    def unadjusted_label(self) -> str:
        """The table's unadjusted slope leaves out points with nothing to adjust for, so it may not be this line's."""
        slope, summary = slope_in(Subject(self.analysis)).text(3), self.results.of(summary_of)
        differs = isinstance(summary, Summary) and summary.n < self.analysis.rows.n
        return (
            tr("slope of all the points {slope}", slope=slope)
            if differs
            else tr("unadjusted slope {slope}", slope=slope)
        )

    def paint_over(self, sketch: Sketch) -> None:
        stage, colours = self.stage(), theme()
        analysis, groups = stage.analysis, stage.analysis.scene.groups
        for index, spread in () if stage.shifts else self._handles():
            sketch.handle(spread.mean_x, spread.mean_y, colours.group_colour(groups[index]), groups[index].shape)
        if analysis.scene.model.degree != 1 or not isinstance(pooled := analysis.fit, Fit) or not self.shows("slopes"):
            return
        if stage.shifts:
            slope, is_whole = aligned_slope(self.results).text(3), self.session.get(TAKEN_AWAY) == 1
            text = (
                tr("adjusted slope {slope}", slope=slope)
                if is_whole
                else tr("partly adjusted slope {slope}", slope=slope)
            )
        elif stage.shading:
            text = self.unadjusted_label
        else:
            slope = slope_in(Subject(analysis)).text(3)
            text = (
                tr("pooled slope {slope}", slope=slope) if analysis.scene.grouped else tr("slope {slope}", slope=slope)
            )
        name_line(sketch, pooled, text, colours.ink)
        if stage.shifts or stage.shading or not 1 < len(groups) <= _MOST_LABELS:
            return
        for index, (group, fit) in enumerate(zip(groups, analysis.group_fits, strict=True)):
            if not isinstance(fit, Fit):
                continue
            x = fit.reach[1]
            if isinstance(y := fit.at(x), float) and sketch.view.contains(x, y):
                sketch.labels.put(x, y, slope_in(Subject(analysis, index)).text(3), colours.group_colour(group), (1, 0))

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        if self.stage().shifts:
            return None
        # A group of one is its own mean, and is better dragged as the point that it is.
        near = [(index, s) for index, s in self._handles() if s.n > 1 and pointer.on_handle(s.mean_x, s.mean_y)]
        nearest = min(near, key=lambda each: pointer.distance(each[1].mean_x, each[1].mean_y), default=None)
        return MoveGroup(self.session, pointer, *nearest) if nearest else None
