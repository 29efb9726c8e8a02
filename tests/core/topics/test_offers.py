"""The list of keys, the flag for an unknown one, and the keys of pins."""

from dataclasses import replace

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.analysis.prediction import with_prediction_at
from core.document.conceal import hidden_until_reveal, with_hidden
from core.document.data import Data
from core.document.marks import Pin
from core.document.reveal import staged
from core.document.scene import Scene
from core.editing import edits
from core.fitting.model import Model
from core.library.examples import penguins
from core.results.results import Results
from core.saving.old_pins import with_live_pin_labels
from core.topics.catalogue import PROCEDURES, listed_quantities, pin_labels, quantity_of
from core.topics.offers import OfferSearch, UnknownKey, best_match, first_unknown_key, offers_of


def test_every_key_is_offered_once_and_can_be_looked_up_even_while_hidden():
    scene = penguins()
    keys = [each.key for each in offers_of(with_hidden(with_hidden(scene, "fit", True), "groups", True))]
    results = Results(Analysis(scene))
    assert len(keys) == len(set(keys))
    assert {each.key for _, each in listed_quantities(results, list(PROCEDURES.values()))} <= set(keys)
    assert [key for key in keys if not quantity_of(results, key)] == []


@pytest.mark.parametrize(
    ("query", "key"),
    [("slope", "slope"), ("N", "n"), ("r2", "r_squared"), ("gentoo slope error", "group[Gentoo].slope.se")],
)
def test_a_search_finds_the_likeliest_number(query, key):
    assert best_match(OfferSearch(offers_of(penguins())).matching(query), query).key == key


@pytest.mark.parametrize(
    ("text", "word", "likely"),
    [
        ("{slope} and {Slope}", "Slope", "slope"),
        ("{slope.sd}", "slope.sd", "slope.se"),
        ("{R²}", "R²", "r_squared"),
        ("{ slope }", " slope ", "slope"),
        (r"$\frac{{Rss}}{2}$", "Rss", "rss"),
        ("{group[gentoo].Slope}", "group[gentoo].Slope", "group[Gentoo].slope"),
        ("{group[Emperor].slope}", "group[Emperor].slope", ""),
        ("{banana}", "banana", ""),
    ],
)
def test_an_unknown_key_is_flagged_with_the_likely_one(text, word, likely):
    assert first_unknown_key(penguins(), text) == UnknownKey(word, likely)


@pytest.mark.parametrize(
    "text",
    [r"$\frac{Slope}{b} + x^{Rss} + \sqrt[3]{xyz} + {N}^2$", r"\{Slope}", r"$\frac{a}{b", "{prediction@2.5.low}"],
)
def test_latex_and_escaped_braces_are_not_flagged(text):
    assert first_unknown_key(penguins(), text) is None


def test_a_key_of_either_side_of_the_reveal_is_known():
    scene = penguins()
    assert first_unknown_key(scene, "{power_2}")
    assert not first_unknown_key(staged(scene, edits.set_degree(scene, 2)), "{power_2}")
    assert not first_unknown_key(hidden_until_reveal(scene, "groups"), "{group[Gentoo].n}")


@pytest.mark.parametrize("model", [Model(0), Model(1), Model(1, False), Model(3)])
def test_a_pin_has_the_coefficients_of_its_fit(model):
    x = np.arange(10.0, 20)
    scene = Scene(Data.of(x, np.sin(x) + x / 3), model)
    fit = Analysis(scene).fit
    results = Results(Analysis(edits.clear_points(edits.with_pin(scene, fit))))
    names = ["intercept", "slope", "power_2", "power_3"][: model.degree + 1]
    found = [quantity_of(results, f"pin[1].{name}").value for name in names]
    assert np.polyval(found[::-1], x) == pytest.approx(fit.curve(x))
    assert quantity_of(results, "pin[2].intercept") is None


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("Pin 1: slope 0.125", "Pin 1: slope −3"),
        ("With it: slope 0.13.", "With it: slope −3."),
        ("Aim for slope 2, not {n} or *this*", "Aim for slope 2, not {n} or *this*"),
    ],
)
def test_an_old_label_s_number_follows_the_curve(stored, shown):
    scene = with_live_pin_labels(edits.with_marks(Scene(), pins=(Pin((0, 1), (0, 0.126), stored),)))
    moved = edits.with_marks(scene, pins=(replace(scene.marks.pins[0], y=(0, -3)),))
    assert pin_labels(Results(Analysis(moved))) == [shown]


def test_the_prediction_that_follows_the_scene_is_named_apart_from_the_fixed_one():
    offers = [each for each in offers_of(with_prediction_at(penguins(), 4.5)) if "prediction" in each.key]
    names = {each.key: each.name for each in offers}
    assert (names["prediction"], names["prediction@4.5"]) == ("prediction at the chosen x", "prediction at x = 4.5")
    assert len({(each.heading, each.name) for each in offers}) == len(offers)
