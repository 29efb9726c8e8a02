"""Each point's uncertainty in y: read from its column, and written to it."""

from dataclasses import replace

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats, Ints, check_values
from core.base.language import tr
from core.base.limits import RefusedError
from core.document.cells import Cells, Labels
from core.document.column import Column
from core.document.scales import FUNCTIONS
from core.document.scene import Scene
from core.editing.edits import with_data
from core.tables.loading.scene import with_values
from core.tables.parsing.options import NO_OPTIONS, ReadOptions

_PARTS = {"%": 100, "‰": 1000}


def column_of(scene: Scene) -> Column | None:
    index = scene.data.roles.uncertainty
    return None if index is None else scene.data.table.columns[index]


def stretch_at(scene: Scene, y: Floats) -> Floats:
    """Returns the factor by which y's scale stretches a small distance at each plotted y."""
    scale = scene.data.scale("y")
    if scale.kind == "none":
        return np.ones(len(y))
    with np.errstate(all="ignore"):
        return np.abs(FUNCTIONS[scale.kind].derivative(scale.inverse(y)))


def uncertainties(scene: Scene, ids: Ints, y: Floats) -> Floats:
    """Returns the uncertainties in the units of the y axis, with NaN where there is no positive one."""
    column = column_of(scene)
    with np.errstate(all="ignore"):
        carried = column.cells.take(ids) * stretch_at(scene, y) if column else np.zeros(len(ids))
    return np.where((carried > 0) & np.isfinite(carried), carried, np.nan)


def bar_lengths(analysis: Analysis) -> Floats:
    """Returns the uncertainties of the points that overlays draw."""
    return analysis.cached("bars", lambda: uncertainties(analysis.scene, analysis.sample.ids, analysis.sample.y))


def parts_of_y(scene: Scene, sign: str) -> int | None:
    """Returns 100 or 1000 if an uncertainty with this sign is a share of y, which it is not where y has that unit."""
    y = scene.data.column("y")
    return None if sign in y.name or sign == y.suffixes.unit else _PARTS.get(sign)


def _with_one_sign(scene: Scene, index: int) -> Scene:
    """Lets the numbers be read from a column that has both % and ‰. The caller applies each cell's own sign."""
    column = scene.data.table.columns[index]
    if not {text[-1:] for text in column.labels.texts}.issuperset(_PARTS):
        return scene
    labels = Labels(text.replace("‰", "%") for text in column.labels.texts)
    return with_data(scene, table=scene.data.table.with_column(index, replace(column, labels=labels)))


def with_uncertainty_column(scene: Scene, index: int | None, options: ReadOptions = NO_OPTIONS) -> Scene:
    """Cells such as 5% mean what they would if typed: they are worked out in y's units, into a column of their own."""
    if index is None:
        return with_data(scene, roles=replace(scene.data.roles, uncertainty=None))
    given, y = scene.data.table.columns[index], scene.data.column("y")
    read = with_values(_with_one_sign(scene, index), index, options)
    column = read.data.table.columns[index]
    unit, ids = column.suffixes.unit, np.arange(scene.data.table.rows)
    if column.kind in ("text", "date"):
        raise RefusedError(tr("“{column}” does not hold numbers, so it cannot be the uncertainty.", column=column.name))
    if given.suffixes.partly_percent and parts_of_y(scene, "%"):
        raise RefusedError(
            tr(
                "“{column}” mixes percentages with plain numbers, and lost its percent signs when it was read as "
                "values. Open the table again, and keep this column off the axes.",
                column=column.name,
            )
        )
    if unit not in ("", *_PARTS, y.suffixes.unit) and y.suffixes.unit:
        raise RefusedError(
            tr(
                "“{column}” is in {unit}, but “{y}” is in {y_unit}. Use one unit.",
                column=column.name,
                unit=unit,
                y=y.name,
                y_unit=y.suffixes.unit,
            )
        )
    signs = [text[-1:] for text in given.labels.texts] if given.kind == "text" else [unit]
    parts = np.array([parts_of_y(scene, sign) or 0 for sign in signs])
    if not parts.any():
        return with_data(read, roles=replace(read.data.roles, uncertainty=index))

    def worked_out(written: Cells, numbers: Cells, ys: Cells) -> Cells:
        own = parts[np.nan_to_num(written.take(ids)).astype(np.intp)] if given.kind == "text" else parts
        values = numbers.take(ids)
        values = np.where(own > 0, values / np.maximum(own, 1) * np.abs(ys.take(ids)), values)
        check_values(values[~np.isnan(values)])
        return Cells.of(np.where(np.isnan(values), np.nan, values))  # A word becomes a plain blank.

    original = worked_out(given.as_given, column.as_given, y.as_given) if given.original or y.original else None
    cells = worked_out(given.cells, column.cells, y.cells)
    return _with_own_column(scene, Column(f"{column.name} × {y.name}", cells, original=original))


def _with_own_column(scene: Scene, column: Column) -> Scene:
    """Choosing the same percentages again finds the column that was made from them before."""
    table = scene.data.table
    alike = (
        each.name.startswith(column.name) and not len(each.cells.differing(column.cells)) for each in table.columns
    )
    index = next((place for place, is_alike in enumerate(alike) if is_alike), len(table.columns))
    if index == len(table.columns):
        table = table.with_column(index, replace(column, name=table.unused_name(column.name)))
    return with_data(scene, table=table, roles=replace(scene.data.roles, uncertainty=index))


def percent_notes(scene: Scene, chosen: int | None) -> list[str]:
    """Returns what to tell the user after `with_uncertainty_column` has been given that column."""
    if chosen is None or chosen == scene.data.roles.uncertainty:
        return []
    name = scene.data.table.columns[chosen].name
    return [tr("Each percentage in “{column}” was taken as a share of its point's y.", column=name)]


def with_uncertainty(scene: Scene, ids: Ints, value: float, relative: bool = False) -> Scene:
    """The value is in y's own units or, if `relative`, a share of each y. It goes into a new column if there is
    none, or if that one is computed or places the points."""
    check_values(value)
    if not value > 0:
        raise RefusedError(tr("An uncertainty must be greater than 0."))
    values = value * np.abs(scene.data.column("y").cells.take(ids)) if relative else value
    check_values(values)
    table, roles, index = scene.data.table, scene.data.roles, scene.data.roles.uncertainty
    if index is None or index in (roles.x, roles.y, roles.group) or table.columns[index].formula:
        column = Column(table.unused_name(tr("Uncertainty")))
        if index is not None:
            column = replace(column, cells=table.columns[index].cells, labels=table.columns[index].labels)
        table = table.with_column(index := len(table.columns), column)
    return with_data(scene, table=table.written(index, ids, values), roles=replace(roles, uncertainty=index))
