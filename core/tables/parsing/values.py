"""Reading a column's cells as values, and settling which convention they are written in."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from itertools import compress

import numpy as np

from core.base.arrays import EPSILON, Flags, Floats, Ints
from core.base.language import tr
from core.base.limits import MAX_VALUE, RefusedError
from core.base.progress import Progress, no_progress
from core.document.column import NO_SUFFIXES, Suffixes
from core.tables.parsing.bulk import iso_dates, plain_numbers, split_after_digits
from core.tables.parsing.cells import READERS, SourceCell, ValueKind, quoted, text_of
from core.tables.parsing.dates import MICROSECOND, ORIGIN, date_readings
from core.tables.parsing.numbers import currency_of, number_readings
from core.tables.parsing.options import AmbiguousError, ReadOptions
from core.tables.parsing.packed import PackedCells, numbered
from core.tables.parsing.questions import at_line, date_choices, decimal_choices
from core.tables.parsing.suffixes import PERCENT_SIGNS, SuffixRule, mixed_units_message, mixes_currencies, split_suffix
from core.tables.parsing.times import is_in_minutes

_CONVENTIONS = {"dot": 0, "comma": 1, "dmy": 0, "mdy": 1}
"""The index into Readings of each convention."""
_IN_BULK = {"number": plain_numbers, "date": iso_dates}
_ROWS_AT_ONCE = 16_384  # This many stay in the processor's cache.
_NO_READINGS = (math.nan, math.nan)
_MICROSECONDS_A_DAY = timedelta(days=1) / MICROSECOND
_YEARS_AHEAD = 10


@dataclass(frozen=True)
class Surroundings:
    """What is known about a column besides its cells."""

    lines: Ints | None = None
    proven: Callable[[ValueKind], set[int]] = lambda _: set()
    """Returns the conventions that the table's columns of a kind prove."""
    dots_are_decimal: bool = False

    def at_row(self, row: int, problem: str) -> str:
        return at_line(None if self.lines is None else int(self.lines[row]), problem)


