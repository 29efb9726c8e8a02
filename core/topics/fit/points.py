"""The numbers of a point that has a name, such as "point[Texas].residual"."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from core.analysis.analysis import Analysis, Held, Needs
from core.base.bidi import isolated
from core.base.language import tr
from core.base.numbers import show, show_share
from core.base.undefined import Undefined, Value, representable
from core.document.keys import owner_key, points_named, split_owner
from core.document.scene import fitted_flags
from core.fitting.fit import NoFit
from core.fitting.influence import influence_of
from core.results.quantity import Quantity
from core.results.results import Procedure, Results

LEVERAGE_TIP = tr("How strongly the point pulls the curve towards itself, from 0 to 1. It depends on x alone.")
COOKS_TIP = tr("How far the whole fit would move without this point. Above about 1 is a lot.")
POINT_PARTS: dict[str, tuple[Callable[[str], str], str]] = {
    "x": (lambda point: tr("x of {point}", point=point), tr("The point's x, on the scale of the fit.")),
    "y": (lambda point: tr("y of {point}", point=point), tr("The point's y, on the scale of the fit.")),
    "fitted": (
        lambda point: tr("Fitted value of {point}", point=point),
        tr("The height of the curve at the point's x."),
    ),
    "residual": (lambda point: tr("Residual of {point}", point=point), tr("How far the point lies above the curve.")),
    "leverage": (lambda point: tr("Leverage of {point}", point=point), LEVERAGE_TIP),
    "cooks_distance": (lambda point: tr("Cook's distance of {point}", point=point), COOKS_TIP),
}
_NOT_PLOTTED = Undefined(tr("That point is not on the plot."))
_LEFT_OUT = Undefined(tr("That point is left out of the fit."))
_NAMESAKES = Undefined(tr("Several points have that name."))


def _value(analysis: Analysis, point_id: int | Undefined, part: str) -> Value:
    if isinstance(point_id, Undefined):
        return point_id
    if not len(point := analysis.scene.points.with_ids([point_id])):
        return _NOT_PLOTTED
    if isinstance(analysis, Held) and analysis.hold:
        point = analysis.hold.carried(point)
    x, y = point.x, point.y
    if part in ("x", "y"):
        return float((x if part == "x" else y)[0])
    if isinstance(fit := analysis.fit, NoFit):
        return fit
    if part in ("fitted", "residual"):
        return representable((fit.curve(x) if part == "fitted" else fit.residuals(x, y))[0])
    if not fitted_flags(point, analysis.scene)[0]:
        return _LEFT_OUT
    influence = influence_of(fit, x, y)
    value = float(getattr(influence, part)[0])
    return value if math.isfinite(value) else influence.why_undefined(0)


def point_quantity(analysis: Analysis, point_id: int | Undefined, name: str, part: str) -> Quantity:
    """Returns one number of one point. It has a key only if the point has a name."""
    title, tip = POINT_PARTS[part]
    return Quantity(
        analysis,
        f"{owner_key('point', name)}.{part}" if name else "",
        title(isolated(name)),
        tip,
        partial(_value, analysis, point_id, part),
        formatter=show_share if part == "leverage" else show,
        needs=Needs.POINTS if part in ("x", "y") else Needs.FIT,
    )


def _find(results: Results, key: str) -> Quantity | None:
    (owner, part), data = split_owner(key), results.scene.data
    if part not in POINT_PARTS or not len(ids := points_named(data, owner)):
        return None
    point_id = int(ids[0]) if len(ids) == 1 else _NAMESAKES
    return point_quantity(results.analysis, point_id, data.names_of(ids[:1])[0], part)


def _quantities(results: Results) -> Iterator[Quantity]:
    """Yields the numbers of the points whose names are on the plot. Any other name can still be looked up."""
    data = results.scene.data
    ids = np.array(data.named, np.int32)
    for point_id, name in zip(ids.tolist(), data.names_of(ids), strict=True):
        yield from (point_quantity(results.analysis, point_id, name, part) for part in (POINT_PARTS if name else ()))


POINTS = Procedure(
    "points", tr("Named points"), ("point",), more=_quantities, find=_find, used=lambda scene: bool(scene.data.named)
)
