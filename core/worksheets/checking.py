"""Trying every student's copy before it goes out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.analysis.analysis import Analysis
from core.base.arrays import Ints
from core.base.bidi import isolated
from core.base.language import tr, trn
from core.base.limits import RefusedError
from core.base.markup import keys_in
from core.base.numbers import show
from core.base.progress import Progress, no_progress, part_of, with_progress
from core.base.undefined import VANISHING_P, Undefined
from core.document.carried import shown_formula, stored_name
from core.document.conceal import FIT_LOCKED, as_author_sees
from core.document.data import Data
from core.document.derived import keys_behind
from core.document.scene import Document, Scene
from core.document.worksheet import SheetQuestion, Student
from core.formulas.formula import FormulaError
from core.results.results import Results
from core.results.work import Runner
from core.topics.catalogue import procedures_for, quantity_of
from core.topics.offers import results_without_values
from core.worksheets.answers import AnswerKey, expected_of
from core.worksheets.carried import carried_values, checked_formula
from core.worksheets.copies import COMMON, Worksheet
from core.worksheets.responses import RightNumber, is_near
from core.worksheets.variants import Sides

_MISSES_RIGHT_ANSWER = tr("From the right answers, its carried formula does not give its own right answer.")


class _Affected(NamedTuple):
    """The students who share a flaw, if not all do."""

    first: str
    total: int


_Wording = Callable[[int, _Affected | None], str]
"""Names a flaw of the question with a number."""


def _no_text(number: int, _: _Affected | None) -> str:
    return tr("Question {number} has no text yet.", number=number)


def _no_answer(number: int, some: _Affected | None) -> str:
    if not some:
        return tr("Question {number} cannot be marked.", number=number)
    return trn(
        "Question {number} cannot be marked for “{name}”.",
        "Question {number} cannot be marked for {count} students, such as “{name}”.",
        some.total,
        number=number,
        name=some.first,
    )


def _not_found(number: int, some: _Affected | None) -> str:
    if not some:
        return tr("Question {number} may be impossible to answer from a student's copy.", number=number)
    return trn(
        "Question {number} may be impossible to answer from the copy for “{name}”.",
        "Question {number} may be impossible to answer from {count} copies, such as the one for “{name}”.",
        some.total,
        number=number,
        name=some.first,
    )


def _bad_formula(number: int, some: _Affected | None) -> str:
    if not some:
        return tr("Question {number} may give points for a wrong answer.", number=number)
    return trn(
        "Question {number} may give points for a wrong answer from “{name}”.",
        "Question {number} may give points for a wrong answer from {count} students, such as “{name}”.",
        some.total,
        number=number,
        name=some.first,
    )


def _fixed_answer(number: int) -> str:
    return tr(
        "Question {number} has one fixed right answer, but each student gets different data, for which it may be "
        "false. An answer can follow the data instead.",
        number=number,
    )


class _Flaw(NamedTuple):
    number: int
    wording: _Wording
    reason: str = ""


class Finding(NamedTuple):
    key: str
    number: int
    text: str


@dataclass(frozen=True)
class Findings:
    keys: dict[Student, AnswerKey]
    faults: list[Finding]
    """The questions that have no answer. They stop the hand-out."""
    doubts: list[Finding]
    """The questions that seem flawed, but whose words may tell a student what is missing. The author decides."""

    def refuse_faults(self) -> None:
        if self.faults:
            raise RefusedError(" ".join(each.text for each in self.faults))


def _numbers(key: AnswerKey) -> dict[str, list[float]]:
    return {each: [right.value] for each, right in key.items() if isinstance(right, RightNumber)}


def _misses_right_answer(question: SheetQuestion, questions: Sequence[SheetQuestion], key: AnswerKey) -> bool:
    """Says whether the carried formula, given the right answers, gives some number that would be marked wrong."""
    numbers = _numbers(key)
    values = carried_values(question, questions, numbers) if question.key in numbers else []
    return any(not is_near(question, value, numbers[question.key][0]) for value in values)


def carried_preview(question: SheetQuestion, master: Document, progress: Progress = no_progress) -> str:
    """Says what a sound formula gives from the master's own right answers."""
    questions, key = [each for _, each in master.questions], {}
    for index, each in master.questions:
        if each.key == question.key or stored_name(each.key) in question.carried:
            sides = Sides.of(master.scenes[index])
            key[each.key] = expected_of(each, sides, sides, progress)
    if not (values := carried_values(question, questions, _numbers(key))):
        return tr("From the right answers it gives no value.")
    value = show(values[0], max(question.digits, 4))
    if _misses_right_answer(question, questions, key):
        return tr("From the right answers it gives {value}, which is not this question's.", value=value)
    return tr("From the right answers it gives {value}.", value=value)


