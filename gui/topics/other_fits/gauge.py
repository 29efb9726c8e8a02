"""χ² on a gauge, against what its degrees of freedom lead one to expect."""

from core.base.language import show_count, tr, trn
from core.base.undefined import Undefined
from core.document.view import View
from core.fitting.fit import NO_SPARE_POINTS
from core.topics.other_fits.quantities import OtherFit
from core.topics.other_fits.weighted import chi2_density, chi2_range
from gui.base.theme import theme
from gui.drawing.frame import AxisSpec, Frame
from gui.drawing.markers import TRIANGLE_DOWN, Marker
from gui.drawing.sketch import Fill, Sketch, Stroke
from gui.plots.plot import Chart
from gui.steps.other_fits import colour_of

_USUAL = 0.95
_NEEDLE = 1.12


def gauge(weighted: OtherFit) -> Chart | Undefined:
    score, freedom, colour = weighted.number("chi2"), weighted.number("residual_df"), colour_of(weighted.estimator)
    if isinstance(chi2 := score.value, Undefined):
        return chi2
    if not isinstance(df := freedom.value, int) or not df:
        return NO_SPARE_POINTS
    colours, (low, high) = theme(), chi2_range(df, _USUAL)
    reach = 0.8 * (high - low)
    view, usual = View(max(low - reach, 0.0), high + reach, 0.0, 1.55), Fill(colours.truth, 0.22)

    def draw(sketch: Sketch) -> None:
        for start, end, fill in ((0, low, None), (low, high, usual), (high, view.right, None)):
            x = sketch.across(start, end)
            sketch.band(x, 0 * x, chi2_density(x, df), fill or Fill(colours.error, 0.3))
        sketch.curve(lambda x: chi2_density(x, df), Stroke(colours.grey, 1.4))
        inset = colours.px(8) * sketch.area.pixel[0]
        at = min(max(chi2, view.left + inset * (chi2 < view.left)), view.right - inset * (chi2 > view.right))
        sketch.line(df, 0, df, 1, Stroke(colours.truth, 1.4, dashed=True))
        sketch.line(at, 0, at, _NEEDLE, Stroke(colour, 3))
        sketch.markers(at, _NEEDLE, Marker(colour, TRIANGLE_DOWN, 12))
        text = f"χ² = {score.text(3)}"
        text = f"← {text}" if chi2 < view.left else f"{text} →" if chi2 > view.right else text
        sketch.labels.put(at, _NEEDLE, text, colour, (0, -1.2))
        sketch.labels.put(view.left, view.top, tr("bars too long"), colours.muted, (1, 1))
        sketch.labels.put(view.right, 0.45, tr("bars too short,\nor the wrong curve"), colours.muted, (-3, 0))

    legend = (
        (tr("usual, {percentage} of the time", percentage=f"{_USUAL:.0%}"), usual),
        (tr("expected, {value}", value=show_count(df)), Stroke(colours.truth, 1.4, dashed=True)),
    )
    title = trn("χ² on {count} degree of freedom", "χ² on {count} degrees of freedom", df)
    return Chart(Frame(view, AxisSpec(), AxisSpec(names=()), title, legend), draw)
