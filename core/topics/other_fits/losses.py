"""Any curve's score under each of the three distances."""

import math
from typing import NamedTuple

import numpy as np

from core.base.arrays import Floats, norm
from core.base.language import tr
from core.base.undefined import Undefined, Value, representable, squared
from core.fitting.fit import Fit
from core.fitting.model import LINE
from core.fitting.terms import slope_of

LINES_ONLY = Undefined(tr("Perpendicular distance is for a straight line with an intercept."))


class Losses(NamedTuple):
    squared: Value
    absolute: Value
    perpendicular: Value


def losses_of(shape: Fit, x: Floats, y: Floats) -> Losses:
    residuals = shape.residuals(x, y)
    root, slope = norm(residuals), slope_of(shape).estimate if shape.model == LINE else LINES_ONLY
    across = slope if isinstance(slope, Undefined) else squared(root / math.hypot(1, slope))
    return Losses(squared(root), representable(float(np.abs(residuals).sum())), across)


def feet_on(line: Fit, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Returns the spot on the line that is nearest to each point."""
    slope = slope_of(line).estimate
    if isinstance(slope, Undefined):
        return x, y
    length = math.hypot(1, slope)
    distance = line.residuals(x, y) / length
    return x + distance * (slope / length), y - distance / length
