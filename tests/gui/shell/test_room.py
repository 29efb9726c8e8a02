"""The plots get the room that the numbers and controls do not need, and nothing moves under the hand."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QAbstractScrollArea

from core.document.options import SHOW_RESIDUALS
from core.document.scene import Scene
from core.document.showing import with_shown
from core.document.truth import Truth
from core.library.examples import study_time
from core.topics.sampling.settings import drawn_from
from gui.canvas.marks import point_words
from gui.panels.showables import showables
from scripts.room import blank_share, plot_share


def sample():
    return drawn_from(Scene(), Truth())


def place(lab, widget):
    return QRect(widget.mapTo(lab.window, QPoint()), widget.size())


def show_only(lab, *words):
    listed = [each for section in showables(lab.window.steps).values() for each in section]
    keys = [key for each in listed if not any(word in each.key for word in words) for key in (each.key, *each.also)]
    lab.session.look(lambda scene: with_shown(scene, keys, False))
    lab.settle()


def scrolling(lab):
    areas = lab.window.stage.side.findChildren(QAbstractScrollArea)
    return [area for area in (lab.window.stage.side, *areas) if area.verticalScrollBar().isVisible()]


def test_the_largest_blank_is_a_rectangle_of_one_colour(qapp):
    picture = QImage(100, 50, QImage.Format.Format_RGB32)
    picture.fill("white")
    with QPainter(picture) as painter:
        painter.fillRect(70, 0, 30, 50, QColor("grey"))
        painter.fillRect(19, 30, 1, 1, QColor("black"))
    assert blank_share(picture) == 50 * 50 / 5000


@pytest.mark.parametrize("presented", [False, True])
def test_a_few_controls_take_a_strip_and_a_full_panel_a_column(lab, presented):
    step = lab.show(sample(), topic="sampling/truth")
    lab.keys(*["Shift+F5"][:presented])
    assert place(lab, step.sigma).left() > place(lab, lab.canvas).right()
    show_only(lab, "sliders")
    assert place(lab, step.sigma).top() > place(lab, lab.canvas).bottom()
    assert step.sigma.track.visibleRegion().boundingRect() == step.sigma.track.rect()
    assert plot_share(lab.window) > 0.7


def test_nothing_moves_while_a_slider_is_dragged_to_no_noise(lab):
    step = lab.show(sample(), topic="sampling/truth")
    track = step.sigma.track
    before, middle = [place(lab, each) for each in (track, lab.canvas)], track.height() // 2
    knob = 8 + (track.width() - 16) * track.value() // track.maximum()
    lab.press(QPoint(knob, middle), plot=track)
    lab.move(QPoint(-20, middle), plot=track)
    assert step.truth.sigma == 0
    assert [place(lab, each) for each in (track, lab.canvas)] == before
    lab.release(QPoint(-20, middle), plot=track)
    assert "no noise" in lab.window.fit_panel.equation.note
    equation = lab.window.fit_panel.equation
    assert equation.visibleRegion().boundingRect().height() == equation.height_at(equation.width())


def test_no_panel_scrolls_above_the_scenes_and_paired_plots_are_not_tall(lab):
    lab.show(sample(), sample())
    for name in ("sampling/truth", "overfitting/penalty", "other-fits/distance", "least-squares/surface"):
        step = lab.open_topic(name)
        assert not scrolling(lab), name
        assert all(plot.width() > 0.84 * plot.height() for plot in (lab.canvas, *step.plots_on_show)), name
    table = lab.open_topic("data/table").table
    assert scrolling(lab) == [table]


@pytest.mark.parametrize("size", [(1280, 720), (900, 440)])
def test_intercept_and_residuals_stay_beside_groups(lab, size):
    lab.window.resize(*size)
    lab.show(study_time())
    assert lab.window.size().toTuple() == size
    for text in ("Intercept", "Residuals", "Present"):
        control = lab.control(text, lab.window.toolbar)
        assert control.width() >= control.sizeHint().width()
        assert lab.window.rect().contains(place(lab, control))


def test_a_low_window_scrolls_the_whole_column(lab):
    lab.window.resize(900, 440)
    step = lab.show(replace(sample(), caption="One.\n\nTwo."), sample(), topic="sampling/truth")
    (area,) = scrolling(lab)
    area.verticalScrollBar().setValue(area.verticalScrollBar().maximum())
    lab.settle()
    assert step.numbers.visibleRegion().boundingRect() == step.numbers.rect()


def test_on_stage_a_point_tells_only_what_is_on_show(lab):
    def told():
        lines = point_words(lab.session, lab.topic, lab.session.scene.points.with_ids([3]))
        return [word for word in ("residual", "leverage", "Cook") if word in " ".join(lines)]

    lab.show(sample(), topic="diagnostics/bands")
    assert told() == ["residual", "leverage", "Cook"]
    lab.keys("Shift+F5")
    assert told() == []
    lab.open_topic("diagnostics/influence")
    lab.session.set(SHOW_RESIDUALS, True)
    assert told() == ["residual", "leverage", "Cook"]
    show_only(lab, "curve", "drawing")
    assert told() == ["residual", "Cook"]
