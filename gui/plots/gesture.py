"""A gesture runs from a press to its release. Plots turn Qt's mouse events into calls on one."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent, QSinglePointEvent
from PySide6.QtWidgets import QApplication, QWidget

from core.base.limits import RefusedError
from core.base.undefined import Undefined
from core.document.scene import Scene
from gui.base.guard import guarded
from gui.base.theme import theme
from gui.drawing.area import PlotArea
from gui.drawing.plot_view import Drawing, PlotView
from gui.drawing.sketch import Sketch
from gui.session.session import Session

GRAB_PIXELS = 12


def grab_radius() -> float:
    return GRAB_PIXELS * max(1.0, theme().scale * 0.75)


@dataclass(frozen=True)
class Pointer:
    """The mouse's position in a plot, in pixels, and the modifier keys that are held."""

    px: float
    py: float
    area: PlotArea
    shift: bool = False
    ctrl: bool = False

    @property
    def spot(self) -> tuple[float, float]:
        return self.area.spot_at(self.px, self.py)

    def distance(self, x: float, y: float) -> float:
        px, py = self.area.to_pixels(x, y)
        return math.hypot(px - self.px, py - self.py)

    def grip_on(self, x: float, y: float) -> tuple[float, float]:
        """Returns the offset from the pointer to a spot, in whole pixels so that round values stay in reach."""
        px, py = self.area.to_pixels(x, y)
        return round(px - self.px), round(py - self.py)

    def on_handle(self, x: float, y: float) -> bool:
        return self.distance(x, y) <= 13 * theme().scale


class Gesture:
    """What the mouse does from a press to its release.

    A subclass overrides only the methods that it needs. It must be cheap to make, since every hover makes one to ask
    for its cursor and hint.
    """

    cursor = Qt.CursorShape.OpenHandCursor
    hint = ""
    can_be_a_click = True
    """Whether movement within Qt's drag distance still counts as a click, which allows for an unsteady hand."""

    def press(self) -> None:
        """Is called when the button goes down."""

    def move(self, pointer: Pointer) -> None:
        """Is called with the pointer at each move of a drag."""

    def release(self) -> None:
        """Is called when the button comes up after a drag."""

    def click(self) -> None:
        """Is called when the button comes up with no drag. By default it cancels the gesture."""
        self.cancel()

    def cancel(self) -> None:
        """Takes back what the gesture has done so far, as when the user presses Esc."""

    def paint(self, sketch: Sketch) -> None:
        """Draws the gesture's own feedback on the canvas, such as a selection box."""


class Click(Gesture):
    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(self, action: Callable[[], object]) -> None:
        self._action = action

    def click(self) -> None:
        self._action()

    def release(self) -> None:
        self._action()


class HandleDrag(Gesture):
    """A drag of something other than points. With a label it is an undo step; without, it changes only the look."""

    can_be_a_click = False

    def __init__(
        self,
        session: Session,
        start: Pointer,
        at: tuple[float, float],
        change: Callable[[Scene, float, float], Scene],
        hint: str,
        label: str = "",
    ) -> None:
        self._session, self._change, self._label, self.hint = session, change, label, hint
        self._grip = start.grip_on(*at)
        self._area = start.area  # On the original axes this is a layer's area, and not the plot's own.
        self._scene = session.scene

    def move(self, pointer: Pointer) -> None:
        held = Pointer(pointer.px + self._grip[0], pointer.py + self._grip[1], self._area)
        try:
            self._scene = self._change(self._session.scene, *held.spot)
        except RefusedError:
            return
        self._session.preview(self._scene)

    def release(self) -> None:
        if self._label:
            self._session.edit(self._label, lambda _: self._scene)
        else:
            self._session.look(lambda _: self._scene)

    def cancel(self) -> None:
        self._session.drop_preview()


@guarded
class GestureWidget(QWidget):
    """A widget that shows a plot and turns mouse events into calls on a `Gesture`."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.plot_view = PlotView(self, self.drawing)
        self.gesture: Gesture | None = None
        self._pressed_at: Pointer | None = None
        self._dragged = False
        self.setMouseTracking(True)
        session.changed.connect(self.redraw)
        session.view_changed.connect(self.redraw)
        session.scene_entered.connect(self._forget_gesture)  # a lambda would keep a closed dialog's plot alive

    @property
    def area(self) -> PlotArea | None:
        """The plot's area when it was last painted, or None if there was no plot."""
        return self.plot_view.area

    def drawing(self) -> Drawing | Undefined:
        """Returns what to paint, or the reason why there is no plot. A subclass must override it."""
        raise NotImplementedError

    def redraw(self) -> None:
        self.plot_view.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.plot_view.resize(event.size())

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        """Returns the gesture that a press at the pointer would start, if any. A subclass must override it."""
        raise NotImplementedError

    def hovered(self, pointer: Pointer, gesture: Gesture | None) -> None:
        """Is called with the pointer and its gesture at each mouse move. A subclass may override it."""

    def pointer(self, event: QSinglePointEvent) -> Pointer | None:
        if self.area is None:
            return None
        keys = event.modifiers()
        held = bool(keys & Qt.KeyboardModifier.ShiftModifier), bool(keys & Qt.KeyboardModifier.ControlModifier)
        return Pointer(event.position().x(), event.position().y(), self.area, *held)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pointer = self.pointer(event)
        if pointer and event.button() == Qt.MouseButton.LeftButton:
            self.abandon_gesture()
            self.gesture, self._pressed_at, self._dragged = self.gesture_at(pointer), pointer, False
            self._began_on = self.session.history.revision
            if self.gesture:
                self.gesture.press()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = self.pointer(event)
        if pointer is None:
            return
        self._abandon_if_stale()
        if self.gesture and (start := self._pressed_at):
            needed = QApplication.startDragDistance() if self.gesture.can_be_a_click else 1
            if not self._dragged and math.hypot(pointer.px - start.px, pointer.py - start.py) >= needed:
                self._dragged = True
                self.setCursor(Qt.CursorShape.ClosedHandCursor)
            if self._dragged:
                self.gesture.move(pointer)
                self.redraw()
            self.hovered(pointer, self.gesture)
        elif not event.buttons():
            self._offer(pointer)

    def _abandon_if_stale(self) -> None:
        """Cancels the gesture if something else has edited the document since the press."""
        if self.gesture and self._began_on is not self.session.history.revision:
            self.abandon_gesture()

    def _offer(self, pointer: Pointer) -> None:
        gesture = self.gesture_at(pointer)
        self.setCursor(gesture.cursor if gesture else Qt.CursorShape.ArrowCursor)
        self.hovered(pointer, gesture)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._abandon_if_stale()
        if self.gesture and event.button() == Qt.MouseButton.LeftButton:
            gesture, self.gesture = self.gesture, None
            (gesture.release if self._dragged else gesture.click)()
            if pointer := self.pointer(event):
                self._offer(pointer)
            self.redraw()

    def _forget_gesture(self) -> None:
        self.gesture = None

    def abandon_gesture(self) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture:
            gesture.cancel()
            self.unsetCursor()
            self.redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.gesture and event.key() == Qt.Key.Key_Escape:
            self.abandon_gesture()
        else:
            super().keyPressEvent(event)
