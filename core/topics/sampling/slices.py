"""The y values in a narrow slice of x estimate E(Y | X) without a model."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats


def slice_width(low: float, high: float, n: int) -> float:
    """A slice gets narrower as there are more points to fill it."""
    return (high - low) / min(max(round(n**0.5), 2), 20) or max(abs(low) / 10, 1e-9)


@dataclass(frozen=True, eq=False)
class Slice:
    low: float
    high: float
    n: int
    mean: float | None
    edges: Floats
    shares: Floats
    """These are the bars of the histogram of y, scaled so that the tallest is 1."""


def slice_at(x: Floats, y: Floats, centre: float, width: float) -> Slice:
    low, high = centre - width / 2, centre + width / 2
    inside = y[(x >= low) & (x <= high)]
    if not len(inside):
        return Slice(low, high, 0, None, np.empty(0), np.empty(0))
    least, span = inside.min(), np.ptp(inside)
    counts, edges = np.histogram((inside - least) / (span or 1.0), min(30, 1 + int(len(inside) ** 0.5)), (0, 1))
    return Slice(low, high, len(inside), float(inside.mean()), least + span * edges, counts / counts.max())


def slice_means(x: Floats, y: Floats, width: float) -> tuple[Floats, Floats]:
    """Returns the mean x and the mean y of each slice that holds a point."""
    last = max(round(float(np.ptp(x)) / width) - 1, 0)
    place = np.minimum((x - x.min()) / width, last).astype(np.intp)
    counts = np.bincount(place)
    filled = counts > 0
    return np.bincount(place, x)[filled] / counts[filled], np.bincount(place, y)[filled] / counts[filled]
