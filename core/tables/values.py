"""Reading a column's cells as values, and settling which convention they are written in."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial

import numpy as np

from core.base.arrays import Flags, Floats, Ints
from core.base.limits import MAX_VALUE, RefusedError
from core.base.progress import Progress, no_progress
from core.tables.bulk import iso_dates, plain_numbers
from core.tables.cells import READERS, Cell, ValueKind, quoted, text_of
from core.tables.dates import MICROSECOND, ORIGIN, date_readings
from core.tables.numbers import number_readings
from core.tables.options import AmbiguousError, ReadOptions
from core.tables.packed import PackedCells
from core.tables.times import is_in_minutes

_CONVENTIONS = {"dot": 0, "comma": 1, "dmy": 0, "mdy": 1}
"""Indexes into Readings."""
_IN_BULK = {"number": plain_numbers, "date": iso_dates}
_ROWS_AT_ONCE = 16_384  # few enough to stay in the processor's cache
_NO_READINGS = (math.nan, math.nan)
_MICROSECONDS_A_DAY = timedelta(days=1) / MICROSECOND
_YEARS_AHEAD = 10


@dataclass(frozen=True)
class Surroundings:
    """What is known about a column besides its cells."""

    lines: Ints | None = None
    proven: Callable[[ValueKind], set[int]] = lambda _: set()
    """The conventions that other columns of a kind prove."""
    dots_are_decimal: bool = False


class ColumnValues:
    """Keeps both readings of each cell, because the last row may be the one that tells them apart."""

    def __init__(
        self, name: str, kind: ValueKind, cells: PackedCells, options: ReadOptions, progress: Progress = no_progress
    ) -> None:
        self.name, self.kind, self.cells, self.options = name, kind, cells, options
        read = READERS[kind]
        if kind == "date" and options.century:
            first_year = date.today().year - 99 if options.century == "past" else int(options.century)
            read = partial(date_readings, first_short_year=first_year)
        count = len(cells.texts)
        self._readings = np.empty((2, count))
        for start in range(0, count, _ROWS_AT_ONCE):
            progress(start / count)
            texts, readings = cells.texts[start : start + _ROWS_AT_ONCE], self._readings[:, start:][:, :_ROWS_AT_ONCE]
            readings[:] = _IN_BULK[kind](texts) if kind in _IN_BULK else np.nan
            left = np.flatnonzero(np.isnan(readings).all(axis=0) & (cells.first_bytes[start:][:_ROWS_AT_ONCE] != 0))
            if len(left):
                found, places = cells.distinct(start + left)
                readings[:, left] = np.array([read(text_of(cell)) or _NO_READINGS for cell in found]).T[:, places]
        if kind == "number" and cells.stored is not None:
            np.copyto(self._readings, cells.stored, where=np.isfinite(cells.stored))
        self.readable: Flags = ~(np.isnan(self._readings[0]) & np.isnan(self._readings[1]))
        self._coded = np.isin(cells.texts, [code.encode() for code in options.missing])

    def proven(self, rows: Flags) -> set[int]:
        """The conventions that some cell fits to the exclusion of the other."""
        unfit = np.isnan(self._readings) & (rows & self.readable & ~self._coded)
        return {convention for convention in (0, 1) if unfit[1 - convention].any()}

    def settle(self, rows: Flags, around: Surroundings) -> Floats:
        """The values of these rows, and NaN for the others. The column decides, then the user, then the table."""
        rows = rows & ~self._coded
        first, second = self._readings
        doubts = rows & ((first < second) | (first > second))
        takes_second = doubts if doubts.any() and self._convention(rows, doubts, around) else False
        values: Floats = first
        np.putmask(values, np.isnan(first) | takes_second, second)
        del self._readings  # the values have taken their place
        values[~rows] = np.nan
        if self.kind == "number":
            for readings in filter(None, map(number_readings, self.options.missing)):
                values[values == readings[math.isnan(readings[0])]] = np.nan
        if len(too_large := np.flatnonzero((values > MAX_VALUE) | (values < -MAX_VALUE))):
            raise RefusedError(f"{self._where(too_large[0], around)} is larger in size than the limit of 1e100.")
        if self.kind == "date" and not self.options.century:
            self._check_century(values, around)
        return values

    def _convention(self, rows: Flags, doubts: Flags, around: Surroundings) -> int:
        proven = self.proven(rows)
        if len(proven) == 1:
            return min(proven)
        first, second = np.abs(self._readings[:, doubts])
        if self.kind == "time":
            return int(is_in_minutes(self.name, first.max()))
        if given := self.options.dates if self.kind == "date" else self.options.decimal:
            return _CONVENTIONS[given]
        if not proven:
            elsewhere = around.proven(self.kind)
            if len(elsewhere) == 1:
                return min(elsewhere)
            if self.kind == "number" and not elsewhere and around.dots_are_decimal and (first < second).all():
                return _CONVENTIONS["dot"]
        where, readings = self._where(int(doubts.argmax()), around), self._readings[:, doubts.argmax()]
        if self.kind == "date":
            day, month = (f"{ORIGIN + reading * MICROSECOND:%d %B %Y}" for reading in readings.tolist())
            choices = (("dmy", f"Day first: {day}"), ("mdy", f"Month first: {month}"))
            raise AmbiguousError("dates", f"{where} may have the day or the month first. Which is it?", choices)
        dot, comma = (f"{reading:.15g}" for reading in readings)
        question = f"{where} may be {dot} or {comma}. Is the decimal mark a dot or a comma?"
        raise AmbiguousError("decimal", question, (("dot", f"Dot: {dot}"), ("comma", f"Comma: {comma}")))

    def _check_century(self, values: Floats, around: Surroundings) -> None:
        horizon = (datetime.now() + timedelta(days=365.25 * _YEARS_AHEAD) - ORIGIN) / MICROSECOND
        # A date that ISO's spelling fits has all four digits.
        rows = np.flatnonzero(values > horizon)
        rows = rows[np.isnan(iso_dates(self.cells.texts[rows])[0])] if len(rows) else rows
        found, places = self.cells.distinct(rows)
        for place, cell in enumerate(found):
            if _differs_by_century(cell):
                row = rows[np.argmax(places == place)]
                year = (ORIGIN + float(values[row]) * MICROSECOND).year
                question = f"{self._where(row, around)} may be in {year - 100} or in {year}. Which century is meant?"
                choices = (("1900", "All in the 1900s"), ("2000", "All in the 2000s"), ("past", "The last 100 years"))
                raise AmbiguousError("century", question, choices)

    def _where(self, row: int, around: Surroundings) -> str:
        line = "" if around.lines is None else f"Line {around.lines[row]}: "
        return f"{line}{quoted(self.cells[row])} in {self.name}"


def _differs_by_century(cell: Cell) -> bool:
    early, late = (date_readings(text_of(cell), century) or _NO_READINGS for century in (1900, 2000))
    return early[0] < late[0] or early[1] < late[1]


def in_days(moments: Floats, earliest: float) -> tuple[Floats, datetime]:
    epoch = ORIGIN + timedelta(milliseconds=earliest // 1000, microseconds=earliest % 1000)
    return (moments - earliest) / _MICROSECONDS_A_DAY, epoch
