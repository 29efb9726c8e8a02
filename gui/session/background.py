"""The window's results. Slow work goes on in the background, and the window refreshes when it arrives."""

from collections.abc import Hashable
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from core.analysis.analysis import Analysis
from core.base.progress import Progress, part_of
from core.base.undefined import Undefined
from core.fitting.batch import Resamples, SampleSource
from core.results.results import Results
from core.results.work import LATE, Job, Run, Runner
from gui.base.worker import Worker
from gui.session.deferred import Deferred
from gui.session.session import Session
from gui.session.shared import Shared

T = TypeVar("T")
S = TypeVar("S", bound=SampleSource)
# Work is counted in values times coefficients.
_WORK_IN_A_DRAG = 120_000
_WORK_IN_A_FRAME = 400_000
_WORK_IN_A_SLICE = 10_000_000


class GrowingRun(QObject, Generic[S]):
    """A long run of samples that is fitted in slices, so that it grows on screen.

    During a drag it fits only as many samples as a frame has time for.
    """

    arrived = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._done: Resamples[S] | None = None
        self.worker = Worker(self)

    def so_far(self, run: Run[S]) -> Resamples[S]:
        """Returns the samples that have been fitted so far, and starts fitting the rest."""
        done, wanted, model, held = self._done, run.wanted, self._session.scene.model, self._session.hold is not None
        if held:
            self.worker.cancel()
        if done is None or (done.source, done.model) != (run.source, model) or done.drawn > wanted:
            self.worker.cancel()
            done = Resamples.none(run.source, model)
            if first := min(wanted, (_WORK_IN_A_DRAG if held else _WORK_IN_A_FRAME) // done.work_each):
                done = done.extended(first)
        if done.drawn < wanted and not self.worker.busy and not held:
            if (wanted - done.drawn) * done.work_each <= _WORK_IN_A_FRAME:
                done = done.extended(wanted)
            else:
                goal = min(wanted, done.drawn + 1 + _WORK_IN_A_SLICE // done.work_each)
                self.worker.start(partial(_grown, done, goal, wanted), self._take)
        self._done = done
        return done

    def _take(self, grown: Resamples[S]) -> None:
        self._done = grown
        self.arrived.emit()
        self._session.request_refresh()


def _grown(resamples: Resamples[S], goal: int, wanted: int, progress: Progress) -> Resamples[S]:
    return resamples.extended(goal, part_of(progress, 0.0, goal / wanted))


class BackgroundRunner(Shared, Runner):
    """The runner of a session's slow jobs. There is only one, so its panel, plots and texts share each result."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._jobs: dict[Hashable, Deferred[Any]] = {}
        self._runs: dict[str, GrowingRun[Any]] = {}
        self._results: Results | None = None

    @property
    def results(self) -> Results:
        session, results = self.session, self._results
        if results is None or results.analysis is not session.analysis or results.view != session.view:
            results = self._results = Results(session.analysis, self, session.view, session.document, session.prepared)
        return results

    def _forget_results(self) -> None:
        self._results = None

    def latest(self, analysis: Analysis, job: Job[T]) -> tuple[T | Undefined, bool]:
        if job.name not in self._jobs:
            self._jobs[job.name] = Deferred(self.session, self)
            self._jobs[job.name].arrived.connect(self._forget_results)
        deferred = self._jobs[job.name]
        found = deferred.get(job.inputs, job.compute, job.slow)
        return LATE if found is None else found, deferred.stale

    def growing(self, name: str) -> GrowingRun[Any]:
        if name not in self._runs:
            self._runs[name] = GrowingRun(self.session, self)
            self._runs[name].arrived.connect(self._forget_results)
        return self._runs[name]

    def resamples(self, analysis: Analysis, run: Run[S]) -> Resamples[S]:
        return self.growing(run.name).so_far(run)

    def stop(self, name: Hashable = None) -> None:
        """Stops the job with that name, or all work. Whatever is still asked for starts again."""
        workers = {key: job.worker for key, job in self._jobs.items()}
        for key, worker in (workers | {key: run.worker for key, run in self._runs.items()}).items():
            if name is None or key == name:
                worker.cancel()
        self._forget_results()


def results_of(session: Session) -> Results:
    return BackgroundRunner.of(session).results
