"""Gathering the values of one column, and settling which convention it is written in."""

import math
from array import array
from datetime import timedelta

import numpy as np

from core.arrays import Flags, Floats
from core.document import Axis
from core.limits import MAX_VALUE, RefusedError
from core.tables.cells import Cell, kind_of, quoted
from core.tables.dates import MICROSECOND, ORIGIN, date_readings
from core.tables.numbers import Readings, number_readings
from core.tables.options import AmbiguousError, ReadOptions
from core.tables.table import Column, Table

DOT, COMMA = 0, 1
"""Indexes into a number's Readings. A date has the day first at 0 and the month first at 1."""
_CONVENTIONS = {"dot": DOT, "comma": COMMA, "dmy": 0, "mdy": 1}
_MICROSECONDS_A_DAY = timedelta(days=1) / MICROSECOND


def proven_by(column: Column) -> set[int]:
    """The conventions that some cell among the column's first fits to the exclusion of the other."""
    read = date_readings if column.kind == "date" else number_readings
    found = (read(cell) for cell in column.sample if isinstance(cell, str))
    return {int(math.isnan(pair[0])) for pair in found if pair and math.isnan(pair[0]) != math.isnan(pair[1])}


class ColumnValues:
    """Keeps both readings of an ambiguous cell, because the last row may be the one that tells them apart."""

    def __init__(self, table: Table, index: int, options: ReadOptions) -> None:
        self._table = table
        self.column = table.columns[index]
        self._is_date = self.column.kind == "date"
        self._read = date_readings if self._is_date else number_readings
        given = options.dates if self._is_date else options.decimal
        self._given = None if given is None else _CONVENTIONS[given]
        self.proven: set[int] = set()
        self._values = array("d")
        self._doubtful_rows, self._second_readings = array("i"), array("d")
        self._doubts: dict[bool, tuple[int, str, Readings]] = {}
        """The first ambiguous cell with a comma in it, and the first without."""

    def expected_marks(self) -> set[int]:
        """The decimal marks that the first rows lead one to expect: none, one, or both if they disagree."""
        if proven := proven_by(self.column):
            self.proven |= proven
            return proven
        if self._given is not None:
            return {self._given}
        return self._proven_elsewhere() or ({DOT} if self._dots_are_decimal() else set())

    def bears_out(self, marks: set[int]) -> bool:
        """Whether it was safe to read rows in bulk with those marks, which gathers no evidence from them."""
        return (not marks or self.proven <= marks) and (bool(self.proven) or not self._doubts)

    def read(self, cell: Cell) -> Readings | str:
        """The cell's readings, or why it has none."""
        if isinstance(cell, float):
            readings = None if self._is_date or not math.isfinite(cell) else (cell, cell)
        else:
            readings = self._read(cell)
        if readings and not (math.isnan(readings[0]) and math.isnan(readings[1])):
            return readings
        if cell == "":
            return f"{self.column.name} is blank"
        if kind_of(cell) is None:
            return f"{self.column.name} has no value: {quoted(cell)}"
        return f"{self.column.name} is not {'a clear date' if self._is_date else 'a number'}: {quoted(cell)}"

    def append(self, line: int, cell: Cell, readings: Readings) -> None:
        first, second = readings
        if math.isnan(second):
            self.proven.add(0)
        elif math.isnan(first):
            self.proven.add(1)
            first = second
        elif first != second:
            self._doubts.setdefault("," in str(cell), (line, str(cell), readings))
            self._doubtful_rows.append(len(self._values))
            self._second_readings.append(second)
        if abs(first) > MAX_VALUE:
            raise RefusedError(f"Line {line}: {quoted(cell)} is larger in size than the limit of 1e100.")
        self._values.append(first)

    def extend(self, values: Floats) -> None:
        self._values.frombytes(values.tobytes())

    def settle(self, other: "ColumnValues") -> Floats:
        """Every value. The column's own cells decide, then the user, then the rest of the table."""
        values = np.frombuffer(self._values)
        if self._doubts and self._convention(other):
            values[self._doubtful_rows] = self._second_readings
        return values

    def on_axis(self, values: Floats, kept: Flags) -> tuple[Floats, Axis]:
        values = values if kept.all() else values[kept]
        if not self._is_date:
            return values, Axis(self.column.name)
        earliest = float(values.min())
        epoch = ORIGIN + timedelta(milliseconds=earliest // 1000, microseconds=earliest % 1000)
        return (values - earliest) / _MICROSECONDS_A_DAY, Axis(self.column.name, epoch)

    def _convention(self, other: "ColumnValues") -> int:
        if len(self.proven) == 1:
            return min(self.proven)
        if self._given is not None:
            return self._given
        if not self.proven:
            elsewhere = self._proven_elsewhere() | (other.proven if other._is_date == self._is_date else set())
            if len(elsewhere) == 1:
                return min(elsewhere)
            if not self._is_date and not elsewhere and self._dots_are_decimal() and True not in self._doubts:
                return DOT
        raise self._question(*min(self._doubts.values()))

    def _dots_are_decimal(self) -> bool:
        # Where the decimal mark is a comma, programs do not part columns with commas or mark thousands between spaces.
        return self._table.source.separator in (",", " ", "  ")

    def _proven_elsewhere(self) -> set[int]:
        kind = "date" if self._is_date else "number"
        return {proof for column in self._table.columns if column.kind == kind for proof in proven_by(column)}

    def _question(self, line: int, cell: str, readings: Readings) -> AmbiguousError:
        where = f"Line {line}: {quoted(cell)} in {self.column.name}"
        if self._is_date:
            first, second = (ORIGIN + reading * MICROSECOND for reading in readings)
            choices = (("dmy", f"Day first: {first:%d %B %Y}"), ("mdy", f"Month first: {second:%d %B %Y}"))
            return AmbiguousError("dates", f"{where} may have the day or the month first. Which is it?", choices)
        dot, comma = (f"{reading:.15g}" for reading in readings)
        question = f"{where} may be {dot} or {comma}. Is the decimal mark a dot or a comma?"
        return AmbiguousError("decimal", question, (("dot", f"Dot: {dot}"), ("comma", f"Comma: {comma}")))
