"""A scene's results as plain data: what `report --json` prints."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from core.analysis.analysis import Analysis
from core.analysis.notes import data_notes
from core.analysis.quantities import OF_A_FIT, coefficients, statistic
from core.analysis.wording import worded
from core.base.arrays import Floats
from core.base.progress import Progress, no_progress
from core.base.undefined import Undefined, Value
from core.document.scene import fitted_flags
from core.exports.parts import PARTS
from core.exports.pieces import Json, with_reasons
from core.fitting.equation import IMPRECISE, Equation, equation_of, round_centre
from core.fitting.fit import Fit, NoFit
from core.fitting.influence import Influence, influence_of

_BY_TERM = {"standard_errors": "se", "t_values": "t", "p_values": "p", "ci_low": "low", "ci_high": "high"}


def report_of(analysis: Analysis, progress: Progress = no_progress) -> Json:
    scene, changes = analysis.scene, analysis.scene.data.changes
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
        "notes": data_notes(analysis),
        "level": analysis.level,
    }
    for side, axis in (("x", scene.x_axis), ("y", scene.y_axis)):
        if axis.epoch is not None:
            report[f"{side}_days_since"] = axis.epoch.isoformat()
    report |= _fit_entry(analysis, analysis.fit)
    if analysis.original_equation:
        report["original_equation"] = str(analysis.original_equation)
    if scene.grouped:
        report["groups"] = [
            {"name": group.name, "n": analysis.group_rows[index].n, **_fit_entry(analysis, fit, index)}
            for index, (group, fit) in enumerate(zip(scene.groups, analysis.group_fits, strict=True))
        ]
    for part in PARTS:
        report |= part.entries(analysis, progress)
    return report


def _fit_entry(analysis: Analysis, fit: Fit | NoFit, group: int | None = None) -> Json:
    if isinstance(fit, NoFit):
        return {"fit": None, "no_fit": fit.reason, "highest_degree": fit.workable_degree}
    terms = coefficients(analysis, Equation(0.0, (), 0), group)
    fixed: list[Value] = [] if fit.model.intercept else [Undefined("The intercept is fixed at 0.")]
    centre = round_centre(fit)
    centred = [term.estimate for term in analysis.terms(fit, centre)]
    equation = equation_of(fit)
    values = {
        "equation": equation
        if isinstance(equation, Undefined)
        else str(worded(equation, analysis.scene.data, named=False)),
        "coefficients": [0.0] * len(fixed) + [term.estimate.value for term in terms],
        **{key: fixed + [getattr(term, part).value for term in terms] for key, part in _BY_TERM.items()},
        **{key: statistic(analysis, key, group).value for key in OF_A_FIT if key != "n"},
        "centre": centre,
        "centred_coefficients": equation
        if equation is IMPRECISE
        else [0.0] * (fit.model.degree + 1 - len(centred)) + centred,
    }
    return {"fit": with_reasons(values), "no_fit": None}


def _or_null(values: Floats) -> Sequence[float | None]:
    return [value if math.isfinite(value) else None for value in values.tolist()]


def point_entries(analysis: Analysis) -> Iterator[list[Json]]:
    """A row for each fitted point, a block at a time: a million at once would take gigabytes."""
    data = analysis.scene.data
    for block in data.points.blocks:
        if (fitted := fitted_flags(block, analysis.scene)).any():
            entries = _point_entries(analysis.fit, block.x[fitted], block.y[fitted], analysis.level)
            if data.roles.label is not None:
                for entry, name in zip(entries, data.names_of(block.ids[fitted]), strict=True):
                    entry["label"] = name
            yield entries


def _point_entries(fit: Fit | NoFit, x: Floats, y: Floats, level: float) -> list[Json]:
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
        band = fit.band(x, level, prediction) if isinstance(fit, Fit) else fit
        columns[name] = [None] * len(x) if isinstance(band, Undefined) else list(zip(*map(_or_null, band), strict=True))
    entries = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    for row in np.flatnonzero(~np.isfinite(influence.cooks_distance)).tolist() if influence else range(len(x)):
        why = influence.why_undefined(row) if influence else fit
        assert isinstance(why, Undefined)
        entries[row]["undefined"] = {key: why.reason for key, value in entries[row].items() if value is None}
    return entries
