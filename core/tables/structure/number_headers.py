"""Telling a header whose names are numbers, such as years or wavelengths, from a first row of data."""

import math
import re
from enum import Enum, auto
from itertools import pairwise
from statistics import median

from core.tables.parsing.cells import SourceCell, SourceRow, column_kind, is_value, kind_of, text_of
from core.tables.parsing.numbers import number_readings

_YEAR = re.compile(r"(?:1[5-9]|2[0-2])\d\d")
_HEADING = re.compile(
    r"(?i:(?:sample|specimen|subject|student|participant|patient|name|label|id|no|nr|well|tube|plate|plot|site|station"
    r"|country|region|state|city|species|gene|group|treatment|condition|category|item|trial|run|replicate|variable"
    r"|time|date|day|week|month|year|age|dose|depth|wavelength|conc|concentration|temp|temperature"
    r"|probe|land|zeit|muestra|nombre|país|tiempo)"
    r"(?:[ _]?(?:id|name|no|number|code))?\.?(?: ?[(\[].*[)\]])?)|[xt]"
)
_FEWEST_COMPARED = 3
_MOST_DIGITS = 9
_ROUND_UNITS = (3, 5, 7)  # of months and hours, of most things, and of days
_FAR = 1.5  # This is a multiple of the range of a column's values.

_Column = tuple[SourceCell, ...]


class HeaderGuess(Enum):
    DATA = auto()
    DOUBT = auto()
    HEADER = auto()


def judge_first_row(first: SourceRow, below: list[SourceRow]) -> HeaderGuess:
    """Says whether a first row that holds values is data, a header or in doubt, going by the rows under it.

    Three signs speak for a header: a label that is a usual heading, numbers that lie far from their columns, and whole
    numbers over fractions. One leaves a doubt. Two settle it, if the row has a label at all.
    """
    rows = [row.cells for row in below if len(row.cells) == len(first.cells) and row.cells != first.cells]
    columns = list(zip(*rows, strict=True))
    places = [index for index, cell in enumerate(first.cells) if is_value(cell)]
    if not rows or not places:
        return HeaderGuess.DATA
    names = [text_of(first.cells[index]) for index in places]
    counts_from_zero = len(names) > 1 and names == list(map(str, range(len(names))))
    if counts_from_zero and first.cells[0] == "" and len(names) == len(first.cells) - 1:
        return HeaderGuess.HEADER  # pandas writes a table without names in this way.
    labels = {
        text_of(cell): cell in cells
        for index, (cell, cells) in enumerate(zip(first.cells, columns, strict=True))
        if kind_of(cell) == "text" or (index == 0 and cell == "" and column_kind(cells) == "text")
    }
    if labels and all(labels.values()):
        return HeaderGuess.DATA  # its labels come again in other rows
    under = [columns[index] for index in places]
    if _are_years(names) and (labels or len(names) > 1):
        verdict = _judge_years(names, under)
        return verdict if labels or verdict is HeaderGuess.DATA else HeaderGuess.DOUBT
    # With few rows and many numbers, the table more likely lies on its side.
    if len(first.cells) < 2 + bool(labels) or len(rows) < min(_FEWEST_COMPARED, len(names)):
        return HeaderGuess.DATA
    if labels and all(_is_of_another_kind(first.cells[index], columns[index]) for index in places):
        return HeaderGuess.HEADER
    has_heading = any(not repeats and (not label or is_heading(label)) for label, repeats in labels.items())
    could_be_names = len(rows) >= _FEWEST_COMPARED and len(set(names)) == len(names) > 1
    are_whole = all(name.isdecimal() and len(name) <= _MOST_DIGITS for name in names)
    is_far = could_be_names and (are_whole or has_heading) and all(map(_is_far, names, under))
    # A first point such as (1, 2) is too usual for its whole numbers alone to raise a question.
    stands_out = bool(labels) or len(names) > 2 or counts_from_zero
    over_fractions = could_be_names and are_whole and stands_out and all(map(_are_fractions, under))
    signs = has_heading + is_far + over_fractions
    if signs > 1 and labels:
        return HeaderGuess.HEADER
    has_a_hint = bool(labels) and (
        _is_a_series_apart(names, under) or (are_whole and _hints_at_a_header(first, names, columns, under))
    )
    return HeaderGuess.DOUBT if signs or has_a_hint else HeaderGuess.DATA


def is_heading(cell: SourceCell) -> bool:
    """Says whether the cell is a usual name for a column of labels, such as "Sample"."""
    return bool(_HEADING.fullmatch(text_of(cell)))


def _hints_at_a_header(first: SourceRow, names: list[str], columns: list[_Column], under: list[_Column]) -> bool:
    """Says whether the row's whole numbers rise and it is the odd one out, which is only enough to ask the user.

    It has the only label without a number, or the only numbers without a fraction.
    """
    if len(names) < 2 or any(int(later) <= int(earlier) for earlier, later in pairwise(names)):
        return False
    has_digit = [bool(re.search(r"\d", text_of(cell))) for cell in (first.cells[0], *columns[0])]
    return (not has_digit[0] and all(has_digit[1:])) or all(map(_are_fractions, under))


