"""Reading the columns of a SourceTable."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from core.base.arrays import Flags, Ints
from core.base.language import tr
from core.base.limits import RefusedError
from core.base.progress import Progress, no_progress, part_of
from core.tables.parsing.cells import ValueKind, column_kind, commonest_value_kind, kind_of
from core.tables.parsing.columns import ReadColumn, code_width, sample_indexes, text_column, value_column
from core.tables.parsing.groups import merged_groups, round_trips
from core.tables.parsing.options import NO_OPTIONS, ReadOptions
from core.tables.parsing.suffixes import without_suffixes
from core.tables.parsing.values import ColumnValues, Surroundings
from core.tables.rows.aligned import SPACE, WIDE_GAP
from core.tables.rows.source import SAMPLE_ROWS
from core.tables.structure.data_rows import DataRows, Skipped, label_columns
from core.tables.structure.grid import check_width, gather
from core.tables.structure.table import SourceTable


@dataclass(frozen=True)
class ImportedTable:
    name: str
    columns: tuple[ReadColumn, ...]
    """The columns in the file's order. Each has every row of data, including those with no x or y."""
    x: int
    y: int
    group: int | None
    """The group column's index. If x or y also makes the groups and must be text for that, a copy comes last."""
    skipped: Sequence[Skipped]
    """The lines that give no point with the chosen x and y."""
    lines: Ints
    """Each row's line in the file."""


def read_columns(
    table: SourceTable, options: ReadOptions = NO_OPTIONS, progress: Progress | None = None
) -> ImportedTable:
    progress = progress or no_progress
    x, y, group = table.choose(options)
    chosen = {x, y} if group is None else {x, y, group}
    kept = chosen | set(range(len(table.columns)) if options.keep is None else table.positions(options.keep))
    reader = _Reader(table, options, (x, y), chosen, kept, progress)
    columns: dict[int, ReadColumn] = reader.pair
    if group is not None:
        groups = reader.groups(group)
        if group in columns and groups.kind == "text":
            group, groups = len(table.columns), replace(groups, name=tr("{column} (groups)", column=groups.name))
        columns.setdefault(group, groups)
    others = [index for index in sorted(kept - chosen) if reader.is_filled(index)]
    check_width(len(others) + len(chosen), len(reader.rows))
    for done, index in enumerate(others):
        columns[index] = reader.other(
            index, part_of(part_of(progress, 0.6, 1), done / len(others), (done + 1) / len(others))
        )
    progress(1.0)
    order = sorted(columns)
    group = None if group is None else order.index(group)
    read = tuple(map(columns.__getitem__, order))
    return ImportedTable(table.name, read, order.index(x), order.index(y), group, reader.skipped, reader.lines)


