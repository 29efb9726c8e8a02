"""The ways people write a time of day or a duration."""

import math
import re

from core.tables.parsing.numbers import Readings

_TIME = re.compile(
    r"(?:(?P<days>-?\d{1,6}) days?,? \+?|(?P<minus>[-−]))?(?P<first>\d{1,6}):(?P<second>[0-5]\d|\d(?=:))"
    r"(?::(?P<third>[0-5]?\d))?(?:[.,](?P<fraction>\d{1,20}))?(?:\s?(?P<half>[ap])\.?m\.?)?",
    re.IGNORECASE,
)
_PAST_THE_CLOCK = 25 * 3600
_SAYS_HOURS = re.compile(r"(?i)\bh+:m|\b(?:h|hrs?|hours?)\b")
_SAYS_MINUTES = re.compile(r"(?i)\bm+:s|\b(?:min(?:ute)?s?|sec(?:ond)?s?)\b")


def is_in_minutes(name: str, longest_in_hours: float) -> bool:
    """Says whether 4:05 means minutes and seconds in this column.

    As in a spreadsheet, it means hours and minutes unless the column's name or its longest time speaks against that.
    """
    return bool(_SAYS_MINUTES.search(name) or longest_in_hours >= _PAST_THE_CLOCK) and not _SAYS_HOURS.search(name)


def time_readings(text: str) -> Readings | None:
    """Returns the seconds with 4:05 read as h:mm and as m:ss, or None if the text is not a time."""
    found = _TIME.fullmatch(text)
    if not found or (found["half"] and int(found["first"]) > 12):
        return None
    first = int(found["first"])
    if found["half"]:
        first = first % 12 + (12 if found["half"] in "pP" else 0)

    def seconds(whole: int) -> float:
        size = float(f"{whole}.{found['fraction'] or 0}")
        return 86_400 * int(found["days"] or 0) + (-size if found["minus"] else size)

    count = 60 * first + int(found["second"])
    with_hours = seconds(60 * count + int(found["third"] or 0))
    if found["third"]:
        return with_hours, with_hours
    if found["half"] or found["days"]:
        return with_hours, math.nan
    return math.nan if found["fraction"] else with_hours, seconds(count)
