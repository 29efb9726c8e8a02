"""These functions read a scene's true model, and draw points from it."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.base.language import tr, trn
from core.base.limits import MAX_RESAMPLES, RefusedError
from core.base.numbers import rounded
from core.base.undefined import Undefined
from core.document.cells import NO_CELLS
from core.document.computed import with_inputs
from core.document.data import Data
from core.document.marks import Marks
from core.document.origin import Simulated
from core.document.scene import Scene
from core.document.simulation import simulation_on_show
from core.document.truth import PARAMETERS, Truth
from core.document.view import View, span_of
from core.editing.edits import with_new_table, with_view
from core.fitting.equation import equation_of
from core.fitting.fit import Fit

LABEL = tr("Draw a sample")


def truth_of(scene: Scene) -> Truth | None:
    """Returns the model that the points were drawn from, unless that would give a hidden fit away."""
    return simulation.truth if (simulation := simulation_on_show(scene)) else None


def samples_drawn(scene: Scene) -> int:
    return simulation.drawn if (simulation := simulation_on_show(scene)) else 0


def drawn_from(scene: Scene, truth: Truth, count: int = 1, from_fit: bool | None = None) -> Scene:
    """Returns the scene with sample number `count` for its table. The view moves only if the true curve has."""
    if count > MAX_RESAMPLES:
        raise RefusedError(
            trn(
                "One run holds at most {count} sample. Start again to draw more.",
                "One run holds at most {count} samples. Start again to draw more.",
                MAX_RESAMPLES,
            )
        )
    before, earlier = truth_of(scene), simulation_on_show(scene)
    origin = Simulated(truth, count, bool(earlier and earlier.from_fit) if from_fit is None else from_fit)
    data = Data.of(*truth.sample(count - 1), axes=scene.data.axes, origin=origin)
    if earlier:
        data = _with_formulas_of(scene.data, data)
    if before is None or _outline(before) != _outline(truth):
        x = np.linspace(truth.low, truth.high, 200)
        y = truth.mean(x)
        room = max(2.6 * truth.sigma, float(np.ptp(y)) / 6)
        scene = with_view(
            scene, View(*span_of(x, 0.06), *span_of(np.concatenate([y - room, y + room, data.points.all.y]), 0.03))
        )
    return with_new_table(scene, data)


def _with_formulas_of(old: Data, new: Data) -> Data:
    """Gives a new sample the columns that were computed from the last one's x and y, and any error bars among them."""
    table, roles, columns = new.table, new.roles, old.table.columns
    for index, column in enumerate(columns):
        if column.formula and all(at < 2 or columns[at].formula for at in with_inputs(columns, [index])):
            roles = replace(roles, uncertainty=len(table.columns)) if index == old.roles.uncertainty else roles
            table = table.with_column(len(table.columns), replace(column, what_ifs=NO_CELLS))
    return replace(new, table=table, roles=roles)


def _outline(truth: Truth) -> tuple[object, ...]:
    return truth.shape, truth.parameters, truth.origin, truth.low, truth.high


def with_truth_changed(scene: Scene, count: int | None = None, **changes: Any) -> Scene:
    """A new shape starts from its own default parameters, stretched over the x range."""
    before = truth_of(scene)
    if before is None:
        before, scene = Truth(), replace(scene, data=Data(), marks=Marks())
    if changes.get("shape", before.shape) != before.shape and "parameters" not in changes:
        changes |= _default_shape(changes["shape"], before.low, before.high)
    count = count or max(samples_drawn(scene), 1)
    return drawn_from(scene, replace(before, **changes), count, False if "parameters" in changes else None)


def _default_shape(shape: str, low: float, high: float) -> dict[str, Any]:
    values, stretch = list(PARAMETERS[shape].values()), (high - low) / 10
    if shape in ("sine", "step"):
        values[2] = values[2] * stretch + (low if shape == "step" else 0.0)
        return {"parameters": tuple(values), "origin": 0.0}
    with np.errstate(all="ignore"):
        return {
            "parameters": tuple((values / stretch ** np.arange(len(values))).tolist()),
            "origin": low if shape == "polynomial" else 0.0,
        }


def with_fit_as_truth(scene: Scene, fit: Fit) -> Scene:
    equation = equation_of(fit)
    if isinstance(equation, Undefined):
        raise RefusedError(equation.reason)
    (low, high), sigma = fit.reach, fit.sigma
    if low == high:
        raise RefusedError(tr("The points need some range of x to draw new ones from."))
    truth = replace(
        truth_of(scene) or Truth(),
        shape="line" if fit.model.degree == 1 and not equation.origin else "polynomial",
        parameters=tuple(rounded(value, equation.digits) for value in equation.coefficients),
        origin=equation.origin,
        sigma=0.0 if isinstance(sigma, Undefined) else rounded(sigma, 3),
        n=fit.n,
        low=low,
        high=high,
    )
    return with_view(drawn_from(scene, truth, from_fit=True), scene.look.view)
