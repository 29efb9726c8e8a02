"""What lies below the canvas: the table of each group's fit, and the plot of their slopes."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from core.analysis.analysis import Analysis
from core.base.language import tr
from core.base.numbers import show_level
from core.base.undefined import Undefined
from core.document.scene import Scene
from core.document.view import View, span_of
from core.fitting.fit import Fit, NoFit
from core.fitting.model import LINE
from core.fitting.terms import slope_of
from gui.base.theme import theme
from gui.drawing.frame import AxisSpec, Frame
from gui.drawing.markers import Marker, group_marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.plot import Chart
from gui.widgets.layout import Scroller, column, fill
from gui.widgets.result_views import TableView


class GroupTable(QWidget):
    """The table takes a plot's place, so it scrolls, and a scene can enlarge it or leave it off show."""

    def __init__(self, numbers: TableView) -> None:
        super().__init__()
        self.numbers = numbers
        numbers.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)  # It keeps its words whole.
        area = Scroller(column(numbers, None, spacing=0, margins=(10, 4)))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        fill(QVBoxLayout(self), (area,))
        self.setAccessibleName(tr("Each group's fit"))
        policy = self.sizePolicy()
        policy.setHorizontalStretch(19)
        self.setSizePolicy(policy)

    def make_room_for(self, scene: Scene) -> None:
        """The first two columns are wider for long names and for thousands of points."""
        longest = max((len(group.name) for group in scene.groups), default=0)
        names = min(max(2.9, 0.25 * longest), 4.0)
        self.numbers.widths = names, 1.2 if len(scene.points) > 999 else 0.65, 1.45, 1.4, 1.15, 1.1, 1.05


def slopes_chart(analysis: Analysis) -> Chart | Undefined:
    pooled, simpson, colours = analysis.line, analysis.simpson, theme()
    if isinstance(pooled, NoFit):
        return pooled
    lines = [(tr("Pooled"), Marker(colours.ink, size=9), slope_of(pooled))]
    for group, spread in zip(analysis.scene.groups, simpson.groups, strict=True) if simpson else ():
        if spread and isinstance(spread.line, Fit):
            lines.append((group.name, group_marker(group, 9), slope_of(spread.line)))
    if isinstance(problem := lines[0][2].estimate, Undefined):
        return problem
    lines = [line for line in lines if isinstance(line[2].estimate, float)]
    slopes = np.array([term.estimate for _, _, term in lines], np.float64)
    ends = np.array(
        [(np.nan, np.nan) if isinstance(i := term.interval(analysis.level), Undefined) else i for _, _, term in lines]
    ).reshape(-1, 2)
    # One tiny group's interval must not squeeze everyone else into a dot.
    furthest = 3 * np.abs(slopes).max(initial=0.0) or np.inf
    across = span_of(np.concatenate([[0.0], slopes, np.clip(ends, -furthest, furthest).ravel()]))
    places = np.arange(len(lines), dtype=np.float64)[::-1]
    crowded = len(lines) > 14
    names = tuple(name for name, _, _ in reversed(lines)) if len(lines) <= 8 else ()

    def draw(sketch: Sketch) -> None:
        sketch.vertical(0.0, Stroke(colours.muted, 1.2))
        if crowded:
            sketch.segments(ends[:, 0], places, ends[:, 1], places, Stroke(colours.grey, 1.0))
            sketch.markers(slopes[1:], places[1:], Marker(colours.muted, size=4))
        for (_, marker, _), slope, (low, high), place in zip(
            lines[: 1 if crowded else None], slopes, ends, places, strict=False
        ):
            sketch.line(low, place, high, place, Stroke(marker.colour, 2.0))
            sketch.markers(slope, place, marker._replace(size=9 if names else 7))
        if not names:
            sketch.labels.put(slopes[0], places[0], tr("Pooled"), colours.ink, (0, 1))

    level, is_line = show_level(analysis.level), analysis.scene.model == LINE
    title = (
        tr("Slopes with {level} intervals", level=level)
        if is_line
        else tr("Straight-line slopes with {level} intervals", level=level)
    )
    view = View(*across, -0.6 - len(lines) / 30, len(lines) - 0.4 + len(lines) / 30)
    return Chart(Frame(view, AxisSpec(), AxisSpec(names=names), title), draw)
