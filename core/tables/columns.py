"""A column that has been read, as values or as text."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from core.base.arrays import Flags, Floats, Ints
from core.base.limits import RefusedError
from core.document.column import MOST_DIGITS
from core.tables.cells import Cell, Kind, ValueKind, column_kind, commonest_value_kind, tidy
from core.tables.options import NO_OPTIONS, ReadOptions
from core.tables.packed import PackedCells, numbered
from core.tables.values import ColumnValues, Surroundings, in_days

_LABELS_JUDGED = 100


@dataclass(frozen=True, eq=False)
class ReadColumn:
    name: str
    kind: Kind
    """A time is a time of day or a duration, in seconds."""
    values: Floats
    """One for each row, NaN where missing or unreadable. Dates are days since `epoch`; text is a place in `labels`."""
    epoch: datetime | None = None
    """The earliest date; for the chosen x and y, the earliest among the rows that have both."""
    labels: tuple[str, ...] = ()
    """A text column's distinct tidied texts, in order of first appearance."""
    digits: int = 0
    """The width of codes such as 007."""


def code_width(cells: Sequence[Cell]) -> int | None:
    """The width to which zeros fill these numbers, if any. None for codes that only text can keep: 007 beside 07."""
    numbers = [cell for cell in cells if isinstance(cell, str) and cell[:1].isdecimal()]
    if not all(map(str.isdecimal, numbers)):
        return 0
    width = max((len(cell) for cell in numbers if cell[0] == "0" and len(cell) > 1), default=0)
    kept = all(len(cell) <= MOST_DIGITS and str(int(cell)).zfill(width) == cell for cell in numbers if cell.isascii())
    return width if kept else None


def value_column(name: str, kind: ValueKind, values: Floats, usable: Flags | None = None) -> ReadColumn:
    if kind != "date":
        return ReadColumn(name, kind, values)
    return ReadColumn(name, kind, *in_days(values, float(np.nanmin(values if usable is None else values[usable]))))


def text_column(name: str, cells: PackedCells, rows: Ints, missing: Sequence[str]) -> ReadColumn:
    found, places = cells.distinct(rows)
    tidied = list(map(tidy, found))
    labels, merged = (tidied, np.arange(len(found))) if tidied == found else numbered(tidied)
    absent = {"", *map(tidy, missing)}
    present = np.array([label not in absent for label in labels], np.bool_)
    values = np.where(present, np.cumsum(present) - 1, np.nan)[merged][places]
    return ReadColumn(name, "text", values, labels=tuple(label for label in labels if label not in absent))


def could_be_values(labels: Sequence[str]) -> bool:
    """Whether `as_values` is worth offering for a text column with these labels."""
    return column_kind(labels[:_LABELS_JUDGED]) != "text"


def as_values(column: ReadColumn, options: ReadOptions = NO_OPTIONS) -> ReadColumn:
    """A text column read as numbers, dates or times, which may raise a question as a chosen column does."""
    if column.kind != "text":
        return column
    kind = commonest_value_kind(column.labels[:_LABELS_JUDGED])
    read = ColumnValues(column.name, kind, PackedCells.of(column.labels), options)
    of_label = np.append(read.settle(read.readable, Surroundings()), np.nan)
    values = of_label[np.nan_to_num(column.values, nan=-1).astype(np.intp)]
    if np.isnan(values).all():
        raise RefusedError(f"{column.name} has no numbers, times or clear dates.")
    return value_column(column.name, kind, values)
