"""The names of points are read off the pixels, and each is followed to its point as a reader would follow it."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF
from scipy import ndimage

from core.editing import columns
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from gui.base.theme import LIGHT
from gui.canvas import names as names_module
from gui.canvas.names import PointNames
from gui.printing.figure import export_figure
from gui.printing.figure_layout import SLIDE
from tests.gui.printing.test_seen_figures import rendered
from tests.gui.seeing import Sight, shrunk

NAMES = """
Alabama Alaska Arizona California Colorado Connecticut Delaware Florida Georgia Hawaii Idaho Illinois Indiana Iowa
Kansas Kentucky Louisiana Maine Maryland Massachusetts Michigan Minnesota Mississippi Missouri Montana Nebraska Nevada
Ohio Oklahoma Oregon Pennsylvania Tennessee Texas Utah Vermont Virginia Washington Wisconsin Wyoming Alberta Manitoba
Ontario Quebec Yukon Nunavut Sonora Jalisco Oaxaca Puebla Tabasco
"""
STATES = NAMES.split()


def named(x, y, names=STATES):
    rows = "".join(map("{:.3f},{:.3f},{}\n".format, x, y, np.resize(names, len(x))))
    scene = columns.set_label_column(to_scene(table_from_text("x,y,state\n" + rows)).scene, 2)
    return columns.show_names(scene, np.arange(len(names)), True)


def states(count=50, seed=3):
    rng = np.random.RandomState(seed)
    x = rng.gamma(3, size=count)
    return x, x + rng.normal(0, 0.8, count)


def at_rest(lab, qtbot):
    """The canvas counts a new view as navigation for a moment."""
    qtbot.waitUntil(lambda: not lab.canvas._settle.isActive())


def gaps(box, spots):
    """How far each spot is from the box."""
    centre, half = np.array(box.center().toTuple()), np.array(box.size().toTuple()) / 2
    return np.hypot(*np.maximum(abs(spots - centre) - half, 0).T)


def is_led_to(sight, box, spot, others=()):
    """Whether an unbroken straight line runs from that point's marker to the box, and over none of the others."""
    inked = ndimage.minimum_filter(sight.pixels.mean(axis=2), 2) < 215
    for angle in np.radians(np.arange(0, 360, 22.5)):
        along = spot + np.arange(7, 200)[:, None] * (np.cos(angle), np.sin(angle))
        if len(arrived := np.flatnonzero(gaps(box, along) < 8)) and arrived[0] > 4:
            columns, rows = along[: arrived[0]].round().astype(int).T
            over = any(np.hypot(columns - x, rows - y).min() < 3 for x, y in others)
            if inked[rows, columns].mean() > 0.9 and not over:
                return True
    return False


def expect_names(sight, x, y, names, sizes):
    """Checks that each name belongs to its own point or is counted, and returns how many are left off."""
    spots, left_off = sight.at(x, y).T, 0
    for index, name in enumerate(names):
        near = QRectF(*(spots[index] - (330, 220)), 660, 440)
        if not (box := sight.find(name, near, sizes=sizes, slack=0.3)):
            left_off += 1
            continue
        rest = np.delete(spots, index, axis=0)
        own, others = gaps(box, spots[index : index + 1])[0], gaps(box, rest)
        assert others.min() > 12, f"{name} stands beside another point"
        touches = own < 1.4 * sizes[0] and others.min() > own + 3
        assert touches or is_led_to(sight, box, spots[index], rest), f"{name} is adrift"
    if left_off:
        corner = QRectF(sight.width / 2, sight.height - 160, sight.width / 2, 160)
        sight.expect_text(f"No room for {left_off} name{'s' * (left_off > 1)}", corner, sizes=sizes, slack=0.3)
    return left_off


@pytest.mark.parametrize(("window", "fewest", "most"), [((1280, 720), 0, 10), ((900, 560), 11, 35)])
def test_each_of_fifty_names_leads_to_its_point_or_is_counted(lab, qtbot, window, fewest, most):
    lab.window.resize(*window)
    lab.show(named(*states()))
    at_rest(lab, qtbot)
    assert fewest <= expect_names(Sight.of_plot(lab.canvas), *states(), STATES, sizes=(12,)) <= most


@pytest.mark.parametrize("suffix", [".png", ".svg", ".pdf"])
def test_so_does_each_name_in_a_figure(lab, tmp_path, monkeypatch, suffix):
    x, y = states(14)
    x[1], y[1] = x[0] + 0.05, y[0] + 0.15  # These two are too close for a name to touch only one.
    lab.show(named(x, y, STATES[:14]))
    areas, paint = [], PointNames.paint

    def spy(names, sketch, *rest):
        areas.append((sketch.area, sketch.painter.worldTransform()))
        paint(names, sketch, *rest)

    monkeypatch.setattr(PointNames, "paint", spy)
    export_figure(lab.session, lab.topic, path := tmp_path / f"figure{suffix}")
    area, shift = areas[0]
    sight = Sight(shrunk(rendered(path), 2), lambda *at: shift.map(*area.to_pixels(*at)), zoom=2)
    assert expect_names(sight, x, y, STATES[:14], sizes=(SLIDE.font(0.95).pixelSize(),)) == 0


def test_a_name_in_a_crowd_has_a_leader_to_a_ring(lab, qtbot):
    x, y = states(2_000)
    x[0], y[0] = 3, 3.8
    lab.show(named(x, y, STATES[:1]))
    at_rest(lab, qtbot)
    sight = Sight.of_plot(lab.canvas)
    sight.expect_rings(x[0], y[0], LIGHT.ink, radii=(3, 6))
    assert is_led_to(sight, sight.expect_text(STATES[0], sizes=(12,), slack=0.3), sight.at(x[0], y[0]).ravel())


def test_a_drag_and_a_pan_carry_the_names_without_laying_them_out(lab, qtbot, monkeypatch):
    def box_of(name, within=None):
        return Sight.of_plot(lab.canvas).expect_text(name, within, sizes=(12,), slack=0.3)

    lab.show(named([1, 3, 5, 8], [2, 6, 3, 7], STATES[:4]))
    at_rest(lab, qtbot)
    held, still, start, move = box_of("Alaska"), box_of("Arizona"), lab.pixel((3, 6)), QPoint(40, 30)
    lab.press(start)
    with monkeypatch.context() as patch:
        patch.setattr(names_module, "place_names", None)
        lab.move(start + move)
        assert box_of("Alaska", held.translated(move).adjusted(-3, -3, 3, 3))
        assert box_of("Arizona") == still
    lab.release(start + move)
    still = box_of("Arizona")
    lab.canvas._settle.setInterval(60_000)
    monkeypatch.setattr(names_module, "place_names", None)
    lab.drag(start, start + move)
    assert box_of("Arizona", still.translated(move).adjusted(-3, -3, 3, 3))
