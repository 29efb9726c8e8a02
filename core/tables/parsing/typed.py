"""One value typed into a box, read as a table's cell would be."""

import math
import re
from datetime import timedelta

from core.base.axis import Axis
from core.base.language import tr
from core.base.limits import MAX_VALUE, RefusedError
from core.tables.parsing.cells import quoted
from core.tables.parsing.dates import MICROSECOND, ORIGIN, date_readings
from core.tables.parsing.numbers import number_readings
from core.tables.parsing.options import NO_OPTIONS, AmbiguousError, ReadOptions
from core.tables.parsing.questions import date_choices, decimal_choices
from core.tables.parsing.times import is_in_minutes, time_readings

_SPACED_POWER = re.compile(r"(?<=\d) ?([×xX*·⋅∙✕]) ?(?=10)")


def typed_value(text: str, axis: Axis | None = None, options: ReadOptions = NO_OPTIONS) -> float:
    """Returns a number, a time's seconds or a date's days since the epoch.

    It raises AmbiguousError if the text has two readings and `options` does not settle which is meant.
    """
    if axis and axis.clock and (time := time_readings(text.strip())):
        in_minutes = math.isnan(time[0]) or (is_in_minutes(axis.name, time[0]) and not math.isnan(time[1]))
        return time[in_minutes]
    if axis is None or axis.epoch is None:
        return _number(text.strip(), options)
    first, second = date_readings(text) or (math.nan, math.nan)
    moments = [ORIGIN + reading * MICROSECOND for reading in dict.fromkeys((first, second)) if math.isfinite(reading)]
    if not moments:
        raise RefusedError(tr("{text} was not taken. Type a date such as 2026-01-31.", text=quoted(text)))
    if len(moments) > 1 and options.dates is None:
        question = tr("{text} may have the day or the month first. Which is it?", text=quoted(text))
        raise AmbiguousError("dates", question, date_choices(*moments))
    return (moments[-1 if options.dates == "mdy" else 0] - axis.epoch) / timedelta(days=1)


def split_values(text: str, axis: Axis) -> list[str]:
    """Splits several values that were typed or pasted in a row. One comma between digits belongs to a number."""
    separators = r"[;\t\n]|,(?=\s*\d{4}-)" if axis.epoch else r"[;\s]|,(?=\s|$)"
    values = []
    for piece in map(str.strip, re.split(separators, _SPACED_POWER.sub(r"\1", text))):
        is_one = axis.epoch or number_readings(piece)
        if is_one and not axis.epoch and piece.count(",") > 1:
            raise RefusedError(
                tr("{text} may be one number or several. Use spaces between them, and no commas.", text=quoted(piece))
            )
        values += [piece] if is_one else piece.split(",")
    return list(filter(None, values))


def _number(text: str, options: ReadOptions) -> float:
    dot, comma = number_readings(text) or (math.nan, math.nan)
    # The app itself writes 1.250 for one and a quarter, so only a comma leaves any doubt.
    doubtful = "," in text and math.isfinite(dot) and math.isfinite(comma)
    if doubtful and options.decimal is None:
        first, second = f"{dot:.15g}", f"{comma:.15g}"
        question = tr(
            "{text} may be {first} or {second}. Is your decimal mark a dot or a comma?",
            text=quoted(text),
            first=first,
            second=second,
        )
        raise AmbiguousError("decimal", question, decimal_choices(first, second))
    value = comma if math.isnan(dot) or (doubtful and options.decimal == "comma") else dot
    if not abs(value) <= MAX_VALUE:
        raise RefusedError(
            tr("{text} was not taken. Type a number such as 12.5, no larger than 1e100.", text=quoted(text))
        )
    return value
