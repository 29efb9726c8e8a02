"""The ways people write a date."""

import math
import re
from datetime import datetime, timedelta

from core.tables.parsing.numbers import Readings

ORIGIN = datetime(2000, 1, 1)
"""Dates are read as whole microseconds from here, which a double holds exactly for 285 years either way."""
MICROSECOND = timedelta(microseconds=1)

_LONGEST = 60
_ZONES = {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "cet": 1, "cest": 2}
_MONTH_NAMES = (  # not translated
    "january januar janvier enero",
    "february februar février febrero",
    "march märz mars marzo mrz",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august août agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember décembre diciembre",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, None)
    if name[:length] != "jui"  # It could be juin or juillet.
}
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME = re.compile(
    r"(?:t|,? +(?:at )?)(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?)(?:[.,](?P<fraction>\d+))?)?"
    rf" ?(?:(?P<half>[ap])\.?m\.?)? ?(?P<zone>z|utc|gmt|{'|'.join(_ZONES)})?"
    r"(?:(?P<sign>[-+])(?P<zone_hours>\d\d?)(?::?(?P<zone_minutes>\d\d))?)?$"
)
_YEAR_FIRST = re.compile(r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)")
_YEAR_LAST = re.compile(r"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>\d\d?)(?P=mark) ?(?P<year>\d{4}|\d\d)")
_NAME = r"(?P<month>[^\W\d_]{3,10})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_MONTH_AND_NUMBER = re.compile(rf"{_NAME}[-/ ]\d\d")
_QUARTERS = (
    re.compile(r"(?P<year>[12]\d{3}) ?[-/:._]? ?q(?P<quarter>[1-4])"),
    re.compile(r"q(?P<quarter>[1-4])[-/:,]? ?(?P<year>[12]\d{3})"),
    re.compile(r"(?P<quarter>[1-4])q[-/ ]?(?P<year>[12]\d{3})"),
)
_UNAMBIGUOUS = (
    _YEAR_FIRST,
    re.compile(r"(?P<year>[12]\d{3})[-/m](?P<month>0[1-9]|1[0-2])"),
    re.compile(r"(?P<month>0?[1-9]|1[0-2])[-/.](?P<year>[12]\d{3})"),
    re.compile(r"(?P<year>\d{4})年(?P<month>\d\d?)月(?P<day>\d\d?)日"),
    re.compile(rf"{_DAY}[-/ ]?{_NAME},?[-/ ]?(?P<year>\d{{4}}|\d\d)"),
    re.compile(rf"{_NAME}[-/ ]{_DAY}(?:, ?|[-/ ])(?P<year>\d{{4}}|\d\d)"),
    re.compile(rf"(?P<year>\d{{4}})[-/ ]?{_NAME}(?:[-/ ]?{_DAY})?"),
    re.compile(rf"{_NAME},?[-/ ]?(?P<year>\d{{4}})"),
)


def date_readings(text: str, first_short_year: int = 1969) -> Readings | None:
    """Returns the moment with the day first and with the month first, or None if the text is not like a date.

    Two digits stand for one of the hundred years from `first_short_year`. A quarter stands for its first day.
    """
    if len(text) > _LONGEST:
        return None
    text = _WEEKDAY.sub("", " ".join(text.lower().split()))
    time = _TIME.search(text) if ":" in text else None
    if time:
        text = text[: time.start()]
    if found := _YEAR_LAST.fullmatch(text):
        if found["mark"] == "-" and len(found["year"]) == 2:
            return math.nan, math.nan  # The year of 26-01-02 may be at either end.
        first, second = int(found["first"]), int(found["second"])
        year = _year(found["year"], first_short_year)
        return _moment(year, second, first, time), _moment(year, first, second, time)
    if (found := _MONTH_AND_NUMBER.fullmatch(text)) and found["month"] in _MONTHS:
        return math.nan, math.nan  # Jan-24 is a month of 2024, or a day of no year
    for pattern in _UNAMBIGUOUS:
        if found := pattern.fullmatch(text):
            month = int(found["month"]) if found["month"].isdecimal() else _MONTHS.get(found["month"])
            if month is not None:
                moment = _moment(
                    _year(found["year"], first_short_year), month, int(found.groupdict().get("day") or 1), time
                )
                return moment, moment
    for pattern in _QUARTERS if "q" in text else ():
        if found := pattern.fullmatch(text):
            moment = _moment(int(found["year"]), 3 * int(found["quarter"]) - 2, 1, time)
            return moment, moment
    return None


def _year(digits: str, first_short_year: int) -> int:
    return int(digits) if len(digits) == 4 else first_short_year + (int(digits) - first_short_year) % 100


def _moment(year: int, month: int, day: int, time: re.Match[str] | None) -> float:
    try:
        moment = datetime(year, month, day)
        if time:
            moment += _since_midnight(time)
    except (ValueError, OverflowError):
        return math.nan
    return (moment - ORIGIN) / MICROSECOND


def _since_midnight(time: re.Match[str]) -> timedelta:
    hour, minute, second = int(time["hour"]), int(time["minute"]), int(time["second"] or 0)
    if hour > (12 if time["half"] else 24) or minute > 59 or second > 60:
        raise ValueError(time[0])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] == "p" else 0)
    zone = timedelta(hours=int(time["zone_hours"] or 0), minutes=int(time["zone_minutes"] or 0))
    hour -= _ZONES.get(time["zone"], 0)
    clock = timedelta(hours=hour, minutes=minute, seconds=second + float(f"0.{time['fraction'] or 0}"))
    return clock + zone if time["sign"] == "-" else clock - zone
