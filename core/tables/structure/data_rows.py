"""Telling the rows of data from comments, totals and second tables, and saying why a row cannot be used."""

import sys
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby

import numpy as np

from core.base.arrays import Flags, Floats
from core.base.language import show_count, tr, trn
from core.base.limits import MAX_SCENE_POINTS, RefusedError
from core.tables.parsing.cells import SourceCell, is_comment, is_ruled_line, is_value, kind_of, quoted, text_of, tidy
from core.tables.parsing.questions import at_line
from core.tables.parsing.values import ColumnValues
from core.tables.structure.grid import TOO_MANY_ROWS, CellGrid
from core.tables.structure.summaries import (
    ends_in_sum,
    has_summary_label,
    is_also_a_name,
    is_summary_label,
    summary_rows,
)
from core.tables.structure.table import SourceTable

_MOST_LABEL_COLUMNS = 20
_LABELS_AT_ONCE = 8192
_IN_VALUES = b"0123456789+-.,:/ eETZ\0"
_DIGITS_ALIKE = bytes.maketrans(b"123456789", b"000000000")
_LONGEST_NAME = 30


@dataclass(frozen=True, order=True, slots=True)
class Skipped:
    line: int
    reason: str
    """A phrase that follows the line's number and a colon. It is in the user's language, so it is never saved."""

    def __str__(self) -> str:
        return at_line(self.line, self.reason)


def label_columns(table: SourceTable, x: int, y: int) -> list[int]:
    """Returns the columns where a label such as Total may stand: the first filled one, x, y and those of text."""
    first = next(index for index, column in enumerate(table.columns) if not column.empty or index == x)
    texts = [index for index, column in enumerate(table.columns) if column.kind == "text"]
    texts.sort(key=lambda index: table.columns[index].empty)
    return sorted({first, x, y, *texts[:_MOST_LABEL_COLUMNS]})


