"""The growing pile of resamples, which three steps share, and the buttons that add to it."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.base.limits import MAX_RESAMPLES
from core.base.numbers import counted
from core.base.progress import Progress
from core.topics.sampling.resampling import Resamples
from core.topics.sampling.settings import LABEL, drawn_from, samples_drawn, truth_of
from gui.base.guard import guarded
from gui.base.worker import Worker
from gui.session.session import Session
from gui.widgets.layout import button, fill, row
from gui.widgets.text import Readout

_WORK_IN_A_FRAME = 400_000  # values times coefficients
_WORK_IN_A_SLICE = 10_000_000
_BEAT_MS = 140


class Pile(QObject):
    """Follows the scene's count of samples. A long run is fitted in slices on a worker, and grows on screen."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._done: Resamples | None = None
        self.worker = Worker(self)

    @staticmethod
    def of(session: Session) -> "Pile":
        return session.findChild(Pile) or Pile(session)

    @property
    def wanted(self) -> int:
        return samples_drawn(self._session.scene)

    def current(self) -> Resamples | None:
        scene, wanted = self._session.scene, self.wanted
        truth, done = truth_of(scene), self._done
        if truth is None:
            self.worker.cancel()
            return None
        if done is None or (done.truth, done.model) != (truth, scene.model) or done.drawn > wanted:
            self.worker.cancel()
            done = self._done = Resamples.none(truth, scene.model)
        each = (truth.n + 20) * scene.model.terms * (2 * scene.model.terms if truth.redraw_x else 1)
        if self._session.hold:
            self.worker.cancel()
        elif done.drawn < wanted and not self.worker.busy:
            if (wanted - done.drawn) * each <= _WORK_IN_A_FRAME:
                done = self._done = done.extended(wanted)
            else:
                start, goal = done, min(wanted, done.drawn + 1 + _WORK_IN_A_SLICE // each)

                def grow(progress: Progress) -> Resamples:
                    progress(start.drawn / wanted)
                    return start.extended(goal)

                self.worker.start(grow, self._arrived)
        return done

    def _arrived(self, grown: Resamples) -> None:
        self._done = grown
        self._session.request_refresh()


@guarded
class DrawButtons(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._pile = session, Pile.of(session)
        self.beat = QTimer(self, interval=_BEAT_MS)
        self.beat.timeout.connect(self._on_beat)
        session.scene_entered.connect(self.beat.stop)
        self.once = button("Draw again", lambda: self._draw(self._pile.wanted + 1), "Draw one more sample and fit it.")
        self.play = button("Animate", self._play_or_stop, "Keep drawing samples, or stop.")
        self.many = button(
            "+10,000",
            self._draw_many,
            "Draw 10,000 samples at once.",
        )
        self.restart = button("Start over", lambda: self._draw(1), "Go back to the first sample.")
        self.count = Readout(muted=True)
        fill(QVBoxLayout(self), (row(self.once, self.play, self.many, self.restart, spacing=4), self.count), 2)

    def _draw(self, count: int) -> bool:
        truth = truth_of(self._session.scene)
        done = truth is not None and self._session.edit(LABEL, lambda scene: drawn_from(scene, truth, count), run=LABEL)
        self._drew = self._session.history.revision
        return done

    def _draw_many(self) -> None:
        """Up to the limit; only a press at the limit itself is refused."""
        self._draw(self._pile.wanted + min(10_000, max(MAX_RESAMPLES - self._pile.wanted, 1)))

    def _play_or_stop(self) -> None:
        done = self._pile.current()
        if done is not None and done.drawn < self._pile.wanted:
            self.beat.stop()
            self._pile.worker.cancel()
            self._draw(max(done.drawn, 1))
        elif self.beat.isActive():
            self.beat.stop()
        else:
            self._draw(self._pile.wanted + 1)
            self.beat.start()
        self._session.request_refresh()

    def _on_beat(self) -> None:
        session = self._session
        # The user's own edit or undo ends the show, which would otherwise draw over it.
        interrupted = session.dragging or session.history.revision is not self._drew
        if interrupted or not self._draw(self._pile.wanted + 1):
            self.beat.stop()
            session.request_refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.beat.stop()

    def sync(self) -> None:
        done, wanted = self._pile.current(), self._pile.wanted
        if done is not None:
            running = done.drawn < wanted
            self.play.setText("Stop" if running or self.beat.isActive() else "Animate")
            text = f"Fitting… {done.drawn:,} of {wanted:,}" if running else counted(wanted, "sample")
            self.count.set_text(f"{text}; {done.without_fit:,} allowed no fit" if done.without_fit else text)
