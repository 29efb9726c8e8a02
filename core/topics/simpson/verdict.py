"""Simpson's verdict as a sentence in the data's own names."""

from dataclasses import replace

from core.base.bidi import isolated
from core.base.language import tr, trn
from core.base.numbers import show_level
from core.base.undefined import Undefined
from core.document.column import Column
from core.document.scales import Scale
from core.document.scene import Scene
from core.fitting.simpson import Simpson, sign

HEADLINES = {
    "reversal": tr("Simpson's paradox"),
    "partial": tr("A partial reversal"),
    "none": tr("No reversal"),
    "undefined": tr("Nothing to compare yet"),
}


def _in_each_group(**names: str) -> dict[tuple[int, int], str]:
    """Returns a sentence for each pair of signs: that of the slope within groups, and that of the pooled slope."""
    return {
        # Translators: {y}, {x} and {z} are the names of columns, here and in the sentences like this one.
        (1, 1): tr("{y} rises with {x} in each of the groups, and also when they are pooled.", **names),
        (1, 0): tr("{y} rises with {x} in each of the groups, but stays level when they are pooled.", **names),
        (1, -1): tr("{y} rises with {x} in each of the groups, but falls when they are pooled.", **names),
        (0, 1): tr("{y} stays level with {x} in each of the groups, but rises when they are pooled.", **names),
        (0, 0): tr("{y} stays level with {x} in each of the groups, and also when they are pooled.", **names),
        (0, -1): tr("{y} stays level with {x} in each of the groups, but falls when they are pooled.", **names),
        (-1, 1): tr("{y} falls with {x} in each of the groups, but rises when they are pooled.", **names),
        (-1, 0): tr("{y} falls with {x} in each of the groups, but stays level when they are pooled.", **names),
        (-1, -1): tr("{y} falls with {x} in each of the groups, and also when they are pooled.", **names),
    }


def _on_average(within: int, pooled: int, x: str, y: str) -> list[str]:
    """Returns a sentence about each slope, given its sign."""
    within_groups = {
        1: tr("{y} rises with {x} within the groups on average, though not in each.", x=x, y=y),
        0: tr("{y} stays level with {x} within the groups on average, though not in each.", x=x, y=y),
        -1: tr("{y} falls with {x} within the groups on average, though not in each.", x=x, y=y),
    }
    when_pooled = {
        1: tr("When the groups are pooled, {y} rises.", y=y),
        0: tr("When the groups are pooled, {y} stays level.", y=y),
        -1: tr("When the groups are pooled, {y} falls.", y=y),
    }
    return [within_groups[within], when_pooled[pooled]]


def _at_the_same_value(**names: str) -> dict[tuple[int, int], str]:
    return {
        (1, 1): tr("{y} rises with {x} when {z} is held fixed, and also when it is ignored.", **names),
        (1, 0): tr("{y} rises with {x} when {z} is held fixed, but stays level when it is ignored.", **names),
        (1, -1): tr("{y} rises with {x} when {z} is held fixed, but falls when it is ignored.", **names),
        (0, 1): tr("{y} stays level with {x} when {z} is held fixed, but rises when it is ignored.", **names),
        (0, 0): tr("{y} stays level with {x} when {z} is held fixed, and also when it is ignored.", **names),
        (0, -1): tr("{y} stays level with {x} when {z} is held fixed, but falls when it is ignored.", **names),
        (-1, 1): tr("{y} falls with {x} when {z} is held fixed, but rises when it is ignored.", **names),
        (-1, 0): tr("{y} falls with {x} when {z} is held fixed, but stays level when it is ignored.", **names),
        (-1, -1): tr("{y} falls with {x} when {z} is held fixed, and also when it is ignored.", **names),
    }


def _in_a_sentence(column: Column) -> str:
    """Returns the name without its unit, so that "Study time (hours)" becomes "Study time"."""
    scale = column.scale
    name = scale.applied_to(column.axis).name if column.epoch else column.name
    bare = name.rsplit(" (", 1)[0] if name.endswith(")") and " (" in name else name
    return isolated(scale.written_around(bare) if scale and not column.epoch else bare)


def verdict_sentence(simpson: Simpson, scene: Scene) -> str:
    if simpson.verdict == "undefined":
        return tr("The comparison needs two groups, each with 2 points of different x.")
    x, y = _in_a_sentence(scene.data.column("x")), _in_a_sentence(scene.data.column("y"))
    signs = [sign(group.slope) for group in simpson.groups if group and not isinstance(group.slope, Undefined)]
    if len(set(signs)) == 1:
        sentences = [_in_each_group(x=x, y=y)[signs[0], sign(simpson.pooled_slope)]]
    else:
        sentences = _on_average(sign(simpson.within_slope), sign(simpson.pooled_slope), x, y)
    if without_slope := sum(group is not None for group in simpson.groups) - len(signs):
        sentences.append(
            trn(
                "{count} group has no slope of its own, so it counts only when pooled.",
                "{count} groups have no slope of their own, so they count only when pooled.",
                without_slope,
            )
        )
    return " ".join(sentences)


def adjusted_sentence(scene: Scene, column: Column, signs: tuple[int, int]) -> str:
    """Returns the verdict on adjusting for a column, given the signs of the adjusted and the unadjusted slope."""
    x, y = _in_a_sentence(scene.data.column("x")), _in_a_sentence(scene.data.column("y"))
    return _at_the_same_value(x=x, y=y, z=_in_a_sentence(replace(column, scale=Scale())))[signs]


def noise_note(simpson: Simpson, level: float) -> str:
    """Returns a warning if a reversal could be chance, and otherwise nothing."""
    if simpson.verdict not in ("reversal", "partial"):
        return ""
    intervals = simpson.within_interval(level), simpson.pooled_interval(level)
    within, pooled = (isinstance(ends, tuple) and ends[0] <= 0 <= ends[1] for ends in intervals)
    if within and pooled:
        return tr("Both slopes' {level} intervals include 0, so this may be noise.", level=show_level(level))
    if within:
        return tr("The within slope's {level} interval includes 0, so this may be noise.", level=show_level(level))
    return (
        tr("The pooled slope's {level} interval includes 0, so this may be noise.", level=show_level(level))
        if pooled
        else ""
    )
