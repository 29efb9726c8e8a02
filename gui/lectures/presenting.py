"""Present mode: large type, no menus, a halo on the pointer, and a scratch copy of the scenes."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QMainWindow, QWidget

from core.base.language import tr
from gui.base.appearance import Appearance
from gui.base.guard import guarded
from gui.base.theme import theme, tint
from gui.session.session import Session

_RESIZE_MS = 200


@guarded
class Halo(QWidget):
    """A ring that follows the pointer while presenting."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            side = theme().px(36)
            self.setGeometry(round(event.position().x() - side / 2), round(event.position().y() - side / 2), side, side)
            self.show()
            self.raise_()
        elif event.type() == QEvent.Type.Leave:
            self.hide()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            width = theme().px(1.5)
            painter.setPen(QPen(tint("#f0b000", 0.9), width))
            painter.setBrush(tint("#ffd43b", 0.25))
            painter.drawEllipse(QRectF(self.rect()).adjusted(width, width, -width, -width))


class Presenter:
    def __init__(self, window: QMainWindow, session: Session, appearance: Appearance, canvas: QWidget) -> None:
        self._window, self._session, self._appearance, self._canvas = window, session, appearance, canvas
        self.halo = Halo(window)
        self._state_before = window.windowState()
        self.resize_timeout = QTimer(window, singleShot=True, interval=_RESIZE_MS)
        self.resize_timeout.timeout.connect(self.fit_text_to_window)

    def toggle(self, full_screen: bool) -> None:
        window, starting = self._window, not self._session.presenting
        was_full, size = window.isFullScreen(), window.size()
        self._session.present(starting)
        if starting:
            self._state_before = window.windowState()
            window.windowHandle().installEventFilter(self.halo)
            if full_screen:
                window.showFullScreen()
        else:
            window.windowHandle().removeEventFilter(self.halo)
            self.halo.hide()
            window.setWindowState(self._state_before)
        if window.isFullScreen() != was_full and window.size() == size:
            # The new size is on its way. A frame at the old one would only delay it, and make the layout jump twice.
            window.setUpdatesEnabled(False)
            self.resize_timeout.start()
        else:
            self.fit_text_to_window()
        self._canvas.setFocus()
        if not starting and self._session.played_work:
            self._session.notice.emit(tr("To get back what you added, choose Teach > Keep played scenes."))

    def fit_text_to_window(self) -> None:
        """Sets the text size to suit the window.

        Presented at 1920×1080, the type is 27 pixels high, which is still 9 in a stream a third that size.
        """
        self.resize_timeout.stop()
        self._window.setUpdatesEnabled(True)
        width, height = self._window.width(), self._window.height()
        size = min(width / 1920, height / 1080)
        if self._session.presenting:
            usual, largest = max(1.0, round(2.1 * size, 1)), min(width / 830, height / 460)
        else:
            usual, largest = 1.25 if size > 0.87 else 1.0, min(width / 1000, height / 570)
        self._appearance.set_magnification(usual, max(usual, int(10 * largest) / 10))
