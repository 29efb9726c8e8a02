"""Codes, and the random numbers that follow from one.

A code must give the same rounds in every release and on every platform. Rounds are therefore made only from
`Random.random`, whose sequence Python promises to keep, and from arithmetic that is exactly rounded: + − × ÷, `sqrt`
and `fsum`. Powers, logarithms, the built-in `sum` and numpy's floating-point sums may all differ in the last digit.
"""

import math
import random
import unicodedata

from core.base.language import tr
from core.base.limits import RefusedError

LONGEST_CODE = 12


def new_code() -> str:
    """Returns four digits, which are easy to read from the back of a room."""
    return str(random.SystemRandom().randrange(1000, 10_000))


def read_code(typed: str) -> str:
    """Returns a typed code in its standard form, in which letter case, spaces and hyphens do not count."""
    code = "".join(unicodedata.normalize("NFKC", typed).replace("-", " ").split()).upper()
    if not (code.isascii() and code.isalnum() and len(code) <= LONGEST_CODE):
        raise RefusedError(tr("A code is 1 to {most} digits or letters from A to Z.", most=LONGEST_CODE))
    return code


class Draws:
    def __init__(self, seed: str) -> None:
        self._next = random.Random(seed).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._next()

    def whole(self, low: int, high: int) -> int:
        """Returns a whole number from `low` to `high`, both included."""
        return low + int((high - low + 1) * self._next())

    def sign(self) -> int:
        return 2 * self.whole(0, 1) - 1

    def noise(self) -> float:
        """Returns a nearly Gaussian number with mean 0 and variance 1, which is never beyond ±3."""
        return 2 * (self._next() + self._next() + self._next()) - 3

    def spaced(self, low: float, high: float, count: int) -> list[float]:
        """Returns one number from each of `count` equal parts of a range."""
        return [low + (high - low) * (part + self.between(0.1, 0.9)) / count for part in range(count)]


def standardised(values: list[float]) -> list[float]:
    """Returns the values shifted and scaled to a mean of 0 and a mean square of 1."""
    mean = math.fsum(values) / len(values)
    spread = math.sqrt(math.fsum((value - mean) * (value - mean) for value in values) / len(values))
    return [(value - mean) / spread for value in values]


def scatter_for(x: list[float], draws: Draws) -> list[float]:
    """Returns standardised noise that is uncorrelated with x, so that adding it to a line leaves the fit as it was."""
    across, noise = standardised(x), [draws.noise() for _ in x]
    trend = math.fsum(a * e for a, e in zip(across, noise, strict=True)) / len(x)
    return standardised([e - trend * a for a, e in zip(across, noise, strict=True)])
