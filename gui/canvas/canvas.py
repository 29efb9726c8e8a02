"""The canvas widget. It paints the session and starts gestures; it never moves a point itself."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)

from core import edits
from core.numbers import show_coordinate
from gui.canvas.axis_editor import RenameAxis
from gui.canvas.gestures import AddOrPan, GrabPoint, Grid, SelectBox, spot_for_point
from gui.canvas.keyboard import Keyboard
from gui.canvas.marks import paint_marks
from gui.canvas.picture import Picture
from gui.canvas.points_layer import PointsLayer, PointStyle, nearest_point
from gui.canvas.selection import context_menu
from gui.guard import guarded
from gui.plotting.frame import Backdrop, Layout, layout_of
from gui.plotting.gesture import Gesture, GestureWidget, Pointer, grab_radius
from gui.session import Session
from gui.theme import theme, tint
from gui.topic import Topic

DEFAULT_HINT = "Click to add a point. Drag a point to move it."
_FOCUS_CLICK_SECONDS = 0.3
_SETTLE_MS = 150


@guarded
class Canvas(GestureWidget):
    pointed = Signal(str, str)
    """A hint on what a press would do, and the coordinates under the pointer or the keyboard cursor."""
    cursor_moved = Signal(str)

    def __init__(self, session: Session, topic: Callable[[], Topic]) -> None:
        super().__init__(session)
        self._topic = topic
        self._backdrop, self._points = Backdrop(), PointsLayer()
        self._layout: Layout | None = None
        self.keyboard = Keyboard(session)
        self._focus_click_until = 0.0
        self._focus_by_keys = False
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self.update)
        session.entered.connect(lambda: self._point_out("", None))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Canvas")

    def plot_layout(self, picture: Picture | None = None) -> Layout:
        return layout_of((picture or Picture(self.session, self._topic())).frame, self.width(), self.height())

    @property
    def _grid(self) -> Grid:
        layout = self._layout or self.plot_layout()
        return layout.x_ticks.step, layout.y_ticks.step

    def paintEvent(self, event: QPaintEvent) -> None:
        session, topic = self.session, self._topic()
        picture = Picture(session, topic)
        layout = self.plot_layout(picture)
        if self.viewport and self.viewport != layout.viewport:
            self._settle.start()
        self._layout, self.viewport = layout, layout.viewport
        with QPainter(self) as painter:
            self._backdrop.paint(painter, layout)
            with layout.sketch(painter) as sketch:
                picture.paint_under(sketch)
                self._points.paint(sketch, picture.style, session.hold, navigating=self._settle.isActive())
                picture.paint_over(sketch)
                paint_marks(sketch, session, picture, topic)
                self.keyboard.paint(sketch)
                if self.gesture:
                    self.gesture.paint(sketch)
                if not len(picture.analysis.scene.points):
                    painter.setFont(theme().font(1.3))
                    painter.setPen(tint(theme().muted))
                    painter.drawText(
                        layout.viewport.rect, Qt.AlignmentFlag.AlignCenter, "Click anywhere to add a point"
                    )
            if self.hasFocus() and self._focus_by_keys:
                painter.setPen(QPen(tint(theme().accent), 2))
                painter.drawRect(QRectF(self.rect()).adjusted(1, 1, -1, -1))

    def _style(self) -> PointStyle:
        return PointStyle(self.session.analysis, self._topic().stage().shifts)

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        session, style = self.session, self._style()
        if not pointer.viewport.contains(pointer.px, pointer.py):
            layout, at = self.plot_layout(), QPointF(pointer.px, pointer.py)
            if session.pointing_edits and (layout.x_title.contains(at) or layout.y_title.contains(at)):
                return RenameAxis(self, session, "x" if layout.x_title.contains(at) else "y", layout)
            return None
        if not pointer.shift and (gesture := self._topic().gesture_at(pointer)):
            return gesture
        point = nearest_point(style, pointer.viewport, pointer.px, pointer.py, grab_radius())
        if point and not style.shifts:
            return GrabPoint(session, pointer, point, self._grid)
        if pointer.shift:
            return SelectBox(session, pointer, style)
        only_focuses = time.monotonic() < self._focus_click_until
        gesture = AddOrPan(session, pointer, self._grid, may_add=not style.shifts and not only_focuses)
        if style.shifts:
            gesture.hint = "This is an adjusted view. Slide back to edit the points."
        return gesture

    def hovered(self, pointer: Pointer, gesture: Gesture | None) -> None:
        self.session.set_hover(gesture.point_id if isinstance(gesture, GrabPoint) else None)
        spot = None
        # A held point has its own label, and the pointer's coordinates would only contradict it.
        if pointer.viewport.contains(pointer.px, pointer.py) and not self.session.hold:
            spot = spot_for_point(self.session, pointer.viewport, self._grid, pointer.px, pointer.py)
        self._point_out(gesture.hint if gesture else "", spot)

    def _coordinates(self, spot: tuple[float, float]) -> str:
        scene = self.session.scene
        return f"x {show_coordinate(spot[0], scene.x_axis)}    y {show_coordinate(spot[1], scene.y_axis)}"

    def _point_out(self, hint: str, spot: tuple[float, float] | None) -> None:
        self.pointed.emit(hint or DEFAULT_HINT, self._coordinates(spot) if spot else "")

    def take_as_focus_click(self, on_screen: QPoint) -> None:
        if self.rect().contains(self.mapFromGlobal(on_screen)):
            self._focus_click_until = float("inf")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.keyboard.cursor, self._focus_by_keys = None, False
        super().mousePressEvent(event)
        self._focus_click_until = 0.0

    def wheelEvent(self, event: QWheelEvent) -> None:
        pointer = self.pointer(event)
        if pointer and not self.gesture and self.session.pointing_edits:
            about = pointer.viewport.to_data(*pointer.viewport.clamped(pointer.px, pointer.py))
            self.session.set_view(self.session.view.zoomed(1.0015 ** event.angleDelta().y(), *about))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editable = self.viewport and not self.gesture and not self._style().shifts
        if self.viewport and editable and self.keyboard.press(event, self.viewport, self._grid):
            cursor = None if len(self.session.selection) else self.keyboard.cursor
            self._point_out("Arrows move the cursor; Enter adds a point. [ and ] select one." if cursor else "", cursor)
            if cursor:
                self.cursor_moved.emit(self._coordinates(cursor))
            self.update()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.gesture or self.viewport is None:
            return
        session, at = self.session, event.pos()
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            point = nearest_point(self._style(), self.viewport, at.x(), at.y(), grab_radius())
            if point and point.ids[0] not in session.selection:
                session.select(point.ids)
        elif len(session.selection):
            first = session.scene.points.take(session.selected_rows[:1])
            at = QPoint(*map(round, self.viewport.clamped(*self.viewport.to_pixels(first.x[0], first.y[0]))))
        menu = context_menu(session, self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self.mapToGlobal(at))

    def rename_axis(self, side: edits.Side) -> None:
        RenameAxis(self, self.session, side, self.plot_layout()).click()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._focus_by_keys = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        super().focusInEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowDeactivate:
            self.abandon_gesture()
            self._focus_click_until = float("inf")
        elif event.type() == QEvent.Type.WindowActivate:
            self._focus_click_until = min(self._focus_click_until, time.monotonic() + _FOCUS_CLICK_SECONDS)
        elif event.type() == QEvent.Type.Leave:
            self.session.set_hover(None)
            self._point_out("", None)
        return super().event(event)
