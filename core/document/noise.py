"""Kinds of noise, each with mean 0 and variance 1."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Curve, Floats
from core.base.language import trc

_ROOT_3 = math.sqrt(3)
_T_SCALE = math.sqrt(3 / 5)  # Student's t with 5 degrees of freedom has variance 5/3


@dataclass(frozen=True)
class Noise:
    title: str
    draw: Callable[["np.random.RandomState", tuple[int, int]], Floats]
    density: Curve
    fans: bool = False

    def spread(self, position: Floats) -> Floats:
        """Returns the standard deviation at each position (0 to 1) in the x range. Its square averages 1 over that."""
        return math.sqrt(5) * position**2 if self.fans else np.ones_like(position)


def _normal_density(z: Floats) -> Floats:
    return np.exp(-z * z / 2) / math.sqrt(2 * math.pi)


NOISES = {
    "gaussian": Noise(trc("a kind of noise", "Gaussian"), lambda rng, size: rng.standard_normal(size), _normal_density),
    "uniform": Noise(
        trc("a kind of noise", "Uniform"),
        lambda rng, size: rng.uniform(-_ROOT_3, _ROOT_3, size),
        lambda z: (np.abs(z) <= _ROOT_3) / (2 * _ROOT_3),
    ),
    "skewed": Noise(
        trc("a kind of noise", "Skewed"),
        lambda rng, size: rng.standard_exponential(size) - 1,
        lambda z: np.where(z >= -1, np.exp(-np.abs(z + 1)), 0.0),
    ),
    "heavy-tailed": Noise(
        trc("a kind of noise", "Heavy-tailed"),
        lambda rng, size: _T_SCALE * rng.standard_t(5, size),
        lambda z: 8 / (3 * math.pi * _ROOT_3) / (1 + z * z / 3) ** 3,
    ),
    "fan": Noise(
        trc("a kind of noise", "Fans out"), lambda rng, size: rng.standard_normal(size), _normal_density, fans=True
    ),
}
