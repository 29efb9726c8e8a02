"""How a number's key names a group, a bin or a point, as in "group[Gentoo].slope", "bin[2].n" and "point[Texas].x"."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.markup import with_keys_changed
from core.document.column import Column
from core.document.data import Data
from core.document.marks import Marks, Pin, Shelf
from core.document.scene import Question, Scene
from core.document.words import as_keys
from core.document.worksheet import SheetQuestion

COLUMN_KINDS = "column", "predictor"
"""These are the kinds of owner that a column's name stands in."""
_OWNER = re.compile(r"(\w+\[[^\[\]]*\])\.(.+)", re.DOTALL)


def owner_key(kind: str, name: str) -> str:
    """Returns the start of a key, such as "group[Gentoo]".

    Signs that would end the key or the markup around it are written as their codes, such as %5D for "]".
    """
    safe = re.sub(r"[\[\]{}\\$]", lambda sign: f"%{ord(sign[0]):02X}", " ".join(name.split()))
    return f"{kind}[{safe}]"


def group_keys(data: Data) -> list[str]:
    """Returns the start of the keys of each group's numbers. Bins are counted, since their names move with the data."""
    if not data.grouped:
        return []
    return [
        f"bin[{level + 1:.0f}]" if data.bins and level is not None else owner_key("group", name)
        for name, level in zip(data.lasting_names, data.grouping.levels, strict=True)
    ]


def pin_key(number: int, part: str) -> str:
    """Returns a key such as "pin[1].slope". Pins are counted from 1, as their labels count them."""
    return f"pin[{number}].{part}"


def split_owner(key: str) -> tuple[str, str]:
    """Splits "group[A].slope" into "group[A]" and "slope". The first is empty for a key with no owner."""
    match = _OWNER.fullmatch(key)
    return (match[1], match[2]) if match else ("", key)


def renamed_key(owners: Mapping[str, str], key: str) -> str:
    """Returns the key with its start replaced, if `owners` lists that start.

    With {"group[A]": "group[B]"}, "group[A].slope" becomes "group[B].slope".
    """
    owner, rest = split_owner(key)
    return f"{owners[owner]}.{rest}" if owner in owners else key


def _cells_that_may_be_named(column: Column, name: str, cells: Floats) -> list[float]:
    """Narrows the search, since to write out a million names would take seconds."""
    if column.kind == "text":
        piece = max(re.split(r"%[0-9A-F]{2}| ", name), key=len)
        return [float(place) for place, text in enumerate(column.labels.texts) if piece in text]
    if column.kind == "number" and not column.labels.texts:
        with suppress(ValueError):
            return [float(name.replace("−", "-"))]
    found: list[float] = cells[np.unique(as_keys(cells), return_index=True)[1]].tolist()
    return found


def points_named(data: Data, owner: str) -> Ints:
    """Returns the ids of the points that have the name in an owner such as "point[Texas]"."""
    if data.roles.label is None or not data.points.blocks:
        return np.empty(0, np.int32)
    # The first block outlives a drag, so a large table is not searched again on every frame.
    memo, column = data.points.blocks[0].memo, data.table.columns[data.roles.label]
    if (key := ("named", owner, data)) not in memo:
        cells = column.cells.take(ids := data.points.all.ids)
        likely = _cells_that_may_be_named(column, owner.removeprefix("point[")[:-1], cells)
        named = np.array([cell for cell in likely if owner_key("point", column.text(cell)) == owner])
        ids = ids[np.isin(as_keys(cells), as_keys(named))]
        memo[key] = ids if any(data.names_of(ids[:1])) else ids[:0]
    found: Ints = memo[key]
    return found


def with_question_keys(
    question: SheetQuestion, change: Callable[[str], str], after: Callable[[str], str] | None = None
) -> SheetQuestion:
    """Changes every key in a question. `after` changes the key of a solution that is taken from after the reveal."""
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
    """Changes every key in the scene's texts, pins, formulas and questions.

    `after` changes those that are read only after the reveal.
    """
    if question := scene.question:
        answer = with_keys_changed(question.answer, after or change)
        question = Question(with_keys_changed(question.text, change), answer)
    return replace(
        with_pin_labels(scene, lambda pin, _: with_keys_changed(pin.label, change)),
        caption=with_keys_changed(scene.caption, change),
        try_this=with_keys_changed(scene.try_this, change),
        notes=with_keys_changed(scene.notes, change),
        question=question,
        goal=scene.goal and scene.goal.with_keys(change),
        derived=tuple(each.with_inputs_changed(change) for each in scene.derived),
        questions=tuple(with_question_keys(each, change, after) for each in scene.questions),
    )
