"""Work that may be too slow for a frame. A topic describes it, and a `Runner` decides when it is done."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from core.analysis.analysis import Analysis, Needs
from core.base.language import tr
from core.base.progress import Progress, no_progress
from core.base.undefined import Undefined
from core.fitting.batch import Resamples, SampleSource

T = TypeVar("T")
S = TypeVar("S", bound=SampleSource)
CATCHING_UP = tr("Catching up…")
LATE = Undefined(CATCHING_UP)


@dataclass(frozen=True)
class Job(Generic[T]):
    name: Hashable
    """The window keeps the latest result under this name."""
    inputs: Hashable
    """The result is worked out again when these change."""
    compute: Callable[[Progress], T | Undefined]
    slow: bool
    needs: Needs = Needs.FIT


@dataclass(frozen=True)
class Run(Generic[S]):
    """A number of samples from one source, each fitted with the scene's model."""

    name: str
    source: S
    wanted: int


class Runner:
    """Does all the work at once, as the command line and the exports want. The window has a subclass that does not."""

    def __init__(self, progress: Progress = no_progress) -> None:
        self._progress = progress

    def latest(self, analysis: Analysis, job: Job[T]) -> tuple[T | Undefined, bool]:
        """Returns the job's latest result, and whether that is out of date."""
        return analysis.cached((job.name, job.inputs), lambda: job.compute(self._progress)), False

    def resamples(self, analysis: Analysis, run: Run[S]) -> Resamples[S]:
        """Returns as many of the run's samples as have been fitted so far."""
        none = Resamples.none(run.source, analysis.scene.model)
        return analysis.cached(run, lambda: none.extended(run.wanted, self._progress)) if run.wanted else none
