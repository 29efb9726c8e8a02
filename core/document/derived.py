"""A number that the user derives from a scene's results, such as g = 4pi^2/slope. Its name is its key."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from core.base.language import tr
from core.base.limits import RefusedError
from core.formulas.formula import FUNCTIONS
from core.formulas.names import BARE_NAME, with_names_replaced
from core.formulas.parser import parse

MOST_DERIVED = 30
"""The most derived numbers that one scene can hold."""
LONGEST_NAME = LONGEST_UNIT = 30


def check_name(name: str) -> None:
    if name in (*FUNCTIONS, "log", "pi", "π"):
        raise RefusedError(tr("“{name}” already has a meaning in formulas. Choose another name.", name=name))
    if len(name) > LONGEST_NAME:
        raise RefusedError(tr("A name has at most {limit} characters.", limit=LONGEST_NAME))
    if not (re.fullmatch(r"[^\W\d_]\w*", name) and re.fullmatch(BARE_NAME, name)):
        raise RefusedError(tr("A name is one word that starts with a letter, such as g, Ea or V_max."))


@dataclass(frozen=True)
class DerivedNumber:
    name: str
    formula: str
    """The formula as it was typed. It names results by their keys, and earlier derived numbers by their names."""
    unit: str = ""

    def __post_init__(self) -> None:
        check_name(self.name)
        parse(self.formula)
        if len(self.unit) > LONGEST_UNIT:
            raise RefusedError(tr("A unit has at most {limit} characters.", limit=LONGEST_UNIT))

    @property
    def inputs(self) -> tuple[str, ...]:
        return parse(self.formula).names

    @property
    def show_key(self) -> str:
        """A scene leaves the number off show by this key."""
        return f"derived[{self.name}]"

    def with_inputs_changed(self, change: Callable[[str], str]) -> "DerivedNumber":
        new_keys = {key: change(key) for key in self.inputs}
        return replace(self, formula=with_names_replaced(parse(self.formula), new_keys))


DerivedNumbers = tuple[DerivedNumber, ...]


def name_in(key: str) -> str:
    """Returns the name of the derived number that a key would belong to, such as "g" for "g.se"."""
    return re.sub(r"\.se(_known)?$", "", key)


def needed_for(numbers: DerivedNumbers, keys: Iterable[str]) -> DerivedNumbers:
    """Returns the derived numbers that the keys name, with the earlier ones that those are worked out from."""
    names, needed = set(map(name_in, keys)), []
    for number in reversed(numbers):
        if number.name in names:
            needed.append(number)
            names.update(map(name_in, number.inputs))
    return tuple(reversed(needed))


def keys_behind(numbers: DerivedNumbers, keys: Iterable[str]) -> set[str]:
    """Returns the keys, with each that names a derived number replaced by the results that it comes from."""
    needed = needed_for(numbers, keys := set(keys))
    names = {number.name for number in needed}
    return {key for key in keys.union(*(number.inputs for number in needed)) if name_in(key) not in names}
