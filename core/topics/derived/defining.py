"""Adding, changing and removing a scene's derived numbers."""

from collections.abc import Sequence
from dataclasses import replace

from core.base.language import tr, trn
from core.base.limits import RefusedError
from core.document.conceal import as_audience_sees
from core.document.derived import MOST_DERIVED, DerivedNumber, DerivedNumbers, check_name, name_in
from core.document.keys import with_keys
from core.document.reveal import REVEALED, is_staged, on_side
from core.document.scene import Scene
from core.document.showing import is_shown, with_shown
from core.formulas.formula import FormulaError
from core.formulas.names import check_names, column_places, without_unit
from core.formulas.parser import parse
from core.topics.catalogue import procedures_for, quantity_of
from core.topics.derived.evaluation import OF_A_GROUP, ONLY_THOSE_ABOVE
from core.topics.fit.groups import GROUPS
from core.topics.fit.points import POINTS
from core.topics.fit.statistics import STATISTICS
from core.topics.fit.whole_fit import FIT
from core.topics.offers import offers_of, results_without_values
from core.topics.other_fits.error_bars import WEIGHTED
from core.topics.other_fits.uncertainty import column_of


def name_and_unit(text: str) -> tuple[str, str]:
    """Splits "g (m/s²)" as a column's name is split. The unit is empty if there is none."""
    name = without_unit(text := text.strip())
    return name, text[len(name) :].strip()[1:-1].strip()


def place_of(scene: Scene, name: str | None) -> int:
    """Returns the place of the derived number with that name or, if there is none, the place for a new one."""
    return next((place for place, each in enumerate(scene.derived) if each.name == name), len(scene.derived))


def keys_on_offer(scene: Scene, replacing: str | None = None) -> list[str]:
    """Returns the keys that a formula may use, with the likeliest first. Hidden groups are not named."""
    earlier = scene.derived[: place_of(scene, replacing)]
    keys = [offer.key for offer in offers_of(replace(as_audience_sees(scene), derived=earlier))]
    first = ["slope", "intercept"]
    if column_of(scene):
        first = [*(f"{WEIGHTED.key}.{key}" for key in first), *first]
    if scene.grouped:
        first += [key for key in keys if key.startswith(OF_A_GROUP) and key.endswith(("].slope", "].intercept"))]
    known = set(keys)
    return list(dict.fromkeys(key for key in (*first, *(each.name for each in earlier), *keys) if key in known))


def check_new_name(scene: Scene, name: str, replacing: str | None = None) -> None:
    if name == replacing:
        return
    check_name(name)
    results = results_without_values(scene)
    # The keys of the fit and the groups are kept free even while the scene lacks them, as a line lacks power_2.
    is_reserved = any(each in (FIT, GROUPS, POINTS) for each in procedures_for(name))
    if is_reserved or quantity_of(results, name) or quantity_of(results, f"{name}.se"):
        raise RefusedError(tr("“{name}” already names one of the scene's numbers. Choose another name.", name=name))
    if name in column_places(column.name for column in scene.data.table.columns):
        raise RefusedError(tr("“{name}” already names a column. Choose another name.", name=name))


def _labels() -> dict[str, str]:
    """Returns the card's word for each of its keys. A formula takes the key, which is the same in every language."""
    return {"slope": tr("slope"), "intercept": tr("intercept"), **{key: each.name for key, each in STATISTICS.items()}}


def _check_inputs(scene: Scene, text: str, replacing: str | None, offered: Sequence[str]) -> None:
    """Checks that each name in a formula is a number that the scene has, on either side of its reveal."""
    formula, place = parse(text), place_of(scene, replacing)
    before = replace(scene, derived=scene.derived[:place])
    sides = [before, on_side(before, not REVEALED.of(scene))] if is_staged(scene) else [before]
    results = list(map(results_without_values, sides))
    found = {key for key in formula.names if any(quantity_of(each, key) for each in results)}
    if use := next((use for use in formula.uses if use.text not in found), None):
        if any(each.name == name_in(use.text) for each in scene.derived[place:]):
            raise FormulaError(ONLY_THOSE_ABOVE, use.start, use.end)
        if use.text in column_places(column.name for column in scene.data.table.columns):
            message = tr(
                "“{name}” is a column. A derived number is worked out from results, such as {key}.",
                name=use.text,
                key="slope",
            )
            raise FormulaError(message, use.start, use.end)
        check_names(formula, [*found, *(offered or keys_on_offer(scene, replacing))], _labels())


def numbers_up_to(
    scene: Scene, number: DerivedNumber, replacing: str | None = None, offered: Sequence[str] = ()
) -> DerivedNumbers:
    """Checks a new or changed number's formula, and returns the number after those that it may use.

    A caller that checks every keystroke passes `keys_on_offer`, which is too slow to list each time.
    """
    _check_inputs(scene, number.formula, replacing, offered)
    return *scene.derived[: place_of(scene, replacing)], number


def with_derived(scene: Scene, number: DerivedNumber, replacing: str | None = None) -> Scene:
    """Adds a derived number, or puts it in the place of the one so named. Texts and formulas follow a new name."""
    check_new_name(scene, number.name, replacing)
    numbers = numbers_up_to(scene, number, replacing)
    if len(numbers) > MOST_DERIVED:
        raise RefusedError(
            trn(
                "A scene holds at most {count} derived number.",
                "A scene holds at most {count} derived numbers.",
                MOST_DERIVED,
            )
        )
    changed = replace(scene, derived=numbers + scene.derived[len(numbers) :])
    if len(numbers) > len(scene.derived) or (old := scene.derived[len(numbers) - 1]).name == number.name:
        return changed
    if not is_shown(scene, old.show_key):
        changed = with_shown(changed, [number.show_key], False)
    return with_keys(changed, lambda key: number.name + key[len(old.name) :] if name_in(key) == old.name else key)


def without_derived(scene: Scene, name: str) -> Scene:
    if user := next((each for each in scene.derived if name in map(name_in, each.inputs)), None):
        raise RefusedError(
            tr("“{name}” is worked out from “{input}”. Change or remove “{name}” first.", name=user.name, input=name)
        )
    return replace(scene, derived=tuple(each for each in scene.derived if each.name != name))
