import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.outline import outline
from core.base.axis import Axis
from core.base.markup import spoken
from core.base.spoken_formula import formula_in_words
from core.base.spoken_symbols import in_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("σ̂² = −1.2×10⁻³", "sigma hat squared equals minus 1.2 times 10 to the power minus 3"),
        ("β̂₁ ± 0.1, R² < 1", "beta hat 1 plus or minus 0.1, R squared is less than 1"),
        ("RSS / (n − 2)", "RSS divided by open bracket n minus 2 close bracket"),
        ("Σε² and Σ|e|", "the sum of epsilon squared and the sum of the absolute value of e,"),
        ("ŷ = 2·e^(0.3 x)", "y hat equals 2 times e to the power 0.3 x, end of power,"),
        ("The [ and ] keys", "The left square bracket and right square bracket keys"),
        ("See View > Language.", "See View, Language."),
        ("Σοφία (km/h), and/or ΕΛΛΑΣ", "Σοφία (km/h), and/or ΕΛΛΑΣ"),
    ],
)
def test_symbols_become_words_and_other_text_stays(text, words):
    assert in_words(text) == words == in_words(words)


@pytest.mark.parametrize(
    ("latex", "words"),
    [
        (r"\sqrt{\frac{RSS}{n-2}}", "the square root of the fraction RSS over n minus 2, end of fraction, end of root"),
        (
            r"\frac{\sqrt{RSS}}{n}-2",
            "the fraction the square root of RSS, end of root, over n, end of fraction, minus 2",
        ),
        (r"\frac12 xy", "1 over 2, x y"),
        (r"\hat\beta_1^2 + \bar{x}", "beta hat 1 squared plus x bar"),
        (r"e^{-x/2} x_{i+1}", "e to the power minus x divided by 2, end of power, x sub i plus 1, end of subscript"),
        (r"\sum_{i=1}^n |e_i|", "the sum from i equals 1 to n of the absolute value of e sub i, end of absolute value"),
        (r"\mathrm{E}\left[Y|X\right]", "E open bracket Y given X close bracket"),
        (r"X^\top \Sigma^{-1}", "X transposed capital sigma to the power minus 1"),
        (r"\begin{pmatrix} 1 & a \\ 2 & b \end{pmatrix}", "the matrix 1, a, next row, 2, b, end of matrix"),
        (r"\begin{aligned} a &= 1 && \text{so $b^2$} \\ c \end{aligned}", "a equals 1, so b squared. Next line: c"),
    ],
)
def test_a_formula_is_spoken_with_its_grouping(latex, words):
    assert formula_in_words(latex) == words


PIECES = r"{ } ^ _ | & x 2 \frac \sqrt \hat \sum \begin \end \left [ ] \\"


@given(st.lists(st.sampled_from(PIECES.split())))
def test_a_half_typed_formula_is_spoken_without_its_markup(tokens):
    assert not re.search(r"[\\{}^_]|frac\b|sqrt", formula_in_words(" ".join(tokens)))


@pytest.mark.parametrize("piece", ["{", r"\frac", r"\hat", "x^{"])
def test_deep_nesting_is_cut_short(piece):
    assert "and so on" in formula_in_words(piece * 1200 + "x")


def test_markup_is_spoken_with_its_live_numbers():
    source = "**Note**\n- $\\hat\\coef_1 = {slope}$\n- *r* is {r}"
    assert spoken(source, {"slope": "−2", "r": "—"}) == "Note. beta hat 1 equals minus 2. r is no value"


def test_a_plot_is_outlined_in_strips_from_left_to_right():
    x = np.append(np.arange(12.0), 100)
    assert outline(x, 2 * x, (Axis("x"), Axis("y"))) == [
        "x runs from 0 to 100, and y from 0 to 200.",
        "From x 0 to 11, 12 points have y from 0 to 22, around 10.",
        "One point is at x 100, y 200.",
    ]
