"""The permutation test: what slopes chance gives when y has nothing to do with x."""

from dataclasses import replace
from typing import ClassVar

import numpy as np

from core.base.arrays import Ints
from core.base.language import tr, trc, trn
from core.base.numbers import show
from core.base.undefined import Undefined
from core.topics.inference.results import shuffles
from core.topics.inference.runs import SHUFFLE, Shuffled
from core.topics.inference.sources import PointSampler
from gui.base.theme import theme
from gui.canvas.points_layer import PointStyle
from gui.drawing.frame import AxisSpec, Frame, LegendEntry
from gui.drawing.markers import DIAMOND, Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.plot import Chart
from gui.session.session import Session
from gui.steps.sample_run import MANY, RunTexts
from gui.topics.inference.run import RunStep, slopes_view

_MOST_TRAILS = 60


class ShuffleStep(RunStep[Shuffled]):
    title = trc("noun", "Shuffle")
    try_this = tr("Shuffle once, then 10,000 times.")
    method = SHUFFLE
    button_texts = RunTexts(
        trc("verb", "Shuffle"),
        tr("Draw one more shuffle and fit it."),
        tr("Keep drawing shuffles, or stop."),
        trn("Draw {count} shuffle at once.", "Draw {count} shuffles at once.", MANY),
        lambda count: trn("{count} shuffle", "{count} shuffles", count),
    )
    plot_name = tr("Slopes of all shuffles")
    latest_name, earlier_name = tr("This shuffle"), tr("Lines of the first shuffles")
    overlays: ClassVar = {"shuffle/t-curve": tr("Plotted: the t curve")}

    def __init__(self, session: Session) -> None:
        super().__init__(session, (1.5, 1.2), shuffles)

    def chart(self, found: Shuffled) -> Chart | Undefined:
        slopes, colours = found.slopes, theme()
        if isinstance(slope := slopes.target, Undefined):
            return slope
        view, histogram = slopes_view(slopes, -slope, -found.usual, found.usual)
        x = np.linspace(view.left, view.right, 200)
        theory = slopes.theory(x) if slopes.theory is not None and self.shows("shuffle/t-curve") else None
        if theory is not None:
            bars_top = view.top if len(slopes.values) else 0.0
            view = replace(view, top=max(bars_top, 1.25 * float(theory.max())) or 1.0)
        usual, steep = Fill(colours.accent, 0.4), Fill(colours.error, 0.65)
        curve, observed = Stroke(colours.own, 2.0), Stroke(colours.ink, 2.6)
        in_tails = found.steep_share(histogram.edges) * histogram.density

        def draw(sketch: Sketch) -> None:
            sketch.bars(histogram.edges, 0.0, in_tails, steep)
            sketch.bars(histogram.edges, in_tails, histogram.density, usual)
            if theory is not None:
                sketch.polyline(x, theory, curve)
            top = 0.9 * sketch.view.top
            sketch.line(-slope, 0.0, -slope, top, Stroke(colours.muted, 1.2, dashed=True))
            sketch.line(slope, 0.0, slope, top, observed)
            sketch.labels.put(slope, top, tr("observed slope {slope}", slope=show(slope, 3)), colours.ink, (0, -1))

        legend: list[LegendEntry] = [
            (tr("shuffles"), usual),
            (trc("as steep as the observed slope", "as steep"), steep),
        ]
        if theory is not None:
            legend.append((tr("t curve"), curve))
        return Chart(
            Frame(view, AxisSpec(tr("slope")), AxisSpec(names=()), tr("Slopes by chance alone"), tuple(legend)), draw
        )

    def paint_latest(self, sketch: Sketch, source: PointSampler, rows: Ints, arrived: float) -> None:
        """Paints each y at its own height, sliding from its own x to the one that the shuffle gave it."""
        (to, y), start, colour = source.sample(rows), source.x[rows], theme().own
        now = start + arrived * (to - start)
        if len(rows) <= _MOST_TRAILS:
            sketch.segments(start, y, now, y, Stroke(colour, 1.0, opacity=0.35))
        sketch.markers(now, y, Marker(colour, DIAMOND, 0.9 * PointStyle(self.analysis).size))
