"""The --derive option."""

from collections.abc import Iterable
from functools import partial

from core.base.limits import RefusedError
from core.document.derived import DerivedNumber
from core.document.scene import Scene
from core.formulas.parser import split_definition, with_decimal_points
from core.tables.parsing.cells import quoted
from core.tables.parsing.options import ReadOptions
from core.tables.parsing.typed import typed_value
from core.topics.derived.defining import name_and_unit, with_derived


def with_derived_numbers(scene: Scene, definitions: Iterable[str], options: ReadOptions) -> Scene:
    """Adds the numbers in order, so that each may use those before it."""
    for definition in definitions:
        try:
            left, formula = split_definition(definition)
            name, unit = name_and_unit(left)
            formula = with_decimal_points(formula, partial(typed_value, options=options))
            scene = with_derived(scene, DerivedNumber(name, formula.strip(), unit))
        except RefusedError as refusal:
            raise RefusedError(f"--derive {quoted(definition)}: {refusal}") from None  # not translated
    return scene