class DataRows:
    """A record of which rows are data, and why the others are not.

    For speed, only the unusual rows are looked at one by one.
    """

    def __init__(
        self, table: SourceTable, grid: CellGrid, x: ColumnValues, y: ColumnValues, labelled: list[int]
    ) -> None:
        self._table, self._grid, self._x, self._y = table, grid, x, y
        self._reasons: dict[int, str] = {}
        self.data: Flags = np.ones(len(grid.lines), np.bool_)
        self._readable = x.readable & y.readable
        self._set_aside_comments()
        comments = ~self.data
        misfit_reason = cache(partial(_misfit_reason, width=len(table.columns)))
        for row, count in zip(np.searchsorted(grid.lines, list(grid.misfits)), grid.misfits.values(), strict=True):
            if self.data[row]:
                self._skip(row, misfit_reason(count))
        self._labels: dict[int, str] = {}
        for index in labelled:
            self._find_labels(index)
        self._set_aside_second_table(comments)
        self._set_aside_words()

    def _set_aside_comments(self) -> None:
        first = self._grid.columns[0]
        for row in np.flatnonzero(np.isin(first.first_bytes, list(b"#/")) & self._table.layout.has_comments).tolist():
            if is_comment([first[row]]):
                self.data[row] = False
                # If the first column holds labels, #3 may be one of them, so the row is listed as skipped.
                if self._table.columns[0].kind == "text" and self._readable[row]:
                    self._skip(row, tr("it starts with a comment mark"))

    def _find_labels(self, index: int) -> None:
        cells, is_text = self._grid.columns[index], self._table.columns[index].kind == "text"
        worded = np.zeros(len(self.data), np.bool_)
        for start in range(0, len(worded), _LABELS_AT_ONCE):
            texts = cells.texts[start : start + _LABELS_AT_ONCE]
            if texts.tobytes().translate(None, _IN_VALUES):
                # Digits do not decide what is a summary label, and with all digits alike few names such as "Plot 123"
                # differ.
                alike = np.frombuffer(texts.tobytes().translate(_DIGITS_ALIKE), texts.dtype)
                unlike = alike[np.append(True, alike[1:] != alike[:-1])]
                worded[start : start + _LABELS_AT_ONCE] = has_summary_label(set(unlike.tolist()))
        worded[list(cells.long)] = True
        rows = np.flatnonzero(worded & self.data)
        found, places = cells.distinct(rows)
        labelled = np.fromiter(map(is_summary_label, found), np.bool_, len(found))[places]
        for row, place in zip(rows[labelled].tolist(), places[labelled].tolist(), strict=True):
            if is_text:
                self._labels[row] = text_of(found[place])
            else:
                self._skip(row, _summary_reason(found[place]))

    def _set_aside_second_table(self, comments: Flags) -> None:
        """Sets aside everything from a second table on.

        One starts with a blank line and then other names over x and y, such as Slope and Intercept.
        """
        neither = ~comments & ~self._x.readable & ~self._y.readable
        if not self._table.has_header or not neither.any():
            return
        usable, lines = self.data & self._readable, self._grid.lines
        runs = np.cumsum(usable)  # the rows between two usable ones share a number
        gaps = np.cumsum(np.diff(lines, prepend=lines[0]) > 1)
        after_blank = gaps > np.maximum.accumulate(gaps * usable)
        rows = np.flatnonzero(after_blank & (runs > 0) & neither)
        own = self._x.name.casefold(), self._y.name.casefold()
        for _, run in groupby(rows.tolist(), runs.__getitem__):
            names = {row: (tidy(self._x.cells[row]).casefold(), tidy(self._y.cells[row]).casefold()) for row in run}
            starts = [row for row, (x, y) in names.items() if x != y and kind_of(x) == kind_of(y) == "text"]
            # The table's own header may come again, with all its lines.
            if starts and own not in names.values():
                reason = tr("it belongs to a second table, which starts at line {line}", line=lines[starts[0]])
                for row in np.flatnonzero(~comments[starts[0] :]).tolist():
                    self._skip(starts[0] + row, reason)
                return

    def _set_aside_words(self) -> None:
        """Sets aside titles, notes, rules and repeated headers. Any other row with neither x nor y is still data."""
        for row in np.flatnonzero(self.data & ~self._x.readable & ~self._y.readable).tolist():
            filled = (cell for cells in self._grid.columns.values() if (cell := cells[row]) != "")
            if "text" in (kind_of(self._x.cells[row]), kind_of(self._y.cells[row])):
                is_data = any(map(is_value, filled))
            else:
                first, second = text_of(next(filled, "")), next(filled, None)
                is_data = not is_ruled_line([first]) if second is not None else self._is_a_name(row, first)
            if not is_data:
                self._skip(row, _why_no_value(self._x, self._x.cells[row]))

    def _is_a_name(self, row: int, text: str) -> bool:
        follows_on = row == 0 or self._grid.lines[row] == self._grid.lines[row - 1] + 1
        return bool(follows_on) and len(text) <= _LONGEST_NAME and ":" not in text and not _is_rule_or_fence([text])

    def finish(self, x: Floats, y: Floats) -> tuple[Flags, tuple[Skipped, ...]]:
        """Sets aside the summaries, now that the values are known. Returns the usable rows and the skipped ones."""
        usable = self.data & ~np.isnan(x) & ~np.isnan(y)
        rows = np.flatnonzero(usable)
        labels = {int(np.searchsorted(rows, row)): label for row, label in self._labels.items() if usable[row]}
        x_used, y_used = (x, y) if usable.all() else (x[rows], y[rows])
        reasons = {place: _summary_reason(labels[place]) for place in summary_rows(labels, x_used, y_used)}
        if not reasons and ends_in_sum(x_used) and ends_in_sum(y_used):
            reasons[len(rows) - 1] = tr("it is the sum of the rows above")
        for place, reason in reasons.items():
            self._skip(int(rows[place]), reason)
        categories = {label for place, label in labels.items() if place not in reasons}
        for row, label in self._labels.items():
            if self.data[row] and not usable[row] and label not in categories and not is_also_a_name(label):
                self._skip(row, _summary_reason(label))
        usable &= self.data
        if np.count_nonzero(usable) > MAX_SCENE_POINTS:
            raise RefusedError(TOO_MANY_ROWS)

        for values, settled, others in ((self._y, y, ~np.isnan(x)), (self._x, x, True)):
            rows = np.flatnonzero(self.data & np.isnan(settled) & others)
            found, places = values.cells.distinct(rows)
            why = [_why_no_value(values, cell) for cell in found]
            self._reasons.update(zip(rows.tolist(), map(why.__getitem__, places.tolist()), strict=True))
        skipped = [Skipped(line, reason) for line, reason in self._table.layout.set_aside]
        listed = sorted(self._reasons)
        skipped += map(Skipped, self._grid.lines[listed].tolist(), map(self._reasons.__getitem__, listed))
        problem = f"{skipped[0]}." if skipped else ""
        if len(skipped) > MAX_SCENE_POINTS:
            too_many = tr("More than {limit} rows cannot be used.", limit=show_count(MAX_SCENE_POINTS))
            raise RefusedError(f"{too_many} {problem}")
        if not usable.any():
            raise RefusedError(f"{tr('No row can be used.')} {problem}".strip())
        return usable, tuple(skipped)

    def _skip(self, row: int, reason: str) -> None:
        self.data[row] = False
        first = self._grid.columns[0][row]
        if not self._readable[row] and _is_rule_or_fence([first, self._x.cells[row], self._y.cells[row]]):
            return
        is_summary = self._table.columns[0].kind != "text" and is_summary_label(first)
        self._reasons[int(row)] = sys.intern(_summary_reason(first) if is_summary else reason)


def _is_rule_or_fence(cells: list[SourceCell]) -> bool:
    return (any(cells) and is_ruled_line(cells)) or text_of(cells[0]).startswith("```")


def _misfit_reason(count: int, width: int) -> str:
    return trn(
        "it has {count} cell where the table has {width}",
        "it has {count} cells where the table has {width}",
        count,
        width=width,
    )


def _why_no_value(column: ColumnValues, cell: SourceCell) -> str:
    if cell == "":
        return tr("{column} is blank", column=column.name)
    if column.kind == kind_of(cell) == "number" or text_of(cell) in column.options.missing:
        return tr("{column} has the code for a missing value: {cell}", column=column.name, cell=quoted(cell))
    if kind_of(cell) is None:
        return tr("{column} has no value: {cell}", column=column.name, cell=quoted(cell))
    if column.kind == "date":
        return tr("{column} is not a clear date: {cell}", column=column.name, cell=quoted(cell))
    if column.kind == "time":
        return tr("{column} is not a time: {cell}", column=column.name, cell=quoted(cell))
    return tr("{column} is not a number: {cell}", column=column.name, cell=quoted(cell))


def _summary_reason(label: SourceCell) -> str:
    return tr("it sums up other rows: {label}", label=quoted(label))
