"""Overlays whose cost follows their area draw only as many shapes as a frame has time for."""

import numpy as np

from core.base.arrays import Floats, Ints, golden_ratio_sequence

_PIXELS = 1_200_000
_MOST = 300
_ALWAYS = 40


def shapes_within_budget(areas: Floats) -> Ints:
    """Returns the indexes of the shapes to draw, in a fixed scattered order so that they do not flicker."""
    order = np.argsort(golden_ratio_sequence(len(areas)))[:_MOST]
    return order[: max(_ALWAYS, int(np.searchsorted(np.cumsum(areas[order]), _PIXELS)))]
