"""Each point's uncertainty in y: read from its column, and written to it."""

from dataclasses import replace

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats, Ints, check_values
from core.base.limits import RefusedError
from core.document.column import Column
from core.document.scales import FUNCTIONS
from core.document.scene import Scene
from core.editing.edits import with_data

_PARTS = {"%": 100, "‰": 1000}


def column_of(scene: Scene) -> Column | None:
    index = scene.data.roles.uncertainty
    return None if index is None else scene.data.table.columns[index]


def stretch_at(scene: Scene, y: Floats) -> Floats:
    """What y's scale does to a small distance at each plotted y."""
    scale = scene.data.scale("y")
    if scale.kind == "none":
        return np.ones(len(y))
    with np.errstate(all="ignore"):
        return np.abs(FUNCTIONS[scale.kind].derivative(scale.inverse(y)))


def uncertainties(scene: Scene, ids: Ints, y: Floats) -> Floats:
    """In the units of the y axis, and NaN where there is no positive one."""
    column = column_of(scene)
    with np.errstate(all="ignore"):
        carried = column.cells.take(ids) * stretch_at(scene, y) if column else np.zeros(len(ids))
    return np.where((carried > 0) & np.isfinite(carried), carried, np.nan)


def bar_lengths(analysis: Analysis) -> Floats:
    """Of the points that overlays draw."""
    return analysis.cached("bars", lambda: uncertainties(analysis.scene, analysis.sample.ids, analysis.sample.y))


def parts_of_y(scene: Scene, sign: str) -> int | None:
    """100 or 1000 if an uncertainty that ends in this sign is a share of y. Where y is in %, so is its uncertainty."""
    y = scene.data.column("y")
    return None if sign in y.name or sign == y.suffixes.unit else _PARTS.get(sign)


def with_uncertainty_column(scene: Scene, index: int | None) -> Scene:
    if index is not None and (column := scene.data.table.columns[index]).kind in ("text", "date"):
        raise RefusedError(f"“{column.name}” does not hold numbers, so it cannot be the uncertainty.")
    return with_data(scene, roles=replace(scene.data.roles, uncertainty=index))


def with_uncertainty(scene: Scene, ids: Ints, value: float, relative: bool = False) -> Scene:
    """In y's own units or, if `relative`, as a share of each y. It goes into a new column if there is none, or if
    writing to that one would move points."""
    check_values(value)
    if not value > 0:
        raise RefusedError("An uncertainty must be greater than 0.")
    values = value * np.abs(scene.data.column("y").cells.take(ids)) if relative else value
    check_values(values)
    table, roles, index = scene.data.table, scene.data.roles, scene.data.roles.uncertainty
    if index is None or index in (roles.x, roles.y, roles.group):
        column = Column(table.unused_name("Uncertainty"))
        column = column if index is None else replace(column, cells=table.columns[index].cells)
        table = table.with_column(index := len(table.columns), column)
    return with_data(scene, table=table.written(index, ids, values), roles=replace(roles, uncertainty=index))
