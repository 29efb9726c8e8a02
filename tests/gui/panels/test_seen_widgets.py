"""Painted words and numbers are on the screen, and are the right ones."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF

from core.document.scene import Scene
from core.document.truth import Truth
from core.topics.sampling.settings import drawn_from
from gui.base.theme import LIGHT
from gui.drawing.formula import SIZE
from gui.plots.plot import Plot
from gui.widgets.stat_table import StatTable
from gui.widgets.text import Readout
from scripts.driver import STEPS, viewport_of
from scripts.made_up import scene_of
from tests.gui.seeing import Sight, pixels_of
from tests.gui.textbook import GROUP, X, Y, eight, fitted
from tests.thorough import one_in


def scene_for(step):
    if step.startswith(("sampling", "overfitting")):
        return drawn_from(Scene(), Truth(), 40)
    return eight(group=GROUP, names=["Shade", "Sun"])


def on_show(lab, kind):
    return [
        widget
        for widget in lab.window.findChildren(kind)
        if widget.isVisible() and widget.width() > 30 and widget.height()
    ]


def expect_cells(table):
    """Each cell's text is in the middle of its row, after the one before it."""
    seen, rows = Sight.of(table), [line.split("\t") for line in table.text().split("\n")]
    for index, row in enumerate(rows):
        high, left = seen.height / len(rows), 0.0
        for text in filter(None, row):
            within = QRectF(left, index * high, seen.width - left, high)
            box = seen.expect_text(text, within)
            assert abs(box.center().y() - within.center().y()) <= 3, text
            left = 0.0 if row.count(text) > 1 or len(text) < 4 else box.right()


def expect_ticks(seen, side, low, high):
    step = 10 ** np.floor(np.log10((high - low) / 4))
    counts = sorted(range(int(np.ceil(low / step)), int(np.ceil(high / step))), key=lambda n: (n % 5 > 0, n % 2))
    values = [round(count * step, 9) for count in counts]
    labelled = (value for value in values if seen.has_tick(side, value, sizes=(11, 12)))
    assert len([*zip(range(2), labelled, strict=False)]) == 2, f"the {side} axis lacks labels at its values"


def expect_frame(plot):
    seen, frame, view = Sight.of_plot(plot), plot.describe().frame, viewport_of(plot).view
    corner = QRectF(0, 0, 40 + 10 * len(frame.title), seen.rect.top())
    title = seen.expect_text(frame.title, corner, sizes=(12, 13, 11), slack=0.3)
    seen.pixels[: int(title.bottom()), int(title.left()) : int(title.right())] = 255  # a key may repeat its words
    for text, swatch in frame.legend:
        seen.expect_key(text, swatch.colour)
    if frame.x.caption:
        seen.expect_text(frame.x.caption, QRectF(0, seen.rect.bottom() + 10, seen.width, 60), sizes=(11, 14), slack=0.3)
    if frame.y.caption:
        beside = QRectF(0, 0, seen.rect.left(), seen.height)
        seen.expect_text(frame.y.caption, beside, sizes=(11, 14), upright=True, slack=0.3)
    for side, scale, ends in (("x", frame.x, (view.left, view.right)), ("y", frame.y, (view.bottom, view.top))):
        if scale.log:
            assert any(seen.has_tick(side, power, f"{10**power}") for power in (1, 0))
        elif scale.names is None:
            expect_ticks(seen, side, *ends)


def expect_screen_is_fresh(lab):
    """A grab paints anew, so only the screen can show that a repaint was never asked for."""
    window = lab.window
    shown = pixels_of(window.screen().grabWindow(window.winId(), 0, 0, window.width(), window.height()).toImage())
    stale = np.abs(shown - pixels_of(window.grab().toImage())) > 60
    assert stale.sum() < 30, f"stale pixels about {np.argwhere(stale).mean(axis=0)[1::-1]}"


@pytest.mark.parametrize("step", one_in(2, STEPS))
def test_a_steps_tables_readouts_and_plot_frames_are_seen_and_follow_a_drag(lab, step):
    topic = lab.show(scene_for(step), topic=step)
    for table in on_show(lab, StatTable):
        if step == STEPS[0] or not lab.window.fit_panel.isAncestorOf(table):
            expect_cells(table)
    for readout in lab.window.findChildren(Readout):
        if readout.isVisible() and readout.text() and (step == STEPS[0] or topic.isAncestorOf(readout)):
            box = Sight.of(readout).expect_text(readout.text())
            assert abs(box.center().y() - readout.height() / 2) <= 3
    for plot in on_show(lab, Plot):
        expect_frame(plot)
    start = lab.pixel(lab.points[2])
    lab.press(start)
    lab.move(start + QPoint(20, 30))
    lab.move(start + QPoint(30, 50))
    expect_screen_is_fresh(lab)
    lab.release(start + QPoint(30, 50))


