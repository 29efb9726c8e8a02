"""Drawing a fitted curve, and saying when only some points are drawn."""

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats
from core.fitting.fit import Fit
from gui.drawing.sketch import Sketch, Stroke


def draw_fit(sketch: Sketch, fit: Fit, stroke: Stroke, low: float = -np.inf, high: float = np.inf) -> Floats:
    """Returns the segments in pixels, before clipping."""
    x = sketch.across(low, high, step=1e9 if fit.model.degree <= 1 else 6.0 if fit.model.degree <= 3 else 2.0)
    if fit.model.degree <= 1 and len(x) and np.abs(sketch.area.py(fit.curve(x))).max() > 1e6:
        x = sketch.across(low, high)
    return sketch.curve(fit.curve, stroke, x, fit.rows.x if fit.model.degree > 3 and len(fit.rows.x) <= 200 else None)


def thinning_remark(sketch: Sketch, analysis: Analysis, drawn: int | None = None, brief: bool = False) -> None:
    drawn = len(analysis.sample) if drawn is None else drawn
    if drawn < analysis.rows.n:
        share = f"{drawn:,} of {analysis.rows.n:,}"
        sketch.labels.remark(f"{share} drawn" if brief else f"Drawn for {share} points; the numbers use all")
