import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.markup import braced_words, escaped, keys_in, parsed, plain, with_keys_changed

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


def test_latexs_own_delimiters_hold_formulas():
    source = r"so \( a = {slope} \) and \[x \\[2pt] *y*\] but not \\(this\\) or \(this"
    assert marked(source) == [("a = {slope}", "formula"), (r"x \\[2pt] *y*", "displayed")]
    assert with_keys_changed(source, str.upper) == source.replace("slope", "SLOPE")


@pytest.mark.parametrize(
    "latex",
    [r"\sqrt {n}", r"\sqrt[3]{n}", r"\frac {r} {n}", r"\frac{a^{2}} {n}", r"\frac1{n}", "x_ {n}", r"\text {n}"],
)
def test_an_argument_is_no_number_even_after_a_space(latex):
    source = rf"${latex} \times {{slope}} + \mathrm{{SE}} {{rss}}$"
    assert keys_in(source) == {"slope", "rss"}
    assert with_keys_changed(source, str.upper) == source.replace("slope", "SLOPE").replace("rss", "RSS")


def test_a_line_that_starts_with_a_dash_or_a_star_is_an_item():
    assert plain("Two:\n- *one* - 1\n  * {slope}\n-3 is not", NUMBERS) == "Two:\n• one - 1\n• 2.4\n-3 is not"
    assert marked("$$a\n- b$$\n- c") == [("a\n- b", "displayed"), ("•", "bullet")]
    assert plain(escaped("- a\n• b")) == "- a\n• b"


def test_only_the_two_commands_follow_the_notation():
    source = r"$\hat\coef_1 + \noise + \beta$"
    assert plain(source) == "β̂₁ + ε + β"
    assert plain(source, {r"\coef": r"\theta", r"\noise": "W"}) == "θ̂₁ + W + β"
    assert (braced_words(source), with_keys_changed(source, str.upper)) == ((), source)


@given(st.text(r"ab1 *$\{}n^-•([])").map(str.strip))
def test_any_text_can_be_kept_literal(text):
    assert (plain(escaped(text), NUMBERS), marked(escaped(text))) == (text, [])
