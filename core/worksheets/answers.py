"""A question's right answer, for the master's data or for a student's."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from core.analysis.analysis import Analysis
from core.base.bidi import isolated
from core.base.language import tr, trc
from core.base.numbers import show, without_thousands_marks
from core.base.progress import Progress, no_progress
from core.base.undefined import VANISHING_P, Undefined
from core.document.conceal import as_author_sees
from core.document.scene import Document, Scene
from core.document.worksheet import SheetQuestion, Solution
from core.editing.columns import with_only_columns
from core.results.quantity import Quantity
from core.results.results import Results
from core.results.table import LazyRows, ResultTable
from core.results.work import Runner
from core.tables.parsing.cells import tidy
from core.topics.catalogue import PROCEDURES, procedures_for, quantity_of
from core.topics.data.predictors import predictors_of
from core.topics.fit.groups import GROUPS
from core.topics.fit.pins import PINNED
from core.topics.fit.points import POINTS
from core.topics.fit.whole_fit import FIT
from core.topics.offers import Offer, offers_of
from core.topics.sampling import results as sampling
from core.worksheets.predictors import predictor_columns
from core.worksheets.responses import Expected, RightNumber, readings
from core.worksheets.student_scene import student_scene
from core.worksheets.variants import Sides

AnswerKey = dict[str, Expected | Undefined]
"""Right answers, by question key."""

TYPED = Offer("", tr("a number that I type"), tr("It is the same for every student."), trc("a right answer", "Fixed"))
_NOT_IN_A_COPY = *sampling.PROCEDURES, PROCEDURES["overfitting/bias-variance"], PINNED
"""A student has neither the true model nor the author's pins."""

_LABEL = re.compile(r"^[^\W\d][^=<>]*(?=[=<>])")
# The window shows at least four digits of a number, but only three of those whose keys end in these.
_SHORT = {"se", "t", "low", "high", "sigma", "sigma_mle", "r", "r_squared", "within_share"}
_SHORT_AMONG_GROUPS = {"sigma2_unbiased", "sigma2_mle", "pooled_slope", "within_slope", "between_slope"}


def answers_on_offer(scene: Scene) -> list[Offer]:
    return offers_of(scene, None, (each for each in PROCEDURES.values() if each not in _NOT_IN_A_COPY))


def is_of_a_step(key: str) -> bool:
    """Says whether the number is a topic's or a derived one, which may rest on more than the points and the model."""
    procedures = procedures_for(key)
    return any(each not in (FIT, GROUPS, POINTS) for each in procedures) if procedures else bool(key)


def _results_for(question: SheetQuestion, master: Sides, own: Sides, progress: Progress) -> Results:
    """A step's number may depend on the view, the truth or the rows' places, so it is read from the student's copy."""
    if not is_of_a_step(question.quantity):
        return Results(own.analysis_for(question))
    side = as_author_sees(own.side_for(question))
    derived = (question.solution or Solution()).derived or side.derived
    return Results(Analysis(replace(student_scene(master, own, {}, side), derived=derived)), Runner(progress))


def tied_quantity(question: SheetQuestion, master: Sides, own: Sides) -> Quantity | None:
    return quantity_of(_results_for(question, master, own, no_progress), question.quantity)


def _texts_in_panels(results: Results, key: str) -> Iterator[str]:
    panels = (item for procedure in procedures_for(key) for item in results.panel(procedure))
    tables = (item for item in panels if isinstance(item, ResultTable) and not isinstance(item.rows, LazyRows))
    cells = (cell for table in tables for row in table.rows for cell in row.cells)
    return (cell.write(0) for cell in cells if [each.key for each in cell.sources] == [key])


def _ways_shown(question: SheetQuestion, results: Results, quantity: Quantity) -> tuple[str, ...]:
    """Returns only the numbers, since a practice copy stores them and a label would depend on the language.

    Thousands marks are dropped, or a count of 1,234 would let 1.234 pass.
    """
    key, ending = quantity.key, quantity.key.rpartition(".")[2]
    fewest = 3 if ending in _SHORT or (results.scene.grouped and ending in _SHORT_AMONG_GROUPS) else 4
    digits = range(fewest, max(fewest, question.digits) + 1)
    texts = [show(quantity.value, each) for each in digits] if "prediction" in key else []
    # A prediction's own text needs its interval, which is slow. It only adds digits, and those agree in any case.
    is_plain_prediction = key.partition("@")[0] == "prediction" and results.scene.data.column("y").kind == "number"
    if question.tolerance or not is_plain_prediction:
        texts += map(quantity.text, digits)
    if is_of_a_step(key):
        texts += _texts_in_panels(results, key)
    numbers = (_LABEL.sub("", without_thousands_marks(text)) for text in texts)
    return tuple(filter(readings, dict.fromkeys(numbers)))


