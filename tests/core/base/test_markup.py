import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.markup import escaped, keys_in, parsed, plain

NUMBERS = {"slope": "2.4", "n": "5", "prediction@2.5": "5.8"}


def marked(source):
    spans = [
        span for paragraph in parsed(source) for span in paragraph if span.kind != "text" or span.bold or span.italic
    ]
    return [(span.text, span.kind if span.kind != "text" else "b" * span.bold + "i" * span.italic) for span in spans]


@pytest.mark.parametrize(
    "text",
    [
        "$5 or $6",
        "$5-$6",
        "5$ or 6$",
        "US$/kg and US$/lb",
        "2*x*y and a * b * c, p < 0.01**",
        "<b>x</b> [a](b) ![c](d) # e _f_ `g`",
        r"C:\data {unknown} {a, b}",
        "*never closed $x",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert plain(text, NUMBERS) == text


def test_emphasis_and_formulas():
    assert marked(r"*a* **b*c** ***d*** $x*y*z$ $$\$$$ $ \mu $") == [
        *[("a", "i"), ("b", "b"), ("*", "b"), ("c", "b"), ("d", "bi")],
        *[("x*y*z", "formula"), (r"\$", "displayed"), (r"\mu", "formula")],
    ]
    assert len(parsed("a\nb\n \nc")) == 2


def test_braces_of_latex_are_not_numbers():
    source = r"{slope}, {prediction@2.5}, $\frac{r}{n} = \sqrt{{n}} x_{n} \times {slope}$"
    assert keys_in(source) == {"slope", "n", "prediction@2.5"}
    assert plain(source, NUMBERS) == "2.4, 5.8, (r)/(n) = √5 x_n × 2.4"


@given(st.text(r"ab1 *$\{}n^").map(str.strip))
def test_any_text_can_be_kept_literal(text):
    assert (plain(escaped(text), NUMBERS), marked(escaped(text))) == (text, [])
