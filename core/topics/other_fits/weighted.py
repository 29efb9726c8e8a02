"""Least squares with weights 1/u², and χ² to judge the uncertainties u by."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats
from core.base.language import tr, trc, trn
from core.base.progress import Progress, with_progress
from core.base.undefined import Undefined, Value, p_value, representable, squared
from core.document.cells import CHUNK_ROWS
from core.document.scene import Scene
from core.fitting.fit import NO_SPARE_POINTS, NoFit, fit_rows
from core.fitting.rows import Rows
from core.fitting.terms import Term, terms_of
from core.results.quantity import as_count, as_p
from core.topics.other_fits.estimator import Estimate, Estimator, NumberSpec
from core.topics.other_fits.uncertainty import column_of, uncertainties

NO_UNCERTAINTIES = Undefined(tr("No point has a positive uncertainty yet."))
_WIDEST_RATIO = 1e9
"""Beyond this ratio the lightest points' residuals are lost in the rounding of the heaviest."""

_R = (  # not translated
    """used <- uncertainty > 0
model <- lm(y ~ 0 + powers_of(x), weights = 1 / uncertainty^2, subset = used, tol = 0)
known <- sqrt(diag(in_x %*% summary(model)$cov.unscaled %*% t(in_x)))
show($coefficients_text, in_x %*% coef(model))
show($errors_from_bars_text, known)
show("chi^2", deviance(model))
if (df.residual(model) > 0) {
  show($errors_from_scatter_text, known * sigma(model))
  show("p", pchisq(deviance(model), df.residual(model), lower.tail = FALSE))
}"""
)
_PYTHON = (  # not translated
    """used = uncertainty > 0
basis, target = powers_of(x[used]) / uncertainty[used, None], y[used] / uncertainty[used]
solver = np.linalg.pinv(basis, 0)
b, known = solver @ target, np.linalg.norm(in_x @ solver, axis=1)
chi2, df = sum((target - basis @ b) ** 2), len(target) - len(solver)
show($coefficients_text, in_x @ b)
show($errors_from_bars_text, known)
show("chi^2", chi2)
if df:
    show($errors_from_scatter_text, known * np.sqrt(chi2 / df))"""
)


def chi2_range(df: int, share: float) -> tuple[float, float]:
    """Returns the range that holds χ² in that share of samples, if the model and the uncertainties are right."""
    from scipy.special import chdtri

    return float(chdtri(df, (1 + share) / 2)), float(chdtri(df, (1 - share) / 2))


def chi2_density(x: Floats, df: int) -> Floats:
    """Returns the density as a share of its peak or, where the peak is at or near 0, of its height at a half."""
    peak = max(df - 2, 0.5)
    with np.errstate(all="ignore"):
        return np.asarray(np.exp((df / 2 - 1) * np.log(np.maximum(x, 1e-9) / peak) - (x - peak) / 2))


def _known(term: Term, unit: float) -> Value:
    spread = term.error_per_sigma
    return spread if isinstance(spread, Undefined) else representable(spread * unit, nonzero=True)


@dataclass(frozen=True, eq=False)
class WeightedEstimate(Estimate):
    unit: float = 1.0
    """A row that counts as one point has this uncertainty."""

    def terms(self, origin: float) -> list[tuple[Term, Value]]:
        """Returns each term in powers of (x − origin), with its standard error from the uncertainties."""
        return [(term, _known(term, self.unit)) for term in terms_of(self.fit, origin)]


def _upper_tail(chi2: Value, df: int) -> Value:
    from scipy.special import chdtrc

    if isinstance(chi2, Undefined):
        return chi2
    return p_value(float(chdtrc(df, chi2))) if df else NO_SPARE_POINTS


def _condensed(rows: Rows, degree: int, progress: Progress) -> Rows:
    """Works by chunks, to save memory. Condensing needs counts of 1 or more, so the least is scaled to 1 meanwhile."""
    least, pieces = float(rows.count.min()), []
    for start in with_progress(range(0, rows.n, CHUNK_ROWS), progress):
        x, y, count = (values[start : start + CHUNK_ROWS] for values in (rows.x, rows.y, rows.count))
        pieces.append(Rows(x, y, count / least, np.zeros(len(x)), round(count.sum() / least)).condensed(max(degree, 1)))
    whole = Rows.joined(pieces)
    return replace(whole, count=whole.count * least, n=rows.n, root_rss_inside=whole.root_rss_inside * math.sqrt(least))


