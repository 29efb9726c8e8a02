"""The bootstrap: how much the slope varies when the sample stands in for the population."""

import numpy as np

from core.base.arrays import Ints
from core.base.language import tr, trc, trn
from core.base.numbers import show_level
from core.base.undefined import Undefined
from core.topics.inference.results import resamples
from core.topics.inference.runs import BOOTSTRAP, Bootstrapped
from core.topics.inference.slope import slope_term
from core.topics.inference.sources import PointSampler
from gui.base.theme import theme
from gui.canvas.points_layer import PointStyle
from gui.drawing.frame import AxisSpec, Frame, LegendEntry
from gui.drawing.markers import Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.plot import Chart
from gui.session.session import Session
from gui.steps.sample_run import MANY, RunTexts
from gui.topics.inference.run import RunStep, slopes_view

_MOST_LABELLED = 60


class BootstrapStep(RunStep[Bootstrapped]):
    title = tr("Bootstrap")
    try_this = tr("Resample 10,000 times, then drag a point away.")
    method = BOOTSTRAP
    button_texts = RunTexts(
        trc("verb", "Resample"),
        tr("Draw one more resample and fit it."),
        tr("Keep drawing resamples, or stop."),
        trn("Draw {count} resample at once.", "Draw {count} resamples at once.", MANY),
        lambda count: trn("{count} resample", "{count} resamples", count),
    )
    plot_name = tr("Slopes of all resamples")
    latest_name, earlier_name = tr("This resample"), tr("Lines of the first resamples")

    def __init__(self, session: Session) -> None:
        super().__init__(session, (1.1, 1, 2), resamples)

    def chart(self, found: Bootstrapped) -> Chart | Undefined:
        slopes, colours, level = found.slopes, theme(), self.analysis.level
        if isinstance(slope := slopes.target, Undefined):
            return slope
        intervals = (
            # Translators: This names the interval that the bootstrap gives, as in “95% bootstrap”.
            (tr("{level} bootstrap", level=show_level(level)), found.interval),
            # Translators: This names the interval that the formula gives, as in “95% formula”.
            (tr("{level} formula", level=show_level(level)), slope_term(self.analysis).interval(level)),
        )
        strokes = Stroke(colours.accent, 4.0), Stroke(colours.muted, 4.0)
        bars = [(*each, stroke) for each, stroke in zip(intervals, strokes, strict=True)]
        view, histogram = slopes_view(
            slopes, *(end for _, ends in intervals if isinstance(ends, tuple) for end in ends)
        )
        observed = Stroke(colours.ink, 2.0)

        def draw(sketch: Sketch) -> None:
            sketch.bars(histogram.edges, 0.0, histogram.density, Fill(colours.accent, 0.2))
            if isinstance(middle := found.interval, tuple):
                sketch.bars(histogram.edges.clip(*middle), 0.0, histogram.density, Fill(colours.accent, 0.3))
            for height, (_, ends, stroke) in zip((0.88, 0.94), bars, strict=True):
                if isinstance(ends, tuple):
                    sketch.line(ends[0], height * sketch.view.top, ends[1], height * sketch.view.top, stroke)
            sketch.vertical(slope, observed)

        legend: list[LegendEntry] = [(name, stroke) for name, ends, stroke in bars if isinstance(ends, tuple)]
        legend.append((tr("your slope"), observed))
        return Chart(
            Frame(view, AxisSpec(tr("slope")), AxisSpec(names=()), tr("Slopes of the resamples"), tuple(legend)), draw
        )

    def paint_latest(self, sketch: Sketch, source: PointSampler, rows: Ints, arrived: float) -> None:
        """Paints a ring for each time that a point has been drawn so far, and fades the points not yet drawn."""
        times, colours = np.bincount(rows[: round(arrived * len(rows))], minlength=source.n), theme()
        x, y, size = source.x, source.y, PointStyle(self.analysis).size
        sketch.markers(x[times == 0], y[times == 0], Marker(colours.paper, size=1.45 * size, opacity=0.78))
        for ring in range(times.max()):
            drawn = times > ring
            sketch.markers(x[drawn], y[drawn], Marker(colours.own, size=size * (1.6 + 0.6 * ring), hollow=True))
        for at in np.flatnonzero(times > 1).tolist() if source.n <= _MOST_LABELLED else ():
            if sketch.view.contains(x[at], y[at]):
                sketch.labels.put(x[at], y[at], f"×{times[at]}", colours.own, (1.1 + 0.55 * times[at], 0))
