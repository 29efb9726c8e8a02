"""What makes a document a worksheet: its questions, how its data vary, and where a student's copy came from."""

import math
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from core.base.language import show_count, tr
from core.base.limits import RefusedError
from core.base.markup import keys_in
from core.base.numbers import show_exactly
from core.document.derived import DerivedNumbers

QuestionKind = Literal["number", "choice", "text"]
VariationKind = Literal["same", "sample", "subset"]
Rule = Literal["fixed", "number", "predictor"]
"""How a choice's right answer is found: it is always the same, follows a number, or names the best predictor."""

MOST_QUESTIONS = 50
"""The most questions that one scene can hold."""
MOST_CHOICES = 12
MOST_DIGITS = 10
MOST_POINTS = 1000
LONGEST_UNIT = 30
FEWEST_ROWS = 3


@dataclass(frozen=True)
class Solution:
    quantity: str = ""
    """A key of core.topics.catalogue. Without one, the number is `value`."""
    after_reveal: bool = False
    value: float | None = None
    choice: int | None = None
    """A position among the question's choices."""
    hint: str = ""
    rule: Rule = "fixed"
    limits: tuple[float, ...] = (0.0,)
    """The limits that cut the quantity's values into ranges. A value on a limit belongs to the range above it."""
    outcomes: tuple[int | None, ...] = (None, None)
    """The position of the right choice in each range, from the lowest."""
    ignores_sign: bool = False
    shown: tuple[str, ...] = ()
    """The ways in which the window shows `value`. Only a practice copy has them."""
    carried: str = ""
    """A formula over the student's other answers, whose value counts too. It names each by its question's key."""
    derived: DerivedNumbers = ()
    """The formulas behind `quantity`, if the author has corrected them since the hand-out."""

    def __post_init__(self) -> None:
        if not all(map(math.isfinite, (self.value or 0, *self.limits))):
            raise RefusedError(tr("A right answer must be a finite number."))
        if not 1 <= len(self.limits) < MOST_CHOICES or len(self.outcomes) != len(self.limits) + 1:
            raise RefusedError(
                tr(
                    "A choice follows a number through 2 to {limit} ranges, each with its answer.",
                    limit=MOST_CHOICES,
                )
            )

    def with_positions(self, moved: Callable[[int], int | None]) -> "Solution":
        """Returns the same solution for choices that stand elsewhere. `moved` gives None for one that is gone."""
        choice, *outcomes = (None if each is None else moved(each) for each in (self.choice, *self.outcomes))
        return replace(self, choice=choice, outcomes=tuple(outcomes))


@dataclass(frozen=True)
class Tolerance:
    """How far a response may lie from the right number."""

    amount: float
    is_percent: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.amount < math.inf:
            raise RefusedError(tr("A tolerance is 0 or more, such as 0.05 or 2%."))

    def around(self, value: float) -> float:
        return abs(value) * self.amount / 100 if self.is_percent else self.amount

    @property
    def text(self) -> str:
        return f"{show_exactly(self.amount)}%" if self.is_percent else show_exactly(self.amount)


