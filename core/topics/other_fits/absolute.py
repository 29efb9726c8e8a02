"""The curve with the least sum of absolute residuals, as a linear programme."""

from functools import cache
from typing import Any, ClassVar

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats
from core.base.language import tr, trc, trn
from core.base.progress import Progress
from core.base.undefined import Undefined, representable
from core.fitting.fit import NoFit
from core.topics.other_fits.estimator import Estimate, Estimator, NumberSpec, polynomial_through

MOST_CELLS = 200_000
"""This limits points × coefficients. The solver cannot be interrupted, so it must end within seconds."""
_QUICK_CELLS = 1_000
_FAR = 1e6
"""Beyond this many typical residuals only a point's side counts, as its size would swamp the solver's tolerance."""
_MOST_PASSES = 20

_R = (  # not translated
    """basis <- powers_of(x)
side <- numeric(length(x))  $about_sides
for (pass in 1:500) {
  room <- 1 - abs(side)
  b <- qr.coef(qr(basis * room, LAPACK = TRUE), y * room)
  e <- drop(y - basis %*% b)
  if (sum(abs(e) - side * e) <= 1e-11 * sum(abs(e)) || min(room) < 1e-14) break
  step <- room^2 * e
  side <- side + 0.66 * step / max(step / (1 - side), -step / (1 + side))
}
show($coefficients_text, in_x %*% b)
show($loss_text, sum(abs(e)))"""
)
_PYTHON = (  # not translated
    """basis = powers_of(x)
side = np.zeros(len(x))  $about_sides
for _ in range(500):
    room = 1 - abs(side)
    b = np.linalg.lstsq(basis * room[:, None], y * room, rcond=0)[0]
    e = y - basis @ b
    if sum(abs(e) - side * e) <= 1e-11 * sum(abs(e)) or min(room) < 1e-14:
        break
    step = room**2 * e
    side += 0.66 * step / max(max(step / (1 - side)), max(-step / (1 + side)))
show($coefficients_text, in_x @ b)
show($loss_text, sum(abs(e)))"""
)


@cache
def _solver() -> Any:
    """The solver is imported when first needed, since that takes many frames."""
    from scipy.optimize import linprog

    return linprog


def _best_step(basis: Floats, target: Floats) -> Floats | None:
    """The dual problem has a constraint for each coefficient, not each point, and its prices are the coefficients."""
    method = "highs-ds" if basis.size <= 2 * _QUICK_CELLS else "highs-ipm"
    zeros = np.zeros(len(basis))
    found = _solver()(-target, A_eq=basis, b_eq=zeros, bounds=(-1, 1), method=method, options={"presolve": False})
    return -np.asarray(found.eqlin.marginals, np.float64) if found.success else None


def _typical(residuals: Floats) -> float:
    return float(np.median(np.abs(residuals[residuals != 0]))) if residuals.any() else 0.0


class Absolute(Estimator):
    key, name, colour = "absolute", trc("a way to fit", "Absolute"), 5
    about = tr("The curve with the least sum of absolute residuals. Others may tie with it.")
    numbers: ClassVar = {"loss": NumberSpec(tr("Sum of absolute residuals"), tr("The vertical distances, added up."))}
    scripts: ClassVar = {"R": _R, "py": _PYTHON}

    def slow(self, analysis: Analysis) -> bool:
        model = analysis.scene.model
        needs_loading = model.degree > 0 and not _solver.cache_info().currsize
        return analysis.large or needs_loading or (model.degree > 0 and analysis.rows.n * model.terms > _QUICK_CELLS)

    def estimate(self, analysis: Analysis, progress: Progress) -> Estimate | Undefined:
        fit, model = analysis.fit, analysis.scene.model
        if isinstance(fit, NoFit):
            return fit
        if model.degree and fit.n > (most := MOST_CELLS // model.terms):
            return Undefined(
                trn(
                    "At this degree the absolute fit takes at most {count} point.",
                    "At this degree the absolute fit takes at most {count} points.",
                    most,
                )
            )
        x, y = analysis.complete_sample.x, analysis.complete_sample.y
        heights = np.full(model.terms, np.median(y) if model.intercept else 0.0)
        shape, solved = fit, not fit.root_rss
        if not model.degree or not solved:
            solved_at, size = np.inf, np.sqrt(fit.n)
            # Each pass solves for what the last one left, so that small residuals keep their digits.
            for _ in range(_MOST_PASSES):
                progress(0.0)
                if isinstance(through := polynomial_through(fit.nodes, heights, model), Undefined):
                    return through
                shape, left = through, through.residuals(x, y)
                typical = _typical(left)
                if solved := not model.degree or not typical or typical > solved_at / 100:
                    break
                basis, target = size * fit.basis_at(x), (left / typical).clip(-_FAR, _FAR)
                if (step := _best_step(basis, target)) is None:
                    break
                move = step @ basis
                heights = heights + typical * size * (step @ fit.basis_at(fit.nodes))
                solved_at = typical if np.abs(move).max() < _FAR / 2 else np.inf
        if not solved:
            return Undefined(tr("The solver could not settle on a curve for these points."))
        loss = representable(float(np.abs(shape.residuals(x, y)).sum()))
        return Estimate(shape, {"loss": loss})
