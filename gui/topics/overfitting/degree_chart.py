"""This chart plots errors against degree on a log axis. Clicking a degree chooses it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.base.language import tr, trc
from core.base.undefined import Undefined, Value
from core.document.view import View
from core.results.work import CATCHING_UP
from gui.base.theme import theme
from gui.drawing.frame import AxisSpec, Frame, LegendEntry
from gui.drawing.markers import TRIANGLE, TRIANGLE_DOWN, Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.gesture import Click, Gesture, Pointer
from gui.plots.plot import Chart
from gui.session.commands import set_degree
from gui.session.session import Session

_DECADES_ABOVE, _DECADES_BELOW = 1.0, 1.2


@dataclass(frozen=True)
class ErrorLine:
    name: str
    errors: dict[int, Value]
    marker: Marker


def degree_chart(
    session: Session,
    title: str,
    lines: Sequence[ErrorLine],
    floor: Value | None,
    best: tuple[int, Value] | None,
    stale: bool,
) -> Chart | Undefined:
    colours, model = theme(), session.scene.model
    defined = [{degree: error for degree, error in line.errors.items() if isinstance(error, float)} for line in lines]
    with np.errstate(divide="ignore"):
        logs = [np.log10(np.array(list(errors.values()))) for errors in defined]
    floor_log = [np.log10(floor)] if isinstance(floor, float) and floor > 0 else []
    finite = np.concatenate([*(each[np.isfinite(each)] for each in logs), floor_log])
    if not any(defined):
        return Undefined(tr("These points allow no fit yet."))
    # Errors can span thirty decades. Those far from the first and the best wait at the edge.
    anchors = [each[0] for each in logs if len(each) and np.isfinite(each[0])] + floor_log or [0.0]
    middle = np.log10(best[1]) if best and isinstance(best[1], float) and best[1] > 0 else min(anchors)
    high = min(finite.max(initial=max(anchors)), max(anchors) + _DECADES_ABOVE)
    low = max(finite.min(initial=min(anchors)), min(middle, *anchors) - _DECADES_BELOW)
    room = 0.1 * max(high - low, 1.0) + max(0.0, 0.5 - (high - low) / 2)
    degrees = [degree for line in lines for degree in line.errors]
    first, last = min(degrees), max(*degrees, model.degree)
    floor_stroke = Stroke(colours.truth, 1.6, dashed=True)

    def draw(sketch: Sketch) -> None:
        view, inset = sketch.view, colours.px(4) * sketch.area.pixel[1]
        sketch.boxes(model.degree - 0.5, view.bottom, model.degree + 0.5, view.top, Fill(colours.accent, 0.14))
        for level in floor_log:
            sketch.horizontal(level, floor_stroke)
        for line, errors, values in zip(lines, defined, logs, strict=True):
            x, y = np.array(list(errors), np.float64), values.clip(view.bottom + inset, view.top - inset)
            sketch.polyline(x, y, Stroke(line.marker.colour, 1.6))
            sketch.labels.keep_off_line(x, y)
            if (y == values).all():
                sketch.markers(x, y, line.marker)
                continue
            sketch.markers(x[y == values], y[y == values], line.marker)
            sketch.markers(x[y < values], y[y < values], Marker(line.marker.colour, TRIANGLE, 7, hollow=True))
            sketch.markers(x[y > values], y[y > values], Marker(line.marker.colour, TRIANGLE_DOWN, 7, hollow=True))
            if len(zeros := x[np.isinf(values)]):
                sketch.labels.put(zeros[0], view.bottom, "0", line.marker.colour, (-1.2, -1))
        if best:
            height = float(np.clip(middle, view.bottom + inset, view.top - inset)) if best[1] else view.bottom + inset
            sketch.markers(best[0], height, Marker(colours.ink, size=16, hollow=True))
            sketch.labels.put_clear(best[0], height, trc("the best degree", "best"), colours.ink, (0, -1.8))
        if stale:
            sketch.labels.remark(CATCHING_UP, colours.error)

    def grab(pointer: Pointer) -> Gesture | None:
        degree = round(pointer.spot[0])
        choose = partial(set_degree, session, degree)
        return Click(choose) if first <= degree <= last and pointer.area.contains(pointer.px, pointer.py) else None

    legend: list[LegendEntry] = [
        (line.name, line.marker) for line, errors in zip(lines, defined, strict=True) if errors
    ]
    if floor_log:
        legend.append((tr("noise σ²"), floor_stroke))
    view = View(first - 0.6, last + 0.6, low - room, high + room)
    return Chart(
        Frame(
            view,
            AxisSpec(tr("degree"), whole=True),
            AxisSpec(trc("of a prediction", "error"), log=True),
            title,
            tuple(legend),
        ),
        draw,
        grab,
    )
