"""How a carried formula names other answers.

An author writes `answer[2]`, with the question's number. The document holds the question's key in its place, so that
the formula stays true when questions move.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from core.document.worksheet import SheetQuestion

_REFERENCE = re.compile(r"(?i)\banswer\[\s*([^\[\]]*?)\s*\]")
_KEY_MARK = "#"
GONE = "?"
"""This stands in place of the number of a question that has been deleted."""


def answer_name(label: object) -> str:
    return f"answer[{label}]"


def stored_name(key: str) -> str:
    return answer_name(_KEY_MARK + key)


def stored_formula(typed: str, questions: Sequence[SheetQuestion]) -> str:
    """Returns a formula as the document holds it. A number that no question has is left as it is."""
    names = {str(number): stored_name(each.key) for number, each in enumerate(questions, 1)}
    return _REFERENCE.sub(lambda match: names.get(match[1], match[0]), typed.strip())


def shown_formula(stored: str, questions: Sequence[SheetQuestion]) -> str:
    """Returns a formula as its author reads it."""
    numbers = {_KEY_MARK + each.key: number for number, each in enumerate(questions, 1)}
    return _REFERENCE.sub(
        lambda match: answer_name(numbers.get(match[1], GONE)) if match[1].startswith(_KEY_MARK) else match[0], stored
    )


def with_carried(question: SheetQuestion, stored: str) -> SheetQuestion:
    return replace(question, solution=question.solution and replace(question.solution, carried=stored))


def with_new_keys(question: SheetQuestion, keys: Mapping[str, str]) -> SheetQuestion:
    """Gives the question its new key, and points its formula at the new keys of the others."""
    names = {stored_name(old): stored_name(new) for old, new in keys.items()}
    stored = question.solution.carried if question.solution else ""
    formula = _REFERENCE.sub(lambda match: names.get(match[0], match[0]), stored)
    return replace(with_carried(question, formula), key=keys[question.key])