def _right_number(question: SheetQuestion, master: Sides, own: Sides, progress: Progress) -> RightNumber | Undefined:
    results = _results_for(question, master, own, progress)
    if (quantity := quantity_of(results, question.quantity)) is None:
        return Undefined(tr("The scene no longer has the number that it is tied to."))
    value = 0.0 if quantity.value is VANISHING_P else quantity.value
    if isinstance(value, Undefined):
        if is_of_a_step(quantity.key):
            return Undefined(" ".join((tr("A student's copy gives it no value."), value.reason)))
        return value
    has_dates = any(column.kind in ("date", "time") for column in results.scene.data.table.columns)
    if has_dates and question.kind == "number" and not readings(quantity.text()):
        return Undefined(tr("It is a date or a time, and an answer must be a number."))
    return RightNumber(float(value), _ways_shown(question, results, quantity))


def _choice_by_number(
    question: SheetQuestion, solution: Solution, master: Sides, own: Sides, progress: Progress
) -> str | Undefined:
    if any(low >= high for low, high in pairwise(solution.limits)):
        return Undefined(tr("Each limit must be higher than the one before."))
    if solution.ignores_sign and solution.limits[0] <= 0:
        return Undefined(tr("With the sign ignored, each limit must be above 0."))
    right = [question.choices[each] for each in solution.outcomes if each is not None]
    if len(right) < len(solution.outcomes):
        return Undefined(tr("Each range of the number needs its right choice."))
    if isinstance(number := _right_number(question, master, own, progress), Undefined):
        return number
    return right[bisect_right(solution.limits, abs(number.value) if solution.ignores_sign else number.value)]


def _best_predictor(question: SheetQuestion, own: Sides) -> str | Undefined:
    """Returns the choice whose column has the largest |r|, as in the Data topic, on the student's own rows."""
    scene = own.side_for(question)
    if isinstance(columns := predictor_columns(question, scene), Undefined):
        return columns
    choices = {
        scene.data.table.columns[index].name: choice for index, choice in zip(columns, question.choices, strict=True)
    }
    narrow = with_only_columns(as_author_sees(own.on_own_rows(scene)), columns)
    best, second, *_ = (each for each in predictors_of(narrow) if each.name in choices)
    if isinstance(best.r, Undefined):
        return best.r
    if best.strength - second.strength < 1e-12:
        return Undefined(
            tr("{column} and {other} predict equally well.", column=isolated(best.name), other=isolated(second.name))
        )
    return choices[best.name]


def expected_of(
    question: SheetQuestion, master: Sides, own: Sides, progress: Progress = no_progress
) -> Expected | Undefined:
    """Returns the question's right answer for a student's data, `own`, or why there is none."""
    if not (question.solution and question.follows_data):
        return stated_answer(question)
    if question.kind == "number":
        return _right_number(question, master, own, progress)
    if fault := _fault_in_choices(question):
        return fault
    if question.asks_for_predictor:
        return _best_predictor(question, own)
    return _choice_by_number(question, question.solution, master, own, progress)


def own_key(document: Document) -> AnswerKey:
    """Returns the right answers for the document's own data, to those questions that hold a solution."""
    asked = (Sides.of(scene) for scene in document.scenes if scene.questions)
    return {
        each.key: expected_of(each, sides, sides) for sides in asked for each in sides.before.questions if each.solution
    }


def _fault_in_choices(question: SheetQuestion) -> Undefined | None:
    different = {tidy(choice) for choice in question.choices} - {""}
    if len(different) < max(2, len(question.choices)):
        return Undefined(tr("It needs two or more choices, all different and none blank."))
    return None


def stated_answer(question: SheetQuestion) -> Expected | Undefined:
    """Returns the right answer that the question holds itself, as in a practice copy."""
    solution = question.solution or Solution()
    if question.kind == "text":
        return None
    if question.kind == "number":
        if solution.value is None:
            return Undefined(tr("It has no right answer yet."))
        return RightNumber(solution.value, solution.shown)
    if fault := _fault_in_choices(question):
        return fault
    if solution.choice is None or solution.rule != "fixed":
        return Undefined(tr("No choice is marked as right."))
    return question.choices[solution.choice]


def unanswered_numbers(document: Document) -> list[int]:
    """Returns the numbers of the questions that have no answer yet.

    Words do not answer a question that asks for a number, and a figure alone answers only free text.
    """

    def is_answered(question: SheetQuestion) -> bool:
        response = document.responses.get(question.key, "").strip()
        if question.kind == "number":
            return bool(readings(response, question.unit))
        return bool(response) or (question.kind == "text" and question.key in document.figures)

    return [number for number, (_, question) in enumerate(document.questions, 1) if not is_answered(question)]
