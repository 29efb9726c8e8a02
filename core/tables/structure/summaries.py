"""Telling rows that sum up the data, such as Total or Mean, from the data."""

import math
import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from core.base.arrays import Floats
from core.tables.parsing.cells import SourceCell

_TOTAL = r"(?:grand |sub-? ?)?total[es]?|sum|summe|gesamt|insgesamt|somme|suma|totaal|razem|итого|合计|合計|[σ∑]"
_CENTRE = r"mean|averages?|avg|median|overall|mittelwert|durchschnitt|moyenne|promedio|media|gemiddelde"
_SPREAD = r"std|st(?:andard|d)?\.? ?(?:dev(?:iation)?|err(?:or)?)|variance|minimum|maximum|slope|intercept"
_ALSO_A_NAME = r"min|max|sd|se|sem|n|count|all|range"
_LABEL = re.compile(
    rf"(?:(?P<total>{_TOTAL})|{_CENTRE}|{_SPREAD}|(?P<name>{_ALSO_A_NAME}))(?: ?\(.*\))?\.? ?[:=]?"
    r"|(?P<part>sub-? ?total\b.*)|(?:total|sum|mean|average) (?:of|for|all)\b.*"
    r"|total \w+:?|\w+ (?:total|average|mean):?"
)
_LABEL_ON_A_LINE = re.compile(rf"\n\s*+(?:{_LABEL.pattern})\s*\n")
_LONGEST_LABEL = 60
_FEWEST_SUMMED = 5


def is_summary_label(cell: SourceCell) -> bool:
    return isinstance(cell, str) and len(cell) <= _LONGEST_LABEL and bool(_LABEL.fullmatch(cell.strip().lower()))


def has_summary_label(texts: Iterable[bytes]) -> bool:
    """Says whether any text is a summary's label. One search through them all is far quicker than one for each."""
    return bool(_LABEL_ON_A_LINE.search(b"\n".join([b"", *texts, b""]).decode(errors="ignore").lower()))


def is_also_a_name(label: str) -> bool:
    """Says whether a summary's label could also name a row of data, as Max could."""
    return bool((found := _LABEL.fullmatch(label.lower())) and found["name"])


def summary_rows(labels: dict[int, str], x: Floats, y: Floats) -> list[int]:
    """Returns those of the rows with a summary's label that really do sum up the others.

    Max may be a student and Average a group, so a label counts only if it stands once and at the foot of the table.
    A total counts anywhere, but one whose label repeats may be a category, and must add up.
    """
    counts = Counter(labels.values())
    found = {row: _LABEL.fullmatch(label.strip().lower()) for row, label in labels.items()}
    foot = len(x)
    while foot - 1 in labels and counts[labels[foot - 1]] == 1:
        foot -= 1
    totals = sum(bool(match and (match["total"] or match["part"])) for match in found.values())
    if totals == len(x):
        return []
    summaries = set()
    under_a_summary, start = False, 0
    for row, match in sorted(found.items()):
        assert match
        if row >= foot > 0:
            under_a_summary |= not match["name"] or (_is_extreme(x, row, foot) and _is_extreme(y, row, foot))
        adds_up = any(row > start and math.isclose(v[start:row].sum(), v[row], rel_tol=1e-3) for v in (x, y))
        if under_a_summary or match["part"] or (match["total"] and (counts[labels[row]] == 1 or adds_up)):
            summaries.add(row)
        start = row + 1
    return sorted(summaries)


def _is_extreme(values: Floats, row: int, foot: int) -> bool:
    return values[row] in (values[:foot].min(), values[:foot].max())


def ends_in_sum(values: Floats) -> bool:
    """Says whether the last value is the sum of the others, and not because each doubles the one before."""
    if len(values) <= _FEWEST_SUMMED or values[-1] in (0, 2 * values[-2]):
        return False
    return math.isclose(float(np.sum(values[:-1])), values[-1], rel_tol=1e-12)
