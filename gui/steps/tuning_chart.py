"""Plots against a setting on a log axis, such as a width or a penalty. Dragging across one chooses the setting."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats
from core.base.language import tr, trc
from core.base.undefined import Undefined, Value
from core.document.view import View
from core.results.work import CATCHING_UP
from gui.base.theme import theme
from gui.drawing.frame import AxisSpec, Frame, LegendEntry
from gui.drawing.markers import Marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, Pointer
from gui.plots.plot import Chart

_DECADES_ABOVE, _DECADES_BELOW = 1.0, 1.5


@dataclass(frozen=True)
class TuningSetting:
    """A setting that is chosen from a list of values by dragging across a plot."""

    name: str
    """The title of the axis."""
    stops: Sequence[float]
    """The values to choose from, which are positive and in increasing order."""
    value: float
    choose: Callable[[float], object]

    @property
    def logs(self) -> Floats:
        return np.asarray(np.log10(self.stops), np.float64)

    def chart(
        self,
        title: str,
        span: tuple[float, float],
        ruler: AxisSpec,
        draw: Callable[[Sketch], None],
        stale: bool,
        legend: Sequence[LegendEntry] = (),
    ) -> Chart:
        logs = self.logs

        def draw_all(sketch: Sketch) -> None:
            at = math.log10(min(max(self.value, self.stops[0] / 1.5), self.stops[-1] * 1.5))
            sketch.vertical(at, Stroke(theme().accent, 2))
            sketch.labels.keep_off_line(np.array([at, at]), np.array(span))
            draw(sketch)
            if stale:
                sketch.labels.remark(CATCHING_UP, theme().error)

        def grab(pointer: Pointer) -> Gesture | None:
            return _DialDrag(self, pointer) if pointer.area.contains(pointer.px, pointer.py) else None

        view = View(logs[0] - 0.25, logs[-1] + 0.25, *span)
        return Chart(Frame(view, AxisSpec(self.name, log=True), ruler, title, tuple(legend)), draw_all, grab)


class _DialDrag(Gesture):
    can_be_a_click = False

    def __init__(self, dial: TuningSetting, start: Pointer) -> None:
        self._dial, self._start, self.hint = dial, start, tr("Click or drag to choose a value.")

    def press(self) -> None:
        self.move(self._start)

    def move(self, pointer: Pointer) -> None:
        self._dial.choose(self._dial.stops[int(np.abs(self._dial.logs - pointer.spot[0]).argmin())])

    def click(self) -> None:
        pass

    def cancel(self) -> None:
        self._dial.choose(self._dial.value)


def error_chart(
    dial: TuningSetting, title: str, lines: Sequence[tuple[str, Sequence[Value], str]], stale: bool
) -> Chart | Undefined:
    """Returns a chart of errors against the setting, with the minimum of the last line marked.

    Each line is a name, an error for each stop, and a colour.
    """
    logs = [
        np.array([math.log10(error) if isinstance(error, float) and error > 0 else np.nan for error in errors])
        for _, errors, _ in lines
    ]
    judged = logs[-1]
    if np.isnan(judged).all():
        first = lines[-1][1][0]
        return first if isinstance(first, Undefined) else Undefined(tr("The error is 0 at every value on this axis."))
    best = int(np.nanargmin(judged))
    # The far end, where the fit is a constant, sets the scale: the near one can be any number of decades away.
    high = min(np.nanmax(logs), np.fmax(judged[-1], judged[best]) + _DECADES_ABOVE)
    low = max(np.nanmin(logs), judged[best] - _DECADES_BELOW)
    room = max(0.15 * (high - low), 0.25 - (high - low) / 2)
    strokes = [Stroke(colour, 2.2) for _, _, colour in lines]

    def draw(sketch: Sketch) -> None:
        for values, stroke in zip(logs, strokes, strict=True):
            sketch.polyline(dial.logs, values, stroke)
            sketch.labels.keep_off_line(dial.logs, values)
        if np.nanmax(judged) - judged[best] > 1e-9:  # along a level line, none is best
            sketch.markers(dial.logs[best], judged[best], Marker(theme().ink, size=14, hollow=True))
            sketch.labels.put_clear(
                dial.logs[best], judged[best], trc("the setting with the least error", "best"), theme().ink, (0, -1.8)
            )

    legend = [(name, stroke) for (name, _, _), stroke in zip(lines, strokes, strict=True) if name]
    return dial.chart(
        title,
        (float(low - room), float(high + room)),
        AxisSpec(trc("prediction error", "error"), log=True),
        draw,
        stale,
        legend,
    )
