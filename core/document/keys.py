"""How a number's key names a group, a bin or a point, as in "group[Gentoo].slope", "bin[2].n" and "point[Texas].x"."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from core.base.markup import with_keys_changed
from core.document.data import Data
from core.document.marks import Marks, Pin, Shelf
from core.document.scene import Question, Scene
from core.document.worksheet import SheetQuestion

_OWNER = re.compile(r"(\w+\[[^\[\]]*\])\.(.+)", re.DOTALL)


def owner_key(kind: str, name: str) -> str:
    """Signs that would end the key or the markup around it are written as their codes, such as %5D for "]"."""
    safe = re.sub(r"[\[\]{}\\$]", lambda sign: f"%{ord(sign[0]):02X}", " ".join(name.split()))
    return f"{kind}[{safe}]"


def group_keys(data: Data) -> list[str]:
    """Returns the start of the keys of each group's numbers. Bins are counted, since their names move with the data."""
    if not data.grouped:
        return []
    return [
        f"bin[{level + 1:.0f}]" if data.bins and level is not None else owner_key("group", group.name)
        for group, level in zip(data.groups, data.grouping.levels, strict=True)
    ]


def pin_key(number: int, part: str) -> str:
    """Pins are counted from 1, as their labels count them."""
    return f"pin[{number}].{part}"


def split_owner(key: str) -> tuple[str, str]:
    """Splits "group[A].slope" into "group[A]" and "slope". The first is empty for a key with no owner."""
    match = _OWNER.fullmatch(key)
    return (match[1], match[2]) if match else ("", key)


def renamed_key(owners: Mapping[str, str], key: str) -> str:
    """Returns the key with the new name that `owners` gives its owner, if any."""
    owner, rest = split_owner(key)
    return f"{owners[owner]}.{rest}" if owner in owners else key


def with_question_keys(
    question: SheetQuestion, change: Callable[[str], str], after: Callable[[str], str] | None = None
) -> SheetQuestion:
    """`after` changes the key of a solution that is taken from after the reveal."""
    solution = question.solution
    if solution:
        change_quantity = after if after and solution.after_reveal else change
        quantity = solution.quantity and change_quantity(solution.quantity)
        solution = replace(solution, quantity=quantity, hint=with_keys_changed(solution.hint, change))
    choices = tuple(with_keys_changed(choice, change) for choice in question.choices)
    return replace(question, text=with_keys_changed(question.text, change), choices=choices, solution=solution)


def with_pin_labels(scene: Scene, label_of: Callable[[Pin, int], str]) -> Scene:
    """Relabels the pins on all axes and on both sides of the reveal. `label_of` also gets the pin's number."""

    def relabelled(marks: Marks) -> Marks:
        pins = tuple(replace(pin, label=label_of(pin, number)) for number, pin in enumerate(marks.pins, 1))
        return replace(marks, pins=pins)

    def on_shelves(shelves: tuple[Shelf, ...]) -> tuple[Shelf, ...]:
        return tuple(replace(shelf, marks=relabelled(shelf.marks)) for shelf in shelves)

    if (other := scene.other) and other.marks:
        plane, marks, shelves = other.marks
        other = replace(other, marks=(plane, relabelled(marks), on_shelves(shelves)))
    return replace(scene, marks=relabelled(scene.marks), shelves=on_shelves(scene.shelves), other=other)


def with_keys(scene: Scene, change: Callable[[str], str], after: Callable[[str], str] | None = None) -> Scene:
    """Changes every key in the scene's texts, pins and questions. `after` changes those read only after the reveal."""
    if question := scene.question:
        answer = with_keys_changed(question.answer, after or change)
        question = Question(with_keys_changed(question.text, change), answer)
    return replace(
        with_pin_labels(scene, lambda pin, _: with_keys_changed(pin.label, change)),
        caption=with_keys_changed(scene.caption, change),
        try_this=with_keys_changed(scene.try_this, change),
        notes=with_keys_changed(scene.notes, change),
        question=question,
        questions=tuple(with_question_keys(each, change, after) for each in scene.questions),
    )
