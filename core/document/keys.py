"""How a number's key names a group, a bin or a point, as in "group[Gentoo].slope", "bin[2].n" and "point[Texas].x"."""

import re
from collections.abc import Callable
from dataclasses import replace

from core.base.markup import with_keys_changed
from core.document.data import Data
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


def split_owner(key: str) -> tuple[str, str]:
    """Splits "group[A].slope" into "group[A]" and "slope". The first is empty for a key with no owner."""
    match = _OWNER.fullmatch(key)
    return (match[1], match[2]) if match else ("", key)


def with_question_keys(question: SheetQuestion, change: Callable[[str], str]) -> SheetQuestion:
    solution = question.solution
    return replace(
        question,
        text=with_keys_changed(question.text, change),
        choices=tuple(with_keys_changed(choice, change) for choice in question.choices),
        solution=solution
        and replace(
            solution,
            quantity=solution.quantity and change(solution.quantity),
            hint=with_keys_changed(solution.hint, change),
        ),
    )


def with_keys(scene: Scene, change: Callable[[str], str]) -> Scene:
    """Returns the scene with every key in its texts and its questions changed."""
    question = scene.question
    return replace(
        scene,
        caption=with_keys_changed(scene.caption, change),
        try_this=with_keys_changed(scene.try_this, change),
        notes=with_keys_changed(scene.notes, change),
        question=question and Question(*(with_keys_changed(text, change) for text in (question.text, question.answer))),
        questions=tuple(with_question_keys(each, change) for each in scene.questions),
    )
