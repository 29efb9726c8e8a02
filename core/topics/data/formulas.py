"""Adding a column, giving it a formula, and telling of the formulas that a scene uses."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.analysis import Analysis
from core.base.language import tr, trn
from core.base.limits import RefusedError
from core.base.numbers import DASH, show
from core.document.cells import NO_CELLS, Cells
from core.document.column import Column
from core.document.computed import checked_formula, inputs_of, places_in, with_inputs, without_formula
from core.document.data import Data
from core.document.origin import Imported
from core.document.scene import Scene
from core.document.table import Table
from core.editing.columns import replotted
from core.editing.edits import kept_in_view
from core.editing.measurements import as_measurements
from core.formulas.formula import FormulaError
from core.formulas.names import check_names, span_of_pi, without_unit, written_name
from core.formulas.parser import parse
from core.results.results import Results
from core.tables.loading.scene import with_values
from core.tables.parsing.options import NO_OPTIONS, ReadOptions
from core.topics.catalogue import quantity_of

_PREVIEWED_ROWS = 5


def check_new_name(scene: Scene, name: str) -> None:
    if any(column.name == name for column in scene.data.table.columns):
        raise RefusedError(tr("There is already a column called “{name}”.", name=name))
    if name in ("pi", "π") or quantity_of(Results(Analysis(scene)), name):
        raise RefusedError(tr("“{name}” already names one of the scene's numbers. Choose another name.", name=name))


def names_to_offer(table: Table, index: int, among: Collection[int]) -> list[str]:
    """Returns the shortest name of each of those columns that the formula of the one at `index` can use."""
    places = places_in(table.columns)
    return [
        short if places.get(short := without_unit(column.name)) == at else column.name
        for at, column in enumerate(table.columns)
        if at in among and at != index and column.kind != "text" and not (column.formula and at > index)
    ]


def with_inputs_as_values(scene: Scene, text: str, options: ReadOptions = NO_OPTIONS) -> Scene:
    """Reads each text column that a formula names as values, if it can be. It may raise AmbiguousError."""
    places = places_in(scene.data.table.columns)
    for name in parse(text).names if text else ():
        scene = with_values(scene, places[name], options) if name in places else scene
    return scene


def _check_formula(table: Table, index: int, text: str) -> None:
    checked_formula(table.columns, index, text)
    if "pi" in places_in(table.columns) and (span := span_of_pi(text)):
        raise FormulaError(tr("“pi” is also a column. Write [pi] for the column, or π for the number."), *span)


def add_column(scene: Scene, name: str, formula: str = "") -> Scene:
    """Adds a column of numbers, which is empty unless it has a formula.

    Points that were clicked in become measurements, as they do with any typing, so that a what-if can be told apart.
    """
    table, name = scene.data.table, " ".join(name.split())
    if not name:
        raise RefusedError(tr("A column needs a name."))
    check_new_name(scene, name)
    if formula:
        _check_formula(table, len(table.columns), formula)
    scene = as_measurements(scene)
    column = Column(name, added_by_user=True, formula=formula)
    return replotted(scene, table=scene.data.table.with_column(len(table.columns), column))


def takes_a_formula(column: Column) -> bool:
    """Says whether a formula would overwrite nothing that the user has entered."""
    blank = (np.isnan(chunk).all() for chunk in (*column.cells.chunks, *column.as_given.chunks))
    return bool(column.formula) or (column.kind == "number" and not column.labels.texts and all(blank))


def set_formula(scene: Scene, index: int, formula: str) -> Scene:
    """Changes a column's formula, which takes back its what-ifs. With no formula, the column keeps its values."""
    column = scene.data.table.columns[index]
    if formula == column.formula:
        return scene
    if not takes_a_formula(column):
        raise RefusedError(
            tr("“{column}” has values of its own. Add a new column for the formula.", column=column.name)
        )
    if formula:
        _check_formula(scene.data.table, index, formula)
    typed = as_measurements(scene)
    column = typed.data.table.columns[index]
    new = replace(column, formula=formula, what_ifs=NO_CELLS) if formula else without_formula(column)
    return kept_in_view(scene, replotted(typed, table=typed.data.table.with_column(index, new)))


def preview(table: Table, index: int, formula: str, shown: Collection[int]) -> str:
    """Returns the first values that a formula would give the column at that position, from the columns on show."""
    places = places_in(table.columns)
    check_names(parse(formula), [name for name, at in places.items() if at in shown])
    _check_formula(table, index, formula)
    ids = table.live_ids[:_PREVIEWED_ROWS]
    if not len(ids):
        return tr("The values will appear as you fill in the table.")
    few = tuple(
        replace(without_formula(column), cells=Cells.of(column.cells.take(ids)), original=None)
        for column in table.columns
    )
    values = Table((*few, Column("", formula=formula)), len(ids)).columns[-1].cells.chunk(0)
    listed = "   ".join(show(value, 6) for value in values.tolist())
    if DASH in listed:
        return tr("First values:   {values}\nA dash is a row with a blank input, or with no result.", values=listed)
    return tr("First values:   {values}", values=listed)


def blank_note(table: Table, index: int) -> str:
    """Returns a sentence that counts the rows in which a computed column has no value, or "" if there are none."""
    column = table.columns[index]
    blank = int(np.count_nonzero(np.isnan(column.cells.take(table.live_ids)))) if column.formula else 0
    if not blank:
        return ""
    return trn(
        "“{column}” is blank in {count} row, where an input is blank or the result does not exist.",
        "“{column}” is blank in {count} rows, where an input is blank or the result does not exist.",
        blank,
        column=column.name,
    )


@dataclass(frozen=True)
class ColumnFormula:
    name: str
    formula: str

    def __str__(self) -> str:
        return f"{written_name(self.name)} = {self.formula}"


def formula_among(table: Table, index: int, shown: Collection[int]) -> str:
    """Returns a column's formula, or "" if it names a column that is not shown.

    With the column's values, such a formula could give away those of its input.
    """
    return table.columns[index].formula if all(at in shown for at in inputs_of(table.columns, index).values()) else ""


def reported_columns(data: Data) -> list[int]:
    """Returns the columns that a lab report may print: those with a role, and those that they are computed from.

    A table that was opened from a file may be private, so it gives only the former.
    """
    used = data.columns_with_roles
    wanted = used if isinstance(data.table.origin, Imported) else with_inputs(data.table.columns, used)
    return [index for index in wanted if index in data.shown_columns]


def column_formulas(data: Data, printed: Collection[int]) -> list[ColumnFormula]:
    """Returns the formulas of the printed columns, without any that would tell of another column."""
    formulas = ((index, formula_among(data.table, index, printed)) for index in sorted(printed))
    return [ColumnFormula(data.table.columns[index].name, formula) for index, formula in formulas if formula]
