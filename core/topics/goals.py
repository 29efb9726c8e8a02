"""These functions check a scene's goal against its results."""

from typing import NamedTuple

from core.base.arrays import Ints
from core.base.language import tr
from core.base.markup import Numbers, keys_in
from core.base.undefined import Undefined
from core.document.goal import Goal
from core.results.quantity import Quantity
from core.results.results import Results
from core.topics.catalogue import live_numbers, quantity_of
from core.topics.fit.points import POINT_PARTS, point_quantity

_SELECTED = "selected."
_NO_POINT = Undefined(tr("No single point is selected."))
_DIGITS = 3


class Progress(NamedTuple):
    is_done: bool
    words: str = ""
    """The goal's response, or else the hint of the first target that is missed. It may be empty."""


def _quantity(results: Results, selection: Ints, key: str) -> Quantity | None:
    if key.startswith(_SELECTED) and (part := key.removeprefix(_SELECTED)) in POINT_PARTS:
        return point_quantity(results.analysis, int(selection[0]) if len(selection) == 1 else _NO_POINT, "", part)
    return quantity_of(results, key)


def progress_towards(goal: Goal, results: Results, selection: Ints) -> Progress:
    """Checks the targets in order. A hidden or undefined number meets none and earns no hint, so nothing leaks."""
    for target in goal.targets:
        quantity = _quantity(results, selection, target.key)
        if quantity is None or isinstance(value := quantity.value, Undefined):
            return Progress(False)
        if not target.holds(value):
            return Progress(False, target.hint)
    return Progress(True, goal.response)


def goal_numbers(results: Results, selection: Ints, *texts: str) -> Numbers:
    """Returns the live numbers in a goal's texts, with those of the selected point."""
    keys = {key for text in texts for key in keys_in(text) if key.startswith(_SELECTED)}
    of_point = {key: found.text(_DIGITS) for key in keys if (found := _quantity(results, selection, key))}
    return {**live_numbers(results, *texts, digits=_DIGITS), **of_point}
