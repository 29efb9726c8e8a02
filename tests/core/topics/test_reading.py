from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.base.axis import Axis
from core.document.conceal import with_hidden
from core.document.data import Data
from core.document.scales import Scale
from core.document.scene import Scene
from core.document.showing import with_shown
from core.editing.columns import set_scale
from core.fitting.model import Model
from core.library import examples
from core.results.results import Results
from core.topics.fit.reading import reading
from core.topics.fit.whole_fit import FIT

X = np.array([1.0, 2, 3, 4])
NOISE = np.array([1.0, -1, -1, 1])
"""These residuals leave the line alone for an evenly spaced x, and give σ̂ = √2."""


def scene_of(x, y, x_axis=None, y_axis=None, x_scale=None, y_scale=None):
    scene = Scene(Data.of(x, y, axes=(x_axis or Axis("x"), y_axis or Axis("y"))))
    for side, scale in (("x", x_scale), ("y", y_scale)):
        scene = set_scale(scene, side, scale) if scale else scene
    return scene


def said(scene):
    return reading(Analysis(scene)).text


def test_it_uses_the_columns_own_names_and_units():
    scene = scene_of(X, 2.3 * X + NOISE, Axis("Study (hours)"), Axis("Mark (%)"))
    assert said(scene) == "Each step of 1 in Study (hours) goes with a rise of 2.3 in Mark (%). A typical miss is 1.4."


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (scene_of(X, 9 - 2 * X), "Each step of 1 in x goes with a fall of 2 in y."),
        (scene_of(X / 1000, X), "Each step of 0.001 in x goes with a rise of 1 in y."),
        (scene_of(X * 10_000, X), "Each step of 1000 in x goes with a rise of 0.1 in y."),
        (scene_of(X / 10, NOISE / 10 + 0.3), "The line is flat: it gives the same y at any x. A typical miss is 0.14."),
        (scene_of(X, 0 * X + 0.1), "The line is flat: it gives the same y at any x."),
        (scene_of(X**2, 3 * X, x_scale=Scale("sqrt")), "Each step of 1 in √x goes with a rise of 3 in y."),
        (
            scene_of(X, 3 * X, x_scale=Scale(centre=2), y_scale=Scale(centre=5)),
            "Each step of 1 in x goes with a rise of 3 in y.",
        ),
        (
            scene_of(X * 365.25, 2 * X, Axis("Date", datetime(2020, 1, 1))),
            "Each step of 1 year in Date goes with a rise of 2 in y.",
        ),
        (
            scene_of(X / 24, 2 * X, Axis("Date", datetime(2020, 1, 1))),
            "Each step of 1 hour in Date goes with a rise of 2 in y.",
        ),
        (
            scene_of(X * 60, X * 90, Axis("Start", clock=True), Axis("End", clock=True)),
            "Each step of 1 minute in Start goes with a rise of 90 in End (seconds).",
        ),
    ],
)
def test_the_step_suits_the_column(scene, words):
    assert said(scene) == words


@pytest.mark.parametrize("kind", ["ln", "log10"])
def test_logarithms_are_read_as_factors_whatever_their_base(kind):
    log = Scale(kind)
    assert said(scene_of(2**X, 5 * X + NOISE, x_scale=log)) == (
        "Each doubling of x goes with a rise of 5 in y. A typical miss is 1.4."
    )
    assert said(scene_of(X, 3**X * np.exp(NOISE), y_scale=log)) == (
        "Each step of 1 in x goes with y being 3 times as large. A typical miss is a factor of 4.1."
    )
    assert said(scene_of(X, X**-2, x_scale=log, y_scale=log)).startswith(
        "Each doubling of x goes with y being 0.25 times as large."
    )
    assert said(scene_of(1.01**X, 7 * X + NOISE, x_scale=log)).startswith("Each step of 1% in x goes with a rise of 7")
    assert "1.00012 times" in said(scene_of(X, 1.00012**X, y_scale=log))


@pytest.mark.parametrize("model", [Model(0), Model(2), Model(1, intercept=False)])
def test_only_a_line_with_an_intercept_has_its_slope_read(model):
    y = np.array([9.0, 8, 8, 5])
    design = X[:, None] ** np.array(model.powers)
    sigma = np.sqrt(np.linalg.lstsq(design, y, rcond=None)[1][0] / (4 - model.terms))
    assert said(replace(scene_of(X, y), model=model)) == f"A typical miss in y is {sigma:#.2g}."


def test_groups_are_mentioned_unless_they_are_hidden():
    scene = examples.study_time()
    assert said(scene).endswith(" This ignores the groups.")
    assert said(with_hidden(scene, "groups", True)) == said(scene).removesuffix(" This ignores the groups.")


def test_it_is_absent_without_a_fit_and_from_scenes_staged_before_it():
    scene = scene_of(X, X + NOISE)
    assert said(with_hidden(scene, "fit", True)) == said(scene_of([1], [1])) == said(Scene()) == ""
    staged = replace(scene, look=replace(scene.look, display={"hide.slope": True}))
    shown = ["reading" in [item.key for item in Results(Analysis(each)).on_show(FIT)] for each in (scene, staged)]
    assert shown == [True, False]


def test_it_tells_no_number_that_is_off_show():
    scene = scene_of(X, 2.3 * X + NOISE)
    assert said(with_shown(scene, ["slope"], False)) == "A typical miss in y is 1.4."
    assert said(with_shown(scene, ["sigma2_unbiased"], False)) == "Each step of 1 in x goes with a rise of 2.3 in y."


@pytest.mark.parametrize(
    ("unit", "seconds"),
    {"year": 365.25 * 86_400, "day": 86_400, "hour": 3600, "minute": 60, "second": 1, "millisecond": 0.001}.items(),
)
def test_each_unit_of_time_has_its_three_sentences(unit, seconds):
    x, axis, start = X * seconds, Axis("Start", clock=True), f"Each step of 1 {unit} in Start goes with"
    assert said(scene_of(x, 2 * X, axis)) == f"{start} a rise of 2 in y."
    assert said(scene_of(x, -2 * X, axis)) == f"{start} a fall of 2 in y."
    assert said(scene_of(x, 2**X, axis, y_scale=Scale("ln"))) == f"{start} y being 2 times as large."
