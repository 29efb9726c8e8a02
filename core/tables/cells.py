"""Cells and rows, and what kind of thing a cell holds."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from core.tables.dates import date_readings
from core.tables.numbers import number_readings

Cell = str | float
"""Only a workbook has floats: its numbers have no spelling to be in doubt about."""
Kind = Literal["number", "date", "text"]

_MISSING = frozenset(
    {"", "-", "--", "---", "–", "—", "−", ".", "..", "...", "…", "?", "*", "<na>", "n.a.", "n.d.", "n/a", "n/d"}
    | {"na", "nan", "-nan", "nat", "nd", "nil", "none", "null", "missing", "\\n"}
    | {sign + word for sign in ("", "+", "-", "−") for word in ("inf", "infinity", "∞")}
)
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NV|[A-ZÀ-Ý¡¿][A-ZÀ-Ý/0_]+[!?])|Err:\d+")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ud800-\udfff]")
_RULE = re.compile(r"[-=_+:| ]*[-=_]{3}[-=_+:| ]*|:-+:?|-+:")
_MONTH_DOT_YEAR = re.compile(r"0[1-9]\.(?:19|20)\d\d")
_LONGEST_SHOWN = 40
_LONGEST_VALUE = 400


class Row(NamedTuple):
    line: int
    cells: list[Cell]


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0")


def tidy(cell: Cell) -> str:
    """A name on one line, without the differences that nobody can see."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text_of(cell)).split()))


def quoted(cell: Cell) -> str:
    """A cell as a one-line message shows it."""
    text = tidy(text_of(cell)[: 4 * _LONGEST_SHOWN])
    return f'"{text}"' if len(text) <= _LONGEST_SHOWN else f'"{text[:_LONGEST_SHOWN]}…"'


def kind_of(cell: Cell) -> Kind | None:
    """None for a blank or a mark for a missing value."""
    if isinstance(cell, float):
        return "number" if math.isfinite(cell) else None
    return _kind_of_text(cell) if len(cell) <= _LONGEST_VALUE else "text"


@lru_cache(maxsize=8192)
def _kind_of_text(text: str) -> Kind | None:
    if text.lower() in _MISSING or _SPREADSHEET_ERROR.fullmatch(text):
        return None
    if number_readings(text) and not _MONTH_DOT_YEAR.fullmatch(text):
        return "number"
    return "date" if date_readings(text) else "text"


def is_value(cell: Cell) -> bool:
    return kind_of(cell) in ("number", "date")


def is_blank(cells: list[Cell]) -> bool:
    return cells.count("") == len(cells)


def is_rule(cells: list[Cell]) -> bool:
    """A line drawn with dashes or the like, as under the header of a printed table."""
    return all(cell == "" or (isinstance(cell, str) and _RULE.fullmatch(cell[:_LONGEST_SHOWN])) for cell in cells)


def is_comment(cells: list[Cell]) -> bool:
    first = cells[0]
    return isinstance(first, str) and first.startswith(("#", "//")) and not _SPREADSHEET_ERROR.fullmatch(first)


def filled_width(cells: list[Cell]) -> int:
    """How many cells there are up to the last that holds something."""
    width = len(cells)
    while width and cells[width - 1] == "":
        width -= 1
    return width
