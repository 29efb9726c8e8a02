"""What every step of every topic must do. A new entry in TOPICS is covered without further work."""

import re

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QWidget

from core.document.conceal import with_hidden
from core.library.examples import eight_from_a_wave, study_time
from gui.base.theme import LIGHT
from gui.plots.grid import plots_in
from gui.plots.plot import Plot
from gui.printing.figure import figure_image
from gui.widgets.layout import in_reading_order
from gui.widgets.tools import IconButton
from scripts.driver import STEPS
from tests.scenes import AWKWARD
from tests.thorough import one_in

every_step = pytest.mark.parametrize("step", STEPS)
some_steps = pytest.mark.parametrize("step", one_in(3, STEPS, start=2))


@pytest.fixture
def lab(reused_lab):
    return reused_lab


@every_step
def test_awkward_scenes_show_no_broken_number_and_survive_a_drag(lab, step):
    uses_truth = step.startswith(("sampling", "overfitting"))
    for name, scene in one_in(5, AWKWARD.items(), start=list(STEPS).index(step)):
        if name.startswith("truth") and name != "truth far away" and not uses_truth:
            continue  # To the other steps, these are points like those of the scenes above.
        lab.show(scene, topic=step)
        side, before = lab.window.fit_panel.geometry(), lab.session.scene
        points = before.points.all
        start = lab.pixel((points.x.item(0), points.y.item(0))) if len(points) else QPoint(300, 200)
        lab.move(start)
        lab.press(start)
        lab.move(start + QPoint(25, 18))
        assert not re.search(r"(?i)\b(nan|inf)\b", lab.words()), name
        assert lab.window.fit_panel.geometry() == side, name
        lab.keys("Esc")
        lab.release(start)
        assert lab.session.scene == before, name
        assert not lab.session.unsaved, name


@every_step
def test_hidden_groups_are_not_given_away(lab, step):
    lab.show(with_hidden(study_time(), "groups", True), topic=step)
    lab.move(lab.points[3])
    lab.window.narrator.speak()
    assert not re.search("Easy|Hard|reversal|each of the groups", lab.words())
    assert lab.pixels_of(LIGHT.groups[1]) == 0
    lab.keys("G")
    assert lab.pixels_of(LIGHT.groups[1]) > 50


@every_step
@pytest.mark.parametrize("build", [study_time, eight_from_a_wave])
def test_a_hidden_fit_is_not_given_away(lab, step, build):
    lab.show(build(), topic=step)
    fit = lab.session.analysis.fit
    secrets = [f"{abs(value):#.4g}"[:4] for value in (lab.session.analysis.terms(fit)[1].estimate, fit.sigma2_unbiased)]
    assert all(secret in lab.words() for secret in secrets)
    lab.keys("H")
    lab.window.narrator.speak()
    assert not [secret for secret in secrets if re.search(rf"(?<![\d.]){re.escape(secret)}", lab.words())]


@some_steps
def test_controls_are_named_and_fit_the_smallest_window(lab, step):
    lab.window.resize(1024, 640)
    for scene in (study_time(), eight_from_a_wave()):
        topic = lab.show(scene, topic=step)
        assert topic.try_this
        if topic.subject in topic.plots_on_show:
            assert sum(map(abs, (topic.subject.size() - lab.canvas.size()).toTuple())) <= 1
        else:
            assert lab.canvas.width() >= 0.55 * lab.window.width()
        assert topic.minimumSizeHint().width() <= topic.parentWidget().parentWidget().width()
        for control in filter(QWidget.isVisible, in_reading_order(lab.window.centralWidget())):
            assert control.accessibleName() or control.text(), control
            if isinstance(control, QAbstractButton) and not lab.window.rail.isAncestorOf(control):
                is_icon = isinstance(control, IconButton) and control.width() >= control.sizeHint().width()
                assert is_icon or control.width() >= control.fontMetrics().horizontalAdvance(control.text()), (
                    control.text()
                )


@some_steps
def test_a_step_takes_its_plots_away_and_can_be_exported(lab, step):
    topic = lab.show(eight_from_a_wave(), topic=step)
    image = figure_image(lab.session, topic)
    assert len({image.pixel(x, y) for x in range(0, image.width(), 9) for y in range(0, image.height(), 9)}) > 20
    other = lab.open_topic("simpson" if step.startswith("data") else "data")
    assert not any(widget.isVisible() for widget in (topic, *topic.plots))
    assert all(plot in plots_in(other.plots) for plot in lab.window.findChildren(Plot) if plot.isVisible())


@every_step
def test_each_plot_has_a_name_of_its_own(lab, step):
    names = [plot.objectName() for plot in lab.show(study_time(), topic=step).plots]
    assert all(names)
    assert len(set(names)) == len(names)
