"""Adjusting a scene's slope for a column of numbers. A move of a drag costs the same at any size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from core.analysis.analysis import Analysis, Held
from core.analysis.fitted import Sample
from core.analysis.hold import Hold
from core.base.arrays import Flags, Floats, Ints
from core.base.language import tr
from core.base.limits import RefusedError
from core.base.undefined import Undefined
from core.document.cells import CHUNK_ROWS, Cells
from core.document.column import Column
from core.document.options import Option
from core.document.points import Block
from core.document.scene import Scene, fitted_flags
from core.editing.edits import with_data
from core.fitting.adjusting import Summary
from core.fitting.model import LINE
from core.results.results import Results
from core.tables.loading.scene import with_values
from core.tables.parsing.options import NO_OPTIONS, ReadOptions

TAKEN_AWAY = Option("simpson.taken_away", 0.0, bounds=(0, 1))
"""The share of the groups' differences, or of the adjusting column's effect, that is taken out on the plot."""

_NO_COLUMN = Undefined(tr("No column is being adjusted for."))
_ON_AN_AXIS = Undefined(tr("That column is on an axis. Adjust for a third one."))


def with_adjusting_column(scene: Scene, index: int | None, options: ReadOptions = NO_OPTIONS) -> Scene:
    if index is not None:
        scene = with_values(scene, index, options)
        if (column := scene.data.table.columns[index]).kind == "text":
            raise RefusedError(
                tr(
                    "“{column}” holds text, and only numbers can be adjusted for. Group by it instead.",
                    column=column.name,
                )
            )
    return with_data(scene, roles=replace(scene.data.roles, adjust=index))


def adjusting_column(scene: Scene) -> Column | None:
    """Returns the column that is adjusted for. Hiding the groups hides it too, since it answers the same question."""
    index = scene.data.roles.adjust
    return None if index is None or scene.data.pooled else scene.data.table.columns[index]


def _summary_of(block: Block, cells: Cells, wanted: Flags) -> Summary:
    z = cells.take(block.ids)
    used = wanted & ~np.isnan(z)
    return Summary.of(z[used], block.x[used], block.y[used])


def _of_block(block: Block, cells: Cells, scene: Scene) -> Summary:
    """The summary is kept with the block, for as long as its z and the groups in the fit stay the same."""
    chunk, included = cells.chunk(int(block.ids[0]) // CHUNK_ROWS), [group.included for group in scene.groups]
    kept: tuple[Floats, list[bool], Summary] | None = block.memo.get("adjusting")
    if kept is None or kept[0] is not chunk or kept[1] != included:
        kept = block.memo["adjusting"] = chunk, included, _summary_of(block, cells, fitted_flags(block, scene))
    return kept[2]


def _split(scene: Scene, cells: Cells, held_rows: Ints) -> tuple[Summary, Summary]:
    """Returns the summaries of the points that stand still and of those that are held."""
    still: list[Summary] = []
    held: list[Summary] = []
    for block, rows, _ in scene.points.by_block(held_rows):
        if len(rows) in (0, len(block)):
            (held if len(rows) else still).append(_of_block(block, cells, scene))
            continue
        is_held, fitted = np.zeros(len(block), np.bool_), fitted_flags(block, scene)
        is_held[rows] = True
        still.append(_summary_of(block, cells, fitted & ~is_held))
        held.append(_summary_of(block, cells, fitted & is_held))
    return Summary.joined(still), Summary.joined(held)


def _during_drag(analysis: Analysis, cells: Cells, hold: Hold) -> Summary:
    resting = analysis.at_rest
    still, held = resting.cached(("adjusting", hold), lambda: _split(resting.scene, cells, hold.rows))
    return Summary.joined([still, held.shifted(*hold.offset)])


def summary_of(results: Results) -> Summary | Undefined:
    """Returns the summary of the points that are in the fit and have a value in the adjusting column."""
    analysis, scene, column = results.analysis, results.scene, adjusting_column(results.scene)
    if column is None:
        return _NO_COLUMN
    if scene.data.roles.adjust in (scene.data.roles.x, scene.data.roles.y):
        return _ON_AN_AXIS
    if analysis.unavailable:
        return analysis.unavailable
    if analysis.hold:
        return _during_drag(analysis, column.cells, analysis.hold)
    return Summary.joined([_of_block(block, column.cells, scene) for block in scene.points.blocks])


@dataclass(frozen=True)
class NumberShifts:
    """How far each point is drawn from its true place, which depends on its value in the adjusting column."""

    cells: Cells
    centre: float
    per_unit: tuple[float, float]
    """The moves in x and in y for each unit that the value lies above the centre."""

    def of(self, values: Floats) -> Iterator[Floats]:
        """Yields the moves in x and then in y of points with those values. A point with a blank stays where it is."""
        above = np.nan_to_num(values - self.centre)
        return (above * each for each in self.per_unit)


@lru_cache(maxsize=1)
def _values_of(sample: Sample, cells: Cells) -> Floats:
    """The last are kept, since a slider asks for them in every frame and they lie in every chunk of a large table."""
    return cells.take(sample.ids)


def with_effect_taken_out(results: Results) -> tuple[Analysis, NumberShifts] | None:
    """Returns the analysis of the points as the slider has moved them, and their moves. It is None if none moved."""
    analysis, scene, column = results.analysis, results.scene, adjusting_column(results.scene)
    share, summary = TAKEN_AWAY.of(scene), results.of(summary_of)
    if not (column and share) or isinstance(summary, Undefined) or isinstance(summary.slope(True).estimate, Undefined):
        return None
    x_effect, y_effect = summary.effects
    shifts = NumberShifts(column.cells, float(summary.means[0]), (-share * x_effect, -share * y_effect))
    sample, rows = analysis.sample, summary.rows_after(share)
    (dx, dy), has_value = shifts.of(values := _values_of(sample, column.cells)), ~np.isnan(values)
    x, y = (sample.x + dx)[has_value], (sample.y + dy)[has_value]
    moved = replace(sample, ids=sample.ids[has_value], x=x, y=y, group=sample.group[has_value])
    as_line = analysis if scene.model == LINE else Analysis(replace(scene, model=LINE))
    return Held(as_line, (rows,), rows, moved), shifts
