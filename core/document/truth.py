"""A true model, and the endless seeded stream of samples that it gives."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.base.arrays import Floats, check_values
from core.base.language import show_count, tr
from core.base.limits import MAX_DEGREE, MAX_SCENE_POINTS, MAX_VALUE, RefusedError
from core.document.noise import NOISES

MAX_SEED = 2**32 - 1
PARAMETERS = {
    "line": {"intercept": 1.0, "slope": 2.0},
    "polynomial": {"1": 2.0, "x": 6.0, "x²": -1.4, "x³": 0.1},
    "sine": {"level": 10.0, "height": 5.0, "period": 10.0},
    "step": {"before": 5.0, "after": 15.0, "at x": 5.0},  # not translated
}
"""Each shape's parameters with their defaults. A polynomial may have any number."""

_VALUES_PER_BATCH = 20_000
_NOISE, _X, _FRESH = range(3)


@dataclass(frozen=True)
class Truth:
    shape: str = "line"
    parameters: tuple[float, ...] = tuple(PARAMETERS["line"].values())
    origin: float = 0.0
    """A polynomial is in powers of (x − origin)."""
    sigma: float = 1.0
    noise: str = "gaussian"
    n: int = 20
    low: float = 0.0
    high: float = 10.0
    redraw_x: bool = False
    seed: int = 1

    def __post_init__(self) -> None:
        check_values([*self.parameters, self.origin, self.sigma, self.low, self.high])
        count = len(self.parameters)
        for holds, complaint in (
            (self.shape in PARAMETERS and self.noise in NOISES, tr("The shape or the noise is unknown.")),
            (self.shape == "polynomial" or count == len(PARAMETERS.get(self.shape, ())), tr("A parameter is missing.")),
            (
                1 <= count <= MAX_DEGREE + 1,
                tr("A true polynomial has from 1 to {limit} coefficients.", limit=MAX_DEGREE + 1),
            ),
            (self.sigma >= 0, tr("σ cannot be negative.")),
            (
                1 <= self.n <= MAX_SCENE_POINTS,
                tr("A sample holds from 1 to {limit} points.", limit=show_count(MAX_SCENE_POINTS)),
            ),
            (
                self.high - self.low > max(1e-9 * abs(self.high), 1e-100),
                tr("The x range must run from a lower to a higher value."),
            ),
            (
                0 <= self.seed <= MAX_SEED,
                tr("The seed must be a whole number from 0 to {limit}.", limit=show_count(MAX_SEED)),
            ),
        ):
            if not holds:
                raise RefusedError(complaint)
        if self.shape == "sine" and not self.parameters[2] >= (self.high - self.low) / 100:
            raise RefusedError(tr("The period must be at least a hundredth of the x range."))
        if not (np.abs(self.mean(np.linspace(self.low, self.high, 101))) <= MAX_VALUE).all():
            raise RefusedError(tr("The true curve must stay within 1e100 over the x range."))

    @property
    def is_polynomial(self) -> bool:
        return self.shape in ("line", "polynomial")

    def mean(self, x: Floats) -> Floats:
        """Returns the true curve, r(x) = E(Y | X = x)."""
        with np.errstate(all="ignore"):
            if self.is_polynomial:
                return np.asarray(np.polyval(self.parameters[::-1], x - self.origin), np.float64)
            first, second, third = self.parameters
            if self.shape == "sine":
                return first + second * np.sin(2 * math.pi * (x - self.low) / third)
            return np.where(x < third, first, second)

    def deviation(self, x: Floats) -> Floats:
        """Returns the noise's standard deviation at x."""
        return self.sigma * NOISES[self.noise].spread((x - self.low) / (self.high - self.low))

    @property
    def centre(self) -> float:
        return self.low + (self.high - self.low) / 2

    @property
    def even_x(self) -> Floats:
        return np.linspace(self.low, self.high, self.n) if self.n > 1 else np.array([self.centre])

    @property
    def batch_size(self) -> int:
        return max(1, _VALUES_PER_BATCH // self.n)

    def _rng(self, *stream: int) -> "np.random.RandomState":
        # Unlike numpy's newer generators, this one promises the same draws in every release.
        return np.random.RandomState([self.seed, *stream])

    def batch(self, index: int) -> tuple[Floats, Floats]:
        """Returns x and y with one sample per row. x has only one row if it is fixed, and σ only rescales the draws."""
        size = self.batch_size, self.n
        x = self._rng(_X, index).uniform(self.low, self.high, size) if self.redraw_x else self.even_x[None]
        return x, self.mean(x) + self.deviation(x) * NOISES[self.noise].draw(self._rng(_NOISE, index), size)

    def sample(self, number: int = 0) -> tuple[Floats, Floats]:
        index, row = divmod(number, self.batch_size)
        x, y = self.batch(index)
        return x[row if self.redraw_x else 0], y[row]

    @lru_cache(maxsize=2)  # noqa: B019
    def fresh(self, count: int, number: int) -> tuple[Floats, Floats]:
        """Returns new points at random x, which no sample holds."""
        rng = self._rng(_FRESH, number)
        x = rng.uniform(self.low, self.high, count)
        return x, self.mean(x) + self.deviation(x) * NOISES[self.noise].draw(rng, (1, count))[0]
