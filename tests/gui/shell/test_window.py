"""What goes where in the window, what a scene has on show, and what a presentation keeps."""

import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu, QScrollBar

from core.document.options import SHOW_INFERENCE
from core.document.showing import with_shown
from core.document.view import View
from core.fitting.model import Model
from core.library.example_list import SPRING
from core.library.examples import curve, eight_from_a_wave, penguins, study_time
from gui.base.theme import LIGHT, theme
from gui.panels.on_show import OnShow
from gui.panels.showables import showables
from gui.widgets.text import shortened
from scripts.driver import STEPS
from scripts.made_up import scene_of
from tests.gui.seeing import Sight
from tests.thorough import one_in

FOUR = [0, 1, 2, 3], [1, 3, 2, 6]


def choose(lab, picker, text):
    """The two clicks: the picker, and an entry of its menu."""
    assert picker.isVisible()
    menu = picker.menu()
    menu.aboutToShow.emit()
    entries = (each for part in (menu, *menu.findChildren(QMenu)) for each in part.actions())
    (entry,) = (each for each in entries if each.text() == text and each.isEnabled())
    entry.trigger()
    lab.settle()


def tick(lab, *keys):
    lab.keys("W")
    (listing,) = (each for each in lab.window.findChildren(OnShow) if each.isVisible())
    for key in keys:
        lab.push(listing.checks[key])
    listing.close()
    lab.window.activateWindow()
    lab.settle()


def test_the_first_launch_has_no_picker_strip_or_note(lab):
    window = lab.window
    quiet = window.toolbar.pickers, window.scene_strip, window.scene_bar, window.status.notes, window.status.restore
    assert not any(each.isVisible() for each in quiet)
    lab.show(penguins())
    assert window.toolbar.pickers.isVisible()


def test_the_card_shows_degree_five_whole_and_keeps_its_size_through_a_drag(lab):
    lab.window.resize(1280, 720)
    card = lab.window.fit_panel
    as_line = card.height()
    lab.show(SHOW_INFERENCE.set(replace(curve(), model=Model(5)), True))
    assert card.height() > as_line
    assert not [bar for bar in card.findChildren(QScrollBar) if bar.maximum()]
    before, start = card.geometry(), lab.pixel(lab.points[20])
    lab.press(start)
    for step in (QPoint(0, -150), QPoint(60, 90)):
        lab.move(start + step)
        assert card.geometry() == before
    lab.release(start)


def test_a_typed_x_gives_the_prediction_marks_it_and_can_be_taken_away(lab):
    lab.show(scene_of(*FOUR))
    row = lab.window.fit_panel.prediction
    lab.enter(row.field, "1,5")
    assert row.answer.text() == "ŷ = 3"
    assert lab.colour_at((1.5, 3)).name() == LIGHT.accent
    lab.push(lab.window.fit_panel.widen)
    half = 4.302653 * math.sqrt(2.1 / 4)
    assert row.intervals.cells(0)[1].text == f"−{half - 3:.4f} to {3 + half:.3f}"
    lab.enter(row.field, "9")
    assert row.answer.text() == "ŷ = 13.5, outside the data"
    lab.enter(row.field, " ")
    assert (row.answer.text(), row.intervals.count) == ("ŷ = ?", 0)


def test_pickers_change_column_scale_and_groups_and_restore_takes_a_drag_back(lab):
    lab.show(penguins())
    pickers, status = lab.window.toolbar.pickers, lab.window.status
    choose(lab, pickers.y_picker, "Body mass (g)")
    choose(lab, pickers.y_picker, "ln(y)")
    choose(lab, pickers.groups, "Island")
    assert lab.equation.startswith("ln(Body mass) = ")
    assert lab.window.fit_panel.equation.second.startswith("Body mass = ")
    assert {group.name for group in lab.session.scene.groups} == {"Biscoe", "Dream", "Torgersen"}
    as_given, start = lab.equation, lab.pixel(max(lab.points))
    lab.drag(start, start + QPoint(-20, 120))
    assert "1 moved" in status.notes.text()
    assert lab.equation != as_given
    lab.push(status.restore)
    assert (lab.equation, status.restore.isVisible()) == (as_given, False)


def test_a_right_click_on_an_axis_offers_its_scales(lab):
    lab.show(scene_of([1, 2, 4, 8], [1, 2, 3, 4]))
    at = QPoint(round(lab.canvas.area.left) + 200, round(lab.canvas.area.bottom) + 10)
    lab.canvas.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, lab.canvas.mapToGlobal(at)))
    menu = QApplication.activePopupWidget()
    next(each for each in menu.actions() if each.text() == "ln(x)").trigger()
    menu.close()
    lab.settle()
    assert lab.session.analysis.fit.r_squared == pytest.approx(1)


def test_an_unticked_number_leaves_the_screen_and_the_narration(lab):
    lab.show(scene_of(*FOUR))
    lab.window.narrator.speak()
    assert "2.1" in lab.canvas.accessibleDescription()
    tick(lab, "fit/reading", "equation", "slope", "sigma2_unbiased", "curve")
    lab.window.narrator.speak()
    assert "1.4" not in lab.words()
    assert "2.1" not in lab.words()
    assert "0.9" in lab.words()
    assert not lab.is_inked((1.5, 3))
    lab.move((2, 2))
    assert lab.session.hover is not None
    assert not Sight.of_plot(lab.canvas).find("residual −1.7")
    tick(lab, "slope", "curve")
    assert "1.4" in lab.words()
    lab.keys("E")
    lab.move((2, 5))
    lab.move((2, 2))
    assert Sight.of_plot(lab.canvas).find("residual −1.7")
    assert lab.is_inked((1.5, 3))


