"""An upright line on the canvas that is dragged along x by a handle at its foot."""

import math
from functools import partial

from PySide6.QtWidgets import QWidget

from core.base.numbers import show_coordinate
from core.document.places import Place, place_of, with_place
from core.document.scene import Scene
from core.document.view import round_step, round_to_step
from gui.base.theme import theme
from gui.drawing.area import PlotArea
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, HandleDrag, Pointer
from gui.session.session import Session
from gui.steps.step import Step
from gui.widgets.controls import Field, Tie
from gui.widgets.layout import row
from gui.widgets.text import Label
from gui.widgets.typing import typed_in


class Probe:
    def __init__(self, session: Session, option: Place, name: str, share: float) -> None:
        """Until it is moved, it stands at a round x that far across the view."""
        self._session, self._option, self._name, self._share = session, option, name, share

    @property
    def x(self) -> float:
        scene, view = self._session.scene, self._session.view
        place = place_of(scene, self._option)
        if place is not None and math.isfinite(x := float(scene.data.scale("x").forward(place))):
            return x
        return round_to_step(view.left + self._share * view.width, round_step(view.width / 25))

    def _moved(self, scene: Scene, x: float) -> Scene:
        return with_place(scene, self._option, float(scene.data.scale("x").inverse(x)))

    def _handle(self, area: PlotArea) -> tuple[float, float]:
        """It waits at the edge while the line is out of view."""
        inset, px = theme().px(14), float(area.px(self.x))
        return area.to_data(
            px if area.left <= px <= area.right else min(max(px, area.left + inset), area.right - inset),
            area.bottom - inset,
        )

    def paint(self, sketch: Sketch, remark: str = "") -> None:
        colour = theme().error if remark else theme().accent
        sketch.vertical(self.x, Stroke(colour, 1.2, dashed=True))
        x, y = self._handle(sketch.area)
        sketch.handle(x, y, colour)
        text = f"{self._name} = {show_coordinate(self.x, self._session.scene.x_axis)}{remark}"
        sketch.labels.put(x, y, text, colour, (2.5 if x < sketch.view.centre[0] else -2.5, 0))

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        at = self._handle(pointer.area)
        if not pointer.on_handle(*at):
            return None
        return HandleDrag(
            self._session, pointer, at, lambda scene, x, _: self._moved(scene, x), f"Drag {self._name} along x."
        )

    def field(self, step: Step) -> QWidget:
        """For typing the position, which is also the way without a mouse."""
        session = self._session

        tie = Tie(
            lambda: show_coordinate(self.x, session.scene.x_axis),
            lambda text: session.look(partial(self._moved, x=typed_in(step, text, session.scene.x_axis))),
        )
        self.typed = step.synced(Field(self._name, tie, session.notice.emit))
        return row(Label(f"{self._name} ="), (self.typed, 1), None)