@dataclass(frozen=True)
class SheetQuestion:
    key: str
    kind: QuestionKind = "text"
    text: str = ""
    """The question's wording. Like the choices and the hint, it is markup."""
    choices: tuple[str, ...] = ()
    digits: int = 3
    """How many significant digits must agree."""
    solution: Solution | None = None
    """The right answer. A student's copy has none, unless it is for practice."""
    points: float | None = None
    """The points that the author has set, if any. `out_of` gives those that count."""
    tolerance: Tolerance | None = None
    """If there is one, a number is marked by it instead of by `digits`."""
    unit: str = ""
    wants_figure: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.out_of <= MOST_POINTS:
            raise RefusedError(tr("A question is worth from 0 to {limit} points.", limit=show_count(MOST_POINTS)))
        if len(self.unit) > LONGEST_UNIT:
            raise RefusedError(tr("A unit has at most {limit} characters.", limit=LONGEST_UNIT))
        if not 1 <= self.digits <= MOST_DIGITS:
            raise RefusedError(
                tr("An answer is marked to between 1 and {limit} significant digits.", limit=MOST_DIGITS)
            )
        if len(self.choices) > MOST_CHOICES:
            raise RefusedError(tr("A question offers at most {limit} choices.", limit=MOST_CHOICES))
        right = (self.solution.choice, *self.solution.outcomes) if self.solution else ()
        if not all(each is None or 0 <= each < len(self.choices) for each in right):
            raise RefusedError(tr("The right choice is not among the choices."))

    @property
    def out_of(self) -> float:
        """What the question is worth. Until the author sets that, it is one point, or none for free text."""
        if self.points is None:
            return 0 if self.kind == "text" else 1
        return self.points

    @property
    def carried(self) -> str:
        """The formula by which an error is carried forward into this question. It is empty if there is none."""
        return self.solution.carried if self.solution and self.kind == "number" else ""

    @property
    def quantity(self) -> str:
        """The key of the number that decides the right answer. It is empty if none does."""
        if self.solution and (self.kind == "number" or (self.kind == "choice" and self.solution.rule == "number")):
            return self.solution.quantity
        return ""

    @property
    def keys(self) -> set[str]:
        """The key that decides its right answer, and those that a student reads in its text and choices."""
        texts = self.text, *(self.choices if self.kind == "choice" else ())
        return {self.quantity, *(key for text in texts for key in keys_in(text))} - {""}

    @property
    def asks_for_predictor(self) -> bool:
        return self.kind == "choice" and self.solution is not None and self.solution.rule == "predictor"

    @property
    def follows_data(self) -> bool:
        return bool(self.quantity) or self.asks_for_predictor

    @property
    def follows_reveal(self) -> bool:
        return self.follows_data and self.solution is not None and self.solution.after_reveal


def new_key() -> str:
    """Returns a random key, since a counter that undo winds back would give a deleted question's key to another."""
    return f"q{secrets.token_hex(5)}"


@dataclass(frozen=True)
class Variation:
    """What each student gets of a scene."""

    source: VariationKind = "same"
    rows: int = 30
    """The number of rows in each student's subset."""
    columns: tuple[str, ...] = ()
    """The names of the columns to hand out besides those in use."""
    may_show_fit: bool = False
    """Whether a student may show a fit that the author has hidden."""

    def __post_init__(self) -> None:
        if self.rows < FEWEST_ROWS:
            raise RefusedError(tr("A subset holds at least {limit} rows.", limit=FEWEST_ROWS))


@dataclass(frozen=True)
class Rewording:
    """A question's text or one of its choices that was translated, or whose keys format 2 wrote in another way.

    Students' files carry a digest of the old words, and a chosen answer is matched through them.
    """

    question: str
    old: str
    new: str


def in_old_words(rewordings: Iterable[Rewording], question: str, text: str) -> str:
    return next((each.old for each in rewordings if (each.question, each.new) == (question, text)), text)


def in_new_words(rewordings: Iterable[Rewording], question: str, text: str) -> str:
    return next((each.new for each in rewordings if (each.question, each.old) == (question, text)), text)


@dataclass(frozen=True)
class Master:
    secret: str
    """The secret that, with a student's id or name, decides that student's data. It never leaves the master."""
    practice: bool = False
    rewordings: tuple[Rewording, ...] = ()

    @staticmethod
    def new() -> "Master":
        return Master(secrets.token_hex(16))


@dataclass(frozen=True)
class Student:
    name: str
    """The student's name. It is empty for the one file that serves a class with no list."""
    id: str = ""
    """The id on the class list, if it has ids. It then tells students apart, and decides their data."""


@dataclass(frozen=True)
class Issued:
    """The record, in a student's copy, of where it came from.

    The digests are keyed by the master's secret, and so tell nothing about it.
    """

    title: str
    family: str
    """A digest that is the same for every version of one master."""
    edition: str
    common: str = ""
    """This is set only in the one copy that serves a whole class, where the student types a name."""
    practice: bool = False
    worked_in: bool = False
    """Whether the window has saved this copy. If so, handing out again leaves it alone."""
    rewordings: tuple[Rewording, ...] = ()
    student_id: str = ""
    class_name: str = ""
