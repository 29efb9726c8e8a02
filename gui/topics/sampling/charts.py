"""These functions describe the plots of a run of samples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.language import tr, trc, trn
from core.base.numbers import show_level
from core.base.undefined import Undefined
from core.document.view import View, span_of
from core.fitting.estimates import Estimates, collapse_if_equal
from core.topics.sampling.summary import Coverage
from gui.base.theme import theme
from gui.drawing.frame import AxisSpec, Frame, LegendEntry
from gui.drawing.markers import Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.plot import Chart

_STACKED = 100


@dataclass(frozen=True)
class Series:
    name: str
    estimates: Estimates
    colour: str


def _target_stroke() -> Stroke:
    return Stroke(theme().truth, 2.2, dashed=True)


def histogram_chart(
    title: str, series: Sequence[Series], target_name: str, from_zero: bool = False
) -> Chart | Undefined:
    shown = [each for each in series if isinstance(each.estimates.mean, float)]
    if not shown:
        return series[-1].estimates.missing
    low, high = span_of(collapse_if_equal(np.concatenate([each.estimates.usual_range() for each in shown])))
    low = 0.0 if from_zero and high > 0 else low
    x = np.linspace(low, high, 120)
    histograms = [each.estimates.histogram(low, high) for each in shown]
    theories = [each.estimates.theory(x) if each.estimates.theory else None for each in shown]
    tallest = max(float(each.density.max()) for each in histograms)
    target = shown[0].estimates.target

    def draw(sketch: Sketch) -> None:
        for each, histogram, theory in zip(shown, histograms, theories, strict=True):
            sketch.bars(histogram.edges, 0.0, histogram.density, Fill(each.colour, 0.36))
            if theory is not None:
                sketch.polyline(x, theory, Stroke(each.colour if len(shown) > 1 else theme().ink, 1.3))
        for each in shown:
            if isinstance(mean := each.estimates.mean, float):
                sketch.vertical(mean, Stroke(each.colour, 2.2))
        if isinstance(target, float):
            sketch.vertical(target, _target_stroke())
        if outside := max(histogram.outside for histogram in histograms):
            sketch.labels.put(
                high,
                sketch.view.top,
                trn("{count} further out", "{count} further out", outside),
                theme().muted,
                (-1, 1),
            )

    legend: list[LegendEntry] = [(each.name, Stroke(each.colour, 2.2)) for each in shown]
    legend.append((target_name, _target_stroke()))
    if len(shown) == 1 and theories[0] is not None:
        legend.append((tr("theory"), Stroke(theme().ink, 1.3)))
    return Chart(
        Frame(View(low, high, 0.0, 1.15 * tallest or 1.0), AxisSpec(), AxisSpec(names=()), title, tuple(legend)), draw
    )


def running_means_chart(series: Sequence[Series]) -> Chart | Undefined:
    shown = [each for each in series if isinstance(each.estimates.mean, float)]
    if not shown:
        return series[-1].estimates.missing
    runs = [each.estimates.running_means(120) for each in shown]
    target = shown[0].estimates.target
    top = max(target if isinstance(target, float) else 0.0, *(float(means[-1]) for _, means in runs))

    def draw(sketch: Sketch) -> None:
        if isinstance(target, float):
            sketch.horizontal(target, _target_stroke())
        for each, (counts, means) in zip(shown, runs, strict=True):
            sketch.polyline(np.log10(counts), means, Stroke(each.colour, 2.0))

    view = View(0.0, max(2.0, float(np.log10(runs[0][0][-1]))), 0.0, 1.7 * top or 1.0)
    return Chart(Frame(view, AxisSpec(tr("samples so far"), log=True), AxisSpec(), tr("Running means")), draw)


def intervals_chart(coverage: Coverage | Undefined, name: str) -> Chart | Undefined:
    if isinstance(coverage, Undefined):
        return coverage
    low, high, covered = coverage.low[-_STACKED:], coverage.high[-_STACKED:], coverage.covered[-_STACKED:]
    places = np.arange(1.0, len(low) + 1)
    hit, miss = Stroke(theme().grey, 2.0), Stroke(theme().error, 3.4)

    def draw(sketch: Sketch) -> None:
        for stroke, which in ((hit, covered), (miss, ~covered)):
            sketch.segments(places[which], low[which], places[which], high[which], stroke)
        sketch.markers(
            places[~covered], np.where(low > coverage.target, high, low)[~covered], Marker(theme().error, size=7)
        )
        sketch.horizontal(coverage.target, _target_stroke())

    view = View(0.0, _STACKED + 1.0, *span_of(np.concatenate([low, high, [coverage.target]])))
    legend = (
        (trc("an interval and the true value", "covers"), hit),
        (trc("an interval and the true value", "misses"), miss),
        (tr("true value"), _target_stroke()),
    )
    title = trn(
        "The latest {count} of the {level} intervals",
        "The latest {count} of the {level} intervals",
        len(low),
        level=show_level(coverage.level),
    )
    return Chart(Frame(view, AxisSpec(names=()), AxisSpec(name), title, legend), draw)
