"""From the chosen columns of a Table to a Scene."""

import sys
from array import array
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Flags, Floats
from core.document import Scene
from core.limits import MAX_SCENE_POINTS, RefusedError
from core.points import Points
from core.tables.cells import Cell, Row, filled_width, is_comment, is_rule, kind_of, quoted, text_of, tidy
from core.tables.delimited import SPACE, WIDE_GAP
from core.tables.groups import GroupLabels
from core.tables.options import NO_OPTIONS, Progress, ReadOptions, no_progress, part_of
from core.tables.source import PlainFormat, PlainRows
from core.tables.summaries import ends_in_sum, is_summary_label, summary_rows
from core.tables.table import Table
from core.tables.values import DOT, ColumnValues

_TOO_MANY_ROWS = f"The table has more rows than the limit of {MAX_SCENE_POINTS:,} points."


@dataclass(frozen=True, order=True, slots=True)
class Skipped:
    line: int
    reason: str


@dataclass(frozen=True)
class Imported:
    scene: Scene
    skipped: Sequence[Skipped]


def to_scene(table: Table, options: ReadOptions = NO_OPTIONS, progress: Progress | None = None) -> Imported:
    progress = progress or no_progress
    gatherer = _Gatherer(table, options)
    if not gatherer.gather_quickly(part_of(progress, 0.0, 0.9)):
        gatherer = _Gatherer(table, options)
        gatherer.gather(None, part_of(progress, 0.9, 1.0))
    imported = gatherer.finish()
    progress(1.0)
    return imported


