"""Simpson's verdict as a sentence in the data's own names."""

from dataclasses import replace

from core.base.bidi import isolated
from core.base.numbers import show_level
from core.base.undefined import Undefined
from core.document.column import Column
from core.document.scales import Scale
from core.document.scene import Scene
from core.fitting.simpson import Simpson, sign

HEADLINES = {
    "reversal": "Simpson's paradox",
    "partial": "A partial reversal",
    "none": "No reversal",
    "undefined": "Nothing to compare yet",
}
_IN_EVERY_GROUP = {
    (1, 1): "{y} rises with {x} in {groups}, and also when they are pooled.",
    (1, 0): "{y} rises with {x} in {groups}, but stays level when they are pooled.",
    (1, -1): "{y} rises with {x} in {groups}, but falls when they are pooled.",
    (0, 1): "{y} stays level with {x} in {groups}, but rises when they are pooled.",
    (0, 0): "{y} stays level with {x} in {groups}, and also when they are pooled.",
    (0, -1): "{y} stays level with {x} in {groups}, but falls when they are pooled.",
    (-1, 1): "{y} falls with {x} in {groups}, but rises when they are pooled.",
    (-1, 0): "{y} falls with {x} in {groups}, but stays level when they are pooled.",
    (-1, -1): "{y} falls with {x} in {groups}, and also when they are pooled.",
}
"""A sentence is chosen by the signs of the slope within groups and of the pooled slope."""
_ON_AVERAGE = {
    (1, 1): "{y} rises with {x} within {groups} on average, though not in each, and rises when they are pooled.",
    (1, 0): (
        "{y} rises with {x} within {groups} on average, though not in each, but stays level when they are pooled."
    ),
    (1, -1): "{y} rises with {x} within {groups} on average, though not in each, but falls when they are pooled.",
    (0, 1): (
        "{y} stays level with {x} within {groups} on average, though not in each, but rises when they are pooled."
    ),
    (0, 0): (
        "{y} stays level with {x} within {groups} on average, though not in each, and stays level when they are pooled."
    ),
    (0, -1): (
        "{y} stays level with {x} within {groups} on average, though not in each, but falls when they are pooled."
    ),
    (-1, 1): "{y} falls with {x} within {groups} on average, though not in each, but rises when they are pooled.",
    (-1, 0): (
        "{y} falls with {x} within {groups} on average, though not in each, but stays level when they are pooled."
    ),
    (-1, -1): "{y} falls with {x} within {groups} on average, though not in each, and falls when they are pooled.",
}
_AT_THE_SAME_VALUE = {
    (1, 1): "{y} rises with {x} when {z} is held fixed, and also when it is ignored.",
    (1, 0): "{y} rises with {x} when {z} is held fixed, but stays level when it is ignored.",
    (1, -1): "{y} rises with {x} when {z} is held fixed, but falls when it is ignored.",
    (0, 1): "{y} stays level with {x} when {z} is held fixed, but rises when it is ignored.",
    (0, 0): "{y} stays level with {x} when {z} is held fixed, and also when it is ignored.",
    (0, -1): "{y} stays level with {x} when {z} is held fixed, but falls when it is ignored.",
    (-1, 1): "{y} falls with {x} when {z} is held fixed, but rises when it is ignored.",
    (-1, 0): "{y} falls with {x} when {z} is held fixed, but stays level when it is ignored.",
    (-1, -1): "{y} falls with {x} when {z} is held fixed, and also when it is ignored.",
}


def _in_a_sentence(column: Column, opens: bool = False) -> str:
    """The name "Study time (hours)" becomes "study time"; a name such as "CO₂" or "pH" keeps its case."""
    scale = column.scale
    name = scale.applied_to(column.axis).name if column.epoch else column.name
    bare = name.rsplit(" (", 1)[0] if name.endswith(")") and " (" in name else name
    if scale and not column.epoch:
        return scale.written_around(bare)
    first = bare.split(" ")[0]
    is_word = len(first) > 1 and first.isalpha() and first.istitle()
    return bare[0].lower() + bare[1:] if is_word and not opens else bare


def _plural(scene: Scene) -> str:
    """Returns what the groups are called together, such as "classes" for "Easy class" and "Hard class"."""
    endings = {group.name.rsplit(" ", 1)[-1] if " " in group.name else "" for group in scene.groups}
    noun = endings.pop()
    if endings or not (noun.isascii() and noun.isalpha() and noun.islower() and len(noun) > 2):
        return "groups"
    if noun.endswith(("ss", "x", "ch", "sh")):
        return noun + "es"
    if noun.endswith("y") and noun[-2] not in "aeiou":
        return noun[:-1] + "ies"
    # "Mild cases" and "Severe cases" are two groups, not two cases.
    return "groups" if noun.endswith("s") else noun + "s"


def verdict_sentence(simpson: Simpson, scene: Scene) -> str:
    if simpson.verdict == "undefined":
        return "The comparison needs two groups, each with 2 points of different x."
    x, y = (isolated(_in_a_sentence(scene.data.column(side), opens=side == "y")) for side in ("x", "y"))
    signs = [sign(group.slope) for group in simpson.groups if group and not isinstance(group.slope, Undefined)]
    noun, pooled = _plural(scene), sign(simpson.pooled_slope)
    if len(signs) < sum(group is not None for group in simpson.groups):
        noun = f"{noun} that have a slope"
    if len(set(signs)) == 1:
        groups = f"both {noun}" if len(signs) == 2 else f"all {len(signs)} {noun}"
        return _IN_EVERY_GROUP[signs[0], pooled].format(y=y, x=x, groups=groups)
    return _ON_AVERAGE[sign(simpson.within_slope), pooled].format(y=y, x=x, groups=f"the {noun}")


def adjusted_sentence(scene: Scene, column: Column, signs: tuple[int, int]) -> str:
    """Returns the verdict on adjusting for a column, given the signs of the adjusted and the unadjusted slope."""
    x, y = (isolated(_in_a_sentence(scene.data.column(side), opens=side == "y")) for side in ("x", "y"))
    return _AT_THE_SAME_VALUE[signs].format(y=y, x=x, z=isolated(_in_a_sentence(replace(column, scale=Scale()))))


def noise_note(simpson: Simpson, level: float) -> str:
    """Returns a warning if a reversal could be chance, and otherwise nothing."""
    if simpson.verdict not in ("reversal", "partial"):
        return ""
    intervals = simpson.within_interval(level), simpson.pooled_interval(level)
    within, pooled = (isinstance(ends, tuple) and ends[0] <= 0 <= ends[1] for ends in intervals)
    if within and pooled:
        return f"Both slopes' {show_level(level)} intervals include 0, so this may be noise."
    if within:
        return f"The within slope's {show_level(level)} interval includes 0, so this may be noise."
    return f"The pooled slope's {show_level(level)} interval includes 0, so this may be noise." if pooled else ""
