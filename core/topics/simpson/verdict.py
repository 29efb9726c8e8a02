"""Simpson's verdict as a sentence in the data's own names."""

from core.base.bidi import isolated
from core.base.numbers import show_level
from core.base.undefined import Undefined
from core.document.column import Column
from core.document.scene import Scene
from core.fitting.simpson import Simpson, sign

HEADLINES = {
    "reversal": "Simpson's paradox",
    "partial": "A partial reversal",
    "none": "No reversal",
    "undefined": "Nothing to compare yet",
}
_TREND = {1: "rises", 0: "stays level", -1: "falls"}


def _in_a_sentence(column: Column, opens: bool = False) -> str:
    """ "Study time (hours)" becomes "study time"; a name such as "CO₂" or "pH" keeps its case."""
    scale = column.scale
    name = scale.applied_to(column.axis).name if column.epoch else column.name
    bare = name.rsplit(" (", 1)[0] if name.endswith(")") and " (" in name else name
    if scale and not column.epoch:
        return scale.written_around(bare)
    first = bare.split(" ")[0]
    is_word = len(first) > 1 and first.isalpha() and first.istitle()
    return bare[0].lower() + bare[1:] if is_word and not opens else bare


def _plural(scene: Scene) -> str:
    """ "classes" for groups named "Easy class" and "Hard class"."""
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
    groups, pooled = _plural(scene), _TREND[sign(simpson.pooled_slope)]
    if len(signs) < sum(group is not None for group in simpson.groups):
        groups += " that have a slope"
    if len(set(signs)) == 1:
        each = f"{y} {_TREND[signs[0]]} with {x} in {'both' if len(signs) == 2 else f'all {len(signs)}'} {groups}"
        agree = signs[0] == sign(simpson.pooled_slope)
        return f"{each}, and also when they are pooled." if agree else f"{each}, but {pooled} when they are pooled."
    within = sign(simpson.within_slope)
    average = f"{y} {_TREND[within]} with {x} within the {groups} on average, though not in each"
    return f"{average}, {'and' if within == sign(simpson.pooled_slope) else 'but'} {pooled} when they are pooled."


def noise_note(simpson: Simpson, level: float) -> str:
    """Empty unless a reversal could be chance."""
    if simpson.verdict not in ("reversal", "partial"):
        return ""
    intervals = {"within": simpson.within_interval(level), "pooled": simpson.pooled_interval(level)}
    unsure = [name for name, ends in intervals.items() if isinstance(ends, tuple) and ends[0] <= 0 <= ends[1]]
    if not unsure:
        return ""
    subject = (
        "Both slopes' {} intervals include" if len(unsure) == 2 else f"The {unsure[0]} slope's {{}} interval includes"
    )
    return f"{subject.format(show_level(level))} 0, so this may be noise."
