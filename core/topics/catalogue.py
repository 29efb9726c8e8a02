"""Every procedure, and the numbers that they define, by key."""

import re
from collections.abc import Iterator
from itertools import chain

from core.base.language import tr
from core.base.markup import Numbers, keys_in, plain
from core.base.numbers import DASH
from core.document.derived import name_in
from core.document.notation import notation_of
from core.document.scene import Scene
from core.document.steps import open_step_key
from core.results.quantity import Quantity
from core.results.results import Procedure, Results
from core.topics.data import results as data
from core.topics.derived.results import DERIVED, derived_quantity
from core.topics.diagnostics import results as diagnostics
from core.topics.fit.groups import GROUPS
from core.topics.fit.pins import PINNED, label_markup
from core.topics.fit.points import POINTS
from core.topics.fit.whole_fit import FIT
from core.topics.inference import results as inference
from core.topics.least_squares import results as least_squares
from core.topics.other_fits import results as other_fits
from core.topics.overfitting import results as overfitting
from core.topics.sampling import results as sampling
from core.topics.simpson import results as simpson

TOPIC_PROCEDURES = (
    (tr("Data"), data.PROCEDURES),
    (tr("Least squares"), least_squares.PROCEDURES),
    (tr("Diagnostics"), diagnostics.PROCEDURES),
    (tr("Simpson's paradox"), simpson.PROCEDURES),
    (tr("Sampling"), sampling.PROCEDURES),
    (tr("Overfitting"), overfitting.PROCEDURES),
    (tr("Other fits"), other_fits.PROCEDURES),
    (tr("Inference"), inference.PROCEDURES),
)
"""Each topic's title, with its procedures."""
PROCEDURES: dict[str, Procedure] = {
    each.key: each for each in chain((FIT, GROUPS, DERIVED, POINTS, PINNED), *(those for _, those in TOPIC_PROCEDURES))
}
"""A report prints them in this order."""


def procedures_in_use(scene: Scene) -> list[Procedure]:
    step = open_step_key(scene)
    return [each for each in PROCEDURES.values() if each.key == step or (each.used and each.used(scene))]


def procedures_for(key: str) -> list[Procedure]:
    if name_in(key) == "power":  # The prefix stands for power_2 and higher, so the word is free for a derived number.
        return []
    start = re.sub(r"^power_\d+$", "power", re.split(r"[.\[@]", key, maxsplit=1)[0])
    return [each for each in PROCEDURES.values() if start in each.prefixes]


def quantity_of(results: Results, key: str) -> Quantity | None:
    """Returns None if the scene has no number by that key, as a line has no "power_2"."""
    if derived := derived_quantity(results, key):
        return derived
    for procedure in procedures_for(key):
        if procedure.find:
            found = procedure.find(results, key)
        else:
            found = next((each for each in results.quantities(procedure) if each.key == key), None)
        if found:
            return found
    return None


def listed_quantities(results: Results, procedures: list[Procedure]) -> Iterator[tuple[Procedure, Quantity]]:
    """Yields each key once, with the first of those procedures that has it. No value is computed."""
    seen: set[str] = set()
    for procedure in procedures:
        for quantity in results.quantities(procedure):
            if quantity.key not in seen:
                seen.add(quantity.key)
                yield procedure, quantity


def may_be_a_key(word: str) -> bool:
    """Says whether a word starts as a key does. A scene may still lack that number."""
    return bool(procedures_for(word))


def live_numbers(results: Results, *texts: str, digits: int = 4) -> Numbers:
    """Returns the numbers that the texts name in braces, and the symbols that they use.

    A number that is hidden, undefined or lacking is a dash.
    """
    named = frozenset[str]().union(*map(keys_in, texts))
    symbols = {key: latex for key, latex in notation_of(results.scene).symbols.items() if key in named}
    keys = (word for word in named if may_be_a_key(word) or derived_quantity(results, word))
    quantities = {key: quantity_of(results, key) for key in keys}
    return symbols | {key: quantity.text(digits) if quantity else DASH for key, quantity in quantities.items()}


def pin_labels(results: Results) -> list[str]:
    """Returns the label of each pin, with its numbers as they are now."""
    sources = [label_markup(pin, number) for number, pin in enumerate(results.scene.marks.pins, 1)]
    numbers = live_numbers(results, *sources, digits=3)
    return [plain(source, numbers) for source in sources]
