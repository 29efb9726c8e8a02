"""Made-up scenes for the benchmark and the tests."""

from dataclasses import replace

import numpy as np

from core.document.points import Points
from core.document.scene import Group, Scene
from core.fitting.model import Model


def scene_of(x, y, group=None, names=(), degree=1, intercept=True):
    scene = Scene(Points.of(x, y, 0 if group is None else group), model=Model(degree, intercept))
    if group is None:
        return scene
    names = names or [f"g{index}" for index in range(max(group) + 1)]
    return replace(scene, groups=tuple(Group.nth(*each) for each in enumerate(names)))


def cloud(n, groups=0, degree=1, seed=0):
    rng = np.random.default_rng(seed)
    group = rng.integers(groups, size=n) if groups else None
    x = rng.uniform(0, 10, n)
    y = 1 + 0.5 * x + rng.standard_normal(n) + (0 if group is None else group)
    return scene_of(x, y, group, [f"g{index}" for index in range(groups)], degree)
