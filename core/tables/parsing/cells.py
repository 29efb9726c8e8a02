"""Cells and rows, and what kind of thing a cell holds."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from core.tables.parsing.dates import date_readings
from core.tables.parsing.numbers import Readings, number_readings
from core.tables.parsing.times import time_readings

SourceCell = str | float
"""A cell's content. Only a workbook has floats, because its numbers are stored and not spelt out."""
ValueKind = Literal["number", "date", "time"]
CellKind = Literal["number", "date", "time", "text"]
READERS: dict[ValueKind, Callable[[str], Readings | None]] = {
    "number": number_readings,
    "date": date_readings,
    "time": time_readings,
}

_MISSING = frozenset(
    {"", "-", "--", "---", "–", "—", "−", ".", "..", "...", "…", "?", "*", "<na>", "n.a.", "n.d.", "n/a", "n/d"}
    | {":", "na", "nan", "-nan", "nat", "nd", "nil", "none", "null", "missing", "\\n"}
    | {sign + word for sign in ("", "+", "-", "−") for word in ("inf", "infinity", "∞")}
)
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NV|[A-ZÀ-Ý¡¿][A-ZÀ-Ý/0_]+[!?])|Err:\d+")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ud800-\udfff]")
_RULE = re.compile(r"[-=_+:| ]*[-=_]{3}[-=_+:| ]*|:-+:?|-+:")
_MONTH_DOT_YEAR = re.compile(r"0[1-9]\.(?:19|20)\d\d")
_LONGEST_SHOWN = 40
_LONGEST_VALUE = 400


class SourceRow(NamedTuple):
    line: int
    cells: list[SourceCell]
    starts_quoted: bool = False
    """Whether the line starts with a quote, so that its first cell is no part of a longer number."""


def text_of(cell: SourceCell) -> str:
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0")


def stripped(text: str) -> str:
    return text.strip().strip("\0\x1a")


def tidy(cell: SourceCell) -> str:
    """Returns the cell as one line of text, without the differences that nobody can see."""
    text = text_of(cell)
    return unicodedata.normalize("NFC", " ".join((text if text.isprintable() else _INVISIBLE.sub("", text)).split()))


def quoted(cell: SourceCell) -> str:
    """Returns the cell in quotes, shortened for a one-line message."""
    text = tidy(text_of(cell)[: 4 * _LONGEST_SHOWN])
    return f'"{text}"' if len(text) <= _LONGEST_SHOWN else f'"{text[:_LONGEST_SHOWN]}…"'


def kind_of(cell: SourceCell) -> CellKind | None:
    """Returns what the cell holds, or None for a blank or a mark for a missing value."""
    if isinstance(cell, float):
        return "number" if math.isfinite(cell) else None
    return _kind_of_text(cell) if len(cell) <= _LONGEST_VALUE else "text"


@lru_cache(maxsize=100_000)
def _kind_of_text(text: str) -> CellKind | None:
    if text.lower() in _MISSING or _SPREADSHEET_ERROR.fullmatch(text):
        return None
    if number_readings(text) and not _MONTH_DOT_YEAR.fullmatch(text):
        return "number"
    return "date" if date_readings(text) else "time" if time_readings(text) else "text"


def commonest_value_kind(cells: Iterable[SourceCell]) -> ValueKind:
    return max(READERS, key=Counter(map(kind_of, cells)).__getitem__)


def column_kind(cells: Sequence[SourceCell]) -> CellKind:
    """Returns the commonest kind of value, or "text" if there are more words than values, or no values."""
    counts = Counter(map(kind_of, cells))
    values = sum(counts[kind] for kind in READERS)
    return max(READERS, key=counts.__getitem__) if values >= max(counts["text"], 1) else "text"


def is_value(cell: SourceCell) -> bool:
    """Says whether the cell holds a number, a date or a time."""
    return kind_of(cell) in READERS


def is_blank(cells: list[SourceCell]) -> bool:
    return cells.count("") == len(cells)


def is_ruled_line(cells: list[SourceCell]) -> bool:
    """Says whether the row is a line of dashes or the like, as under the header of a printed table."""
    return all(cell == "" or (isinstance(cell, str) and _RULE.fullmatch(cell[:_LONGEST_SHOWN])) for cell in cells)


def is_comment(cells: list[SourceCell]) -> bool:
    first = cells[0]
    return isinstance(first, str) and first.startswith(("#", "//")) and not _SPREADSHEET_ERROR.fullmatch(first)


def filled_width(cells: list[SourceCell]) -> int:
    """Returns the number of cells up to the last that holds something."""
    width = len(cells)
    while width and cells[width - 1] == "":
        width -= 1
    return width
