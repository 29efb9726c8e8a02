"""The board of Beat the line."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEasingCurve, QVariantAnimation

from core.base.language import tr
from core.challenges.beat_the_line import LineRound, line_in, own_rss, with_ends
from core.challenges.game import SIDE
from core.document.scene import Scene
from core.topics.least_squares.own_curve import LABEL
from gui.base.theme import theme
from gui.canvas.curves import draw_squares
from gui.challenges.board import Board, draw_scene_points, frame_of, place_in_words, sized_label, width_of_names
from gui.drawing.frame import LegendEntry
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, HandleDrag, Pointer, grab_radius
from gui.plots.plot import Chart
from gui.widgets.controls import Binding, Slider
from gui.widgets.layout import column
from gui.widgets.speech import announce

_HEIGHTS = [step / 20 for step in range(20 * SIDE + 1)]
_GLIDE_MS = 700
_ENDS = tr("Left end"), tr("Right end")


def _with_end(index: int, scene: Scene, height: float) -> Scene:
    return with_ends(scene, *line_in(scene).with_handle(index, height).y)


class LineBoard(Board[LineRound]):
    keys_hint = tr("Keys: Tab picks an end. Arrows move it a little, and Page Up and Page Down a lot.")

    def __init__(self, puzzle: LineRound) -> None:
        super().__init__(puzzle)
        self.ends = [self._slider(index, name) for index, name in enumerate(_ENDS)]
        self.first_control = self.ends[0].track
        self.total = sized_label(size=1.3, role="heading")
        self.controls = column(self.total, *self.ends, spacing=theme().px(8))
        self.total.setHidden(not puzzle.level.shows_total)
        self.glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_GLIDE_MS)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.glide.valueChanged.connect(lambda _: self.plot.redraw())

    def _slider(self, index: int, name: str) -> Slider:
        binding = Binding(
            lambda: float(line_in(self.answer).y[index]),
            lambda height: self.session.edit(LABEL, lambda scene: _with_end(index, scene, height), run=name),
        )
        tip = tr("The height of your line at this ring, where x is {x}.", x=line_in(self.answer).x[index])
        return Slider(name, binding, _HEIGHTS, tip, "{:.2f}".format, width_of_names(_ENDS))

    def refresh(self) -> None:
        for slider in self.ends:
            slider.sync()
        if self.round.level.shows_total:
            before = self.total.text()
            self.total.setText(tr("Total area: {area}", area=f"{own_rss(self.answer):.2f}"))
            if before not in ("", self.total.text()) and not self.session.dragging:
                announce(self.total, self.total.text())

    def overview(self) -> list[str]:
        lines = super().overview()
        if self.revealed:
            left, right = map(place_in_words, ends := line_in(self.answer).x, self.round.best.curve(ends))
            lines.insert(0, tr("The best line runs from {left} to {right}.", left=left, right=right))
        return lines

    def details(self) -> list[str]:
        points, own = self.answer.points.all, line_in(self.answer)

        def with_miss(x: float, y: float, miss: float) -> str:
            place, size = place_in_words(x, y), f"{abs(miss):.1f}"
            if not round(miss, 1):
                return tr("{place}: on your line", place=place)
            if miss > 0:
                return tr("{place}: {distance} above your line", place=place, distance=size)
            return tr("{place}: {distance} below your line", place=place, distance=size)

        return [with_miss(*each) for each in sorted(zip(points.x, points.y, points.y - own.at(points.x), strict=True))]

    def reveal(self) -> None:
        super().reveal()
        self.glide.start()

    def chart(self) -> Chart:
        own_stroke, best_stroke = Stroke(theme().own, 2.6), Stroke(theme().ink, 2.6)
        own, level, points = line_in(self.answer), self.round.level, self.answer.points.all
        legend: list[LegendEntry] = [(tr("Your line"), own_stroke)]
        if self.revealed:
            legend.append((tr("The best line"), best_stroke))

        def draw(sketch: Sketch) -> None:
            if self.revealed:
                # The best line glides out of the player's, and takes the squares along.
                best = own.towards(self.round.best, self.glide.currentValue())
                draw_squares(sketch, points.x, points.y, best.at, theme().grey)
                sketch.curve(best.at, best_stroke)
            elif level.shows_squares:
                draw_squares(sketch, points.x, points.y, own.at, theme().own)
            if not self.revealed and (level.shows_squares or level.shows_misses):
                sketch.sticks(points.x, points.y, own.at(points.x), theme().own)
            sketch.curve(own.at, own_stroke)
            draw_scene_points(sketch, self.session.analysis)
            for x, y in () if self.revealed else zip(own.x, own.y, strict=True):
                sketch.handle(x, y, theme().own)

        return Chart(frame_of(self.answer, legend=tuple(legend)), draw, self._grab)

    def _grab(self, pointer: Pointer) -> Gesture | None:
        """A ring moves its end of the line, and the rest of the line moves both."""
        if self.revealed:
            return None
        own, drag = line_in(self.session.scene), partial(HandleDrag, self.session, pointer, hint="", label=LABEL)
        index = int(np.argmin(list(map(pointer.distance, own.x, own.y))))
        if pointer.distance(own.x[index], own.y[index]) <= 2 * grab_radius():
            return drag((own.x[index], own.y[index]), lambda scene, _, y: _with_end(index, scene, y))
        x = pointer.spot[0]
        height = float(own.at(np.array([x]))[0])
        if pointer.distance(x, height) <= grab_radius():
            room = -own.y.min(), SIDE - own.y.max()
            return drag((x, height), lambda scene, _, y: with_ends(scene, *(own.y + np.clip(y - height, *room))))
        return None
