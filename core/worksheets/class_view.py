"""A class's answers as a whole, for the projector.

Only counts, numbers and the author's own words leave this module. Nothing that a student wrote does, since free text,
a figure or an altered choice may hold a name.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Floats, Ints
from core.base.language import trc
from core.base.markup import Numbers, keys_in, plain
from core.base.progress import Progress, no_progress, with_progress
from core.document.conceal import as_author_sees
from core.document.origin import Simulated
from core.document.scene import Scene
from core.document.view import View, round_step, span_of
from core.document.worksheet import SheetQuestion
from core.fitting.fit import Fit
from core.tables.parsing.cells import tidy
from core.topics.catalogue import may_be_a_key
from core.worksheets.marks import Answer, ClassMarks, Marked, tidy_points
from core.worksheets.responses import RightNumber, readings
from core.worksheets.variants import Sides, variant

_MOST_LEVELS = 12
_CURVE_POINTS = 80


@dataclass(frozen=True)
class NumberSpread:
    """A histogram of the numbers that were typed."""

    edges: Floats
    right: Ints
    wrong: Ints
    further_out: int
    answer: float | None
    """The right answer, if it is the same for all."""


class Bar(NamedTuple):
    label: str
    right: int
    wrong: int


@dataclass(frozen=True)
class AnswerSpread:
    number: int
    question: SheetQuestion
    numbers: Numbers
    """What stands for the question's live numbers, which may differ from one student to the next."""
    answered: int
    asked: int
    shape: NumberSpread | list[Bar] | None
    """The numbers, the choices, or the points that free text earned. It is None if there is nothing to draw."""


@dataclass(frozen=True)
class ClassLines:
    """The fit of each student's data as they were issued."""

    scene: Scene
    x: Floats
    curves: Floats
    """One row for each student. They are sorted by height, so that their order says nothing."""
    truth: Floats | None
    """The true curve or, where each had a subset, the fit of all the rows."""
    view: View


def _typed_number(answer: Answer) -> float | None:
    """Returns the number in a response. Of two readings, it is the one nearer the right answer."""
    values = [value for _, value in readings(answer.response, answer.question.unit)]
    target = answer.expected.value if isinstance(answer.expected, RightNumber) else 0.0
    return min(values, key=lambda value: abs(value - target), default=None)


def _is_credited(answer: Answer) -> bool:
    return answer.points == answer.out_of if answer.is_overruled else bool(answer.correct)


def _number_spread(answers: list[Answer]) -> NumberSpread | None:
    typed = [(value, _is_credited(each)) for each in answers if (value := _typed_number(each)) is not None]
    if not typed:
        return None
    values, is_right = np.array([value for value, _ in typed]), np.array([right for _, right in typed])
    expected = sorted({each.expected.value for each in answers if isinstance(each.expected, RightNumber)})
    # A slip such as a lost decimal point must not squeeze all the others into one bar.
    lower, upper = np.quantile(values, [0.25, 0.75], method="nearest")
    reach = 3 * ((upper - lower) or abs(upper) / 3)
    usual = values[is_right | ((values >= lower - reach) & (values <= upper + reach))]
    low, high = span_of(np.append(usual, expected))
    width = round_step((high - low) / min(40, 16 + math.sqrt(len(values))))
    edges = width * (np.arange(math.floor(low / width), math.ceil(high / width) + 2) - 0.5)
    right, wrong = (np.histogram(values[chosen], edges)[0].astype(np.int32) for chosen in (is_right, ~is_right))
    further_out = len(values) - int(right.sum() + wrong.sum())
    return NumberSpread(edges, right, wrong, further_out, expected[0] if len(expected) == 1 else None)


def _stand_ins(question: SheetQuestion) -> Numbers:
    return {key: "…" for text in (question.text, *question.choices) for key in keys_in(text) if may_be_a_key(key)}


def _choice_bars(answers: list[Answer]) -> list[Bar]:
    counts = Counter((tidy(each.response), _is_credited(each)) for each in answers)
    questions = {each.question: None for each in answers}
    labels = {tidy(choice): plain(choice, _stand_ins(each)) for each in questions for choice in each.choices}
    return [Bar(label, counts[choice, True], counts[choice, False]) for choice, label in labels.items()]


def _points_bars(answers: list[Answer]) -> list[Bar]:
    counts = Counter(each.points for each in answers if each.is_given and each.points is not None)
    if not counts:
        return []
    out_of = max(each.out_of for each in answers)
    whole = range(int(out_of) + 1) if out_of < _MOST_LEVELS else ()
    levels = sorted({*counts, *whole, out_of}, reverse=True)
    return [
        Bar(trc("marks", "{points} of {out_of}", points=tidy_points(points), out_of=out_of), counts[points], 0)
        for points in levels
    ]


def spreads(marks: ClassMarks, progress: Progress = no_progress) -> list[AnswerSpread]:
    found = []
    for place, question in enumerate(with_progress(marks.questions, progress)):
        answers = [answer for _, answer in marks.answers_to(place)]
        shapes: dict[str, Callable[[list[Answer]], NumberSpread | list[Bar] | None]]
        shapes = {"number": _number_spread, "choice": _choice_bars, "text": _points_bars}
        shape, answered = shapes[question.kind](answers) or None, sum(each.is_given for each in answers)
        found.append(AnswerSpread(place + 1, question, _stand_ins(question), answered, len(answers), shape))
    return found


def _curve_of(scene: Scene, x: Floats) -> Floats | None:
    fit = Analysis(as_author_sees(scene)).fit
    return fit.curve(x) if isinstance(fit, Fit) else None


def _truth_of(master: Sides, x: Floats) -> Floats | None:
    data = master.before.data
    if master.variation.source == "subset":
        return _curve_of(master.before, x)
    if isinstance(origin := data.table.origin, Simulated) and (data.roles.x, data.roles.y) == (0, 1):
        return data.scale("y").forward(origin.truth.mean(data.signed_scale("x").inverse(x)))
    return None


def _lines_of(master: Sides, files: list[Marked], progress: Progress) -> ClassLines | None:
    scene = master.before
    if not len(scene.points):
        return None
    x = np.linspace(*span_of(scene.extremes[0], 0.0), _CURVE_POINTS)
    students = {each.drawn_for: each.sheet.record.master.secret for each in files}
    drawn = (variant(master, secret, student) for student, secret in with_progress(list(students.items()), progress))
    curves = [curve for own in drawn if (curve := _curve_of(own.before, x)) is not None]
    if len(curves) < 2:
        return None
    table, truth = np.array(sorted(curves, key=lambda curve: float(curve[0]))), _truth_of(master, x)
    heights = np.concatenate([*np.quantile(table, [0.02, 0.98], axis=0), [] if truth is None else truth])
    return ClassLines(scene, x, table, truth, View(*span_of(x, 0.02), *span_of(heights)))


def class_lines(marks: ClassMarks, progress: Progress = no_progress) -> list[ClassLines]:
    """Returns the lines for each scene with questions in which the marked students had data of their own."""
    by_edition: dict[str, list[Marked]] = defaultdict(list)
    for marked in filter(None, (each.counted for each in marks.results)):
        by_edition[marked.sheet.edition].append(marked)
    scenes = ((Sides.of(each), files) for files in by_edition.values() for each in files[0].sheet.record.scenes)
    varied = (each for each in scenes if each[0].before.questions and each[0].variation.source != "same")
    return [lines for master, files in varied if (lines := _lines_of(master, files, progress))]
