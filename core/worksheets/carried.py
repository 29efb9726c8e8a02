"""Errors carried forward: what a question's formula gives from a student's other answers."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice, product

from core.base.language import tr
from core.base.undefined import Undefined
from core.document.carried import GONE, answer_name, shown_formula
from core.document.worksheet import SheetQuestion
from core.formulas.arithmetic import evaluate_number
from core.formulas.formula import Formula, FormulaError
from core.formulas.names import check_names
from core.formulas.parser import parse

_MOST_READINGS = 256


def inputs_for(question: SheetQuestion, questions: Sequence[SheetQuestion]) -> dict[str, SheetQuestion]:
    """Returns the questions whose answers this one's formula may use, by the names that it writes for them."""
    return {
        answer_name(number): each
        for number, each in enumerate(questions, 1)
        if each.kind == "number" and each.key != question.key
    }


def checked_formula(text: str, question: SheetQuestion, questions: Sequence[SheetQuestion]) -> Formula:
    """Reads a formula as its author writes it, and raises FormulaError if this question cannot use it."""
    formula, inputs = parse(text), inputs_for(question, questions)
    for use in (each for each in formula.uses if each.text not in inputs):
        if use.text == answer_name(GONE):
            raise FormulaError(tr("The formula uses a question that has been deleted."), use.start, use.end)
        if use.text.startswith("answer["):
            raise FormulaError(
                tr("{name} is not another question that asks for a number.", name=use.text), use.start, use.end
            )
    check_names(formula, inputs)
    if not formula.names:
        message = tr("The formula must use another answer, such as {name}.", name=answer_name(1))
        raise FormulaError(message, 0, len(text))
    return formula


def carried_values(
    question: SheetQuestion, questions: Sequence[SheetQuestion], answers: Mapping[str, Collection[float]]
) -> list[float]:
    """Returns the formula's value for each reading of the answers, which are given by question key.

    A blank or a zero gives none, because it would make most formulas trivial.
    """
    try:
        formula = checked_formula(shown_formula(question.carried, questions), question, questions)
    except FormulaError:
        return []
    inputs = inputs_for(question, questions)
    choices = [[value for value in answers.get(inputs[name].key, ()) if value] for name in formula.names]
    combinations = (dict(zip(formula.names, each, strict=True)) for each in islice(product(*choices), _MOST_READINGS))
    values = (evaluate_number(formula, each) for each in combinations)
    return [value for value in values if not isinstance(value, Undefined)]