class ColumnValues:
    """A column's cells as values. It keeps both readings of each, because only the last row may tell them apart."""

    def __init__(
        self,
        name: str,
        kind: ValueKind,
        cells: PackedCells,
        options: ReadOptions,
        progress: Progress = no_progress,
        body: Flags | bool = True,
    ) -> None:
        """`body` marks the rows that decide what a suffix means, so that a footnote has no say in it."""
        self.name, self.kind, self.cells, self.options = name, kind, cells, options
        self._read = READERS[kind]
        if kind == "date" and options.century:
            first_year = date.today().year - 99 if options.century == "past" else int(options.century)
            self._read = partial(date_readings, first_short_year=first_year)
        count = len(cells.texts)
        self._readings = np.empty((2, count))
        self._found = {("", ""): 0}
        """Each pair of a currency and a suffix that was met, with the number that stands for it in `_suffix_of`."""
        self._suffix_of = np.zeros(count, np.int32)
        for start in range(0, count, _ROWS_AT_ONCE):
            progress(start / count)
            texts, readings = cells.texts[start : start + _ROWS_AT_ONCE], self._readings[:, start:][:, :_ROWS_AT_ONCE]
            readings[:] = _IN_BULK[kind](texts) if kind in _IN_BULK else np.nan
            unread = np.isnan(readings).all(axis=0) & (cells.first_bytes[start:][:_ROWS_AT_ONCE] != 0)
            left: Ints = start + np.flatnonzero(unread)
            if kind == "number":
                left = self._read_suffixed(left)
            if len(left):
                self._read_singly(left)
        if kind == "number" and cells.stored is not None:
            np.copyto(self._readings, cells.stored, where=np.isfinite(cells.stored))
        self._coded = np.isin(cells.texts, [code.encode() for code in options.missing])
        self.suffixes = self._apply_suffixes(body) if len(self._found) > 1 else NO_SUFFIXES
        self.readable = self._has_reading()

    def _has_reading(self) -> Flags:
        has_reading: Flags = ~(np.isnan(self._readings[0]) & np.isnan(self._readings[1]))
        return has_reading

    def _suffix_number(self, suffix: str, currency: str = "") -> int:
        return self._found.setdefault((currency, suffix), len(self._found))

    def _read_suffixed(self, rows: Ints) -> Ints:
        """Reads plain numbers with a suffix in bulk, and returns the other rows."""
        if not len(tried := rows[self.cells.first_bytes[rows] <= ord("9")]):  # the others start with a letter
            return rows
        heads, tails = split_after_digits(self.cells.texts[tried])
        readings = plain_numbers(heads)
        taken = np.flatnonzero(~np.isnan(readings).all(axis=0))
        found, places = numbered(tails[taken].tolist())
        parts = (split_suffix("1" + tail.decode(errors="replace").rstrip()) for tail in found)
        numbers = np.array([self._suffix_number(part[1]) if part and part[0] == "1" else 0 for part in parts], np.int32)
        self._suffix_of[tried[taken]] = numbers[places]
        self._readings[:, tried] = readings
        return np.compress(self._suffix_of[rows] == 0, rows)

    def _read_singly(self, rows: Ints) -> None:
        found, places = self.cells.distinct(rows)
        texts, numbers = list(map(text_of, found)), np.zeros(len(found), np.int32)
        readings = list(map(self._read, texts))
        for place, text in enumerate(texts if self.kind == "number" else ()):
            if (readings[place] is None or text.endswith(PERCENT_SIGNS)) and (parts := split_suffix(text)):
                readings[place], numbers[place] = (
                    self._read(parts[0]),
                    self._suffix_number(parts[1], currency_of(parts[0])),
                )
            elif readings[place] and (currency := currency_of(text)):
                numbers[place] = self._suffix_number("", currency)
        self._readings[:, rows] = np.array([each or _NO_READINGS for each in readings]).T[:, places]
        self._suffix_of[rows] = numbers[places]

    def _apply_suffixes(self, body: Flags | bool) -> Suffixes:
        counts = np.bincount(self._suffix_of[self._has_reading() & ~self._coded & body], minlength=len(self._found))
        # One currency is only dropped. Several are different units.
        is_mixed = mixes_currencies(list(compress(self._found, counts)))
        suffixes = [currency + suffix if is_mixed else suffix for currency, suffix in self._found]
        found = list(dict.fromkeys(compress(suffixes, counts)))
        rule = SuffixRule.for_column(found or [""])
        if not rule.factors:
            raise RefusedError(mixed_units_message(self.name, found))
        factors = np.array([rule.factors.get(suffix, np.nan) for suffix in suffixes])[self._suffix_of]
        with np.errstate(over="ignore", invalid="ignore"):
            self._readings *= factors
            if rule.suffixes.multiplied:  # 1.1k is 1100, and not the 1100.0000000000002 that multiplying gives
                whole = np.rint(self._readings)
                is_whole = np.abs(self._readings - whole) <= 2 * EPSILON * np.abs(whole)
                np.copyto(self._readings, whole, where=is_whole & (factors > 1))
        return rule.suffixes

    @property
    def unread(self) -> Flags:
        """The cells that hold something besides a value or one of the user's codes for a missing value."""
        return self.cells.filled & ~self.readable & ~self._coded

    def proven(self, rows: Flags) -> set[int]:
        """Returns each convention that some cell fits while it does not fit the other."""
        unfit = np.isnan(self._readings) & (rows & self.readable & ~self._coded)
        return {convention for convention in (0, 1) if unfit[1 - convention].any()}

    def settle(self, rows: Flags, around: Surroundings) -> Floats:
        """Returns the values of these rows, and NaN for the others.

        It can be called only once. The column's own cells decide the convention, or else the user's choice, or else the
        rest of the table.
        """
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
            problem = tr("{cell} in {column} is larger in size than the limit of 1e100.", **self._where(too_large[0]))
            raise RefusedError(around.at_row(too_large[0], problem))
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
        row = int(doubts.argmax())
        readings = self._readings[:, row].tolist()
        if self.kind == "date":
            question = tr("{cell} in {column} may have the day or the month first. Which is it?", **self._where(row))
            choices = date_choices(*(ORIGIN + reading * MICROSECOND for reading in readings))
            raise AmbiguousError("dates", around.at_row(row, question), choices)
        dot, comma = (f"{reading:.15g}" for reading in readings)
        question = tr(
            "{cell} in {column} may be {first} or {second}. Is the decimal mark a dot or a comma?",
            first=dot,
            second=comma,
            **self._where(row),
        )
        raise AmbiguousError("decimal", around.at_row(row, question), decimal_choices(dot, comma))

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
                question = tr(
                    "{cell} in {column} may be in {earlier_year} or in {later_year}. Which century is meant?",
                    earlier_year=year - 100,
                    later_year=year,
                    **self._where(row),
                )
                choices = (
                    ("1900", tr("All in the 1900s")),
                    ("2000", tr("All in the 2000s")),
                    ("past", tr("The last 100 years")),
                )
                raise AmbiguousError("century", around.at_row(row, question), choices)

    def _where(self, row: int) -> dict[str, str]:
        """Returns the values with which a message points to the row's cell."""
        return {"cell": quoted(self.cells[row]), "column": self.name}


def _differs_by_century(cell: SourceCell) -> bool:
    early, late = (date_readings(text_of(cell), century) or _NO_READINGS for century in (1900, 2000))
    return early[0] < late[0] or early[1] < late[1]


def in_days(moments: Floats, earliest: float) -> tuple[Floats, datetime]:
    """Returns the moments as days since the earliest, and the earliest as a date."""
    epoch = ORIGIN + timedelta(milliseconds=earliest // 1000, microseconds=earliest % 1000)
    return (moments - earliest) / _MICROSECONDS_A_DAY, epoch