def test_the_equation_and_its_numbers_are_the_right_ones_to_the_digit(lab):
    lab.show(scene_of([0, 1, 2, 3], [1, 3, 2, 6]))
    panel = lab.window.fit_panel
    equation, coefficients = Sight.of(panel.equation), Sight.of(panel.coefficients)
    box = equation.expect_text("ŷ = 0.9 + 1.4 x", sizes=(18,))
    assert box.left() <= 2
    assert not equation.find("ŷ = 0.8 + 1.4 x", sizes=(18,))
    assert coefficients.expect_text("0.9").bottom() < coefficients.expect_text("1.4").top()
    assert not any(map(coefficients.find, ("0.8", "0.6", "1.1")))
    Sight.of(panel.noise).expect_text("2.1")
    Sight.of(panel.summary).expect_text("RSS = 4.2")
    lab.push(panel.widen)
    expect_cells(panel.coefficients)


def test_the_data_table_shows_each_value_in_its_cell_and_tints_the_selected_row(lab):
    table = lab.show(eight(group=GROUP, names=["Shade", "Sun"])).table
    lab.click((X[4], Y[4]))
    seen = Sight.of(table.viewport())
    for row in range(6):
        for column, text in enumerate((f"{X[row]:g}", f"{Y[row]:g}", ("Shade", "Sun")[GROUP[row]])):
            cell = QRectF(table.visualRect(table.model().index(row, column)))
            off = seen.expect_text(text, cell.adjusted(0, 0, -1, -1)).center() - cell.center()
            assert abs(off.y()) <= 2.5
            assert abs(off.x()) <= 2 or column == 2
        band = slice(int(cell.top()), int(cell.bottom()))
        assert seen.tinted(LIGHT.groups[GROUP[row]], 0.6)[band, int(cell.left()) :].sum() > 15 or row == 4
        assert (seen.tinted(LIGHT.accent, 0.15)[band].mean() > 0.5) == (row == 4)


def test_the_share_bar_is_split_at_r_squared(lab):
    seen = Sight.of(lab.show(eight(), topic="diagnostics/residuals").bar)
    explained = np.arange(seen.width) < seen.width * np.corrcoef(X, Y)[0, 1] ** 2
    assert (seen.tinted(LIGHT.accent) != explained).sum(axis=1).max() <= 1
    assert (seen.tinted(LIGHT.error) == explained).sum(axis=1).max() <= 1


def test_the_formula_sheet_has_each_value_after_its_formula(lab):
    sheet = lab.show(scene_of([0, 1, 2, 3], [1, 3, 2, 6]), topic="least-squares/working").sheet
    seen = Sight.of(sheet)
    # The sheet is enlarged to fit, in steps of a twentieth.
    size = next(each for each in SIZE * np.arange(14, 33) / 20 if seen.find("= 1.05", sizes=(each,), maths=True))
    assert not any(seen.find(f"= {wrong}", sizes=(size,), maths=True) for wrong in ("1.7", "0.4", "4.7"))
    for value in ("1.5", "7", "1.4", "0.9", "4.2", "2.1", "1.05"):
        box = seen.expect_text(f"= {value}", sizes=(size,), maths=True)
        before = np.s_[int(box.top()) : int(box.bottom()), max(int(box.left()) - 220, 0) : int(box.left())]
        assert seen.tinted(LIGHT.ink, 0.4)[before].sum() > 30, value


def test_a_plot_with_nothing_to_show_gives_its_reason(lab):
    (plot,) = lab.show(Scene(), topic="least-squares/likelihood").plots
    Sight.of(plot).expect_text(plot.describe().reason, slack=0.3)


def test_the_import_preview_plots_the_points(lab, answers, tmp_path):
    def look(dialog):
        dialog.worker.wait()
        Sight.of_plot(dialog.findChild(Plot)).expect_marks(X, Y, LIGHT.groups[0])

    (path := tmp_path / "eight.csv").write_text("".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True)))
    answers.will(path, look)
    lab.keys("Ctrl+Shift+O")


def test_presenting_puts_a_halo_on_the_pointer_and_keeps_the_picture_right(lab):
    lab.show(eight())
    lab.keys("Shift+F5")
    lab.move((2, 9))
    seen, corner = Sight.of(lab.window), lab.canvas.mapTo(lab.window, lab.pixel((2, 9)))
    rows, columns = np.nonzero(seen.tinted("#f0b000", 0.6))
    assert len(rows) > 60
    assert np.hypot(columns.mean() + 0.5 - corner.x(), rows.mean() + 0.5 - corner.y()) < 1.5
    canvas = Sight.of_plot(lab.canvas)
    canvas.expect_marks(X, Y, LIGHT.groups[0], radius=10)
    canvas.expect_curve(X, fitted()(X), LIGHT.ink)


@pytest.mark.parametrize("presented", [False, True])
def test_a_notice_covers_no_plot(lab, presented):
    lab.open_topic("least-squares/working")
    lab.keys(*["Shift+F5"][:presented])
    board, toast = lab.window.board, lab.window.toast
    lab.session.notice.emit("The simulated points are in a new scene. Yours are still in scene 1.")
    lab.settle()
    assert toast.isVisible()
    assert lab.window.rect().contains(toast.geometry())
    assert toast.y() >= board.mapTo(lab.window, board.rect().bottomLeft()).y() - 8
