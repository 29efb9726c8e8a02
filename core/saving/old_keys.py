"""Formats 1 and 2 named rows, plots and groups by their positions. Today's keys are names."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from core.base.markup import with_keys_changed
from core.document.compared import scene_row_key
from core.document.comparing import compared_in
from core.document.conceal import as_audience_sees
from core.document.keys import group_keys, with_keys
from core.document.reveal import REVEALED, on_side
from core.document.scene import Document, Scene, Setting
from core.document.simulation import simulation_on_show

Names = str | Callable[[Scene], Sequence[str]]
"""The names in their old order, parted by spaces. A dash stands for a row of headings."""


def _coefficient_rows(last: str, scene: Scene) -> list[str]:
    """Returns the names of a coefficient table's rows, or none past 8 rows, when single rows could not be hidden."""
    powers = ({0: "intercept", 1: "slope"}.get(power, f"power_{power}") for power in scene.model.powers)
    names = ["-", *powers, last]
    return names if len(names) <= 8 else []


def _slice_rows(scene: Scene) -> list[str]:
    own = ["slice.true_mean", "slice.true_sd"] if simulation_on_show(scene) else ["slice.mean_y"]
    return [*own, "slice.fitted"]


def _surface_rows(scene: Scene) -> list[str]:
    """With no intercept, the slope's derivative moved up into the third row."""
    derivatives = ["intercept_derivative", "slope_derivative"]
    return ["own.rss", "rss", *(derivatives if scene.model.intercept else reversed(derivatives))]


def _compared_rows(document: Document, scene: Scene) -> list[str]:
    shown = as_audience_sees(scene)
    chosen, owners = compared_in(shown, document), group_keys(shown.data)
    groups = (f"{owners[shown.data.grouping.levels.index(level)]}.fit" for level in chosen.groups)
    return ["-", *groups, *map(scene_row_key, chosen.scenes)]


_ROWS: dict[str, Names] = {  # not translated
    "least-squares/guess/numbers": "own.rss rss",
    "least-squares/surface/numbers": _surface_rows,
    "least-squares/likelihood/numbers": "- log_likelihood peak sigma_hat",
    "diagnostics/bands/numbers": "bands.prediction confidence new_point",
    "diagnostics/residuals/numbers": "sums.explained rss sums.total",
    "diagnostics/influence/numbers": "- first second third fourth",
    "sampling/truth/numbers": partial(_coefficient_rows, "sigma2"),
    "sampling/noise/numbers": "noise.sum_of_squares rss",
    "sampling/moments/numbers": "- mean_x mean_y covariance variance ratio",
    "sampling/slice/numbers": _slice_rows,
    "sampling/repeat/numbers": "- estimate",
    "sampling/divisor/numbers": "- sigma2_unbiased sigma2_mle",
    "sampling/coverage/numbers": "covered mean",
    "overfitting/errors/numbers": "error.training error.left_out unseen",
    "overfitting/bias-variance/numbers": "expected.bias2 expected.variance truth.sigma2 expected.total",
    "overfitting/penalty/numbers": "- unseen training size effective_df",
    "overfitting/penalty/equation": "ridge",
    "simpson/why/mix": "- slopes",
    "other-fits/distance/scores": "- least_squares absolute perpendicular",
    "other-fits/distance/equations": "absolute perpendicular",
    "other-fits/two-regressions/lines": "y_on_x sd_line x_on_y",
    "other-fits/error-bars/equation": "weighted",
    "other-fits/error-bars/numbers": partial(_coefficient_rows, "chi2"),
    "other-fits/nearby/numbers": "nearby.loocv_mse nearby.average",
    "inference/test/numbers": "slope slope.se test.t test.p interval",
    "inference/shuffle/numbers": "slope shuffle.as_steep shuffle.p slope.p",
    "inference/bootstrap/numbers": "- bootstrap formula",
    "inference/from-y/numbers": "calibration.x calibration.se interval",
}
"""The key "inference/test/numbers/2" meant the second row of that table."""