def _is_a_series_apart(names: list[str], under: list[_Column]) -> bool:
    """Whether the numbers look chosen, as ages or doses are, while most rows under them do not."""
    rows = list(zip(*under, strict=True))
    return any(
        is_series(tuple(names)) and 2 * sum(map(is_series, rows)) < len(rows)
        for is_series in (_has_even_steps, _has_even_ratios, _rises_in_round_numbers)
    )


def _series(cells: _Column) -> list[float]:
    """The values, if all the cells are numbers."""
    values = _numbers(cells, 0) or _numbers(cells, 1)
    return values if len(values) == len(cells) else []


def _is_one_step(steps: list[float], still: float) -> bool:
    return len(steps) > 1 and steps[0] != still and all(math.isclose(step, steps[0]) for step in steps)


def _has_even_steps(cells: _Column) -> bool:
    return _is_one_step([later - earlier for earlier, later in pairwise(_series(cells))], still=0)


def _has_even_ratios(cells: _Column) -> bool:
    """As dilutions have, perhaps beside a blank of 0."""
    return _is_one_step([later / earlier for earlier, later in pairwise(filter(None, _series(cells)))], still=1)


def _rises_in_round_numbers(cells: _Column) -> bool:
    """As 0, 15, 60 and 1, 2, 5, 10 do, or months such as 3, 6, 12, 24. Two numbers must both be multiples of 5."""
    values = _series(cells)
    if len(values) < 2 or values != sorted(set(values)):
        return False
    if len(values) == 2:
        return not any(value % 5 for value in values)
    return any(all(value in (1, 2) or not value % unit for value in values) for unit in _ROUND_UNITS)


def lies_among(row: SourceRow, others: list[SourceRow]) -> bool:
    """Says whether each of the row's numbers is near those in its column."""
    columns = zip(*(other.cells for other in others if len(other.cells) == len(row.cells)), strict=True)
    pairs = [(text_of(cell), cells) for cell, cells in zip(row.cells, columns, strict=False) if is_value(cell)]
    return bool(pairs) and not any(_is_far(text, cells) for text, cells in pairs)


def _are_years(names: list[str]) -> bool:
    return all(map(_YEAR.fullmatch, names)) and names in (sorted(set(names)), sorted(set(names), reverse=True))


def _judge_years(names: list[str], under: list[_Column]) -> HeaderGuess:
    """Judges a row of years. They are names unless the data are of their size, as prices or birth years may be."""
    rows = list(zip(*under, strict=True))
    if 2 * sum(all(_YEAR.fullmatch(text_of(cell)) for cell in row) for row in rows) >= len(rows):
        is_run = len(names) > 2 and abs(int(names[-1]) - int(names[0])) == len(names) - 1
        return HeaderGuess.DOUBT if is_run else HeaderGuess.DATA
    years = list(map(int, names))
    is_regular = _has_even_steps(tuple(names)) or abs(years[-1] - years[0]) == 1
    sizes = [abs(value) for cells in under for value in _numbers(cells, 0) or _numbers(cells, 1)]
    are_alike = bool(sizes) and 500 < median(sizes) < 5000
    is_recent = min(years) >= 1800 and max(years) <= 2100
    is_round = all(year % 5 == 0 for year in years)
    return HeaderGuess.HEADER if is_regular or (not are_alike and (is_recent or is_round)) else HeaderGuess.DOUBT


def _is_of_another_kind(name: SourceCell, cells: _Column) -> bool:
    """Says whether the name stands over numbers and is of a kind that none of them is, like a date over counts."""
    kinds = set(map(kind_of, cells))
    return "number" in kinds and kind_of(name) not in kinds


def _numbers(cells: _Column, convention: int) -> list[float]:
    """Returns the numbers read with a decimal dot (0) or comma (1), or none if some cell rules that mark out."""
    values = [readings[convention] for cell in cells if (readings := number_readings(text_of(cell)))]
    return values if all(map(math.isfinite, values)) else []


def _is_far(name: str, cells: _Column) -> bool:
    """Says whether the name's number is far from its column's values, under every decimal mark that they allow."""
    found = [(_numbers((name,), convention), _numbers(cells, convention)) for convention in (0, 1)]
    far = [
        min(abs(own[0] - value) for value in values) > _FAR * (max(values) - min(values))
        for own, values in found
        if own and values
    ]
    return bool(far) and all(far)


def _are_fractions(cells: _Column) -> bool:
    """Says whether nearly all have a decimal mark. A spreadsheet leaves it off the few that happen to be whole."""
    numbers = [text_of(cell) for cell in cells if kind_of(cell) == "number"]
    values = max(_numbers(cells, 0), _numbers(cells, 1), key=len)
    has_fractions = any(not value.is_integer() for value in values)
    return has_fractions and 5 * sum("." in text or "," in text for text in numbers) > 4 * len(numbers)