class _Gatherer:
    def __init__(self, table: Table, options: ReadOptions) -> None:
        self._table = table
        self._options = options
        self._x_index, self._y_index, self._group_index = table.choose(options)
        self._x = ColumnValues(table, self._x_index, options)
        self._y = ColumnValues(table, self._y_index, options)
        self._groups = None if self._group_index is None else GroupLabels(table.columns[self._group_index].name)
        self._width = len(table.columns)
        self._aligned = table.source.separator in (SPACE, WIDE_GAP)
        # The word Total stands in a column of text, or else in the first that is filled.
        first = next(index for index, column in enumerate(table.columns) if not column.empty or index == self._x_index)
        others = [index for index in range(self._width) if index not in (self._x_index, self._y_index)]
        self._label_columns = [index for index in others if index == first or table.columns[index].kind == "text"]
        self._lines = array("i")
        self._last_line = 0
        self._after_blank_line = False
        self._second_table: int | None = None
        self._labels: dict[int, str] = {}
        self._skipped = [Skipped(line, "it stands above the header") for line in table.layout.stray_lines]

    def gather_quickly(self, progress: Progress) -> bool:
        """Reads clean stretches in bulk. False if later rows put in doubt the decimal mark that this assumed."""
        columns = (self._x, self._y)
        marks = self._x.expected_marks() | self._y.expected_marks()
        has_dates = any(values.column.kind == "date" for values in columns)
        if has_dates or len(marks) > 1 or self._group_index in (self._x_index, self._y_index):
            self.gather(None, progress)
            return True
        mark = "." if DOT in marks else "," if marks else None
        in_bulk = self.gather(PlainFormat(self._record_type(), mark), progress)
        return not in_bulk or all(values.bears_out(marks) for values in columns)

    def gather(self, plain: PlainFormat | None, progress: Progress) -> bool:
        """Returns whether any rows came in bulk."""
        in_bulk = False
        for batch in self._table.source.batches(self._table.layout.rows[0].line, progress, plain):
            if isinstance(batch, PlainRows) and self._second_table:
                lines = range(batch.first_line, batch.first_line + len(batch.records))
                self._skipped += [Skipped(line, self._in_second_table()) for line in lines]
            elif isinstance(batch, PlainRows):
                in_bulk = True
                self._add_records(batch)
            else:
                for row in batch:
                    self._add_row(row)
            self._check_size()
        return in_bulk

    def _record_type(self) -> np.dtype[np.void]:
        types = ["U1"] * self._width
        for index in self._label_columns:
            types[index] = "f8" if self._table.columns[index].kind == "number" else "O"
        if self._group_index is not None:
            types[self._group_index] = "O"
        types[self._x_index] = types[self._y_index] = "f8"
        return np.dtype([(str(index), kind) for index, kind in enumerate(types)])

    def _add_records(self, batch: PlainRows) -> None:
        first_line, records = batch
        for index in range(self._width):
            if records.dtype[index].kind != "O":
                continue
            cells = records[str(index)].tolist()
            distinct = set(cells)
            if index in self._label_columns and (labels := set(filter(is_summary_label, distinct))):
                self._labels |= {row: cell for row, cell in enumerate(cells, len(self._lines)) if cell in labels}
            if self._groups and index == self._group_index:
                self._groups.extend(first_line, cells, distinct)
        self._x.extend(records[str(self._x_index)])
        self._y.extend(records[str(self._y_index)])
        self._lines.frombytes(np.arange(first_line, first_line + len(records), dtype=np.intc).tobytes())
        self._last_line, self._after_blank_line = self._lines[-1], False

    def _add_row(self, row: Row) -> None:
        line, cells = row
        count = len(cells)
        if count != self._width:
            if self._aligned and count > self._width and is_comment(cells[self._width :]):
                count = self._width
            elif not self._aligned:
                count = max(filled_width(cells), self._width)
            cells = [*cells, *[""] * (self._width - len(cells))]
        self._watch_for_second_table(line, cells)
        x, y = self._x.read(cells[self._x_index]), self._y.read(cells[self._y_index])
        if self._table.layout.has_comments and is_comment(cells):
            # With labels in the first column, #3 may be one of them, so it does not vanish unseen.
            if self._table.columns[0].kind == "text" and not isinstance(x, str) and not isinstance(y, str):
                self._skip(row, "it starts with a comment mark")
        elif self._second_table:
            self._skip(row, self._in_second_table())
        elif count != self._width:
            self._skip(row, f"it has {count} {'cell' if count == 1 else 'cells'} where the table has {self._width}")
        elif isinstance(x, str):
            self._skip(row, x)
        elif isinstance(y, str):
            self._skip(row, y)
        else:
            for index in self._label_columns:
                if is_summary_label(cells[index]):
                    if self._table.columns[index].kind != "text":
                        self._skip(row, _summary(cells[index]))
                        return
                    self._labels[len(self._lines)] = text_of(cells[index])
            self._x.append(line, cells[self._x_index], x)
            self._y.append(line, cells[self._y_index], y)
            if self._groups and self._group_index is not None:
                self._groups.append(line, cells[self._group_index])
            self._lines.append(line)
            self._after_blank_line = False

    def _watch_for_second_table(self, line: int, cells: list[Cell]) -> None:
        """A blank line and then other names over x and y, such as Slope and Intercept, end the data."""
        self._after_blank_line |= bool(self._lines) and line > self._last_line + 1
        self._last_line = line
        if not self._after_blank_line or self._second_table or is_comment(cells):
            return
        names = cells[self._x_index], cells[self._y_index]
        if names[0] != names[1] and all(kind_of(name) == "text" for name in names):
            self._after_blank_line = False
            own = [values.column.name.casefold() for values in (self._x, self._y)]
            if self._table.has_header and [tidy(name).casefold() for name in names] != own:
                self._second_table = line

    def _in_second_table(self) -> str:
        return sys.intern(f"it belongs to a second table, which starts at line {self._second_table}")

    def _skip(self, row: Row, reason: str) -> None:
        if is_rule(row.cells) or text_of(row.cells[0]).startswith("```"):
            return
        if is_summary_label(row.cells[0]) and self._table.columns[0].kind != "text":
            reason = _summary(row.cells[0])
        self._skipped.append(Skipped(row.line, sys.intern(reason)))

    def _check_size(self) -> None:
        # One row may still turn out to be an unlabelled total.
        if len(self._lines) - min(len(self._labels), MAX_SCENE_POINTS) > MAX_SCENE_POINTS + 1:
            raise RefusedError(_TOO_MANY_ROWS)
        if len(self._skipped) > MAX_SCENE_POINTS:
            raise RefusedError(f"More than {MAX_SCENE_POINTS:,} rows cannot be used. {self._first_problem()}")

    def _first_problem(self) -> str:
        return f"Line {self._skipped[0].line}: {self._skipped[0].reason}."

    def finish(self) -> Imported:
        if not self._lines:
            raise RefusedError(f"No row can be used. {self._first_problem() if self._skipped else ''}".strip())
        x, y = self._x.settle(self._y), self._y.settle(self._x)
        kept = self._without_summaries(x, y)
        if np.count_nonzero(kept) > MAX_SCENE_POINTS:
            raise RefusedError(_TOO_MANY_ROWS)
        (x, x_axis), (y, y_axis) = self._x.on_axis(x, kept), self._y.on_axis(y, kept)
        indexes, groups = self._groups.settle(kept, self._options.group_case) if self._groups else (0, Scene().groups)
        scene = Scene(Points.of(x, y, indexes), groups, x_axis, y_axis, name=self._table.name)
        return Imported(scene, tuple(sorted(self._skipped, key=lambda skipped: skipped.line)))

    def _without_summaries(self, x: Floats, y: Floats) -> Flags:
        reasons = {row: _summary(self._labels[row]) for row in summary_rows(self._labels, x, y)}
        if not reasons and ends_in_sum(x) and ends_in_sum(y):
            reasons[len(x) - 1] = "it is the sum of the rows above"
        self._skipped += [Skipped(self._lines[row], reason) for row, reason in reasons.items()]
        kept = np.ones(len(x), np.bool_)
        kept[list(reasons)] = False
        return kept


def _summary(label: Cell) -> str:
    return f"it sums up other rows: {quoted(label)}"
