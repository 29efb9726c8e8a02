"""A named number and a named sentence. Each is worked out when first read, and not at all while it is hidden."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from core.analysis.analysis import Analysis, Needs
from core.base.language import show_count
from core.base.lazy import cached_property
from core.base.numbers import DASH, show, show_p
from core.base.undefined import Undefined, Value

T = TypeVar("T")
Formatter = Callable[[Value, int], str]
"""A function that writes a value with at least so many significant digits."""
Words = str | Sequence[str] | Undefined


def as_count(value: Value, _digits: int) -> str:
    return DASH if isinstance(value, Undefined) else show_count(round(value))


def as_typed(value: Value, _digits: int) -> str:
    """Writes a setting with all its digits."""
    return show(value, 15)


def as_p(value: Value, _digits: int) -> str:
    return show_p(value)


@dataclass(frozen=True, eq=False)
class Quantity:
    """A named number, which is computed when it is first read."""

    analysis: Analysis
    key: str
    """Documents, captions and scripts name the number by its key, so a key never changes."""
    name: str
    """The name is plain enough to stand alone in a list."""
    tip: str
    compute: Callable[[], Value]
    symbol: str = ""
    formatter: Formatter = show
    needs: Needs = Needs.FIT

    @cached_property
    def value(self) -> Value:
        return self.analysis.withheld(self.needs) or self.compute()

    def text(self, digits: int = 4) -> str:
        return self.formatter(self.value, digits)


@dataclass(frozen=True, eq=False)
class Sentence:
    """Words that depend on the results, such as a verdict or an equation. They may be empty."""

    analysis: Analysis
    key: str
    compute: Callable[[], Words]
    """Returns the words. An equation is returned in pieces, between which a line may break."""
    needs: Needs = Needs.FIT
    otherwise: str | None = None
    """The text to show while the words are hidden or undefined. By default the reason is shown."""
    tone: str = ""
    """The window draws the tones "muted" and "alert" in their own ways."""

    @cached_property
    def words(self) -> Words:
        return self.analysis.withheld(self.needs) or self.compute()

    @property
    def pieces(self) -> Sequence[str]:
        words = self.words
        if isinstance(words, Undefined):
            words = words.reason if self.otherwise is None else self.otherwise
        return [words] if isinstance(words, str) else words

    @property
    def text(self) -> str:
        return " ".join(self.pieces)


class Outcome(Generic[T]):
    """The outcome of one computation, from which several quantities and sentences are read.

    The computation runs at most once. While its outcome is hidden or undefined, so is all that is read from it.
    """

    def __init__(self, analysis: Analysis, compute: Callable[[], T | Undefined], needs: Needs = Needs.FIT) -> None:
        self._analysis, self._compute, self._needs = analysis, compute, needs

    @cached_property
    def found(self) -> T | Undefined:
        return self._analysis.withheld(self._needs) or self._compute()

    def quantity(
        self, key: str, name: str, tip: str, read: Callable[[T], Value], symbol: str = "", formatter: Formatter = show
    ) -> Quantity:
        def compute() -> Value:
            return self.found if isinstance(self.found, Undefined) else read(self.found)

        return Quantity(self._analysis, key, name, tip, compute, symbol, formatter, self._needs)

    def sentence(self, key: str, read: Callable[[T], Words], otherwise: str | None = None, tone: str = "") -> Sentence:
        def compute() -> Words:
            return self.found if isinstance(self.found, Undefined) else read(self.found)

        return Sentence(self._analysis, key, compute, self._needs, otherwise, tone)


def end_of(interval: tuple[Value, Value] | Undefined, end: int) -> Value:
    """Returns the lower end of an interval for 0, and the upper end for 1."""
    return interval if isinstance(interval, Undefined) else interval[end]