class _Reader:
    """A reader of one table's columns. It reads x and y first, since they decide which rows are data."""

    def __init__(
        self,
        table: SourceTable,
        options: ReadOptions,
        pair: tuple[int, int],
        chosen: set[int],
        kept: set[int],
        progress: Progress,
    ) -> None:
        self._table = table
        self._options = replace(options, missing=(*options.missing, *table.layout.missing))
        labelled = label_columns(table, *pair)
        self._grid = gather(table, {*chosen, *labelled}, kept, part_of(progress, 0.0, 0.4))
        both = self._grid.columns[pair[0]].filled & self._grid.columns[pair[1]].filled
        above_footnotes = np.logical_or.accumulate(both[::-1])[::-1]
        x = self._values(pair[0], above_footnotes, part_of(progress, 0.4, 0.5))
        y = self._values(pair[1], above_footnotes, part_of(progress, 0.5, 0.6))
        rows = DataRows(table, self._grid, x, y, labelled)
        self._data: Flags = rows.data
        proofs = [(values.kind, values.proven(rows.data)) for values in (x, y)]

        @cache
        def proven(kind: ValueKind) -> set[int]:
            return table.proven(kind).union(*(proof for other, proof in proofs if other == kind))

        # Where the decimal mark is a comma, programs do not part columns with commas or mark thousands between spaces.
        self._around = Surroundings(self._grid.lines, proven, table.source.separator in (",", SPACE, WIDE_GAP))
        settled = [values.settle(rows.data, self._around) for values in (x, y)]
        usable, self.skipped = rows.finish(*settled)
        self.rows = np.flatnonzero(rows.data)
        self.lines = self._grid.lines[rows.data]
        self._usable = usable[rows.data]
        self.pair = {
            index: self._padded(index, value_column(read, values[rows.data], self.rows, self._usable))
            for index, read, values in zip(pair, (x, y), settled, strict=True)
        }

    def is_filled(self, index: int) -> bool:
        return index in self._grid.columns and bool((self._grid.columns[index].filled & self._data).any())

    def groups(self, index: int) -> ReadColumn:
        if self._options.bins is not None:
            read = self._values(index, self._data, no_progress)
            values = read.settle(self._data, self._around)[self._data]
            if np.isnan(values).all():
                raise RefusedError(tr("{column} has no numbers to cut into bins.", column=read.name))
            return value_column(read, values, self.rows)
        texts = merged_groups(self._text(index), self._usable, self._options.group_case, self.lines)
        if texts.labels and all(kind_of(label) == "number" for label in texts.labels):
            numbers = self._as_values(index, "number", no_progress)
            if numbers and round_trips(numbers.values, texts):
                return numbers
        return texts

    def other(self, index: int, progress: Progress) -> ReadColumn:
        """Reads a column other than x, y and the group, and never raises a question or a refusal.

        The column's cells are freed afterwards, to make room for the values.
        """
        progress(0.0)
        cells, kind = self._grid.columns[index], self._table.columns[index].kind
        if kind == "text":  # only the first rows have been seen so far
            filled = np.flatnonzero(cells.filled & self._data)
            if any(map(kind_of, self._table.columns[index].sample)):
                later = [cells[row] for row in filled[sample_indexes(len(filled))].tolist()]
            else:
                later = cells.distinct(filled)[0][:SAMPLE_ROWS]
            kind = column_kind(without_suffixes(later))
        if kind == "number" and code_width(self._table.columns[index].sample) is None:
            kind = "text"
        column = (None if kind == "text" else self._as_values(index, kind, progress)) or self._text(index)
        del self._grid.columns[index]
        return self._padded(index, column)

    def _padded(self, index: int, column: ReadColumn) -> ReadColumn:
        if column.kind != "number":
            return column
        return replace(column, digits=code_width(self._table.columns[index].sample) or 0)

    def _as_values(self, index: int, kind: ValueKind, progress: Progress) -> ReadColumn | None:
        """Returns the column as values, or None if its cells leave a doubt or turn out to be mostly words."""
        name, cells = self._table.columns[index].name, self._grid.columns[index]
        with suppress(RefusedError):
            read = ColumnValues(name, kind, cells, self._options, progress, self._data)
            if read.suffixes.partly_percent:  # as uncertainties, 5% and 5 mean different things
                return None
            values = read.settle(self._data, self._around)[self._data]
            count = np.count_nonzero(~np.isnan(values))
            unread = np.flatnonzero(self._data & read.unread)
            if len(unread) > count:
                found, places = cells.distinct(unread)
                unread = unread[np.array([kind_of(cell) is not None for cell in found])[places]]
            if count >= max(len(unread), 1):
                return value_column(read, values, self.rows)
        return None

    def _values(self, index: int, body: Flags, progress: Progress) -> ColumnValues:
        column = self._table.columns[index]
        kind = commonest_value_kind(column.sample)
        return ColumnValues(column.name, kind, self._grid.columns[index], self._options, progress, body)

    def _text(self, index: int) -> ReadColumn:
        return text_column(self._table.columns[index].name, self._grid.columns[index], self.rows, self._options.missing)
