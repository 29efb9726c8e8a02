"""Made-up scenes for the benchmark and the tests."""

import numpy as np

from core.base.axis import Axis
from core.document.data import Data
from core.document.scene import Scene
from core.fitting.model import Model


def scene_of(x, y, group=None, names=(), degree=1, intercept=True, axes=(Axis("x"), Axis("y"))):
    names = () if group is None else tuple(names or [f"g{index}" for index in range(max(group) + 1)])
    return Scene(Data.of(x, y, 0 if group is None else group, names, axes), Model(degree, intercept))


def cloud(n, groups=0, degree=1, seed=0):
    rng = np.random.default_rng(seed)
    group = rng.integers(groups, size=n) if groups else None
    x = rng.uniform(0, 10, n)
    y = 1 + 0.5 * x + rng.standard_normal(n) + (0 if group is None else group)
    return scene_of(x, y, group, [f"g{index}" for index in range(groups)], degree)
