"""A scene's true model: where it is stored, and the edits that draw points from it."""

from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

import numpy as np

from core.base.axis import Axis
from core.base.limits import MAX_RESAMPLES, RefusedError
from core.base.numbers import rounded
from core.base.undefined import Undefined
from core.document.conceal import marked_from_fit, without_copies_of_hidden_fit
from core.document.options import Option
from core.document.points import Points
from core.document.scene import NO_GROUP, Group, Scene
from core.document.truth import PARAMETERS, Truth
from core.document.view import View, span_of
from core.editing.edits import with_view
from core.fitting.equation import equation_of
from core.fitting.fit import Fit

LABEL = "Draw a sample"
SOURCE = "Simulated from the true model"
DRAWN = Option("truth.drawn", 0, bounds=(0, MAX_RESAMPLES), undo_label=LABEL)
"""How many samples of the stream have been drawn. The points are the last of them."""
_FIELDS: dict[str, Option[Any]] = {
    name: Option(f"truth.{name}", default, undo_label=LABEL)
    for name, default in asdict(Truth(sigma=2.0)).items()  # what a saved document means where it leaves one out
}


@lru_cache(maxsize=16)
def _checked(*values: Any) -> Truth | None:
    try:
        return Truth(*values)
    except RefusedError:
        return None


def truth_of(scene: Scene) -> Truth | None:
    """The model that the scene's points were drawn from, if they were."""
    known = scene.source == SOURCE and DRAWN.of(scene)
    return _checked(*(option.of(scene) for option in _FIELDS.values())) if known else None


def drawn_from(scene: Scene, truth: Truth, count: int = 1) -> Scene:
    """The scene with sample number `count` for its points. The view moves only if the curve has."""
    if count > MAX_RESAMPLES:
        raise RefusedError(f"One run holds at most {MAX_RESAMPLES:,} samples. Start again to draw more.")
    before, points = truth_of(scene), Points.of(*truth.sample(count - 1))
    if before is None or _outline(before) != _outline(truth):
        x = np.linspace(truth.low, truth.high, 200)
        y = truth.mean(x)
        room = max(2.6 * truth.sigma, float(np.ptp(y)) / 6)
        scene = with_view(
            scene, View(*span_of(x, 0.06), *span_of(np.concatenate([y - room, y + room, points.all.y]), 0.03))
        )
    for name, option in _FIELDS.items():
        scene = option.set(scene, getattr(truth, name))
    return replace(DRAWN.set(scene, count), points=points, groups=(Group(NO_GROUP),), source=SOURCE)


def _outline(truth: Truth) -> tuple[object, ...]:
    return truth.shape, truth.parameters, truth.origin, truth.low, truth.high


def with_truth_changed(scene: Scene, count: int | None = None, **changes: Any) -> Scene:
    """A new shape starts from its own default parameters, stretched over the x range."""
    before = truth_of(without_copies_of_hidden_fit(scene))
    if before is None:
        before, scene = Truth(), replace(scene, x_axis=Axis("x"), y_axis=Axis("y"), settings={})
    if changes.get("shape", before.shape) != before.shape and "parameters" not in changes:
        changes |= _default_shape(changes["shape"], before.low, before.high)
    if "parameters" in changes:
        scene = marked_from_fit(scene, "truth", False)
    return drawn_from(scene, replace(before, **changes), count or max(DRAWN.of(scene), 1))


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
        raise RefusedError("The points need some range of x to draw new ones from.")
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
    return with_view(drawn_from(marked_from_fit(scene, "truth", True), truth), scene.look.view)
