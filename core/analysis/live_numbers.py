"""The numbers that a lecturer's text names in braces, such as {slope}."""

import re

from core.analysis.analysis import Analysis
from core.analysis.quantities import OF_A_COEFFICIENT, OF_A_FIT, OF_GROUPS, quantity_of
from core.base.markup import Numbers, keys_in
from core.base.numbers import DASH

_COEFFICIENT = rf"(intercept|slope|power_\d+)(\.({'|'.join(OF_A_COEFFICIENT)}))?"
_ANY_SCENES_KEY = re.compile(rf"(group_\d+\.)?({_COEFFICIENT}|{'|'.join([*OF_A_FIT, *OF_GROUPS])})|prediction@[-\d.e]+")


def is_live(key: str) -> bool:
    """Whether some scene could have a number by that key."""
    return bool(_ANY_SCENES_KEY.fullmatch(key))


def live_numbers(analysis: Analysis, *texts: str) -> Numbers:
    """A dash for what is hidden or undefined, and for what the scene lacks just now, as a line lacks {power_2}."""
    numbers = {}
    for key in frozenset[str]().union(*map(keys_in, texts)):
        if quantity := quantity_of(analysis, key):
            numbers[key] = quantity.text()
        elif is_live(key):
            numbers[key] = DASH
    return numbers
