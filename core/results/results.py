"""One scene's results, and the procedures that produce them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from core.analysis.analysis import Analysis, Needs
from core.base.undefined import Undefined
from core.document.options import Option
from core.document.scene import Document, Scene
from core.document.showing import is_shown
from core.document.view import View
from core.fitting.batch import Resamples, SampleSource
from core.results.quantity import Outcome, Quantity, Sentence
from core.results.table import ResultItem, ResultTable
from core.results.work import LATE, Job, Run, Runner

T = TypeVar("T")
S = TypeVar("S", bound=SampleSource)


def _nothing(_: "Results") -> tuple[()]:
    return ()


@dataclass(frozen=True, eq=False)
class Procedure:
    """One step's results, or one method's. Its functions only describe them, since a value is computed when read."""

    key: str
    """A step's procedure has that step's key, such as "inference/test"."""
    title: str
    prefixes: tuple[str, ...]
    """Every key that it defines is one of these, or starts with one of them and then ".", "[" or "@"."""
    panel: Callable[["Results"], Iterable[ResultItem]] = _nothing
    """Returns the tables and sentences that the window shows, and that a handout prints."""
    report: Callable[["Results"], Iterable[ResultItem]] | None = None
    """Returns what a report prints, if that differs from the panel."""
    more: Callable[["Results"], Iterable[Quantity]] = _nothing
    """Returns the quantities that are in no table, such as those on a plot."""
    find: Callable[["Results", str], Quantity | None] | None = None
    """Looks up a key that cannot be listed in advance, such as "prediction@2.5"."""
    used: Callable[[Scene], bool] | None = None
    """Says whether the scene uses it while its step is not open, as one with shuffles does."""
    finding: Callable[["Results"], Sentence] | None = None
    """Returns a sentence for an exported figure, which has no panel."""
    options: tuple[Option[Any], ...] = ()
    """Its seeds and undoable settings. A student's copy holds these only if a question needs one of its numbers."""

    def show_key(self, item_key: str) -> str:
        return f"{self.key}/{item_key}"

    def row_prefix(self, table_key: str) -> str:
        """The keys of the card's rows stand alone, and those of a step's rows start with their table's."""
        return f"{self.key}/{table_key}/" if "/" in self.key else ""


class Results:
    """Everything that can be said about one analysis. What is asked for twice is built once."""

    def __init__(
        self,
        analysis: Analysis,
        runner: Runner | None = None,
        view: View | None = None,
        document: Document | None = None,
        prepared: Mapping[int, Scene] | None = None,
    ) -> None:
        """A scene can be compared with the others in its `document`. `prepared` holds them as they were, by id."""
        self.analysis, self.scene = analysis, analysis.scene
        self.document, self.prepared = document or Document((self.scene,)), prepared or {}
        self._runner, self._view = runner or Runner(), view
        self._memo: dict[Hashable, Any] = {}

    @property
    def view(self) -> View:
        """A probe or a line of one's own starts from a place in this view, until the user moves it."""
        return self._view or self.scene.look.view or self.scene.framing

    def of(self, build: Callable[["Results"], T]) -> T:
        """Calls a function of the results once, so that tables, sentences and plots share what it returns."""
        if build not in self._memo:
            self._memo[build] = build(self)
        return cast(T, self._memo[build])

    def about(self, analysis: Analysis) -> "Results":
        """Returns the results of another scene, whose slow work is done in the same way as this one's."""
        return Results(analysis, self._runner)

    def outcome(self, compute: Callable[[], T | Undefined], needs: Needs = Needs.FIT) -> Outcome[T]:
        return Outcome(self.analysis, compute, needs)

    def latest(self, job: Job[T]) -> tuple[T | Undefined, bool]:
        """Returns the job's latest result, and whether that is out of date. A plot may draw one that is."""
        reason = self.analysis.withheld(job.needs)
        return (reason, False) if reason else self._runner.latest(self.analysis, job)

    def current(self, job: Job[T]) -> T | Undefined:
        """Returns the job's result for the points as they are now. A number may come from no other."""
        found, stale = self.latest(job)
        return LATE if stale else found

    def resamples(self, run: Run[S]) -> Resamples[S] | Undefined:
        return self.analysis.withheld(Needs.FIT) or self._runner.resamples(self.analysis, run)

    def _items(self, build: Callable[["Results"], Iterable[ResultItem]]) -> list[ResultItem]:
        if (key := ("items", build)) not in self._memo:
            self._memo[key] = list(build(self))
        return cast(list[ResultItem], self._memo[key])

    def panel(self, procedure: Procedure) -> list[ResultItem]:
        return self._items(procedure.panel)

    def report(self, procedure: Procedure) -> list[ResultItem]:
        return self._items(procedure.report or procedure.panel)

    def on_show(self, procedure: Procedure) -> list[ResultItem]:
        """Returns the panel without what the scene has off show."""
        scene, items = self.scene, self.panel(procedure)
        return [
            item.on_show(scene, procedure.row_prefix(item.key)) if isinstance(item, ResultTable) else item
            for item in items
            if is_shown(scene, procedure.show_key(item.key))
        ]

    def quantities(self, procedure: Procedure) -> Iterator[Quantity]:
        """Yields all that the procedure defines, building no more than the caller reads. A key may repeat."""
        yield from procedure.more(self)
        for items in (self.panel, self.report):
            for table in (item for item in items(procedure) if isinstance(item, ResultTable)):
                yield from (quantity for quantity in table.quantities if quantity.key)
