"""The digits, dates and names that the window shows."""

import re

import numpy as np
import pytest
from PySide6.QtGui import QTextLayout
from pytest import approx

from core.base.axis import Axis
from core.document.options import SHOW_INFERENCE
from core.editing.edits import change_points
from core.library import examples
from core.topics.least_squares.own_curve import OwnCurve
from core.topics.simpson.adjusting import TAKEN_AWAY
from gui.base.theme import theme
from gui.canvas.marks import point_words
from gui.drawing.text import LaidOutText, flowed
from gui.printing import figure
from gui.printing.figure_painting import FigureText
from scripts.made_up import scene_of
from tests.core.base.test_shown import CLOCK, in_hebrew, value_of
from tests.scenes import with_axes

X = np.arange(20.0)
NOISE = np.random.default_rng(0).uniform(-1, 1, 20)


@pytest.fixture
def painted(monkeypatch):
    """The texts that a widget really draws, after any shortening."""

    def texts_of(widget):
        texts, draw = [], LaidOutText.draw
        with monkeypatch.context() as patch:
            patch.setattr(LaidOutText, "draw", lambda self, *rest: (texts.append(self.text.text()), draw(self, *rest)))
            widget.grab()
        return texts

    return texts_of


def figure_words(lab, monkeypatch):
    lines = []
    monkeypatch.setattr(FigureText, "paint", lambda paragraph, *_: lines.append(paragraph.text))
    figure.figure_image(lab.session, lab.topic)
    return "\n".join(lines)


def hover_words(lab, row):
    return point_words(lab.session, lab.topic, lab.session.scene.points.take(np.array([row])))


@pytest.mark.parametrize("topic", ["simpson", "diagnostics/compare"])
def test_no_table_shows_an_imperfect_fit_as_one(lab, painted, topic):
    step = lab.show(scene_of(X, X + 0.05 * NOISE, X.astype(int) % 2), topic=topic)
    r = np.corrcoef(X, X + 0.05 * NOISE)[0, 1]
    assert {f"R² = {r * r:.6f}", f"r = {r:.6f}"} <= set(painted(lab.window.fit_panel.summary))
    table = step.table.numbers if topic == "simpson" else step.numbers
    assert all(line.split("\t")[-1].startswith("0.9999") for line in table.text().splitlines()[1:])


def test_a_prediction_has_the_digits_of_its_interval(lab):
    lines = lab.show(scene_of(X, 1013.4 + 0.2 * NOISE), topic="diagnostics/bands").numbers.text().splitlines()
    assert re.fullmatch(r"ŷ at x₀\t1013\.\d\d", lines[0])
    assert re.search(r"\t1013\.\d\d to 1013\.\d\d$", lines[1])


@pytest.mark.parametrize("degree", [1, 2, 4])
@pytest.mark.parametrize("wide", [False, True])
def test_the_cards_coefficients_redraw_the_curve_with_years_as_x(lab, degree, wide):
    x = 2000 + X
    lab.show(scene_of(x, 370 + 2 * X + 0.1 * X**2 + NOISE, degree=degree))
    lab.session.set(SHOW_INFERENCE, wide)
    lab.settle()
    card = lab.window.fit_panel
    rising = [value_of(line.split("\t")[1]) for line in card.coefficients.text().splitlines()[wide:]]
    centre = re.search(r"\(x − (\d+)\)", card.title.text())
    drawn = np.polyval(rising[::-1], x - (int(centre[1]) if centre else 0))
    assert drawn == approx(lab.session.analysis.fit.curve(x), abs=0.1)


@pytest.mark.parametrize("topic", ["least-squares/working", "data"])
def test_no_number_is_cut_short(lab, painted, topic):
    step = lab.show(scene_of(1e9 * np.log(X + 2), 1e-19 * (X + NOISE), X.astype(int) % 2), topic=topic)
    texts = painted(step.table if topic == "data" else step.points)
    assert sum("×10" in text for text in texts) > 5
    assert not [text for text in texts if re.search(r"[\d×⁰-⁹¹²³].*…", text)]


def test_a_narrow_column_keeps_the_fraction_of_a_second(lab, painted):
    table = lab.show(with_axes(scene_of(X / 864_000, X, X.astype(int) % 2), x_axis=CLOCK)).table
    assert any(text.endswith("10:00:00.300") for text in painted(table))


