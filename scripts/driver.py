"""Uses the window as a person would: with mouse and key events, looking at text and pixels."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QColor, QImage, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from core.document.scene import Document
from core.gallery import SECTIONS
from gui.base.worker import Worker
from gui.topics import TOPICS, with_named_topic
from gui.widgets.speech import Readable

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
STEPS = [f"{entry.key}/{step}" for entry in TOPICS for step in entry.steps]


def viewport_of(plot):
    """The plot's mapping between data and its own pixels."""
    return plot.area


class Driver:
    def __init__(self, window):
        self.window, self.session, self.canvas = window, window.session, window.canvas

    def settle(self):
        """Lets refreshes, paints and background work run out."""
        for _ in range(200):
            for _ in range(4):  # an event, the refresh, the layout, the paint
                QApplication.processEvents()
            busy = [worker for worker in self.window.findChildren(Worker) if worker.busy]
            if not busy and not self.session.refresh_requested:
                return
            for worker in busy:
                worker.wait()
        raise AssertionError("background work never ends")

    def show(self, *scenes, topic=None):
        self.session.open(Document.of(*(with_named_topic(scene, topic) if topic else scene for scene in scenes)))
        self.settle()
        return self.topic

    def open_topic(self, name):
        self.session.look(lambda scene: with_named_topic(scene, name))
        self.settle()
        return self.topic

    @property
    def topic(self):
        return self.window.steps.step()

    @property
    def points(self):
        every = self.session.scene.points.all
        return list(zip(every.x.tolist(), every.y.tolist(), strict=True))

    def pixel(self, at, plot=None):
        return at if isinstance(at, QPoint) else QPoint(*map(round, viewport_of(plot or self.canvas).to_pixels(*at)))

    def _mouse(self, send, at, keys, plot):
        plot, top = plot or self.canvas, self.window.windowHandle()
        position = plot.mapTo(self.window, self.pixel(at, plot))
        if send is QTest.mouseMove and keys != PLAIN:
            # QTest's moves carry no modifiers.
            spot = self.pixel(at, plot)
            event = QMouseEvent(
                QEvent.Type.MouseMove, spot, plot.mapToGlobal(spot), Qt.MouseButton.NoButton, LEFT, keys
            )
            QApplication.sendEvent(plot, event)
        elif send is QTest.mouseMove:
            send(top, position)
        else:
            send(top, LEFT, keys, position)
        self.settle()

    def press(self, at, keys=PLAIN, plot=None):
        self._mouse(QTest.mousePress, at, keys, plot)

    def move(self, at, keys=PLAIN, plot=None):
        self._mouse(QTest.mouseMove, at, keys, plot)

    def release(self, at, keys=PLAIN, plot=None):
        self._mouse(QTest.mouseRelease, at, keys, plot)

    def click(self, at, keys=PLAIN, plot=None):
        self._mouse(QTest.mouseClick, at, keys, plot)

    def drag(self, start, end, keys=PLAIN, plot=None):
        start, end = self.pixel(start, plot), self.pixel(end, plot)
        self.press(start, keys, plot)
        self.move((start + end) / 2, keys, plot)
        self.move(end, keys, plot)
        self.release(end, keys, plot)

    def control(self, text, root=None):
        """The one button or check box on show with that text or, if it has none, that name."""
        buttons = (root or self.window).findChildren(QAbstractButton)
        (found,) = (
            button for button in buttons if button.isVisible() and (button.text() or button.accessibleName()) == text
        )
        return found

    def push(self, control):
        assert control.isVisible()
        assert control.isEnabled()
        QTest.mouseClick(control, LEFT, PLAIN, QPoint(10, control.height() // 2))
        self.settle()

    def keys(self, *names):
        for name in names:
            combination = QKeySequence(name)[0]
            QTest.keyClick(self.window.windowHandle(), combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        for char in text:
            QTest.keyClick(self.window.windowHandle(), char)
        self.settle()

    def enter(self, field, text):
        field.setFocus()
        field.selectAll()
        self.type(text)
        self.keys("Return")

    def menu(self, text):
        self.window.commands.refresh()
        (action,) = (
            action for _, action in self.window.commands.made if action.text().replace("&", "").strip() == text
        )
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def from_gallery(self, title):
        """Opens the gallery's entry with that title, without showing the gallery."""
        (entry,) = (entry for section in SECTIONS for entry in section.entries if entry.title == title)
        self.window.gallery.open(entry)
        self.settle()

    def colour_at(self, at):
        return QColor(self.canvas.grab().toImage().pixel(self.pixel(at)))

    def pixels_of(self, colour):
        """How many pixels of the whole window are close to that colour."""
        image = self.window.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
        pixels = np.array(image.constBits()).reshape(-1, 4)[:, :3].astype(np.int16)
        return int((np.abs(pixels - QColor(colour).getRgb()[:3]).max(axis=1) < 28).sum())

    def is_inked(self, at):
        """Whether the fitted curve is drawn there."""
        return min(self.colour_at(self.pixel(at) - QPoint(0, up)).lightness() for up in (0, 1)) < 75

    @property
    def equation(self):
        return self.window.fit_panel.equation.text()

    @property
    def toast(self):
        return self.window.toast.text() if self.window.toast.isVisible() else ""

    def words(self, root=None):
        """Every text on show, with tooltips, accessible texts and the canvas's legend."""
        found = [text for text, _ in self.canvas.plot_view.plot.frame.legend] if root is None else []
        for widget in (root or self.window).findChildren(QWidget):
            if widget.isVisible():
                found += [widget.toolTip(), widget.accessibleDescription()]
                if callable(getattr(widget, "text", None)):
                    found.append(widget.text())
                elif isinstance(widget, Readable):
                    found += map(widget.spoken_row, range(widget.row_count() or 0))
        return "\n".join(found)
