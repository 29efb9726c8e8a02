"""A lab student's way through Other fits, Penalty and Inference."""

import threading
from dataclasses import replace

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.document.data import Data
from core.document.options import SHOW_INFERENCE
from core.document.scene import Scene
from core.editing.edits import with_data
from core.library.examples import first_sample, wiggles
from core.topics.catalogue import quantity_of
from core.topics.inference.settings import SHUFFLES, readings_of
from core.topics.other_fits.uncertainty import column_of
from gui.base.theme import LIGHT
from gui.drawing.labels import LabelPlacer
from gui.session.deferred import Deferred
from scripts.made_up import cloud
from tests.gui.seeing import Sight
from tests.gui.textbook import Y, eight
from tests.gui.topics.test_seen_inference import TIGHT
from tests.reports import json_report
from tests.scenes import AWKWARD


def typed_uncertainties(lab):
    return column_of(lab.session.scene).cells.take(lab.session.scene.points.all.ids)


def test_a_percentage_is_of_each_y_unless_y_is_in_percent(lab):
    scene = eight(Y - 4.5)
    lab.enter(lab.show(scene, topic="other-fits/error-bars").typed, "5 %")
    assert typed_uncertainties(lab) == pytest.approx(0.05 * np.abs(Y - 4.5))
    table = scene.data.table.with_column(scene.data.roles.y, replace(scene.data.column("y"), name="Yield (%)"))
    lab.enter(lab.show(with_data(scene, table=table), topic="other-fits/error-bars").typed, "5%")
    assert set(typed_uncertainties(lab)) == {5}


def test_error_bars_stay_in_the_results_and_a_reading_says_that_it_ignores_them(lab):
    topic = lab.show(eight(TIGHT), topic="other-fits/error-bars")
    assert "Weighted" not in lab.words().splitlines()
    lab.enter(topic.typed, "0.2")
    topic = lab.open_topic("inference/from-y")
    lab.enter(topic.typed, "5")
    assert json_report(Analysis(lab.session.scene))["other_fits"]["weighted"]["n"] == 8
    assert "ignores the error bars" in lab.words()


def test_readings_lead_the_panel_outlast_a_slip_and_come_into_view(lab):
    topic, tip = lab.show(eight(TIGHT), topic="inference/from-y"), lab.window.steps.try_this
    assert (topic.numbers.isVisible(), tip.isVisible()) == (False, False)
    lab.enter(topic.typed, "14 15x")
    lab.keys("Backspace", "Return")
    lab.type(" 16")
    lab.keys("Return")
    assert readings_of(lab.session.scene) == (14, 15, 16)
    assert (topic.numbers.isVisible(), tip.isVisible()) == (True, True)
    assert (view := lab.session.view).contains(quantity_of(topic.results, "calibration.x").value, 15)
    lab.enter(topic.typed, "1400")
    assert lab.session.view == view
    lab.enter(topic.typed, "slip")
    lab.canvas.setFocus()
    assert topic.typed.text() == "1400"


def test_the_penalty_is_in_sight_under_a_long_equation_and_above_the_scenes(lab):
    lab.window.resize(1280, 680)
    topic = lab.show(wiggles(), Scene())
    for control in (topic.slider, topic.numbers):
        assert control.visibleRegion().boundingRect().height() >= 0.75 * control.height()


def test_a_p_too_small_for_a_double_is_still_shown_as_small(lab):
    x = np.arange(300.0)
    topic = lab.show(Scene(Data.of(x, x + np.sin(x))), topic="other-fits/error-bars")
    lab.enter(topic.typed, "0.01")
    assert "p < 0.0001" in topic.terms.text()
    assert "p, both tails\t< 0.0001" in lab.open_topic("inference/test").numbers.text()
    lab.session.set(SHOW_INFERENCE, True)
    lab.settle()
    assert "< 0.0001" in lab.window.fit_panel.coefficients.text()


def test_a_tie_is_said(lab):
    assert "tie under Σ |e|" in lab.show(first_sample(), topic="other-fits/distance").words.text()
    assert "tie" not in lab.show(cloud(31), topic="other-fits/distance").words.text()


def test_a_result_on_its_way_arrives_for_all_at_once(lab):
    deferred, go = Deferred(lab.session, lab.window), threading.Event()
    answers = [deferred.get("key", lambda _: go.wait(5), True), deferred.get("key", lambda _: True, False)]
    go.set()
    lab.settle()
    assert (answers, deferred.get("key", None, False)) == ([None, None], True)


def test_shuffles_that_tie_with_the_real_slope_are_drawn_as_steep(lab):
    topic = lab.show(SHUFFLES.set(AWKWARD["two points"], 200), topic="inference/shuffle")
    seen, view = Sight.of_plot(topic.subject), topic.subject.area.view
    across = np.linspace(view.left, view.right, 300)
    assert (
        seen.share(across, 0.3 * view.top, LIGHT.accent, 0.3)
        == 0
        < seen.share(across, 0.3 * view.top, LIGHT.error, 0.4)
    )


def test_best_is_named_clear_of_the_curves(lab, monkeypatch):
    hidden, draw = [], LabelPlacer._draw

    def spy(labels, box, *rest):
        hidden.append(labels._points_in(box) if labels._points else None)
        draw(labels, box, *rest)

    for scene, step in ((wiggles(), "overfitting/penalty"), (eight(), "other-fits/nearby")):
        plot = lab.show(scene, topic=step).subject
        with monkeypatch.context() as patch:
            patch.setattr(LabelPlacer, "_draw", spy)
            plot.grab()
    assert hidden == [0, 0]
