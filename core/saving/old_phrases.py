"""Formats 1 and 2 saved some of the app's English phrases. Today's files hold the facts behind them."""

import re
from dataclasses import replace
from typing import Literal

from core.base.bidi import without_isolates
from core.document.absences import Absence
from core.document.origin import BuiltIn
from core.document.table import Table

FROM_TRUTH = "Simulated from the true model"  # not translated
_SIMULATED: dict[str, Literal["data", "truth"]] = {"Simulated data": "data", FROM_TRUTH: "truth"}  # not translated
_REASONS: dict[str, Literal["deleted", "missing", "moved"]] = {  # not translated
    "deleted": "deleted",
    "with no value": "missing",
    "moved": "moved",
}
_COUNT = r"([0-9]{1,3}(?:,[0-9]{3}){0,2})"
_CREDIT = re.compile(rf"(?:A random subset of {_COUNT} rows\. ?)?(.*)", re.DOTALL)
_ABSENCE = re.compile(rf"{_COUNT} (?:(deleted|with no value|moved)|filtered out \((.+)\))", re.DOTALL)
_HIDDEN_GROUPS = "the hidden groups"  # not translated


def origin_of_credit(credit: str) -> BuiltIn:
    match = _CREDIT.fullmatch(credit)
    assert match
    rows, source = int((match[1] or "0").replace(",", "")), match[2]
    return BuiltIn("", _SIMULATED[source], rows) if source in _SIMULATED else BuiltIn(source, "", rows)


def _absence(phrase: Absence | str) -> Absence | str:
    if not (isinstance(phrase, str) and (match := _ABSENCE.fullmatch(phrase))):
        return phrase
    rows = int(match[1].replace(",", ""))
    if match[2]:
        return Absence(_REASONS[match[2]], rows)
    parts = match[3].split(", ")
    names = (without_isolates(part.removeprefix("by ")) for part in parts if part.startswith("by "))
    conditions = ", ".join(part for part in parts if not part.startswith("by "))
    filtered_by = tuple(None if name == _HIDDEN_GROUPS else name for name in names)
    return Absence("filtered", rows, filtered_by, old_conditions=conditions)


def without_phrases(table: Table) -> Table:
    origin = origin_of_credit(table.origin.credit) if isinstance(table.origin, BuiltIn) else table.origin
    return replace(table, origin=origin, withheld=tuple(map(_absence, table.withheld)))