def _note(analysis: Analysis, unused: int) -> str:
    notes = []
    if unused:
        notes.append(
            trn(
                "The weighted fit leaves out {count} point that has no positive uncertainty.",
                "The weighted fit leaves out {count} points that have no positive uncertainty.",
                unused,
            )
        )
    if analysis.scene.data.scale("y").kind != "none":
        notes.append(tr("Uncertainties are carried through y's scale to first order."))
    return " ".join(notes)


class Weighted(Estimator):
    key, name, colour = "weighted", trc("a way to fit", "Weighted"), 3
    about = tr("Least squares with weights 1/u², so that a point with a short error bar pulls harder.")
    numbers: ClassVar = {
        "standard_errors": NumberSpec(
            tr("SE by scatter"),
            tr("It takes only the bars' ratios, and the size of the noise from the residuals, as R's lm does."),
            of_coefficient="se",
        ),
        "standard_errors_known": NumberSpec(
            tr("SE by bars"),
            tr("It takes the uncertainties at face value, as a physics lab does."),
            of_coefficient="se_known",
        ),
        "chi2": NumberSpec("χ²", tr("Σ(e/u)²: each residual in lengths of its bar, squared and added up.")),
        "residual_df": NumberSpec(tr("Degrees of freedom"), tr("The points, less one for each coefficient."), as_count),
        "p": NumberSpec(
            tr("p, of a χ² this large"), tr("How often χ² would be this large if curve and bars were right."), as_p
        ),
        "n": NumberSpec(tr("Points used"), tr("The points that have a positive uncertainty."), as_count),
        "without_uncertainty": NumberSpec(
            tr("Points with no positive uncertainty"), tr("The weighted fit leaves these out."), as_count
        ),
    }
    scripts: ClassVar = {"R": _R, "py": _PYTHON}

    def is_asked_for(self, scene: Scene) -> bool:
        return column_of(scene) is not None

    def options(self, analysis: Analysis) -> Hashable:
        column = column_of(analysis.scene)
        return column and column.cells

    def inputs(self, analysis: Analysis) -> Mapping[str, Floats]:
        points = analysis.complete_sample
        return {"uncertainty": np.nan_to_num(uncertainties(analysis.scene, points.ids, points.y))}

    def slow(self, analysis: Analysis) -> bool:
        return analysis.large and column_of(analysis.scene) is not None

    def estimate(self, analysis: Analysis, progress: Progress) -> Estimate | Undefined:
        if column_of(analysis.scene) is None or not (used := (u := self.inputs(analysis)["uncertainty"]) > 0).any():
            return NO_UNCERTAINTIES
        points, u, n = analysis.complete_sample, u[used], int(used.sum())
        if u.max() > _WIDEST_RATIO * u.min():
            return Undefined(tr("The largest uncertainty may be at most 10⁹ times the smallest."))
        # Weights that add up to n are counts, so the ordinary fit does the work. A count of 1 has this uncertainty:
        unit = float(u.min()) / math.sqrt(np.mean((u.min() / u) ** 2))
        rows, model = Rows(points.x[used], points.y[used], (unit / u) ** 2, np.zeros(n), n), analysis.scene.model
        fit = fit_rows(rows if n <= CHUNK_ROWS else _condensed(rows, model.degree, progress), model)
        if isinstance(fit, NoFit):
            only_some = tr("Only points with a positive uncertainty count.")
            return Undefined(f"{only_some} {fit.reason}") if n < len(used) else fit
        terms, chi2 = terms_of(fit), squared(fit.root_rss / unit)
        fixed: list[Value] = [] if fit.model.intercept else [Undefined(tr("The intercept is fixed at 0."))]
        numbers: dict[str, Value | list[Value]] = {
            "standard_errors": fixed + [term.standard_error for term in terms],
            "standard_errors_known": fixed + [_known(term, unit) for term in terms],
            "chi2": chi2,
            "residual_df": fit.residual_df,
            "p": _upper_tail(chi2, fit.residual_df),
            "n": n,
            "without_uncertainty": len(used) - n,
        }
        return WeightedEstimate(fit, numbers, _note(analysis, len(used) - n), unit=unit)
