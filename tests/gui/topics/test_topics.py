"""Journeys through each topic."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.document.scales import Scale
from core.document.scene import Scene
from core.document.truth import Truth
from core.document.view import View
from core.editing import columns
from core.editing.edits import with_view
from core.library import examples
from core.topics.catalogue import quantity_of
from core.topics.sampling.settings import drawn_from
from gui.base.theme import theme
from gui.topics.data.model import PointsModel
from scripts.made_up import cloud, scene_of
from tests.scenes import AWKWARD

SIDE_BY_SIDE = with_view(
    scene_of([1, 2, 3, 4, 5, 6, 7, 8], [4, 5.2, 5.8, 7, 8, 9.2, 9.8, 11], [0] * 4 + [1] * 4), View(0, 9, -6, 13)
)


def value(table, row, column=-1):
    return table.cells(row)[column].text


def test_the_table_and_the_canvas_share_selection_and_edits(lab):
    table = lab.show(scene_of([3, 1, 2], [6, 3, 2])).table

    def click_cell(row, column):
        QTest.mouseClick(
            table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(table.points.index(row, column)).center()
        )
        table.setFocus()
        lab.settle()

    lab.click((2, 2))
    assert [index.row() for index in table.selectionModel().selectedRows()] == [2]
    table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    click_cell(0, 1)
    assert lab.session.selection.tolist() == [1]
    lab.type("-4.5")
    lab.keys("Return")
    assert (lab.points[1], lab.session.scene.model.degree) == ((1, -4.5), 1)
    lab.type("abc")
    lab.keys("Return")
    assert "not taken" in lab.toast
    click_cell(3, 0)
    for text, key in (("7", "Tab"), ("8", "Return"), ("9", "Tab"), ("10", "Return")):
        lab.type(text)
        lab.keys(key)
    assert lab.points[3:] == [(7, 8), (9, 10)]
    click_cell(0, 0)
    lab.keys("Shift+Right", "Ctrl+C", "Del")
    click_cell(4, 0)
    lab.keys("Ctrl+V")
    assert (len(lab.points), lab.points[-1]) == (5, (1, -4.5))


def test_axis_edits_are_undoable_and_say_why_not(lab):
    lab.show(scene_of([1, 2, 6], [0, 3, 2]))
    lab.session.edit("Log y", lambda scene: columns.set_scale(scene, "y", Scale("ln")))
    assert len(lab.points) == 2
    lab.keys("Ctrl+Z")
    lab.session.edit("Centre x", lambda scene: columns.centred(scene, "x"))
    lab.settle()
    assert (lab.points[0], lab.canvas.plot_view.plot.frame.x.title) == ((-2, 0), "x − 3")
    lab.keys("Ctrl+Z")
    assert all(lab.session.view.contains(*point) for point in lab.points)


def test_dragging_a_group_makes_the_paradox_and_one_undo_ends_it(lab):
    topic = lab.show(SIDE_BY_SIDE, topic="simpson")
    slope = value(topic.table.numbers, 4, 2)
    assert topic.headline.text() == "No reversal"
    lab.press((6.5, 9.5))
    lab.move((6.5, 5))
    lab.move((6.5, -2))
    assert topic.headline.text() == "Simpson's paradox"
    assert topic.sentence.text().startswith("y rises with x in each of the groups, but falls")
    assert value(topic.table.numbers, 4, 2) == slope
    lab.release((6.5, -2))
    assert lab.points[4] == pytest.approx((5, -3.5), abs=0.05)  # This is within a pixel.
    lab.menu("Undo: Move group")
    assert (topic.headline.text(), lab.session.history.undo_label) == ("No reversal", None)


def test_dragging_a_penguin_moves_its_species_line_and_the_pooled_one(lab):
    lab.from_gallery("Palmer penguins")

    def slopes():
        return [value(lab.topic.table.numbers, row, 2) for row in (1, 3, 4, 5)]

    before = slopes()
    assert before == ["−0.08502", "0.1788", "0.2048", "0.2222"]
    assert "CC0" in lab.window.status.source.text()
    lab.drag((59.6, 17.0), (59.6, 21.5))
    assert [now != then for now, then in zip(slopes(), before, strict=True)] == [True, False, True, False]


def test_taking_the_differences_away_is_only_a_view(lab):
    lab.push(lab.open_topic("simpson").example)
    topic, points, within = lab.topic, lab.points, lab.session.analysis.simpson.within_slope
    topic.take_away.track.setValue(50)
    lab.settle()
    centre = lab.session.analysis.simpson.pooled
    assert lab.is_inked((13.5, centre.mean_y + within * (13.5 - centre.mean_x)))
    assert "adjusted" in lab.canvas.plot_view.plot.frame.x.title
    lab.click((1, 40))
    assert (lab.points, lab.session.unsaved) == (points, False)


def test_groups_are_added_sprayed_renamed_left_out_and_deleted(lab):
    topic = lab.open_topic("simpson/groups")
    lab.push(topic.add)
    lab.push(topic.spray)
    lab.drag((2, 8), (5, 9))
    sprayed = lab.session.analysis.group_rows[1].n
    assert (sprayed, lab.session.history.undo_label) == (10, "Paint points")
    lab.push(topic.rename)
    lab.type("Mine")
    lab.keys("Return")
    topic.list.item(0).setCheckState(Qt.CheckState.Unchecked)
    lab.settle()
    assert [(group.name, group.included) for group in lab.session.scene.groups] == [("Group 1", False), ("Mine", True)]
    assert lab.session.analysis.fit.n == sprayed
    lab.push(topic.delete)
    assert len(lab.points) == 12


def test_one_undo_returns_the_users_data_after_any_amount_of_making(lab):
    topic, mine = lab.open_topic("simpson/make"), lab.points
    lab.push(topic.draw)
    assert topic.headline.text() == "Simpson's paradox"
    topic.sliders["Offset between"].track.setValue(60)
    topic.sliders["Groups"].track.setValue(11)
    lab.settle()
    assert (topic.headline.text(), len(lab.points)) == ("No reversal", 260)
    lab.keys("Ctrl+Z")
    assert lab.points == mine


def test_awkward_groups_each_get_a_row_and_a_reason(lab):
    rows = lab.show(AWKWARD["odd groups"], topic="simpson").table.numbers.text().splitlines()[3:]
    assert [words in row for words, row in zip(("There is 1", "1 x value", "0.", "No points"), rows, strict=True)] == [
        True
    ] * 4


def test_your_line_is_dragged_typed_and_glides_onto_the_best(lab):
    topic = lab.show(examples.five_points(), topic="least-squares/guess")
    lab.push(topic.hide_best)
    assert (lab.equation, value(topic.rss, 1)) == ("", "—")
    for x in topic.own.x.tolist():
        lab.drag((x, topic.own.at(np.array([x]))[0]), (x, 7))
    assert float(value(topic.rss, 0)) == pytest.approx(64, abs=0.1)  # a pixel is about 0.02
    lab.enter(topic.fields[1][1], "2")
    lab.enter(topic.fields[0][1], "1")
    assert value(topic.rss, 0) == "8"
    lab.push(topic.show_best)
    topic.glide.setCurrentTime(topic.glide.duration())
    lab.settle()
    assert (value(topic.rss, 0), value(topic.rss, 1), topic.fields[1][1].text()) == ("6.4", "6.4", "2.4")
    lab.keys("Ctrl+Z")
    assert value(topic.rss, 0) == "8"


def test_dragging_the_dot_on_the_surface_moves_your_line(lab):
    topic = lab.show(examples.five_points(), topic="least-squares/surface")
    lab.drag(tuple(topic.surface.own), (-0.2, 2.4), plot=topic.plots[0])
    assert topic.own.at(np.array([0.0, 5.0])) == pytest.approx([-0.2, 11.8])
    assert [value(topic.numbers, row) for row in (2, 3)] == ["0", "0"]


def test_sigma_goes_to_the_peak_and_the_working_copies_as_latex(lab):
    topic = lab.show(examples.five_points(), topic="least-squares/likelihood")
    lab.push(topic.to_peak)
    assert topic.sigma == pytest.approx((quantity_of(topic.results, "own.rss").value / 5) ** 0.5)
    lab.push(lab.open_topic("least-squares/working").copy)
    assert r"\frac{24}{10} = 2.4" in QApplication.clipboard().text()


def test_x0_reads_out_both_intervals_and_warns_outside_the_data(lab):
    topic = lab.show(examples.stopping_distances(), topic="diagnostics/bands")
    lab.enter(topic.probe.typed, "4")
    assert [value(topic.numbers, row) for row in range(3)] == ["−1.849", "−12.33 to 8.631", "−34.50 to 30.80"]
    assert not topic.words.text()
    foot = int(lab.canvas.area.bottom) - 14
    lab.drag(QPoint(lab.pixel((4, 0)).x(), foot), QPoint(lab.pixel((26, 0)).x(), foot))
    assert (topic.probe.x, "Extrapolating" in topic.words.text(), lab.session.unsaved) == (26, True, False)


def test_the_residual_plot_is_linked_and_a_held_point_shows_the_fit_without_it(lab):
    topic = lab.show(examples.far_point(), topic="diagnostics/residuals")
    spot = 18, topic.influence.residual[-1]
    lab.move(spot, plot=topic.plots[0])
    assert lab.session.hover == 14
    lab.click(spot, plot=topic.plots[0])
    assert lab.session.selection.tolist() == [14]
    assert lab.pixels_of(theme().own) == 0
    lab.press((18, 6))
    lab.move((18, 8))
    assert lab.pixels_of(theme().own) > 100
    lab.release((18, 8))


def test_compare_shows_anscombes_four_at_once(lab):
    lab.from_gallery("Anscombe's quartet")
    assert [value(lab.topic.numbers, row, 3) for row in range(1, 5)] == ["1.53"] * 4
    lab.click(QPoint(90, 90), plot=lab.topic.grid.plots[2])
    assert lab.session.scene.name == "Anscombe III"


def test_a_sample_replaces_the_points_in_one_step_and_sigma_reaches_zero(lab):
    topic, mine = lab.open_topic("sampling"), lab.points
    lab.push(topic.draw)
    topic.sigma.track.setValue(0)
    lab.settle()
    assert (lab.equation, topic.words.text()) == ("ŷ = 1 + 2 x", "")
    assert "single spike" in lab.open_topic("sampling/slice").words.text()
    lab.open_topic("sampling/truth").shape.activated.emit(2)
    lab.settle()
    assert "lack of fit" in topic.words.text()
    lab.keys("Ctrl+Z")
    assert lab.points == mine


def test_ten_thousand_samples_settle_and_a_long_run_can_be_stopped(lab):
    topic = lab.show(drawn_from(Scene(), Truth(n=5)), topic="sampling/divisor")
    lab.push(topic.buttons.many)
    assert topic.buttons.count.text() == "10,001 samples"
    assert [float(value(topic.numbers, row)) for row in (1, 2)] == pytest.approx([1, 0.6], abs=0.02)
    topic.change_truth(n=10_000)
    QApplication.processEvents()
    assert topic.buttons.play.text() == "Stop"
    lab.push(topic.buttons.play)
    assert topic.pile.wanted < 10_000
    lab.keys("+", "+", "+", "+")
    topic.change_truth(n=5)
    lab.settle()
    assert "allowed no fit" in topic.buttons.count.text()


def test_the_animation_stops_for_the_users_own_edit(lab):
    buttons = lab.show(drawn_from(Scene(), Truth()), topic="sampling/repeat").buttons
    lab.push(buttons.play)
    buttons.beat.timeout.emit()
    assert lab.topic.pile.wanted >= 2
    lab.keys("Ctrl+Z")
    buttons.beat.timeout.emit()
    assert (buttons.beat.isActive(), lab.topic.pile.wanted) == (False, 1)


def test_through_every_point_then_new_data_shows_the_miss(lab):
    topic = lab.show(examples.eight_from_a_wave())
    lab.push(topic.through)
    lab.push(topic.new_data)
    assert [value(topic.numbers, row) for row in range(3)] == ["0", "—", "35.07"]
    lab.click((3, topic.plots[0].area.view.centre[1]), plot=topic.plots[0])
    assert lab.session.scene.model.degree == topic.errors.best[0] == 3
    before = value(topic.numbers, 1)
    lab.press(lab.points[2])
    lab.move((3, 5))
    assert value(topic.numbers, 1) != before
    lab.release((3, 5))
    lab.show(examples.stopping_distances(), topic="overfitting")
    lab.push(topic.through)
    assert "same x" in lab.toast
    assert "fitted to the other 38" in lab.words()


def test_a_large_scenes_errors_catch_up_after_a_drag(lab):
    topic = lab.show(cloud(30_000), topic="overfitting")
    lab.press(lab.points[0])
    lab.move((5, 9))
    assert "Catching up" in topic.numbers.cells(0)[1].tip
    lab.release((5, 9))
    assert topic.errors.training[1] == pytest.approx(lab.session.analysis.fit.sigma2_mle)


def test_selecting_everything_does_not_visit_every_row_of_the_table(lab, monkeypatch):
    asked, flags = [], PointsModel.flags
    monkeypatch.setattr(PointsModel, "flags", lambda model, index: asked.append(1) or flags(model, index))
    lab.show(cloud(20_000))
    lab.keys("Ctrl+A")
    assert len(lab.session.selection) == 20_000
    assert 0 < len(asked) < 1_000
