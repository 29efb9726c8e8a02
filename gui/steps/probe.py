"""An upright line on the canvas that is dragged along x by a handle at its foot."""

from PySide6.QtWidgets import QWidget

from core.base.language import tr
from core.base.numbers import show, show_coordinate
from core.document.column import Column
from core.document.options import ColumnOption
from core.document.places import ProbePlace, with_place
from core.document.scene import Scene
from core.editing.shown import on_scale
from gui.base.theme import theme
from gui.drawing.area import PlotArea
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, HandleDrag, Pointer
from gui.session.session import Session
from gui.steps.step import Step
from gui.widgets.controls import Binding, Field
from gui.widgets.layout import row
from gui.widgets.text import Label
from gui.widgets.typing import typed_in


class Probe:
    def __init__(self, session: Session, option: ColumnOption, name: str, share: float) -> None:
        """Until the probe is moved, it stands at a round x about `share` of the way across the view."""
        self._session, self._option, self._name, self._place = session, option, name, ProbePlace(option, share)

    @property
    def _column(self) -> Column:
        return self._session.analysis.scene.data.column("x")

    @property
    def value(self) -> float:
        """The probe's place in the column's own units."""
        return self._place.value(self._session.analysis.scene, self._session.view)

    @property
    def x(self) -> float:
        """The probe's place on the scale of the fit."""
        return self._place.x(self._session.analysis.scene, self._session.view)

    def _moved(self, scene: Scene, x: float) -> Scene:
        if self._column.scale:
            x = self._place.rounded(self._session.analysis.scene, x, self._session.view.width / 4000)
        return with_place(scene, self._option, x)

    def _handle(self, area: PlotArea) -> tuple[float, float]:
        """Returns the handle's place, which is at the edge of the plot while the line is out of view."""
        inset, px = theme().px(14), float(area.px(self.x))
        return area.to_data(
            px if area.left <= px <= area.right else min(max(px, area.left + inset), area.right - inset),
            area.bottom - inset,
        )

    def _label(self, extrapolating: bool) -> str:
        scale, place = self._column.scale, f"{self._name} = {show_coordinate(self.value, self._column.axis)}"
        if not scale or self._column.epoch:
            # Translators: {place} is an equation, such as x₀ = 8.
            return tr("{place}, extrapolating", place=place) if extrapolating else place
        scaled = f"{scale.written_around(self._name)} = {show(self.x)}"
        if extrapolating:
            return tr("{place}, so {scaled}, extrapolating", place=place, scaled=scaled)
        # Translators: Both are equations, such as x₀ = 8 and ln x₀ = 2.079.
        return tr("{place}, so {scaled}", place=place, scaled=scaled)

    def paint(self, sketch: Sketch, extrapolating: bool = False) -> None:
        colour = theme().error if extrapolating else theme().accent
        sketch.vertical(self.x, Stroke(colour, 1.2, dashed=True))
        x, y = self._handle(sketch.area)
        sketch.handle(x, y, colour)
        is_left = sketch.area.px(x) < sketch.area.left + sketch.area.width / 2
        sketch.labels.put(x, y, self._label(extrapolating), colour, (2.5 if is_left else -2.5, 0))

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        at = self._handle(pointer.area)
        if not pointer.on_handle(*at):
            return None
        hint = tr("Drag “{name}” along x.", name=self._name)
        return HandleDrag(self._session, pointer, at, lambda scene, x, _: self._moved(scene, x), hint)

    def field(self, step: Step) -> QWidget:
        """Returns a box for typing the probe's position, which also serves those who use no mouse."""
        session = self._session

        def take(text: str) -> None:
            on_scale(self._column, value := typed_in(step, text, self._column.axis))
            session.look(lambda scene: with_place(scene, self._option, value))

        binding = Binding(lambda: show_coordinate(self.value, self._column.axis), take)
        self.typed = step.synced(Field(self._name, binding, session.notice.emit))
        return row(Label(f"{self._name} ="), (self.typed, 1), None)
