"""The parts that the reader's questions and refusals share."""

from datetime import datetime

from core.base.language import tr, trc

Choices = tuple[tuple[str | int, str], ...]
"""The answers to a question, each as an option's value and a label."""

_MONTHS = (
    trc("month in a date", "January"),
    trc("month in a date", "February"),
    trc("month in a date", "March"),
    trc("month in a date", "April"),
    trc("month in a date", "May"),
    trc("month in a date", "June"),
    trc("month in a date", "July"),
    trc("month in a date", "August"),
    trc("month in a date", "September"),
    trc("month in a date", "October"),
    trc("month in a date", "November"),
    trc("month in a date", "December"),
)
"""These names are only shown. The ones that are recognised in a table do not depend on the app's language."""


def at_line(line: int | None, problem: str) -> str:
    """Puts the line's number, if it is known, before a sentence or a skipped row's reason."""
    return problem if line is None else tr("Line {line}: {problem}", line=line, problem=problem)


def _spelt_out(date: datetime) -> str:
    return trc("date", "{day} {month} {year}", day=f"{date.day:02}", month=_MONTHS[date.month - 1], year=date.year)


def date_choices(day_first: datetime, month_first: datetime) -> Choices:
    return (
        ("dmy", tr("Day first: {date}", date=_spelt_out(day_first))),
        ("mdy", tr("Month first: {date}", date=_spelt_out(month_first))),
    )


def decimal_choices(dot: str, comma: str) -> Choices:
    return ("dot", tr("Dot: {number}", number=dot)), ("comma", tr("Comma: {number}", number=comma))
