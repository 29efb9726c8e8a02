"""What follows a number in a cell: a unit, a multiplier or a flag. Only the whole column can tell which it is."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from statistics import mode

from core.base.language import tr
from core.document.column import NO_SUFFIXES, Suffixes
from core.tables.parsing.cells import SourceCell, SourceRow, kind_of, quoted
from core.tables.parsing.numbers import number_readings

PERCENT_SIGNS = ("%", "‰")
_LONGEST = 60
_UNITS_LISTED = 3
_SUFFIXED = re.compile(
    r"(?P<number>\D{0,5}\d.*?)(?<=[\d⁰¹²³⁴-⁹])(?P<gap>\s?)"
    r"(?P<suffix>[%‰]|(?:°|°?[^\W\d_]{1,12})(?:\^?-?\d|⁻[¹²³])?(?:[/·*]\S{1,12})?\.?)"
)
_MULTIPLIERS = {"k": 1e3, "M": 1e6, "B": 1e9}
_FLAG = re.compile(r" [a-jl-z]")  # "14.2 k" is far likelier to mean thousands than to bear a flag
_METRIC_PREFIXES = "Mkcmµμun"


def split_suffix(text: str) -> tuple[str, str] | None:
    """Returns a number and its suffix, which starts with a space if one stands between them, or else None."""
    found = _SUFFIXED.fullmatch(text) if len(text) <= _LONGEST else None
    if not found or not number_readings(found["number"]):
        return None
    if found["suffix"] not in PERCENT_SIGNS and number_readings(text):  # such as 5 EUR
        return None
    return found["number"], f" {found['suffix']}" if found["gap"] else found["suffix"]


@dataclass(frozen=True)
class SuffixRule:
    """How a column's suffixes are read. The empty suffix stands for a bare number."""

    factors: dict[str, float]
    """What each suffix multiplies by. A cell with any other suffix is a word."""
    suffixes: Suffixes

    @staticmethod
    def for_column(found: Collection[str]) -> "SuffixRule":
        if len(set(map(_singular, found))) == 1:
            return SuffixRule(dict.fromkeys(found, 1.0), Suffixes(unit=max(map(str.strip, found), key=len)))
        signs = set(map(str.strip, found)).intersection(PERCENT_SIGNS)
        # One of these signs is only dropped, but % beside ‰ is a mix of units.
        plain = [suffix for suffix in found if not suffix or {suffix.strip()} == signs]
        flags = [suffix for suffix in found if plain and _FLAG.fullmatch(suffix) and not _is_unit(suffix[1], found)]
        others = set(found).difference(plain, flags)
        # Beside mM, an M is no million.
        multipliers = {suffix: _MULTIPLIERS[suffix] for suffix in others} if others <= set(_MULTIPLIERS) else {}
        letters = "".join(sorted(map(str.strip, flags)))
        suffixes = Suffixes(multiplied=bool(multipliers), flags=letters, partly_percent=any(plain))
        return SuffixRule(dict.fromkeys([*plain, *flags], 1.0) | multipliers, suffixes)


def mixes_currencies(found: Collection[tuple[str, str]]) -> bool:
    """Whether these pairs of a currency and a suffix hold two currencies, or money beside percentages."""
    units = {currency or suffix.strip() for currency, suffix in found if currency or suffix.strip() in PERCENT_SIGNS}
    return len(units) > 1


def _singular(suffix: str) -> str:
    """Returns the unit without a plural s, so that 1 day and 2 days share a unit while 1 m and 2 ms do not."""
    return unit.removesuffix("s") if len(unit := suffix.strip()) > 3 else unit


def _is_unit(letter: str, found: Collection[str]) -> bool:
    """Says whether the column also has the letter with a metric prefix, as it has g in mg."""
    return any(f"{gap}{prefix}{letter}" in found for prefix in _METRIC_PREFIXES for gap in ("", " "))


def mixed_units_message(name: str, found: Collection[str]) -> str:
    units = ", ".join(map(quoted, sorted(set(map(str.strip, found)))[:_UNITS_LISTED]))
    return tr("{column} mixes units, such as {units}. Give all of its numbers in one unit.", column=name, units=units)


@lru_cache(maxsize=100_000)
def _parts(cell: SourceCell) -> tuple[SourceCell, str] | None:
    kind = kind_of(cell)
    if kind == "number":
        return cell, cell[-1] if isinstance(cell, str) and cell.endswith(PERCENT_SIGNS) else ""
    return split_suffix(cell) if kind == "text" and isinstance(cell, str) else None


def suffixes_in(cells: Sequence[SourceCell]) -> set[str]:
    return {parts[1] for cell in cells if (parts := _parts(cell))}


def _without_suffix(cell: SourceCell, rule: SuffixRule) -> SourceCell:
    return parts[0] if (parts := _parts(cell)) and parts[1] in rule.factors else cell


def without_suffixes(cells: Sequence[SourceCell]) -> list[SourceCell]:
    """Returns some cells of a column, without the suffixes of those that will be read as numbers."""
    rule = SuffixRule.for_column(suffixes_in(cells))
    return [_without_suffix(cell, rule) for cell in cells]


def rows_without_suffixes(rows: Sequence[SourceRow]) -> list[SourceRow]:
    """Returns the rows without their numbers' suffixes, for judging a table's layout.

    Titles and footnotes have no say in what a suffix means. Nor has the first full row, which may be a header such as
    "5k, 10k", and so loses only a unit that the rows below it share.
    """
    filled = [sum(cell != "" for cell in row.cells[1:]) for row in rows]  # a header may leave its corner blank
    usual = max(mode(filled or [0]), 1)
    top = next((place for place, count in enumerate(filled) if count >= usual), 0)
    body = [row.cells for row, count in zip(rows[top + 1 :], filled[top + 1 :], strict=True) if count]
    plain = [row._replace(cells=list(row.cells)) for row in rows]
    for index, cells in enumerate(zip_longest(*body, fillvalue="")):
        if (rule := SuffixRule.for_column(suffixes_in(cells))).suffixes != NO_SUFFIXES:
            for row in plain[top if rule.suffixes.unit else top + 1 :]:
                if index < len(row.cells):
                    row.cells[index] = _without_suffix(row.cells[index], rule)
    return plain
