"""A plot of a step's own."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QEvent, Qt

from core.base.undefined import Undefined
from core.document.view import View
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.drawing.frame import Frame
from gui.drawing.plot_view import Drawing
from gui.drawing.sketch import Sketch
from gui.plots.gesture import Gesture, GestureWidget, Pointer
from gui.session.session import Session


@dataclass(frozen=True)
class Chart:
    """A description of a plot: its frame, how to draw it and how it responds to the mouse."""

    frame: Frame
    draw: Callable[[Sketch], None]
    grab: Callable[[Pointer], Gesture | None] = lambda _: None
    point_at: Callable[[Pointer], int | None] = lambda _: None
    """A function that returns the id of the data point that is drawn under the pointer, if any."""


def _steadied(old: tuple[float, float], new: tuple[float, float]) -> tuple[float, float]:
    """Returns the old range while the new one fits inside it, and otherwise grows it with room to spare."""
    span = new[1] - new[0]
    low = old[0] if new[0] + 0.05 * span >= old[0] else new[0] - 0.25 * span
    high = old[1] if new[1] - 0.05 * span <= old[1] else new[1] + 0.25 * span
    return low, high


@guarded
class Plot(GestureWidget):
    def __init__(self, session: Session, name: str, describe: Callable[[], Chart | Undefined]) -> None:
        super().__init__(session)
        self.describe = describe
        self._chart: Chart | None = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def _steady(self, view: View) -> View:
        """Returns the view to show. It holds still in a drag, since rescaling would hide the drag's effect."""
        if not self.session.dragging or self.area is None:
            return view
        old = self.area.view
        if self.gesture:
            return old
        across = _steadied((old.left, old.right), (view.left, view.right))
        return View(*across, *_steadied((old.bottom, old.top), (view.bottom, view.top)))

    def drawing(self) -> Drawing | Undefined:
        chart, self._chart = self.describe(), None
        if isinstance(chart, Undefined):
            return chart
        self._chart = chart
        small = self.height() < theme().px(300) or self.width() < theme().px(300)
        return replace(chart.frame, view=self._steady(chart.frame.view), small=small), chart.draw

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        return self._chart.grab(pointer) if self._chart else None

    def hovered(self, pointer: Pointer, gesture: Gesture | None) -> None:
        if self._chart:
            self.session.set_hover(self._chart.point_at(pointer))

    def leaveEvent(self, event: QEvent) -> None:
        self.session.set_hover(None)
