import re

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from core.base.progress import no_progress
from gui.base.appearance import load_fonts
from gui.base.theme import DARK, themed
from gui.drawing.formula import slot, typeset
from gui.drawing.rich_text import RichText, formulas_to_typeset, typeset_all


@pytest.fixture(autouse=True)
def _dark(qapp):
    load_fonts()
    with themed(DARK):
        yield


def pixels(text):
    image = QImage(1000, 600, QImage.Format.Format_RGBX8888)
    image.setDevicePixelRatio(2)
    image.fill(QColor("black"))
    with QPainter(image) as painter:
        text.paint(painter, 10, 10)
    return np.array(image.constBits()).reshape(600, 1000, 4)[..., :3]


def where(image, colour):
    return np.nonzero((image == QColor(colour).getRgb()[:3]).all(axis=2))


@pytest.mark.parametrize("source", [r"a $\frac{\sum x_i}{\sqrt{n}}$ b " * 9, f"$${'x+' * 60}x$$", "w" * 200])
def test_all_the_ink_is_within_the_width_and_height(source):
    text = RichText(source, 300)
    rows, columns = np.nonzero(pixels(text).max(axis=2) > 60)
    assert 18 <= rows.min() < rows.max() <= 2 * (11 + text.height)
    assert 18 <= columns.min() < 400 < columns.max() <= 2 * 311


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{a",
        r"\nonsense x",
        "a_b_c",
        r"\hspace{9999em}x",
        r"\def\a{\a\a}\a",
        r"\left(" * 12 + "x" + r"\right)" * 12,
    ],
)
def test_a_bad_formula_shows_its_source(latex):
    literal = "".join(f"\\{char}" if char in "\\{$" else char for char in f"${latex}$")
    assert np.array_equal(pixels(RichText(f"${latex}$", 300)), pixels(RichText(literal, 300)))


def test_a_number_in_a_fraction_follows_without_being_typeset_again():
    source, numbers = r"$$\frac{{rss}}{q}$$", {"rss": "1.25"}
    wanted = formulas_to_typeset(source, numbers)
    assert not pixels(RichText(source, 300, numbers=numbers, wait=False)).any()
    typeset_all(wanted, no_progress)
    assert not formulas_to_typeset(source, {"rss": "7.77"})
    first, second = (pixels(RichText(source, 300, 2, numbers={"rss": each}, wait=False)) for each in ("1.25", "7.77"))
    assert where(first, DARK.accent)[0].max() < where(first, DARK.ink)[0].min()
    assert not np.array_equal(first, second)


@pytest.mark.parametrize(
    ("words", "signs"),
    [(r"95\% CI", 5), ("95% CI", 5), ("p < 0.05", 6), (r"a \& b\_c \{d\}", 8), ("a $x$ b", 3), ("a {b} c", 3)],
)
def test_words_in_a_formula_have_their_signs_and_no_others(words, signs):
    outlines = re.findall(r'<path d="M', typeset(rf"\text{{{words}}}").svg)
    assert len(outlines) == signs


def test_a_live_number_may_stand_among_a_formulas_words():
    assert len(where(pixels(RichText(r"$\text{slope {slope} here}$", 300, numbers={"slope": "2.4"})), DARK.accent)[0])


@pytest.mark.parametrize("latex", [r"\text{{ab {} cd}}", r"ab {} \text{{ cd}}", r"ab {}\ cd"])
def test_a_space_after_a_live_number_leaves_no_digit_of_its_slot_behind(latex):
    assert typeset(latex.format(slot(0, "0.00"))).svg.count('<path d="M') == 4


def test_an_items_lines_hang_beside_its_bullet():
    text = RichText("- " + "word " * 12, 200)
    ink, first = pixels(text).max(axis=2) > 60, 2 * round(10 + text.line_ends[0])
    bullet, below = (np.flatnonzero(part.any(axis=0)).min() for part in (ink[:first], ink[first:]))
    assert bullet + 10 < below
