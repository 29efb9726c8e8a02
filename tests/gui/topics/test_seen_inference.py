"""The Inference topic in the window: its pixels, its drags, and its numbers against the report's."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from scipy import stats

from core.analysis.analysis import Analysis
from core.base.numbers import show, show_interval
from core.document.conceal import with_hidden
from core.document.options import ORIGINAL_AXES
from core.document.scales import Scale
from core.document.scene import Scene
from core.editing import columns
from core.fitting.model import LINE
from core.topics.catalogue import quantity_of
from core.topics.inference.settings import BOOTSTRAPS, SHUFFLES, null_slope_of, readings_of
from gui.base.theme import LIGHT
from gui.printing.figure import figure_image
from scripts.made_up import cloud
from tests.core.topics.test_inference import asking, calibrated
from tests.gui.seeing import DASHED, Sight
from tests.gui.textbook import ACROSS, X, Y, eight, fitted, slope_margin
from tests.reports import json_report
from tests.scenes import AWKWARD

STEPS = [f"inference/{step}" for step in ("test", "shuffle", "bootstrap", "from-y")]
REAL = stats.linregress(X, Y)
TIGHT = X + (Y - fitted()(X)) / 4


def live(lab, key):
    return quantity_of(lab.topic.results, key).value


def reported(lab, part):
    return json_report(Analysis(lab.session.scene))[part]


def arrive(lab):
    lab.topic.glide.setCurrentTime(lab.topic.glide.duration())
    lab.settle()


def test_the_null_line_the_wedge_and_the_tails_are_seen(lab):
    topic = lab.show(eight(), topic="inference/test")
    lab.enter(topic.null, "0.2")
    seen, run = Sight.of_plot(lab.canvas), ACROSS - X.mean()
    seen.expect_curve(ACROSS, Y.mean() + 0.2 * run, LIGHT.own, DASHED)
    for share, there in ((0.85, 1), (1.15, 0)):
        edge = Y.mean() + (REAL.slope - share * slope_margin(X, Y)) * run
        assert seen.share(ACROSS[:30], edge[:30], LIGHT.accent, 0.1, 1) == pytest.approx(there, abs=0.25)
    seen, t = Sight.of_plot(topic.subject), (REAL.slope - 0.2) / REAL.stderr
    across = np.linspace(-4, 4, 81)
    seen.expect_curve(across, stats.t.pdf(across, 6), LIGHT.own)
    seen.expect_segments(t, 0.0, t, 0.4, LIGHT.ink)
    tails, middle = np.array([-1, 1]) * (t + 0.3), np.array([-1, 1]) * (t - 0.3)
    assert [seen.share(at, 0.05, LIGHT.error, 0.3) for at in (tails, middle)] == [1, 0]


def test_tilting_the_null_line_is_one_undo_step(lab):
    topic = lab.show(eight(), topic="inference/test")
    lab.drag((10.5 - 0.06 * 11, Y.mean()), (9.0, Y.mean() + 0.5 * (9 - X.mean())))
    assert null_slope_of(lab.session.scene) == pytest.approx(0.5, abs=0.02)
    assert show(reported(lab, "test")["t"]) in topic.numbers.text()
    lab.keys("Ctrl+Z")
    assert null_slope_of(lab.session.scene) is None


def test_one_shuffle_slides_each_y_to_another_x(lab):
    topic = lab.show(eight(), topic="inference/shuffle")
    topic.glide.setDuration(3_600_000)  # so that only the test moves it
    lab.push(topic.buttons.once)
    rows = topic.pile.source.rows(0)
    topic.glide.setCurrentTime(topic.glide.duration() // 2)
    Sight.of_plot(lab.canvas).expect_marks((X + X[rows]) / 2, Y[rows], LIGHT.own, radius=5)
    arrive(lab)
    dealt, seen = Y[rows], Sight.of_plot(lab.canvas)
    assert sorted(dealt) == sorted(Y) != dealt.tolist()
    seen.expect_marks(X, dealt, LIGHT.own, radius=5)
    seen.expect_curve(ACROSS, fitted(X, dealt)(ACROSS), LIGHT.own)


def test_many_shuffles_pile_up_with_the_steep_ones_marked(lab):
    topic = lab.show(eight(), topic="inference/shuffle")
    lab.push(topic.buttons.many)
    assert f"{reported(lab, 'shuffle')['as_steep']:,} of 10,000" in topic.numbers.text()
    seen, sides = Sight.of_plot(topic.subject), np.array([-1, 1]) * REAL.slope
    seen.expect_segments(REAL.slope, 0.0, REAL.slope, 1.0, LIGHT.ink)
    assert [seen.share(share * sides, 0.1, LIGHT.error, 0.4) for share in (0.9, 1.1)] == [0, 1]
    assert seen.share(np.linspace(-0.3, 0.3, 9), 0.4, LIGHT.accent, 0.3) == 1


def test_one_resample_shows_how_often_each_point_was_drawn(lab):
    topic = lab.show(eight(), topic="inference/bootstrap")
    lab.push(topic.buttons.once)
    arrive(lab)
    rows, seen = topic.pile.source.rows(0), Sight.of_plot(lab.canvas)
    times = np.bincount(rows, minlength=8)
    seen.expect_rings(X[times > 0], Y[times > 0], LIGHT.own)
    assert seen.share(X[times == 0], Y[times == 0], LIGHT.groups[0]) == 0
    seen.expect_label(f"×{times.max()}", X[times.argmax()], Y[times.argmax()])
    seen.expect_curve(ACROSS, fitted(X[rows], Y[rows])(ACROSS), LIGHT.own)


def test_many_resamples_give_a_fan_and_an_interval_beside_the_formulas(lab):
    topic = lab.show(BOOTSTRAPS.set(eight(), 5_000), topic="inference/bootstrap")
    found, seen, top = reported(lab, "bootstrap"), Sight.of_plot(topic.subject), topic.subject.area.view.top
    assert f"{show(found['se'], 3)}\t{show_interval(found['ci'])}" in topic.numbers.text()
    seen.expect_segments(found["ci"][0], 0.88 * top, found["ci"][1], 0.88 * top, LIGHT.accent, 0.9)
    margin = slope_margin(X, Y)
    seen.expect_segments(REAL.slope - margin, 0.94 * top, REAL.slope + margin, 0.94 * top, LIGHT.muted, 0.9)
    rows, across = topic.pile.source.rows(3), np.linspace(1.1, 9, 60)
    assert Sight.of_plot(lab.canvas).share(across, fitted(X[rows], Y[rows])(across), LIGHT.accent, 0.06) > 0.7


def test_a_run_follows_a_drag_with_its_first_samples_and_then_catches_up(lab):
    topic = lab.show(BOOTSTRAPS.set(eight(), 20_000), topic="inference/bootstrap")
    before = live(lab, "bootstrap.se")
    lab.press((X[7], Y[7]))
    lab.move((X[7], 0.0))
    assert live(lab, "bootstrap.se") > 1.3 * before
    assert topic.buttons.count.text().startswith("While you drag")
    lab.release((X[7], 0.0))
    assert (live(lab, "bootstrap.se"), topic.pile.current().drawn) == (
        pytest.approx(reported(lab, "bootstrap")["se"]),
        20_000,
    )


def test_a_large_scenes_run_waits_for_a_drag_and_can_be_stopped(lab):
    topic = lab.show(SHUFFLES.set(cloud(20_000), 20), topic="inference/shuffle")
    start = lab.pixel(lab.points[0])
    lab.press(start)
    lab.move(start + QPoint(30, 30))
    assert "of 20" not in topic.numbers.text()
    assert topic.buttons.count.text() == "Catching up…"
    lab.release(start + QPoint(30, 30))
    assert "of 20" in topic.numbers.text()
    topic.buttons.many.click()
    topic.buttons.play.click()
    lab.settle()
    assert 20 <= topic.pile.wanted < 1_000


def test_readings_are_carried_across_and_down_and_can_be_dragged(lab):
    topic = lab.show(eight(TIGHT), topic="inference/from-y")
    lab.enter(topic.typed, "6, 6.4")
    (x, _, ends), seen = calibrated(X, TIGHT, [6, 6.4]), Sight.of_plot(lab.canvas)
    assert show_interval(ends, 4) in topic.numbers.text()
    seen.expect_segments([1.0, x], 6.2, x, [6.2, 0.0], LIGHT.own, DASHED)
    assert [seen.share(np.add(ends, [gap, -gap]), 2.0, LIGHT.own, 0.1) for gap in (0.1, -0.1)] == [1, 0]
    handle = QPoint(round(lab.canvas.area.left) + 14, lab.pixel((0.0, 6.2)).y())
    lab.drag(handle, QPoint(handle.x(), lab.pixel((0.0, 3.0)).y()))
    assert readings_of(lab.session.scene) == pytest.approx((2.8, 3.2), abs=0.04)


def test_readings_are_typed_in_the_columns_own_units(lab):
    topic = lab.show(columns.set_scale(eight(TIGHT), "y", Scale("ln")), topic="inference/from-y")
    lab.push(topic.start)
    assert X.min() < live(lab, "calibration.x") < X.max()
    lab.enter(topic.typed, "4")
    assert (topic.typed.text(), live(lab, "calibration.x")) == (
        "4",
        pytest.approx(calibrated(X, np.log(TIGHT), [np.log(4)])[0]),
    )
    lab.session.set(ORIGINAL_AXES, True)
    lab.settle()
    Sight.of_plot(lab.canvas).expect_segments(
        [1.5, live(lab, "calibration.x")], 4, live(lab, "calibration.x"), [4, 1.5], LIGHT.own, DASHED
    )


@pytest.mark.parametrize("step", STEPS)
def test_a_step_without_a_line_offers_the_way_to_one_and_gives_no_hidden_fit_away(lab, step):
    for scene, words in (
        (eight(degree=2), "lines only"),
        (with_hidden(asking(eight(TIGHT)), "fit", True), "hidden"),
        (Scene(), "needs 2 points"),
    ):
        topic = lab.show(scene, topic=step)
        assert words in topic.why_not.text()
        assert not topic.numbers.isVisible()
        seen = Sight.of_plot(lab.canvas)
        assert not seen.tinted(LIGHT.own, 0.1).any()
        assert not any(hasattr(plot.describe(), "frame") for plot in topic.plots)
        lab.push(topic.remedy)
        assert lab.topic is topic
        assert topic.words.isVisible()


@pytest.mark.parametrize("step", STEPS[1:])
def test_awkward_lines_can_be_run_read_and_exported(lab, step):
    for name in ("two points", "flat", "noiseless", "leverage one", "huge", "tiny", "steep", "dates", "no intercept"):
        scene = AWKWARD[name]
        topic = lab.show(asking(replace(scene, model=replace(LINE, intercept=scene.model.intercept)), 30), topic=step)
        assert not {"nan", "inf"} & set(f"{lab.words()} {topic.figure_note()}".split()), name
    assert not figure_image(lab.session, topic).isNull()
