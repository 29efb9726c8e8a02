"""A column that has been read, as values or as text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np

from core.base.arrays import Flags, Floats, Ints, golden_ratio_sequence
from core.base.language import tr
from core.base.limits import RefusedError
from core.document.column import MOST_DIGITS, NO_SUFFIXES, Suffixes
from core.document.words import word_cells
from core.tables.parsing.cells import (
    CellKind,
    SourceCell,
    column_kind,
    commonest_value_kind,
    is_value,
    kind_of,
    text_of,
    tidy,
)
from core.tables.parsing.options import NO_OPTIONS, ReadOptions
from core.tables.parsing.packed import PackedCells, numbered
from core.tables.parsing.suffixes import without_suffixes
from core.tables.parsing.values import ColumnValues, Surroundings, in_days

_CELLS_JUDGED = 200
_ALSO_CATEGORIES = ("none", "nil")
"""These often stand for a missing value, but as often for a dose or a treatment."""


@dataclass(frozen=True, eq=False)
class ReadColumn:
    name: str
    kind: CellKind
    """A time is a time of day or a duration, in seconds."""
    values: Floats
    """A value for each row, as a Column holds it. Dates are days since `epoch`; text is an index into `labels`."""
    epoch: datetime | None = None
    """The earliest date; for the chosen x and y, the earliest among the rows that have both."""
    labels: tuple[str, ...] = ()
    """The distinct tidied texts, or the words among the values, in order of first appearance."""
    digits: int = 0
    """The width of codes such as 007."""
    suffixes: Suffixes = NO_SUFFIXES


def code_width(cells: Sequence[SourceCell]) -> int | None:
    """Returns the width to which zeros pad these numbers, or 0 if they are not padded.

    It returns None for codes that only text can keep, such as 007 beside 07.
    """
    numbers = [cell for cell in cells if isinstance(cell, str) and cell[:1].isdecimal()]
    if not all(map(str.isdecimal, numbers)):
        return 0
    width = max((len(cell) for cell in numbers if cell[0] == "0" and len(cell) > 1), default=0)
    kept = all(len(cell) <= MOST_DIGITS and str(int(cell)).zfill(width) == cell for cell in numbers if cell.isascii())
    return width if kept else None


def value_column(read: ColumnValues, values: Floats, rows: Ints, usable: Flags | None = None) -> ReadColumn:
    """Returns a column of these rows' settled values. Marks such as NA are blank, unless it has other words too."""
    epoch = None
    if read.kind == "date":
        values, epoch = in_days(values, float(np.nanmin(values if usable is None else values[usable])))
    unread = np.flatnonzero(read.unread[rows])
    words = text_column(read.name, read.cells, rows[unread], read.options.missing)
    has_words = any(kind_of(label) or label.lower() in _ALSO_CATEGORIES for label in words.labels)
    if has_words:
        values[unread] = word_cells(np.nan_to_num(words.values, nan=-1))
    return ReadColumn(read.name, read.kind, values, epoch, words.labels if has_words else (), suffixes=read.suffixes)


def text_column(name: str, cells: PackedCells, rows: Ints, missing: Sequence[str]) -> ReadColumn:
    found, places = cells.distinct(rows)
    tidied = list(map(text_of, found))
    if not ((whole := "|".join(tidied)).isascii() and whole.isprintable() and "  " not in whole):
        tidied = list(map(tidy, found))
    labels, merged = (tidied, np.arange(len(found))) if tidied == found else numbered(tidied)
    absent = {"", *map(tidy, missing)}
    present = np.array([label not in absent for label in labels], np.bool_)
    values = np.where(present, np.cumsum(present) - 1, np.nan)[merged][places]
    return ReadColumn(name, "text", values, labels=tuple(label for label in labels if label not in absent))


def sample_indexes(count: int) -> Ints:
    """Returns some indexes from all along a column, so that it is judged alike whatever the order of its rows."""
    return (
        np.arange(count) if count <= _CELLS_JUDGED else (golden_ratio_sequence(_CELLS_JUDGED) * count).astype(np.intp)
    )


def _sample_labels(labels: Sequence[str]) -> list[SourceCell]:
    return without_suffixes([labels[place] for place in sample_indexes(len(labels)).tolist()])


def are_mostly_values(labels: Sequence[str]) -> bool:
    return column_kind(_sample_labels(labels)) != "text"


def could_be_values(labels: Sequence[str]) -> bool:
    """Says whether `as_values` is worth offering for a text column with these labels."""
    return sum(map(is_value, _sample_labels(labels))) > 1 or are_mostly_values(labels)


def as_values(column: ReadColumn, options: ReadOptions = NO_OPTIONS) -> ReadColumn:
    """Returns a text column read as numbers, dates or times. It may raise AmbiguousError, as reading x or y may."""
    if column.kind != "text":
        return column
    kind = commonest_value_kind(_sample_labels(column.labels))
    read = ColumnValues(column.name, kind, PackedCells.of(column.labels), options)
    values = read.settle(read.readable, Surroundings())
    if np.isnan(values).all():
        raise RefusedError(tr("{column} has no numbers, times or clear dates.", column=column.name))
    of_labels = value_column(read, values, np.arange(len(values)))
    places = np.nan_to_num(column.values, nan=-1).astype(np.intp)
    return replace(of_labels, values=np.append(of_labels.values, np.nan)[places])
