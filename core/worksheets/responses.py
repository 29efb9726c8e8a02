"""Reading what a student typed, and judging it against the right answer."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from core.base.language import show_count, tr
from core.base.limits import RefusedError
from core.document.worksheet import LONGEST_UNIT, SheetQuestion
from core.tables.parsing.cells import tidy
from core.tables.parsing.numbers import number_readings
from core.tables.parsing.options import ReadOptions
from core.tables.parsing.typed import typed_value
from core.worksheets.carried import carried_values


@dataclass(frozen=True)
class RightNumber:
    value: float
    shown: tuple[str, ...] = ()
    """The ways in which the window shows it, such as "0.032" or "< 0.0001". Each is a right answer too."""


Expected = RightNumber | str | None
"""The number, the right choice's text, or None for free text."""

Judgement = Literal["right", "carried", "wrong"]
"""A carried response is not the true value, but follows from the student's other answers. It earns the points."""

_SHOWN_DIGITS = 4
# The window writes "p = 0.032", "p < 0.0001" and "r > 0.999999", and a student may copy the symbol too.
_STATEMENT = re.compile(r"(?:[^\W\d][^=<>]{0,20})?([=<>])(.*)", re.DOTALL)
_ERROR = re.compile(r" ?(?:±|\+/-) ?[\d.,]+(?=\)|\s*$)")


def _plain_unit(unit: str) -> str:
    """Returns the form that the usual ways to type a unit share, such as m/s², m/s^2 and m / s2."""
    plain = unicodedata.normalize("NFKC", unit).replace("−", "-").casefold()
    return re.sub(r"^1(?=/)", "", re.sub(r"[\s^*·⋅.()]|°(?=[cf])", "", plain))


def _without_unit(response: str, unit: str) -> str:
    wanted = _plain_unit(unit)
    starts = range(max(len(response) - 3 * LONGEST_UNIT, 1), len(response)) if wanted else ()
    ends = (at for at in starts if not re.match(r"\.?\d", response[at:]) and _plain_unit(response[at:]) == wanted)
    return response[: next(ends, None)]


def readings(response: str, unit: str = "") -> set[tuple[str, float]]:
    """Returns every number that a response may mean (5,578 has two), each after its relation: "=", "<" or ">".

    If the question has a unit, the response may be written as a measurement, as in "9.85 ± 0.14 m/s²".
    """
    if unit:
        response = _ERROR.sub("", _without_unit(response, unit), count=1)
        response = re.sub(r"\(([^()]*)\)(?=\s*[×x*])", r"\1", response, count=1)
    statement = _STATEMENT.fullmatch(response.strip())
    relation, number = statement.groups() if statement else ("=", response)
    values = set()
    for options in (ReadOptions(decimal="dot"), ReadOptions(decimal="comma")):
        with suppress(RefusedError):
            values.add(typed_value(number, options=options))
    if number.rstrip().endswith("%"):
        values |= {value / 100 for value in values}
    return {(relation, value) for value in values}


def note_on_dot(response: str, unit: str = "") -> str:
    """Returns a note if the student may mean 1176 by "1.176", as is usual where a comma does not part the thousands.

    Marking cannot take both meanings, because the window itself writes 1.176 for a number near 1.
    """
    dot, comma = number_readings(_without_unit(response, unit).strip()) or (math.nan, math.nan)
    if "," in response or "," in show_count(1000) or not abs(dot) < abs(comma):
        return ""
    return tr("This is read as a decimal. If you mean {number}, leave out the dot.", number=f"{comma:.15g}")


def _to_digits(value: float, digits: int) -> float:
    return float(f"{value:.{digits - 1}e}")


def agrees(value: float, expected: float, digits: int) -> bool:
    """Says whether the two round alike, or lie within half a unit of the last digit.

    A value that was rounded from what the window shows agrees too.
    """
    if not expected:
        return not value
    half = 0.5 * (1 + 1e-9) * 10.0 ** (math.floor(math.log10(abs(expected))) - digits + 1)
    shown = _to_digits(expected, _SHOWN_DIGITS) if digits < _SHOWN_DIGITS else expected
    near = min(abs(value - expected), abs(value - shown)) <= half
    return near or _to_digits(value, digits) == _to_digits(expected, digits)


def is_near(question: SheetQuestion, value: float, expected: float) -> bool:
    """Says whether the value is within the question's tolerance, or else agrees to its digits."""
    if question.tolerance is None:
        return agrees(value, expected, question.digits)
    # The margin lets in a response that is exactly on the edge, whatever binary rounding does to it.
    return abs(value - expected) <= question.tolerance.around(expected) * (1 + 1e-9) + 4 * math.ulp(expected)


def _values(question: SheetQuestion, response: str) -> list[float]:
    """Returns the numbers that a response may mean. A bound such as "< 0.0001" is not one."""
    return [value for relation, value in readings(response, question.unit) if relation == "="]


def is_right(question: SheetQuestion, response: str, expected: Expected) -> bool | None:
    """Says whether the response is right, or returns None if only a person can mark it."""
    if expected is None:
        return None
    if isinstance(expected, str):
        return tidy(response) == tidy(expected)
    typed = readings(response, question.unit)
    if any(relation == "=" and is_near(question, value, expected.value) for relation, value in typed):
        return True
    return any(
        relation == shown_relation and math.isclose(value, shown, rel_tol=1e-14)
        for relation, value in typed
        for text in expected.shown
        for shown_relation, shown in readings(text)
    )


def judge(
    question: SheetQuestion, expected: Expected, responses: Mapping[str, str], questions: Sequence[SheetQuestion]
) -> Judgement | None:
    """Judges a student's response to the question, or returns None if only a person can.

    `responses` are all that the student typed, by question key, and `questions` are all that were asked.
    """
    right = is_right(question, responses.get(question.key, ""), expected)
    if right is None:
        return None
    if right or not question.carried:
        return "right" if right else "wrong"
    answers = {each.key: _values(each, responses.get(each.key, "")) for each in questions if each.kind == "number"}
    carried = carried_values(question, questions, answers)
    is_carried = any(is_near(question, value, each) for value in answers[question.key] for each in carried)
    return "carried" if is_carried else "wrong"
