"""What makes a document a worksheet: its questions, how its data vary, and where a student's copy came from."""

import math
import secrets
from dataclasses import dataclass
from typing import Literal

from core.base.limits import RefusedError

Kind = Literal["number", "choice", "text"]
Source = Literal["same", "sample", "subset"]

MOST_QUESTIONS = 50
"""In one scene."""
MOST_CHOICES = 12
MOST_DIGITS = 10
FEWEST_ROWS = 3


@dataclass(frozen=True)
class Solution:
    quantity: str = ""
    """A key of core.analysis.quantities. Without one, the number is `value`."""
    after_reveal: bool = False
    value: float | None = None
    choice: int | None = None
    """A position among the question's choices."""
    hint: str = ""

    def __post_init__(self) -> None:
        if not math.isfinite(self.value or 0):
            raise RefusedError("A right answer must be a finite number.")


@dataclass(frozen=True)
class SheetQuestion:
    key: str
    kind: Kind = "text"
    text: str = ""
    """Like the choices and the hint, it is markup."""
    choices: tuple[str, ...] = ()
    digits: int = 3
    """How many significant digits must agree."""
    solution: Solution | None = None
    """A student's copy has none, unless it is for practice."""

    def __post_init__(self) -> None:
        if not 1 <= self.digits <= MOST_DIGITS:
            raise RefusedError(f"An answer is marked to between 1 and {MOST_DIGITS} significant digits.")
        if len(self.choices) > MOST_CHOICES:
            raise RefusedError(f"A question offers at most {MOST_CHOICES} choices.")
        if self.solution and self.solution.choice is not None and not 0 <= self.solution.choice < len(self.choices):
            raise RefusedError("The right choice is not among the choices.")


def new_key() -> str:
    """Random, since a counter that undo winds back would give a deleted question's key to another."""
    return f"q{secrets.token_hex(5)}"


@dataclass(frozen=True)
class Variation:
    """What each student gets of a scene."""

    source: Source = "same"
    rows: int = 30
    """Of a subset."""
    columns: tuple[str, ...] = ()
    """The names of those to hand out besides the ones in use."""
    may_show_fit: bool = False
    """If the author has hidden it."""

    def __post_init__(self) -> None:
        if self.rows < FEWEST_ROWS:
            raise RefusedError(f"A subset holds at least {FEWEST_ROWS} rows.")


@dataclass(frozen=True)
class Master:
    secret: str
    """With a name, it decides that student's data. It never leaves the master."""
    practice: bool = False

    @staticmethod
    def new() -> "Master":
        return Master(secrets.token_hex(16))


@dataclass(frozen=True)
class Issued:
    """In a student's copy. The digests are keyed by the master's secret, and so tell nothing of it."""

    title: str
    family: str
    """The same for every version of one master."""
    edition: str
    common: str = ""
    """Set in the one copy that serves a whole class, where the student types a name."""
    practice: bool = False
    worked_in: bool = False
    """Set once the window has saved it, so that handing out again leaves it alone."""
