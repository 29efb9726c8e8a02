"""A seeded generator of grouped data. The same draws serve every setting, so the points glide as a slider moves."""

from dataclasses import replace

import numpy as np

from core.base.language import tr
from core.document.data import Data
from core.document.marks import Marks
from core.document.options import Option
from core.document.origin import Generated
from core.document.scene import Scene
from core.document.view import View
from core.editing.edits import with_new_table, with_view
from core.fitting.model import LINE

LABEL = tr("Make groups")
MOST_GROUPS = 13
_PER_GROUP = 20

GROUPS = Option("make.groups", 3, bounds=(2, MOST_GROUPS), undo_label=LABEL)
SLOPE = Option("make.slope", 0.8, bounds=(-1.5, 1.5), undo_label=LABEL)
OFFSET = Option("make.offset", -5.0, bounds=(-6, 6), undo_label=LABEL)
SPREAD = Option("make.spread", 1.5, bounds=(0.2, 2.5), undo_label=LABEL)
NOISE = Option("make.noise", 0.4, bounds=(0, 1.5), undo_label=LABEL)
SEED = Option("make.seed", 1, bounds=(0, 1e9), undo_label=LABEL)


def made(scene: Scene) -> Scene:
    count = GROUPS.of(scene)
    rng = np.random.default_rng(SEED.of(scene))
    group = np.repeat(np.arange(count), _PER_GROUP)
    place = group / (count - 1) - 0.5
    across = SPREAD.of(scene) * rng.uniform(-1, 1, MOST_GROUPS * _PER_GROUP)[: len(group)]
    noise = NOISE.of(scene) * rng.standard_normal(len(group))
    x, y = 5 + 6 * place + across, 5 + OFFSET.of(scene) * place + SLOPE.of(scene) * across + noise
    if not is_made(scene):
        scene = with_view(replace(scene, model=LINE, marks=Marks()), View(-1, 11, -1, 11))
    names = tuple(tr("Group {number}", number=index + 1) for index in range(count))
    return with_new_table(scene, Data.of(x.round(3), y.round(3), group, names, origin=Generated()))


def is_made(scene: Scene) -> bool:
    """Says whether the scene shows the sliders' points on their own axes."""
    data = scene.data
    return isinstance(data.table.origin, Generated) and data.roles.x == 0 and not (data.scale("x") or data.scale("y"))


def sprayed(x: float, y: float, radii: tuple[float, float], seed: int, count: int) -> tuple[list[float], list[float]]:
    """Returns the x and the y of a small round cloud about (x, y)."""
    across, up = np.random.default_rng(seed).standard_normal((2, count)).clip(-2.2, 2.2)
    return (x + radii[0] * across).tolist(), (y + radii[1] * up).tolist()
