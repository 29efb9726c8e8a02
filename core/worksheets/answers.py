"""A question's right answer, for the master's data or for a student's."""

import re
from bisect import bisect_right
from itertools import islice, pairwise

from core.analysis.analysis import Analysis
from core.analysis.quantities import Quantity, quantities_of, quantity_of
from core.base.bidi import isolated
from core.base.markup import escaped, plain
from core.base.undefined import VANISHING_P, Undefined
from core.document.conceal import unhidden
from core.document.scene import Document, Scene
from core.document.worksheet import MOST_CHOICES, SheetQuestion, Solution
from core.editing.columns import with_only_columns
from core.editing.corrections import key_in
from core.tables.cells import tidy
from core.topics.data.predictors import candidates_of, predictors_of
from core.worksheets.responses import Expected, RightNumber, readings
from core.worksheets.variants import Sides, identity

Key = dict[str, Expected | Undefined]
"""Right answers, by question key."""

PREDICTION = "prediction@"
_MOST_OFFERED = 3_000  # enough for a line in each of 100 groups; their curves would make 20,000

# The window shows at least four digits of a number, but only three of those whose keys end in these.
_SHORT = {"se", "t", "low", "high", "sigma", "sigma_mle", "r", "r_squared", "within_share"}
_SHORT_AMONG_GROUPS = {"sigma2_unbiased", "sigma2_mle", "pooled_slope", "within_slope", "between_slope"}


def quantities_on_offer(scene: Scene, chosen: str = "") -> dict[str, str]:
    """Names by key. A prediction's key wants its x added, and the empty key stands for a typed number."""
    analysis = Analysis(unhidden(scene))
    offered = {each.key: each.name for each in islice(quantities_of(analysis), _MOST_OFFERED)}
    if not chosen.startswith(PREDICTION) and (in_use := quantity_of(analysis, chosen)):
        offered[chosen] = in_use.name
    first = {key: offered[key] for key in ("slope", "intercept") if key in offered}
    predicts = {PREDICTION: "prediction at some x"} if scene.data.column("y").kind == "number" else {}
    return {"": "a number that I type"} | first | predicts | offered


def tied_quantity(question: SheetQuestion, master: Sides, own: Sides) -> Quantity | None:
    """Finds the question's quantity in a student's data, where the groups may come in another order."""
    analysis = own.analysis_for(question)
    key = key_in(analysis.scene, question.quantity, master.side_for(question))
    return quantity_of(analysis, key) if key else None


def _right_number(question: SheetQuestion, master: Sides, own: Sides) -> RightNumber | Undefined:
    quantity = tied_quantity(question, master, own)
    if quantity is None:
        return Undefined("The scene no longer has the number that it is tied to.")
    value = 0.0 if quantity.value is VANISHING_P else quantity.value
    if isinstance(value, Undefined):
        return value
    ending = quantity.key.rpartition(".")[2]
    fewest = 3 if ending in _SHORT or (own.side_for(question).grouped and ending in _SHORT_AMONG_GROUPS) else 4
    texts = map(quantity.text, range(fewest, max(fewest, question.digits) + 1))
    return RightNumber(float(value), tuple(dict.fromkeys(texts)))


def _choice_by_number(question: SheetQuestion, solution: Solution, master: Sides, own: Sides) -> str | Undefined:
    if any(low >= high for low, high in pairwise(solution.limits)):
        return Undefined("Each limit must be higher than the one before.")
    if solution.ignores_sign and solution.limits[0] <= 0:
        return Undefined("With the sign ignored, each limit must be above 0.")
    right = [question.choices[each] for each in solution.outcomes if each is not None]
    if len(right) < len(solution.outcomes):
        return Undefined("Each range of the number needs its right choice.")
    if isinstance(number := _right_number(question, master, own), Undefined):
        return number
    return right[bisect_right(solution.limits, abs(number.value) if solution.ignores_sign else number.value)]


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", identity(name)))


def predictor_names(scene: Scene) -> tuple[str, ...]:
    """Returns the columns that could predict y, as choices."""
    return tuple(escaped(scene.data.table.columns[index].name) for index in candidates_of(scene)[:MOST_CHOICES])


def predictor_columns(question: SheetQuestion, scene: Scene) -> list[int] | Undefined:
    """Returns the column that each choice names, in full or by some of its words, as "mass" names "Body mass (g)"."""
    names = {index: scene.data.table.columns[index].name for index in candidates_of(scene)}
    found: list[int] = []
    for choice in map(plain, question.choices):
        exact = [index for index, name in names.items() if identity(name) == identity(choice)]
        matches = exact or [index for index, name in names.items() if set() < _words(choice) <= _words(name)]
        if len(matches) != 1 or matches[0] in found:
            return Undefined(f"“{isolated(choice)}” must name one column of numbers that no other choice names.")
        found += matches
    return found


def _best_predictor(question: SheetQuestion, own: Sides) -> str | Undefined:
    """The best has the largest |r|, as in the Data topic, on the rows that the student has."""
    scene = own.side_for(question)
    if isinstance(columns := predictor_columns(question, scene), Undefined):
        return columns
    choices = {
        scene.data.table.columns[index].name: choice for index, choice in zip(columns, question.choices, strict=True)
    }
    narrow = with_only_columns(unhidden(own.on_own_rows(scene)), columns)
    best, second, *_ = (each for each in predictors_of(narrow) if each.name in choices)
    if isinstance(best.r, Undefined):
        return best.r
    if best.strength - second.strength < 1e-12:
        return Undefined(f"{isolated(best.name)} and {isolated(second.name)} predict equally well.")
    return choices[best.name]


def expected_of(question: SheetQuestion, master: Sides, own: Sides) -> Expected | Undefined:
    if not (question.solution and question.follows_data):
        return stated_answer(question)
    if question.kind == "number":
        return _right_number(question, master, own)
    if fault := _fault_in_choices(question):
        return fault
    if question.asks_for_predictor:
        return _best_predictor(question, own)
    return _choice_by_number(question, question.solution, master, own)


def own_key(document: Document) -> Key:
    """For the document's own data, and those questions that hold a solution."""
    asked = (Sides.of(scene) for scene in document.scenes if scene.questions)
    return {
        each.key: expected_of(each, sides, sides) for sides in asked for each in sides.before.questions if each.solution
    }


def _fault_in_choices(question: SheetQuestion) -> Undefined | None:
    different = {tidy(choice) for choice in question.choices} - {""}
    if len(different) < max(2, len(question.choices)):
        return Undefined("It needs two or more choices, all different and none blank.")
    return None


def stated_answer(question: SheetQuestion) -> Expected | Undefined:
    """The one that the question holds itself, as in a practice copy."""
    solution = question.solution or Solution()
    if question.kind == "text":
        return None
    if question.kind == "number":
        if solution.value is None:
            return Undefined("It has no right answer yet.")
        return RightNumber(solution.value, solution.shown)
    if fault := _fault_in_choices(question):
        return fault
    if solution.choice is None or solution.rule != "fixed":
        return Undefined("No choice is marked as right.")
    return question.choices[solution.choice]


def unanswered_numbers(document: Document) -> list[int]:
    """Words do not answer a number, and a figure alone answers only free text."""

    def is_answered(question: SheetQuestion) -> bool:
        response = document.responses.get(question.key, "").strip()
        if question.kind == "number":
            return bool(readings(response))
        return bool(response) or (question.kind == "text" and question.key in document.figures)

    return [number for number, (_, question) in enumerate(document.questions, 1) if not is_answered(question)]
