"""The user's own fit is called a line up to degree 1, and a curve above it. Each phrase is written whole for both."""

from typing import NamedTuple

from core.document.scene import Scene


class Wording(NamedTuple):
    title: str
    in_a_legend: str
    rss: str
    above: str
    below: str
    drag_hint: str
    no_peak: str
    praise: str


_LINE = Wording(
    "Your line",
    "your line",
    "RSS of your line",
    "Your line is above, at y = {height}",
    "Your line is below, at y = {height}",
    "Drag up or down to move your line.",
    "Your line passes through every point, so the likelihood grows without end as σ shrinks.",
    "Well done! That is very close to the best line.",
)
_CURVE = Wording(
    "Your curve",
    "your curve",
    "RSS of your curve",
    "Your curve is above, at y = {height}",
    "Your curve is below, at y = {height}",
    "Drag up or down to move your curve.",
    "Your curve passes through every point, so the likelihood grows without end as σ shrinks.",
    "Well done! That is very close to the best curve.",
)


def wording_of(scene: Scene) -> Wording:
    return _LINE if scene.model.degree <= 1 else _CURVE
