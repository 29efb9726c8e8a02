"""The axes' gestures and ticks."""

from dataclasses import astuple
from datetime import datetime
from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QLineEdit

from core.base.axis import Axis
from core.document.view import View
from core.editing.edits import with_view
from scripts.made_up import scene_of
from tests.scenes import with_axes


def on_axis(lab, side):
    at, area = lab.pixel((5, 5)), lab.canvas.plot_view.area
    return QPoint(at.x(), area.bottom + 10) if side == "x" else QPoint(area.left - 12, at.y())


@pytest.mark.parametrize("side", "xy")
def test_the_wheel_over_an_axis_zooms_it_alone(lab, side):
    QTest.wheelEvent(lab.window.windowHandle(), lab.canvas.mapTo(lab.window, on_axis(lab, side)), QPoint(0, 480))
    lab.settle()
    view = lab.session.view
    zoomed, other = (view.width, view.height)[:: 1 if side == "x" else -1]
    assert (zoomed, other, view.centre) == (pytest.approx(4.87, abs=0.01), 10, pytest.approx((5, 5), abs=0.02))


def test_a_touchpads_pinch_zooms_about_the_fingers(lab):
    at, device = QPointF(lab.pixel((2, 8))), QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(Qt.NativeGestureType.ZoomNativeGesture, device, 2, at, at, at, 1.0, QPointF())
    QApplication.sendEvent(lab.canvas, pinch)
    assert astuple(lab.session.view) == pytest.approx((1, 6, 4, 9), abs=0.02)


def test_two_fingers_on_a_touch_screen_zoom_and_add_no_point(lab):
    screen, middle = QTest.createTouchDevice(), lab.canvas.mapTo(lab.window, lab.pixel((2, 8)))
    for phase, apart in (("press", 40), *(("move", apart) for apart in range(44, 81, 4)), ("release", 80)):
        touch = QTest.touchEvent(lab.window.windowHandle(), screen, False)
        for finger, way in enumerate((-1, 1)):
            getattr(touch, phase)(finger, middle + QPoint(way * apart, 0))
        touch.commit()
        lab.settle()
    assert (len(lab.points), lab.session.view.width) == (12, pytest.approx(5.25, abs=0.3))


def test_a_range_is_typed_after_a_click_on_the_axis(lab, answers):
    def fill(dialog):
        for box, text in zip(dialog.findChildren(QLineEdit), ("25", "−2,5"), strict=True):
            box.setText(text)
        dialog.findChild(QDialogButtonBox).accepted.emit()

    answers.will(fill, fill)
    lab.click(on_axis(lab, "y"))
    assert (lab.session.view, len(lab.points)) == (View(0, 10, -2.5, 25), 12)
    lab.menu("Range of the x axis…")
    assert lab.session.view == View(-2.5, 25, -2.5, 25)


@pytest.mark.parametrize("epoch", [None, datetime(1958, 3, 29, 10)])
def test_tick_labels_differ_and_never_touch_at_any_zoom(lab, epoch):
    scene = with_axes(scene_of([0, 1], [0, 1]), x_axis=Axis("x", epoch))
    for power in range(-26, 24):
        lab.show(with_view(scene, View(1000.1, 1000.1 + 10 ** (power / 4), 0, 1)))
        axis, area = lab.canvas.plot_view.plot.x_axis, lab.canvas.plot_view.area
        assert len(set(axis.ticks.values())) == len(axis.ticks) >= 2, power
        for (left, text), (right, _) in pairwise(axis.ticks.items()):
            assert area.px(right) - area.px(left) > axis.fontMetrics.horizontalAdvance(text) + 6, (power, text)


def test_the_first_pan_leaves_the_axes_where_they_are(new_lab):
    lab = new_lab()
    area = lab.canvas.area.rect
    lab.keys("Alt+Right")
    assert (lab.session.view.left > 0, lab.canvas.area.rect) == (True, area)
