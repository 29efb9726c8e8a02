"""The board of Make the paradox."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from core.analysis.analysis import Analysis
from core.base.language import labelled, tr, trc
from core.base.numbers import show
from core.challenges.game import FULL_MARKS
from core.challenges.make_the_paradox import GamePiece, ParadoxRound
from core.document.scene import Scene
from core.fitting.fit import Fit
from gui.base.theme import theme
from gui.canvas.curves import draw_fit
from gui.challenges.board import Board, draw_scene_points, frame_of, place_in_words, sized_label, width_of_names
from gui.drawing.frame import LegendEntry
from gui.drawing.markers import Marker, group_marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, HandleDrag, Pointer, grab_radius
from gui.plots.plot import Chart
from gui.widgets.controls import Binding, Choice, Slider
from gui.widgets.layout import button, column, row
from gui.widgets.speech import announce

_LABEL = trc("name of an edit", "Move")
_ACROSS, _UP = trc("direction of a shift", "Across"), trc("direction of a shift", "Up")


def _centre(scene: Scene, piece: GamePiece) -> tuple[float, float]:
    points = scene.points.take(piece.rows)
    return float(points.x.mean()), float(points.y.mean())


class _PieceDrag(HandleDrag):
    on_press: Callable[[], None]

    def press(self) -> None:
        self.on_press()


class ParadoxBoard(Board[ParadoxRound]):
    keys_hint = tr("Keys: Tab goes from the list to the two sliders, and arrows change each.")

    def __init__(self, puzzle: ParadoxRound) -> None:
        super().__init__(puzzle)
        self._piece, self._title = puzzle.pieces[0], ""
        names = {piece: piece.name for piece in puzzle.pieces}
        self.choice = Choice(tr("What to move"), Binding(lambda: self._piece, self._choose), names)
        self.sliders = [
            self._slider(0, _ACROSS, lambda: list(self._piece.across)),
            self._slider(1, _UP, lambda: list(self._piece.up)),
        ]
        self.moves, self.goals = sized_label(size=1.3, role="heading"), (sized_label(), sized_label())
        self._spoken: dict[QWidget, str] = {}
        self.first_control = self.choice
        self.put_back = button(tr("Put all back"), lambda: self.session.edit(_LABEL, self._put_back))
        self.controls = column(
            row((self.moves, 1), self.put_back), *self.goals, self.choice, *self.sliders, spacing=theme().px(6)
        )

    def _put_back(self, scene: Scene) -> Scene:
        for piece in self.round.pieces:
            scene = self.round.shifted(scene, piece, 0, 0)
        return scene

    def _choose(self, piece: GamePiece) -> None:
        self._piece = piece
        self.refresh()
        self.plot.redraw()

    def _slider(self, axis: int, name: str, stops: Callable[[], list[int]]) -> Slider:
        def write(far: int) -> None:
            shift = list(self.round.shift_of(self.answer, self._piece))
            shift[axis] = far
            self.session.edit(_LABEL, lambda scene: self.round.shifted(scene, self._piece, *shift), (self._piece, axis))

        binding = Binding(lambda: self.round.shift_of(self.answer, self._piece)[axis], write)
        return Slider(
            name, binding, stops, tr("How far it is from where it began."), name_width=width_of_names((_ACROSS, _UP))
        )

    def refresh(self) -> None:
        self.choice.sync()
        for slider in self.sliders:
            slider.sync()
        falls, all_rise = self.round.goals(self.answer)
        self.moves.setText(tr("Moves: {moves}", moves=self.round.moves_in(self.answer)))
        texts = (
            tr("✓ The thick line falls.") if falls else tr("✗ The thick line does not fall yet."),
            tr("✓ Every group's line rises.") if all_rise else tr("✗ A group's line no longer rises."),
        )
        for label, text, met in zip(self.goals, texts, (falls, all_rise), strict=True):
            if text != label.text():
                label.setText(text)
                label.set_role("answer" if met else "alert")
        news = self._place_of(self._piece, self.answer), self._slope(), self.moves.text()
        spoken = dict(zip((self, self.plot, self.moves, *self.goals), (*news, *texts), strict=True))
        for widget, text in spoken.items():
            if self._spoken.get(widget, text) != text and not self.session.dragging:
                announce(widget, text)
        self._spoken = spoken

    def _place_of(self, piece: GamePiece, scene: Scene) -> str:
        return labelled(piece.name, place_in_words(*_centre(scene, piece)))

    def _slope(self) -> str:
        fit = self.session.analysis.fit
        slope = float(np.diff(fit.curve(np.array([0.0, 1.0])))[0]) if isinstance(fit, Fit) else fit
        return tr("The thick line's slope is {slope}.", slope=show(slope, 2))

    def overview(self) -> list[str]:
        grid = tr("The grid runs from 0 to {side} each way.", side=self.round.level.side)
        return [grid, self._slope(), *(self._place_of(piece, self.answer) for piece in self.round.pieces)]

    def details(self) -> list[str]:
        """The overview has already placed all that can be moved."""
        return []

    def reveal(self) -> None:
        super().reveal()
        if self.round.judge(self.answer).score < FULL_MARKS:
            title = tr("One way with the fewest moves")
            places = [self._place_of(piece, self.round.solution) for piece in self.round.pieces]
            self.add_comparison(title, partial(self._chart_of, Analysis(self.round.solution), title), places)
            self._title = tr("Your moves")

    def chart(self) -> Chart:
        return self._chart_of(self.session.analysis, self._title)

    def _chart_of(self, analysis: Analysis, title: str) -> Chart:
        scene, pooled = analysis.scene, Stroke(theme().ink, 4.0)
        legend: list[LegendEntry] = [(tr("All the points"), pooled), *((g.name, group_marker(g)) for g in scene.groups)]

        def draw(sketch: Sketch) -> None:
            self._draw_moves(sketch, scene)
            if isinstance(analysis.fit, Fit):
                draw_fit(sketch, analysis.fit, pooled)
            for group, fit in zip(scene.groups, analysis.group_fits, strict=True):
                if isinstance(fit, Fit):
                    stroke = Stroke(theme().group_colour(group), 2.0)
                    draw_fit(sketch, fit, stroke, fit.reach[0] - 0.5, fit.reach[1] + 0.5)
            if not self.revealed:
                size = 40 if self.round.level.whole_groups else 28
                sketch.markers(*_centre(scene, self._piece), Marker(theme().accent, size=size, opacity=0.25))
            draw_scene_points(sketch, analysis)
            if self.round.level.whole_groups and not self.revealed:
                for group, piece in zip(scene.groups, self.round.pieces, strict=True):
                    sketch.handle(*_centre(scene, piece), theme().group_colour(group), group.shape)

        return Chart(frame_of(scene, title, () if title else tuple(legend), whole=True), draw, self._grab)

    def _draw_moves(self, sketch: Sketch, scene: Scene) -> None:
        """Marks where each moved piece began, so that it can be put back."""
        for piece in self.round.pieces:
            if (start := _centre(self.round.scene, piece)) != (now := _centre(scene, piece)):
                sketch.segments(*start, *now, Stroke(theme().grey, 1.4, dashed=True))
                sketch.markers(*start, Marker(theme().grey, size=11, hollow=True))

    def _grab(self, pointer: Pointer) -> Gesture | None:
        """A group can be taken by its ring or by any of its points."""
        scene = self.session.scene

        def distance(piece: GamePiece) -> float:
            points = scene.points.take(piece.rows)
            return min(pointer.distance(*_centre(scene, piece)), *map(pointer.distance, points.x, points.y))

        piece = min(self.round.pieces, key=distance)
        if self.revealed or distance(piece) > 1.5 * grab_radius():
            return None
        from_x, from_y = _centre(self.round.scene, piece)

        def move(scene: Scene, x: float, y: float) -> Scene:
            return self.round.shifted(scene, piece, x - from_x, y - from_y)

        drag = _PieceDrag(self.session, pointer, _centre(scene, piece), move, "", _LABEL)
        drag.on_press = partial(self._choose, piece)
        return drag
