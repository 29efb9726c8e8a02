"""The two documents that the walk is made on."""

from dataclasses import replace

import numpy as np

from core.base.limits import MAX_DEGREE, MAX_GROUPS, MAX_SCENE_POINTS, MAX_SCENES
from core.document.data import Data
from core.document.origin import Imported
from core.document.scene import Document, Question, Scene
from core.document.worksheet import Master, SheetQuestion, Solution
from core.editing.columns import set_label_column
from core.editing.edits import framed
from core.fitting.model import Model


def lecture(points, groups, degree, scenes):
    """Scenes on one table, with formulas and live numbers in their texts. The first asks a worksheet's question."""
    rng = np.random.default_rng(17)
    group = rng.integers(groups, size=points)
    x = rng.gamma(4, size=points) + 6 * group / groups
    y = np.sin(x) + 0.4 * x - 5 * group / groups + rng.standard_t(5, points)
    data = Data.of(x, y, group, tuple(f"Site {index}" for index in range(groups)), origin=Imported())
    first = framed(set_label_column(Scene(data, Model(degree)), data.roles.group))
    rest = (
        replace(
            first,
            name=f"Scene {number}",
            model=Model(max(1, degree - number % 3)),
            caption=rf"With {{n}} points, $\hat\sigma^2 = \frac{{RSS}}{{n - {number}}}$ is **not** the estimate.",
            question=Question(r"What happens to $\sum_i (y_i - \hat y_i)^2$?", "It falls.") if number % 2 else None,
        )
        for number in range(2, scenes + 1)
    )
    asked = SheetQuestion("q1", "number", "What is the RSS?", solution=Solution("rss"))
    return replace(Document.of(replace(first, questions=(asked,)), *rest), master=Master("0" * 32))


DOCUMENTS = {
    "small": lambda: lecture(1_000, 4, 2, 12),
    "worst": lambda: lecture(MAX_SCENE_POINTS, MAX_GROUPS, MAX_DEGREE, MAX_SCENES),
}
