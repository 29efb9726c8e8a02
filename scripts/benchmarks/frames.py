"""Frames of the real window and of its peers, from the mouse move to the finished paint."""

import time
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.canvas.gestures import GrabPoint
from gui.plots.gesture import Pointer

SIZE = 1280, 800
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class PaintCounter(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.count = 0
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def time_frame(act, *counters):
    """Milliseconds until every watched widget has been painted again."""
    before, start = [counter.count for counter in counters], time.perf_counter()
    act()
    for _ in range(1_000):
        QApplication.processEvents()
        if all(counter.count > count for counter, count in zip(counters, before, strict=True)):
            QApplication.processEvents()
            return 1000 * (time.perf_counter() - start)
    raise RuntimeError("the frame was never painted")


def _bring_forward(window):
    if QApplication.platformName() != "offscreen":
        window.raise_()
    QTest.qWait(5)


def _shown(widget):
    widget.resize(*SIZE)
    widget.show()
    QTest.qWaitForWindowExposed(widget)
    QApplication.processEvents()
    return widget


class Floor:
    """A full repaint of an empty pyqtgraph plot of the window's size."""

    def __init__(self, bare=False):
        """Like the canvas it has a grid and axis titles, unless it is `bare`."""
        self.plot = pg.PlotWidget()
        if not bare:
            self.plot.showGrid(x=True, y=True)
            self.plot.setLabels(bottom="x", left="y")
        self._painted = PaintCounter(_shown(self.plot).viewport())

    def __call__(self, frames=15):
        _bring_forward(self.plot)
        return float(np.median([time_frame(self.plot.viewport().update, self._painted) for _ in range(frames)]))


def _wobble(frame):
    return QPoint(2 * round(22 * np.sin(frame / 4)) + 8 + frame % 2, round(60 * np.cos(frame / 5)) - 70)


def point_to_grab(window):
    """The pixel of a point near the middle of the view that no handle covers."""
    points, area = window.session.scene.points.blocks[0], window.canvas.area
    across, down = area.px(points.x), area.py(points.y)
    for row in np.argsort(np.hypot(across - area.left - 0.4 * area.width, down - area.top - 0.5 * area.height))[:200]:
        at = QPoint(round(across[row]), round(down[row]))
        if isinstance(window.canvas.gesture_at(Pointer(at.x(), at.y(), area)), GrabPoint):
            return at
    return None


class WindowFrames:
    def __init__(self, lab):
        self.lab, self._top = lab, lab.window.windowHandle()
        self._canvas, self._numbers = (
            PaintCounter(lab.canvas.plot_view.viewport()),
            PaintCounter(lab.window.fit_panel.noise),
        )

    def drag(self, start, frames, watch_numbers=True):
        """Milliseconds for the press with its first move, for each further move, and for the release."""
        lab, top = self.lab, self._top
        _bring_forward(lab.window)
        start = lab.canvas.mapTo(lab.window, lab.pixel(start))
        counters = [self._canvas, self._numbers][: 1 + watch_numbers]
        QTest.mouseMove(top, start)
        lab.settle()

        def press():
            QTest.mousePress(top, LEFT, PLAIN, start)
            QTest.mouseMove(top, start + _wobble(-1))

        pressing = time_frame(press, *counters)
        moves = [time_frame(partial(QTest.mouseMove, top, start + _wobble(i)), *counters) for i in range(frames)]
        releasing = time_frame(lambda: QTest.mouseRelease(top, LEFT, PLAIN, start + _wobble(frames - 1)), self._canvas)
        lab.settle()
        return pressing, moves[3:], releasing

    def drag_point(self, frames):
        if (at := point_to_grab(self.lab.window)) is None:
            raise RuntimeError("no point can be grabbed")
        return self.drag(at, frames)

    def pan(self, frames):
        area = self.lab.canvas.area
        return self.drag(QPoint(area.left + 14, area.top + 90), frames, watch_numbers=False)[1]

    def zoom(self, frames):
        at = self.lab.canvas.mapTo(self.lab.window, self.lab.canvas.rect().center())
        turns = [QPoint(0, 40 if frame < frames / 2 else -40) for frame in range(frames)]
        return [time_frame(lambda turn=turn: QTest.wheelEvent(self._top, at, turn), self._canvas) for turn in turns]


def _refit(x, y, frame, degree=3):
    y[0] += 0.1 * (-1) ** frame
    grid = np.linspace(0, 10, 300)
    return grid, np.polyval(np.polyfit(x, y, degree), grid)


def plain_frames(x, y, frames):
    """pyqtgraph used the plain way: polyfit and setData."""
    plot, y = _shown(pg.PlotWidget()), y.copy()
    dots, curve, painted = pg.ScatterPlotItem(x, y, size=6), pg.PlotCurveItem(), PaintCounter(plot.viewport())
    plot.addItem(dots)
    plot.addItem(curve)
    plot.setRange(xRange=(0, 10), yRange=(y.min(), y.max()))
    QApplication.processEvents()

    def move(frame):
        curve.setData(*_refit(x, y, frame))
        dots.setData(x, y)

    times = [time_frame(lambda frame=frame: move(frame), painted) for frame in range(frames)]
    plot.hide()
    plot.deleteLater()
    return times


def matplotlib_frames(x, y, frames, blitting=False):
    """With `blitting`, the still points are drawn once, and each frame adds only the held point and the curve."""
    from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
    from matplotlib.figure import Figure

    canvas, y = FigureCanvasQTAgg(Figure()), y.copy()
    axes = canvas.figure.add_subplot()
    (dots,), (curve,) = axes.plot(x, y, "o", markersize=4), axes.plot([], [])
    painted = PaintCounter(_shown(canvas))
    if blitting:
        (held,) = axes.plot(x[:1], y[:1], "o", markersize=4, animated=True)
        dots.set_data(x[1:], y[1:])
        curve.set_animated(True)
        canvas.draw()
        still = canvas.copy_from_bbox(axes.bbox)

    def redraw(frame):
        curve.set_data(*_refit(x, y, frame))
        dots.set_data(x, y)
        canvas.draw()

    def blit(frame):
        curve.set_data(*_refit(x, y, frame))
        held.set_data(x[:1], y[:1])
        canvas.restore_region(still)
        axes.draw_artist(held)
        axes.draw_artist(curve)
        canvas.blit(axes.bbox)

    times = [time_frame(partial(blit if blitting else redraw, frame), painted) for frame in range(frames)]
    canvas.hide()
    canvas.deleteLater()
    return times