def _faults(sheet: Worksheet, key: AnswerKey, is_new: bool) -> Iterator[_Flaw]:
    for number, question in enumerate(sheet.questions, 1):
        if not question.text.strip():
            yield _Flaw(number, _no_text)
        elif isinstance(expected := key[question.key], Undefined):
            yield _Flaw(number, _no_answer, expected.reason)
        elif question.carried and is_new:
            try:
                checked_formula(shown_formula(question.carried, sheet.questions), question, sheet.questions)
            except FormulaError as mistake:
                yield _Flaw(number, _no_answer, str(mistake))


def _row_hashes(data: Data, columns: Sequence[int], ids: Ints) -> Ints:
    """Returns a number for each row that stands for its cells, whatever the order of the columns."""
    hashes = np.zeros(len(ids), np.uint64)
    for index in columns:
        bits = (data.table.columns[index].cells.take(ids) + 0.0).view(np.uint64)
        hashes += (bits ^ (bits >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15)
    return hashes.view(np.int64)


def _holds_points(copy: Scene, side: Scene) -> bool:
    """Says whether the copy's table has a row for each of the side's points that is not left out."""
    data, names = side.data, [column.name for column in copy.data.table.columns]
    wanted = [data.roles.x, data.roles.y]
    if any(data.table.columns[index].name not in names for index in wanted):
        return False
    given = [names.index(data.table.columns[index].name) for index in wanted]
    ids = np.setdiff1d(data.points.all.ids, data.table.left_out.filled, assume_unique=True)
    return bool(np.isin(_row_hashes(data, wanted, ids), _row_hashes(copy.data, given, copy.data.table.live_ids)).all())


def _can_show(scene: Scene, key: str, progress: Progress) -> bool:
    shown = scene if FIT_LOCKED.of(scene) else as_author_sees(scene)
    quantity = quantity_of(Results(Analysis(shown), Runner(progress)), key)
    return quantity is not None and (quantity.value is VANISHING_P or not isinstance(quantity.value, Undefined))


def _why_not_found(question: SheetQuestion, own: Sides, scene: Scene, copy: Document, progress: Progress) -> str:
    """Says why the answer cannot be found in a student's scene, or returns nothing if it can."""
    texts = question.text, *(question.choices if question.kind == "choice" else ())
    for key in (key for text in texts for key in keys_in(text)):
        if quantity_of(results_without_values(own.before), key) and not _can_show(scene, key, progress):
            return tr("Its words quote the number {key}, which the copy shows as a dash.", key=isolated(key))
    keys = keys_behind(own.before.derived, [question.quantity])
    options = (option for key in keys for procedure in procedures_for(key) for option in procedure.options)
    if FIT_LOCKED.of(scene) and any(option.key.endswith(".seed") for option in options):
        return tr("It rests on random draws that only the window can make, and students may not show the fit.")
    if question.follows_reveal and not any(_holds_points(each, own.after) for each in (scene, *copy.scenes)):
        return tr("It is taken from the reveal, which has points that are not in the copy.")
    return ""


def _rests_on_own_data(question: SheetQuestion, own: Sides) -> bool:
    """Says whether `_why_not_found` may say different things about different students' copies."""
    quotes_numbers = any(map(keys_in, (question.text, *question.choices)))
    return own.variation.source != "same" and (question.follows_reveal or quotes_numbers)


def _doubts(
    sheet: Worksheet, student: Student, key: AnswerKey, reasons: dict[str, str], progress: Progress
) -> Iterator[_Flaw]:
    """`reasons` keeps what was found for each question, so that a copy is made only where it may tell more."""
    copy, sides = None, sheet.sides_for(student)
    places = (index for index, scene in enumerate(sheet.record.scenes) for _ in scene.questions)
    for number, (question, index) in enumerate(zip(sheet.questions, places, strict=True), 1):
        if question.key not in reasons or _rests_on_own_data(question, sides[index]):
            copy = copy or sheet.copy_for(student.name, student.id, progress)
            reasons[question.key] = _why_not_found(question, sides[index], copy.scenes[index], copy, progress)
        if reason := reasons[question.key]:
            yield _Flaw(number, _not_found, reason)
        if question.carried and _misses_right_answer(question, sheet.questions, key):
            yield _Flaw(number, _bad_formula, _MISSES_RIGHT_ANSWER)


class _Tally:
    """Gathers the students who share a flaw, so that each flaw is listed once."""

    def __init__(self) -> None:
        self._tried: Counter[Worksheet] = Counter()
        self._found: dict[tuple[Worksheet, int, _Wording], list[tuple[Student, str]]] = defaultdict(list)

    def add(self, sheet: Worksheet, student: Student, flaws: Iterator[_Flaw]) -> None:
        self._tried[sheet] += 1
        for flaw in flaws:
            self._found[sheet, flaw.number, flaw.wording].append((student, flaw.reason))

    @property
    def findings(self) -> list[Finding]:
        findings = []
        for (sheet, number, wording), found in self._found.items():
            (student, reason), count = found[0], len(found)
            some = None if count == self._tried[sheet] else _Affected(isolated(student.name), count)
            text = f"{wording(number, some)} {reason}".strip()
            findings.append(Finding(sheet.questions[number - 1].key, number, text))
        return sorted(findings, key=lambda each: each.number)


def _fixed_answers(sheet: Worksheet) -> list[Finding]:
    """Finds the questions that have one right answer for all, although the students' data differ."""
    asked = enumerate(((scene, each) for scene in sheet.record.scenes for each in scene.questions), 1)
    return [
        Finding(question.key, number, _fixed_answer(number))
        for number, (scene, question) in asked
        if scene.variation
        and scene.variation.source != "same"
        and question.kind != "text"
        and not question.follows_data
    ]


def check_copies(
    sheets: Mapping[Student, Worksheet], newcomers: Collection[Student], progress: Progress = no_progress
) -> Findings:
    """Works out each student's right answers. A newcomer's copy is searched for what they rest on."""
    keys, faults, doubts = {}, _Tally(), _Tally()
    reasons: dict[Worksheet, dict[str, str]] = defaultdict(dict)
    for place, student in enumerate(with_progress(list(sheets), progress)):
        sheet, is_new = sheets[student], student in newcomers
        key = keys[student] = sheet.key_for(student.name, student.id)
        faults.add(sheet, student, _faults(sheet, key, is_new))
        if is_new:
            part = part_of(progress, place / len(sheets), (place + 1) / len(sheets))
            doubts.add(sheet, student, _doubts(sheet, student, key, reasons[sheet], part))
    fixed = (each for sheet in {sheets[student] for student in newcomers} for each in _fixed_answers(sheet))
    return Findings(keys, faults.findings, sorted([*doubts.findings, *fixed], key=lambda each: each.number))


def check_questions(sheet: Worksheet) -> Findings:
    """Looks for faults in one trial copy, before there is a class."""
    anyone, faults = Student(COMMON), _Tally()
    faults.add(sheet, anyone, _faults(sheet, key := sheet.key_for(COMMON), is_new=True))
    return Findings({anyone: key}, faults.findings, [])
