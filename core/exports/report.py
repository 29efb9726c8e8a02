"""A scene's results as plain data: what `report --json` prints."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats
from core.base.undefined import Undefined, Value
from core.document.scene import fitted_flags
from core.fitting.equation import IMPRECISE, equation_of, round_centre
from core.fitting.fit import Fit, NoFit
from core.fitting.influence import Influence, influence_of
from core.fitting.simpson import Simpson
from core.topics.simpson.verdict import noise_note, verdict_sentence

Json = dict[str, Any]

_SCALARS = (
    *("rss", "sigma2_unbiased", "sigma2_mle", "r_squared", "adjusted_r_squared", "r"),
    *("log_likelihood", "aic", "bic", "f_statistic"),
)


def report_of(analysis: Analysis) -> Json:
    scene, points, fit = analysis.scene, analysis.points_in_fit, analysis.fit
    changes = scene.data.changes
    report: Json = {
        "x": scene.x_axis.name,
        "y": scene.y_axis.name,
        "n": analysis.rows.n,
        "degree": scene.model.degree,
        "intercept": scene.model.intercept,
        "left_out": analysis.left_out,
        "filtered_out": scene.data.unplotted.filtered_out,
        "outside_scale": scene.data.unplotted.outside_scale,
        "changed": {"moved": len(changes.moved), "added": len(changes.added), "deleted": changes.deleted},
    }
    for side, axis in (("x", scene.x_axis), ("y", scene.y_axis)):
        if axis.epoch is not None:
            report[f"{side}_days_since"] = axis.epoch.isoformat()
    report |= _fit_entry(analysis, fit, points.x, points.y)
    if scene.grouped:
        report["groups"] = []
        for index, (group, group_fit) in enumerate(zip(scene.groups, analysis.group_fits, strict=True)):
            x, y = points.x[points.group == index], points.y[points.group == index]
            report["groups"].append({"name": group.name, "n": len(x), **_fit_entry(analysis, group_fit, x, y)})
    if analysis.simpson is not None:
        report["simpson"] = _simpson_entry(analysis, analysis.simpson)
    return report


def with_reasons(values: dict[str, Any]) -> Json:
    """Undefined values, alone or in lists, become null, with their reasons under "undefined"."""
    entry: Json = {}
    reasons = {}
    for key, value in values.items():
        items = value if isinstance(value, list) else [value]
        missing = [item for item in items if isinstance(item, Undefined)]
        if missing:
            reasons[key] = missing[-1].reason
        if len(missing) == len(items):
            entry[key] = None
        else:
            entry[key] = [None if isinstance(item, Undefined) else item for item in value] if missing else value
    return {**entry, "undefined": reasons}


def _fit_entry(analysis: Analysis, fit: Fit | NoFit, x: Floats, y: Floats) -> Json:
    if isinstance(fit, NoFit):
        return {"fit": None, "no_fit": fit.reason, "highest_degree": fit.workable_degree}
    terms = analysis.terms(fit)
    fixed: list[Value] = [] if fit.model.intercept else [Undefined("The intercept is fixed at 0.")]
    intervals = [term.interval for term in terms]
    centre = round_centre(fit)
    centred = [term.estimate for term in analysis.terms(fit, centre)]
    equation = equation_of(fit)
    values = {
        "equation": equation if isinstance(equation, Undefined) else str(equation),
        "coefficients": [0.0] * len(fixed) + [term.estimate for term in terms],
        "standard_errors": fixed + [term.standard_error for term in terms],
        "t_values": fixed + [term.t for term in terms],
        "p_values": fixed + [term.p for term in terms],
        "ci_low": fixed + [ends if isinstance(ends, Undefined) else ends[0] for ends in intervals],
        "ci_high": fixed + [ends if isinstance(ends, Undefined) else ends[1] for ends in intervals],
        "residual_df": fit.residual_df,
        **{name: getattr(fit, name) for name in _SCALARS},
        "loocv_mse": influence_of(fit, x, y).loocv_mse,
        "centre": centre,
        "centred_coefficients": equation
        if equation is IMPRECISE
        else [0.0] * (fit.model.degree + 1 - len(centred)) + centred,
    }
    return {"fit": with_reasons(values), "no_fit": None}


def _simpson_entry(analysis: Analysis, simpson: Simpson) -> Json:
    names = ("verdict", "pooled_slope", "within_slope", "within_slope_se", "between_slope", "within_share")
    words = {"sentence": verdict_sentence(simpson, analysis.scene), "note": noise_note(simpson)}
    return with_reasons({name: getattr(simpson, name) for name in names} | words)


def _or_null(values: Floats) -> Sequence[float | None]:
    return [value if math.isfinite(value) else None for value in values.tolist()]


def point_entries(analysis: Analysis) -> Iterator[list[Json]]:
    """A row for each fitted point, a block at a time: a million at once would take gigabytes."""
    data = analysis.scene.data
    for block in data.points.blocks:
        if (fitted := fitted_flags(block, analysis.scene)).any():
            entries = _point_entries(analysis.fit, block.x[fitted], block.y[fitted])
            if data.roles.label is not None:
                for entry, name in zip(entries, data.names_of(block.ids[fitted]), strict=True):
                    entry["label"] = name
            yield entries


def _point_entries(fit: Fit | NoFit, x: Floats, y: Floats) -> list[Json]:
    columns: dict[str, Sequence[Any]] = {"x": x.tolist(), "y": y.tolist()}
    influence: Influence | None = None
    names = ("fitted", "residual", "leverage", "standardized_residual", "cooks_distance")
    if isinstance(fit, Fit):
        influence = influence_of(fit, x, y)
        arrays = y - influence.residual, influence.residual, influence.leverage, influence.standardized
        columns |= dict(zip(names, map(_or_null, (*arrays, influence.cooks_distance)), strict=True))
    else:
        columns |= dict.fromkeys(names, [None] * len(x))
    for name, prediction in (("confidence_band", False), ("prediction_band", True)):
        band = fit.band(x, prediction=prediction) if isinstance(fit, Fit) else fit
        columns[name] = [None] * len(x) if isinstance(band, Undefined) else list(zip(*map(_or_null, band), strict=True))
    entries = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    for row in np.flatnonzero(~np.isfinite(influence.cooks_distance)).tolist() if influence else range(len(x)):
        why = influence.why_undefined(row) if influence else fit
        assert isinstance(why, Undefined)
        entries[row]["undefined"] = {key: why.reason for key, value in entries[row].items() if value is None}
    return entries