_PLOTS: dict[str, Names] = {  # not translated
    "least-squares/surface": "surface",
    "least-squares/likelihood": "log-likelihood",
    "least-squares/working": "formulas",
    "diagnostics/residuals": "residuals quantiles histogram",
    "diagnostics/compare": "comparison",
    "sampling/repeat": "histogram",
    "sampling/divisor": "histogram running-means",
    "sampling/coverage": "intervals",
    "overfitting/errors": "errors",
    "overfitting/bias-variance": "errors",
    "overfitting/penalty": "errors coefficients",
    "data/table": "rows",
    "data/columns": "columns",
    "data/predictors": "predictors",
    **{f"simpson/{step}": "groups slopes" for step in ("verdict", "why", "groups", "make")},
    "other-fits/error-bars": "gauge",
    "other-fits/nearby": "errors",
    "inference/test": "t-distribution",
    "inference/shuffle": "histogram",
    "inference/bootstrap": "histogram",
}
"""The key "inference/test/plot-1" meant that step's first plot."""

_NUMBER = re.compile(r"(?:group_(\d+)\.)?(.+)", re.DOTALL)
_COEFFICIENT = re.compile(r"(?:(intercept)|(slope)|power_(\d+))(?:\.\w+)?")


def _name_at(names: Names, position: int, scene: Scene) -> str | None:
    listed = names.split() if isinstance(names, str) else names(scene)
    return listed[position - 1] if 1 <= position <= len(listed) and listed[position - 1] != "-" else None


def _part_key(key: str, scene: Scene, document: Document) -> str | None:
    """Returns None for a position that held nothing, and for a key that only ever came and went with another."""
    if key in ("sigma", "sigma_mle") or key.endswith(".high"):
        return None
    rows = _ROWS | {"diagnostics/compare/numbers": partial(_compared_rows, document)}
    if (match := re.fullmatch(r"(.+)/(plot-)?(\d{1,3})", key)) and match[1] in (known := _PLOTS if match[2] else rows):
        name = _name_at(known[match[1]], int(match[3]), scene)
        return name and f"{match[1]}/{name}"
    return key


def _display(scene: Scene, document: Document) -> dict[str, Setting]:
    display: dict[str, Setting] = {}
    for key, value in scene.look.display.items():
        if key.startswith("hide."):
            if part := _part_key(key.removeprefix("hide."), scene, document):
                display[f"hide.{part}"] = value
        elif key == "enlarged" and isinstance(value, str):
            display[key] = _part_key(value, scene, document) or ""
        else:
            display[key] = value
    return display


def with_parts_named(scene: Scene, document: Document | None = None) -> Scene:
    """Replaces the positions of hidden and enlarged rows and plots with their names.

    Each side of a reveal is read by itself, since the same position may have been another row there.
    The rows of Compare depend on the other scenes of the `document`.
    """
    document = document or Document((scene,))
    look, here = scene.look, _display(scene, document)
    if look.other is None:
        return replace(scene, look=replace(look, display=here))
    there = _display(on_side(scene, not REVEALED.of(scene)), document)

    def is_about_parts(key: str) -> bool:
        return key.startswith("hide.") or key == "enlarged"

    waiting: Mapping[str, Setting | None] = {
        **{key: value for key, value in look.other.display.items() if not is_about_parts(key)},
        **{key: there.get(key) for key in here | there if is_about_parts(key) and here.get(key) != there.get(key)},
    }
    return replace(scene, look=replace(look, display=here, other=replace(look.other, display=waiting)))


def number_key(key: str, sides: Sequence[Scene]) -> str:
    """Returns today's key for what the old one meant on the first of those sides that has such a group.

    A coefficient's key used to follow the card when that centred the curve. Centring never changes the highest one.
    """
    match = _NUMBER.fullmatch(key)
    assert match
    rest = match[2]
    if coefficient := _COEFFICIENT.fullmatch(rest):
        power = "0" if coefficient[1] else "1" if coefficient[2] else coefficient[3]
        if any(power != str(side.model.degree) for side in sides):
            rest = f"centred.{rest}"
    if match[1] is None:
        return rest
    owners = (owner for side in sides for at, owner in enumerate(group_keys(side.data), 1) if str(at) == match[1])
    return f"{next(owners, 'group[?]')}.{rest}"


def with_numbers_named(scene: Scene) -> Scene:
    """Replaces the old keys of the live numbers in the scene's texts. Worksheet questions are left as they are."""
    before, after = on_side(scene, False), on_side(scene, True)
    named = with_keys(replace(scene, questions=()), lambda key: number_key(key, (before, after)))
    if scene.question and named.question:
        answer = with_keys_changed(scene.question.answer, lambda key: number_key(key, (after,)))
        named = replace(named, question=replace(named.question, answer=answer))
    return replace(named, questions=scene.questions)
