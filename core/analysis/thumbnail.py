"""The part of a scene that a thumbnail shows."""

from dataclasses import dataclass, replace

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Flags, Floats, golden_ratio_sequence
from core.base.progress import Progress
from core.document.points import Block
from core.document.scene import Scene, fitted_flags
from core.document.showing import CURVE, is_shown
from core.document.view import View
from core.fitting.fit import Fit

_MOST_POINTS = 400


@dataclass(frozen=True, eq=False)
class ThumbnailData:
    view: View
    points: Block
    fitted: Flags
    colours: tuple[int, ...]
    """The groups' colours. It is empty while the groups are hidden."""
    curve: tuple[Floats, Floats] | None


def thumbnail_data_of(scene: Scene, progress: Progress) -> ThumbnailData:
    progress(0.0)
    scene = replace(scene, data=replace(scene.data))  # The copy keeps the derived points, so they go when it does.
    analysis, view = Analysis(scene), scene.look.view or scene.framing
    if analysis.slow:
        analysis.prepare(progress)
    scene, count = analysis.scene, len(analysis.scene.points)
    rows = (
        np.arange(count)
        if count <= _MOST_POINTS
        else np.unique((golden_ratio_sequence(_MOST_POINTS) * count).astype(np.intp))
    )
    points, x = scene.points.take(rows), np.linspace(view.left, view.right, 120)
    curve = (x, fit.curve(x)) if isinstance(fit := analysis.fit, Fit) and is_shown(scene, CURVE) else None
    colours = () if analysis.groups_hidden else tuple(group.colour for group in scene.groups)
    return ThumbnailData(view, points, fitted_flags(points, scene), colours, curve)
