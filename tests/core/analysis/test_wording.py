import itertools
import re

import numpy as np
import pytest
from pytest import approx

from core.analysis.analysis import Analysis
from core.analysis.prediction import prediction_of
from core.base.axis import Axis
from core.base.numbers import show_coordinate, show_on_axis
from core.base.undefined import Undefined
from core.document.data import Data
from core.document.notation import units_note
from core.document.scales import FUNCTIONS, Scale
from core.document.scene import Scene
from core.editing.columns import set_scale, swapped
from core.editing.edits import set_degree
from core.tables.parsing.typed import typed_value

X = np.array([1.0, 2, 3, 5, 8, 13])
Y = np.array([4.0, 5, 7, 12, 21, 27])


def scaled(x_scale, y_scale, x=X, y=Y, names=("x", "y")):
    scene = Scene(Data.of(x, y, axes=tuple(map(Axis, names))))
    return set_scale(set_scale(scene, "x", x_scale), "y", y_scale)


def evaluated(formula, x):
    """The right-hand side, read as a person would."""
    text = formula.partition(" = ")[2].replace("log₁₀", "lg").replace("√x", "√(x)").replace("×10", "e")
    text = re.sub(
        "(?<=\\de)[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: power[0].translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")), text
    )
    text = text.translate(str.maketrans({"−": "-", "·": "*", "^": "**", "²": "**2", "√": "sqrt"}))
    text = re.sub(r"(?<=\d) (?=[(a-z])", "*", text)
    return eval(text, {"x": x, "e": np.e, "ln": np.log, "lg": np.log10, "sqrt": np.sqrt})


@pytest.mark.parametrize(("degree", "centre"), [(1, 0.0), (1, 2.0), (2, 0.0), (2, -0.5)])
def test_both_equations_redraw_the_fit_on_every_pair_of_scales(degree, centre):
    for x_kind, y_kind in itertools.product(FUNCTIONS, repeat=2):
        x_scale, y_scale = Scale(x_kind, centre), Scale(y_kind, centre)
        analysis = Analysis(set_degree(scaled(x_scale, y_scale), degree))
        across, up = x_scale.forward(X), y_scale.forward(Y)
        expected = np.polyval(np.polyfit(across, up, degree), across)
        assert evaluated(str(analysis.equation), X) == approx(expected, abs=up.std() / 200)
        if y_kind == "none":
            assert analysis.original_equation is None
        else:
            has_value = np.isfinite(y_scale.inverse(expected)) & ((y_kind != "sqrt") | (expected + centre > 0))
            own = evaluated(str(analysis.original_equation), X[has_value])
            assert y_scale.forward(own) == approx(expected[has_value], abs=up.std() / 100)


@pytest.mark.parametrize(
    ("names", "fitted", "own"),
    [
        (("body (kg)", "brain (g)"), "ln(brain) = 1.099 + 2 ln(body)", "brain = 3·body^2"),
        (("Mass of the body", "brain"), "ln(ŷ) = 1.099 + 2 ln(x)", "ŷ = 3·x^2"),
        (("a + b", "<b>"), "ln(ŷ) = 1.099 + 2 ln(x)", "ŷ = 3·x^2"),
    ],
)
def test_names_are_used_where_they_fit(names, fitted, own):
    analysis = Analysis(scaled(Scale("ln"), Scale("ln"), y=3 * X**2, names=names))
    assert (str(analysis.equation), str(analysis.original_equation)) == (fitted, own)


def test_a_swapped_equation_agrees_with_its_axes():
    assert str(Analysis(swapped(Scene(Data.of(X, 2 * X)))).equation) == "x̂ = 0.5 y"


def test_what_cannot_be_mapped_back_is_undefined():
    outside = prediction_of(Analysis(scaled(Scale("ln"), Scale())), 0.0)
    assert outside.y == Undefined("ln(x) has no value at 0.")
    low, high = prediction_of(Analysis(scaled(Scale(), Scale("reciprocal"))), 10.0).prediction_band
    assert (0 < low < 20, isinstance(high, Undefined)) == (True, True)
    low, high = prediction_of(Analysis(scaled(Scale(), Scale("sqrt"))), -5.0).prediction_band
    assert (isinstance(low, Undefined), high > 0) == (True, True)


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(0, "0:00:00"), (3725, "1:02:05"), (59.25, "0:00:59.25"), (-90, "−0:01:30"), (90_000.1, "25:00:00.1")],
)
def test_a_time_reads_as_a_clock_does_and_can_be_typed_back(seconds, text):
    axis = Axis("Time (min)", clock=True)
    assert (show_coordinate(seconds, axis), typed_value(text, axis)) == (text, seconds)


def test_a_time_is_rounded_to_its_spread_and_its_unit_is_given():
    axis = Axis("t", clock=True)
    assert [show_on_axis(3599.96, axis, spread) for spread in (100.0, 0.5)] == ["1:00:00", "0:59:59.96"]
    assert units_note(Scene(Data.of(X, Y, axes=(axis, Axis("heat"))))) == "x is in seconds."
