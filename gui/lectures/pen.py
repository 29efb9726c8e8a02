"""A pen for temporary marks. They lie on a clear sheet over the window, and are no part of the document."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QShortcut
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QMenuBar, QTabBar, QWidget

from core.base.language import tr
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.session.session import Session

_WIDTH = 3.2
_LONGEST_PATH = 300
"""The most elements in one path. A long stroke is kept in pieces, so that its end can be repainted alone."""


@guarded
class Pen(QWidget):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._paths: list[QPainterPath] = []
        self._last: QPointF | None = None
        self._pressed_control: QWidget | None = None
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setAccessibleName(tr("Pen"))
        # The key is off while the pen is hidden.
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self).activated.connect(self.toggle)
        session.scene_entered.connect(self.wipe)
        session.scene_reset.connect(self.wipe)
        self.hide()

    def toggle(self) -> None:
        """Turns the pen on or off, and wipes its marks."""
        self.wipe()
        self.setGeometry(self._window.rect())
        (self._window.installEventFilter if self.isHidden() else self._window.removeEventFilter)(self)
        self.setVisible(self.isHidden())
        self.raise_()
        self._session.request_refresh()

    def wipe(self) -> None:
        self._paths, self._last = [], None
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:  # whatever was marked has moved
            self.setGeometry(self._window.rect())
            self.wipe()
        return False

    def _control_at(self, at: QPointF) -> QWidget | None:
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        under = self._window.childAt(at.toPoint())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, False)
        return under if isinstance(under, QAbstractButton | QComboBox | QMenuBar | QTabBar) else None

    def _forward_to_control(self, event: QMouseEvent) -> bool:
        """Sends the event to a pressed control under the sheet, and says whether there is one.

        This keeps buttons and menus working, the pen's own among them.
        """
        if control := self._pressed_control:
            on_screen, held = event.globalPosition(), (event.button(), event.buttons(), event.modifiers())
            QApplication.sendEvent(
                control, QMouseEvent(event.type(), control.mapFromGlobal(on_screen), on_screen, *held)
            )
        return control is not None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_control = self._control_at(at := event.position())
        if not self._forward_to_control(event) and event.button() == Qt.MouseButton.LeftButton:
            self._paths.append(QPainterPath(at))
            self._last = at
            self._extend(at, at + QPointF(0.1, 0))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._last is not None:
            # Curves from one midpoint to the next meet without corners.
            self._extend(self._last, (self._last + event.position()) / 2)
            self._last = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._forward_to_control(event) and self._last is not None:
            self._extend(self._last, event.position())
        self._last = self._pressed_control = None

    def _extend(self, bend: QPointF, end: QPointF) -> None:
        piece = QPainterPath(self._paths[-1].currentPosition())
        if self._paths[-1].elementCount() > _LONGEST_PATH:
            self._paths.append(QPainterPath(piece))
        for path in (self._paths[-1], piece):
            path.quadTo(bend, end)
        self.update(self._bounds(piece).toAlignedRect())

    @staticmethod
    def _bounds(path: QPainterPath) -> QRectF:
        room = theme().px(_WIDTH) + 1
        return path.controlPointRect().adjusted(-room, -room, room, room)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme()
        pen = QPen(tint(colours.error), _WIDTH * colours.scale, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for path in self._paths:
                if self._bounds(path).intersects(QRectF(event.rect())):
                    painter.strokePath(path, pen)
