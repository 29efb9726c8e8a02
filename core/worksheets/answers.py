"""A question's right answer, and whether a response agrees with it."""

import math
from contextlib import suppress
from itertools import islice

from core.analysis.analysis import Analysis
from core.analysis.quantities import Quantity, quantities_of, quantity_of
from core.base.limits import RefusedError
from core.base.undefined import Undefined
from core.document.conceal import unhidden
from core.document.scene import Document, Scene
from core.document.worksheet import SheetQuestion, Solution
from core.tables.cells import tidy
from core.tables.options import ReadOptions
from core.tables.typed import typed_value
from core.worksheets.variants import Sides, without_originals

Expected = float | str | None
"""The number, the right choice's text, or None for free text."""
Key = dict[str, Expected | Undefined]
"""Right answers, by question key."""

PREDICTION = "prediction@"
_SHOWN_DIGITS = 4
_MOST_OFFERED = 3_000  # enough for a line in each of 100 groups; their curves would make 20,000


def quantities_on_offer(scene: Scene, chosen: str = "") -> dict[str, str]:
    """Names by key. A prediction's key wants its x added, and the empty key stands for a typed number."""
    analysis = Analysis(unhidden(scene))
    offered = {each.key: each.name for each in islice(quantities_of(analysis), _MOST_OFFERED)}
    if not chosen.startswith(PREDICTION) and (in_use := quantity_of(analysis, chosen)):
        offered[chosen] = in_use.name
    first = {key: offered[key] for key in ("slope", "intercept") if key in offered}
    predicts = {PREDICTION: "prediction at some x"} if scene.data.column("y").kind == "number" else {}
    return {"": "a number that I type"} | first | predicts | offered


def tied_quantity(solution: Solution, master: Sides, own: Sides) -> Quantity | None:
    """In a student's data, where the groups may come in another order than the master's."""
    theirs, ours = (sides.after if solution.after_reveal else sides.before for sides in (master, own))
    key = solution.quantity
    for index, level in enumerate(theirs.data.grouping.levels):
        if key.startswith(prefix := f"group_{index + 1}."):
            if level not in (levels := ours.data.grouping.levels):
                return None
            key = f"group_{levels.index(level) + 1}.{key.removeprefix(prefix)}"
            break
    return quantity_of(Analysis(unhidden(without_originals(ours))), key)


def expected_of(question: SheetQuestion, master: Sides, own: Sides) -> Expected | Undefined:
    solution = question.solution or Solution()
    if question.kind != "number" or not solution.quantity:
        return stated_answer(question)
    quantity = tied_quantity(solution, master, own)
    if quantity is None:
        return Undefined("The scene no longer has the number that it is tied to.")
    return quantity.value if isinstance(quantity.value, Undefined) else float(quantity.value)


def own_key(document: Document) -> Key:
    """For the document's own data, and those questions that hold a solution."""
    asked = (Sides.of(scene) for scene in document.scenes if scene.questions)
    return {
        each.key: expected_of(each, sides, sides) for sides in asked for each in sides.before.questions if each.solution
    }


def stated_answer(question: SheetQuestion) -> Expected | Undefined:
    """The one that the question holds itself, as in a practice copy."""
    solution = question.solution or Solution()
    if question.kind == "text":
        return None
    if question.kind == "number":
        return Undefined("It has no right answer yet.") if solution.value is None else solution.value
    different = {tidy(choice) for choice in question.choices} - {""}
    if len(different) < max(2, len(question.choices)):
        return Undefined("It needs two or more choices, all different and none blank.")
    return Undefined("No choice is marked as right.") if solution.choice is None else question.choices[solution.choice]


def readings(response: str) -> set[float]:
    """Every number that it may mean: 5,578 has two. It is empty for what is no number."""
    found = set()
    for options in (ReadOptions(decimal="dot"), ReadOptions(decimal="comma")):
        with suppress(RefusedError):
            found.add(typed_value(response, options=options))
    return found | {value / 100 for value in found if response.rstrip().endswith("%")}


def _to_digits(value: float, digits: int) -> float:
    return float(f"{value:.{digits - 1}e}")


def agrees(value: float, expected: float, digits: int) -> bool:
    """They round alike, or lie within half a unit of the last digit. Rounding what the window shows is right too."""
    if not expected:
        return not value
    half = 0.5 * (1 + 1e-9) * 10.0 ** (math.floor(math.log10(abs(expected))) - digits + 1)
    shown = _to_digits(expected, _SHOWN_DIGITS) if digits < _SHOWN_DIGITS else expected
    near = min(abs(value - expected), abs(value - shown)) <= half
    return near or _to_digits(value, digits) == _to_digits(expected, digits)


def is_right(question: SheetQuestion, response: str, expected: Expected) -> bool | None:
    """None for what only a person can mark."""
    if expected is None:
        return None
    if isinstance(expected, str):
        return tidy(response) == tidy(expected)
    return any(agrees(value, expected, question.digits) for value in readings(response))


def unanswered_numbers(document: Document) -> list[int]:
    """Words do not answer a number, and a figure alone answers only free text."""

    def is_answered(question: SheetQuestion) -> bool:
        response = document.responses.get(question.key, "").strip()
        if question.kind == "number":
            return bool(readings(response))
        return bool(response) or (question.kind == "text" and question.key in document.figures)

    return [number for number, (_, question) in enumerate(document.questions, 1) if not is_answered(question)]
