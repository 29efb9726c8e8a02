"""A topic's small plot."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from core.undefined import OUT_OF_RANGE, Undefined
from core.view import View
from gui.guard import guarded
from gui.plotting.frame import Backdrop, Frame, layout_of
from gui.plotting.gesture import Gesture, GestureWidget, Pointer
from gui.plotting.sketch import Sketch
from gui.session import Session
from gui.theme import theme, tint


@dataclass(frozen=True)
class Chart:
    frame: Frame
    draw: Callable[[Sketch], None]
    grab: Callable[[Pointer], Gesture | None] = lambda _: None
    point_at: Callable[[Pointer], int | None] = lambda _: None
    """The id of the canvas's point that is drawn under the pointer."""


def paint_chart(painter: QPainter, chart: Chart | Undefined, width: float, height: float) -> None:
    if isinstance(chart, Chart) and chart.frame.view.drawable:
        layout = layout_of(chart.frame, width, height)
        layout.paint(painter)
        with layout.sketch(painter) as sketch:
            sketch.on_paper = True
            chart.draw(sketch)
        return
    box, margin = QRectF(0, 0, width, height), theme().px(16)
    painter.fillRect(box, tint(theme().paper))
    painter.setFont(theme().font())
    painter.setPen(tint(theme().muted))
    reason = (chart if isinstance(chart, Undefined) else OUT_OF_RANGE).reason
    painter.drawText(
        box.adjusted(margin, 0, -margin, 0), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, reason
    )


def _steadied(old: tuple[float, float], new: tuple[float, float]) -> tuple[float, float]:
    """Keep a range while what it must show is still inside; otherwise grow it with room to spare."""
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
        self._backdrop = Backdrop()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def _steady(self, view: View) -> View:
        """Axes that rescaled with every move of a drag would hide the very change that it causes."""
        if not self.session.dragging or self.viewport is None:
            return view
        old = self.viewport.view
        if self.gesture:
            return old
        across = _steadied((old.left, old.right), (view.left, view.right))
        return View(*across, *_steadied((old.bottom, old.top), (view.bottom, view.top)))

    def paintEvent(self, event: QPaintEvent) -> None:
        chart = self.describe()
        with QPainter(self) as painter:
            if isinstance(chart, Undefined) or not (view := self._steady(chart.frame.view)).drawable:
                self._chart = self.viewport = None
                paint_chart(painter, chart, self.width(), self.height())
                return
            layout = layout_of(replace(chart.frame, view=view), self.width(), self.height())
            self._chart, self.viewport = chart, layout.viewport
            self._backdrop.paint(painter, layout)
            with layout.sketch(painter) as sketch:
                chart.draw(sketch)

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        return self._chart.grab(pointer) if self._chart else None

    def hovered(self, pointer: Pointer, gesture: Gesture | None) -> None:
        if self._chart:
            self.session.set_hover(self._chart.point_at(pointer))

    def leaveEvent(self, event: QEvent) -> None:
        self.session.set_hover(None)
