"""The user's own fit is called a line up to degree 1, and a curve above it. Each phrase is written whole for both."""

from collections.abc import Callable
from typing import NamedTuple

from core.base.language import tr
from core.document.scene import Scene


class Wording(NamedTuple):
    title: str
    in_a_legend: str
    rss: str
    above: Callable[[str], str]
    """Given the height of what the user drew, this says that it lies above the view."""
    below: Callable[[str], str]
    drag_hint: str
    no_peak: str
    praise: str


_LINE = Wording(
    tr("Your line"),
    tr("your line"),
    tr("RSS of your line"),
    lambda height: tr("Your line is above, at y = {height}", height=height),
    lambda height: tr("Your line is below, at y = {height}", height=height),
    tr("Drag up or down to move your line."),
    tr("Your line passes through every point, so the likelihood grows without end as σ shrinks."),
    tr("Well done! That is very close to the best line."),
)
_CURVE = Wording(
    tr("Your curve"),
    tr("your curve"),
    tr("RSS of your curve"),
    lambda height: tr("Your curve is above, at y = {height}", height=height),
    lambda height: tr("Your curve is below, at y = {height}", height=height),
    tr("Drag up or down to move your curve."),
    tr("Your curve passes through every point, so the likelihood grows without end as σ shrinks."),
    tr("Well done! That is very close to the best curve."),
)


def wording_of(scene: Scene) -> Wording:
    return _LINE if scene.model.degree <= 1 else _CURVE
