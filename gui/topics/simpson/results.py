"""The table of each group's fit, and the plot of their slopes."""

import numpy as np
from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.analysis.analysis import HIDDEN, PENDING, Analysis
from core.analysis.quantities import TIPS
from core.base.numbers import SIGMA_HAT, digits_for, show_level
from core.base.undefined import Undefined, Value
from core.document.view import View, span_of
from core.fitting.equation import form_of, written_about
from core.fitting.fit import Fit, NoFit
from core.fitting.model import LINE
from core.fitting.simpson import separate_fits
from core.fitting.terms import slope_of, terms_of
from gui.base.theme import theme
from gui.drawing.frame import Frame, Ruler
from gui.drawing.markers import Marker, group_marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.plot import Chart
from gui.widgets.layout import Scroller, column, fill
from gui.widgets.stat_table import Cell, Row, StatTable, heading, number, share

_SEPARATE = (
    "Every group with its own curve, taken together. What σ̂² loses against the pooled fit was grouping, not noise."
)
_NO_SLOPE = Undefined("At this degree the curve has no single slope. The plot and the verdict use straight lines.")
_NO_INTERCEPT = Undefined("The intercept is fixed at 0.")


def _fit_cells(fit: Fit | NoFit, n: int) -> list[Cell]:
    if isinstance(fit, NoFit):
        reason = "No points in the fit." if n == 0 and fit not in (HIDDEN, PENDING) else fit.reason
        return [Cell("…" if fit is PENDING else f"{n:,}"), Cell(f"— {reason}", reason, muted=True)]
    terms = terms_of(fit)
    slope: Value = terms[-1].estimate if fit.model.degree == 1 else _NO_SLOPE
    intercept = terms[0].estimate if fit.model.intercept else _NO_INTERCEPT
    # A line's two numbers must redraw it; a curve's intercept need only reach its standard error.
    is_line = fit.model.degree <= 1
    digits = form_of(written_about(fit, 0.0)).digits if is_line else digits_for(intercept, terms[0].standard_error)
    return [
        Cell(f"{n:,}", TIPS["n"]),
        number(slope, TIPS["slope"], digits, bold=True),
        number(intercept, TIPS["intercept"], digits),
        number(fit.sigma2_unbiased, TIPS["sigma2_unbiased"], 3),
        number(fit.sigma2_mle, TIPS["sigma2_mle"], 3),
        share(fit.r_squared, TIPS["r_squared"]),
    ]


def _group_row(analysis: Analysis, index: int, fit: Fit | NoFit) -> Row:
    group = analysis.scene.groups[index]
    cells = (
        _fit_cells(fit, analysis.group_rows[index].n)
        if group.included
        else [Cell("0"), Cell("— Left out of the fit.", muted=True)]
    )
    return [Cell(group.name, group.name, marker=group_marker(group)), *cells]


class GroupTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.numbers = StatTable("Each group's fit", (1,))
        fill(QVBoxLayout(self), (Scroller(column(self.numbers, None, spacing=0, margins=(10, 4))),))
        self.setAccessibleName("Each group's fit")
        policy = self.sizePolicy()
        policy.setHorizontalStretch(19)
        self.setSizePolicy(policy)

    def refresh(self, analysis: Analysis) -> None:
        scene, pooled = analysis.scene, analysis.fit
        titles = {
            "n": "n",
            "slope": "slope",
            "intercept": "intercept",
            "sigma2_unbiased": f"{SIGMA_HAT}² unb.",
            "sigma2_mle": f"{SIGMA_HAT}² ML",
            "r_squared": "R²",
        }
        rows: list[Row] = [["", *(heading(title, TIPS[tip]) for tip, title in titles.items())]]
        rows.append([Cell("Pooled", "One fit to all the points.", bold=True), *_fit_cells(pooled, analysis.rows.n)])
        fits = analysis.group_fits if scene.grouped else ()
        if fits and isinstance(pooled, Fit):
            together = separate_fits(analysis.group_rows, fits, pooled)
            noise = (number(value, _SEPARATE, 3) for value in (together.sigma2_unbiased, together.sigma2_mle))
            name = Cell("Separate lines" if scene.model.degree == 1 else "Separate curves", _SEPARATE, bold=True)
            rows.append([name, f"{together.n:,}", "", "", *noise, share(together.r_squared, _SEPARATE)])
        above = len(rows)
        self.numbers.set_source(
            above + len(fits),
            lambda at: rows[at] if at < above else _group_row(analysis, at - above, fits[at - above]),
            (2.35, 1.2 if len(scene.points) > 999 else 0.65, 1.5, 1.45, 1.2, 1.1, 1.1),
        )


def slopes_chart(analysis: Analysis) -> Chart | Undefined:
    pooled, simpson, colours = analysis.line, analysis.simpson, theme()
    if isinstance(pooled, NoFit):
        return pooled
    lines = [("Pooled", Marker(colours.ink, size=9), slope_of(pooled))]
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
            sketch.labels.put(slopes[0], places[0], "Pooled", colours.ink, (0, 1))

    what = "Slopes" if analysis.scene.model == LINE else "Straight-line slopes"
    view = View(*across, -0.6 - len(lines) / 30, len(lines) - 0.4 + len(lines) / 30)
    return Chart(Frame(view, Ruler(), Ruler(names=names), f"{what} with {show_level(analysis.level)} intervals"), draw)