@pytest.mark.parametrize("step", one_in(3, STEPS, start=1))
def test_with_everything_unticked_a_presentation_is_the_bare_points(lab, step):
    for scene in (study_time(), eight_from_a_wave(), *SPRING.build()):
        if not lab.show(scene, topic=step).is_empty:
            break
    listed = [each for section in showables(lab.window.steps).values() for each in section]
    assert all(each.title for each in listed)
    lab.session.look(lambda scene: with_shown(scene, (key for each in listed for key in (each.key, *each.also)), False))
    lab.keys("Shift+F5")
    assert lab.canvas.width() == lab.window.width()
    assert lab.canvas.height() == lab.window.board.height()
    assert not lab.canvas.plot_view.plot.frame.legend


def test_presenting_keeps_what_was_open_and_reaches_any_step_until_reset(lab):
    lab.show(SHOW_INFERENCE.set(scene_of(*FOUR), True), topic="least-squares/guess")
    lab.keys("Shift+F5")
    assert lab.window.fit_panel.coefficients.isVisible()
    assert "0.648" in lab.words()
    assert lab.topic.fields[1][1].isVisible()
    choose(lab, lab.window.present_bar.choices.step, "Loss surface")
    assert lab.topic.subject.width() > lab.canvas.width() > lab.canvas.height()
    choose(lab, lab.window.present_bar.choices.pickers.y_picker, "ln(y)")
    assert lab.equation.startswith("ln(ŷ)")
    lab.keys("R")
    assert (lab.topic.title, lab.equation) == ("Your line", "ŷ = 0.9 + 1.4 x")


def test_space_and_right_advance_unless_a_point_is_selected(lab):
    lab.show(*(scene_of(*FOUR) for _ in range(4)))
    lab.keys("Space", "Right")
    assert lab.session.scene_index == 0
    lab.keys("Shift+F5", "Space", "Right", "Right", "Left")
    assert lab.session.scene_index == 2
    lab.drag((2, 2), (2, 4))
    lab.keys("Left", "Space")
    assert lab.points[2][0] == pytest.approx(2, abs=0.011)
    lab.keys("Left")
    assert lab.session.scene_index == 1
    lab.keys("Space", "]", "Right")
    assert lab.session.scene_index == 2
    assert lab.points[0][0] > 0


def test_each_plot_can_be_enlarged_and_a_divider_is_remembered(new_lab):
    lab = new_lab()
    step, board = lab.show(curve(), topic="diagnostics/residuals"), lab.window.board
    for plot in (*step.plots, lab.canvas):
        lab.keys("Z")
        assert [each for each in (lab.canvas, *step.plots) if each.isVisible()] == [plot]
        assert plot.size() == board.size()
    lab.push(board.enlarge)
    assert all(plot.isVisible() for plot in step.plots)
    handle, before = board.parentWidget().handle(1), board.width()
    lab.drag(QPoint(1, 200), QPoint(-119, 200), plot=handle)
    assert board.width() < before - 50
    assert abs(new_lab().window.board.width() - board.width()) <= 2


@pytest.mark.parametrize(
    "step", ["sampling/repeat", "overfitting/bias-variance", "simpson/verdict", "other-fits/error-bars"]
)
def test_a_step_with_nothing_to_show_has_no_empty_plot(lab, step):
    assert not any(plot.isVisible() for plot in lab.show(scene_of(*FOUR), topic=step).plots)


def test_a_hover_box_keeps_off_the_points_and_the_line(lab):
    x, y = np.array([0, 10, 5, 5.6, 6.2, 5.6, 6.2, 5]), np.array([0, 10, 7, 7.3, 7.3, 7.7, 7.7, 1])
    lab.show(scene_of(x, y))
    lab.move((5, 7))
    seen = Sight.of_plot(lab.canvas)
    box = seen.expect_text("x 5,  y 7").united(
        seen.expect_text(f"residual {7 - np.polyval(np.polyfit(x, y, 1), 5):.3g}")
    )
    along = np.linspace(0, 10, 200)
    for spot in (*zip(x, y, strict=True), *zip(along, lab.session.analysis.fit.curve(along), strict=True)):
        assert not QRectF(box).contains(lab.pixel(spot))


@pytest.mark.parametrize(
    "names",
    [
        ("Bill length (mm)", "Bill depth (mm)"),
        ("Temperature at noon", "Temperature at dusk"),
        ("a" * 30 + "1" + "a" * 30, "a" * 61),
    ],
)
def test_names_are_never_shortened_to_the_same_text(lab, names):
    assert len(set(shortened(names, theme().font(), 70))) == 2


def test_many_large_squares_do_not_merge_into_a_blot(lab):
    x = np.linspace(0, 10, 50)
    lab.show(scene_of(x, np.where(x < 8, 10 + np.sin(7 * x) / 4, 0)), topic="least-squares/guess")
    own = lab.topic.own
    lab.session.look(replace(own, y=np.zeros(2)).stored_in)
    lab.settle()
    assert np.median([lab.colour_at((at, 2)).lightness() for at in np.linspace(1, 6, 11)]) > 170


def test_a_short_axis_still_has_enough_labels_to_give_its_scale(lab):
    lab.show(scene_of(*FOUR), topic="least-squares/surface")
    lab.keys("Shift+F5")
    lab.session.set_view(View(-3.9, 3.9, 0, 7))
    lab.settle()
    assert list(lab.canvas.plot_view.plot.x_axis.ticks.values()) == ["−2", "0", "2"]
