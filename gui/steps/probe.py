"""An upright line on the canvas that is dragged along x by a handle at its foot."""

import math

import numpy as np
from PySide6.QtWidgets import QWidget

from core.base.numbers import show, show_coordinate
from core.document.column import Column
from core.document.options import ColumnOption
from core.document.places import place_of, with_place
from core.document.scales import FUNCTIONS
from core.document.scene import Scene
from core.document.view import round_step, round_to_step
from core.editing.shown import on_scale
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
    def __init__(self, session: Session, option: ColumnOption, name: str, share: float) -> None:
        """Until it is moved, it stands at a round x that far across the view."""
        self._session, self._option, self._name, self._share = session, option, name, share

    @property
    def _column(self) -> Column:
        return self._session.analysis.scene.data.column("x")

    @property
    def value(self) -> float:
        """In the column's own units."""
        place, view = place_of(self._session.analysis.scene, self._option), self._session.view
        if place is not None and math.isfinite(self._column.scale.forward(place)):
            return place
        start = view.left + self._share * view.width
        near = (self._own(x, view.width / 25) for x in (start, view.right, view.left))
        return next(filter(math.isfinite, near), 1.0)

    @property
    def x(self) -> float:
        """On the scale of the fit."""
        return float(self._column.scale.forward(self.value))

    def _own(self, x: float, step: float) -> float:
        """As round as that step along the scale allows."""
        scene = self._session.analysis.scene
        scale = scene.data.signed_scale("x")
        if not scale:
            return round_to_step(x, round_step(step))
        value = float(scale.inverse_from(x, place_of(scene, self._option) or 0.0))
        own_step = step / abs(float(FUNCTIONS[scale.kind].derivative(np.array(value or 1.0))))
        if not 0 < own_step < math.inf or math.isnan(value):
            return value
        near = round_to_step(value, round_step(own_step))
        return near if math.isfinite(scale.forward(near)) else value

    def _moved(self, scene: Scene, x: float) -> Scene:
        value = self._own(x, self._session.view.width / 4000) if self._column.scale else x
        return with_place(scene, self._option, value)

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
        scale = self._column.scale
        scaled = f", so {scale.written_around(self._name)} = {show(self.x)}" if scale and not self._column.epoch else ""
        text = f"{self._name} = {show_coordinate(self.value, self._column.axis)}{scaled}{remark}"
        is_left = sketch.area.px(x) < sketch.area.left + sketch.area.width / 2
        sketch.labels.put(x, y, text, colour, (2.5 if is_left else -2.5, 0))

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

        def take(text: str) -> None:
            on_scale(self._column, value := typed_in(step, text, self._column.axis))
            session.look(lambda scene: with_place(scene, self._option, value))

        tie = Tie(lambda: show_coordinate(self.value, self._column.axis), take)
        self.typed = step.synced(Field(self._name, tie, session.notice.emit))
        return row(Label(f"{self._name} ="), (self.typed, 1), None)