def test_a_readout_drops_a_number_that_it_cannot_show_whole(lab, painted):
    readout = lab.window.status.coordinates
    readout.set_text("x 2026-01-01 10:00:00.345600    y 1.23456789012345×10⁻¹⁰⁰")
    assert re.fullmatch(r"x 2026-01-01 10:00:00.345600 +y …", *painted(readout))


def test_a_wide_term_of_the_equation_keeps_all_its_digits(qapp):
    term = "+ 1.2345678901234567×10⁻²⁰ (x − 1700000000000015)²"
    assert " ".join(flowed([term], theme().font(), 250)) == term


def test_hover_is_short_after_a_log_and_keeps_fractions_of_a_second(lab):
    lab.show(scene_of(np.log(X + 1), X))
    assert hover_words(lab, 9)[0] == "x 2.303,  y 9"
    table = lab.show(with_axes(scene_of(X / 864_000, X), x_axis=CLOCK)).table
    assert hover_words(lab, 3)[0] == "x 2026-01-01 10:00:00.300,  y 3"
    assert table.points.text(3, 0) == "2026-01-01 10:00:00.300"


def test_the_loss_surface_fills_its_plot_far_from_zero(lab):
    step = lab.show(scene_of(X, 1013 + 3 * NOISE), topic="least-squares/surface")
    across = step.surface.contour(step.surface.reach)[0]
    assert np.ptp(across) > step.plots[0].area.view.width / 2


@pytest.mark.parametrize(("height", "words"), [(3.0, "below, at y = 3"), (2000.0, "above, at y = 2000")])
def test_an_own_line_off_screen_is_pointed_to(lab, painted, height, words):
    scene = scene_of(X, 1013 + 3 * NOISE)
    lab.show(OwnCurve(X[[2, 17]], np.full(2, height), scene.model).stored_in(scene), topic="least-squares/surface")
    assert f"Your line is {words}" in painted(lab.canvas)
    view, inset = lab.session.view, 12 * lab.canvas.area.pixel[1]
    tip = view.centre[0], view.top - inset if height > 1013 else view.bottom + inset
    assert lab.colour_at(tip).name() == theme().own.lower()


def test_your_own_coefficients_have_the_digits_to_redraw_your_line(lab):
    scene = scene_of(X, 1013 + NOISE)
    step = lab.show(OwnCurve(X[[0, 17]], np.full(2, 1013.4321), scene.model).stored_in(scene), topic="least-squares")
    assert step.fields[0][1].text() == "1013.43"


def test_aligned_centres_show_both_lines_and_say_which_is_the_cards(lab, painted, monkeypatch):
    lab.show(examples.study_time(), topic="simpson")
    card, plain = lab.window.fit_panel.equation, lab.pixels_of(theme().own)
    lab.session.set(TAKEN_AWAY, 1.0)
    lab.settle()
    assert card.note.startswith("Unadjusted: the dashed")
    assert lab.pixels_of(theme().own) > plain + 300
    assert {text[:18] for text in painted(lab.canvas)} >= {"unadjusted slope −"}
    assert f"solid line is adjusted for group. Unadjusted (dashed): {card.text()}" in figure_words(lab, monkeypatch)


def test_a_figure_says_how_many_points_are_left_out(lab, monkeypatch):
    lab.show(change_points(scene_of(X, NOISE), np.array([4]), included=False))
    assert "Points: 1 left out." in figure_words(lab, monkeypatch)


def reads_left_to_right(text):
    """Whether Qt places the words that are not Hebrew in their order, with the Hebrew ones between them."""
    layout = QTextLayout(text, theme().font())
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    places = [line.cursorToX(word.start() + 1)[0] for word in re.finditer(r"\w\w+", text)]
    return places == sorted(places)


def test_a_hebrew_name_leaves_sentences_in_order(lab):
    assert reads_left_to_right(lab.show(in_hebrew(), topic="simpson").sentence.text())
    lab.session.set(TAKEN_AWAY, 1.0)
    lab.settle()
    assert reads_left_to_right(lab.canvas.plot_view.plot.frame.x.title)
    assert lab.session.scene.x_axis == Axis("גובה")
