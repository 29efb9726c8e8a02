import math

import numpy as np
import pytest

from core.base.undefined import Undefined
from core.formulas.arithmetic import evaluate_arrays, evaluate_number
from core.formulas.formula import FormulaError
from core.formulas.names import check_names, column_places, unfinished_name_start, with_names_replaced, written_name
from core.formulas.parser import parse, split_definition, with_decimal_points
from core.tables.parsing.typed import typed_value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-x^2", -9),
        ("2^3^2", 512),
        ("4pi^2", 4 * math.pi**2),
        ("2πx²", 18 * math.pi),
        ("x²x", 27),
        ("2**-x × 8 − 1", 0),
        ("2e-3x", 0.006),
        ("1,5 + 0,250 + .25", 2),
        ("12/x/2 - 1 - 1", 0),
        ("1/2*4x", 6),
        ("2(x + 1)(x - 1)", 16),
        ("2 sqrt(x + 1)^2", 8),
        ("x⁻¹", 1 / 3),
        ("ln(exp(2)) + log10(100) + abs(-x) + sin(radians(30)) + cos(0) + tan(0)", 8.5),
        ("+".join(["x"] * 500), 1500),
    ],
    ids=lambda each: str(each)[:20],
)
def test_numbers_and_arrays_are_worked_out_as_in_algebra(text, value):
    assert evaluate_number(parse(text), {"x": 3}) == pytest.approx(value)
    assert evaluate_arrays(parse(text), {"x": np.full(2, 3.0)}, 2) == pytest.approx([value, value])


@pytest.mark.parametrize("text", ["1/x", "1/(1/x)", "exp(ln(x))", "ln(x - 1)^0", "(x - 8)^(1/3)", "1/exp(1000 + x)"])
def test_a_step_that_does_not_exist_is_never_hidden(text):
    assert isinstance(evaluate_number(parse(text), {"x": 0}), Undefined)
    assert np.isnan(evaluate_arrays(parse(text), {"x": np.zeros(1)}, 1)).all()


@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        ("1 + 1/2pi", "1/2pi", "(1/2)*pi or 1/(2pi)"),
        ("x/-2x", "x/-2x", "(x/-2)*x or x/(-2x)"),
        ("2^3x", "2^3x", "(2^3)*x or 2^(3x)"),
        ("log(x)", "log", "log10"),
        ("x(2)", "x", "not a function"),
        ("pi (2)", "pi", "not a function"),
        ("__import__(x)", "__import__", "not a function"),
        ("x 2", "2", "missing before"),
        ("x * / 2", "/", "missing before"),
        ("x +", "", "at the end"),
        ("2*(x", "(", "not closed"),
        ("x)", ")", "has no"),
        ("[x", "[", "not closed"),
        ("x; 2", ";", "no meaning"),
        ("1,250", "1,250", "decimal point"),
        ("1e999", "1e999", "1e100"),
        ("e^x", "e", "exp(x)"),
        ("2*X", "X", "Did you mean x?"),
        ("Ten swings/10", "Ten", "[Ten swings]"),
    ],
)
def test_a_mistake_is_named_and_placed(text, marked, words):
    with pytest.raises(FormulaError) as caught:
        check_names(parse(text), ["x", "Ten swings"])
    assert text[caught.value.start : caught.value.end] == marked
    assert words in str(caught.value)


@pytest.mark.parametrize(
    "text", ["x+" * 10**6, "(" * 400 + "x" + ")" * 400, "-" * 900 + "x", "2^" * 400 + "2"], ids=len
)
def test_length_and_depth_are_limited(text):
    with pytest.raises(FormulaError, match="at most"):
        parse(text)


@pytest.mark.parametrize(
    "name",
    [
        *("Länge", "Ten swings (s)", "Mass [kg]", "a]b", "5%5D [", "pi", "pixels", "πr", "e3", "x²", "2nd"),
        *("weighted.slope", "group[A + B].prediction@-2.5.low", "prediction@2.5", "answer[1]"),
    ],
)
def test_any_name_can_be_written_and_renamed(name):
    assert parse(f"2*{written_name(name)}^2").names == (name,)
    renamed = parse(with_names_replaced(parse("2x + [x]y + y[z]^2 * pi[x]"), {"x": name}))
    assert [use.text for use in renamed.uses] == [name, name, "y", "y[z]", name]


def test_a_unit_may_be_left_off_where_that_is_unique():
    places = column_places(["L (cm)", "T (s)", "T [ms]", "m", "m (g)"])
    assert (places["L"], places["m"], places["T [ms]"], "T" in places) == (0, 3, 2, False)


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("2*Le", "Le"),
        ("1/[Ten s", "[Ten s"),
        ("4pi", "pi"),
        ("[a b]", ""),
        ("2e3", ""),
        ("x+group[A b].s", "group[A b].s"),
    ],
)
def test_the_name_being_typed_is_found(text, typed):
    assert text[unfinished_name_start(text) :] == typed


def test_commas_are_read_as_in_any_box_and_names_keep_theirs():
    assert with_decimal_points("2,5*[a 1,5] + 1,000,000", typed_value) == "2.5*[a 1,5] + 1000000"


def test_a_definition_is_split_at_its_equals_sign():
    assert split_definition(" T² (s²) = [a=b]^2") == ("T² (s²)", "[a=b]^2")
    assert split_definition("[a=b]=1") == ("a=b", "1")
    with pytest.raises(FormulaError):
        split_definition(" = 2")
