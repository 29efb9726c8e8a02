"""Each fitted point with its diagnostics, for `report --points`."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats
from core.base.undefined import Undefined
from core.document.scene import fitted_flags
from core.exports.json_report import Json
from core.fitting.fit import Fit, NoFit
from core.fitting.influence import Influence, influence_of


def _or_null(values: Floats) -> Sequence[float | None]:
    return [value if math.isfinite(value) else None for value in values.tolist()]


def point_entries(analysis: Analysis) -> Iterator[list[Json]]:
    """Yields an entry for each fitted point, a block at a time, because a million at once would take gigabytes."""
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
