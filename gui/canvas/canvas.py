"""The canvas widget. It paints the session and starts gestures; it never moves a point itself."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QCursor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QGestureEvent, QPinchGesture

from core.base.language import tr
from core.base.numbers import show_point
from core.document.original import ticked_axis
from core.document.view import Side
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.canvas.annotating import Annotator
from gui.canvas.axis_editor import RenameAxis, SetRange
from gui.canvas.gestures import AddOrPan, GrabPoint, MovePoints, SelectBox, SnapGrid, spot_for_point
from gui.canvas.keyboard import Keyboard, page_turn
from gui.canvas.marks import paint_marks
from gui.canvas.picture import Picture
from gui.canvas.points_layer import PointsLayer, PointStyle, nearest_point
from gui.canvas.selection import context_menu
from gui.drawing.area import PlotArea
from gui.drawing.plot_view import Drawing
from gui.drawing.sketch import Sketch
from gui.plots.gesture import Gesture, GestureWidget, Pointer, grab_radius
from gui.session.session import Session
from gui.steps.step import Shifts, Step
from gui.widgets.speech import announce

_FOCUS_CLICK_SECONDS = 0.3
_SETTLE_MS = 150


@guarded
class Canvas(GestureWidget):
    pointed = Signal(str, str)
    """Carries a hint on what a press would do, and the coordinates under the pointer or the keyboard cursor."""
    axis_menu_wanted = Signal(str, QPoint)

    def __init__(self, session: Session, step: Callable[[], Step]) -> None:
        super().__init__(session)
        self._step = step
        self._points = PointsLayer()
        self._last_placing: tuple[PlotArea, Shifts | None] | None = None
        self.keyboard = Keyboard(session, lambda: Picture(session, step()).handles())
        self.annotator = Annotator(self, lambda: step().stage())
        self._focus_click_until = 0.0
        self._focus_by_keys = False
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self.redraw)
        session.scene_entered.connect(lambda: self._point_out("", None))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Canvas"))
        self.grabGesture(Qt.GestureType.PinchGesture)

    @property
    def _grid(self) -> SnapGrid:
        return self.plot_view.plot.x_axis.step, self.plot_view.plot.y_axis.step

    def drawing(self) -> Drawing:
        session, step = self.session, self._step()
        picture = Picture(session, step)

        def draw(sketch: Sketch) -> None:
            if self._last_placing and self._last_placing != (sketch.area, picture.style.shifts):
                self._settle.start()
            self._last_placing = sketch.area, picture.style.shifts
            picture.paint_under(sketch)
            self._points.paint(sketch, picture.style, session.hold, navigating=self._settle.isActive())
            picture.paint_over(sketch, navigating=self._settle.isActive())
            paint_marks(sketch, session, picture, step)
            self.keyboard.paint(sketch)
            if self.gesture:
                self.gesture.paint(sketch)
            self._paint_prompts(sketch.painter, sketch.area.rect)

        return picture.frame, draw

    def _paint_prompts(self, painter: QPainter, area: QRectF) -> None:
        if not len(self.session.scene.points):
            painter.setFont(theme().font(1.3))
            painter.setPen(tint(theme().muted))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(area, flags, tr("Click anywhere to add a point"))
        if self._focus_by_keys and self.hasFocus():
            painter.setClipping(False)
            painter.setPen(QPen(tint(theme().accent), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(QRectF(self.rect()).adjusted(1, 1, -1, -1))

    def axis_at(self, px: float, py: float) -> Side | None:
        area = self.area
        if area is None or (px < area.left) == (py > area.bottom) or py < area.top:
            return None
        return "y" if px < area.left else "x"

    def title_box(self, side: Side) -> QRectF:
        box: QRectF = (self.plot_view.plot.x_axis if side == "x" else self.plot_view.plot.y_axis).title_box
        return box

    def _style(self) -> PointStyle:
        return PointStyle.of(self.session.analysis, self._step().stage().shifts)

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        session, style = self.session, self._style()
        if not pointer.area.contains(pointer.px, pointer.py):
            side = self.axis_at(pointer.px, pointer.py)
            if side is None or not session.pointing_edits:
                return None
            if (box := self.title_box(side)).contains(pointer.px, pointer.py):
                return RenameAxis(self, session, side, box)
            return SetRange(self, session, side)
        picture = Picture(session, self._step())
        if not pointer.shift and (gesture := self.annotator.gesture_at(picture.pointer_for_layers(pointer))):
            return gesture
        if not pointer.shift and (gesture := picture.gesture_at(pointer)):
            return gesture
        point = nearest_point(style, pointer.area, pointer.px, pointer.py, grab_radius())
        if point and not style.shifts:
            return GrabPoint(session, pointer, point, self._grid)
        if pointer.shift:
            return SelectBox(session, pointer, style)
        only_focuses = time.monotonic() < self._focus_click_until
        gesture = AddOrPan(session, pointer, self._grid, may_add=not style.shifts and not only_focuses)
        if style.shifts:
            gesture.hint = tr("This is an adjusted view. Slide back to edit the points.")
        return gesture

    def hovered(self, pointer: Pointer, gesture: Gesture | None) -> None:
        self.session.set_hover(gesture.point_id if isinstance(gesture, GrabPoint) else None)
        spot = None
        # A held point has its own label, and the pointer's coordinates would only contradict it.
        if pointer.area.contains(pointer.px, pointer.py) and not self.session.hold:
            spot = spot_for_point(self.session, pointer.area, self._grid, pointer.px, pointer.py)
        # A student is marked on the data as issued, so their copy does not invite them to move a point.
        is_uninvited = self.session.document.issued and isinstance(gesture, MovePoints)
        self._point_out(gesture.hint if gesture and not is_uninvited else "", spot)

    def _coordinates(self, spot: tuple[float, float], gap: str = "    ") -> str:
        def reading(side: Side, place: float) -> str:
            axis, scale = ticked_axis(self.session.scene, side)
            value = float(scale.inverse(place))
            span = self.session.shown_view.width if side == "x" else self.session.shown_view.height
            return show_point(value, axis, value) if scale and value > 0 else show_point(place, axis, span)

        return f"x {reading('x', spot[0])}{gap}y {reading('y', spot[1])}"

    def _point_out(self, hint: str, spot: tuple[float, float] | None) -> None:
        self.pointed.emit(hint, self._coordinates(spot) if spot else "")

    def take_as_focus_click(self, on_screen: QPoint) -> None:
        """Makes a press on the canvas at that screen position only take the focus, and add no point."""
        if self.rect().contains(self.mapFromGlobal(on_screen)):
            self._focus_click_until = float("inf")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.keyboard.let_go()
        self._focus_by_keys = False
        super().mousePressEvent(event)
        self._focus_click_until = 0.0

    def _zoom(self, factor: float, at: QPointF) -> None:
        """Zooms about that pixel. Over an axis, it zooms only that axis."""
        area, side = self.area, self.axis_at(at.x(), at.y())
        if area and not self.gesture and self.session.pointing_edits:
            about = area.to_data(*area.clamped(at.x(), at.y()))
            self.session.set_view(self.session.shown_view.zoomed(factor, *about, only=side))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom(1.0015 ** event.angleDelta().y(), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editable = not self.gesture and not self._style().shifts
        if page_turn(event, self.session):
            event.ignore()
        elif self.area and editable and self.keyboard.press(event, self.area, self._grid):
            self._point_out_keys()
        else:
            super().keyPressEvent(event)

    def select_next_handle(self) -> None:
        self.setFocus()
        self.keyboard.select_next_handle()
        self._point_out_keys()

    def _point_out_keys(self) -> None:
        """Says where the keyboard's handle or cursor is, and what the keys do to it."""
        cursor = None if len(self.session.selection) else self.keyboard.cursor
        if handle := self.keyboard.handle:
            spot = handle.x, handle.y
            self._point_out(tr("Up and Down move this ring, and go further with Shift. Y selects the next."), spot)
            announce(self, tr("Ring at {place}", place=self._coordinates(spot, ", ")))
        elif cursor:
            # Translators: N and Shift+N do the same as ] and [. Name those if your keyboard needs AltGr for brackets.
            hint = tr("Arrows move the cursor; Enter adds a point. [ and ] select one.")
            self._point_out(tr("Esc puts the cursor away.") if self.session.document.issued else hint, cursor)
            announce(self, tr("Cursor at {place}", place=self._coordinates(cursor, ", ")))
        else:
            self._point_out("", None)
        self.redraw()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.gesture or self.area is None:
            return
        session, at = self.session, event.pos()
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            if side := self.axis_at(at.x(), at.y()):
                self.axis_menu_wanted.emit(side, event.globalPos())
                return
            point = nearest_point(self._style(), self.area, at.x(), at.y(), grab_radius())
            if point and point.ids[0] not in session.selection:
                session.select(point.ids)
        elif len(session.selection):
            x, y = self._style().placed(session.scene.points.take(session.selected_rows[:1]))
            at = QPoint(*map(round, self.area.clamped(*self.area.to_pixels(x[0], y[0]))))
        if (menu := self.annotator.menu_at(QPointF(at))) is None:
            menu = context_menu(session, self)
            if self.annotator.available:
                words = tr("Label this point") if len(session.selection) == 1 else tr("Add a label here")
                menu.addAction(words, lambda: self.annotator.add(QPointF(at)))
        menu.popup(self.mapToGlobal(at))

    def add_label(self) -> None:
        """Starts a label on the selected point, or else at the keyboard cursor or the pointer."""
        cursor, pointer = self.keyboard.cursor, QPointF(self.mapFromGlobal(QCursor.pos()))
        self.annotator.add(QPointF(*self.area.to_pixels(*cursor)) if self.area and cursor else pointer)

    def rename_axis(self, side: Side) -> None:
        RenameAxis(self, self.session, side, self.title_box(side)).click()

    def type_range(self, side: Side) -> None:
        SetRange(self, self.session, side).click()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._focus_by_keys = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.redraw()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.redraw()

    def event(self, event: QEvent) -> bool:
        # A touchpad's pinch comes as the first kind of event, and a touch screen's as the second.
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self._zoom(max(1 + event.value(), 0.1), event.position())
            return True
        if isinstance(event, QGestureEvent):
            if isinstance(pinch := event.gesture(Qt.GestureType.PinchGesture), QPinchGesture):
                self.abandon_gesture()
                self._zoom(max(pinch.scaleFactor(), 0.1), self.mapFromGlobal(pinch.centerPoint()))
            return True
        if event.type() == QEvent.Type.WindowDeactivate:
            self.abandon_gesture()
            self._focus_click_until = float("inf")
        elif event.type() == QEvent.Type.WindowActivate:
            self._focus_click_until = min(self._focus_click_until, time.monotonic() + _FOCUS_CLICK_SECONDS)
        elif event.type() == QEvent.Type.Leave:
            self.session.set_hover(None)
            self._point_out("", None)
        return super().event(event)
