"""The cells of computed columns. They are worked out a chunk at a time, and found again where no input changed."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache
from weakref import WeakValueDictionary

import numpy as np

from core.base.arrays import Floats
from core.base.language import show_count, tr
from core.base.lazy import cached_property
from core.base.limits import MAX_COMPUTED_COLUMNS, MAX_DOCUMENT_CELLS, MAX_TABLE_CELLS, RefusedError
from core.document.cells import CHUNK_ROWS, NO_CELLS, Cells, padded
from core.document.column import Column
from core.formulas.arithmetic import evaluate_arrays
from core.formulas.formula import Formula, FormulaError, Name
from core.formulas.names import check_names, column_places, with_names_replaced, without_unit
from core.formulas.parser import parse

_DAY_ZERO = datetime(1970, 1, 1)
"""A formula counts every date in days from here, as R does, so that two columns of dates can be subtracted."""

_places = lru_cache(maxsize=32)(column_places)
_cells_left: ContextVar[int | None] = ContextVar("cells_left", default=None)


@dataclass(eq=False)
class _Chunk:
    values: Floats
    sources: list[Floats]
    """Keeping these alive stops other arrays from reusing the ids in this chunk's key."""


class ComputedCells(Cells):
    """Cells that follow from a formula, and so are not saved."""

    def __init__(self, parts: list[_Chunk]) -> None:
        super().__init__(part.values for part in parts)
        self._parts = parts

    @cached_property
    def plain(self) -> Cells:
        return Cells(self.chunks)


_known_chunks: WeakValueDictionary[Hashable, _Chunk] = WeakValueDictionary()
_known_cells: WeakValueDictionary[Hashable, ComputedCells] = WeakValueDictionary()


@contextmanager
def computing_limited() -> Iterator[None]:
    """Limits the cells that are worked out meanwhile, since a small file could ask for any number of them."""
    token = _cells_left.set(2 * MAX_DOCUMENT_CELLS)  # A master's records of its hand-outs have cells of their own.
    try:
        yield
    finally:
        _cells_left.reset(token)


def _count(cells: int) -> None:
    if (left := _cells_left.get()) is not None:
        if cells > left:
            raise RefusedError(
                tr(
                    "A document holds at most {limit} cells.",
                    limit=show_count(MAX_DOCUMENT_CELLS),
                )
            )
        _cells_left.set(left - cells)


def places_in(columns: Sequence[Column]) -> dict[str, int]:
    """Returns the position of the column that each name in a formula means."""
    return _places(tuple(column.name for column in columns))


def inputs_of(columns: Sequence[Column], index: int) -> dict[str, int]:
    """Returns the position of the column behind each name in that column's formula, if it has one."""
    text = columns[index].formula
    return {name: places_in(columns)[name] for name in parse(text).names} if text else {}


def checked_formula(columns: Sequence[Column], index: int, text: str) -> Formula:
    """Reads a formula for the column at that position. It raises FormulaError if it names what it cannot use."""
    formula, places = parse(text), places_in(columns)
    check_names(formula, places)
    for use in formula.uses:
        column = columns[place := places[use.text]]
        if place == index:
            raise FormulaError(tr("A column's formula cannot use that same column."), use.start, use.end)
        if column.formula and place > index:
            message = tr("“{column}” is computed after this column, so it cannot be used here.", column=column.name)
            raise FormulaError(message, use.start, use.end)
        if column.kind == "text":
            raise FormulaError(
                tr("“{column}” holds text, and a formula needs numbers.", column=column.name), use.start, use.end
            )
    return formula


def _offset(column: Column) -> float:
    return (column.epoch - _DAY_ZERO) / timedelta(days=1) if column.epoch else 0.0


