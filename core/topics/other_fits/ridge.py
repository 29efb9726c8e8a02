"""Least squares with a penalty on the size of the coefficients, in powers of x scaled to [−1, 1]."""

import math
from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import EPSILON, Floats
from core.base.language import tr, trc
from core.base.limits import MAX_VALUE, RefusedError
from core.base.numbers import show
from core.base.progress import Progress
from core.base.undefined import Undefined
from core.document.options import Option
from core.document.scene import Scene
from core.fitting.rows import Rows
from core.topics.other_fits.estimator import Estimate, Estimator, NumberSpec, polynomial_through

PENALTY = Option("overfitting.penalty", 0.01, bounds=(0, MAX_VALUE))

_R = (  # not translated
    """basis <- powers_of(x)
solver <- qr.coef(qr(rbind(basis, diag(sqrt(penalty) * (0:degree > 0), degree + 1)), LAPACK = TRUE),
                  cbind(c(y, 0 * 0:degree), rbind(basis, 0 * diag(degree + 1))))
show($coefficients_text, in_x %*% solver[, 1])
show($effective_df_text, sum(diag(solver[, -1, drop = FALSE])))"""
)
_PYTHON = (  # not translated
    """basis = powers_of(x)
solver = np.linalg.pinv(np.vstack([basis, np.sqrt(penalty) * np.eye(degree + 1)[1:]]), 0)[:, : len(x)]
show($coefficients_text, in_x @ solver @ y)
show($effective_df_text, np.trace(solver @ basis))"""
)


def with_penalty(scene: Scene, penalty: float) -> Scene:
    if not 0 <= penalty <= MAX_VALUE:
        raise RefusedError(tr("The penalty must be a number from 0 to 1e100."))
    return PENALTY.set(scene, float(penalty))


class RidgePath:
    """The fits at every positive penalty, from one factorisation. Condensed rows serve as well as the points."""

    def __init__(self, rows: Rows, degree: int) -> None:
        low, high = rows.reach
        self.middle, self.half, self.degree, self.n = low + (high - low) / 2, (high - low) / 2 or 1.0, degree, rows.n
        powers, root_count = self._powers(rows.x, rows.x_remainder), np.sqrt(rows.count)
        self._means = rows.count @ powers / rows.n
        self.level = float(rows.y[0] + (rows.y - rows.y[0]) @ rows.count / rows.n)
        left, sizes, self._turn = np.linalg.svd((powers - self._means) * root_count[:, None], full_matrices=False)
        self._sizes = np.where(sizes > 8 * EPSILON * math.sqrt(rows.n), sizes, 0.0)
        self._effects = (root_count * (rows.y - self.level)) @ left

    def _powers(self, x: Floats, remainder: Floats | float = 0.0) -> Floats:
        scaled = ((x - self.middle) + remainder) / self.half
        return np.asarray(np.vander(scaled, self.degree + 1, increasing=True)[:, 1:], np.float64)

    def _damped(self, penalties: Floats) -> Floats:
        return np.where(self._sizes > 0, 1 / (self._sizes**2 + penalties[:, None]), 0.0)

    def coefficients(self, penalties: Floats) -> Floats:
        """Returns b₁, b₂ and so on. Like the other methods, it returns a row for each penalty."""
        return np.asarray((self._damped(penalties) * self._sizes * self._effects) @ self._turn)

    def curves(self, penalties: Floats, x: Floats) -> Floats:
        return self.level + self.coefficients(penalties) @ (self._powers(x) - self._means).T

    def leverages(self, penalties: Floats, x: Floats) -> Floats:
        return np.asarray(1 / self.n + self._damped(penalties) @ (self._turn @ (self._powers(x) - self._means).T) ** 2)

    def effective_df(self, penalties: Floats) -> Floats:
        return np.asarray(1 + self._damped(penalties) @ self._sizes**2)


def path_of(analysis: Analysis) -> RidgePath | Undefined:
    model = analysis.scene.model
    if not model.intercept:
        return Undefined(tr("Ridge needs the intercept, which it leaves unpenalised."))
    if model.degree and analysis.rows.reach[0] == analysis.rows.reach[1]:
        return Undefined(tr("x does not vary, so it cannot be scaled to [−1, 1]."))
    return analysis.cached("ridge_path", lambda: RidgePath(analysis.rows, model.degree))


class Ridge(Estimator):
    key, name, colour = "ridge", trc("a way to fit", "Ridge"), 6
    about = tr("The curve with the least RSS + λ Σb², where b multiply the powers of x scaled to [−1, 1].")
    numbers: ClassVar = {
        "penalty": NumberSpec(tr("Penalty λ"), tr("How much the size of the coefficients counts against a curve.")),
        "effective_df": NumberSpec(
            tr("Effective degrees of freedom"), tr("How many coefficients the penalty leaves, in effect.")
        ),
    }
    scripts: ClassVar = {"R": _R, "py": _PYTHON}

    def options(self, analysis: Analysis) -> float:
        return PENALTY.of(analysis.scene)

    def inputs(self, analysis: Analysis) -> Mapping[str, float]:
        return {"penalty": PENALTY.of(analysis.scene)}

    def estimate(self, analysis: Analysis, progress: Progress) -> Estimate | Undefined:
        model, penalty = analysis.scene.model, PENALTY.of(analysis.scene)
        if isinstance(path := path_of(analysis), Undefined):
            return path
        if penalty:
            penalties, nodes = np.array([penalty]), path.middle + path.half * np.cos(np.linspace(0, np.pi, model.terms))
            shape = polynomial_through(nodes, path.curves(penalties, nodes)[0], model)
            df = float(path.effective_df(penalties)[0])
        else:
            shape, df = analysis.fit, float(model.terms)
        if isinstance(shape, Undefined):
            return shape
        return Estimate(
            shape, {"penalty": penalty, "effective_df": df}, tr("The penalty is λ = {penalty}.", penalty=show(penalty))
        )
