"""y against each other column, exactly as it would be fitted with that column for x."""

from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Floats, golden_ratio_sequence, norm
from core.base.language import tr
from core.base.progress import Progress, no_progress
from core.base.undefined import Undefined, Value
from core.document.points import join
from core.document.scene import Scene, fitted_flags
from core.topics.data.summary import deviations_of

_MOST_DRAWN = 400


@dataclass(frozen=True, eq=False)
class Predictor:
    column: int
    name: str
    n: int
    r: Value
    x: Floats
    """Only some points are drawn, with the extremes among them. Each coordinate is a share of its range."""
    y: Floats

    @property
    def strength(self) -> float:
        return -1.0 if isinstance(self.r, Undefined) else abs(self.r)


def candidates_of(scene: Scene, among: list[int] | None = None) -> list[int]:
    """Returns the columns that could be x, of those given or else of all that the scene shows."""
    data = scene.data
    columns = data.shown_columns if among is None else among
    return [index for index in columns if index != data.roles.y and data.table.columns[index].kind != "text"]


def _correlation(x: Floats, y: Floats) -> Value:
    if len(x) < 2:
        return Undefined(tr("Fewer than two rows have both values."))
    across, up = deviations_of(x)[1], deviations_of(y)[1]
    if not (width := norm(across)) or not (height := norm(up)):
        return Undefined(tr("y does not vary.") if width else tr("This column does not vary."))
    return min(max(float((across / width) @ (up / height)), -1.0), 1.0)


def _shares(values: Floats) -> Floats:
    span = np.ptp(values) if len(values) else 0
    return (values - values.min()) / span if span else np.full(len(values), 0.5)


def _predictor(scene: Scene, index: int) -> Predictor:
    scene = replace(scene, data=replace(scene.data, roles=replace(scene.data.roles, x=index)))
    if all(style.group is None or style.group.included for style in scene.data.styles):
        # With no group left out, groups change nothing, and cutting bins is most of the work.
        scene = replace(scene, data=replace(scene.data, roles=replace(scene.data.roles, group=None), bins=0))
    points = join(scene.points.blocks)
    fitted = fitted_flags(points, scene)
    x, y = points.x[fitted], points.y[fitted]
    drawn = np.arange(min(len(x), _MOST_DRAWN))
    if len(x) > _MOST_DRAWN:
        extremes = [x.argmin(), x.argmax(), y.argmin(), y.argmax()]
        drawn = np.union1d((golden_ratio_sequence(_MOST_DRAWN) * len(x)).astype(np.intp), extremes)
    r = _correlation(x, y)
    return Predictor(index, scene.x_axis.name, len(x), r, _shares(x[drawn]), _shares(y[drawn]))


def predictors_of(scene: Scene, progress: Progress = no_progress) -> list[Predictor]:
    """Returns one for each candidate, the strongest first."""
    candidates, found = candidates_of(scene), []
    for done, index in enumerate(candidates):
        progress(done / len(candidates))
        found.append(_predictor(scene, index))
    return sorted(found, key=lambda predictor: -predictor.strength)