def _worked_out(formula: Formula, inputs: list[tuple[Cells, float]], what_ifs: Cells, rows: int) -> ComputedCells:
    """Returns the formula's cells, given the cells and the offset of each of its names."""
    # The names are no part of the key, so a column keeps its cells when an input is renamed.
    steps = tuple(f"#{formula.names.index(step.text)}" if isinstance(step, Name) else step for step in formula.steps)
    if known := _known_cells.get(key := (steps, rows, what_ifs, *inputs)):
        return known
    parts, offsets = [], tuple(offset for _, offset in inputs)
    for index, start in enumerate(range(0, rows, CHUNK_ROWS)):
        length = min(rows - start, CHUNK_ROWS)
        *chunks, entered = sources = [*(cells.chunk(index) for cells, _ in inputs), what_ifs.chunk(index)]
        if not (part := _known_chunks.get(chunk_key := (steps, length, offsets, *map(id, sources)))):
            _count(length)
            arrays = (padded(chunk + by if by else chunk, length) for chunk, by in zip(chunks, offsets, strict=True))
            values = evaluate_arrays(formula, dict(zip(formula.names, arrays, strict=True)), length)
            if len(entered):
                np.copyto(values, entered := padded(entered, length), where=~np.isnan(entered))
            part = _known_chunks[chunk_key] = _Chunk(values, sources)
        parts.append(part)
    cells = _known_cells[key] = ComputedCells(parts)
    return cells


def formula_cells(columns: Sequence[Column], index: int, rows: int) -> Cells:
    """Returns a computed column's cells as they would be without its own what-ifs."""
    inputs = [(columns[at].cells, _offset(columns[at])) for at in inputs_of(columns, index).values()]
    return _worked_out(parse(columns[index].formula), inputs, NO_CELLS, rows)


def with_cells_computed(columns: tuple[Column, ...], rows: int) -> tuple[Column, ...]:
    """Brings each computed column up to date. Its original cells follow from those of its inputs."""
    computed = [index for index, column in enumerate(columns) if column.formula]
    # A column that was copied from a computed one must have its cells saved.
    new = [
        each if each.formula or not isinstance(each.cells, ComputedCells) else without_formula(each) for each in columns
    ]
    if len(computed) > MAX_COMPUTED_COLUMNS:
        raise RefusedError(
            tr(
                "A table holds at most {limit} computed columns.",
                limit=MAX_COMPUTED_COLUMNS,
            )
        )
    if len(computed) * rows > MAX_TABLE_CELLS:
        raise RefusedError(
            tr(
                "A table's computed columns hold at most {limit} cells.",
                limit=show_count(MAX_TABLE_CELLS),
            )
        )
    for index in computed:
        column = columns[index]
        formula = checked_formula(columns, index, column.formula)
        inputs = [new[at] for at in inputs_of(columns, index).values()]
        cells = _worked_out(formula, [(each.cells, _offset(each)) for each in inputs], column.what_ifs, rows)
        given = _worked_out(formula, [(each.as_given, _offset(each)) for each in inputs], NO_CELLS, rows)
        new[index] = replace(column, cells=cells, original=None if given is cells else given)
    return tuple(new)


def without_formula(column: Column) -> Column:
    """Returns the column with the same values, which no longer follow any other."""

    def plain(cells: Cells) -> Cells:
        return cells.plain if isinstance(cells, ComputedCells) else cells

    original = column.original and plain(column.original)
    return replace(column, formula="", what_ifs=NO_CELLS, cells=plain(column.cells), original=original)


def only_columns(columns: Sequence[Column], kept: list[int]) -> tuple[Column, ...]:
    """Returns the columns at those positions. One that loses an input keeps its values, but not its formula."""
    return tuple(
        columns[index] if set(inputs_of(columns, index).values()) <= set(kept) else without_formula(columns[index])
        for index in kept
    )


def with_inputs(columns: Sequence[Column], indexes: Sequence[int]) -> list[int]:
    """Returns those positions, and those of all the columns that they are computed from."""
    found: set[int] = set()
    waiting = set(indexes)
    while waiting:
        found |= waiting
        waiting = {at for index in waiting for at in inputs_of(columns, index).values()} - found
    return sorted(found)


def with_names_following(old: Sequence[Column], new: Sequence[Column]) -> tuple[Column, ...]:
    """Rewrites the formulas in `new`, which use the names in `old`, so that they still mean the same columns.

    A column may have been renamed, or a new one may have made a name without its unit unclear.
    """

    def following(column: Column) -> Column:
        formula, were, are = parse(column.formula), places_in(old), places_in(new)
        names = {}
        for name in formula.names:
            if (place := were.get(name)) is not None and are.get(name) != place:
                short, had_no_unit = without_unit(whole := new[place].name), name != old[place].name
                names[name] = short if had_no_unit and are.get(short) == place else whole
        return replace(column, formula=with_names_replaced(formula, names))

    return tuple(following(column) if column.formula else column for column in new)
